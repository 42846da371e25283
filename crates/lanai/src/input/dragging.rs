//! Drags, and the dropping of what they carry.

use mlua::ExternalResult;

use super::Driver;
use super::pointer::Hold;
use super::targets::{listens, path_at, still_active};
use crate::props::{Event, States};
use crate::stage::{Handle, Tier};

impl Driver {
    /// The innermost of the pressed nodes that can be dragged.
    pub(super) fn drag_source(&self) -> Option<Handle> {
        let stage = self.stage();
        let can_drag = |&it: &Handle| listens(&stage, it, Event::Drag) || listens(&stage, it, Event::Payload);
        self.pressed_path().into_iter().find(can_drag)
    }

    /// Makes a drag of the press, if any node under it can be dragged.
    pub(super) fn begin_drag(&self, origin: [f32; 2], point: [f32; 2]) -> mlua::Result<()> {
        let Some(source) = self.drag_source() else { return Ok(()) };
        let payload = self.key_of(source, Event::Payload, Tier::Own);
        self.set_hold(Hold::Dragging(payload.as_ref().map(|_| source)));
        self.state().last_click = None;
        if let Some(payload) = payload {
            self.stage_mut().set_state(source, States::DRAGGED, true).into_lua_err()?;
            self.call::<()>("events", "pick_up", payload)?;
        }
        self.drag(origin, "start")?;
        self.drag(point, "move")
    }

    /// Tells the nodes that were pressed where the pointer is, wherever that is.
    pub(super) fn drag(&self, point: [f32; 2], phase: &str) -> mlua::Result<()> {
        let last = self.state().press.as_mut().map(|press| std::mem::replace(&mut press.last, point));
        let Some([last_x, last_y]) = last else { return Ok(()) };
        let (dx, dy, pressed) = (point[0] - last_x, point[1] - last_y, self.pressed_path());
        // Even a node that takes no more input is told that its drag is over.
        let path = if phase == "end" { &pressed } else { still_active(&self.stage(), &pressed) };
        for &handle in path {
            let zoom = self.stage().scene.zoom(handle.node);
            if self.bubble(&[handle], Event::Drag, point, |x, y| (x, y, dx / zoom, dy / zoom, phase))? {
                break;
            }
        }
        Ok(())
    }

    /// Ends the drag, if there is one: with its drop, if it is `completed`.
    pub(super) fn end_drag(&self, completed: bool) -> mlua::Result<()> {
        let (Some(Hold::Dragging(source)), Some(point)) = (self.hold(), self.pressed_point()) else {
            return Ok(());
        };
        if let Some(source) = source {
            let under = if completed { path_at(&self.stage(), point) } else { Vec::new() };
            self.drop_on(&under, point)?;
            self.stage_mut().set_state(source, States::DRAGGED, false).into_lua_err()?;
        }
        self.drag(point, "end")
    }

    /// Ends a drag with no drop, and says whether there was one.
    pub(super) fn cancel_drag(&self) -> mlua::Result<bool> {
        let is_dragging = matches!(self.hold(), Some(Hold::Dragging(_) | Hold::Bar(..)));
        if is_dragging {
            self.spend_press()?;
        }
        Ok(is_dragging)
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
}
