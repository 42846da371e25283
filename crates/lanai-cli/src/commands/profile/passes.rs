//! Adds up what each pass costs.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use lanai::Pass;
use lanai_sandbox::Sandbox;

use super::Cost;

pub(super) type Costs = BTreeMap<Pass, Cost>;

#[derive(Default)]
pub(super) struct Passes {
    costs: Costs,
    /// The pass that is running, when it began, and the memory in use then.
    running: Option<(Pass, Instant, usize)>,
    /// The time since the host last had control.
    entry: Duration,
    pub(super) longest_entry: Duration,
    pub(super) most_memory: usize,
}

impl Passes {
    pub(super) fn switch(&mut self, next: Pass, sandbox: &Sandbox) {
        let (now, memory) = (Instant::now(), sandbox.memory_used());
        self.most_memory = self.most_memory.max(memory);
        match self.running.replace((next, now, memory)) {
            None | Some((Pass::Idle, ..)) => self.entry = Duration::ZERO,
            Some((pass, since, before)) => {
                let cost = self.costs.entry(pass).or_default();
                cost.time += now - since;
                cost.bytes += memory.saturating_sub(before);
                self.entry += now - since;
                self.longest_entry = self.longest_entry.max(self.entry);
            }
        }
    }

    pub(super) fn take_costs(&mut self) -> Costs {
        std::mem::take(&mut self.costs)
    }
}
