//! The values that props take.

use std::rc::Rc;

use super::units::round_down;
use crate::{Color, Gradient};

/// A size or distance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Length {
    /// Left to layout. For padding and gaps, zero.
    #[default]
    Auto,
    /// Logical pixels.
    Px(f32),
    /// Hundredths of the containing box: `Percent(50.0)` is half.
    Percent(f32),
}

impl Length {
    /// In pixels, unless it is `Auto` or a percentage of something unknown.
    #[inline]
    pub(crate) fn resolve(self, whole: Option<f32>) -> Option<f32> {
        match self {
            Self::Auto => None,
            Self::Px(px) => Some(px),
            Self::Percent(percent) => whole.map(|whole| round_down(whole * percent / 100.0)),
        }
    }
}

/// The size of one column or row of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Track {
    /// As its content needs.
    Auto,
    /// Logical pixels.
    Px(f32),
    /// Hundredths of the grid.
    Percent(f32),
    /// A share of the space that is left.
    Fr(f32),
}

/// Where a child sits across its row or column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// At the top of a row, or the left of a column.
    Start,
    /// In the middle.
    Center,
    /// At the far side.
    End,
    /// Across the whole of it, unless the child has a size.
    #[default]
    Stretch,
    /// With its first line of text level with its siblings'.
    Baseline,
}

/// How children share the spare length of their row or column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Justify {
    /// Together at the start.
    Start,
    /// Together in the middle.
    Center,
    /// Together at the end.
    End,
    /// Apart, with the first and last at the edges.
    Between,
    /// Apart, with half a space at each edge.
    Around,
    /// Apart, with a whole space at each edge.
    Evenly,
}

/// What `top`, `right`, `bottom` and `left` are measured from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Position {
    /// The place that layout gave the box.
    #[default]
    Relative,
    /// The parent's padding box. The box takes no room among its siblings.
    Absolute,
}

/// How an image fills a box of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// Stretched.
    #[default]
    Fill,
    /// Whole, with empty space on two sides.
    Contain,
    /// Cropped on two sides.
    Cover,
}

/// A box's background.
#[derive(Clone, Debug, PartialEq)]
pub enum Fill {
    /// One colour.
    Color(Color),
    /// A gradient, stretched over the box.
    Gradient(Rc<Gradient>),
}

impl Default for Fill {
    fn default() -> Self {
        Self::Color(Color::TRANSPARENT)
    }
}

/// Where each line of a paragraph sits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TextAlign {
    /// On the side that the text reads from.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// On the side that the text reads towards.
    End,
    /// On the left.
    Left,
    /// On the right.
    Right,
    /// Spread to both sides.
    Justify,
}
