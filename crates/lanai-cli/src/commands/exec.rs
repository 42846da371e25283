//! `lanai exec`: plain Luau, with no interface.

use std::cell::Cell;
use std::io::Write;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use lanai_sandbox::mlua::MultiValue;
use lanai_sandbox::{Level, Sandbox, printable};

use crate::failure::Failure;
use crate::output::{print_values, to_stdout};
use crate::script::ScriptArgs;

/// A script that still waits after a year of its own time is taken to wait for ever.
const LONGEST_RUN: Duration = Duration::from_secs(365 * 86_400);
const OUTPUT_BYTES: usize = 16 << 20;

/// Runs plain Luau until its tasks end, and prints what it returns
///
/// Time is virtual: when every task is waiting, the clock jumps to the next timer. The limits cover the
/// whole run.
#[derive(clap::Args)]
pub(crate) struct Exec {
    #[command(flatten)]
    script: ScriptArgs,
}

impl Exec {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let script = self.script.open()?;
        let unwritten = Rc::new(Cell::new(None));
        let log = {
            let unwritten = unwritten.clone();
            move |level, line: &str| match level {
                Level::Print => match to_stdout(|out| writeln!(out, "{}", printable(line))) {
                    Ok(()) => {}
                    Err(failure) => unwritten.set(Some(failure)),
                },
                _ => drop(writeln!(std::io::BufWriter::new(std::io::stderr()), "{}", printable(line))),
            }
        };
        let builder = Sandbox::builder().limits(script.limits).resolver(script.modules);
        let sandbox = builder.epoch(SystemTime::now()).log(log).log_limit(OUTPUT_BYTES).build()?;

        // One entry, so that no chain of timers gets a fresh budget.
        let result = sandbox.enter(|_| {
            let run = sandbox.start(&script.name, &script.source, LONGEST_RUN)?;
            let values: MultiValue = loop {
                match run.take_outcome() {
                    Some(outcome) => break outcome?,
                    None => sandbox.advance_to(sandbox.next_deadline().unwrap_or(LONGEST_RUN))?,
                }
            };
            Ok(print_values(&sandbox, values)?)
        });
        result.map_err(|error| error.in_file(&script.name))?;
        unwritten.take().map_or(Ok(()), Err)
    }
}
