//! The mouse and fingers, which go to the interfaces under them from front to back.

use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::input_focus::FocusCause;
use bevy::prelude::*;
use lanai::{Button, Input};

use super::{Press, Router};

/// How far one notch of a wheel scrolls, in logical pixels.
const NOTCH: f32 = 48.0;

#[derive(Default)]
pub(super) struct Pointer {
    /// The window that it is in, and where.
    at: Option<(Entity, Vec2)>,
    /// All that it was over when it last moved, each with its own point.
    over: Vec<(Entity, Vec2)>,
    /// Those of them that were told, which is as far as the first to take it.
    hovered: Vec<Entity>,
}

impl Router<'_> {
    /// From front to back.
    fn under(&self, (window, point): (Entity, Vec2)) -> Vec<(Entity, Vec2)> {
        let open = self.interfaces.running.iter().filter(|(script, _)| self.accepts_input(**script));
        let mut hits: Vec<_> = open
            .filter_map(|(&script, it)| Some((script, it.place.hit(&self.eyes, window, point)?, it.serial)))
            .filter(|(_, hit, _)| hit.is_inside)
            .collect();
        hits.sort_by(|a, b| {
            b.1.height.partial_cmp(&a.1.height).unwrap_or(std::cmp::Ordering::Equal).then(b.2.cmp(&a.2))
        });
        hits.into_iter().map(|(script, hit, _)| (script, hit.at)).collect()
    }

    /// A point as a script's own, even if it is outside.
    fn within(&self, script: Entity, (window, point): (Entity, Vec2)) -> Option<Vec2> {
        Some(self.interfaces.running.get(&script)?.place.hit(&self.eyes, window, point)?.at)
    }

    fn is_dragging(&self) -> bool {
        self.held.presses.keys().any(|press| matches!(press, Press::Button(_)))
    }

    /// What the pointer is over. A drag stays with what was pressed, and the game's drag with the game.
    fn pointed_at(&self) -> Vec<(Entity, Vec2)> {
        let Pointer { at: Some(at), hovered, .. } = &self.held.pointer else { return Vec::new() };
        if self.is_dragging() {
            hovered.iter().filter_map(|&script| Some((script, self.within(script, *at)?))).collect()
        } else {
            self.under(*at)
        }
    }

    pub(super) fn move_pointer(&mut self, at: Option<(Entity, Vec2)>) {
        (self.held.pointer.at, self.taken.window) = (at, at.map(|(window, _)| window));
        let over = self.pointed_at();
        if self.is_dragging() {
            for &(script, Vec2 { x, y }) in &over {
                self.send(script, &Input::PointerMoved { x, y });
            }
        } else {
            let taker = over
                .iter()
                .position(|&(script, Vec2 { x, y })| self.send(script, &Input::PointerMoved { x, y }));
            self.taken.pointer = taker.map(|at| over[at].0);
            self.hover(over.iter().take(taker.map_or(usize::MAX, |at| at + 1)).map(|it| it.0).collect());
        }
        self.held.pointer.over = over;
    }

    fn hover(&mut self, hovered: Vec<Entity>) {
        for script in std::mem::replace(&mut self.held.pointer.hovered, hovered) {
            if !self.held.pointer.hovered.contains(&script) {
                self.send(script, &Input::PointerLeft);
            }
        }
    }

    pub(super) fn leave_window(&mut self) {
        if !self.is_dragging() {
            self.move_pointer(None);
        }
    }

    /// A camera, a panel or an overlay may have moved under a pointer that is still.
    pub(super) fn follow_scene(&mut self) {
        if self.pointed_at() != self.held.pointer.over {
            self.move_pointer(self.held.pointer.at);
        }
    }

    /// Those to offer a press or the wheel to. What they show may have changed since the pointer last moved.
    fn aim(&mut self) -> Vec<Entity> {
        if !self.is_dragging() {
            self.move_pointer(self.held.pointer.at);
        }
        self.held.pointer.hovered.clone()
    }

    pub(super) fn button(&mut self, event: &MouseButtonInput) {
        let press = Press::Button(event.button);
        let button = match event.button {
            MouseButton::Left => Button::Primary,
            MouseButton::Right => Button::Secondary,
            MouseButton::Middle => Button::Middle,
            _ => Button::Other,
        };
        if !event.state.is_pressed() {
            self.release(press, &Input::PointerUp(button));
            self.aim();
            return;
        }
        let (scripts, down) = (self.aim(), Input::PointerDown(button, self.modifiers()));
        self.taken.pointer = self.offer(press, scripts, |router, script| router.send(script, &down));
        self.give_focus(self.taken.pointer, FocusCause::Pressed);
        self.hover(self.taken.pointer.into_iter().collect());
        self.held.pointer.over = self.pointed_at();
    }

    pub(super) fn wheel(&mut self, event: &MouseWheel) {
        let scale = self.world.get::<Window>(event.window).map_or(1.0, Window::scale_factor);
        let by = Vec2::new(event.x, event.y)
            * if event.unit == MouseScrollUnit::Line { NOTCH } else { scale.recip() };
        let by = if self.modifiers().shift && by.x == 0.0 { by.yx() } else { by };
        let turn = Input::Wheel { dx: -by.x, dy: -by.y };
        self.taken.wheel |= self.aim().into_iter().any(|script| self.send(script, &turn));
    }

    pub(super) fn touch(&mut self, event: &TouchInput) {
        let (press, at) = (Press::Finger(event.id), (event.window, event.position));
        let send = |router: &mut Self, script, phase| {
            // A finger that has left the plane of a panel can only be given up.
            let (phase, Vec2 { x, y }) =
                router.within(script, at).map_or((lanai::TouchPhase::Cancel, Vec2::ZERO), |at| (phase, at));
            router.send(script, &Input::Touch { id: event.id, phase, x, y })
        };
        let phase = match event.phase {
            TouchPhase::Started => {
                let scripts: Vec<_> = self.under(at).into_iter().map(|(script, _)| script).collect();
                let taker = self
                    .offer(press, scripts, |router, script| send(router, script, lanai::TouchPhase::Start));
                return self.give_focus(taker, FocusCause::Pressed);
            }
            TouchPhase::Moved => lanai::TouchPhase::Move,
            TouchPhase::Ended => lanai::TouchPhase::End,
            TouchPhase::Canceled => lanai::TouchPhase::Cancel,
        };
        for script in self.held.presses.get(&press).cloned().unwrap_or_default() {
            send(self, script, phase);
        }
        if phase != lanai::TouchPhase::Move {
            self.held.presses.remove(&press);
            self.taken.release(press);
        }
    }
}
