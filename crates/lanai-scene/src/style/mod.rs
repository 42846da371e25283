//! Styles: the props that a script sets, and the shared values that a list of them becomes.

#![allow(dead_code, unused_imports)]

mod intern;
mod prop;
mod resolved;
mod values;

pub use intern::{StyleRef, Styles};
pub use prop::Prop;
pub(crate) use resolved::{Change, LayoutStyle, Look, MAX_LENGTH, Style, TextProps};
pub use values::{Align, Fill, Fit, Justify, Length, Position, TextAlign, Track};
