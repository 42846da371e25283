//! `lanai test`: Luau tests, with no window.

use std::path::PathBuf;
use std::time::Duration;

use lanai::Ui;
use lanai::testing::Runner;
use lanai_sandbox::printable;

use crate::failure::Failure;
use crate::files::{self, TEST_ENDING};
use crate::output::to_stdout;
use crate::script::LimitArgs;

/// Runs the tests in *.test.luau files
///
/// Each test starts as if it ran alone, and has the whole of the limits.
#[derive(clap::Args)]
pub(crate) struct Test {
    /// Test files, or folders to search
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Stores each snapshot that is new or has changed
    #[arg(long)]
    update: bool,
    /// Runs only the tests with this text in their names
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,
    #[command(flatten)]
    limits: LimitArgs,
    /// How long one file may take, after which none of its tests starts [default: 12 times the time limit]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    file_time_limit: Option<Duration>,
}

impl Test {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let files: Vec<_> =
            self.paths.iter().map(|path| files::find(path, &[TEST_ENDING])).collect::<Result<_, _>>()?;
        let runner = Runner::new(Ui::builder().limits(self.limits.limits()))
            .update_snapshots(self.update)
            .filter(&self.filter);
        let runner = self.file_time_limit.into_iter().fold(runner, Runner::file_time_limit);
        let (mut passed, mut codes) = (0, Vec::new());
        let mut fail = |title: String, failure: Failure| {
            // If this cannot be written, neither can the summary, which says so.
            to_stdout(|out| writeln!(out, "FAILED {}", printable(&title))).ok();
            failure.print();
            codes.push(failure.code());
        };
        for file in files.iter().flatten() {
            let loaded = runner.run_file(file, |outcome| match outcome.error {
                Some(error) => {
                    fail(format!("{}:{}: {}", file.display(), outcome.line, outcome.name), error.into())
                }
                None => passed += 1,
            });
            loaded.unwrap_or_else(|error| fail(file.display().to_string(), error.into()));
        }
        if passed == 0 && codes.is_empty() {
            return Err(Failure::Usage(format!("no test has {:?} in its name", self.filter)));
        }
        to_stdout(|out| writeln!(out, "{passed} passed, {} failed", codes.len()))?;
        codes.into_iter().max().map_or(Ok(()), |code| Err(Failure::Reported(code)))
    }
}
