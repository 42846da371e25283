//! What an interface has used, and which limits it is under.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use lanai_budget::Limits;

use super::quota::Share;
use super::{Builder, Ui};
use crate::journal::{Act, RecordedLimits};

/// What an interface has used. Times, steps and frames are running totals, which go on across a reload.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// Wall time in loading, input, frames, calls and painting.
    pub time: Duration,
    /// Steps in the same. Those of Luau code are counted only under a limit or a quota of steps.
    pub steps: u64,
    /// The bytes that it has now, garbage included.
    pub memory: usize,
    /// The nodes that are mounted now.
    pub nodes: usize,
    /// The frames that it has made.
    pub frames: u64,
    /// The frames that its [quota](crate::Quota) has put off.
    pub frames_put_off: u64,
}

/// What goes on across a reload.
#[derive(Default)]
pub(super) struct Account {
    time: Cell<Duration>,
    steps: Cell<u64>,
    frames: Cell<u64>,
    pub(super) frames_put_off: Cell<u64>,
    pub(super) share: Option<Rc<Share>>,
}

/// A script's start, which ends when the frame after its first is asked for.
#[derive(Clone, Copy, Default)]
pub(super) struct Start {
    /// What is left of the load limit.
    time_left: Duration,
    /// Whether it has had a frame. From the next, it pays into its quota, even if it is still loading.
    has_framed: bool,
    is_paying: bool,
    has_shown: bool,
}

impl Account {
    pub(super) fn new(settings: &Builder) -> Self {
        Self { share: settings.quota.as_ref().map(super::Quota::join), ..Self::default() }
    }
}

impl Builder {
    /// Its limits, with steps counted if its quota needs that.
    pub(super) fn effective_limits(&self) -> Limits {
        let mut limits = self.limits.clone();
        if self.quota.as_ref().is_some_and(super::Quota::counts_steps) {
            limits.steps.get_or_insert(u64::MAX);
        }
        limits
    }
}

impl Ui {
    /// What it has used so far.
    pub fn usage(&self) -> Usage {
        let Account { time, steps, frames, frames_put_off, .. } = &*self.account;
        Usage {
            time: time.get(),
            steps: steps.get(),
            memory: self.sandbox().memory_used(),
            nodes: self.driver.stage().scene.node_count(),
            frames: frames.get(),
            frames_put_off: frames_put_off.get(),
        }
    }

    /// Changes the limits on time, steps and memory at once, and the others from the next
    /// [reload](Self::reload). A script that has more memory than it now may is stopped in its next frame.
    pub fn set_limits(&mut self, limits: Limits) {
        self.note_if(&self.runtime.settings.limits, &limits, |it| {
            Act::Limits(Box::new(RecordedLimits::of(it)))
        });
        Rc::make_mut(&mut self.runtime.settings).limits = limits;
        self.apply_limits();
    }

    fn apply_limits(&self) {
        let mut limits = self.runtime.settings.effective_limits();
        limits.load_time = self.start.get().map(|start| start.time_left);
        self.sandbox().set_limits(&limits.while_loading());
    }

    /// Puts it under the load limit.
    pub(super) fn begin_start(&self) {
        let time_left = self.runtime.settings.limits.load_time.unwrap_or_default();
        self.start.set(Some(Start { time_left, ..Start::default() }));
    }

    #[inline]
    pub(super) fn count_frame(&self) {
        self.account.frames.update(|frames| frames + 1);
        match self.start.get() {
            Some(Start { has_shown: true, .. }) => {
                self.start.set(None);
                self.apply_limits();
            }
            Some(start) => {
                self.start.set(Some(Start { has_framed: true, is_paying: start.has_framed, ..start }))
            }
            None => {}
        }
    }

    /// Notes that the script's own nodes have had a frame.
    #[inline]
    pub(super) fn note_shown(&self) {
        self.start.update(|start| start.map(|start| Start { has_shown: true, ..start }));
    }

    /// Has the next frame count as the first, after one that the host was not given.
    pub(super) fn forget_first_frame(&self) {
        self.start.update(|start| start.map(|it| Start { time_left: it.time_left, ..Start::default() }));
    }

    /// Accounts for an entry that began then, and has just ended.
    pub(super) fn pay(&self, began: Instant) {
        let (account, time, steps) = (&self.account, began.elapsed(), self.sandbox().budget().steps_used());
        account.time.update(|total| total + time);
        account.steps.update(|total| total.saturating_add(steps));
        let start = self.start.get();
        if let Some(start) = start.filter(|start| !start.time_left.is_zero()) {
            self.start.set(Some(Start { time_left: start.time_left.saturating_sub(time), ..start }));
            self.apply_limits();
        }
        if let Some(share) = account.share.as_ref().filter(|_| start.is_none_or(|start| start.is_paying)) {
            share.pay(time, steps);
        }
    }
}
