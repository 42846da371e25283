//! The passes that bring an interface up to date, one file each.

mod animation;
mod display_list;
mod focus;
mod hover;
mod layout;
mod lists;
mod output;
pub(crate) mod timers;

pub(crate) use display_list::Picture;
pub use output::Frame;

use crate::input::{Driver, Input};

/// A pass that acts on the laid-out tree, and may change it.
struct Reaction {
    run: fn(&Driver) -> mlua::Result<()>,
    /// How often it may change the tree in one update. What is left then waits for the next.
    most_changes: usize,
}

/// In order. As soon as one has changed the tree, the update starts again.
const REACTIONS: [Reaction; 3] = [lists::PASS, focus::PASS, hover::PASS];

/// Runs the passes until the tree is at rest. The [display list](Picture::draft) follows, once a frame.
pub(crate) fn update(driver: &Driver) -> mlua::Result<()> {
    let mut changes = [0; REACTIONS.len()];
    loop {
        timers::run_deferred(driver)?;
        animation::run(driver)?;
        layout::run(driver)?;
        if !driver.take_change() || !react(driver, &mut changes)? {
            return Ok(());
        }
    }
}

/// Runs reactions until one changes the tree, and says whether any did.
fn react(driver: &Driver, changes: &mut [usize]) -> mlua::Result<bool> {
    for (reaction, changes) in REACTIONS.iter().zip(changes) {
        if *changes < reaction.most_changes {
            (reaction.run)(driver)?;
            if driver.has_changed() {
                *changes += 1;
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Acts on one input, with the tree at rest before and after each of its steps. Says whether it was taken.
pub(crate) fn handle(driver: &Driver, input: &Input) -> mlua::Result<bool> {
    update(driver)?;
    let mut is_taken = driver.begin(input)?;
    update(driver)?;
    while let Some(step) = driver.next_step() {
        is_taken |= driver.take_step(step)?;
        update(driver)?;
    }
    Ok(is_taken)
}
