//! Gives the props that follow tweens and springs their values for the present time.

use mlua::ExternalResult;

use crate::input::Driver;
use crate::kernel::Pass;

pub(super) fn run(driver: &Driver) -> mlua::Result<()> {
    let Driver { sandbox, kernel, .. } = driver;
    let tick = || kernel.animations.tick(&kernel.stages, sandbox.now().as_secs_f64(), sandbox.budget());
    if driver.during(Pass::Animation, tick).into_lua_err()? {
        driver.note_change();
    }
    Ok(())
}
