//! Styles, the retained tree, layout, text and hit testing, down to a display list.
#![forbid(unsafe_code)]

mod display;
mod image;
mod style;
pub mod text;

pub use display::*;
pub use image::*;
pub use peniko::{self, kurbo};
pub use style::*;
