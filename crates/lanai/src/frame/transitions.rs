//! Eases changes of style, lets nodes come and go, and has those that layout moves glide.

use lanai_budget::Exceeded;
use mlua::ExternalResult;

use super::Reaction;
use crate::animation::{Moment, Transitions};
use crate::input::Driver;
use crate::kernel::Pass;
use crate::stage::Stage;

/// After layout. It changes only how nodes are drawn.
pub(super) const MOVES: Reaction = Reaction::new(follow_layout, 8);

/// Before layout, since a node that has left gives up its place.
pub(super) fn run(driver: &Driver) -> mlua::Result<()> {
    if !driver.transitions.borrow().are_due(&driver.stage(), driver.sandbox.now().as_secs_f64()) {
        return Ok(());
    }
    driver.note_change();
    with_transitions(driver, Transitions::update)
}

fn follow_layout(driver: &Driver) -> mlua::Result<()> {
    let has_movers = driver.transitions.borrow().has_movers();
    if has_movers { with_transitions(driver, Transitions::follow_layout) } else { Ok(()) }
}

fn with_transitions(
    driver: &Driver,
    work: fn(&mut Transitions, &mut Stage, Moment) -> Result<(), Exceeded>,
) -> mlua::Result<()> {
    let usual = driver.kernel.animations.usual_transition(&driver.kernel.factory.resources)?;
    let moment = Moment { now: driver.sandbox.now().as_secs_f64(), usual };
    let (transitions, stage) = (&mut *driver.transitions.borrow_mut(), &mut *driver.stage_mut());
    driver.during(Pass::Animation, || work(transitions, stage, moment)).into_lua_err()
}
