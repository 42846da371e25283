//! The arguments of every command that runs a script: its file, its limits and its viewport.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use lanai::{Builder, Limits, Ui};
use lanai_sandbox::FileResolver;

use crate::failure::Failure;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitArgs {
    /// The most memory that the script may keep, such as 64MiB [default: 256MiB]
    #[arg(long, value_name = "BYTES")]
    memory_limit: Option<ByteSize>,
    /// The longest that the script may run, such as 1s or 250ms [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time_limit: Option<Duration>,
    /// The most steps that the script may take. Unlike time, they are the same on every machine
    #[arg(long, value_name = "N")]
    step_limit: Option<u64>,
}

impl LimitArgs {
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        let memory = self.memory_limit.map(|bytes| bytes.as_u64().try_into().unwrap_or(usize::MAX));
        limits.memory = memory.or(limits.memory);
        limits.time = self.time_limit.or(limits.time);
        limits.steps = self.step_limit.or(limits.steps);
        limits
    }
}

#[derive(clap::Args)]
pub(crate) struct ScriptArgs {
    /// The Luau script. It can require modules from its own folder and below
    pub file: PathBuf,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl ScriptArgs {
    pub(crate) fn open(&self) -> Result<Script, Failure> {
        Script::open(&self.file, self.limits.limits())
    }
}

#[derive(clap::Args)]
pub(crate) struct Viewport {
    /// The viewport, in logical pixels
    #[arg(long, value_name = "WxH", default_value = "800x600", value_parser = parse_size)]
    pub size: [f32; 2],
}

impl Viewport {
    pub(crate) fn builder(&self, limits: Limits) -> Builder {
        Ui::builder().limits(limits).size(self.size[0], self.size[1])
    }
}

fn parse_size(text: &str) -> Result<[f32; 2], String> {
    let side = |text: &str| text.trim().parse::<u16>().ok().filter(|&side| side > 0).map(f32::from);
    let size = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some([side(w)?, side(h)?]));
    size.ok_or_else(|| format!("expected a width and a height from 1 to {}, such as 800x600", u16::MAX))
}

/// A script that was read, and what it may use.
pub(crate) struct Script {
    /// The path as it was typed, which is how errors spell it.
    pub name: String,
    pub source: Vec<u8>,
    pub modules: FileResolver,
    pub limits: Limits,
}

impl Script {
    pub(crate) fn open(path: &Path, limits: Limits) -> Result<Self, Failure> {
        let unreadable = |error| Failure::file("read", path, error);
        let mut source = Vec::new();
        // One byte too many is enough for the sandbox to refuse it.
        let most = limits.source_size as u64 + 1;
        File::open(path).and_then(|file| file.take(most).read_to_end(&mut source)).map_err(unreadable)?;
        let modules = FileResolver::for_script(path).map_err(unreadable)?;
        Ok(Self { name: path.to_string_lossy().into(), source, modules, limits })
    }

    /// A script that has no file, and can require what is in the working folder.
    pub(crate) fn in_working_folder(name: &str, source: &str, limits: Limits) -> Result<Self, Failure> {
        let modules =
            FileResolver::for_script(name).map_err(|error| Failure::file("read", Path::new("."), error))?;
        Ok(Self { name: name.into(), source: source.into(), modules, limits })
    }

    /// Settings that give the script its files, its limits and a viewport.
    pub(crate) fn builder(&self, viewport: &Viewport) -> Builder {
        viewport.builder(self.limits.clone()).files(self.modules.clone())
    }

    /// Loads the script and makes its first frame. Any error on the way is the result.
    pub(crate) fn show(&self, builder: Builder) -> lanai::Result<Ui> {
        let mut ui = builder.load(&self.name, &self.source)?;
        ui.first_frame().map_err(|error| error.in_file(&self.name))?;
        Ok(ui)
    }
}
