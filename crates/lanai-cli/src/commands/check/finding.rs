//! One thing that a check has found.

use annotate_snippets::Level;
use lanai::{Error, ErrorKind};
use serde::Serialize;

use crate::failure;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Syntax,
    Module,
    /// Raised while mounting: a wrong prop, a missing image, or the script's own error.
    Runtime,
    Limit,
    Accessibility,
    Type,
    /// A message that a locale lacks.
    Translation,
}

#[derive(Serialize)]
pub(super) struct Finding {
    pub severity: Severity,
    pub kind: Kind,
    pub file: String,
    pub line: Option<u32>,
    pub message: String,
}

impl Finding {
    /// `file` is the script that was being read or run.
    pub(super) fn of(error: &Error, file: &str) -> Self {
        let kind = match error.kind() {
            ErrorKind::Syntax => Kind::Syntax,
            ErrorKind::Limit(_) => Kind::Limit,
            _ => Kind::Runtime,
        };
        let file = error.file().unwrap_or(file).to_owned();
        Self {
            severity: Severity::Error,
            kind,
            file,
            line: error.line(),
            message: error.message().to_owned(),
        }
    }

    pub(super) fn print(&self, source_line: Option<&str>) {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        failure::print(failure::excerpt(level, &self.message, Some((&self.file, self.line, source_line))));
    }
}
