//! What keys, the pointer and an input method do to an editor.

use std::ops::Range;

use icu_segmenter::WordSegmenter;
use lanai_budget::Exceeded;
use parley::Selection;

use super::history::Change;
use super::{Editor, Preedit, graphemes};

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

/// One thing that a user does. Each deletion removes the selection instead, if there is one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Command<'a> {
    /// Moves the caret and drops the selection.
    Move(Motion),
    /// Moves the caret and leaves the selection's other end.
    Extend(Motion),
    /// Selects all the text.
    SelectAll,
    /// Puts the caret at a point.
    MoveTo { x: f32, y: f32 },
    /// Extends the selection to a point: by words after `SelectWordAt`, and by lines after `SelectLineAt`.
    ExtendTo { x: f32, y: f32 },
    /// Selects the word at a point.
    SelectWordAt { x: f32, y: f32 },
    /// Selects from newline to newline around a point.
    SelectLineAt { x: f32, y: f32 },
    /// Types, pastes or commits text over the selection. Inserting nothing cuts it.
    Insert(&'a str),
    /// Shows text that an input method is composing, with the caret at a byte of it. Empty text ends that.
    Compose { text: &'a str, caret: usize },
    /// Deletes the grapheme before the caret.
    DeleteBack,
    /// Deletes the grapheme after the caret.
    DeleteForward,
    /// Deletes back to the start of a word.
    DeleteWordBack,
    /// Deletes on to the end of a word.
    DeleteWordForward,
    /// Takes back the last step.
    Undo,
    /// Does again what was last taken back.
    Redo,
}

impl Editor {
    /// Carries out a command, and returns whether the [text](Self::text) changed.
    ///
    /// An insertion that would take the text past the paragraph size limit is ignored.
    pub fn apply(&mut self, command: Command<'_>) -> Result<bool, Exceeded> {
        self.budget.charge(1 + self.shown.len() as u64)?;
        if !matches!(command, Command::Compose { .. }) {
            self.end_composition()?;
        }
        let (layout, password) = (self.shaped.layout(), self.options.password);
        let [left, top] = self.origin();
        let selection = match command {
            Command::Move(motion) => self.moved(motion, false),
            Command::Extend(motion) => self.moved(motion, true),
            Command::MoveTo { x, y } => Selection::from_point(layout, x - left, y - top),
            Command::ExtendTo { x, y } => self.selection.extend_to_point(layout, x - left, y - top),
            Command::SelectWordAt { x, y } if !password => {
                Selection::word_from_point(layout, x - left, y - top)
            }
            Command::SelectLineAt { x, y } => Selection::hard_line_from_point(layout, x - left, y - top),
            Command::SelectAll | Command::SelectWordAt { .. } => {
                Selection::new(self.cursor_at(0), self.cursor_at(self.shown.len()))
            }
            Command::Insert(text) => return self.replace(self.selection(), text),
            Command::Compose { text, caret } => return self.compose(text, caret),
            Command::DeleteBack => {
                return self.delete(|text, at| graphemes(text).take_while(|&end| end < at).last());
            }
            Command::DeleteForward => return self.delete(|text, at| graphemes(text).find(|&end| end > at)),
            // Stopping at a password's words would give them away.
            Command::DeleteWordBack if password => return self.delete(|_, _| Some(0)),
            Command::DeleteWordForward if password => return self.delete(|text, _| Some(text.len())),
            Command::DeleteWordBack => return self.delete(word_start),
            Command::DeleteWordForward => return self.delete(word_end),
            Command::Undo => return self.undo(),
            Command::Redo => return self.redo(),
        };
        self.history.close();
        self.select(selection);
        Ok(false)
    }

    fn moved(&self, motion: Motion, extend: bool) -> Selection {
        let (layout, selection) = (self.shaped.layout(), &self.selection);
        let to = |at| if extend { selection.extend(self.cursor_at(at)) } else { self.cursor_at(at).into() };
        let page = || (self.size[1] / self.line_height()).clamp(1.0, layout.len().max(1) as f32) as isize;
        match motion {
            Motion::WordLeft if self.options.password => to(0),
            Motion::WordRight if self.options.password => to(self.shown.len()),
            Motion::Left => selection.previous_visual(layout, extend),
            Motion::Right => selection.next_visual(layout, extend),
            // parley's visual word moves can circle for ever where lines of mixed direction wrap.
            Motion::WordLeft | Motion::WordRight => {
                let is_onwards = matches!(motion, Motion::WordRight) != layout.is_rtl();
                let (reach, caret) =
                    (if is_onwards { word_end } else { word_start }, selection.focus().index());
                to(reach(&self.shown, caret).unwrap_or(caret))
            }
            Motion::Up => selection.previous_line(layout, extend),
            Motion::Down => selection.next_line(layout, extend),
            Motion::PageUp => selection.move_lines(layout, -page(), extend),
            Motion::PageDown => selection.move_lines(layout, page(), extend),
            Motion::LineStart => selection.line_start(layout, extend),
            Motion::LineEnd => selection.line_end(layout, extend),
            Motion::TextStart => to(0),
            Motion::TextEnd => to(self.shown.len()),
        }
    }

    /// Deletes the selection, or else from the caret to the place that `reach` gives for it.
    fn delete(&mut self, reach: fn(&str, usize) -> Option<usize>) -> Result<bool, Exceeded> {
        let mut range = self.selection();
        if range.is_empty() {
            let other = reach(&self.text, range.start).unwrap_or(range.start);
            range = other.min(range.start)..other.max(range.end);
        }
        self.replace(range, "")
    }

    fn replace(&mut self, range: Range<usize>, with: &str) -> Result<bool, Exceeded> {
        if with.len() > self.budget.limits().paragraph_size || range.is_empty() && with.is_empty() {
            return Ok(false);
        }
        let (removed, inserted) = (self.text[range.clone()].into(), self.clean(with).into());
        let change = Change { at: range.start, removed, inserted, selection: self.ends() };
        let text = self.spliced(range, &change.inserted);
        if !self.has_room_for(&text, None) {
            return Ok(false);
        }
        self.show(text, None, [change.inserted_range().end; 2])?;
        let changed = change.removed != change.inserted;
        let keystroke = graphemes(&change.inserted).nth(2).is_none();
        self.history.record(change, keystroke);
        Ok(changed)
    }

    fn spliced(&self, range: Range<usize>, with: &str) -> String {
        [&self.text[..range.start], with, &self.text[range.end..]].concat()
    }

    fn compose(&mut self, text: &str, caret: usize) -> Result<bool, Exceeded> {
        // A password is never shown, even half typed.
        if text.is_empty() || self.options.password || text.len() > self.budget.limits().paragraph_size {
            return self.end_composition().map(|()| false);
        }
        let changed = self.replace(self.selection(), "")?;
        let preedit = Preedit { at: self.selection().start, text: self.clean(text).into() };
        if self.has_room_for(&self.text, Some(&preedit)) {
            let caret = preedit.at + caret.min(preedit.text.len());
            self.show(self.text.clone(), Some(preedit), [caret; 2])?;
        }
        Ok(changed)
    }

    fn undo(&mut self) -> Result<bool, Exceeded> {
        let Some(change) = self.history.to_undo() else { return Ok(false) };
        let changed = change.removed != change.inserted;
        self.show(self.spliced(change.inserted_range(), &change.removed), None, change.selection)?;
        self.history.moved(-1);
        Ok(changed)
    }

    fn redo(&mut self) -> Result<bool, Exceeded> {
        let Some(change) = self.history.to_redo() else { return Ok(false) };
        let changed = change.removed != change.inserted;
        self.show(
            self.spliced(change.removed_range(), &change.inserted),
            None,
            [change.inserted_range().end; 2],
        )?;
        self.history.moved(1);
        Ok(changed)
    }
}

/// The words of a text, and each thing between them that is not whitespace.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let boundaries = WordSegmenter::new_for_non_complex_scripts(Default::default()).segment_str(text);
    let segments = boundaries.scan(0, |start, end| Some(std::mem::replace(start, end)..end));
    segments.filter(|segment| !text[segment.clone()].trim().is_empty())
}

fn word_start(text: &str, caret: usize) -> Option<usize> {
    words(text).map(|word| word.start).take_while(|&start| start < caret).last().or(Some(0))
}

fn word_end(text: &str, caret: usize) -> Option<usize> {
    words(text).map(|word| word.end).find(|&end| end > caret).or(Some(text.len()))
}
