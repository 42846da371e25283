//! Drives an interface as its user would, with no window, from Rust or from Luau tests.

mod finding;
mod globals;
mod keys;
mod mock_host;
mod runner;
mod screen;
mod session;
mod snapshot;

use lanai_sandbox::{Error, ErrorKind};

pub use finding::{Description, Found};
pub(crate) use finding::{find_text, texts_in, visible_middle};
pub use runner::{Outcome, Runner};
pub use screen::{Screen, Target};

fn failure(message: impl AsRef<str>) -> Error {
    Error::new(ErrorKind::Runtime, message)
}
