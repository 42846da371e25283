//! Styles: the props that a script sets, and the shared values that a list of them becomes.

mod inherited;
mod intern;
mod layout;
mod look;
mod plain;
mod prop;
mod resolved;
mod units;
mod values;

pub use inherited::*;
pub use intern::{StyleRef, Styles, WeakStyle};
pub(crate) use layout::{LayoutStyle, Sides};
pub(crate) use look::Look;
pub(crate) use plain::PlainBox;
pub use prop::Prop;
pub(crate) use resolved::{Change, Style};
pub(crate) use units::{MAX_BOX, MAX_FACTOR, MAX_LENGTH, round_up, unzoom, within};
pub use values::{
    Align, BoxShadow, Fill, Fit, ImageFill, ImageStyle, Justify, Length, Position, TextAlign, Track,
};
