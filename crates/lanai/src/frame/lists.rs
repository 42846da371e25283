//! Has each virtual list mount the rows that layout has brought into view.

use super::Reaction;
use crate::input::Driver;

/// A list finds its rows by estimates, which each layout corrects.
pub(super) const PASS: Reaction = Reaction { run, most_changes: 48 };

fn run(driver: &Driver) -> mlua::Result<()> {
    if driver.stage().lists > 0 { driver.call("lists", "fit", ()) } else { Ok(()) }
}
