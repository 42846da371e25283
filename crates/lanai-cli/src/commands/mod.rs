//! The subcommands.

mod check;
mod exec;
mod inspect;
mod new;
mod profile;
mod render;
mod repl;
mod replay;
mod run;
mod test;
mod types;

use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Run(run::Run),
    Replay(replay::Replay),
    Render(render::Render),
    Inspect(inspect::Inspect),
    Test(test::Test),
    Check(check::Check),
    New(new::New),
    Types(types::Types),
    Repl(repl::Repl),
    Profile(profile::Profile),
    Exec(exec::Exec),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Run(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::New(command) => command.run(),
            Self::Types(command) => command.run(),
            Self::Repl(command) => command.run(),
            Self::Profile(command) => command.run(),
            Self::Exec(command) => command.run(),
        }
    }
}
