//! What went wrong, and where in the script.

mod capture;
mod stack;
mod text;

use std::fmt;
use std::sync::Arc;

use lanai_budget::{Exceeded, Limit};

pub(crate) use capture::{Journal, on_failure};
pub(crate) use text::clip;
pub use text::printable;

/// The result of everything that a [`Sandbox`](crate::Sandbox) does.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The most bytes of a message that an error keeps.
const MESSAGE_BYTES: usize = 4096;

/// A script's failure. It is plain data of bounded size, so it can outlive its sandbox and cross threads.
///
/// It displays as `file:line: message`, and with `{:#}` the source line and the stack follow. Both
/// forms are [`printable`]; the accessors give the script's text as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Arc<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Place,
}

/// Where a script was.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: Option<Arc<str>>,
    pub line: Option<u32>,
    pub source_line: Option<String>,
    pub frames: Vec<Frame>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The script's file cannot be read.
    Unreadable,
    /// The source is not Luau, or not text.
    Syntax,
    /// The script, or a function that it called, raised an error.
    Runtime,
    /// A limit was reached.
    Limit(Limit),
    /// The script had to finish at once, and is waiting.
    Pending,
    /// A started run was not over when its timeout passed.
    Timeout,
    /// The host ended a started run.
    Cancelled,
    /// Another run is in progress.
    Busy,
    /// Native code was asked for, and cannot be had.
    Engine,
}

/// One call on a script's stack. Rust functions and trusted chunks have no frames.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The script or module.
    pub file: Arc<str>,
    /// The line that was running, from 1.
    pub line: u32,
    /// The function's name, if it has one.
    pub function: Option<String>,
}

impl Error {
    /// An error with no place.
    pub fn new(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        let message = clip(message.as_ref().as_bytes(), MESSAGE_BYTES);
        Self(Arc::new(Details { kind, message, place: Place::default() }))
    }

    /// Names the file that the error concerns, unless it has one.
    #[must_use]
    pub fn in_file(self, file: &str) -> Self {
        match self.file() {
            Some(_) => self,
            None => self.at(Place { file: Some(file.into()), ..Place::default() }),
        }
    }

    /// Places the error at a line, from 1, of a file that is not a script.
    #[must_use]
    pub fn at_line(self, file: &str, line: u32) -> Self {
        self.at(Place { file: Some(file.into()), line: Some(line), ..Place::default() })
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        Arc::make_mut(&mut self.0).place = place;
        self
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The name of the script or module that failed.
    pub fn file(&self) -> Option<&str> {
        self.0.place.file.as_deref()
    }

    /// The line of [`file`](Self::file), from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.place.line
    }

    /// The text of [`line`](Self::line), cut short if it is very long.
    pub fn source_line(&self) -> Option<&str> {
        self.0.place.source_line.as_deref()
    }

    /// The innermost calls on the script's stack, innermost first.
    pub fn frames(&self) -> &[Frame] {
        &self.0.place.frames
    }

    /// `file:line: message`, unescaped: what a script is shown.
    pub(crate) fn summary(&self) -> String {
        match (self.file(), self.line()) {
            (Some(file), Some(line)) => format!("{file}:{line}: {}", self.message()),
            (Some(file), None) => format!("{file}: {}", self.message()),
            (None, _) => self.message().to_owned(),
        }
    }

    /// Roughly the heap that this error takes.
    pub(crate) fn bytes(&self) -> usize {
        let names: usize = self.frames().iter().flat_map(|frame| &frame.function).map(String::len).sum();
        let text = self.message().len() + self.source_line().map_or(0, str::len);
        size_of::<Details>() + size_of_val(self.frames()) + names + text
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.summary()))?;
        if f.alternate() {
            if let (Some(line), Some(text)) = (self.line(), self.source_line()) {
                write!(f, "\n{line:>5} | {}", printable(text))?;
            }
            self.frames().iter().try_for_each(|frame| write!(f, "\n    at {frame}"))?;
        }
        Ok(())
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", printable(&self.file), self.line)?;
        self.function.iter().try_for_each(|name| write!(f, " in {name}"))
    }
}

impl std::error::Error for Error {}

impl From<Exceeded> for Error {
    fn from(exceeded: Exceeded) -> Self {
        Self::new(ErrorKind::Limit(exceeded.limit), exceeded.to_string())
    }
}

/// Lets `?` carry an error through a host function or [`enter`](crate::Sandbox::enter) unchanged.
impl From<Error> for mlua::Error {
    fn from(error: Error) -> Self {
        Self::external(error)
    }
}
