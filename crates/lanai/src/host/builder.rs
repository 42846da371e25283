//! Describes an interface before its script is loaded.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use lanai_budget::Limits;
use lanai_sandbox::{Engine, Error, ErrorKind, FileResolver, Level, Resolver, Result, Sandbox};
use lanai_scene::Image;
use lanai_scene::text::Fonts;

use super::Ui;
use crate::Theme;
use crate::images::Images;
use crate::input::{Clipboard, Driver};
use crate::kernel::Kernel;

/// The settings of a [`Ui`]. Start from [`Ui::builder`].
#[must_use]
pub struct Builder {
    sandbox: lanai_sandbox::Builder,
    limits: Limits,
    size: [f32; 2],
    theme: Theme,
    fonts: Option<Fonts>,
    files: Option<Rc<dyn Resolver>>,
    images: Vec<(String, Image)>,
    clipboard: Option<Box<dyn Clipboard>>,
    records_lines: bool,
}

/// A VM that has the `ui` library.
#[derive(Clone)]
pub(crate) struct Runtime {
    pub(crate) sandbox: Sandbox,
    pub(crate) kernel: Rc<Kernel>,
}

impl Runtime {
    /// An interface with nothing mounted.
    pub(crate) fn add_ui(&self, size: [f32; 2], clipboard: Option<Box<dyn Clipboard>>) -> Result<Ui> {
        let stage = self.sandbox.enter(|_| self.kernel.add_stage())?;
        let clipboard = RefCell::new(clipboard.unwrap_or_else(|| Box::new(None::<String>)));
        let mut ui =
            Ui::new(Driver { sandbox: self.sandbox.clone(), kernel: self.kernel.clone(), stage, clipboard });
        ui.resize(size[0], size[1]);
        Ok(ui)
    }
}

/// Lets modules and images be read through one resolver.
struct Shared(Rc<dyn Resolver>);

impl Resolver for Shared {
    fn read(&self, path: &str, most: usize) -> io::Result<Option<Vec<u8>>> {
        self.0.read(path, most)
    }
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            sandbox: Sandbox::builder()
                .prepare(|lua| lua.set_atoms(crate::props::PROPS.iter().map(|prop| prop.name))),
            limits: Limits::default(),
            size: [800.0, 600.0],
            theme: Theme::default(),
            fonts: None,
            files: None,
            images: Vec::new(),
            clipboard: None,
            records_lines: false,
        }
    }
}

impl Builder {
    /// How much the script may use.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The viewport, in logical pixels. By default 800 by 600.
    pub fn size(self, width: f32, height: f32) -> Self {
        Self { size: [width, height], ..self }
    }

    /// The look of controls, where the script provides none.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// The fonts to set text in. Interfaces that are given clones share fonts and caches.
    pub fn fonts(self, fonts: Fonts) -> Self {
        Self { fonts: Some(fonts), ..self }
    }

    /// Where modules and images are read from. By default there are none, or for
    /// [`load_file`](Self::load_file), those in the script's folder.
    pub fn files(self, files: impl Resolver + 'static) -> Self {
        Self { files: Some(Rc::new(files)), ..self }
    }

    /// Gives the script an image, which it shows with `ui.image { src = name }`.
    pub fn image(mut self, name: &str, image: Image) -> Self {
        self.images.push((name.to_owned(), image));
        self
    }

    /// Where inputs copy to and paste from. By default the interface has a clipboard of its own.
    pub fn clipboard(self, clipboard: impl Clipboard + 'static) -> Self {
        Self { clipboard: Some(Box::new(clipboard)), ..self }
    }

    /// Where `print` and `warn` go. By default, to standard error.
    pub fn log(self, sink: impl Fn(Level, &str) + 'static) -> Self {
        Self { sandbox: self.sandbox.log(sink), ..self }
    }

    /// Whether Luau is interpreted or compiled to native code.
    pub fn engine(self, engine: Engine) -> Self {
        Self { sandbox: self.sandbox.engine(engine), ..self }
    }

    /// Remembers the line that made each node, for [`Ui::inspect`]. It makes building slower.
    pub fn record_lines(self, records_lines: bool) -> Self {
        Self { records_lines, ..self }
    }

    /// Runs a script and mounts the node that it returns. `name` is its path among the
    /// [`files`](Self::files), and what errors call it.
    ///
    /// An error in a live prop or a task does not fail the load: see [`Ui::take_errors`].
    pub fn load(mut self, name: &str, source: impl AsRef<[u8]>) -> Result<Ui> {
        let (size, clipboard) = (self.size, self.clipboard.take());
        let mut ui = self.start(name)?.add_ui(size, clipboard)?;
        ui.run_script(name, source.as_ref())?;
        Ok(ui)
    }

    /// Like [`load`](Self::load), for a script on disk. It can read what is in its folder, and no more.
    pub fn load_file(self, path: impl AsRef<Path>) -> Result<Ui> {
        let (builder, name, source) = self.read_file(path.as_ref())?;
        builder.load(&name, source)
    }

    pub(crate) fn read_file(mut self, path: &Path) -> Result<(Self, String, Vec<u8>)> {
        let (name, mut source) = (path.to_string_lossy().into_owned(), Vec::new());
        let unreadable = |error: io::Error| {
            Error::new(ErrorKind::Unreadable, format!("cannot read the script: {error}")).in_file(&name)
        };
        let most = (self.limits.source_size as u64).saturating_add(1);
        std::fs::File::open(path)
            .and_then(|file| file.take(most).read_to_end(&mut source))
            .map_err(unreadable)?;
        if self.files.is_none() {
            self = self.files(FileResolver::for_script(path).map_err(unreadable)?);
        }
        Ok((self, name, source))
    }

    pub(crate) fn start(self, script: &str) -> Result<Runtime> {
        let files = self.files.unwrap_or_else(|| Rc::new(HashMap::<String, String>::new()));
        let sandbox = self.sandbox.limits(self.limits).resolver(Shared(files.clone())).build()?;
        let images = Images::new(sandbox.budget().clone(), files, script, self.images);
        let kernel = Kernel::install(&sandbox, self.fonts.unwrap_or_default(), images, self.theme)?;
        kernel.factory.places.record_all(self.records_lines);
        Ok(Runtime { sandbox, kernel })
    }
}
