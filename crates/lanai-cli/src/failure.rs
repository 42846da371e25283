//! How a command fails: what it prints, and its exit code.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use lanai_sandbox::{Error, ErrorKind, printable};

pub(crate) const EXIT_CODES: &str = "Exit codes: 0 done, 1 a script or test failed, 2 wrong usage or a file that cannot be used, 3 a limit was reached.";

pub(crate) enum Failure {
    Script(Error),
    /// The fault is in the arguments, or in the files that they name.
    Usage(String),
    /// The command has said what failed. This is its exit code.
    Reported(u8),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Script(error)
    }
}

impl Failure {
    /// `verb` is what could not be done to the file.
    pub(crate) fn file(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::Usage(format!("cannot {verb} {}: {cause}", path.display()))
    }

    pub(crate) fn code(&self) -> u8 {
        match self {
            Self::Usage(_) => 2,
            Self::Reported(code) => *code,
            Self::Script(error) => match error.kind() {
                ErrorKind::Limit(_) | ErrorKind::Timeout => 3,
                ErrorKind::Unreadable => 2,
                _ => 1,
            },
        }
    }

    pub(crate) fn print(&self) {
        match self {
            Self::Usage(message) => print(excerpt(Level::ERROR, message, None)),
            Self::Script(error) => print(describe(error)),
            Self::Reported(_) => {}
        }
    }

    /// Prints a script's error with a note under it.
    pub(crate) fn print_with(&self, note: &str) {
        match self {
            Self::Script(error) => {
                print(describe(error).element(Level::NOTE.message(printable(note).to_string())))
            }
            _ => self.print(),
        }
    }
}

pub(crate) fn print(group: Group) {
    // anstream drops the colours where they are not wanted. If stderr is closed, the exit code still tells.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}

/// Where a message points: a file, and if they are known, a line and its text.
pub(crate) type Place<'a> = (&'a str, Option<u32>, Option<&'a str>);

pub(crate) fn excerpt(level: Level<'static>, message: &str, place: Option<Place>) -> Group<'static> {
    let title = Group::with_title(level.primary_title(printable(message).to_string()));
    let Some((file, line, text)) = place else { return title };
    let file = printable(file).to_string();
    match (line, text) {
        (Some(line), Some(text)) => {
            // Luau's errors have no columns, so all the code on the line is marked.
            let text = printable(text.trim_end()).to_string();
            let code = AnnotationKind::Primary.span(text.len() - text.trim_start().len()..text.len());
            title.element(Snippet::source(text).path(file).line_start(line as usize).annotation(code))
        }
        (Some(line), None) => title.element(Origin::path(file).line(line as usize)),
        (None, _) => title.element(Origin::path(file)),
    }
}

fn describe(error: &Error) -> Group<'static> {
    let group = excerpt(
        Level::ERROR,
        error.message(),
        error.file().map(|file| (file, error.line(), error.source_line())),
    );
    let calls = error.frames().chunk_by(|a, b| a == b).map(|same| match same.len() {
        1 => same[0].to_string(),
        _ => format!("{} (recursively)", same[0]),
    });
    let stack = calls.collect::<Vec<_>>().join("\n");
    group.elements((!stack.is_empty()).then(|| Level::NOTE.with_name("stack").message(stack)))
}
