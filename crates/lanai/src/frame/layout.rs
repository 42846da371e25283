//! Shapes the text and places the boxes that have changed.

use mlua::ExternalResult;

use crate::input::Driver;
use crate::kernel::Pass;

pub(super) fn run(driver: &Driver) -> mlua::Result<()> {
    let size = driver.stage().size;
    driver.during(Pass::Layout, || driver.stage_mut().scene.layout(size)).into_lua_err()
}
