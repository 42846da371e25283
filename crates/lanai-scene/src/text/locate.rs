//! Where a paragraph's characters are in its box, and which are at a point.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use lanai_budget::{Budget, Exceeded};

use super::block::{Lines, wrap_width};
use super::ellipsis::ELLIPSIS;
use super::engine::{Engine, admit};
use super::general::{Area, Shaped};
use super::hard_lines::{HardLine, each_hard_line};
use super::{Fonts, Paragraph};

/// What the pointer selects at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Unit {
    #[default]
    Grapheme,
    Word,
    /// From one line break to the next.
    Line,
}

/// A hard line of what is shown of a paragraph, with its top and bottom.
struct Placed<'a> {
    line: HardLine<'a>,
    band: Range<f64>,
    width: f32,
}

impl Placed<'_> {
    fn layout<'e>(&self, engine: &'e mut Engine, budget: &Budget) -> Result<&'e Shaped, Exceeded> {
        let shaped = engine.general.cached(self.line.paragraph, &mut engine.library, budget)?;
        shaped.wrap(self.width);
        shaped.align(self.line.paragraph.style.align);
        Ok(shaped)
    }
}

impl Engine {
    /// Returns how many of the paragraph's bytes are shown.
    fn each_placed(
        &mut self,
        paragraph: Paragraph<'_>,
        box_width: f32,
        budget: &Budget,
        mut visit: impl FnMut(&mut Self, Placed<'_>) -> Result<ControlFlow<()>, Exceeded>,
    ) -> Result<usize, Exceeded> {
        let cut = if paragraph.max_lines > 0 { self.fit(paragraph, box_width, budget)?.1 } else { None };
        let shown = cut.as_ref().map_or(paragraph, |cut| cut.of(paragraph));
        admit(shown, budget)?;
        let (width, mut top) = (wrap_width(box_width), 0.0);
        each_hard_line(shown, budget, &mut |line| {
            let lines = self.lines(line.paragraph, budget)?;
            let bottom = top + line.own_height(lines.wrap(width).height, lines);
            visit(self, Placed { line, band: std::mem::replace(&mut top, bottom)..bottom, width })
        })?;
        Ok(shown.text.len() - if cut.is_some() { ELLIPSIS.len() } else { 0 })
    }
}

impl Fonts {
    /// Visits the boxes of some ranges of a paragraph, with each range's index, in the lines that meet a `band`.
    pub(crate) fn areas(
        &self,
        paragraph: Paragraph<'_>,
        (box_width, band): (f32, Range<f32>),
        ranges: &[Range<usize>],
        budget: &Budget,
        mut visit: impl FnMut(usize, Area),
    ) -> Result<(), Exceeded> {
        let mut waiting: Vec<_> = (0..ranges.len()).collect();
        waiting.sort_by_key(|&index| std::cmp::Reverse(ranges[index].start));
        let mut open = Vec::new();
        let each_line = |engine: &mut Engine, placed: Placed<'_>| {
            let (start, end) = (placed.line.start, placed.line.start + placed.line.paragraph.text.len());
            open.extend(std::iter::from_fn(|| waiting.pop_if(|index| ranges[*index].start < end)));
            budget.charge(open.len() as u64)?;
            if !open.is_empty() && placed.band.end >= band.start.into() {
                let shaped = placed.layout(engine, budget)?;
                for &index in &open {
                    let local = ranges[index].start.saturating_sub(start)
                        ..ranges[index].end.min(end).saturating_sub(start);
                    budget.charge((shaped.line_count() + local.len()) as u64)?;
                    shaped.areas(placed.band.start, local, |area| visit(index, area));
                }
            }
            open.retain(|&index| ranges[index].end > end);
            let is_done = open.is_empty() && waiting.is_empty() || placed.band.end > band.end.into();
            Ok(if is_done { Break(()) } else { Continue(()) })
        };
        self.with_engine(|engine| engine.each_placed(paragraph, box_width, budget, each_line)).map(drop)
    }

    /// The word or line of a paragraph that is nearest to a point, or as an empty range, the nearest place.
    pub(crate) fn pick(
        &self,
        paragraph: Paragraph<'_>,
        box_width: f32,
        ([x, y], unit): ([f32; 2], Unit),
        budget: &Budget,
    ) -> Result<Range<usize>, Exceeded> {
        let (mut found, y) = (0..0, f64::from(y));
        let each_line = |engine: &mut Engine, placed: Placed<'_>| {
            let HardLine { paragraph: line, start, is_last } = placed.line;
            if y >= placed.band.end && !is_last {
                return Ok(Continue(()));
            }
            let (shaped, top) = (placed.layout(engine, budget)?, placed.band.start);
            let local = match unit {
                Unit::Grapheme => shaped.place_at(top, x, y).byte..shaped.place_at(top, x, y).byte,
                Unit::Word => shaped.word_at(top, x, y),
                Unit::Line => 0..line.text.trim_end_matches(['\r', '\n']).len(),
            };
            found = start + local.start..start + local.end;
            Ok(Break(()))
        };
        let shown = self.with_engine(|engine| engine.each_placed(paragraph, box_width, budget, each_line))?;
        // The ellipsis stands for all that was cut.
        let whole = |at: usize| if at > shown { paragraph.text.len() } else { at };
        Ok(whole(found.start)..whole(found.end))
    }
}
