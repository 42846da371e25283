//! The display list: what a frame draws, as plain values that any renderer can follow.

/// Implements `Eq` and `Hash` over a key made of bits, so that values with floats can be interned.
macro_rules! compare_by_bits {
    ($type:ty, |$value:ident| $key:expr) => {
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                let key = |$value: &Self| $key;
                key(self) == key(other)
            }
        }

        impl Eq for $type {}

        impl std::hash::Hash for $type {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                let $value = self;
                $key.hash(state);
            }
        }
    };
}

mod color;
mod cost;
mod geometry;
mod glyphs;
mod gradient;
mod list;
mod scaling;
mod shadow;
mod shape;
mod walk;

pub use color::Color;
pub(crate) use color::multiply;
pub use geometry::{Radii, Rect};
pub use glyphs::{Face, Glyph, GlyphRun, RunStyle};
pub use gradient::{Conic, Gradient, GradientKind, PlacedGradient, Stop};
pub use list::{DisplayList, Item};
pub use shadow::Shadow;
pub use shape::{Brush, Shape};
pub use walk::{Placed, Step};
