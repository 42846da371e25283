//! How text looks, once inheritance is resolved.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::{Color, TextAlign};

/// Bytes of a font list that count.
pub(super) const MAX_FONT_LIST: usize = 256;
// With these, no sum over a paragraph overflows.
const MAX_SIZE: f32 = 1e5;
const MAX_LINE_HEIGHT: f32 = 1e3;

/// The look of a paragraph, or of a span in it.
#[derive(Clone, Debug)]
pub struct TextStyle {
    /// Pixels to the em. Sizes past 100,000 count as that.
    pub size: f32,
    /// A family or a CSS list of them, of which the first 256 bytes count. `None` is `sans-serif`.
    pub font: Option<Rc<str>>,
    /// The CSS weight: 400 is normal and 700 is bold.
    pub weight: u16,
    /// Whether the text is italic.
    pub italic: bool,
    /// A multiple of the size, up to 1,000. `None` is the font's own.
    pub line_height: Option<f32>,
    /// The colour of glyphs and of the lines through or under them.
    pub color: Color,
    /// Whether a line is drawn under the text.
    pub underline: bool,
    /// Whether a line is drawn through the text.
    pub strike: bool,
    /// Where lines sit. A span's has no effect.
    pub align: TextAlign,
}

impl TextStyle {
    pub(super) fn font_list(&self) -> &str {
        self.font.as_deref().map_or("", |list| &list[..list.floor_char_boundary(MAX_FONT_LIST)])
    }

    pub(super) fn used_size(&self) -> f32 {
        bounded(self.size, MAX_SIZE)
    }

    pub(super) fn used_line_height(&self) -> Option<f32> {
        self.line_height.map(|multiple| bounded(multiple, MAX_LINE_HEIGHT))
    }

    /// All that decides which glyphs are used and how much room they take.
    pub(super) fn shape_key(&self) -> impl Eq + Hash {
        (self.font_list(), self.size.to_bits(), self.weight, self.italic, self.line_height.map(f32::to_bits))
    }

    fn key(&self) -> impl Eq + Hash {
        (self.shape_key(), self.color, self.underline, self.strike, self.align)
    }
}

/// Like `clamp(0.0, max)`, but NaN becomes 0.
pub(super) fn bounded(value: f32, max: f32) -> f32 {
    if value > 0.0 { value.min(max) } else { 0.0 }
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            size: 16.0,
            font: None,
            weight: 400,
            italic: false,
            line_height: None,
            color: Color::BLACK,
            underline: false,
            strike: false,
            align: TextAlign::Start,
        }
    }
}

impl PartialEq for TextStyle {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for TextStyle {}

impl Hash for TextStyle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
