//! What a script shows by name: images, fonts, and the elements that the host draws.

mod custom;
mod folder;
mod images;

pub use custom::{Custom, CustomData};
pub(crate) use custom::{Customs, HostElement};
pub(crate) use folder::{Folder, load_error};
pub(crate) use images::{Images, LateImages, LoadedImage};
