//! What a script shows by name: images, and the elements that the host draws.

mod custom;
mod images;

pub use custom::Custom;
pub(crate) use custom::{Customs, HostElement};
pub(crate) use images::{Images, LoadedImage};
