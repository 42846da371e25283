//! Runs the tests in a `*.test.luau` file.

use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use lanai_budget::Limit;
use lanai_sandbox::{Error, ErrorKind, Result};

use super::failure;
use super::session::{Choice, Session};
use super::snapshot::Snapshots;
use crate::Builder;

/// How many tests' time limits a whole file has, unless it is given its own.
const FILE_TIME_FACTOR: u32 = 12;

/// Runs Luau tests, as `lanai test` does.
///
/// Each test starts as if it ran alone: in a fresh VM, in which the file has just been run, with the whole of
/// the limits.
#[must_use]
#[derive(Clone, Debug)]
pub struct Runner {
    builder: Builder,
    updates_snapshots: bool,
    filter: String,
    file_time: Option<Duration>,
}

/// How one test ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The name that the test was given.
    pub name: String,
    /// The line of the test's file where it failed, or else where it begins.
    pub line: u32,
    /// Why it failed, if it did.
    pub error: Option<Error>,
}

impl Runner {
    /// `builder` describes each VM: its limits, its fonts and all that the host grants.
    pub fn new(builder: Builder) -> Self {
        let file_time = builder.limits.time.map(|time| time.saturating_mul(FILE_TIME_FACTOR));
        Self { builder, updates_snapshots: false, filter: String::new(), file_time }
    }

    /// Starts no test of a file once the file has taken this long. By default, 12 times the time limit.
    pub fn file_time_limit(self, time: Duration) -> Self {
        Self { file_time: Some(time), ..self }
    }

    /// Makes `screen:snapshot` store the image, where it would have failed.
    pub fn update_snapshots(self, updates_snapshots: bool) -> Self {
        Self { updates_snapshots, ..self }
    }

    /// Runs only the tests with this text in their names.
    pub fn filter(self, text: &str) -> Self {
        Self { filter: text.to_owned(), ..self }
    }

    /// Runs a file's tests in order, and calls `report` as each one ends.
    ///
    /// # Errors
    /// If the file cannot be read, fails outside its tests, has none, or reaches its
    /// [time limit](Self::file_time_limit).
    pub fn run_file(&self, path: impl AsRef<Path>, report: impl FnMut(Outcome)) -> Result<()> {
        let (builder, name, source) = self.builder.clone().read_file(path.as_ref())?;
        Self { builder, ..self.clone() }.run_source(path.as_ref(), &name, &source, report)
    }

    pub(crate) fn run_source(
        &self,
        path: &Path,
        name: &str,
        source: &[u8],
        mut report: impl FnMut(Outcome),
    ) -> Result<()> {
        let (start, builder) = (Instant::now(), self.builder.clone());
        // A clipboard of the screen's own is no reach outside it.
        let may_copy = builder.permissions.copy || builder.clipboard.is_none();
        let builder = builder.allow_copy(may_copy);
        let snapshots = Rc::new(Snapshots::of_test_file(path, self.updates_snapshots));
        let load = |choice| {
            let mut builder = builder.clone();
            builder.grants.storage.get_or_insert_default();
            let runtime = builder.start(name);
            let session = runtime.and_then(|it| Session::load(it, name, source, snapshots.clone(), choice));
            session.map_err(|error| error.in_file(name))
        };

        let first = load(Choice::Named(self.filter.clone()))?;
        let later = first.later_tests();
        first.run().map(&mut report);
        drop(first);
        for (done, &place) in later.iter().enumerate() {
            if let Some(allowed) = self.file_time.filter(|&allowed| start.elapsed() >= allowed) {
                let (allowed, left) = (allowed.as_millis(), later.len() - done);
                let message = format!(
                    "time limit for a whole test file reached ({allowed} ms), with {left} of its tests not run"
                );
                return Err(Error::new(ErrorKind::Limit(Limit::Time), message).in_file(name));
            }
            let changed = || failure("the file declared other tests when it was run again").in_file(name);
            report(load(Choice::At(place))?.run().ok_or_else(changed)?);
        }
        Ok(())
    }
}
