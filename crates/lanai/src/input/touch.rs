//! Fingers. The first one down stands for the pointer, until it turns out to be scrolling.

use std::collections::VecDeque;
use std::time::Duration;

use lanai_scene::NodeId;

use super::buttons::Source;
use super::pointer::{self, Hold};
use super::targets::{node_at, path_at, takes_pointer_at};
use super::{Button, Driver, TouchPhase};

/// How far a finger may stray, in pixels, before it scrolls.
const SLOP: f32 = 10.0;
const LONG_TOUCH: Duration = Duration::from_millis(500);
/// A fling takes its speed from this much of the finger's last movement.
const TRAIL: Duration = Duration::from_millis(100);
/// The seconds in which a fling slows to 1/e of its speed.
const DECAY_TIME: f64 = 0.325;
/// In pixels a second.
const LEAST_SPEED: f64 = 30.0;
const MOST_SPEED: f64 = 8000.0;

pub(super) struct Finger {
    id: u64,
    origin: [f32; 2],
    gesture: Gesture,
    /// Where it was at each recent time, ending with where it is.
    trail: VecDeque<(Duration, [f32; 2])>,
}

#[derive(Clone, Copy)]
enum Gesture {
    /// With the time at which it becomes a long touch.
    Undecided(Option<Duration>),
    Pointer,
    Scroll(NodeId),
}

/// A scroll that goes on after its finger has left.
#[derive(Clone, Copy)]
pub(super) struct Fling {
    pub(super) scroll: NodeId,
    velocity: [f64; 2],
    time: Duration,
}

impl Finger {
    fn point(&self) -> [f32; 2] {
        self.trail.back().map_or(self.origin, |&(_, point)| point)
    }

    /// Inputs have the time of their frame, so the last of each time is kept.
    fn move_to(&mut self, point: [f32; 2], now: Duration) {
        self.trail.retain(|&(time, _)| time != now && now.saturating_sub(time) <= TRAIL);
        self.trail.push_back((now, point));
    }

    /// That of the content, which is against the finger's.
    fn velocity(&self) -> Option<[f64; 2]> {
        let ((start, from), (end, to)) = (self.trail.front()?, self.trail.back()?);
        let seconds = end.checked_sub(*start).filter(|time| !time.is_zero())?.as_secs_f64();
        Some([0, 1].map(|axis| (f64::from(from[axis] - to[axis]) / seconds).clamp(-MOST_SPEED, MOST_SPEED)))
    }
}

impl Driver {
    pub(super) fn touch(&self, id: u64, phase: TouchPhase, point: [f32; 2]) -> mlua::Result<bool> {
        let (first, source) = (self.state().finger.as_ref().map(|it| it.id), Source::Finger(id));
        let is_pressed = self.state().has_press(source);
        match (phase, first == Some(id)) {
            (TouchPhase::Start, is_first) if is_first || first.is_none() => self.first_finger_down(id, point),
            (TouchPhase::Start, _) => {
                let (path, is_taken) =
                    (path_at(&self.stage(), point), takes_pointer_at(&self.stage(), point));
                self.begin_other_press(source, path, point).map(|()| is_taken)
            }
            (TouchPhase::Move, true) => self.first_finger_moved(point),
            (TouchPhase::Move, false) => self.move_other_press(source, point).map(|()| is_pressed),
            (_, true) => self.first_finger_up(point, phase == TouchPhase::End),
            (_, false) => {
                self.end_other_press(source, Some(point), phase == TouchPhase::End).map(|()| is_pressed)
            }
        }
    }

    fn first_finger_down(&self, id: u64, point: [f32; 2]) -> mlua::Result<bool> {
        let (now, modifiers) = (self.sandbox.now(), self.state().environment.modifiers);
        // A finger that stops a fling has not chosen what it happens to land on.
        let stops_fling = self.state().fling.take().is_some();
        let gesture = Gesture::Undecided((!stops_fling).then(|| now.saturating_add(LONG_TOUCH)));
        self.state().finger = Some(Finger { id, origin: point, gesture, trail: [(now, point)].into() });
        if stops_fling {
            return Ok(true);
        }
        self.release(false)?;
        self.state().pointer = Some(point);
        self.update_hover()?;
        let can_scroll = [[1.0, 0.0], [0.0, 1.0]].iter().any(|&way| self.scroll_for(point, way).is_some());
        Ok(self.pointer_down(Button::Primary, modifiers)? || can_scroll)
    }

