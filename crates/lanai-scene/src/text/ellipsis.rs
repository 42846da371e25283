//! Fitting a paragraph to its `max_lines`: the text is cut, given an ellipsis, and shaped again.

use std::ops::Range;

use lanai_budget::{Budget, Exceeded};

use super::block::{Stop, wrap_width};
use super::engine::Engine;
use super::style::bounded;
use super::{Measured, Paragraph, TextStyle};

pub(super) const ELLIPSIS: &str = "…";

/// What is shown of a paragraph that has too many lines.
pub(super) struct Cut {
    text: String,
    spans: Vec<(Range<usize>, TextStyle)>,
}

impl Cut {
    fn new(paragraph: Paragraph<'_>, end: usize) -> Self {
        let spans = (paragraph.spans.iter().filter(|(range, _)| range.start < end))
            .map(|(range, style)| (range.start..range.end.min(end), style.clone()));
        Self { text: [&paragraph.text[..end], ELLIPSIS].concat(), spans: spans.collect() }
    }

    pub(super) fn of<'a>(&'a self, whole: Paragraph<'a>) -> Paragraph<'a> {
        Paragraph { text: &self.text, spans: &self.spans, ..whole }
    }
}

impl Engine {
    /// Wraps a paragraph in a box, and cuts it if it must be.
    #[inline]
    pub(super) fn fit(
        &mut self,
        paragraph: Paragraph<'_>,
        box_width: f32,
        budget: &Budget,
    ) -> Result<(Measured, Option<Cut>), Exceeded> {
        let width = wrap_width(box_width);
        let (mut size, cut) = match self.wrap(paragraph, width, budget)? {
            (size, None) => (size, None),
            (_, Some(stops)) => {
                self.cut(paragraph, stops, width, budget).map(|(size, cut)| (size, Some(cut)))?
            }
        };
        if paragraph.max_lines > 0 && size.width >= width {
            size.width = bounded(box_width, width);
        }
        Ok((size, cut))
    }

    /// Ends the last line at the last of its `stops` that leaves room for the ellipsis.
    fn cut(
        &mut self,
        paragraph: Paragraph<'_>,
        mut stops: Vec<Stop>,
        width: f32,
        budget: &Budget,
    ) -> Result<(Measured, Cut), Exceeded> {
        let ellipsis = self.intrinsic(Paragraph::new(ELLIPSIS, paragraph.style), budget)?.unwrapped;
        let line_start = stops.first().map_or(0, |stop| stop.byte);
        // The ellipsis must not take a paragraph past its limit.
        let max_bytes = budget.limits().paragraph_size.saturating_sub(ELLIPSIS.len());
        let all = stops.len();
        stops.retain(|stop| stop.x + ellipsis.width <= width && stop.byte <= max_bytes);
        loop {
            let last_line = &paragraph.text[line_start..stops.last().map_or(line_start, |stop| stop.byte)];
            let cut = Cut::new(paragraph, line_start + last_line.trim_end().len());
            let (size, excess) = self.wrap(cut.of(paragraph), width, budget)?;
            // Kerning, or the final form of a letter, can make the line longer than its parts were.
            if excess.is_none() || stops.pop().is_none() {
                // A line that ran out of room takes all of it. In a narrower box it would be cut again.
                return Ok((if stops.len() < all { Measured { width, ..size } } else { size }, cut));
            }
        }
    }
}
