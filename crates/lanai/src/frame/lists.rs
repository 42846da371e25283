//! Has each virtual list mount the rows that layout has brought into view.

use mlua::ExternalResult;

use super::Reaction;
use crate::input::Driver;

/// A list finds its rows by estimates, which each layout corrects.
pub(super) const PASS: Reaction = Reaction::new(run, 96);

fn run(driver: &Driver) -> mlua::Result<()> {
    driver.update_watched().into_lua_err()?;
    let lists: Vec<f64> =
        driver.state().watched.lists.iter().map(|it| driver.stage().id_of(it.node)).collect();
    if lists.is_empty() {
        return Ok(());
    }
    // All are measured before any mounts rows, which could move the others.
    lists.into_iter().try_for_each(|list| driver.call("lists", "fit", list))?;
    driver.call("lists", "apply", ())
}
