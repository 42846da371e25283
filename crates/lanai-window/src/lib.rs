//! A native window for a Lanai interface. It needs no GPU, and does no work while nothing changes.
//!
//! ```no_run
//! let builder = lanai::Ui::builder().size(480.0, 320.0);
//! lanai_window::Window::new(builder).title("Notes").run_file("notes.luau")?;
//! # Ok::<(), lanai_window::Error>(())
//! ```
#![forbid(unsafe_code)]

mod app;
mod clipboard;
#[cfg(feature = "gamepad")]
mod gamepad;
mod ime;
mod input;
mod present;
mod screen;
mod watch;

use std::path::Path;
use std::time::SystemTime;

use lanai::{Builder, Ui};
use winit::event_loop::{EventLoop, EventLoopProxy};

use app::{App, Message};
use watch::Watch;

/// Why a window could not run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no X11 or Wayland display to open it on.
    #[error("there is no display to open a window on")]
    NoDisplay,
    /// The script cannot be read, or its VM cannot start. Any other error is shown in the window.
    #[error(transparent)]
    Script(#[from] lanai::Error),
    /// The system refused something that the window needs.
    #[error("the window failed: {0}")]
    System(String),
}

impl Error {
    fn system(cause: impl std::fmt::Display) -> Self {
        Self::System(cause.to_string())
    }
}

type FrameHook = Box<dyn FnMut(&mut Ui)>;
type Load<'a> = &'a dyn Fn(Builder, EventLoopProxy<Message>) -> Result<(Ui, Option<Watch>), Error>;

/// The settings of a window. Run it on the main thread, once in a process.
#[must_use]
pub struct Window {
    builder: Builder,
    title: Option<String>,
    on_frame: FrameHook,
}

impl Window {
    /// The window starts at the builder's size. It sets the builder's clipboard, waker and epoch, and shows errors.
    /// It follows the system's preference for reduced motion.
    pub fn new(builder: Builder) -> Self {
        Self { builder, title: None, on_frame: Box::new(|_| {}) }
    }

    /// By default, the script's name.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(title.to_owned()), ..self }
    }

    /// Has `hook` called after each frame, as to drain a [`Queue`](lanai::Queue). Errors that it does not
    /// [take](Ui::take_errors) go to standard error.
    pub fn on_frame(self, hook: impl FnMut(&mut Ui) + 'static) -> Self {
        Self { on_frame: Box::new(hook), ..self }
    }

    /// Shows a script until the window is closed.
    pub fn run(self, name: &str, source: impl AsRef<[u8]>) -> Result<(), Error> {
        self.open(name, &|builder, _| Ok((builder.load(name, &source)?, None)))
    }

    /// Shows a script on disk, and [reloads](Ui::reload) it when it or a file that it uses is saved.
    /// F5 [restarts](Ui::restart) it.
    pub fn run_file(self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.open(&path.to_string_lossy(), &|builder, proxy| {
            let watch = Watch::new(path, move || drop(proxy.send_event(Message::FilesTouched)))?;
            Ok((builder.files(watch.files()).keep_state(true).load_file(path)?, Some(watch)))
        })
    }

    fn open(self, name: &str, load: Load<'_>) -> Result<(), Error> {
        // Windows gives the main thread 1 MiB of stack, which is less than the default limits need.
        stacker::maybe_grow(2 << 20, 8 << 20, || self.run_loop(name, load))
    }

    fn run_loop(self, name: &str, load: Load<'_>) -> Result<(), Error> {
        let events = EventLoop::with_user_event().build().map_err(|_| Error::NoDisplay)?;
        let proxy = events.create_proxy();
        let builder =
            self.builder.show_errors(true).epoch(SystemTime::now()).clipboard(clipboard::System::default());
        let (ui, watch) =
            load(builder.waker(move || drop(proxy.send_event(Message::Wake))), events.create_proxy())?;
        let proxy = events.create_proxy();
        let _preferences =
            mundy::Preferences::subscribe(mundy::Interest::ReducedMotion, move |preferences| {
                proxy.send_event(Message::ReducedMotion(preferences.reduced_motion.is_reduce())).ok();
            });
        #[cfg(feature = "gamepad")]
        {
            let proxy = events.create_proxy();
            gamepad::listen(move |input| proxy.send_event(Message::Pad(input)).is_ok());
        }
        let title = self.title.unwrap_or_else(|| name.to_owned());
        let mut app = App::new(ui, watch, title, self.on_frame, events.create_proxy());
        events.run_app(&mut app).map_err(Error::system)?;
        app.outcome
    }
}

impl std::fmt::Debug for Window {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Window").field("title", &self.title).finish_non_exhaustive()
    }
}
