//! Shaped text: glyphs for a rasteriser, beside the text that they stand for.

use std::ops::Range;
use std::rc::Rc;

use peniko::FontData;

use super::{Color, Rect};

/// One instance of a font, shared by all the runs that use it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Face {
    /// The font file, and which of its fonts this is.
    pub font: FontData,
    /// Normalised variation coordinates, as 2.14 fixed point.
    pub coords: Box<[i16]>,
    /// Whether outlines are thickened, because the family has no bold.
    pub embolden: bool,
    /// Degrees by which outlines lean to the right, because the family has no italic.
    pub skew: f32,
    /// The family's name, for output that keeps text as text.
    pub family: Box<str>,
    /// The CSS weight that was asked for.
    pub weight: u16,
    /// Whether italic was asked for.
    pub italic: bool,
    /// Whether a script brought the font, so that no viewer can be expected to have it.
    pub is_loaded: bool,
}

impl Face {
    /// An upright face of normal weight. Set fields to change it.
    pub fn new(font: FontData, family: &str) -> Self {
        let family = family.into();
        Self {
            font,
            coords: Box::default(),
            embolden: false,
            skew: 0.0,
            family,
            weight: 400,
            italic: false,
            is_loaded: false,
        }
    }
}

/// A glyph and its place, relative to the origin of its run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// Its index in the font.
    pub id: u32,
    /// Offset to the right.
    pub x: f32,
    /// Offset downwards.
    pub y: f32,
}

/// How and where a run of glyphs is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct RunStyle {
    /// The font.
    pub face: Rc<Face>,
    /// Pixels to the em.
    pub size: f32,
    /// The colour of glyphs that have none of their own.
    pub color: Color,
    /// The left end of the run, whatever its direction.
    pub x: f32,
    /// The baseline.
    pub y: f32,
    /// The sum of the glyphs' advances.
    pub width: f32,
    /// Whether the text reads from right to left.
    pub rtl: bool,
}

/// Glyphs of one font, colour and direction on one line. The [list](super::DisplayList) holds them and their text.
#[derive(Clone, Debug, PartialEq)]
pub struct GlyphRun {
    /// How and where they are drawn.
    pub style: RunStyle,
    pub(super) glyphs: Range<u32>,
    pub(super) text: Range<u32>,
}

impl RunStyle {
    /// The area that the run's ink stays within, unless its marks are stacked or its font is wild.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.x - self.size, self.y - 1.5 * self.size, self.width + 2.0 * self.size, 2.5 * self.size)
    }
}
