//! Chooses where focus goes for Tab and for the arrow keys.

use lanai_budget::Exceeded;
use lanai_scene::{NodeId, Rect};
use mlua::ExternalResult;

use super::Driver;
use crate::element::Element;
use crate::stage::{Handle, Stage};

/// A pixel off to the side counts as this many straight ahead.
const SIDEWAYS_COST: f32 = 3.0;

/// A step of length one along one axis.
#[derive(Clone, Copy)]
pub(crate) struct Direction(pub(super) [f32; 2]);

impl Direction {
    /// How far `to` is from `from` in this direction, if it lies that way at all.
    fn distance(self, from: Rect, to: Rect) -> Option<f32> {
        let spans = |rect: Rect| {
            let (across, down) = ([rect.x, rect.right()], [rect.y, rect.bottom()]);
            let ([near, far], side) = if self.0[0] == 0.0 { (down, across) } else { (across, down) };
            (if self.0[0] + self.0[1] > 0.0 { [near, far] } else { [-far, -near] }, side)
        };
        let (([from_near, from_far], from_side), ([to_near, to_far], to_side)) = (spans(from), spans(to));
        let ahead = (to_near - from_far).max(0.0);
        let aside = (to_side[0] - from_side[1]).max(from_side[0] - to_side[1]);
        // What is beside it, even partly, comes before all that is not; the leading edge settles ties.
        let miss = if aside < 0.0 { 0.0 } else { (aside + 8.0) * SIDEWAYS_COST };
        let is_ahead = to_near >= from_near.midpoint(from_far) && to_far > from_far;
        is_ahead.then(|| ahead + miss + (to_side[0] - from_side[0]).abs() / 1000.0)
    }
}

/// The nodes that focus can be moved to, in tree order.
pub(super) fn tab_stops(stage: &Stage, within: Option<NodeId>) -> Result<Vec<Handle>, Exceeded> {
    let mut stops = Vec::new();
    for node in stage.scene.descendants(within) {
        stage.budget.charge(1)?;
        if stage.instance(node).is_some_and(|it| it.is_tab_stop()) && !stage.is_disabled(node) {
            stops.extend(stage.handle(node));
        }
    }
    Ok(stops)
}

/// Whether a node is scrolled out of sight in a scroll that focus is not in.
fn is_hidden_from(stage: &Stage, node: NodeId, bounds: Rect, focus: Option<Handle>) -> bool {
    let scrolls = stage.containers(node).skip(1).filter(|&node| stage.scene.scroll_state(node).is_some());
    scrolls
        .take_while(|&scroll| focus.is_none_or(|focus| !stage.contains(scroll, focus.node)))
        .any(|scroll| stage.scene.bounds(scroll).is_some_and(|view| !view.intersects(bounds)))
}

impl Driver {
    fn stop_towards(&self, direction: Direction) -> Result<Option<Handle>, Exceeded> {
        let stage = self.stage();
        let (focus, stops) = (self.focused(), tab_stops(&stage, self.focus_trap())?);
        // Focus on what holds the stops, such as a dialog, has no side to go on from.
        let holds_stops = |focus: Handle| {
            !stops.contains(&focus) && stops.iter().any(|it| stage.contains(focus.node, it.node))
        };
        let from = self.state().focus_bounds.filter(|_| !focus.is_some_and(holds_stops));
        let mut best: Option<(f32, Handle)> = None;
        for (order, &stop) in stops.iter().enumerate().filter(|(_, stop)| Some(**stop) != focus) {
            stage.budget.charge(1)?;
            let Some(bounds) = stage.scene.bounds(stop.node) else { continue };
            let distance = match (from, focus) {
                (Some(from), Some(_)) => direction.distance(from, bounds),
                (Some(from), None) => Some((bounds.x - from.x).hypot(bounds.y - from.y)),
                (None, _) => Some(order as f32),
            };
            if let Some(distance) =
                distance.filter(|&distance| best.is_none_or(|(least, _)| distance < least))
                && !is_hidden_from(&stage, stop.node, bounds, focus)
            {
                best = Some((distance, stop));
            }
        }
        Ok(best.map(|(_, stop)| stop))
    }

    fn next_stop(&self, backwards: bool) -> Result<Option<Handle>, Exceeded> {
        let (stage, trap) = (self.stage(), self.focus_trap());
        let stops = tab_stops(&stage, trap)?;
        let (mut from, mut takes_its_place) = (self.focused().or(self.state().lost_focus), false);
        if from.is_some_and(|it| stage.resolve(it).is_none()) {
            // With nothing focused, any direction gives the stop that is nearest to where focus was.
            (from, takes_its_place) = (self.stop_towards(Direction([0.0, 1.0]))?, true);
        }
        let Some(focus) = from.filter(|focus| Some(focus.node) != trap) else {
            return Ok(if backwards { stops.last() } else { stops.first() }.copied());
        };
        // The focused node need not be a stop itself, so count those that come before it.
        let mut before = 0;
        for node in stage.scene.descendants(trap).take_while(|&node| node != focus.node) {
            before += usize::from(stops.get(before).is_some_and(|stop| stop.node == node));
        }
        let next = if backwards {
            before.checked_sub(1)
        } else {
            Some(before + usize::from(!takes_its_place && stops.get(before) == Some(&focus)))
        };
        let wrapped = if backwards { stops.last() } else { stops.first() };
        let wrapped = wrapped.filter(|_| trap.is_some() || !self.state().tab_leaves);
        Ok(next.and_then(|index| stops.get(index)).or(wrapped).copied())
    }

    /// Goes back to a focused row that a list has scrolled away from, since its neighbours are not mounted.
    pub(super) fn return_to_focused_row(&self) -> mlua::Result<()> {
        let stage = self.stage();
        let Some(focus) = self.focused() else { return Ok(()) };
        let is_list = |&node: &NodeId| stage.instance(node).is_some_and(|it| it.element == Element::List);
        let list = stage.containers(focus.node).skip(1).find(is_list);
        let both = list.and_then(|list| stage.scene.bounds(list)).zip(stage.scene.bounds(focus.node));
        drop(stage);
        if both.is_some_and(|(list, row)| !list.intersects(row)) {
            self.reveal(focus.node)?;
        }
        Ok(())
    }

    pub(super) fn focus_next(&self, backwards: bool) -> mlua::Result<bool> {
        let target = self.next_stop(backwards).into_lua_err()?;
        if target.is_none() && self.focus_trap().is_none() {
            self.focus(None)?;
        }
        self.focus_by_key(target)
    }

    pub(super) fn focus_towards(&self, direction: Direction) -> mlua::Result<bool> {
        let target = self.stop_towards(direction).into_lua_err()?;
        self.focus_by_key(target)
    }

    pub(crate) fn focus_by_key(&self, target: Option<Handle>) -> mlua::Result<bool> {
        if target.is_some() {
            self.state().focus_is_quiet = false;
            self.stage_mut().changes += 1;
            self.focus(target)?;
        }
        Ok(target.is_some())
    }
}
