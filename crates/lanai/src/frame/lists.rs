//! Has each virtual list mount the rows that layout has brought into view.

use super::Reaction;
use crate::input::Driver;

/// A list finds its rows by estimates, which each layout corrects.
pub(super) const PASS: Reaction = Reaction { run, most_changes: 48 };

fn run(driver: &Driver) -> mlua::Result<()> {
    let (mut stage, mut state) = (driver.stage_mut(), driver.state());
    state.lists.append(&mut stage.requests.watched);
    state.lists.retain(|&list| stage.resolve(list).is_some());
    let has_lists = !state.lists.is_empty();
    drop((stage, state));
    if has_lists { driver.call("lists", "fit", ()) } else { Ok(()) }
}
