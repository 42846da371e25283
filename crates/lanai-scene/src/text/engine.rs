//! Measuring and drawing a paragraph: each of its hard lines goes by the cheapest path that can take it.

use std::ops::ControlFlow::{Break, Continue};

use lanai_budget::{Budget, Exceeded, Limit, LineCause};

use super::block::{Block, Lines, Page, Stop, wrap_width};
use super::effects::Layer;
use super::general::GeneralPath;
use super::hard_lines::each_hard_line;
use super::library::Library;
use super::runs::RunsPath;
use super::short::ShortPath;
use super::{Intrinsic, Measured, Paragraph, TextStyle};

/// Text of up to this many bytes is offered to the short path whole, without a search for line breaks.
const SHORT: usize = 128;

pub(super) struct Engine {
    pub library: Library,
    pub short: ShortPath,
    pub runs: RunsPath,
    pub general: GeneralPath,
}

impl Engine {
    pub(super) fn new(library: Library) -> Self {
        Self {
            library,
            short: ShortPath::default(),
            runs: RunsPath::default(),
            general: GeneralPath::default(),
        }
    }

    /// Empties the caches, since the fonts have changed.
    pub(super) fn forget(&mut self) {
        (self.short, self.runs, self.general) = Default::default();
    }

    #[inline]
    pub(super) fn intrinsic(
        &mut self,
        paragraph: Paragraph<'_>,
        budget: &Budget,
    ) -> Result<Intrinsic, Exceeded> {
        admit(paragraph, budget)?;
        if paragraph.text.len() <= SHORT && self.short.shape(paragraph, &mut self.library, budget).is_some() {
            return Ok(self.short.block.intrinsic());
        }
        self.intrinsic_by_lines(paragraph, budget)
    }

    #[inline(never)]
    fn intrinsic_by_lines(
        &mut self,
        paragraph: Paragraph<'_>,
        budget: &Budget,
    ) -> Result<Intrinsic, Exceeded> {
        let (mut min_width, mut sum) = (0.0_f32, Sum::default());
        each_hard_line(paragraph, budget, &mut |line| {
            let is_tried = paragraph.text.len() <= SHORT && line.start == 0 && line.is_last;
            let lines = if is_tried {
                self.other_lines(line.paragraph, budget)
            } else {
                self.lines(line.paragraph, budget)
            }?;
            let found = lines.intrinsic();
            min_width = min_width.max(found.min_width);
            sum.add(found.unwrapped, line.own_height(found.unwrapped.height, lines));
            Ok(Continue(()))
        })?;
        Ok(Intrinsic { min_width, unwrapped: sum.measured() })
    }

    /// The size of a paragraph at a [`wrap_width`]. If it has more than its `max_lines`, that is of no use, and
    /// there are the places where the last line that may stay could end.
    pub(super) fn wrap(
        &mut self,
        paragraph: Paragraph<'_>,
        width: f32,
        budget: &Budget,
    ) -> Result<(Measured, Option<Vec<Stop>>), Exceeded> {
        admit(paragraph, budget)?;
        let (mut sum, mut stops) = (Sum::default(), None);
        let mut room = if paragraph.max_lines > 0 { paragraph.max_lines as usize } else { usize::MAX };
        each_hard_line(paragraph, budget, &mut |line| {
            let lines = self.lines(line.paragraph, budget)?;
            let size = lines.wrap(width);
            sum.add(size, line.own_height(size.height, lines));
            if lines.line_count() <= room {
                room -= line.own_line_count(lines);
                return Ok(Continue(()));
            }
            let block = self.block(line.paragraph, budget)?;
            block.wrap(width);
            let found = stops.insert(block.stops(room.min(block.line_count()).saturating_sub(1), width));
            found.iter_mut().for_each(|stop| stop.byte += line.start);
            Ok(Break(()))
        })?;
        Ok((sum.measured(), stops))
    }

