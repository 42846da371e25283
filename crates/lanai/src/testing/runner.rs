//! Runs the tests in a `*.test.luau` file.

use std::path::Path;

use lanai_sandbox::{Error, ErrorKind, Result};

use super::session::Session;
use super::snapshot::Snapshots;
use crate::Builder;

/// Runs Luau tests, as `lanai test` does.
///
/// The tests of a file share a VM, and each has the whole of the time and step limits. After one has reached
/// a limit, the file is loaded afresh for the rest.
#[must_use]
#[derive(Clone, Debug)]
pub struct Runner {
    builder: Builder,
    updates_snapshots: bool,
    filter: String,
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
        Self { builder, updates_snapshots: false, filter: String::new() }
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
    /// If the file cannot be read, fails outside its tests, or has none.
    pub fn run_file(&self, path: impl AsRef<Path>, mut report: impl FnMut(Outcome)) -> Result<()> {
        let mut session = self.load(path.as_ref())?;
        let mut next = 0;
        while let Some(test) = session.test(next) {
            next += 1;
            if !test.name.contains(&self.filter) {
                continue;
            }
            let outcome = session.run(test);
            let is_spoilt = matches!(outcome.error.as_ref().map(Error::kind), Some(ErrorKind::Limit(_)));
            report(outcome);
            if is_spoilt && session.test(next).is_some() {
                // The old VM may be full, so it goes first.
                drop(session);
                session = self.load(path.as_ref())?;
            }
        }
        Ok(())
    }

    fn load(&self, path: &Path) -> Result<std::rc::Rc<Session>> {
        let (builder, name, source) = self.builder.clone().read_file(path)?;
        let snapshots = Snapshots::of_test_file(path, self.updates_snapshots);
        let session =
            builder.start(&name).and_then(|runtime| Session::load(runtime, &name, &source, snapshots));
        session.map_err(|error| error.in_file(&name))
    }
}
