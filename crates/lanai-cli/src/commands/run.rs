//! `lanai run`: a script in a window.

use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use bytesize::ByteSize;
use lanai::Recorder;
use lanai_window::{Error, Window};

use crate::failure::Failure;
use crate::recording;
use crate::script::{ScriptArgs, Viewport};
use crate::storage::StorageFile;

/// Opens a script in a window, and reloads it on save
///
/// Named state, scroll positions, focus and typed text are kept across a reload. F5 resets them.
/// F12 opens the inspector.
#[derive(clap::Args)]
pub(crate) struct Run {
    /// Where `ui.store` keeps its values [default: the script's path, ending in .storage]
    #[arg(long, value_name = "FILE")]
    storage: Option<PathBuf>,
    /// Records all that the script is given, for `lanai replay`. What is typed into a password field is left out
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    /// The size at which the recording ends [default: 64MiB]
    #[arg(long, value_name = "BYTES", requires = "record")]
    record_limit: Option<ByteSize>,
    #[command(flatten)]
    viewport: Viewport,
    #[command(flatten)]
    script: ScriptArgs,
}

impl Run {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (script, file) = (self.script.open()?, &self.script.file);
        let stored = StorageFile::open(self.storage.unwrap_or_else(|| file.with_extension("storage")))?;
        let builder =
            self.viewport.builder(script.limits).allow_copy(true).inspectable(true).storage(&stored.storage);
        let mut recorder = self.record.map(|path| recording::start(&path, self.record_limit)).transpose()?;
        let builder = recorder.iter().fold(builder, lanai::Builder::record);
        let (framed, frames) = mpsc::sync_channel(1);
        let window = Window::new(builder).on_frame(move |ui| {
            ui.take_errors().into_iter().for_each(|error| Failure::from(error).print());
            if let Some(cause) = recorder.as_ref().and_then(Recorder::ended) {
                super::replay::warn(&format!("the recording has ended: {cause}"));
                recorder = None;
            }
            framed.try_send(()).ok();
        });
        let (outcome, saved) = thread::scope(|scope| {
            let saver = scope.spawn(move || stored.keep_saved(&frames));
            (window.run_file(file), saver.join().unwrap_or_else(|panic| resume_unwind(panic)))
        });
        outcome.map_err(|error| match error {
            Error::Script(error) => error.into(),
            Error::NoDisplay => {
                Failure::Usage(format!("{error}: draw it with `lanai render {} -o out.png`", file.display()))
            }
            other => Failure::Usage(other.to_string()),
        })?;
        saved
    }
}
