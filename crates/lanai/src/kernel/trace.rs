//! Tells a profiler which pass is running. The clock is the profiler's.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use lanai_sandbox::Sandbox;
use mlua::Lua;

/// A kind of work, as [`Builder::trace`](crate::Builder::trace) reports it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Pass {
    /// None: control is back with the host.
    #[default]
    Idle,
    /// Compiling the entry script.
    Compile,
    /// Running Luau, with the constructors and modules that it calls for.
    Script,
    /// Putting nodes into the tree.
    Mount,
    /// Moving tweens and springs.
    Animation,
    /// Shaping text and placing boxes.
    Layout,
    /// Listing what to draw.
    DisplayList,
    /// Drawing pixels.
    Paint,
}

pub(crate) type Tracer = Rc<dyn Fn(Pass, &Sandbox)>;

pub(crate) struct Trace {
    /// The host's, and the inspector's.
    tracers: RefCell<[Option<Tracer>; 2]>,
    has_tracer: Cell<bool>,
    pass: Cell<Pass>,
}

impl Trace {
    pub(crate) fn new(tracer: Option<Tracer>) -> Self {
        Self { has_tracer: tracer.is_some().into(), tracers: [tracer, None].into(), pass: Cell::default() }
    }

    pub(crate) fn set_second(&self, tracer: Option<Tracer>) {
        let tracers = &mut *self.tracers.borrow_mut();
        tracers[1] = tracer;
        self.has_tracer.set(tracers.iter().any(Option::is_some));
    }

    #[inline]
    pub(crate) fn during<T>(&self, lua: &Lua, pass: Pass, work: impl FnOnce() -> T) -> T {
        let outer = self.switch(lua, pass);
        let result = work();
        self.switch(lua, outer);
        result
    }

    #[inline]
    fn switch(&self, lua: &Lua, pass: Pass) -> Pass {
        if self.has_tracer.get() {
            self.tell(lua, pass);
        }
        self.pass.replace(pass)
    }

    #[cold]
    fn tell(&self, lua: &Lua, pass: Pass) {
        self.tracers.borrow().iter().flatten().for_each(|tracer| tracer(pass, &Sandbox::of(lua)));
    }
}