    /// The nearest scroll under a point that can move that way, or else the nearest that moves on that axis.
    fn scroll_for(&self, point: [f32; 2], way: [f32; 2]) -> Option<NodeId> {
        let (stage, axis) = (self.stage(), usize::from(way[1].abs() >= way[0].abs()));
        let states = stage
            .containers(node_at(&stage, point)?)
            .filter_map(|it| Some((it, stage.scene.scroll_state(it)?)));
        let scrolls = states.filter(|(_, state)| state.range()[axis] > 0.0);
        let end = |range: f64| if way[axis] > 0.0 { range } else { 0.0 };
        scrolls.min_by_key(|(_, state)| state.offset[axis] == end(state.range()[axis])).map(|(node, _)| node)
    }

    fn decide(&self, origin: [f32; 2], point: [f32; 2]) -> mlua::Result<Option<Gesture>> {
        let way = [origin[0] - point[0], origin[1] - point[1]];
        let is_claimed = self.state().press.as_ref().is_some_and(|press| press.is_claimed);
        let is_dragging =
            is_claimed || self.drag_source().is_some() || matches!(self.hold(), Some(Hold::Bar(..)));
        if way[0].hypot(way[1]) < if is_dragging { pointer::SLOP } else { SLOP } {
            return Ok(None);
        }
        let Some(scroll) = self.scroll_for(origin, way).filter(|_| !is_dragging) else {
            return Ok(Some(Gesture::Pointer));
        };
        self.spend_press()?;
        self.state().pointer = None;
        self.update_hover().map(|()| Some(Gesture::Scroll(scroll)))
    }

    fn first_finger_moved(&self, point: [f32; 2]) -> mlua::Result<bool> {
        let Some(mut finger) = self.state().finger.take() else { return Ok(false) };
        let mut from = finger.point();
        finger.move_to(point, self.sandbox.now());
        if let Gesture::Undecided(_) = finger.gesture {
            from = finger.origin;
            finger.gesture = self.decide(from, point)?.unwrap_or(finger.gesture);
        }
        let gesture = self.state().finger.insert(finger).gesture;
        match gesture {
            Gesture::Undecided(_) => Ok(self.hold().is_some()),
            Gesture::Pointer => self.pointer_moved(point),
            Gesture::Scroll(node) => {
                self.pull(node, [0, 1].map(|axis| (from[axis] - point[axis]).into())).map(|_| true)
            }
        }
    }

    fn first_finger_up(&self, point: [f32; 2], completed: bool) -> mlua::Result<bool> {
        let has_moved = self.state().finger.as_ref().is_some_and(|finger| finger.point() != point);
        if has_moved && completed {
            self.first_finger_moved(point)?;
        }
        let Some(mut finger) = self.state().finger.take() else { return Ok(false) };
        let time = self.sandbox.now();
        finger.move_to(point, time);
        if let (Gesture::Scroll(scroll), Some(velocity), true) =
            (finger.gesture, finger.velocity(), completed)
        {
            self.state().fling =
                Some(Fling { scroll, velocity, time }).filter(|it| it.speed() >= LEAST_SPEED);
        }
        let was_pressed = self.release(completed)?;
        self.pointer_left()?;
        Ok(was_pressed || matches!(finger.gesture, Gesture::Scroll(_)))
    }

    pub(super) fn touch_due(&self) -> Option<Duration> {
        let state = self.state();
        match state.finger.as_ref().map(|finger| finger.gesture) {
            Some(Gesture::Undecided(long_touch)) => long_touch,
            _ => state.fling.map(|fling| fling.time),
        }
    }

    /// Moves a fling on, or makes a context menu of a finger that has stayed still.
    pub(crate) fn continue_touch(&self) -> mlua::Result<()> {
        let now = self.sandbox.now();
        if self.touch_due().is_none_or(|due| due > now) {
            return Ok(());
        }
        let path = self.pressed_path();
        let mut state = self.state();
        if let Some(finger) = &mut state.finger {
            finger.gesture = Gesture::Undecided(None);
            let origin = finger.origin;
            drop(state);
            return if self.ask_for_menu(&path, origin)? { self.spend_press() } else { Ok(()) };
        }
        let Some(Fling { scroll, velocity, time }) = state.fling.take_if(|it| it.time < now) else {
            return Ok(());
        };
        drop(state);
        let left = (-(now - time).as_secs_f64() / DECAY_TIME).exp();
        if self.pull(scroll, velocity.map(|speed| speed * DECAY_TIME * (1.0 - left)))? {
            let slower = Fling { scroll, velocity: velocity.map(|speed| speed * left), time: now };
            self.state().fling = Some(slower).filter(|it| it.speed() >= LEAST_SPEED);
        }
        Ok(())
    }
}

impl Fling {
    fn speed(&self) -> f64 {
        self.velocity[0].hypot(self.velocity[1])
    }
}
