//! Moves focus by where nodes are on the screen.

use lanai_budget::Exceeded;
use lanai_scene::{NodeId, Prop, Rect};
use mlua::ExternalResult;

use super::Driver;
use super::focus::is_scope;
use super::stops::{is_stop, stops_near};
use super::targets::{bounds_within, is_reachable};
use crate::props::{PropId, Setting};
use crate::stage::{Handle, Stage};

const NAV: PropId = PropId::named("nav");
/// A pixel off to the side counts as this many straight ahead.
const SIDEWAYS_COST: f32 = 3.0;
/// How far around focus is searched, in pixels, before every stop is.
const RADII: [f32; 2] = [64.0, 512.0];

/// In the order of `nav`'s ids.
#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Up,
    Right,
    Down,
    Left,
}

/// Which of the stops in view gets focus after a key has scrolled.
#[derive(Clone, Copy)]
pub(crate) enum Landing {
    First,
    Last,
    /// To where focus was on the screen.
    Nearest,
}

impl Direction {
    pub(super) fn unit(self) -> [f32; 2] {
        [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]][self as usize]
    }

    /// How far `to` is from `from` in this direction, if it lies that way at all.
    fn distance(self, from: Rect, to: Rect) -> Option<f32> {
        let [x, y] = self.unit();
        let spans = |rect: Rect| {
            let (across, down) = ([rect.x, rect.right()], [rect.y, rect.bottom()]);
            let ([near, far], side) = if x == 0.0 { (down, across) } else { (across, down) };
            (if x + y > 0.0 { [near, far] } else { [-far, -near] }, side)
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

fn corner_distance(from: Rect, to: Rect) -> Option<f32> {
    Some((to.x - from.x).hypot(to.y - from.y))
}

/// Whether a node is in something sticky, such as a list's header, of the nearest scroll.
fn is_stuck(stage: &Stage, node: NodeId) -> bool {
    let mut inside = stage.containers(node).take_while(|&node| stage.scene.scroll_state(node).is_none());
    inside
        .any(|node| stage.scene.style(node).is_some_and(|style| style.props().contains(&Prop::Sticky(true))))
}

/// As much of a node as is not clipped, if any. The boxes that `focus` is drawn in count as showing all, since
/// moving focus scrolls them. Those around its overlay do not: it is drawn apart from them.
fn unclipped_bounds(stage: &Stage, node: NodeId, focus: Option<NodeId>) -> Option<Rect> {
    let clips = |&node: &NodeId| {
        stage.scene.scroll_state(node).is_some()
            || stage.scene.style(node).is_some_and(|style| style.props().contains(&Prop::Clip(true)))
    };
    let lacks_focus = |&node: &NodeId| focus.is_none_or(|focus| stage.containers(focus).all(|it| it != node));
    let boxes = stage.containers(node).skip(1).filter(clips).take_while(lacks_focus);
    bounds_within(stage, node, boxes.filter_map(|around| stage.scene.bounds(around)))
}

/// Never less than the gap between the two boxes.
type Distance<'a> = &'a dyn Fn(Rect, Rect) -> Option<f32>;

impl Driver {
    /// The nearest of some stops to a box, other than the focused one. Of equals, the first.
    fn nearest_of(
        &self,
        stops: &[Handle],
        from: Rect,
        distance: Distance,
    ) -> Result<Option<(f32, Handle)>, Exceeded> {
        let (stage, focus, trap) = (self.stage(), self.focused(), self.focus_trap());
        let mut best: Option<(f32, Handle)> = None;
        for &stop in stops.iter().filter(|&&stop| Some(stop) != focus) {
            stage.budget.charge(1)?;
            let bounds = unclipped_bounds(&stage, stop.node, focus.map(|it| it.node));
            // The rows that a header covers come before it.
            let handicap = |bounds: Rect| if is_stuck(&stage, stop.node) { bounds.h / 2.0 } else { 0.0 };
            if let Some(distance) = bounds.and_then(|bounds| Some(distance(from, bounds)? + handicap(bounds)))
                && best.is_none_or(|(least, _)| distance < least)
                && is_stop(&stage, stop, trap)
            {
                best = Some((distance, stop));
            }
        }
        Ok(best)
    }

    /// The nearest stop, if the search around a box can tell.
    fn nearest_close_by(&self, from: Rect, distance: Distance) -> Result<Option<Handle>, Exceeded> {
        let (stage, trap) = (self.stage(), self.focus_trap());
        // The search does not enter a box that clips all of its area away, which focus may be in.
        if self.focused().is_some_and(|it| unclipped_bounds(&stage, it.node, None).is_none()) {
            return Ok(None);
        }
        for radius in RADII {
            let area = from.inflate(radius + 1.0);
            let mut stops = stops_near(&stage, trap, area)?;
            for &overlay in stage.scene.overlays().iter().filter(|&&overlay| Some(overlay) != trap) {
                stops.extend(stage.handle(overlay).into_iter().chain(stops_near(
                    &stage,
                    Some(overlay),
                    area,
                )?));
            }
            if let Some((_, stop)) = self.nearest_of(&stops, from, distance)?.filter(|(it, _)| *it <= radius)
            {
                return Ok(Some(stop));
            }
        }
        Ok(None)
    }

    fn nearest(&self, from: Rect, distance: Distance) -> Result<Option<Handle>, Exceeded> {
        match self.nearest_close_by(from, distance)? {
            None => Ok(self.nearest_of(self.index()?.all(), from, distance)?.map(|(_, stop)| stop)),
            found => Ok(found),
        }
    }

    /// Goes on from where focus was. What followed a node that has been removed has moved into its place.
    fn stop_from_lost_focus(&self, was_at: Rect, direction: Direction) -> Result<Option<Handle>, Exceeded> {
        let before = match direction {
            Direction::Up | Direction::Left => {
                self.nearest(was_at, &|from, to| direction.distance(from, to))?
            }
            Direction::Down | Direction::Right => None,
        };
        if before.is_some() { Ok(before) } else { self.nearest(was_at, &corner_distance) }
    }

    /// The node that the focused one names in its `nav`.
    fn named_neighbour(&self, focus: Handle, direction: Direction) -> Result<Option<Handle>, Exceeded> {
        let stage = self.stage();
        let Some(Setting::Neighbours(ids)) = stage.resolve(focus).and_then(|it| it.setting(NAV)) else {
            return Ok(None);
        };
        let node = ids[direction as usize].as_ref().map(|id| stage.find_id(id)).transpose()?.flatten();
        match node.and_then(|node| stage.handle(node)).filter(|&it| is_reachable(&stage, it)) {
            Some(scope) if is_scope(&stage, scope) => self.focus_in_scope(scope, &[]).map(Some),
            named => Ok(named),
        }
    }

    pub(super) fn stop_towards(&self, direction: Direction) -> Result<Option<Handle>, Exceeded> {
        let bounds = self.state().focus_bounds;
        let (Some(focus), Some(bounds)) = (self.focused(), bounds) else {
            // With all at one distance, the nearest is the first in view.
            let first = || {
                Ok(self.nearest_of(self.index()?.all(), Rect::default(), &|_, _| Some(0.0))?.map(|it| it.1))
            };
            return bounds.map_or_else(first, |was_at| self.stop_from_lost_focus(was_at, direction));
        };
        if let Some(named) = self.named_neighbour(focus, direction)? {
            return Ok(Some(named));
        }
        // Focus on what holds the stops, such as a dialog, has no side to go on from.
        if !is_stop(&self.stage(), focus, None)
            && let Some(first) = self.stop_after(None, false, Some(focus.node))?
        {
            return Ok(Some(first));
        }
        self.nearest(bounds, &|from, to| direction.distance(from, to))
    }

    /// Brings focus along after a key has scrolled: in a list always, and elsewhere if it has gone out of view.
    pub(super) fn land(&self, scroll: NodeId, landing: Landing, was_at: Option<Rect>) -> mlua::Result<bool> {
        let stage = self.stage();
        let is_follower = |it: &Handle| {
            it.node != scroll && stage.contains(scroll, it.node) && stage.editor(it.node).is_none()
        };
        let (Some(focus), Some(view)) = (self.focused().filter(is_follower), stage.scene.bounds(scroll))
        else {
            return Ok(false);
        };
        let is_seen = |handle: &Handle| stage.scene.bounds(handle.node).is_some_and(|it| it.intersects(view));
        if is_seen(&focus)
            && self.list_id(scroll).is_none()
            && self.focus_trap().is_none_or(|it| stage.is_modal(it))
        {
            return Ok(false);
        }
        let mut stops = stops_near(&stage, Some(scroll), view).into_lua_err()?;
        // A list's header is always in view, and is none of its rows.
        stops.retain(|it| is_seen(it) && !is_stuck(&stage, it.node));
        let distance = |it: &Handle| {
            stage.scene.bounds(it.node).zip(was_at).and_then(|(to, from)| corner_distance(from, to))
        };
        let target = match landing {
            Landing::First => stops.first(),
            Landing::Last => stops.last(),
            Landing::Nearest => {
                stops.iter().min_by(|a, b| distance(a).unwrap_or(0.0).total_cmp(&distance(b).unwrap_or(0.0)))
            }
        };
        let target = target.copied().filter(|&it| it != focus);
        drop(stage);
        self.focus_by_key(target)
    }
}

#[cfg(test)]
#[test]
fn the_nearby_searches_find_what_the_index_does() {
    const SCENE: &str = "
        local function box(depth)
            local children = {}
            for i = 1, if depth == 0 then 60 elseif depth < 3 then math.random(-4, 3) else 0 do children[i] = box(depth + 1) end
            local make = ({ ui.row, ui.row, ui.row, ui.row, ui.scroll, ui.overlay })[math.random(if depth > 0 then 6 else 5)]
            local reach = if depth == 1 then 900 else 80
            return make { children, position = 'absolute', left = math.random(reach), top = math.random(reach),
                w = math.random(300), h = math.random(90), clip = if clips and math.random(4) == 1 then true else nil, focusable = math.random(share) == 1, disabled = math.random(20) == 1 and depth > 0 }
        end
        return ui.row { box(0) }";
    let mut found_nearby = 0;
    for seed in 0..45 {
        let source = format!(
            "math.randomseed({seed}) local share, clips = {}, {seed} >= 30 {SCENE}",
            [1, 3, 40][seed % 3]
        );
        let mut ui = crate::Ui::builder().fonts(crate::Fonts::embedded()).load("main.luau", source).unwrap();
        ui.first_frame().unwrap();
        let (driver, index) = (&ui.driver, ui.driver.index().unwrap());
        for &stop in index.all() {
            for backwards in [false, true] {
                let indexed = driver.indexed_stop_after(stop.node, backwards, None);
                assert_eq!(driver.stop_after(Some(stop.node), backwards, None), indexed, "seed {seed}");
            }
            driver.state().focus = Some(stop);
            let from = driver.stage().scene.bounds(stop.node).unwrap();
            for direction in [Direction::Up, Direction::Right, Direction::Down, Direction::Left] {
                let distance: Distance = &|from, to| direction.distance(from, to);
                let least =
                    |stops: &[Handle]| driver.nearest_of(stops, from, distance).unwrap().map(|it| it.0);
                if let Some(nearby) = driver.nearest_close_by(from, distance).unwrap() {
                    assert_eq!(least(&[nearby]), least(index.all()), "seed {seed}");
                    found_nearby += 1;
                }
            }
        }
    }
    assert!(found_nearby > 500, "{found_nearby}");
}
