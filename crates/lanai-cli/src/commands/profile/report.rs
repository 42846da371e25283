//! Prints a profile.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::time::Duration;

use bytesize::ByteSize;
use lanai::{NodeInfo, Pass};
use lanai_sandbox::printable;

use super::Cost;
use super::functions::Functions;
use super::passes::{Costs, Passes};
use crate::script::Script;

const LISTED_FUNCTIONS: usize = 12;

pub(super) struct Report<'a> {
    pub script: &'a Script,
    pub frames: u32,
    pub load: Costs,
    /// With the costs of the frames after the first.
    pub passes: Passes,
    pub functions: Functions,
    pub tree: Option<NodeInfo>,
}

fn millis(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}

fn bytes(count: usize) -> String {
    ByteSize::b(count as u64).to_string()
}

fn name(pass: Pass) -> String {
    if pass == Pass::DisplayList { "display list".into() } else { format!("{pass:?}").to_lowercase() }
}

/// The number of boxes, the depth, and the bytes of the longest text.
fn measure(node: &NodeInfo) -> [usize; 3] {
    let own = [1, 1, node.text.as_ref().map_or(0, String::len)];
    node.children
        .iter()
        .map(measure)
        .fold(own, |all, child| [all[0] + child[0], all[1].max(child[1] + 1), all[2].max(child[2])])
}

impl Report<'_> {
    pub(super) fn write(mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut later = self.passes.take_costs();
        if self.load.is_empty() {
            // The script failed before its first frame.
            self.load = std::mem::take(&mut later);
        }
        self.write_passes(out, &later)?;
        self.write_functions(out)?;
        self.write_limits(out)
    }

    fn write_passes(&self, out: &mut dyn Write, later: &Costs) -> io::Result<()> {
        writeln!(
            out,
            "{:<14}{:>12}{:>12}{:>14}{:>12}",
            "Pass",
            "Load",
            "Growth",
            format!("{} frames", self.frames),
            "Growth"
        )?;
        let mut line = |name: &str, [load, later]: [Cost; 2]| {
            writeln!(
                out,
                "{name:<14}{:>12}{:>12}{:>14}{:>12}",
                millis(load.time),
                bytes(load.bytes),
                millis(later.time),
                bytes(later.bytes)
            )
        };
        let phases = [&self.load, later];
        for pass in self.load.keys().chain(later.keys()).collect::<BTreeSet<_>>() {
            line(&name(*pass), phases.map(|costs| costs.get(pass).copied().unwrap_or_default()))?;
        }
        let total = |costs: &Costs| Cost {
            time: costs.values().map(|it| it.time).sum(),
            bytes: costs.values().map(|it| it.bytes).sum(),
        };
        line("all", phases.map(total))
    }

    fn write_functions(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut costs: Vec<_> = self.functions.costs.iter().collect();
        costs.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.time));
        let total: Duration = costs.iter().map(|(_, cost)| cost.time).sum();
        writeln!(out, "\n{:>11}{:>12}  Function, with the built-ins that it calls", "Script time", "Growth")?;
        for (function, cost) in costs.into_iter().take(LISTED_FUNCTIONS) {
            writeln!(
                out,
                "{:>10.1}%{:>12}  {}",
                100.0 * cost.time.div_duration_f64(total),
                bytes(cost.bytes),
                printable(function)
            )?;
        }
        Ok(())
    }

    fn write_limits(&self, out: &mut dyn Write) -> io::Result<()> {
        type Format = fn(u64) -> String;
        let (count, size): (Format, Format) = (|count| count.to_string(), |count| bytes(count as usize));
        let micros = |time: Duration| time.as_micros() as u64;
        let (limits, [boxes, depth, longest]) =
            (&self.script.limits, self.tree.as_ref().map_or([0; 3], measure));
        let rows: [(&str, u64, Option<u64>, Format); 7] = [
            ("time", micros(self.passes.longest_entry), limits.time.map(micros), |time| {
                millis(Duration::from_micros(time))
            }),
            ("steps", self.functions.most_steps, limits.steps, count),
            ("memory", self.passes.most_memory as u64, limits.memory.map(|it| it as u64), size),
            ("source size", self.script.source.len() as u64, Some(limits.source_size as u64), size),
            ("node count", boxes as u64, Some(limits.node_count as u64), count),
            ("tree depth", depth as u64, Some(limits.tree_depth as u64), count),
            ("paragraph", longest as u64, Some(limits.paragraph_size as u64), size),
        ];
        writeln!(out, "\n{:<14}{:>12}{:>12}{:>8}", "Limit", "Most used", "Allowed", "Share")?;
        for (name, used, allowed, format) in rows {
            let share = allowed.map_or_else(String::new, |allowed| {
                format!("{:.1}%", 100.0 * used as f64 / allowed.max(1) as f64)
            });
            writeln!(
                out,
                "{name:<14}{:>12}{:>12}{share:>8}",
                format(used),
                allowed.map_or("any".into(), format)
            )?;
        }
        Ok(())
    }
}
