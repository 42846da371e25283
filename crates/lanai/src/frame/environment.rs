//! Tells scripts of a new viewport, new modifiers or another device.

use crate::input::Driver;

pub(super) fn run(driver: &Driver) -> mlua::Result<()> {
    let now = (driver.stage().size, driver.state().environment);
    let has_changed = driver.state().published.replace(now) != Some(now);
    if has_changed && driver.kernel.has_loaded("environment") {
        driver.note_handlers_ran();
        driver.call::<()>("environment", "refresh", ())?;
    }
    Ok(())
}
