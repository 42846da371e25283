//! `lanai types`: the script API, for editors and for people.

use lanai::Ui;

use crate::failure::Failure;
use crate::output::to_stdout;

/// Prints the Luau definitions of `ui`, `task` and the test API, as luau-lsp loads them
#[derive(clap::Args)]
pub(crate) struct Types {
    /// Prints the reference, as Markdown, instead
    #[arg(long)]
    reference: bool,
}

impl Types {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let text = if self.reference { lanai::reference() } else { Ui::builder().definitions() };
        to_stdout(|out| out.write_all(text.as_bytes()))
    }
}
