//! The passes that bring an interface up to date, one file each.

mod animation;
mod display_list;
mod environment;
mod focus;
mod geometry;
pub(crate) mod gestures;
mod hover;
mod layout;
mod lists;
mod output;
mod scrolls;
pub(crate) mod timers;
mod transitions;

pub(crate) use display_list::Picture;
pub use output::Frame;

use crate::access;
use crate::input::{Driver, Input};

/// A pass that acts on the laid-out tree, and may change it.
struct Reaction {
    run: fn(&Driver) -> mlua::Result<()>,
    /// How often it may change the tree in one update.
    most_changes: usize,
    /// Runs in its place after that. With none, what is left waits for the next change.
    give_up: Option<fn(&Driver)>,
}

impl Reaction {
    const fn new(run: fn(&Driver) -> mlua::Result<()>, most_changes: usize) -> Self {
        Self { run, most_changes, give_up: None }
    }
}

/// In order. As soon as one has changed the tree, the update starts again.
const REACTIONS: [Reaction; 6] =
    [lists::PASS, scrolls::PASS, geometry::PASS, transitions::MOVES, focus::PASS, hover::PASS];

/// Runs the passes until the tree is at rest. The [display list](Picture::draft) follows, once a frame.
pub(crate) fn update(driver: &Driver) -> mlua::Result<()> {
    let (mut has_changed, mut changes) = (false, [0; REACTIONS.len()]);
    environment::run(driver)?;
    loop {
        timers::run_deferred(driver)?;
        animation::run(driver)?;
        transitions::run(driver)?;
        layout::run(driver)?;
        has_changed |= driver.take_change();
        if !has_changed || !react(driver, &mut changes)? {
            return Ok(());
        }
    }
}

/// Runs reactions until one changes the tree, and says whether any did.
fn react(driver: &Driver, changes: &mut [usize]) -> mlua::Result<bool> {
    for (reaction, changes) in REACTIONS.iter().zip(changes) {
        if *changes == reaction.most_changes {
            reaction.give_up.inspect(|give_up| give_up(driver));
            continue;
        }
        (reaction.run)(driver)?;
        if driver.has_changed() {
            *changes += 1;
            return Ok(true);
        }
    }
    Ok(false)
}

/// Acts on one input, with the tree at rest before and after each of its steps. Says whether it was taken.
pub(crate) fn handle(driver: &Driver, input: &Input) -> mlua::Result<bool> {
    driver.observe(input);
    update(driver)?;
    driver.start_input(input);
    let first =
        if let Input::Action(request) = input { access::act(driver, request) } else { driver.begin(input) };
    finish_input(driver, first)
}

/// Takes the steps that the first has left.
fn finish_input(driver: &Driver, first: mlua::Result<bool>) -> mlua::Result<bool> {
    let outcome = first.and_then(|mut is_taken| {
        loop {
            update(driver)?;
            let Some(step) = driver.next_step() else { return Ok(is_taken) };
            is_taken |= driver.take_step(step)?;
        }
    });
    driver.end_input();
    outcome
}
