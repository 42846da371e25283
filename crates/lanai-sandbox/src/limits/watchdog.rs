//! The one thread that keeps time for every VM. It sleeps until the nearest deadline, or for good.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use lanai_budget::Expiry;
use mlua::InterruptHandle;

static SCHEDULE: Mutex<Schedule> = Mutex::new(Schedule { running: Vec::new(), wakes_at: None });
static SOONER: Condvar = Condvar::new();

struct Schedule {
    running: Vec<(Instant, Arc<Target>)>,
    /// An entry whose deadline is later than this need not wake the thread, so most make no system call.
    wakes_at: Option<Instant>,
}

struct Target {
    expiry: Expiry,
    interrupt: InterruptHandle,
}

/// One VM's clock.
pub(super) struct Timer {
    target: Arc<Target>,
}

impl Timer {
    pub(super) fn new(expiry: Expiry, interrupt: InterruptHandle) -> Self {
        static SPAWN: Once = Once::new();
        SPAWN.call_once(|| {
            let builder = thread::Builder::new().name("lanai-watchdog".into());
            builder.spawn(keep_watch).expect("a time limit needs a thread");
        });
        Self { target: Arc::new(Target { expiry, interrupt }) }
    }

    pub(super) fn start(&self, allowed: Duration) {
        let Some(deadline) = Instant::now().checked_add(allowed) else { return };
        let mut schedule = schedule();
        schedule.running.push((deadline, self.target.clone()));
        if schedule.wakes_at.is_none_or(|wakes_at| deadline < wakes_at) {
            schedule.wakes_at = Some(deadline);
            SOONER.notify_one();
        }
    }

    /// Once this returns the timer cannot fire, as firing holds the same lock.
    pub(super) fn stop(&self) {
        schedule().running.retain(|(_, target)| !Arc::ptr_eq(target, &self.target));
    }
}

fn schedule() -> MutexGuard<'static, Schedule> {
    SCHEDULE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_watch() {
    let mut schedule = schedule();
    loop {
        let now = Instant::now();
        for (_, target) in schedule.running.extract_if(.., |(deadline, _)| *deadline <= now) {
            // In this order, a halted VM always finds the reason in its budget.
            target.expiry.expire();
            target.interrupt.halt();
        }
        // Keeping a deadline whose entry has ended spares the next entries from waking this thread.
        let planned = schedule.wakes_at.filter(|wakes_at| *wakes_at > now);
        schedule.wakes_at = schedule.running.iter().map(|(deadline, _)| *deadline).chain(planned).min();
        schedule = match schedule.wakes_at {
            Some(at) => SOONER.wait_timeout(schedule, at - now).unwrap_or_else(PoisonError::into_inner).0,
            None => SOONER.wait(schedule).unwrap_or_else(PoisonError::into_inner),
        };
    }
}
