//! Runs the tasks that are due.

use std::time::Duration;

use crate::input::Driver;

/// Moves the clock, and wakes the tasks and the readers of animations that have waited for it.
pub(crate) fn run(driver: &Driver, now: Duration) -> mlua::Result<()> {
    driver.before_timers.iter().for_each(|hook| hook());
    driver.sandbox.advance_to(now)?;
    if driver.kernel.animations.take_readers_due(driver.sandbox.now().as_secs_f64()) {
        driver.call::<()>("animation", "time_passed", ())?;
    }
    Ok(())
}

/// Runs what handlers have deferred, at the present time.
pub(super) fn run_deferred(driver: &Driver) -> mlua::Result<()> {
    if driver.take_handlers_ran() { run(driver, driver.sandbox.now()) } else { Ok(()) }
}
