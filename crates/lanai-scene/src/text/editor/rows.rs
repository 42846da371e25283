//! Where each hard line of an editor's text starts, and how high it is. An edit forgets only what it touched.

use std::ops::Range;

use lanai_budget::Exceeded;

/// Layout may try a width or two before it settles on one.
const WIDTHS_KEPT: usize = 3;

#[derive(Default)]
pub(super) struct Starts {
    /// Of each line but the first, so that a single line takes no memory.
    later: Vec<usize>,
}

impl Starts {
    /// The most that it and [`Heights`] hold for a line, with room to grow.
    pub(super) const BYTES_PER_LINE: usize = 2 * (8 + WIDTHS_KEPT * 12);

    pub(super) fn count(&self) -> usize {
        self.later.len() + 1
    }

    pub(super) fn row_of(&self, byte: usize) -> usize {
        self.later.partition_point(|&start| start <= byte)
    }

    /// The bytes of a line, without its newline, in a text of some length.
    pub(super) fn range(&self, row: usize, len: usize) -> Range<usize> {
        let start = row.checked_sub(1).map_or(0, |before| self.later[before]);
        start..self.later.get(row).map_or(len, |next| next - 1)
    }

    /// Notes that some bytes were replaced. Returns the lines that they were in, and how many now stand there.
    pub(super) fn replace(&mut self, removed: Range<usize>, inserted: &str) -> (Range<usize>, usize) {
        let (first, last, before) = (self.row_of(removed.start), self.row_of(removed.end), self.later.len());
        for start in &mut self.later[last..] {
            *start = *start - removed.len() + inserted.len();
        }
        self.later.splice(first..last, inserted.match_indices('\n').map(|(at, _)| removed.start + at + 1));
        (first..last + 1, last + 1 - first + self.later.len() - before)
    }
}

/// The heights of the lines at the last few widths, from the latest.
#[derive(Default)]
pub(super) struct Heights(Vec<AtWidth>);

struct AtWidth {
    width: f32,
    /// NaN where it is not known.
    heights: Vec<f32>,
    /// Of each line, and then the bottom of the last. It is empty after a change, unless that was within a line.
    tops: Vec<f64>,
    /// That line, whose height may still be the same.
    edited: Option<usize>,
}

impl Heights {
    /// Notes that some lines became `count` others.
    pub(super) fn replace(&mut self, rows: Range<usize>, count: usize) {
        for known in &mut self.0 {
            let is_in_one_line =
                (rows.len(), count) == (1, 1) && known.edited.is_none_or(|it| it == rows.start);
            if is_in_one_line && !known.tops.is_empty() {
                known.edited = Some(rows.start);
                continue;
            }
            if let Some(row) = known.edited.take() {
                known.heights[row] = f32::NAN;
            }
            known.heights.splice(rows.clone(), std::iter::repeat_n(f32::NAN, count));
            known.tops.clear();
        }
    }

    /// The top of each of `count` lines, and then the bottom of the last.
    pub(super) fn tops(
        &mut self,
        width: f32,
        count: usize,
        mut measure: impl FnMut(usize) -> Result<f32, Exceeded>,
    ) -> Result<&[f64], Exceeded> {
        match self.0.iter().position(|known| known.width.to_bits() == width.to_bits()) {
            Some(index) => self.0[..=index].rotate_right(1),
            None => {
                self.0.truncate(WIDTHS_KEPT - 1);
                self.0.insert(
                    0,
                    AtWidth { width, heights: vec![f32::NAN; count], tops: Vec::new(), edited: None },
                );
            }
        }
        let AtWidth { heights, tops, edited, .. } = &mut self.0[0];
        if let Some(row) = *edited {
            let height = measure(row)?;
            if std::mem::replace(&mut heights[row], height) != height {
                tops.clear();
            }
            *edited = None;
        }
        if tops.is_empty() {
            for (row, height) in heights.iter_mut().enumerate().filter(|(_, height)| height.is_nan()) {
                *height = measure(row)?;
            }
            let mut bottom = 0.0;
            tops.push(bottom);
            tops.extend(heights.iter().map(|&height| {
                bottom += f64::from(height);
                bottom
            }));
        }
        Ok(tops)
    }
}
