//! The lines of a test, as they are written during a replay.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::replay::luau;
use crate::replay::tape::Tape;

/// A shorter wait between two of the user's actions is added to a later one.
pub(super) const PAUSE: Duration = Duration::from_millis(300);

/// How closely a test follows the recording. The less, the shorter it is.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    /// Whether it has every wait, and every change of the host's data.
    pub(super) has_all_changes: bool,
    /// Whether it has every move of the pointer, and aims at points.
    pub(super) has_all_points: bool,
}

pub(super) struct Draft {
    pub(super) detail: Detail,
    /// Those before the script is mounted, and those after.
    pub(super) preparations: Vec<String>,
    pub(super) lines: Vec<String>,
    /// About how long it is.
    bytes: usize,
    /// The time of the last frame, and the time that the lines have come to.
    pub(super) now: Duration,
    written: Duration,
    /// The data that has changed since it was last set, and whether anything else waits for a frame.
    pub(super) changed: BTreeSet<String>,
    pub(super) needs_frame: bool,
}

impl Draft {
    pub(super) fn new(detail: Detail, now: Duration) -> Self {
        let (preparations, lines, bytes, changed, needs_frame) = Default::default();
        Self { detail, preparations, lines, bytes, now, written: now, changed, needs_frame }
    }

    pub(super) fn prepare(&mut self, line: String) {
        let line = self.count(line);
        self.preparations.push(line);
    }

    pub(super) fn is_too_long(&self) -> bool {
        self.bytes > luau::MAX_SOURCE
    }

    /// Keeps nothing of a line once the draft is of no use.
    fn count(&mut self, line: String) -> String {
        self.bytes = self.bytes.saturating_add(line.len() + 2);
        if self.is_too_long() { String::new() } else { line }
    }

    /// Gives the line's place.
    pub(super) fn push(&mut self, line: String) -> usize {
        let line = self.count(line);
        self.lines.push(line);
        self.lines.len() - 1
    }

    /// Takes a line back, to say more with another.
    pub(super) fn strike(&mut self, place: usize) {
        let line = std::mem::take(&mut self.lines[place]);
        self.bytes -= if self.is_too_long() { 0 } else { line.len() };
    }

    /// Brings the host's data and the clock up to the last frame, before something that the user does.
    pub(super) fn catch_up(&mut self, tape: &Tape) {
        let is_brief = self.now.saturating_sub(self.written) < PAUSE && !self.detail.has_all_changes;
        if !is_brief || self.needs_frame || !self.changed.is_empty() {
            self.catch_up_fully(tape);
        }
    }

    pub(super) fn catch_up_fully(&mut self, tape: &Tape) {
        for name in std::mem::take(&mut self.changed) {
            if self.is_too_long() {
                return;
            }
            if let Some((value, _)) = tape.streams.get(&name).and_then(|stream| stream.value.as_ref()) {
                self.push(host_call("set", &name, &luau::value(value)));
                self.needs_frame = true;
            }
        }
        let unit = if self.detail.has_all_changes { 1 } else { 1_000_000 };
        let wait = self.now.saturating_sub(self.written).as_nanos().next_multiple_of(unit);
        if std::mem::take(&mut self.needs_frame) || wait > 0 {
            self.push(format!("screen:advance({})", luau::number(wait as f64 / 1e9)));
            self.written += Duration::from_nanos(wait.try_into().unwrap_or(u64::MAX));
        }
    }
}

pub(super) fn host_call(method: &str, name: &str, arguments: &str) -> String {
    format!("host:{method}({}, {arguments})", luau::string(name.as_bytes()))
}
