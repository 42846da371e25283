//! Drives an interface as its user would, with no window, from Rust or from Luau tests.

mod screen;

pub use screen::{Found, Screen};
