//! Hover, presses, clicks, drags and the wheel.

use std::time::Duration;

use lanai_scene::text::Command;
use lanai_scene::{BarGrip, NodeId};
use mlua::ExternalResult;

use super::steps::Step;
use super::targets::{node_at, path_at, takes_pointer_at};
use super::{Button, Driver, Modifiers};
use crate::props::{Event, States};
use crate::stage::{Handle, Tier};

/// How far the pointer may stray, in pixels, before a press is a drag or a second click is a first.
const SLOP: f32 = 4.0;
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);

/// The primary button, while it is held.
pub(super) struct Press {
    path: Vec<Handle>,
    origin: [f32; 2],
    /// Where `on_drag` last heard that the pointer was.
    last: [f32; 2],
    hold: Hold,
}

#[derive(Clone, Copy)]
enum Hold {
    /// So far it would be a click.
    Still,
    Selecting(Handle),
    Bar(NodeId, BarGrip),
    /// With the node whose payload is carried, if any.
    Dragging(Option<Handle>),
    /// It closed a menu or fell on what is disabled, and does nothing more.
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
            Some((Hold::Dragging(_), _)) => self.drag(point, "move")?,
            Some((Hold::Selecting(input), _)) => {
                self.edit_at(input, point, |x, y| Command::ExtendTo { x, y })?
            }
            Some((Hold::Bar(scroll, grip), _))
                if self.stage_mut().scene.drag_bar(grip, point[0], point[1]) =>
            {
                let list = self.stage().handle(scroll);
                self.scrolled(list.into_iter().collect(), false)?;
            }
            _ => {}
        }
        self.update_hover()?;
        Ok(held.is_some() || takes_pointer_at(&self.stage(), point))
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
        if matches!(hold, Some(Hold::Dragging(None) | Hold::Selecting(_) | Hold::Bar(..))) {
            return Ok(());
        }
        let now = self.state().pointer.map_or_else(Vec::new, |point| path_at(&stage, point));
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
        if button == Button::Primary {
            self.release(false)?;
        }
        let has_dismissed = self.dismiss(hit)?;
        if button != Button::Primary {
            return Ok(is_taken || has_dismissed);
        }
        let start = |path, hold| self.state().press = Some(Press { path, origin: point, last: point, hold });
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
        self.focus_by_pointer(&path)?;
        if let Some(input) = input {
            self.edit_at(input, point, |x, y| match count {
                _ if modifiers.shift => Command::ExtendTo { x, y },
                1 => Command::MoveTo { x, y },
                2 => Command::SelectWordAt { x, y },
                _ => Command::SelectLineAt { x, y },
            })?;
        }
        self.bubble(&path, Event::Press, point, |x, y| (x, y))?;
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

    fn set_pressed(&self, path: &[Handle], on: bool) -> mlua::Result<()> {
        path.iter()
            .try_for_each(|&handle| self.stage_mut().set_state(handle, States::PRESSED, on))
            .into_lua_err()
    }

    fn set_hold(&self, hold: Hold) {
        if let Some(press) = &mut self.state().press {
            press.hold = hold;
        }
    }

    /// Makes a drag of the press, if any node under it can be dragged.
    fn begin_drag(&self, origin: [f32; 2], point: [f32; 2]) -> mlua::Result<()> {
        let stage = self.stage();
        let path = self.state().press.as_ref().map_or_else(Vec::new, |press| press.path.clone());
        let listens = |handle, event| stage.resolve(handle).is_some_and(|instance| instance.listens(event));
        let Some(&source) = path.iter().find(|&&it| listens(it, Event::Drag) || listens(it, Event::Payload))
        else {
            return Ok(());
        };
        drop(stage);
        let payload = self.key_of(source, Event::Payload, Tier::Own);
        self.set_hold(Hold::Dragging(payload.map(|_| source)));
        self.state().last_click = None;
        if let Some(payload) = payload {
            self.stage_mut().set_state(source, States::DRAGGED, true).into_lua_err()?;
            self.call::<()>("events", "pick_up", payload)?;
        }
        self.drag(origin, "start")?;
        self.drag(point, "move")
    }

    /// Tells the nodes that were pressed where the pointer is, wherever that is.
    fn drag(&self, point: [f32; 2], phase: &str) -> mlua::Result<()> {
        let mut state = self.state();
        let Some(press) = &mut state.press else { return Ok(()) };
        let ([last_x, last_y], path) = (std::mem::replace(&mut press.last, point), press.path.clone());
        drop(state);
        self.bubble(&path, Event::Drag, point, |x, y| (x, y, point[0] - last_x, point[1] - last_y, phase))
            .map(drop)
    }

    pub(super) fn pointer_up(&self, button: Button) -> mlua::Result<bool> {
        if button == Button::Primary {
            return self.release(true);
        }
        let stage = self.stage();
        Ok(self.state().pointer.is_some_and(|point| takes_pointer_at(&stage, point)))
    }

    /// Ends the press, if there is one: with its click or drop, if it is `completed`.
    pub(super) fn release(&self, completed: bool) -> mlua::Result<bool> {
        let (stage, state) = (self.stage(), self.state());
        let Some(press) = &state.press else { return Ok(false) };
        let (point, hold, pressed) = (state.pointer.unwrap_or(press.last), press.hold, press.path.clone());
        let mut under = if completed { path_at(&stage, point) } else { Vec::new() };
        let count = state.last_click.map_or(1, |click| click.count);
        drop((stage, state));

        if let Hold::Dragging(source) = hold {
            if let Some(source) = source {
                self.drop_on(&under, point)?;
                self.stage_mut().set_state(source, States::DRAGGED, false).into_lua_err()?;
            }
            self.drag(point, "end")?;
        }
        self.state().press = None;
        self.set_pressed(&pressed, false)?;
        if let Hold::Still | Hold::Selecting(_) = hold {
            under.retain(|handle| pressed.contains(handle));
            self.bubble(&under, Event::Click, point, |x, y| (x, y))?;
            if count.is_multiple_of(2) {
                self.bubble(&under, Event::DoubleClick, point, |x, y| (x, y))?;
            }
        }
        self.update_hover().map(|()| true)
    }

    fn drop_on(&self, path: &[Handle], [x, y]: [f32; 2]) -> mlua::Result<()> {
        for &target in path {
            let Some((mount, function, context)) = self.key_of(target, Event::Drop, Tier::Own) else {
                continue;
            };
            let [x, y] = self.stage().scene.to_local(target.node, x, y);
            if self.call("events", "drop", (mount, function, context, x, y))? {
                break;
            }
        }
        self.call("events", "pick_up", ())
    }

    pub(super) fn wheel(&self, dx: f32, dy: f32) -> mlua::Result<bool> {
        let Some(point) = self.state().pointer else { return Ok(false) };
        let (path, is_taken) = (path_at(&self.stage(), point), takes_pointer_at(&self.stage(), point));
        if self.bubble(&path, Event::Wheel, point, |_, _| (dx, dy))? {
            return Ok(true);
        }
        self.then(Step::Wheel([dx, dy]));
        Ok(is_taken)
    }

    pub(super) fn scroll_by_wheel(&self, [dx, dy]: [f32; 2]) -> mlua::Result<bool> {
        let pointer = self.state().pointer;
        let Some(node) = pointer.and_then(|point| node_at(&self.stage(), point)) else { return Ok(false) };
        let in_editor = self.stage_mut().edit(node, |editor| Ok(editor.scroll_by(dy))).into_lua_err()?;
        Ok(in_editor == Some(true) || self.scroll_from(node, |_| [dx.into(), dy.into()])?)
    }
}
