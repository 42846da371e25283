//! `lanai run`: a script in a window.

use lanai_window::{Error, Window};

use crate::failure::Failure;
use crate::script::{ScriptArgs, Viewport};

/// Opens a script in a window, and reloads it on save
///
/// Named state, scroll positions, focus and typed text are kept across a reload. F5 resets them.
#[derive(clap::Args)]
pub(crate) struct Run {
    #[command(flatten)]
    viewport: Viewport,
    #[command(flatten)]
    script: ScriptArgs,
}

impl Run {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (script, file) = (self.script.open()?, &self.script.file);
        let window = Window::new(self.viewport.builder(script.limits).allow_copy(true));
        let window =
            window.on_frame(|ui| ui.take_errors().into_iter().for_each(|error| Failure::from(error).print()));
        window.run_file(file).map_err(|error| match error {
            Error::Script(error) => error.into(),
            Error::NoDisplay => {
                Failure::Usage(format!("{error}: draw it with `lanai render {} -o out.png`", file.display()))
            }
            other => Failure::Usage(other.to_string()),
        })
    }
}
