//! Where keys and the pointer take the selection.

use std::ops::Range;

use lanai_budget::Exceeded;

use super::{Editor, graphemes};
use crate::text::general::Place;
use crate::text::{Unit, words};

/// Where the caret goes. Left and right are as seen, whatever the direction of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// One grapheme to the left.
    Left,
    /// One grapheme to the right.
    Right,
    /// One word to the left.
    WordLeft,
    /// One word to the right.
    WordRight,
    /// To the line above, or the start of the first line.
    Up,
    /// To the line below, or the end of the last line.
    Down,
    /// Up by the height of the box.
    PageUp,
    /// Down by the height of the box.
    PageDown,
    /// To the start of the line, as it is wrapped.
    LineStart,
    /// To the end of the line, as it is wrapped.
    LineEnd,
    /// To the start of the text.
    TextStart,
    /// To the end of the text.
    TextEnd,
}

/// In the shown text.
#[derive(Clone, Debug, Default)]
pub(super) struct Selection {
    pub anchor: Place,
    pub caret: Place,
    unit: Unit,
    /// The word or line that a drag began on, which stays selected.
    first: Range<usize>,
    /// Where moves up and down aim, so that a short line on the way does not shift them.
    goal_x: Option<f32>,
}

impl Selection {
    pub(super) fn new(anchor: Place, caret: Place) -> Self {
        Self { anchor, caret, ..Self::default() }
    }

    pub(super) fn range(&self) -> Range<usize> {
        self.anchor.byte.min(self.caret.byte)..self.anchor.byte.max(self.caret.byte)
    }
}

impl Editor {
    pub(super) fn moved(&self, motion: Motion, extend: bool) -> Result<Selection, Exceeded> {
        let Selection { anchor, caret, mut goal_x, .. } = self.selection;
        let rtl = self.style.rtl == Some(true);
        let place = match motion {
            Motion::Left | Motion::Right if !extend && anchor.byte != caret.byte => {
                let (a, b) = (self.caret_at(anchor)?.rect, self.caret_at(caret)?.rect);
                if ((a.y, a.x) > (b.y, b.x)) == (motion == Motion::Right) { anchor } else { caret }
            }
            Motion::Left | Motion::Right => match self.step(caret, motion == Motion::Right)? {
                // The two sides of a wrap are one place in the text.
                next if next.byte == caret.byte => self.step(next, motion == Motion::Right)?,
                next => next,
            },
            Motion::WordLeft => Place::before(self.word_edge(caret.byte, rtl)?),
            Motion::WordRight => Place::before(self.word_edge(caret.byte, !rtl)?),
            Motion::Up | Motion::Down | Motion::PageUp | Motion::PageDown => {
                let here = self.caret_at(caret)?;
                let line = (here.band.end - here.band.start).max(1.0);
                let more = ((f64::from(self.size[1]) / line).floor() - 1.0).max(0.0) * line;
                let y = match motion {
                    Motion::Up => here.band.start - 0.01,
                    Motion::Down => here.band.end + 0.01,
                    Motion::PageUp => here.band.start - 0.01 - more,
                    _ => here.band.end + 0.01 + more,
                };
                let x = *goal_x.get_or_insert(here.rect.x);
                match y {
                    ..0.0 => Place::before(0),
                    _ if y >= self.height()? => Place::after(self.shown_text().len()),
                    _ => self.place_at(x, y)?,
                }
            }
            Motion::LineStart => Place::before(self.caret_at(caret)?.line.start),
            Motion::LineEnd => Place::after(self.caret_at(caret)?.line.end),
            Motion::TextStart => Place::before(0),
            Motion::TextEnd => Place::after(self.shown_text().len()),
        };
        let is_vertical = matches!(motion, Motion::Up | Motion::Down | Motion::PageUp | Motion::PageDown);
        let goal_x = goal_x.filter(|_| is_vertical);
        Ok(Selection { goal_x, ..Selection::new(if extend { anchor } else { place }, place) })
    }

