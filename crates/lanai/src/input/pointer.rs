//! Hover, presses, clicks, drags and the wheel.

use std::time::Duration;

use lanai_scene::text::Command;
use lanai_scene::{BarGrip, NodeId};
use mlua::ExternalResult;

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
        self.write().interaction.pointer = Some(point);
        let held = self.read().interaction.press.as_ref().map(|press| (press.hold, press.origin));
        match held {
            Some((Hold::Still, origin)) if !is_near(origin, point) => self.begin_drag(origin, point)?,
            Some((Hold::Dragging(_), _)) => self.drag(point, "move")?,
            Some((Hold::Selecting(input), _)) => {
                self.edit_at(input, point, |x, y| Command::ExtendTo { x, y })?
            }
            Some((Hold::Bar(scroll, grip), _)) if self.write().scene.drag_bar(grip, point[0], point[1]) => {
                let list = self.read().handle(scroll);
                self.scrolled(list.into_iter().collect(), false)?;
            }
            _ => {}
        }
        self.update_hover()?;
        Ok(held.is_some() || self.read().takes_pointer_at(point))
    }

    pub(super) fn pointer_left(&self) -> mlua::Result<bool> {
        if self.read().interaction.press.is_none() {
            self.write().interaction.pointer = None;
        }
        self.update_hover().map(|()| false)
    }

    /// Finds what is under the pointer now, and tells those that it has left or entered.
    pub(super) fn update_hover(&self) -> mlua::Result<()> {
        let stage = self.read();
        let hold = stage.interaction.press.as_ref().map(|press| press.hold);
        if matches!(hold, Some(Hold::Dragging(None) | Hold::Selecting(_) | Hold::Bar(..))) {
            return Ok(());
        }
        let now = stage.interaction.pointer.map_or_else(Vec::new, |point| stage.path_at(point));
        if now == stage.interaction.hovered {
            return Ok(());
        }
        drop(stage);
        let before = std::mem::replace(&mut self.write().interaction.hovered, now.clone());
        let left = before.iter().filter(|handle| !now.contains(handle)).map(|&handle| (handle, false));
        let entered =
            now.iter().rev().filter(|handle| !before.contains(handle)).map(|&handle| (handle, true));
        for (handle, is_inside) in left.chain(entered) {
            self.write().set_state(handle, States::HOVERED, is_inside).into_lua_err()?;
            self.send(handle, Event::Hover, is_inside)?;
        }
        Ok(())
    }

    pub(super) fn pointer_down(&self, button: Button, modifiers: Modifiers) -> mlua::Result<bool> {
        let Some(point @ [x, y]) = self.read().interaction.pointer else { return Ok(false) };
        let (hit, is_taken) = (self.read().node_at(point), self.read().takes_pointer_at(point));
        if button == Button::Primary {
            self.release(false)?;
        }
        let has_dismissed = self.dismiss(hit)?;
        if button != Button::Primary {
            return Ok(is_taken || has_dismissed);
        }
        let start = |path, hold| {
            self.write().interaction.press = Some(Press { path, origin: point, last: point, hold })
        };
        let hit = hit.filter(|_| !has_dismissed);
        let grip = hit.and_then(|hit| Some(Hold::Bar(hit, self.read().scene.grab_bar(hit, x, y)?)));
        if let Some(bar) = grip {
            start(Vec::new(), bar);
            return self.pointer_moved(point);
        }
        if hit.map_or(is_taken || has_dismissed, |hit| self.read().is_disabled(hit)) {
            start(Vec::new(), Hold::Spent);
            return Ok(true);
        }

        let count = self.count_click(point);
        let path = self.read().path_at(point);
        let input = path.first().copied().filter(|handle| self.read().editor(handle.node).is_some());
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
        let (time, last) = (self.sandbox.now(), &mut self.write().interaction.last_click);
        let follows =
            |last: &Click| time.saturating_sub(last.time) <= DOUBLE_CLICK_TIME && is_near(last.point, point);
        let count = last.filter(follows).map_or(1, |last| last.count.saturating_add(1));
        *last = Some(Click { time, point, count });
        count
    }

    fn set_pressed(&self, path: &[Handle], on: bool) -> mlua::Result<()> {
        path.iter().try_for_each(|&handle| self.write().set_state(handle, States::PRESSED, on)).into_lua_err()
    }

    fn set_hold(&self, hold: Hold) {
        if let Some(press) = &mut self.write().interaction.press {
            press.hold = hold;
        }
    }

    /// Makes a drag of the press, if any node under it can be dragged.
    fn begin_drag(&self, origin: [f32; 2], point: [f32; 2]) -> mlua::Result<()> {
        let stage = self.read();
        let path = stage.interaction.press.as_ref().map_or(&[][..], |press| &press.path);
        let listens = |handle, event| stage.resolve(handle).is_some_and(|instance| instance.listens(event));
        let Some(&source) = path.iter().find(|&&it| listens(it, Event::Drag) || listens(it, Event::Payload))
        else {
            return Ok(());
        };
        drop(stage);
        let payload = self.key_of(source, Event::Payload, Tier::Own);
        self.set_hold(Hold::Dragging(payload.map(|_| source)));
        self.write().interaction.last_click = None;
        if payload.is_some() {
            self.write().set_state(source, States::DRAGGED, true).into_lua_err()?;
            self.call::<()>("tasks", "pick_up", payload)?;
        }
        self.drag(origin, "start")?;
        self.drag(point, "move")
    }

    /// Tells the nodes that were pressed where the pointer is, wherever that is.
    fn drag(&self, point: [f32; 2], phase: &str) -> mlua::Result<()> {
        let mut stage = self.write();
        let Some(press) = &mut stage.interaction.press else { return Ok(()) };
        let ([last_x, last_y], path) = (std::mem::replace(&mut press.last, point), press.path.clone());
        drop(stage);
        self.bubble(&path, Event::Drag, point, |x, y| (x, y, point[0] - last_x, point[1] - last_y, phase))
            .map(drop)
    }

    pub(super) fn pointer_up(&self, button: Button) -> mlua::Result<bool> {
        if button == Button::Primary {
            return self.release(true);
        }
        let stage = self.read();
        Ok(stage.interaction.pointer.is_some_and(|point| stage.takes_pointer_at(point)))
    }

    /// Ends the press, if there is one: with its click or drop, if it is `completed`.
    pub(super) fn release(&self, completed: bool) -> mlua::Result<bool> {
        let stage = self.read();
        let Some(press) = &stage.interaction.press else { return Ok(false) };
        let (point, hold, pressed) =
            (stage.interaction.pointer.unwrap_or(press.last), press.hold, press.path.clone());
        let mut under = if completed { stage.path_at(point) } else { Vec::new() };
        let count = stage.interaction.last_click.map_or(1, |click| click.count);
        drop(stage);

        if let Hold::Dragging(source) = hold {
            if let Some(source) = source {
                self.drop_on(&under, point)?;
                self.write().set_state(source, States::DRAGGED, false).into_lua_err()?;
            }
            self.drag(point, "end")?;
        }
        self.write().interaction.press = None;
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
            let Some(key) = self.key_of(target, Event::Drop, Tier::Own) else { continue };
            let [x, y] = self.read().scene.to_local(target.node, x, y);
            if self.call("tasks", "drop", (key, x, y))? {
                break;
            }
        }
        self.call("tasks", "pick_up", ())
    }

    pub(super) fn wheel(&self, dx: f32, dy: f32) -> mlua::Result<bool> {
        let Some(point) = self.read().interaction.pointer else { return Ok(false) };
        let (path, is_taken) = (self.read().path_at(point), self.read().takes_pointer_at(point));
        if self.bubble(&path, Event::Wheel, point, |_, _| (dx, dy))? {
            return Ok(true);
        }
        self.settle()?;
        let Some(node) = self.read().node_at(point) else { return Ok(is_taken) };
        let in_editor = self.write().edit(node, |editor| Ok(editor.scroll_by(dy))).into_lua_err()?;
        Ok(in_editor == Some(true) || self.scroll_from(node, |_| [dx.into(), dy.into()])? || is_taken)
    }
}
