//! Moves focus as requested, and off what has been removed, disabled or covered.

use super::Reaction;
use crate::input::Driver;

/// Two `on_focus` handlers can pass focus to each other for ever.
pub(super) const PASS: Reaction = Reaction::new(run, 24);

fn run(driver: &Driver) -> mlua::Result<()> {
    driver.dismiss_scrolled_away()?;
    // Focus waits for the layout without what has closed.
    if driver.has_changed() { Ok(()) } else { driver.update_focus() }
}
