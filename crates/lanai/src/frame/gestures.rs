//! Goes on with what the user has set going: a fling, a long touch, or a pad's direction that is held.

use crate::input::Driver;

pub(crate) fn run(driver: &Driver) -> mlua::Result<()> {
    if driver.gesture_due().is_none_or(|due| due > driver.sandbox.now()) {
        return Ok(());
    }
    let first = driver.continue_touch().and_then(|()| driver.continue_pad());
    super::finish_input(driver, first.map(|()| false)).map(drop)
}
