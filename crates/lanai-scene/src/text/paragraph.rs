//! What is measured, and the answers.

use std::ops::Range;

use super::TextStyle;

/// Text to measure or draw. Whitespace is kept as written, and a word too long for its line overflows.
#[derive(Clone, Copy, Debug)]
pub struct Paragraph<'a> {
    /// The text, with any newlines.
    pub text: &'a str,
    /// The style of all that no span covers.
    pub style: &'a TextStyle,
    /// Ranges of bytes in another style. Where they overlap, the later wins.
    pub spans: &'a [(Range<usize>, TextStyle)],
    /// Unless 0, the text is cut to this many lines with an ellipsis, and long words are broken.
    pub max_lines: u32,
}

impl<'a> Paragraph<'a> {
    /// Text in one style, on as many lines as it needs.
    pub fn new(text: &'a str, style: &'a TextStyle) -> Self {
        Self { text, style, spans: &[], max_lines: 0 }
    }

    /// The style of one of its spans, or its own.
    #[inline]
    pub(super) fn style_of(self, span: Option<u32>) -> &'a TextStyle {
        span.and_then(|index| self.spans.get(index as usize)).map_or(self.style, |(_, style)| style)
    }

    /// Where lines may wrap among its text in a style.
    #[inline]
    pub(super) fn wrapping(self, style: &TextStyle) -> Wrapping {
        match style {
            _ if self.max_lines > 0 => Wrapping::Anywhere,
            TextStyle { nowrap: true, .. } => Wrapping::Never,
            TextStyle { break_words: true, .. } => Wrapping::Anywhere,
            _ => Wrapping::Words,
        }
    }
}

/// Where lines may wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Wrapping {
    Never,
    #[default]
    Words,
    /// Between words, and within one that has a line to itself and is still too long.
    Anywhere,
}

/// The width that text may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Available {
    /// As little as it can: that of its longest word.
    MinContent,
    /// As much as it likes.
    MaxContent,
    /// This many pixels.
    Definite(f32),
}

/// The size of wrapped text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measured {
    /// The width of the widest line.
    pub width: f32,
    /// The height of all the lines. Empty text has one.
    pub height: f32,
    /// The distance from the top to the first baseline.
    pub baseline: f32,
}

/// The sizes of text that do not depend on its box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intrinsic {
    /// The width of the longest word, or 0 if the text may be cut.
    pub min_width: f32,
    /// The size with no wrapping, which is also the size in any box at least that wide.
    pub unwrapped: Measured,
}
