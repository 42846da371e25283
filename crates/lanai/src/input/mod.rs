//! Turns the host's input into calls of handlers, and keeps track of hover, press and focus.
//!
//! A handler may change the tree in any way, so the stage is never borrowed across one, and nodes are
//! remembered by [`Handle`].

mod editing;
mod event;
mod focus;
mod keyboard;
mod navigation;
mod pointer;
mod settle;
mod targets;

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use lanai_sandbox::Sandbox;
use lanai_scene::{Color, NodeId, Rect};
use mlua::IntoLuaMulti;

pub(crate) use editing::fingerprint;
pub use event::{Button, Clipboard, Input, Key, Modifiers};

use crate::kernel::{Kernel, Pass};
use crate::props::Event;
use crate::stage::{Handle, Stage, Tier};

/// What the user is doing with one stage.
#[derive(Default)]
pub(crate) struct Interaction {
    pointer: Option<[f32; 2]>,
    /// From the deepest node up.
    hovered: Vec<Handle>,
    press: Option<pointer::Press>,
    pub(crate) last_click: Option<pointer::Click>,

    focus: Option<Handle>,
    /// What had focus until it was removed or disabled, so that Tab goes on from there.
    lost_focus: Option<Handle>,
    /// Where focus last was, so that arrow keys go on from there once its node is removed.
    focus_bounds: Option<Rect>,
    /// Whether the pointer moved focus last, in which case it needs no ring.
    focus_is_quiet: bool,
    ring: Option<(NodeId, Color)>,
    /// Modal and dismissible overlays, bottom first, each with what had focus when it opened.
    popups: Vec<(Handle, Option<Handle>)>,
    /// Nodes that have asked for focus, and the id that `ui.focus` has named, since the stage last settled.
    pub(crate) autofocus: Vec<Handle>,
    pub(crate) wanted_focus: Option<Option<String>>,
    /// Whether Tab leaves the interface after its last control, rather than going back to the first.
    pub(crate) tab_leaves: bool,
    /// Set when a handler has stopped a key, so that the text which it types is dropped too.
    swallows_text: bool,

    /// The stage's count of changes, and the scene's of layouts, when it last settled.
    settled: (u64, u64),
    has_run_handlers: bool,
}

/// A stage, with all that it takes to call its handlers. Use it inside an entry into the sandbox.
pub(crate) struct Driver {
    pub(crate) sandbox: Sandbox,
    pub(crate) kernel: Rc<Kernel>,
    pub(crate) stage: Rc<RefCell<Stage>>,
    pub(crate) clipboard: Rc<RefCell<dyn Clipboard>>,
}

