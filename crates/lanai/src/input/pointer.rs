//! Hover, and the primary button's presses and clicks.

use std::time::Duration;

use lanai_scene::text::Command;
use lanai_scene::{BarGrip, NodeId, TextSelect};
use mlua::ExternalResult;

use super::buttons::Source;
use super::selecting::selects_text;
use super::targets::{listens, node_at, path_at, path_of, still_active, takes_pointer_at};
use super::{Button, Driver, Modifiers};
use crate::props::{Event, States};
use crate::stage::Handle;

/// How far the pointer may stray, in pixels, before a press is a drag or a second click is a first.
pub(super) const SLOP: f32 = 4.0;
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);

/// The primary button, while it is held.
pub(super) struct Press {
    path: Vec<Handle>,
    origin: [f32; 2],
    /// Where `on_drag` last heard that the pointer was.
    pub(super) last: [f32; 2],
    hold: Hold,
    /// Whether an `on_press` has stopped it, so that a finger must not scroll.
    pub(super) is_claimed: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Hold {
    /// So far it would be a click.
    Still,
    Selecting(Handle),
    /// On selectable text, which it selects once it has moved.
    OnText,
    SelectingText,
    Bar(NodeId, BarGrip),
    /// With the node whose payload is carried, if any.
    Dragging(Option<Handle>),
    /// It closed a menu, fell on what is disabled or was cancelled, and does nothing more.
    Spent,
}

#[derive(Clone, Copy)]
pub(crate) struct Click {
    time: Duration,
    point: [f32; 2],
    count: u32,
}

fn is_near(a: [f32; 2], b: [f32; 2]) -> bool {
    (a[0] - b[0]).hypot(a[1] - b[1]) < SLOP
}

impl Driver {
    pub(super) fn pointer_moved(&self, point: [f32; 2]) -> mlua::Result<bool> {
        self.state().pointer = Some(point);
        let held = self.state().press.as_ref().map(|press| (press.hold, press.origin));
        match held {
            Some((Hold::Still, origin)) if !is_near(origin, point) => self.begin_drag(origin, point)?,
            Some((Hold::OnText | Hold::SelectingText, origin)) => {
                self.select_text(TextSelect::Extend { x: point[0], y: point[1] })?;
                if !is_near(origin, point) {
                    self.set_hold(Hold::SelectingText);
                }
            }
            Some((Hold::Dragging(_), _)) => self.drag(point, "move")?,
            Some((Hold::Selecting(input), _)) => {
                self.edit_at(input, point, |x, y| Command::ExtendTo { x, y })?
            }
            Some((Hold::Bar(scroll, grip), _))
                if self.stage_mut().scene.drag_bar(grip, point[0], point[1]) =>
            {
                self.scrolled(&[scroll], false)?;
            }
            _ => {}
        }
        self.update_hover()?;
        self.bubble(&self.path_for_move(), Event::Move, point, |x, y| (x, y))?;
        Ok(held.is_some() || takes_pointer_at(&self.stage(), point))
    }

    /// Pressed nodes that listen for moves keep the pointer until it is released.
    fn path_for_move(&self) -> Vec<Handle> {
        let (stage, state) = (self.stage(), self.state());
        let pressed = state.press.iter().map(|press| &press.path);
        let paths = pressed.chain(state.paths_of_other_buttons()).chain([&state.hovered]);
        paths
            .map(|path| still_active(&stage, path))
            .find(|path| path.iter().any(|&it| listens(&stage, it, Event::Move)))
            .unwrap_or_default()
            .to_vec()
    }

    pub(super) fn pointer_left(&self) -> mlua::Result<bool> {
        if self.state().press.is_none() {
            self.state().pointer = None;
        }
        self.update_hover().map(|()| false)
    }

    /// Finds what is under the pointer now, and tells those that it has left or entered.
    pub(crate) fn update_hover(&self) -> mlua::Result<()> {
        let stage = self.stage();
        let hold = self.state().press.as_ref().map(|press| press.hold);
        if matches!(
            hold,
            Some(Hold::Dragging(None) | Hold::Selecting(_) | Hold::SelectingText | Hold::Bar(..))
        ) {
            return Ok(());
        }
        let pointer = self.state().pointer;
        let hit = pointer.and_then(|point| node_at(&stage, point));
        self.state().is_over_selectable =
            hit.is_some_and(|node| stage.text_at(node).is_some() && selects_text(&stage, node));
        let now = path_of(&stage, hit);
        if now == self.state().hovered {
            return Ok(());
        }
        drop(stage);
        let before = std::mem::replace(&mut self.state().hovered, now.clone());
        let left = before.iter().filter(|handle| !now.contains(handle)).map(|&handle| (handle, false));
        let entered =
            now.iter().rev().filter(|handle| !before.contains(handle)).map(|&handle| (handle, true));
        for (handle, is_inside) in left.chain(entered) {
            self.stage_mut().set_state(handle, States::HOVERED, is_inside).into_lua_err()?;
            self.send(handle, Event::Hover, is_inside)?;
        }
        Ok(())
    }

