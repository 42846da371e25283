//! The running account of one script.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::{Exceeded, Limit, Limits, LineCause};

type PressureHook = Rc<dyn Fn(&Budget) -> Result<(), Exceeded>>;

/// A shared handle to one script's account.
#[derive(Clone)]
pub struct Budget(Rc<Account>);

struct Account {
    limits: Limits,
    /// The three limits that can be changed.
    time: Cell<Option<Duration>>,
    steps: Cell<Option<u64>>,
    memory: Cell<Option<usize>>,
    /// The step limit as it was at the last reset.
    steps_given: Cell<Option<u64>>,
    reached: Cell<Option<Exceeded>>,
    /// Set from any thread when time is up, and here when any limit is reached: one test covers both.
    stop: Arc<AtomicBool>,
    steps_left: Cell<u64>,
    held: Cell<usize>,
    pressure_at: Cell<usize>,
    on_pressure: RefCell<Option<PressureHook>>,
    on_exceeded: RefCell<Option<Rc<dyn Fn()>>>,
}

impl Budget {
    /// A full budget. It has no clock: whoever keeps time calls [`Expiry::expire`].
    pub fn new(limits: Limits) -> Self {
        Self(Rc::new(Account {
            time: Cell::new(limits.time),
            steps: Cell::new(limits.steps),
            memory: Cell::new(limits.memory),
            steps_given: Cell::new(limits.steps),
            reached: Cell::new(None),
            stop: Arc::default(),
            steps_left: Cell::new(limits.steps.unwrap_or(u64::MAX)),
            held: Cell::new(0),
            pressure_at: Cell::new(limits.memory.unwrap_or(usize::MAX)),
            on_pressure: RefCell::default(),
            on_exceeded: RefCell::default(),
            limits,
        }))
    }

    /// The limits that this budget was made with. Those on time, steps and memory may have been
    /// [changed](Self::set_limits) since.
    #[inline]
    pub fn limits(&self) -> &Limits {
        &self.0.limits
    }

    /// Takes the limits on time, steps and memory from `limits`. New steps are given at the next
    /// [`reset`](Self::reset). For a sandbox's budget, call the sandbox's method.
    pub fn set_limits(&self, limits: &Limits) {
        self.0.time.set(limits.time);
        self.0.steps.set(limits.steps);
        if self.0.memory.replace(limits.memory) != limits.memory {
            self.set_pressure_point(limits.memory.unwrap_or(usize::MAX));
        }
    }

    /// The time limit that is in force.
    #[inline]
    pub fn time_limit(&self) -> Option<Duration> {
        self.0.time.get()
    }

    /// The memory limit that is in force.
    #[inline]
    pub fn memory_limit(&self) -> Option<usize> {
        self.0.memory.get()
    }

    /// Pays for work: one step for each item of a loop that a script can lengthen.
    #[inline(always)]
    pub fn charge(&self, steps: u64) -> Result<(), Exceeded> {
        match self.0.steps_left.get().checked_sub(steps) {
            Some(left) => {
                self.0.steps_left.set(left);
                self.check()
            }
            None => {
                self.0.steps_left.set(0);
                Err(self.exceed(Limit::Steps, self.0.steps_given.get().unwrap_or(u64::MAX)))
            }
        }
    }

    /// Fails if time is up or any limit has been reached.
    #[inline]
    pub fn check(&self) -> Result<(), Exceeded> {
        if !self.0.stop.load(Ordering::Relaxed) {
            return Ok(());
        }
        Err(self.exceed(Limit::Time, self.time_limit().map_or(0, |time| time.as_millis() as u64)))
    }

    /// Reaches `limit` if `amount` is more than `allowed`.
    #[inline]
    pub fn at_most(&self, limit: Limit, amount: usize, allowed: usize) -> Result<(), Exceeded> {
        if amount > allowed { Err(self.exceed(limit, allowed as u64)) } else { Ok(()) }
    }

    /// Records that a limit was reached, and returns the first one that was.
    #[cold]
    pub fn exceed(&self, limit: Limit, allowed: u64) -> Exceeded {
        self.record(Exceeded { limit, allowed, line: None })
    }

    /// Like [`exceed`](Self::exceed), for text that is too much for [one line](Limits::line_size).
    #[cold]
    pub fn exceed_line(&self, cause: LineCause) -> Exceeded {
        let allowed = self.limits().line_size() as u64;
        self.record(Exceeded { limit: Limit::ParagraphSize, allowed, line: Some(cause) })
    }

