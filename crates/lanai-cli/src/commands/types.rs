//! `lanai types`: the script API, for editors and for people.

use std::fs;
use std::path::PathBuf;

use lanai::Ui;

use crate::failure::Failure;
use crate::files::modules_for_editors;
use crate::output::to_stdout;

/// Prints the Luau definitions of `ui`, `task` and the test API, as luau-lsp loads them
#[derive(clap::Args)]
pub(crate) struct Types {
    /// Prints the reference, as Markdown, instead
    #[arg(long)]
    reference: bool,
    /// Writes what an editor reads for `@host` and `@lanai` into a folder, instead
    #[arg(long, value_name = "DIR", conflicts_with = "reference")]
    modules: Option<PathBuf>,
}

impl Types {
    pub(crate) fn run(self) -> Result<(), Failure> {
        if let Some(folder) = &self.modules {
            return modules_for_editors(folder).try_for_each(|(path, source)| {
                let made = path.parent().map_or(Ok(()), fs::create_dir_all);
                made.and_then(|()| fs::write(&path, source))
                    .map_err(|error| Failure::file("write", &path, error))
            });
        }
        let text = if self.reference { lanai::reference() } else { Ui::builder().definitions() };
        to_stdout(|out| out.write_all(text.as_bytes()))
    }
}
