//! Fails when a benchmark takes more instructions than its committed baseline allows.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use xshell::{Shell, cmd};
use zgx_patch::Result;

const BASELINE: &str = "benches/baseline.json";
const RUNNER_VERSION: &str = "0.20.1";
const SIZE: &str = "500";
/// malloc merges its fast bins all at once, and where that falls in a run depends on the layout of the heap.
const STEADY_MALLOC: &str = "glibc.malloc.mxfast=0";
/// What is mostly calls to `free` still moves by a few percent between runs, so one run does not decide.
const RUNS: usize = 3;
const ALLOWED: f64 = 1.03;
/// Another compiler moves every count, and unevenly. What all share is divided out, and this much is allowed.
const ALLOWED_ELSEWHERE: f64 = 1.25;

type Counts = BTreeMap<String, f64>;

/// Runs the `instructions` benchmarks. `arguments` are gungraun's.
pub(crate) fn instructions<'a>(sh: &'a Shell, arguments: &[&str]) -> Result<xshell::Cmd<'a>> {
    cmd!(sh, "cargo install -q gungraun-runner@{RUNNER_VERSION} --locked --debug --root target/tools")
        .quiet()
        .run()?;
    let runner = sh.current_dir().join("target/tools/bin/gungraun-runner");
    // With the same packages as `.ci/run`'s optimised tests, the two share one build of every crate.
    Ok(cmd!(
        sh,
        "cargo bench -p lanai -p lanai-sandbox -p lanai-benches --bench instructions -- {arguments...}"
    )
    .env("GUNGRAUN_RUNNER", runner))
}

fn count(sh: &Shell) -> Result<Counts> {
    let read = |line| {
        let summary: Value = serde_json::from_str(line)?;
        let name = format!(
            "{}::{}",
            summary["function_name"].as_str().unwrap_or_default(),
            summary["id"].as_str().unwrap_or_default()
        );
        let count = summary.pointer("/profiles/0/data/total/metrics/Ir/values/new").and_then(Value::as_f64);
        Ok((name, count.ok_or("gungraun's summary has no count of instructions")?))
    };
    instructions(sh, &["--output-format=json"])?
        .env("N", SIZE)
        .env("GLIBC_TUNABLES", STEADY_MALLOC)
        .read()?
        .lines()
        .map(read)
        .collect()
}

/// Runs the benchmarks again, and keeps the count that `pick` chooses of each one's two.
fn recount(sh: &Shell, counts: &mut Counts, pick: fn(f64, f64) -> f64) -> Result<()> {
    for (name, new) in count(sh)? {
        counts.entry(name).and_modify(|old| *old = pick(*old, new));
    }
    Ok(())
}

fn toolchain(sh: &Shell) -> Result<String> {
    let (rust, cxx) = (cmd!(sh, "rustc --version").read()?, cmd!(sh, "c++ -dumpversion").read()?);
    Ok(format!("{} {}, {rust}, c++ {cxx}", std::env::consts::ARCH, std::env::consts::OS))
}

/// Each benchmark that is over, or that only one side has.
fn regressions(baseline: &Counts, counts: &Counts, is_same_toolchain: bool) -> Vec<String> {
    let ratio = |name: &String| Some(counts.get(name)? / baseline.get(name)?);
    let mut ratios: Vec<f64> = counts.keys().filter_map(ratio).collect();
    ratios.sort_by(f64::total_cmp);
    let allowed = if is_same_toolchain {
        ALLOWED
    } else {
        ALLOWED_ELSEWHERE * ratios.get(ratios.len() / 2).unwrap_or(&1.0)
    };
    let names = counts.keys().chain(baseline.keys().filter(|name| !counts.contains_key(*name)));
    let complaint = |name| match ratio(name) {
        Some(ratio) => {
            (ratio > allowed).then(|| format!("{name} takes {:.1}% more instructions", 100.0 * (ratio - 1.0)))
        }
        None => Some(format!("{name} is new or gone")),
    };
    names.filter_map(complaint).collect()
}

pub(crate) fn check(sh: &Shell) -> Result<()> {
    let stored: Value = serde_json::from_str(&sh.read_file(BASELINE)?)?;
    let (baseline, mut counts): (Counts, _) =
        (serde_json::from_value(stored["instructions"].clone())?, count(sh)?);
    let is_same_toolchain = stored["toolchain"] == *toolchain(sh)?;
    if !is_same_toolchain {
        println!("The baseline is from {}, so only a large and uneven change counts.", stored["toolchain"]);
    }
    for _ in 1..RUNS {
        if !regressions(&baseline, &counts, is_same_toolchain).is_empty() {
            recount(sh, &mut counts, f64::min)?;
        }
    }
    for (name, count) in &counts {
        println!(
            "{name:<44}{count:>12}{:>+8.2}%",
            baseline.get(name).map_or(f64::NAN, |old| 100.0 * (count / old - 1.0))
        );
    }
    match regressions(&baseline, &counts, is_same_toolchain).join("\n") {
        found if found.is_empty() => Ok(()),
        found => Err(format!("{found}\nIf that is meant, run `cargo xtask gate --accept`.").into()),
    }
}

pub(crate) fn accept(sh: &Shell) -> Result<()> {
    let mut counts = count(sh)?;
    for _ in 1..RUNS {
        recount(sh, &mut counts, f64::max)?;
    }
    let counts: BTreeMap<_, _> = counts.into_iter().map(|(name, count)| (name, count as u64)).collect();
    let baseline = json!({ "toolchain": toolchain(sh)?, "instructions": counts });
    Ok(sh.write_file(BASELINE, format!("{baseline:#}\n"))?)
}

#[cfg(test)]
#[test]
fn only_a_rise_of_more_than_three_percent_fails_and_elsewhere_only_an_uneven_one() {
    let counts = |values: &[f64]| {
        Counts::from_iter(["a", "b", "c"].map(String::from).into_iter().zip(values.iter().copied()))
    };
    let failures =
        |values: &[f64], is_same| regressions(&counts(&[100.0; 3]), &counts(values), is_same).join(";");
    assert_eq!(failures(&[102.9, 50.0, 104.0], true), "c takes 4.0% more instructions");
    assert_eq!(failures(&[100.0, 100.0], true), "c is new or gone");
    assert_eq!(failures(&[130.0, 140.0, 150.0], false), "");
    assert_eq!(failures(&[130.0, 140.0, 200.0], false), "c takes 100.0% more instructions");
}
