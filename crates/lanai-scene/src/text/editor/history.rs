//! Undo and redo. A word that was typed, or a run of deletions, is one step.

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
}

impl History {
    /// Adds a change. One that is not a `keystroke`, such as a paste, is a step of its own.
    pub(super) fn record(&mut self, change: Change, keystroke: bool) {
        self.changes.truncate(self.done);
        if !(self.open && keystroke && self.changes.back_mut().is_some_and(|last| last.absorb(&change))) {
            self.changes.push_back(change);
        }
        while self.changes.len() > MAX_STEPS || self.changes.len() > 1 && self.bytes() > MAX_BYTES {
            self.changes.pop_front();
        }
        self.done = self.changes.len();
        self.open = keystroke;
    }

    /// Ends the current step, because the caret was moved.
    pub(super) fn close(&mut self) {
        self.open = false;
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
