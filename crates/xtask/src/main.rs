//! The repository's chores. Each runs from the repository's root.
#![forbid(unsafe_code)]

mod checks;
mod compare;
mod gate;
mod measure;
mod series;
mod upstream;

use std::process::ExitCode;

use series::Export;
use xshell::Shell;
use zgx_patch::Result;

const USAGE: &str = "\
usage: cargo xtask TASK

  export mlua|luau    write the patch series as a git repository, in target/mlua or target/luau
  refresh mlua|luau   write that repository's commits back as the patch series
  export mlua-upstream
                      write the part that needs only stock Luau, in target/mlua-upstream
  savings             count the instructions that its patches save on stock Luau
  check-export        check that each exported commit of mlua builds, and test the upstream part
  test-upstream [..]  run mlua's own tests against the patched crate
  memcheck [..]       run the patches' own tests under valgrind
  compare             measure Lanai and its peer side by side, and draw the chart in docs/
  bench NAME [SIZE]   measure each phase of one workload, and leave its profiles in target/callgrind
  instructions [..]   run the gungraun benchmarks, at the size N in the environment
  gate [--accept]     compare them at a small size with benches/baseline.json, or store that";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<()> {
    let sh = Shell::new()?;
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).ok_or("no root")?;
    sh.change_dir(root);
    match arguments {
        ["export", name @ ("mlua" | "mlua-upstream" | "luau")] => Export::new(root, name)?.export(),
        ["refresh", name @ ("mlua" | "luau")] => Export::new(root, name)?.refresh(),
        ["check-export"] => {
            checks::check_upstream_part(&sh, root).and_then(|()| checks::check_fork_part(&sh, root))
        }
        ["savings"] => upstream::savings(&sh, root),
        ["test-upstream", rest @ ..] => checks::test_upstream(&sh, rest),
        ["memcheck", rest @ ..] => checks::memcheck(&sh, rest),
        ["compare"] => compare::compare(&sh),
        ["bench", workload @ ..] => measure::bench(&sh, workload),
        ["instructions", rest @ ..] => Ok(gate::instructions(&sh, rest)?.run()?),
        ["gate"] => gate::check(&sh),
        ["gate", "--accept"] => gate::accept(&sh),
        _ => Err(USAGE.into()),
    }
}
