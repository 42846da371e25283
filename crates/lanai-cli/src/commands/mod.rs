//! The subcommands.

mod exec;

use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Exec(exec::Exec),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Exec(command) => command.run(),
        }
    }
}
