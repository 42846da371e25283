//! Tasks on the host's clock. Nothing runs until the host pumps with [`Sandbox::advance_to`].

mod prelude;
mod queue;
mod reply;
mod run;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use mlua::{ExternalResult, IntoLuaMulti, Table, Thread};

pub(crate) use prelude::Prelude;
use queue::{Queue, Waiter, When};
use reply::Mailbox;
pub use reply::Reply;
pub(crate) use reply::Waker;
use run::Progress;
pub use run::{Run, Task};

use crate::{Result, Sandbox};

/// Each waiter takes up to two of mlua's million references, which must never run out.
const WAITERS: usize = 250_000;
/// A waiter's share of the queue's two trees.
const WAITER_BYTES: usize = 256;
/// How long a chain of tasks that defer each other may grow in one step. The rest waits for the next.
const DEFER_ROUNDS: usize = 64;

pub(crate) struct Scheduler {
    now: Cell<Duration>,
    queue: RefCell<Queue>,
    mailbox: Arc<Mailbox>,
    run: RefCell<Option<Rc<Progress>>>,
}

impl Scheduler {
    pub(crate) fn new(waker: Option<Waker>) -> Self {
        let mailbox = Arc::new(Mailbox::new(waker));
        Self { now: Cell::default(), queue: RefCell::default(), mailbox, run: RefCell::default() }
    }
}

impl Sandbox {
    /// The time on the host's clock, which starts at zero. It is what `os.clock` gives.
    pub fn now(&self) -> Duration {
        self.state.scheduler.now.get()
    }

    /// When [`advance_to`](Self::advance_to) next has something to do. An answer that has not arrived has
    /// no deadline: the [waker](crate::Builder::waker) announces it.
    pub fn next_deadline(&self) -> Option<Duration> {
        let scheduler = &self.state.scheduler;
        let queue = scheduler.queue.borrow();
        let is_ready = |when| queue.first(when).is_some_and(|(first, _)| first == when);
        if is_ready(When::Deferred) || is_ready(When::NextPump) || scheduler.mailbox.len() > 0 {
            return Some(self.now());
        }
        let timer = match queue.first(When::Deferred) {
            Some((When::At(due), _)) => Some(due),
            _ => None,
        };
        timer.into_iter().chain(self.run_deadline()).min()
    }

    /// How many wake-ups are armed: timers, deferred tasks and calls that await an answer.
    pub fn pending(&self) -> usize {
        self.state.scheduler.queue.borrow().len()
    }

    /// Moves the clock forward to `time`, as one entry, and runs what is due: deferred tasks, then timers
    /// in order, each at its own time, then the tasks whose answers have arrived.
    ///
    /// It fails only if a limit is reached. A task's own error goes to [`take_errors`](Self::take_errors),
    /// or ends the [started](Self::start) run.
    pub fn advance_to(&self, time: Duration) -> Result<()> {
        let time = time.max(self.now());
        let mut result = Ok(());
        if self.next_deadline().is_some_and(|due| due <= time) {
            let until = self.run_deadline().map_or(time, |deadline| deadline.min(time));
            result = self.enter(|_| self.pump(until));
        }
        if result.is_ok() {
            self.set_clock(time);
        }
        self.review_run(result.as_ref().err());
        result
    }

    /// Drops every timer, deferred task, awaited answer and error, and cancels a started run. Globals,
    /// modules and the clock stay.
    pub fn reset(&self) {
        self.cancel_run();
        self.disarm_all();
        drop((self.state.journal.unhandled.take(), self.state.journal.last.take()));
    }

    fn disarm_all(&self) {
        self.state.scheduler.queue.borrow_mut().clear();
        while self.state.scheduler.mailbox.pop().is_some() {}
    }

    fn set_clock(&self, time: Duration) {
        self.state.scheduler.now.set(time.max(self.now()));
    }

    fn pump(&self, until: Duration) -> mlua::Result<()> {
        let scheduler = &self.state.scheduler;
        scheduler.queue.borrow_mut().begin_pump(self.now());
        // Answers that arrive during the pump wait for the next, or a loop of calls could hold it for ever.
        let answers = scheduler.mailbox.len();
        self.run_deferred(DEFER_ROUNDS)?;

        while let Some((When::At(due), id)) = self.next_to_wake(When::At(Duration::ZERO))
            && due <= until
        {
            self.set_clock(due);
            self.wake(When::At(due), id, ())?;
            self.run_deferred(DEFER_ROUNDS)?;
        }
        self.set_clock(until);

        for _ in 0..answers {
            let Some((id, answer)) = self.next_to_wake(When::Answer).and_then(|_| scheduler.mailbox.pop())
            else {
                break;
            };
            self.wake(When::Answer, id, answer)?;
            self.run_deferred(DEFER_ROUNDS)?;
        }
        // Nobody is left to take the answers that remain.
        while self.next_to_wake(When::Answer).is_none() && scheduler.mailbox.pop().is_some() {}
        Ok(())
    }

    /// Runs deferred tasks, and those that they defer, for so many rounds.
    fn run_deferred(&self, rounds: usize) -> mlua::Result<()> {
        for _ in 0..rounds {
            let Some((When::Deferred, _)) = self.next_to_wake(When::Deferred) else { break };
            let round_end = self.state.scheduler.queue.borrow().next_id();
            while let Some((When::Deferred, id)) = self.next_to_wake(When::Deferred)
                && id < round_end
            {
                self.wake(When::Deferred, id, ())?;
            }
        }
        Ok(())
    }

    /// The first waiter from `from` on, unless the run in progress has failed.
    fn next_to_wake(&self, from: When) -> Option<(When, u64)> {
        self.state.scheduler.queue.borrow().first(from).filter(|_| !self.run_has_failed())
    }

    fn wake(&self, when: When, id: u64, values: impl IntoLuaMulti) -> mlua::Result<()> {
        self.budget().charge(1).into_lua_err()?;
        let Some(waiter) = self.state.scheduler.queue.borrow_mut().remove(when, id) else { return Ok(()) };
        match self.prelude().wake.call((waiter.thread, waiter.args, values)) {
            _ if self.state.guard.is_stopped() => Err(mlua::Error::runtime("the script was stopped")),
            Ok(()) => Ok(()),
            Err(error) => {
                self.report(self.explain(&error));
                Ok(())
            }
        }
    }

    fn arm(
        &self,
        when: When,
        thread: Thread,
        args: Option<Table>,
        interest: Option<Arc<()>>,
    ) -> mlua::Result<u64> {
        if self.pending() >= WAITERS {
            return Err(mlua::Error::runtime(format!("more than {WAITERS} tasks are waiting")));
        }
        let waiter = Waiter {
            thread,
            args,
            _interest: interest,
            _held: self.budget().lease(WAITER_BYTES).into_lua_err()?,
        };
        Ok(self.state.scheduler.queue.borrow_mut().arm(when, waiter))
    }
}
