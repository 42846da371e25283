//! The values that props take.

use std::rc::Rc;

use super::units::round_down;
use crate::{Color, Conic, Gradient, Image, Rect, Shadow};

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
    pub(crate) fn zoomed(self, zoom: f32) -> Self {
        if let Self::Px(px) = self { Self::Px(px * zoom) } else { self }
    }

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
#[derive(Clone, Debug, PartialEq)]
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
    /// As narrow as its content can be.
    MinContent,
    /// As wide as its content would like to be.
    MaxContent,
    /// No less than the first, and no more than the second.
    MinMax(Rc<[Track; 2]>),
    /// These, as many times as there is room for. Only the first repeat of a list counts.
    AutoFill(Rc<Vec<Track>>),
    /// The same, but no more times than the children need.
    AutoFit(Rc<Vec<Track>>),
}

impl Track {
    /// The length that counts when tracks are repeated to fill `whole`. One that content decides has none.
    pub fn fixed_length(&self, whole: Option<f32>) -> Option<f32> {
        match self {
            Self::Px(px) => Some(*px),
            Self::Percent(percent) => Length::Percent(*percent).resolve(whole),
            Self::MinMax(ends) => ends.iter().filter_map(|end| end.fixed_length(whole)).reduce(f32::max),
            _ => None,
        }
    }

    /// The tracks that it is made of.
    pub(super) fn parts(&self) -> &[Self] {
        match self {
            Self::MinMax(ends) => &ends[..],
            Self::AutoFill(tracks) | Self::AutoFit(tracks) => tracks,
            _ => &[],
        }
    }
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
    /// A gradient around the box's middle.
    Conic(Rc<Conic>),
    /// An image.
    Image(Rc<ImageFill>),
}

/// An image as a background.
#[derive(Clone, Debug, PartialEq)]
pub struct ImageFill {
    /// Which image.
    pub image: Image,
    /// How it fills the border box.
    pub style: ImageStyle,
}

/// How an image is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageStyle {
    /// How it fills a box of another shape, unless it is sliced.
    pub fit: Fit,
    /// The part of it to show, in its own pixels.
    pub source: Option<Rect>,
    /// How much of its top, right, bottom and left does not stretch.
    pub slice: [f32; 4],
    /// Multiplies its colours.
    pub tint: Color,
    /// Whether its pixels blend into each other when it is enlarged.
    pub is_smooth: bool,
}

impl Default for ImageStyle {
    fn default() -> Self {
        Self { fit: Fit::Fill, source: None, slice: [0.0; 4], tint: Color::WHITE, is_smooth: true }
    }
}

/// One of a box's shadows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxShadow {
    /// Its shape and colour.
    pub shadow: Shadow,
    /// Whether it falls inside the border, as if the box were a hole.
    pub inset: bool,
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