    pub(super) fn draw(
        &mut self,
        paragraph: Paragraph<'_>,
        box_width: f32,
        page: &mut Page<'_>,
        budget: &Budget,
    ) -> Result<(), Exceeded> {
        let cut = if paragraph.max_lines > 0 { self.fit(paragraph, box_width, budget)?.1 } else { None };
        let paragraph = cut.as_ref().map_or(paragraph, |cut| cut.of(paragraph));
        admit(paragraph, budget)?;
        let styles = || paragraph.spans.iter().map(|(_, style)| style).chain([paragraph.style]);
        let (top, visible) = (page.top, page.visible);
        let reach = styles().map(TextStyle::ink_reach).fold(0.0, f32::max);
        for layer in Layer::ALL.into_iter().filter(|layer| styles().any(|style| layer.is_in(style))) {
            let effects = if layer == Layer::Glyphs {
                0.0
            } else {
                styles().map(TextStyle::effects_reach).fold(0.0, f32::max)
            };
            (page.layer, page.top, page.visible) = (layer, top, visible.inflate(effects));
            self.draw_layer(paragraph, wrap_width(box_width), reach.into(), page, budget)?;
        }
        Ok(())
    }

    fn draw_layer(
        &mut self,
        paragraph: Paragraph<'_>,
        width: f32,
        reach: f64,
        page: &mut Page<'_>,
        budget: &Budget,
    ) -> Result<(), Exceeded> {
        let (above, below) = (f64::from(page.visible.y) - reach, f64::from(page.visible.bottom()) + reach);
        each_hard_line(paragraph, budget, &mut |line| {
            if page.top < above && !line.is_last {
                let lines = self.lines(line.paragraph, budget)?;
                let height = line.own_height(lines.wrap(width).height, lines);
                if page.top + height < above {
                    page.top += height;
                    return Ok(Continue(()));
                }
            }
            let block = self.block(line.paragraph, budget)?;
            let height = line.own_height(block.wrap(width).height, block);
            block.draw(line.paragraph, page, budget)?;
            page.top += height;
            Ok(if page.top > below { Break(()) } else { Continue(()) })
        })
    }

    /// Shapes one hard line, to measure it.
    pub(super) fn lines(&mut self, line: Paragraph<'_>, budget: &Budget) -> Result<&mut dyn Lines, Exceeded> {
        if self.is_short(line, budget)? {
            return Ok(&mut self.short.block);
        }
        self.other_lines(line, budget)
    }

    fn other_lines(&mut self, line: Paragraph<'_>, budget: &Budget) -> Result<&mut dyn Lines, Exceeded> {
        if self.runs.shape(line, &mut self.general, &mut self.library, budget)? {
            return Ok(&mut self.runs.atoms);
        }
        Ok(self.general.cached(line, &mut self.library, budget)?)
    }

    /// Shapes one hard line, to draw or cut it.
    fn block(&mut self, line: Paragraph<'_>, budget: &Budget) -> Result<&mut dyn Block, Exceeded> {
        if self.is_short(line, budget)? {
            return Ok(&mut self.short.block);
        }
        Ok(self.general.cached(line, &mut self.library, budget)?)
    }

    fn is_short(&mut self, line: Paragraph<'_>, budget: &Budget) -> Result<bool, Exceeded> {
        if line.text.len() > budget.limits().line_size() {
            return Err(budget.exceed_line(LineCause::Length));
        }
        Ok(self.short.shape(line, &mut self.library, budget).is_some())
    }
}

/// Refuses a paragraph that is too long, and charges for one that is not.
#[inline]
pub(super) fn admit(paragraph: Paragraph<'_>, budget: &Budget) -> Result<(), Exceeded> {
    budget.at_most(Limit::ParagraphSize, paragraph.text.len(), budget.limits().paragraph_size)?;
    budget.charge(1 + (paragraph.text.len() + paragraph.spans.len()) as u64)
}

/// The size of hard lines, one below the other.
#[derive(Default)]
struct Sum {
    width: f32,
    height: f64,
    baseline: Option<f32>,
}

impl Sum {
    fn add(&mut self, line: Measured, height: f64) {
        self.width = self.width.max(line.width);
        self.height += height;
        self.baseline.get_or_insert(line.baseline);
    }

    fn measured(&self) -> Measured {
        Measured { width: self.width, height: self.height as f32, baseline: self.baseline.unwrap_or(0.0) }
    }
}