    fn record(&self, exceeded: Exceeded) -> Exceeded {
        let first = self.0.reached.get().unwrap_or(exceeded);
        self.0.reached.set(Some(first));
        self.0.stop.store(true, Ordering::Relaxed);
        let hook = self.0.on_exceeded.borrow().clone();
        hook.inspect(|hook| hook());
        first
    }

    /// Lets the owner of a VM stop it when a limit is reached, whoever reached it. Replaces any earlier hook.
    pub fn on_exceeded(&self, hook: impl Fn() + 'static) {
        self.0.on_exceeded.replace(Some(Rc::new(hook)));
    }

    /// Refills the steps and forgets any limit that was reached. Held bytes stay held.
    #[inline]
    pub fn reset(&self) {
        self.0.reached.set(None);
        self.0.stop.store(false, Ordering::Relaxed);
        self.0.steps_given.set(self.0.steps.get());
        self.0.steps_left.set(self.0.steps.get().unwrap_or(u64::MAX));
    }

    /// Steps paid since the last [`reset`](Self::reset).
    #[inline]
    pub fn steps_used(&self) -> u64 {
        self.0.steps_given.get().unwrap_or(u64::MAX) - self.0.steps_left.get()
    }

    /// Steps that remain, if steps are limited.
    #[inline]
    pub fn steps_left(&self) -> Option<u64> {
        self.0.steps_given.get().map(|_| self.0.steps_left.get())
    }

    /// A handle with which another thread says that time is up.
    pub fn expiry(&self) -> Expiry {
        Expiry(self.0.stop.clone())
    }

    /// Counts bytes that Rust is about to hold for the script. On failure nothing is counted.
    ///
    /// This may collect the VM's garbage, which runs destructors. A destructor must not call it.
    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<(), Exceeded> {
        let before = self.held();
        let held = before.saturating_add(bytes);
        self.0.held.set(held);
        if held > self.0.pressure_at.get() {
            return self.relieve_pressure().inspect_err(|_| self.release(held - before));
        }
        Ok(())
    }

    /// Gives back bytes counted by [`hold`](Self::hold).
    #[inline]
    pub fn release(&self, bytes: usize) {
        debug_assert!(bytes <= self.held(), "released more than was held");
        self.0.held.set(self.held().saturating_sub(bytes));
    }

    /// Like [`hold`](Self::hold), with a guard that releases the bytes when it is dropped.
    pub fn lease(&self, bytes: usize) -> Result<Held, Exceeded> {
        self.hold(bytes)?;
        Ok(Held { budget: self.clone(), bytes })
    }

    /// Bytes that Rust holds for the script.
    #[inline]
    pub fn held(&self) -> usize {
        self.0.held.get()
    }

    /// Lets the owner of a VM decide what happens when held bytes pass the
    /// [pressure point](Self::set_pressure_point), since a collection may free some. Without a hook,
    /// passing it reaches the memory limit. Replaces any earlier hook.
    pub fn on_pressure(&self, hook: impl Fn(&Budget) -> Result<(), Exceeded> + 'static) {
        self.0.on_pressure.replace(Some(Rc::new(hook)));
    }

    /// Sets the number of held bytes past which [`hold`](Self::hold) asks the pressure hook.
    pub fn set_pressure_point(&self, bytes: usize) {
        self.0.pressure_at.set(bytes);
    }

    #[cold]
    fn relieve_pressure(&self) -> Result<(), Exceeded> {
        let hook = self.0.on_pressure.borrow().clone();
        match hook {
            Some(hook) => hook(self),
            None => Err(self.exceed(Limit::Memory, self.0.pressure_at.get() as u64)),
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("steps_used", &self.steps_used())
            .field("held", &self.held())
            .field("reached", &self.0.reached.get())
            .finish()
    }
}

/// Tells a [`Budget`], from any thread, that its time is up.
#[derive(Clone, Debug)]
pub struct Expiry(Arc<AtomicBool>);

impl Expiry {
    /// Makes the budget's next charge or check fail.
    pub fn expire(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Bytes counted against a [`Budget`] until this is dropped.
#[derive(Debug)]
pub struct Held {
    budget: Budget,
    bytes: usize,
}

impl Held {
    /// Changes how many bytes are counted. On failure the old number stays.
    #[inline]
    pub fn resize(&mut self, bytes: usize) -> Result<(), Exceeded> {
        match bytes.checked_sub(self.bytes) {
            Some(more) => self.budget.hold(more)?,
            None => self.budget.release(self.bytes - bytes),
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Held {
    #[inline]
    fn drop(&mut self) {
        self.budget.release(self.bytes);
    }
}
