//! A stage, with all that it takes to call its handlers.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::{Rc, Weak};

use lanai_sandbox::Sandbox;
use mlua::{IntoLuaMulti, Lua};

use super::{Clipboard, Interaction};
use crate::animation::Transitions;
use crate::kernel::{Kernel, Pass};
use crate::props::Event;
use crate::stage::{Handle, Stage, Tier, ValueKey};

/// Use it inside an entry into the sandbox.
pub(crate) struct Driver {
    pub(crate) sandbox: Sandbox,
    pub(crate) kernel: Rc<Kernel>,
    pub(crate) clipboard: Rc<RefCell<dyn Clipboard>>,
    /// Called before each round of waking tasks, so that a replay can answer them in the same round.
    pub(crate) before_timers: Option<Rc<dyn Fn()>>,
    pub(crate) transitions: RefCell<Transitions>,
    stage: Rc<RefCell<Stage>>,
    state: RefCell<Interaction>,
    /// The stage's count of changes, and the scene's of layouts, when they were last taken.
    seen: Cell<Option<(u64, u64)>>,
    handlers_ran: Cell<bool>,
}

/// The drivers of a VM by their stages' ids, oldest first. They own the VM, so it refers to them weakly.
#[derive(Default)]
struct Drivers(Vec<(f64, Weak<Driver>)>);

impl Driver {
    pub(crate) fn new(
        sandbox: Sandbox,
        kernel: Rc<Kernel>,
        stage: Rc<RefCell<Stage>>,
        clipboard: Rc<RefCell<dyn Clipboard>>,
        before_timers: Option<Rc<dyn Fn()>>,
    ) -> Rc<Self> {
        let (transitions, state, seen, handlers_ran) = Default::default();
        let driver = Rc::new(Self {
            sandbox,
            kernel,
            clipboard,
            before_timers,
            transitions,
            stage,
            state,
            seen,
            handlers_ran,
        });
        let lua = driver.sandbox.lua();
        let mut drivers = lua.remove_app_data::<Drivers>().unwrap_or_default();
        drivers.0.retain(|(_, driver)| driver.strong_count() > 0);
        drivers.0.push((driver.stage().root_id(), Rc::downgrade(&driver)));
        lua.set_app_data(drivers);
        driver
    }

    /// The driver of the stage that Luau knows as `root`.
    pub(crate) fn of(lua: &Lua, root: f64) -> Option<Rc<Self>> {
        lua.app_data_ref::<Drivers>()?.0.iter().rfind(|(id, _)| *id == root)?.1.upgrade()
    }

    /// Every driver of a VM, newest first.
    pub(crate) fn all(lua: &Lua) -> Vec<Rc<Self>> {
        let drivers = lua.app_data_ref::<Drivers>();
        drivers.iter().flat_map(|it| it.0.iter().rev()).filter_map(|(_, driver)| driver.upgrade()).collect()
    }

    pub(crate) fn stage(&self) -> Ref<'_, Stage> {
        self.stage.borrow()
    }

    pub(crate) fn stage_mut(&self) -> RefMut<'_, Stage> {
        self.stage.borrow_mut()
    }

    pub(crate) fn state(&self) -> RefMut<'_, Interaction> {
        self.state.borrow_mut()
    }

    fn counts(&self) -> (u64, u64) {
        let stage = self.stage();
        (stage.changes, stage.scene.work().laid_out)
    }

    /// Whether anything has happened, or been asked for, that the passes have yet to see.
    pub(crate) fn has_changed(&self) -> bool {
        self.handlers_ran.get() || self.seen.get() != Some(self.counts())
    }

    /// Like [`has_changed`](Self::has_changed), for the passes that are about to see it.
    pub(crate) fn take_change(&self) -> bool {
        let counts = Some(self.counts());
        self.seen.replace(counts) != counts
    }

    /// Tells the passes of a change that the stage does not count.
    pub(crate) fn note_change(&self) {
        self.seen.set(None);
    }

    pub(crate) fn note_handlers_ran(&self) {
        self.handlers_ran.set(true);
    }

    pub(crate) fn take_handlers_ran(&self) -> bool {
        self.handlers_ran.take()
    }

    #[inline]
    pub(crate) fn during<T>(&self, pass: Pass, work: impl FnOnce() -> T) -> T {
        self.kernel.trace.during(self.sandbox.lua(), pass, work)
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
    pub(super) fn key_of(&self, handle: Handle, event: Event, tier: Tier) -> Option<ValueKey> {
        let stage = self.stage();
        stage.resolve(handle)?;
        stage.handler(handle.node, event, tier).inspect(|_| self.handlers_ran.set(true))
    }

    pub(crate) fn send_as(
        &self,
        handle: Handle,
        event: Event,
        tier: Tier,
        args: impl IntoLuaMulti,
    ) -> mlua::Result<bool> {
        let Some((mount, function, context)) = self.key_of(handle, event, tier) else { return Ok(false) };
        self.call("events", "dispatch", (mount, function, context, args))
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
    pub(super) fn bubble<A: IntoLuaMulti + Clone>(
        &self,
        path: &[Handle],
        event: Event,
        [x, y]: [f32; 2],
        args: impl Fn(f32, f32) -> A,
    ) -> mlua::Result<bool> {
        for &handle in path {
            if self.stage().resolve(handle).is_some_and(|instance| instance.listens(event)) {
                let [x, y] = self.stage().scene.to_local(handle.node, x, y);
                if self.send(handle, event, args(x, y))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
