//! Marks the phases of a run, for the clock and for callgrind.

use std::hint::black_box;

use cpu_time::ProcessTime;
use serde_json::{Value, json};

use crate::Outcome;

/// Records the phases of one run.
#[derive(Default)]
pub struct Meter {
    phases: Vec<Value>,
    /// The memory that the run has taken.
    pub bytes: Option<u64>,
}

// `cargo xtask` has callgrind zero its counts at the first of these, and write them out at the second.
#[inline(never)]
fn phase_begins() {
    black_box("begins");
}

#[inline(never)]
fn phase_ends() {
    black_box("ends");
}

impl Meter {
    /// Measures `work` as one phase.
    pub fn phase<T>(&mut self, name: &str, work: impl FnOnce() -> T) -> T {
        self.measure(name, 1, work)
    }

    /// Measures the mean cost of `work`.
    pub fn repeat(&mut self, name: &str, times: usize, mut work: impl FnMut()) {
        self.measure(name, times, || (0..times).for_each(|_| work()));
    }

    fn measure<T>(&mut self, name: &str, times: usize, work: impl FnOnce() -> T) -> T {
        let start = ProcessTime::now();
        phase_begins();
        let value = black_box(work());
        phase_ends();
        let seconds = start.elapsed().as_secs_f64();
        self.phases.push(json!({ "name": name, "times": times, "seconds": seconds }));
        value
    }

    /// Prints the phases and the outcome as one line of JSON.
    pub fn report(self, outcome: &Outcome) {
        let Outcome { height, first_text } = outcome;
        let Self { phases, bytes } = self;
        println!(
            "{}",
            json!({ "phases": phases, "bytes": bytes, "height": height, "first_text": first_text })
        );
    }
}

/// The process's resident memory, where the system tells: `VmRSS` is now, and `VmHWM` the most so far.
pub fn resident_bytes(field: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib = status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.strip_prefix(':')?.trim().strip_suffix(" kB"))?;
    Some(kib.parse::<u64>().ok()? * 1024)
}
