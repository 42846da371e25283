//! The arguments of every command that runs a script: its file and its limits.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use lanai_sandbox::{FileResolver, Limits};

use crate::failure::Failure;

#[derive(clap::Args)]
pub(crate) struct ScriptArgs {
    /// The Luau script. It can require modules from its own folder and below
    file: PathBuf,
    /// The most memory that the script may keep, such as 64MiB [default: 256MiB]
    #[arg(long, value_name = "BYTES", help_heading = "Limits")]
    memory_limit: Option<ByteSize>,
    /// The longest that the script may run, such as 1s or 250ms [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// The most steps that the script may take. Unlike time, they are the same on every machine
    #[arg(long, value_name = "N", help_heading = "Limits")]
    step_limit: Option<u64>,
}

/// A script that was read, and what it may use.
pub(crate) struct Script {
    /// The path as it was typed, which is how errors spell it.
    pub name: String,
    pub source: Vec<u8>,
    pub modules: FileResolver,
    pub limits: Limits,
}

impl ScriptArgs {
    pub(crate) fn open(&self) -> Result<Script, Failure> {
        let mut limits = Limits::default();
        let memory = self.memory_limit.map(|bytes| bytes.as_u64().try_into().unwrap_or(usize::MAX));
        limits.memory = memory.or(limits.memory);
        limits.time = self.time_limit.or(limits.time);
        limits.steps = self.step_limit.or(limits.steps);

        let unreadable = |error| Failure::file("read", &self.file, error);
        let mut source = Vec::new();
        // One byte too many is enough for the sandbox to refuse it.
        let most = limits.source_size as u64 + 1;
        File::open(&self.file)
            .and_then(|file| file.take(most).read_to_end(&mut source))
            .map_err(unreadable)?;
        let modules = FileResolver::for_script(&self.file).map_err(unreadable)?;
        Ok(Script { name: self.file.to_string_lossy().into(), source, modules, limits })
    }
}
