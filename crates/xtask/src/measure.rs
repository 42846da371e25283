//! Runs a workload's program: natively for time and memory, and under callgrind for instructions.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;
use xshell::{Shell, cmd};
use zgx_patch::Result;

/// Each time is the median of this many runs.
const RUNS: usize = 7;

/// The mean cost of one turn of a phase.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub instructions: f64,
    pub seconds: f64,
}

pub(crate) struct Measured {
    /// In the order that they ran.
    pub phases: Vec<(String, Cost)>,
    pub bytes: Option<f64>,
    /// The content's height, and the first text.
    pub outcome: (f64, String),
}

impl Measured {
    pub(crate) fn total(&self, phases: &[&str]) -> Cost {
        let wanted = self.phases.iter().filter(|(name, _)| phases.contains(&&**name));
        wanted.fold(Cost::default(), |sum, (_, cost)| Cost {
            instructions: sum.instructions + cost.instructions,
            seconds: sum.seconds + cost.seconds,
        })
    }
}

/// Builds the program that runs Lanai's workloads.
pub(crate) fn build_lanai(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --release -p lanai-benches --bin workload").run()?;
    Ok("target/release/workload".into())
}

/// `workload` is a name, and perhaps a size. Callgrind's output for phase `i` is left in `target/callgrind/out.i`.
pub(crate) fn measure(sh: &Shell, program: &Path, workload: &[&str]) -> Result<Measured> {
    let run = |_| Ok(serde_json::from_str(&cmd!(sh, "{program} {workload...}").read()?)?);
    let runs: Vec<Value> = (0..RUNS).map(run).collect::<Result<_>>()?;
    sh.remove_path("target/callgrind")?;
    sh.create_dir("target/callgrind")?;
    let marks = [
        "--zero-before=lanai_workloads::meter::phase_begins",
        "--dump-before=lanai_workloads::meter::phase_ends",
    ];
    cmd!(sh, "valgrind -q --tool=callgrind --callgrind-out-file=target/callgrind/out {marks...} {program} {workload...}").read()?;

    let mut phases = Vec::new();
    for (index, phase) in runs[0]["phases"].as_array().ok_or("no phases")?.iter().enumerate() {
        let dump = sh.read_file(format!("target/callgrind/out.{}", index + 1))?;
        let fields: BTreeMap<_, _> = dump.lines().filter_map(|line| line.split_once(": ")).collect();
        let instructions: f64 = fields.get("totals").ok_or("callgrind gave no total")?.parse()?;
        let mut seconds: Vec<f64> =
            runs.iter().filter_map(|run| run["phases"][index]["seconds"].as_f64()).collect();
        seconds.sort_by(f64::total_cmp);
        let times = phase["times"].as_f64().unwrap_or(1.0);
        let name = phase["name"].as_str().unwrap_or_default().to_owned();
        phases.push((name, Cost { instructions: instructions / times, seconds: seconds[RUNS / 2] / times }));
    }
    let outcome = (
        runs[0]["height"].as_f64().unwrap_or_default(),
        runs[0]["first_text"].as_str().unwrap_or_default().to_owned(),
    );
    Ok(Measured { phases, bytes: runs[0]["bytes"].as_f64(), outcome })
}

/// Three significant digits, with a prefix.
pub(crate) fn short(amount: f64, unit: &str) -> String {
    let prefixes = [(1e6, "M"), (1e3, "k"), (1.0, ""), (1e-3, "m"), (1e-6, "µ")];
    let (scale, prefix) = prefixes.into_iter().find(|(scale, _)| amount >= *scale).unwrap_or((1.0, ""));
    let decimals = (2.0 - (amount / scale).max(1.0).log10().floor()).max(0.0) as usize;
    format!("{:.decimals$} {prefix}{unit}", amount / scale)
}

/// Prints each phase of one of Lanai's workloads.
pub(crate) fn bench(sh: &Shell, workload: &[&str]) -> Result<()> {
    let measured = measure(sh, &build_lanai(sh)?, workload)?;
    println!("| Phase | Instructions | Time |\n|---|---:|---:|");
    for (name, cost) in &measured.phases {
        println!("| {name} | {} | {} |", short(cost.instructions, ""), short(cost.seconds, "s"));
    }
    measured.bytes.inspect(|bytes| println!("\nMemory: {}", short(*bytes, "B")));
    Ok(())
}
