//! The laid-out tree as it is seen: transformed, scrolled and clipped; drawn, damaged and hit.

mod bars;
mod damage;
mod decoration;
mod draw;
mod extent;
mod hit;
mod index;
mod pictures;
mod retained;
mod scroll;
mod selection;
mod space;
mod text;

pub use bars::BarGrip;
pub(crate) use damage::Damage;
pub(crate) use extent::Extent;
pub(crate) use index::ChildIndex;
pub(crate) use pictures::crop_of;
pub use retained::Retained;
pub use scroll::ScrollState;
pub(crate) use scroll::Scrolled;
pub(crate) use selection::Selection;
pub use selection::TextSelect;
