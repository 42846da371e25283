//! Fitting a paragraph to its `max_lines`: the text is cut, given an ellipsis, and shaped again.

use lanai_budget::{Budget, Exceeded};

use super::block::{Block, Stop, wrap_width};
use super::fonts::Engine;
use super::style::bounded;
use super::{Measured, Paragraph};

const ELLIPSIS: &str = "…";

impl Engine {
    /// Wraps a paragraph in a box, and hands `then` the block and the text that it ended up with.
    #[inline]
    pub(super) fn fit(
        &mut self,
        paragraph: Paragraph<'_>,
        box_width: f32,
        budget: &Budget,
        mut then: impl FnMut(&mut dyn Block, Paragraph<'_>),
    ) -> Result<Measured, Exceeded> {
        let (width, max_lines) = (wrap_width(box_width), paragraph.max_lines as usize);
        let block = self.shape(paragraph, budget)?;
        let mut size = block.wrap(width);
        if max_lines == 0 || block.line_count() <= max_lines {
            then(block, paragraph);
        } else {
            let stops = block.stops(max_lines - 1, width);
            size = self.cut(paragraph, stops, width, budget, &mut then)?;
        }
        if max_lines > 0 && size.width >= width {
            size.width = bounded(box_width, width);
        }
        Ok(size)
    }

    /// Ends the last line at the last of its `stops` that leaves room for the ellipsis.
    fn cut(
        &mut self,
        paragraph: Paragraph<'_>,
        mut stops: Vec<Stop>,
        width: f32,
        budget: &Budget,
        then: &mut dyn FnMut(&mut dyn Block, Paragraph<'_>),
    ) -> Result<Measured, Exceeded> {
        let ellipsis = self.shape(Paragraph::new(ELLIPSIS, paragraph.style), budget)?.intrinsic().unwrapped;
        let line_start = stops.first().map_or(0, |stop| stop.byte);
        // The ellipsis must not take a paragraph past its limit.
        let max_bytes = budget.limits().paragraph_size.saturating_sub(ELLIPSIS.len());
        let all = stops.len();
        stops.retain(|stop| stop.x + ellipsis.width <= width && stop.byte <= max_bytes);
        loop {
            let last_line = &paragraph.text[line_start..stops.last().map_or(line_start, |stop| stop.byte)];
            let end = line_start + last_line.trim_end().len();
            let text = [&paragraph.text[..end], ELLIPSIS].concat();
            let spans: Vec<_> = (paragraph.spans.iter().filter(|(range, _)| range.start < end))
                .map(|(range, style)| (range.start..range.end.min(end), style.clone()))
                .collect();
            let shown = Paragraph { text: &text, spans: &spans, ..paragraph };
            let block = self.shape(shown, budget)?;
            let size = block.wrap(width);
            // Kerning, or the final form of a letter, can make the line longer than its parts were.
            if block.line_count() <= paragraph.max_lines as usize || stops.pop().is_none() {
                then(block, shown);
                // A line that ran out of room takes all of it. In a narrower box it would be cut again.
                return Ok(if stops.len() < all { Measured { width, ..size } } else { size });
            }
        }
    }
}
