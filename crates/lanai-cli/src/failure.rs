//! How a command fails: what it prints, and its exit code.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use lanai_sandbox::{Error, ErrorKind, printable};

pub(crate) const EXIT_CODES: &str = "Exit codes: 0 done, 1 the script failed, 2 wrong usage or a file that cannot be used, 3 a limit was reached.";

pub(crate) enum Failure {
    Script(Error),
    /// The fault is in the arguments, or in the files that they name.
    Usage(String),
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

    /// Prints the failure, and gives the code to exit with.
    pub(crate) fn report(&self) -> ExitCode {
        let (group, code) = match self {
            Self::Usage(message) => (title(message), 2),
            Self::Script(error) => match error.kind() {
                ErrorKind::Limit(_) | ErrorKind::Timeout => (describe(error), 3),
                ErrorKind::Unreadable => (describe(error), 2),
                _ => (describe(error), 1),
            },
        };
        // anstream drops the colours where they are not wanted. If stderr is closed, the code still tells.
        let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
        ExitCode::from(code)
    }
}

fn title(message: &str) -> Group<'static> {
    Group::with_title(Level::ERROR.primary_title(printable(message).to_string()))
}

fn describe(error: &Error) -> Group<'static> {
    let file = printable(error.file().unwrap_or_default()).to_string();
    let group = match (error.line(), error.source_line()) {
        (Some(line), Some(text)) => {
            // Luau knows no columns, so all the code on the line is marked.
            let text = printable(text.trim_end()).to_string();
            let code = AnnotationKind::Primary.span(text.len() - text.trim_start().len()..text.len());
            title(error.message())
                .element(Snippet::source(text).path(file).line_start(line as usize).annotation(code))
        }
        (Some(line), None) => title(error.message()).element(Origin::path(file).line(line as usize)),
        (None, _) => title(error.message()).elements(error.file().map(|_| Origin::path(file))),
    };
    let calls = error.frames().chunk_by(|a, b| a == b).map(|same| match same.len() {
        1 => same[0].to_string(),
        _ => format!("{} (recursively)", same[0]),
    });
    let stack = calls.collect::<Vec<_>>().join("\n");
    group.elements((!stack.is_empty()).then(|| Level::NOTE.with_name("stack").message(stack)))
}
