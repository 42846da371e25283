//! Which span covers each place in a paragraph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::TextStyle;

/// Walks through spans that may overlap, of which the later wins.
pub(super) struct Cover<'a> {
    spans: &'a [(Range<usize>, TextStyle)],
    /// The first that has not ended, if they are in order and apart, as they nearly always are.
    next: Option<usize>,
    /// Otherwise, those that have not started, from last to first, and those that have.
    waiting: Vec<u32>,
    open: BinaryHeap<u32>,
}

impl<'a> Cover<'a> {
    #[inline]
    pub(super) fn new(spans: &'a [(Range<usize>, TextStyle)]) -> Self {
        let in_order = spans.is_sorted_by(|(a, _), (b, _)| a.start <= a.end && a.end <= b.start);
        let mut waiting = Vec::new();
        if !in_order {
            waiting.extend(0..spans.len() as u32);
            waiting.sort_by_key(|&index| Reverse(spans[index as usize].0.start));
        }
        Self { spans, next: in_order.then_some(0), waiting, open: BinaryHeap::new() }
    }

    /// The index of the span at a byte, which must not come before the last that was asked about.
    #[inline]
    pub(super) fn at(&mut self, byte: usize) -> Option<u32> {
        let Some(next) = &mut self.next else { return self.among_overlapping(byte) };
        while self.spans.get(*next)?.0.end <= byte {
            *next += 1;
        }
        (self.spans[*next].0.start <= byte).then_some(*next as u32)
    }

    fn among_overlapping(&mut self, byte: usize) -> Option<u32> {
        let range = |index: u32| &self.spans[index as usize].0;
        while let Some(index) = self.waiting.pop_if(|index| range(*index).start <= byte) {
            self.open.push(index);
        }
        while self.open.peek().is_some_and(|&index| range(index).end <= byte) {
            self.open.pop();
        }
        self.open.peek().copied()
    }
}