    /// The place one grapheme to the right or left, or past the edge of a line, the nearest in the next.
    fn step(&self, from: Place, right: bool) -> Result<Place, Exceeded> {
        let row = self.starts.row_of(from.byte);
        let hard = self.line(row);
        let local = Place { byte: from.byte - hard.start, ..from };
        if let Some(place) = self.with_line(row, |shaped, _| shaped.step(local, right))? {
            return Ok(Place { byte: hard.start + place.byte, ..place });
        }
        let line = self.caret_at(from)?.line;
        Ok(match right != (self.style.rtl == Some(true)) {
            true if line.end < hard.end => Place::before(line.end),
            true if hard.end < self.shown_text().len() => Place::before(hard.end + 1),
            false if line.start > hard.start => Place::after(line.start),
            false if hard.start > 0 => Place::after(hard.start - 1),
            _ => from,
        })
    }

    /// The next or previous boundary between graphemes.
    pub(super) fn grapheme_edge(&self, from: usize, onwards: bool) -> Result<usize, Exceeded> {
        let (line, shown) = (self.line(self.starts.row_of(from)), self.shown_text());
        self.budget.charge(line.len() as u64)?;
        let mut boundaries = graphemes(&shown[line.clone()]).map(|at| line.start + at);
        Ok(match onwards {
            true => boundaries.find(|&at| at > from).unwrap_or(shown.len().min(line.end + 1)),
            false => boundaries.take_while(|&at| at < from).last().unwrap_or(line.start.saturating_sub(1)),
        })
    }

    /// The next end of a word, or the previous start of one.
    pub(super) fn word_edge(&self, from: usize, onwards: bool) -> Result<usize, Exceeded> {
        let mut row = self.starts.row_of(from);
        // Stopping at a password's words would give them away.
        while row < self.starts.count() && !self.options.password {
            let line = self.line(row);
            self.budget.charge(1 + line.len() as u64)?;
            let words = words(&self.shown_text()[line.clone()]).into_iter();
            let found = match onwards {
                true => words.map(|word| line.start + word.end).find(|&end| end > from),
                false => words.map(|word| line.start + word.start).rfind(|&start| start < from),
            };
            if let Some(edge) = found {
                return Ok(edge);
            }
            row = if onwards { row + 1 } else { row.wrapping_sub(1) };
        }
        Ok(if onwards { self.shown_text().len() } else { 0 })
    }

    /// Selects the word or line at a point of the box, or puts the caret there.
    pub(super) fn picked(&self, x: f32, y: f32, unit: Unit) -> Result<Selection, Exceeded> {
        let [left, top] = self.origin()?;
        let (x, y) = (x - left, f64::from(y) - f64::from(top));
        let row = self.row_at(y)?;
        let line = self.line(row);
        let first = match unit {
            Unit::Grapheme => return self.place_at(x, y).map(|place| Selection::new(place, place)),
            Unit::Word => {
                let word = self.with_line(row, |shaped, top| shaped.word_at(top, x, y))?;
                line.start + word.start..line.start + word.end
            }
            Unit::Line => line,
        };
        let ends = Selection::new(Place::before(first.start), Place::after(first.end));
        Ok(Selection { unit, first, ..ends })
    }

    pub(super) fn extended(&self, x: f32, y: f32) -> Result<Selection, Exceeded> {
        let Selection { anchor, unit, first, .. } = self.selection.clone();
        let target = self.picked(x, y, unit)?;
        let (anchor, caret) = match unit {
            Unit::Grapheme => (anchor, target.caret),
            _ if target.first.start < first.start => (Place::after(first.end), target.anchor),
            _ => (Place::before(first.start), Place::after(target.first.end.max(first.end))),
        };
        Ok(Selection { anchor, caret, unit, first, goal_x: None })
    }

    /// The place that is nearest to a point of the text.
    fn place_at(&self, x: f32, y: f64) -> Result<Place, Exceeded> {
        let row = self.row_at(y)?;
        let place = self.with_line(row, |shaped, top| shaped.place_at(top, x, y))?;
        Ok(Place { byte: self.line(row).start + place.byte, ..place })
    }
}
