//! The subcommands.

mod exec;
mod inspect;
mod render;

use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Render(render::Render),
    Inspect(inspect::Inspect),
    Exec(exec::Exec),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Render(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Exec(command) => command.run(),
        }
    }
}
