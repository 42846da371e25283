//! A shaped paragraph: what the short path and the general path both offer.

use std::ops::Range;

use parley_engine::FontMetrics;

use super::faces::Faces;
use super::style::bounded;
use super::{Intrinsic, Measured, Paragraph, TextStyle};
use crate::{DisplayList, Item, Radii, Rect, RunStyle};

pub(super) trait Block {
    fn intrinsic(&mut self) -> Intrinsic;

    /// Breaks lines at a [`wrap_width`], for the methods below.
    fn wrap(&mut self, width: f32) -> Measured;

    fn line_count(&self) -> usize;

    /// Where text could be cut, from the start of a line to a newline or the first place past `width`.
    fn stops(&self, line: usize, width: f32) -> Vec<Stop>;

    /// Draws the paragraph that was shaped, or one that differs only in its paint.
    fn draw(&mut self, paragraph: Paragraph<'_>, page: &mut Page<'_>);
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

/// Where a block is drawn.
pub(super) struct Page<'a> {
    /// The block's top left corner.
    pub x: f32,
    pub y: f32,
    /// What is to be seen, relative to that corner.
    pub visible: Rect,
    pub list: &'a mut DisplayList,
    pub faces: &'a mut Faces,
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

    /// Draws the lines through and under a run, within `extent`: a line without the spaces that hang off it.
    pub(super) fn decorate(
        &mut self,
        run: &RunStyle,
        style: &TextStyle,
        font: &FontMetrics,
        extent: Range<f32>,
    ) {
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
