//! The `lanai` command. Each subcommand is one file in `commands/`.
#![forbid(unsafe_code)]

mod commands;
mod failure;
mod files;
mod output;
mod recording;
mod script;
mod storage;

use std::process::ExitCode;

use clap::Parser;

/// Runs, draws, tests and checks interfaces written in Luau.
#[derive(Parser)]
#[command(name = "lanai", version, after_help = failure::EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    // Windows gives the main thread 1 MiB of stack, which is less than the default limits need.
    match stacker::maybe_grow(4 << 20, 8 << 20, || Cli::parse().command.run()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            failure.print();
            failure.code().into()
        }
    }
}
