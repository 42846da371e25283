//! A shaped paragraph: what all the paths offer.

use std::ops::Range;

use lanai_budget::{Budget, Exceeded};
use parley_engine::FontMetrics;

use super::effects::{Effects, Layer};
use super::faces::Faces;
use super::style::bounded;
use super::{Intrinsic, Measured, Paragraph, TextStyle};
use crate::{DisplayList, Glyph, Item, Radii, Rect, RunStyle};

/// A paragraph whose glyphs' advances are known.
pub(super) trait Lines {
    fn intrinsic(&mut self) -> Intrinsic;

    /// Breaks lines at a [`wrap_width`], for the methods below.
    fn wrap(&mut self, width: f32) -> Measured;

    fn line_count(&self) -> usize;

    fn last_line_height(&self) -> f32;
}

/// A paragraph whose glyphs are known.
pub(super) trait Block: Lines {
    /// Where text could be cut, from the start of a line to a newline or the first place past `width`.
    fn stops(&self, line: usize, width: f32) -> Vec<Stop>;

    /// Draws the paragraph that was shaped, or one that differs only in its paint.
    fn draw(
        &mut self,
        paragraph: Paragraph<'_>,
        page: &mut Page<'_>,
        budget: &Budget,
    ) -> Result<(), Exceeded>;
}

/// A place between glyphs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stop {
    pub byte: usize,
    /// The width of what comes before it on its line.
    pub x: f32,
}

/// The width at which to break lines for a box.
///
/// Layout adds and takes away padding, so a box made for a text can come back a rounding error narrower.
pub(super) fn wrap_width(box_width: f32) -> f32 {
    bounded(box_width, 1e30) + 1.0 / 64.0
}

/// How far a line box reaches from its baseline.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LineBox {
    pub over: f32,
    pub under: f32,
}

impl LineBox {
    /// Rounded as parley rounds it.
    pub(super) fn new(font: &FontMetrics, style: &TextStyle) -> Self {
        let (ascent, descent) = (font.ascent.round(), font.descent.round());
        let normal = ascent + descent + font.leading.round();
        let height = style.used_line_height().map_or(normal, |multiple| multiple * style.used_size());
        let over = ascent + ((height - (ascent + descent)) / 2.0).floor();
        Self { over, under: height - over }
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        Self { over: greater(self.over, other.over), under: greater(self.under, other.under) }
    }

    #[inline]
    pub(super) fn height(self) -> f32 {
        self.over + self.under
    }
}

/// The width of a tab at `x` from the last line break. Stops are eight spaces apart, as in CSS.
pub(super) fn tab_width(x: f32, space: f32) -> f32 {
    let interval = 8.0 * space;
    // A little under half a space, so that no usual text ends on the very edge between two stops.
    if space > 0.0 { (((x + 0.49 * space) / interval).floor() + 1.0) * interval - x } else { space }
}

/// Where a block is drawn.
pub(super) struct Page<'a> {
    /// The block's top left corner.
    pub x: f32,
    pub y: f32,
    /// How far below that its first line starts. Lines are placed on whole pixels from the corner.
    pub top: f64,
    /// What is to be seen, relative to that corner.
    pub visible: Rect,
    pub list: &'a mut DisplayList,
    pub layer: Layer,
    pub faces: &'a mut Faces,
    pub effects: &'a mut Effects,
}

impl Page<'_> {
    /// Whether ink from a line of this size on this baseline may be seen.
    pub(super) fn shows_line(&self, baseline: f32, size: f32) -> bool {
        baseline + size > self.visible.y && baseline - 1.5 * size < self.visible.bottom()
    }

    /// Whether ink from a glyph of this size and advance at `x` may be seen.
    pub(super) fn shows_glyph(&self, x: f32, advance: f32, size: f32) -> bool {
        x + advance + 2.0 * size > self.visible.x && x - 2.0 * size < self.visible.right()
    }

    /// Draws the page's layer of a run. See [`decorate`](Self::decorate) for the `extent`.
    #[inline]
    pub(super) fn put(
        &mut self,
        mut run: RunStyle,
        (style, font, extent): (&TextStyle, &FontMetrics, Range<f32>),
        (text, glyphs): (&str, impl Iterator<Item = Glyph>),
        budget: &Budget,
    ) -> Result<(), Exceeded> {
        if style.stroke.is_some() || style.shadows.is_some() {
            // Painters put glyphs on whole pixels, but not the paths that must line up with them.
            run.y = run.y.round();
        }
        match self.layer {
            Layer::Glyphs => {
                self.decorate(&run, style, font, extent);
                self.list.push_glyphs(run, text, glyphs);
                Ok(())
            }
            Layer::Shadows | Layer::Strokes if self.layer.is_in(style) => {
                self.effects.draw(self.layer, (&run, style), glyphs, self.list, budget)
            }
            _ => Ok(()),
        }
    }

    /// Draws the lines through and under a run, within `extent`: a line without the spaces that hang off it.
    fn decorate(&mut self, run: &RunStyle, style: &TextStyle, font: &FontMetrics, extent: Range<f32>) {
        let left = run.x.max(self.x + extent.start);
        let width = (run.x + run.width).min(self.x + extent.end) - left;
        // Whole pixels keep a thin line sharp.
        let mut rule = |below: f32, thickness: f32| {
            let rect = Rect::new(left, run.y + below.round(), width, thickness.round().max(1.0));
            self.list.push(Item::Fill { rect, radii: Radii::ZERO, color: style.color });
        };
        if style.underline && width > 0.0 {
            rule((-font.underline_offset).max(1.0), font.underline_size);
        }
        if style.strike && width > 0.0 {
            rule(-font.strikethrough_offset, font.strikethrough_size);
        }
    }
}
