//! A Luau VM that no script can hang, crash or bloat. It knows nothing of UI.
#![forbid(unsafe_code)]

mod limits;

pub use lanai_budget::{Budget, Exceeded, Limit, Limits};
pub use limits::Guard;
pub use mlua;