impl Driver {
    pub(crate) fn read(&self) -> Ref<'_, Stage> {
        self.stage.borrow()
    }

    pub(crate) fn write(&self) -> RefMut<'_, Stage> {
        self.stage.borrow_mut()
    }

    #[inline]
    pub(crate) fn during<T>(&self, pass: Pass, work: impl FnOnce() -> T) -> T {
        self.kernel.trace.during(self.sandbox.lua(), pass, work)
    }

    /// Acts on one input, and says whether the interface took it.
    pub(crate) fn handle(&self, input: &Input) -> mlua::Result<bool> {
        self.settle()?;
        let swallows_text = std::mem::take(&mut self.write().interaction.swallows_text);
        let is_taken = match input {
            &Input::PointerMoved { x, y } if x.is_finite() && y.is_finite() => self.pointer_moved([x, y])?,
            Input::PointerMoved { .. } | Input::PointerLeft => self.pointer_left()?,
            &Input::PointerDown(button, modifiers) => self.pointer_down(button, modifiers)?,
            &Input::PointerUp(button) => self.pointer_up(button)?,
            &Input::Wheel { dx, dy } => dx.is_finite() && dy.is_finite() && self.wheel(dx, dy)?,
            Input::Key(key) => self.key(key)?,
            Input::Text(text) => swallows_text || self.type_text(text)?,
            Input::Compose { text, caret } => self.compose(text, *caret)?,
            Input::Cancel => self.release(false).map(|_| false)?,
            Input::Blur => self.focus(None).map(|()| false)?,
            Input::Action(request) => self.act(request)?,
        };
        self.settle()?;
        Ok(is_taken)
    }

    pub(crate) fn call<R: mlua::FromLuaMulti>(
        &self,
        module: &'static str,
        function: &'static str,
        args: impl IntoLuaMulti,
    ) -> mlua::Result<R> {
        self.kernel.call(self.sandbox.lua(), module, function, args)
    }

    /// The key of a node's function for an event, if the node is still there and has one.
    fn key_of(&self, handle: Handle, event: Event, tier: Tier) -> Option<f64> {
        let mut stage = self.write();
        stage.resolve(handle).filter(|instance| instance.listens_as(event, tier))?;
        stage.interaction.has_run_handlers = true;
        Some(stage.handler_key(handle.node, event, tier))
    }

    pub(crate) fn send_as(
        &self,
        handle: Handle,
        event: Event,
        tier: Tier,
        args: impl IntoLuaMulti,
    ) -> mlua::Result<bool> {
        self.key_of(handle, event, tier).map_or(Ok(false), |key| self.call("tasks", "dispatch", (key, args)))
    }

    /// Calls a control's own handler and then the script's. Says whether either stopped the event.
    pub(crate) fn send(
        &self,
        handle: Handle,
        event: Event,
        args: impl IntoLuaMulti + Clone,
    ) -> mlua::Result<bool> {
        Ok(self.send_as(handle, event, Tier::Skin, args.clone())?
            | self.send_as(handle, event, Tier::Own, args)?)
    }

    /// Sends an event up a path until a handler stops it, with `point` made local to each node.
    fn bubble<A: IntoLuaMulti + Clone>(
        &self,
        path: &[Handle],
        event: Event,
        [x, y]: [f32; 2],
        args: impl Fn(f32, f32) -> A,
    ) -> mlua::Result<bool> {
        for &handle in path {
            if self.read().resolve(handle).is_some_and(|instance| instance.listens(event)) {
                let [x, y] = self.read().scene.to_local(handle.node, x, y);
                if self.send(handle, event, args(x, y))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Tells those of the nodes that are virtual lists that they may have scrolled.
    pub(crate) fn scrolled(&self, lists: Vec<Handle>, to_focus: bool) -> mlua::Result<()> {
        self.write().changes += 1;
        lists.into_iter().try_for_each(|list| self.send(list, Event::Scroll, to_focus).map(drop))
    }

    /// Scrolls the nearest scroll from `node` up that can still move. `distance` is given its viewport.
    pub(crate) fn scroll_from(
        &self,
        node: NodeId,
        distance: impl Fn([f64; 2]) -> [f64; 2],
    ) -> mlua::Result<bool> {
        let chain: Vec<NodeId> = self.read().reach(node).collect();
        for node in chain {
            let Some(state) = self.read().scene.scroll_state(node) else { continue };
            if self.write().scene.scroll_by(node, distance(state.viewport)) {
                let list = self.read().handle(node);
                return self.scrolled(list.into_iter().collect(), false).map(|()| true);
            }
        }
        Ok(false)
    }

    /// Puts a scroll at an offset, or as near as it goes.
    pub(crate) fn scroll_to(&self, node: NodeId, offset: [f64; 2]) -> mlua::Result<()> {
        self.write().scene.scroll_to(node, offset);
        let list = self.read().handle(node);
        self.scrolled(list.into_iter().collect(), false)
    }

    /// Scrolls a node into view.
    pub(crate) fn reveal(&self, node: NodeId) -> mlua::Result<()> {
        if self.write().scene.scroll_into_view(node) {
            let path = self.read().path(node);
            self.scrolled(path, true)?;
        }
        Ok(())
    }
}
