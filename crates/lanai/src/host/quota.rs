//! Shares some time in each frame among interfaces.
//!
//! Each has a balance, from which its work is paid. Each frame the quota tops the balances up, with equal parts for
//! all who need that much. So one that takes less than its part is always paid in full, and the rest share what it
//! leaves. One in debt is put off.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::fmt;
use std::rc::{Rc, Weak};
use std::time::Duration;

/// How many frames' quota one interface can save up, so that a costly click does not put it off.
const SAVED_FRAMES: f64 = 4.0;

/// What a set of interfaces may use in each of the host's frames, on average. Give it to each
/// [builder](crate::Builder::quota), and call [`next_frame`](Self::next_frame) once a frame.
///
/// An interface that overspends is [put off](crate::Frame::is_put_off) until it has made up for that. Nothing is
/// interrupted, so only its [limits](crate::Limits) bound one frame. Clones are handles to the same quota.
#[derive(Clone)]
pub struct Quota(Rc<Pool>);

struct Pool {
    /// In seconds or steps, as are all amounts.
    per_frame: f64,
    counts_steps: bool,
    shares: RefCell<Vec<Weak<Share>>>,
}

/// One interface's part.
pub(super) struct Share {
    pool: Rc<Pool>,
    balance: Cell<f64>,
    /// In this frame, and in the last one that it had.
    spent: Cell<f64>,
    last_cost: Cell<f64>,
    /// For how many frames in a row it has been put off, counting this one.
    waited: Cell<u64>,
}

impl Quota {
    /// So much wall time a frame.
    pub fn new(time: Duration) -> Self {
        Self(Rc::new(Pool { per_frame: time.as_secs_f64(), counts_steps: false, shares: RefCell::default() }))
    }

    /// So many [steps](crate::Limits::steps) a frame. The same frames are then put off on every machine, but
    /// counting slows scripts.
    pub fn of_steps(steps: u64) -> Self {
        Self(Rc::new(Pool { per_frame: steps as f64, counts_steps: true, shares: RefCell::default() }))
    }

    /// Begins one of the host's frames, and decides who is put off in it.
    pub fn next_frame(&self) {
        self.0.shares.borrow_mut().retain(|share| share.strong_count() > 0);
        let mut shares: Vec<_> = self.0.shares.borrow().iter().filter_map(Weak::upgrade).collect();
        shares.sort_by(|a, b| b.balance.get().total_cmp(&a.balance.get()));
        let mut left = self.0.per_frame;
        for (paid, share) in shares.iter().enumerate() {
            let part = (self.0.most_saved() - share.balance.get()).min(left / (shares.len() - paid) as f64);
            share.balance.update(|balance| balance + part);
            left -= part;
        }

        // Those that have made up for it come back a few at a time, so that their costs do not fall in one frame.
        shares.sort_by_key(|share| Reverse(share.waited.get()));
        let mut room = self.0.per_frame;
        for share in shares {
            let (spent, was_put_off) = (share.spent.take(), share.is_put_off());
            if !was_put_off {
                share.last_cost.set(spent);
            }
            if share.balance.get() < 0.0 || was_put_off && room <= 0.0 {
                share.waited.update(|frames| frames + 1);
            } else if was_put_off {
                share.waited.set(0);
                room -= share.last_cost.get();
            }
        }
    }

    pub(super) fn counts_steps(&self) -> bool {
        self.0.counts_steps
    }

    pub(super) fn join(&self) -> Rc<Share> {
        let (spent, last_cost, waited) = Default::default();
        let balance = Cell::new(self.0.most_saved());
        let share = Rc::new(Share { pool: self.0.clone(), balance, spent, last_cost, waited });
        self.0.shares.borrow_mut().push(Rc::downgrade(&share));
        share
    }
}

impl Pool {
    fn most_saved(&self) -> f64 {
        self.per_frame * SAVED_FRAMES
    }

    fn cost(&self, time: Duration, steps: u64) -> f64 {
        if self.counts_steps { steps as f64 } else { time.as_secs_f64() }
    }
}

impl Share {
    pub(super) fn pay(&self, time: Duration, steps: u64) {
        let cost = self.pool.cost(time, steps);
        self.balance.update(|balance| balance - cost);
        self.spent.update(|spent| spent + cost);
    }

    pub(super) fn is_put_off(&self) -> bool {
        self.waited.get() > 0
    }

    /// Whether, with so much more, it is in debt and has had a whole quota in this frame. What can wait then does.
    pub(super) fn has_had_enough(&self, time: Duration, steps: u64) -> bool {
        let cost = self.pool.cost(time, steps);
        self.balance.get() < cost && self.spent.get() + cost > self.pool.per_frame
    }
}

impl fmt::Debug for Quota {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quota").field("per_frame", &self.0.per_frame).finish_non_exhaustive()
    }
}
