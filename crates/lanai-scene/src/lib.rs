//! Styles, the retained tree, layout, text and hit testing, down to a display list.
#![forbid(unsafe_code)]

mod display;
mod image;
mod layout;
mod scene;
mod style;
pub mod text;
mod tree;
mod view;

pub use display::*;
pub use image::*;
pub use peniko::{self, kurbo};
pub use scene::{Scene, Work};
pub use style::*;
pub use tree::{Content, Custom, NodeId, Side, Span, Text};
pub use view::{BarGrip, Retained, ScrollState, TextSelect};
