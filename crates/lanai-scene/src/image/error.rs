//! Why an image or a path was not accepted.

use std::fmt;

use lanai_budget::Exceeded;

/// The longest cause that is reported. A parser's message may quote any amount of its input.
const MAX_CAUSE_CHARS: usize = 200;

/// Why an image or a path was not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputError {
    /// It is corrupt, or uses something that is not supported. The string says what.
    Invalid(String),
    /// It would cost too much.
    Exceeded(Exceeded),
}

impl InputError {
    pub(super) fn invalid(cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Self::Invalid(
            cause.chars().take(MAX_CAUSE_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect(),
        )
    }
}

impl From<Exceeded> for InputError {
    fn from(exceeded: Exceeded) -> Self {
        Self::Exceeded(exceeded)
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(cause) => f.write_str(cause),
            Self::Exceeded(exceeded) => exceeded.fmt(f),
        }
    }
}

impl std::error::Error for InputError {}
