//! What has been sent to one interface, from any thread, and waits for its next frame. It outlives a reload.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::{Waker, lock};
use crate::plain::Plain;

/// The most events that wait for one interface.
pub(crate) const MAX_EVENTS: usize = 4096;

/// An event's name and value.
pub(crate) type Event = (Arc<str>, Arc<Plain>);

pub(crate) struct Inbox {
    waiting: Mutex<Waiting>,
    /// Spares an idle frame the lock.
    has_events: AtomicBool,
    waker: Option<Waker>,
}

#[derive(Default)]
struct Waiting {
    events: VecDeque<Event>,
    /// How many have found no room.
    lost: u64,
}

impl Inbox {
    pub(crate) fn new(waker: Option<Waker>) -> Self {
        Self { waiting: Mutex::default(), has_events: AtomicBool::new(false), waker }
    }

    /// Says whether there was room.
    pub(crate) fn push(&self, event: Event) -> bool {
        let mut waiting = lock(&self.waiting);
        if waiting.events.len() == MAX_EVENTS {
            waiting.lost += 1;
            return false;
        }
        waiting.events.push_back(event);
        let was_empty = !self.has_events.swap(true, Ordering::Relaxed);
        drop(waiting);
        self.waker.iter().filter(|_| was_empty).for_each(|wake| wake());
        true
    }

    /// Counts events as lost.
    pub(crate) fn lose(&self, count: u64) {
        lock(&self.waiting).lost = count;
    }

    #[inline]
    pub(crate) fn has_events(&self) -> bool {
        self.has_events.load(Ordering::Relaxed)
    }

    /// How many events wait, and how many have been lost since it was last asked.
    pub(crate) fn take_count(&self) -> (usize, u64) {
        let mut waiting = lock(&self.waiting);
        (waiting.events.len(), std::mem::take(&mut waiting.lost))
    }

    pub(crate) fn pop(&self) -> Option<Event> {
        let mut waiting = lock(&self.waiting);
        self.has_events.store(waiting.events.len() > 1, Ordering::Relaxed);
        waiting.events.pop_front()
    }

    pub(crate) fn clear(&self) {
        while self.pop().is_some() {}
        self.take_count();
    }
}
