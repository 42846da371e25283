//! The latest lines that a script has printed, with its errors and the console's lines.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use lanai_sandbox::{Error, Level};
use serde::Serialize;

use super::spelling::start_of;

const KEPT_LINES: usize = 500;
const LINE_BYTES: usize = 2048;

/// It goes on across a reload.
#[derive(Default)]
pub(crate) struct Log {
    /// Whether the script is watched at all: its lines and states, as well as this.
    pub(crate) is_on: Cell<bool>,
    lines: RefCell<VecDeque<Line>>,
    has_changed: Cell<bool>,
}

#[derive(Clone, Serialize)]
pub(super) struct Line {
    id: u64,
    kind: &'static str,
    text: String,
    /// How many times in a row it came.
    count: u64,
}

impl Log {
    pub(crate) fn new(is_on: bool) -> Self {
        Self { is_on: is_on.into(), ..Self::default() }
    }

    pub(crate) fn print(&self, level: Level, text: &str) {
        self.add(if level == Level::Print { "print" } else { "warning" }, text);
    }

    pub(crate) fn error(&self, error: &Error) {
        if self.is_on.get() {
            self.add("error", &error.to_string());
        }
    }

    pub(super) fn add(&self, kind: &'static str, text: &str) {
        if !self.is_on.get() {
            return;
        }
        let (lines, text) = (&mut *self.lines.borrow_mut(), start_of(text, LINE_BYTES));
        match lines.back_mut() {
            Some(last) if (last.kind, &last.text) == (kind, &text) => last.count += 1,
            last => {
                let id = last.map_or(1, |last| last.id + 1);
                lines.push_back(Line { id, kind, text, count: 1 });
            }
        }
        if lines.len() > KEPT_LINES {
            lines.pop_front();
        }
        self.has_changed.set(true);
    }

    pub(super) fn take_change(&self) -> bool {
        self.has_changed.take()
    }

    /// The lines whose ids are greater.
    pub(super) fn after(&self, id: u64) -> Vec<Line> {
        self.lines.borrow().iter().filter(|line| line.id > id).cloned().collect()
    }
}
