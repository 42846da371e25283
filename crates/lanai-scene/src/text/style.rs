//! How text looks, once inheritance is resolved.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use parley::{FontFeature, Language};

use crate::{Color, Fill, Radii, Shadow, TextAlign};

/// Bytes of a font list that count.
pub(super) const MAX_FONT_LIST: usize = 256;
/// Features of one style that count.
pub const MAX_FEATURES: usize = 32;
/// Shadows of one style that count.
pub const MAX_SHADOWS: usize = 8;
/// How far an image's middle is above the baseline, in ems: that of capitals and digits.
const OBJECT_MIDDLE: f32 = 0.35;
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
    /// Whether the paragraph reads from right to left. `None` goes by its first letter. A span's has no effect.
    pub rtl: Option<bool>,
    /// Whether lines end only at line breaks.
    pub nowrap: bool,
    /// Whether a word that is too long for a line of its own is broken.
    pub break_words: bool,
    /// Pixels added after each letter.
    pub letter_spacing: f32,
    /// OpenType features to turn on or off.
    pub features: Option<Rc<[FontFeature]>>,
    /// The language, which chooses among fonts and among a font's letter forms.
    pub lang: Option<Language>,
    /// Shadows of the glyphs, from front to back.
    pub shadows: Option<Rc<[Shadow]>>,
    /// An outline around the glyphs.
    pub stroke: Option<TextStroke>,
    /// Whether the user can select the text.
    pub selectable: bool,
    /// What only a span has.
    pub inline: Option<Rc<Inline>>,
}

/// An outline that is drawn outside each glyph.
#[derive(Clone, Copy, Debug)]
pub struct TextStroke {
    /// How far it reaches, in pixels.
    pub width: f32,
    /// Its colour.
    pub color: Color,
}

/// The box of a span.
#[derive(Clone, Debug, PartialEq)]
pub struct Inline {
    /// The colour or gradient behind its text.
    pub bg: Fill,
    /// The corners of that.
    pub radii: Radii,
    /// The width and height that each U+FFFC in it leaves free, for an image.
    pub object: Option<[f32; 2]>,
}

impl PartialEq for TextStroke {
    fn eq(&self, other: &Self) -> bool {
        (self.width.to_bits(), self.color) == (other.width.to_bits(), other.color)
    }
}

impl PartialEq for TextStyle {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

/// All that is the same throughout one call of the shaper, but for the font.
#[derive(PartialEq)]
pub(super) struct ShaperKey<'a> {
    size: u32,
    letter_spacing: u32,
    lang: Option<Language>,
    features: &'a [FontFeature],
}

impl Eq for ShaperKey<'_> {}

impl Hash for ShaperKey<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, self.letter_spacing, self.lang).hash(state);
        self.features.iter().for_each(|feature| (feature.tag.to_bytes(), feature.value).hash(state));
    }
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

    /// In steps of 1/1024, since parley takes values that are nearly equal for equal.
    pub(super) fn used_letter_spacing(&self) -> f32 {
        match self.letter_spacing {
            0.0 => 0.0,
            spacing => ((spacing.clamp(-MAX_SIZE, MAX_SIZE) * 1024.0) as i32) as f32 / 1024.0,
        }
    }

    pub(super) fn used_features(&self) -> &[FontFeature] {
        self.features.as_deref().map_or(&[], |features| &features[..features.len().min(MAX_FEATURES)])
    }

    pub(super) fn object(&self) -> Option<[f32; 2]> {
        Some(self.inline.as_ref()?.object?.map(|side| bounded(side, MAX_SIZE)))
    }

    /// The furthest that ink is looked for outside a line, which may be lower than its text.
    pub(super) fn ink_reach(&self) -> f32 {
        2.0 * self.used_size()
    }

    /// How far above the baseline the top of an image of some height is.
    pub(crate) fn object_ascent(&self, height: f32) -> f32 {
        (bounded(height, MAX_SIZE) / 2.0 + OBJECT_MIDDLE * self.used_size()).round()
    }

    pub(super) fn used_shadows(&self) -> &[Shadow] {
        self.shadows.as_deref().map_or(&[], |shadows| &shadows[..shadows.len().min(MAX_SHADOWS)])
    }

    pub(super) fn stroke_width(&self) -> f32 {
        self.stroke.map_or(0.0, |stroke| bounded(stroke.width, MAX_SIZE))
    }

    /// How far its stroke and shadows reach from the glyphs.
    #[inline]
    pub(crate) fn effects_reach(&self) -> f32 {
        if self.stroke.is_none() && self.shadows.is_none() {
            return 0.0;
        }
        let reach = |it: &Shadow| it.x.abs().max(it.y.abs()) + it.spread.max(0.0) + it.blur.max(0.0);
        self.stroke_width() + self.used_shadows().iter().map(reach).fold(0.0, f32::max)
    }

    pub(super) fn shaper_key(&self) -> ShaperKey<'_> {
        ShaperKey {
            size: self.used_size().to_bits(),
            letter_spacing: self.used_letter_spacing().to_bits(),
            lang: self.lang,
            features: self.used_features(),
        }
    }

    /// All that decides which glyphs are used and how much room they take.
    pub(crate) fn shape_key(&self) -> impl Eq + Hash {
        let font = (self.font_list(), self.weight, self.italic);
        let lines = (self.line_height.map(f32::to_bits), self.rtl, self.nowrap, self.break_words);
        (self.shaper_key(), font, lines, self.object().map(|size| size.map(f32::to_bits)))
    }

    fn key(&self) -> impl PartialEq {
        let paint = (self.color, self.underline, self.strike, &self.shadows, self.stroke, &self.inline);
        (paint, self.align, self.selectable, self.size.to_bits(), self.shape_key())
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
            rtl: None,
            nowrap: false,
            break_words: false,
            letter_spacing: 0.0,
            features: None,
            lang: None,
            shadows: None,
            stroke: None,
            selectable: false,
            inline: None,
        }
    }
}
