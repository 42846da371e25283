//! What keys, the pointer and an input method do to an editor.

use std::ops::Range;

use lanai_budget::Exceeded;

use super::Editor;
use super::history::Change;
use super::motion::{Motion, Selection};
use crate::text::Unit;
use crate::text::general::Place;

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
    /// Selects from one byte of the text to another, where the caret goes. Each is moved on to a whole grapheme.
    Select { anchor: usize, focus: usize },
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
        self.budget.charge(1)?;
        if !matches!(command, Command::Compose { .. }) {
            self.end_composition()?;
        }
        let password = self.options.password;
        let selection = match command {
            Command::Move(motion) => self.moved(motion, false)?,
            Command::Extend(motion) => self.moved(motion, true)?,
            Command::MoveTo { x, y } => self.picked(x, y, Unit::Grapheme)?,
            Command::ExtendTo { x, y } => self.extended(x, y)?,
            Command::SelectWordAt { x, y } if !password => self.picked(x, y, Unit::Word)?,
            Command::SelectLineAt { x, y } => self.picked(x, y, Unit::Line)?,
            Command::SelectAll | Command::SelectWordAt { .. } => {
                Selection::new(Place::before(0), Place::after(self.shown_text().len()))
            }
            Command::Select { anchor, focus } if [anchor, focus] == self.anchor_and_focus() => {
                return Ok(false);
            }
            Command::Select { anchor, focus } => {
                let [anchor, focus] =
                    [anchor, focus].map(|at| self.place_from(self.to_shown(at.min(self.text.len()))));
                Selection::new(anchor, focus)
            }
            _ if self.read_only => return Ok(false),
            edit => {
                let changed = self.edit(edit)?;
                if changed {
                    self.history.await_answer();
                }
                return Ok(changed);
            }
        };
        self.history.close();
        self.select(selection);
        Ok(false)
    }

    fn edit(&mut self, command: Command<'_>) -> Result<bool, Exceeded> {
        let (selected, caret) = (self.selection(), self.selection.caret.byte);
        let other_end = match command {
            Command::Insert(text) => return self.replace(selected, text),
            Command::Compose { text, caret } => return self.compose(text, caret),
            Command::Undo => return self.undo(),
            Command::Redo => return self.redo(),
            _ if !selected.is_empty() => return self.replace(selected, ""),
            Command::DeleteBack => self.grapheme_edge(caret, false)?,
            Command::DeleteForward => self.grapheme_edge(caret, true)?,
            Command::DeleteWordBack => self.word_edge(caret, false)?,
            _ => self.word_edge(caret, true)?,
        };
        let other_end = self.to_text(other_end);
        self.replace(other_end.min(selected.start)..other_end.max(selected.end), "")
    }

    fn replace(&mut self, range: Range<usize>, with: &str) -> Result<bool, Exceeded> {
        if with.len() > self.budget.limits().paragraph_size || range.is_empty() && with.is_empty() {
            return Ok(false);
        }
        let (removed, inserted) = (self.text[range.clone()].into(), self.clean(with).into());
        let change = Change { at: range.start, removed, inserted, selection: self.anchor_and_focus() };
        let draft = self.draft(range, &change.inserted, None);
        if !self.has_room_for(&draft) {
            return Ok(false);
        }
        self.commit(draft, [change.inserted_range().end; 2])?;
        let changed = change.removed != change.inserted;
        let keystroke = super::graphemes(&change.inserted).nth(2).is_none();
        self.history.record(change, keystroke);
        Ok(changed)
    }

    fn compose(&mut self, text: &str, caret: usize) -> Result<bool, Exceeded> {
        // A password is never shown, even half typed.
        if text.is_empty() || self.options.password || text.len() > self.budget.limits().paragraph_size {
            return self.end_composition().map(|()| false);
        }
        let changed = self.replace(self.selection(), "")?;
        let (at, composed) = (self.selection().start, self.clean(text));
        let draft = self.draft(at..at, "", Some(&composed));
        if self.has_room_for(&draft) {
            self.commit(draft, [at + caret.min(composed.len()); 2])?;
        }
        Ok(changed)
    }

    fn undo(&mut self) -> Result<bool, Exceeded> {
        let Some(change) = self.history.to_undo() else { return Ok(false) };
        let changed = change.removed != change.inserted;
        self.commit(self.draft(change.inserted_range(), &change.removed, None), change.selection)?;
        self.history.moved(-1);
        Ok(changed)
    }

    fn redo(&mut self) -> Result<bool, Exceeded> {
        let Some(change) = self.history.to_redo() else { return Ok(false) };
        let changed = change.removed != change.inserted;
        let draft = self.draft(change.removed_range(), &change.inserted, None);
        self.commit(draft, [change.inserted_range().end; 2])?;
        self.history.moved(1);
        Ok(changed)
    }
}
