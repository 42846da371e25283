//! Undo and redo. A word that was typed, or a run of deletions, is one step.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Range;

const MAX_STEPS: usize = 200;
/// The latest step is kept whatever its size.
const MAX_BYTES: usize = 256 << 10;

/// Text that was replaced.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub at: usize,
    pub removed: String,
    pub inserted: String,
    /// The anchor and the caret before it.
    pub selection: [usize; 2],
}

impl Change {
    pub(super) fn removed_range(&self) -> Range<usize> {
        self.at..self.at + self.removed.len()
    }

    pub(super) fn inserted_range(&self) -> Range<usize> {
        self.at..self.at + self.inserted.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.removed.len() + self.inserted.len()
    }

    /// Takes in the next change if it carries on from this one.
    fn absorb(&mut self, next: &Self) -> bool {
        let typing =
            !self.inserted.is_empty() && next.removed.is_empty() && next.at == self.inserted_range().end;
        let new_word =
            self.inserted.ends_with(char::is_whitespace) && !next.inserted.starts_with(char::is_whitespace);
        let deleting = self.inserted.is_empty() && next.inserted.is_empty();
        if typing && !new_word {
            self.inserted += &next.inserted;
        } else if deleting && next.at == self.at {
            self.removed += &next.removed;
        } else if deleting && next.removed_range().end == self.at {
            self.removed.insert_str(0, &next.removed);
            self.at = next.at;
        } else {
            return false;
        }
        true
    }
}

#[derive(Debug, Default)]
pub(super) struct History {
    changes: VecDeque<Change>,
    /// How many of them are in the text. The rest were undone.
    done: usize,
    /// Whether the last step can still grow.
    open: bool,
    /// Whether the user has just changed the text, and nothing has corrected that yet.
    unanswered: Cell<bool>,
}

impl History {
    /// Adds a change. One that is not a `keystroke`, such as a paste, is a step of its own.
    pub(super) fn record(&mut self, change: Change, keystroke: bool) {
        self.changes.truncate(self.done);
        if !(self.open && keystroke && self.changes.back_mut().is_some_and(|last| last.absorb(&change))) {
            self.changes.push_back(change);
        }
        self.trim();
        self.open = keystroke;
    }

    /// Makes a change to `text`, which the last step left, a part of that step.
    ///
    /// As a step of its own, undoing it would only bring back what it corrected, to be corrected again.
    pub(super) fn amend(&mut self, change: &Change, text: &str) {
        self.changes.truncate(self.done);
        let Some(last) = self.changes.pop_back() else { return };
        let (start, end) =
            (last.at.min(change.at), last.inserted_range().end.max(change.removed_range().end));
        let around = |range: Range<usize>, middle: &str| {
            [&text[start..range.start], middle, &text[range.end..end]].concat()
        };
        let (removed, inserted) =
            (around(last.inserted_range(), &last.removed), around(change.removed_range(), &change.inserted));
        let is_void = removed == inserted;
        if !is_void {
            self.changes.push_back(Change { at: start, removed, inserted, ..last });
        }
        self.open &= !is_void;
        self.trim();
    }

    fn trim(&mut self) {
        let mut bytes = self.bytes();
        while self.changes.len() > MAX_STEPS || self.changes.len() > 1 && bytes > MAX_BYTES {
            bytes -= self.changes.pop_front().map_or(0, |change| change.bytes());
        }
        self.done = self.changes.len();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Notes that the user has changed the text.
    pub(super) fn await_answer(&mut self) {
        self.unanswered.set(true);
    }

    /// Whether text that is set from outside now is the answer to the user's change.
    pub(super) fn take_unanswered(&self) -> bool {
        self.unanswered.take()
    }

    /// Whether a change makes again what was last undone, as a correction that comes late does. One that would leave
    /// nothing of the step before, such as clearing what was typed, is no correction.
    pub(super) fn would_redo(&self, change: &Change) -> bool {
        let is = |it: &Change, removed, inserted| {
            (it.at, &it.removed, &it.inserted) == (change.at, removed, inserted)
        };
        self.to_redo().is_some_and(|it| is(it, &change.removed, &change.inserted))
            && self.to_undo().is_some_and(|it| !is(it, &change.inserted, &change.removed))
    }

    /// Ends the current step, because the caret was moved.
    pub(super) fn close(&mut self) {
        self.open = false;
        self.unanswered.set(false);
    }

    pub(super) fn to_undo(&self) -> Option<&Change> {
        self.changes.get(self.done.checked_sub(1)?)
    }

    pub(super) fn to_redo(&self) -> Option<&Change> {
        self.changes.get(self.done)
    }

    /// Notes that a step was undone (-1) or redone (1).
    pub(super) fn moved(&mut self, steps: isize) {
        self.done = self.done.saturating_add_signed(steps);
        self.close();
    }

    pub(super) fn bytes(&self) -> usize {
        self.changes.iter().map(Change::bytes).sum()
    }
}
