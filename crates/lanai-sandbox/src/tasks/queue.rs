//! The threads that wait, in the order in which they wake.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lanai_budget::Held;
use mlua::{Table, Thread};

/// What a thread waits for. Among equals, the one armed first wakes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum When {
    /// The end of the current step.
    Deferred,
    /// A time on the host's clock.
    At(Duration),
    /// No time at all, but not in this pump, which a loop of such waits would never let end.
    NextPump,
    /// A host function's answer.
    Answer,
}

pub(super) struct Waiter {
    pub thread: Thread,
    pub args: Option<Table>,
    /// While this lives, the host's `Reply` knows that its answer is wanted.
    pub _interest: Option<Arc<()>>,
    pub _held: Held,
}

#[derive(Default)]
pub(super) struct Queue {
    next_id: u64,
    waiters: BTreeMap<(When, u64), Waiter>,
    /// The same entries by their thread's address, which the waiter pins.
    by_thread: BTreeMap<(usize, u64), When>,
}

fn address(thread: &Thread) -> usize {
    thread.to_pointer().addr()
}

impl Queue {
    pub(super) fn len(&self) -> usize {
        self.waiters.len()
    }

    /// The id of the next waiter. All that are armed now have smaller ones.
    pub(super) fn next_id(&self) -> u64 {
        self.next_id
    }

    pub(super) fn arm(&mut self, when: When, waiter: Waiter) -> u64 {
        let id = self.next_id;
        self.next_id += 1;
        self.insert(when, id, waiter);
        id
    }

    fn insert(&mut self, when: When, id: u64, waiter: Waiter) {
        self.by_thread.insert((address(&waiter.thread), id), when);
        self.waiters.insert((when, id), waiter);
    }

    pub(super) fn remove(&mut self, when: When, id: u64) -> Option<Waiter> {
        let waiter = self.waiters.remove(&(when, id))?;
        self.by_thread.remove(&(address(&waiter.thread), id));
        Some(waiter)
    }

    /// Removes one wake-up of `thread`, or all of them. Says whether there was any.
    pub(super) fn disarm(&mut self, thread: &Thread, id: Option<u64>) -> bool {
        let range = (address(thread), id.unwrap_or(0))..=(address(thread), id.unwrap_or(u64::MAX));
        let before = self.len();
        for ((_, id), when) in self.by_thread.extract_if(range, |_, _| true) {
            self.waiters.remove(&(when, id));
        }
        self.len() < before
    }

    /// The first entry that is not before `from`.
    pub(super) fn first(&self, from: When) -> Option<(When, u64)> {
        self.waiters.range((from, 0)..).next().map(|(&key, _)| key)
    }

    pub(super) fn threads(&self) -> impl Iterator<Item = &Thread> {
        self.waiters.values().map(|waiter| &waiter.thread)
    }

    /// Makes those that waited for this pump due at `now`.
    pub(super) fn begin_pump(&mut self, now: Duration) {
        while let Some((When::NextPump, id)) = self.first(When::NextPump)
            && let Some(waiter) = self.remove(When::NextPump, id)
        {
            self.insert(When::At(now), id, waiter);
        }
    }

    /// Ids are not used again, so a late answer to a dropped waiter finds nobody.
    pub(super) fn clear(&mut self) {
        self.waiters.clear();
        self.by_thread.clear();
    }
}