    pub(super) fn pointer_down(&self, button: Button, modifiers: Modifiers) -> mlua::Result<bool> {
        let Some(point @ [x, y]) = self.state().pointer else { return Ok(false) };
        let (hit, is_taken) = (node_at(&self.stage(), point), takes_pointer_at(&self.stage(), point));
        if button != Button::Primary {
            return Ok(self.other_button_down(button, point)? || is_taken);
        }
        self.release(false)?;
        let has_dismissed = self.dismiss(hit)?;
        let start = |path, hold| {
            self.state().press = Some(Press { path, origin: point, last: point, hold, is_claimed: false })
        };
        let hit = hit.filter(|_| !has_dismissed);
        let grip = hit.and_then(|hit| Some(Hold::Bar(hit, self.stage().scene.grab_bar(hit, x, y)?)));
        if let Some(bar) = grip {
            start(Vec::new(), bar);
            return self.pointer_moved(point);
        }
        if hit.map_or(is_taken || has_dismissed, |hit| self.stage().is_disabled(hit)) {
            start(Vec::new(), Hold::Spent);
            return Ok(true);
        }

        let count = self.count_click(point);
        let path = path_at(&self.stage(), point);
        let input = path.first().copied().filter(|handle| self.stage().editor(handle.node).is_some());
        if is_taken {
            start(path.clone(), input.map_or(Hold::Still, Hold::Selecting));
            self.set_pressed(&path, true)?;
        }
        let text = hit.filter(|_| self.drag_source().is_none());
        if self.select_by_press(text, point, count, modifiers.shift)? {
            self.set_hold(Hold::OnText);
        }
        self.focus_by_pointer(&path)?;
        if let Some(input) = input {
            self.edit_at(input, point, |x, y| match count {
                _ if modifiers.shift => Command::ExtendTo { x, y },
                1 => Command::MoveTo { x, y },
                2 => Command::SelectWordAt { x, y },
                _ => Command::SelectLineAt { x, y },
            })?;
        }
        if self.bubble(&path, Event::Press, point, |x, y| (x, y, "primary"))?
            && let Some(press) = &mut self.state().press
        {
            press.is_claimed = true;
        }
        Ok(is_taken)
    }

    fn count_click(&self, point: [f32; 2]) -> u32 {
        let (time, last) = (self.sandbox.now(), &mut self.state().last_click);
        let follows =
            |last: &Click| time.saturating_sub(last.time) <= DOUBLE_CLICK_TIME && is_near(last.point, point);
        let count = last.filter(follows).map_or(1, |last| last.count.saturating_add(1));
        *last = Some(Click { time, point, count });
        count
    }

    pub(super) fn set_pressed(&self, path: &[Handle], on: bool) -> mlua::Result<()> {
        path.iter()
            .try_for_each(|&handle| self.stage_mut().set_state(handle, States::PRESSED, on))
            .into_lua_err()
    }

    pub(super) fn set_hold(&self, hold: Hold) {
        if let Some(press) = &mut self.state().press {
            press.hold = hold;
        }
    }

    pub(super) fn pointer_up(&self, button: Button) -> mlua::Result<bool> {
        if button == Button::Primary {
            return self.release(true);
        }
        let pointer = self.state().pointer;
        let was_pressed = self.state().has_press(Source::Button(button));
        self.end_other_press(Source::Button(button), pointer, false)?;
        Ok(was_pressed || pointer.is_some_and(|point| takes_pointer_at(&self.stage(), point)))
    }

    /// Makes sure that nothing more comes of the press but its release.
    pub(super) fn spend_press(&self) -> mlua::Result<()> {
        self.end_drag(false)?;
        self.set_hold(Hold::Spent);
        self.set_pressed(&self.pressed_path(), false)
    }

    /// Ends the press, if there is one: with its click or drop, if it is `completed`.
    pub(super) fn release(&self, completed: bool) -> mlua::Result<bool> {
        let Some(point) = self.pressed_point() else { return Ok(false) };
        let mut under = if completed { path_at(&self.stage(), point) } else { Vec::new() };
        let count = self.state().last_click.map_or(1, |click| click.count);
        self.end_drag(completed)?;
        let Some(Press { path, hold, .. }) = self.state().press.take() else { return Ok(true) };
        self.set_pressed(&path, false)?;
        self.bubble(&path, Event::Release, point, |x, y| (x, y, "primary"))?;
        if let Hold::Still | Hold::OnText | Hold::Selecting(_) = hold {
            under.retain(|handle| path.contains(handle));
            self.bubble(&under, Event::Click, point, |x, y| (x, y))?;
            if count.is_multiple_of(2) {
                self.bubble(&under, Event::DoubleClick, point, |x, y| (x, y))?;
            }
        }
        self.update_hover().map(|()| true)
    }

    pub(super) fn hold(&self) -> Option<Hold> {
        self.state().press.as_ref().map(|press| press.hold)
    }

    pub(super) fn pressed_path(&self) -> Vec<Handle> {
        self.state().press.as_ref().map_or_else(Vec::new, |press| press.path.clone())
    }

    /// Where the pointer is, while it is pressed.
    pub(super) fn pressed_point(&self) -> Option<[f32; 2]> {
        let state = self.state();
        state.press.as_ref().map(|press| state.pointer.unwrap_or(press.last))
    }
}
