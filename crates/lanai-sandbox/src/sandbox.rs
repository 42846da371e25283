//! The sandbox, and the one door through which the host enters it.

use std::cell::{Cell, OnceCell};
use std::fmt;
use std::panic::resume_unwind;
use std::rc::Rc;

use lanai_budget::{Budget, Limits};
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, LuaString, MultiValue, Value};

use crate::engine::Selector;
use crate::error::Journal;
use crate::globals::Builtins;
use crate::limits::Guard;
use crate::log::Log;
use crate::modules::Modules;
use crate::source::Sources;
use crate::tasks::{Prelude, Scheduler};
use crate::{Builder, Error, Result};

/// A Luau VM under a [`Budget`].
///
/// A clone is another handle to the same VM. Do not move one into a function that the VM holds, since
/// that cycle is never freed: use [`Sandbox::of`] there.
#[derive(Clone)]
pub struct Sandbox {
    pub(crate) state: Rc<State>,
    pub(crate) lua: Lua,
}

/// All that a sandbox keeps beside its VM. The VM owns it, as app data.
pub(crate) struct State {
    pub guard: Guard,
    /// How many entries are open.
    pub depth: Cell<usize>,
    pub builtins: Builtins,
    pub prelude: OnceCell<Prelude>,
    pub engine: Selector,
    pub journal: Journal,
    pub log: Log,
    pub modules: Modules,
    pub scheduler: Scheduler,
    pub sources: Sources,
}

impl Sandbox {
    /// A sandbox with the default limits, no modules, and its log on standard error.
    pub fn new() -> Result<Self> {
        Self::builder().build()
    }

    /// Starts to describe a sandbox.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// The sandbox that is calling a host function.
    ///
    /// # Panics
    /// If `lua` is not a sandbox's VM.
    pub fn of(lua: &Lua) -> Self {
        let state = lua.app_data_ref::<Rc<State>>().expect("this VM is not a sandbox's").clone();
        Self { state, lua: lua.clone() }
    }

    /// The VM, for making values and keeping host data. Script code that is called through it is under
    /// the budget only inside [`enter`](Self::enter).
    pub fn lua(&self) -> &Lua {
        &self.lua
    }

    /// The account that the script, and all work on its behalf, pays into.
    pub fn budget(&self) -> &Budget {
        self.state.guard.budget()
    }

    /// Changes the limits on time, steps and memory, from the next entry on. The others stay as they are.
    pub fn set_limits(&self, limits: &Limits) {
        self.state.guard.set_limits(limits);
    }

    /// Bytes in the VM's heap, garbage included, plus those that Rust holds for the script.
    pub fn memory_used(&self) -> usize {
        self.state.guard.memory_used()
    }

    /// Has `hook` called at each call, return and turn of a loop, for a profiler. It slows scripts several
    /// times, and must not run or change anything in the VM. Only the first hook counts.
    pub fn on_safepoint(&self, hook: impl Fn(&Lua) + 'static) {
        self.state.guard.on_safepoint(hook);
    }

    /// Does `work` as one entry: with fresh time and steps, or, inside another entry, with what is left
    /// of that one's. If a limit is reached the result is that error, whatever `work` returns.
    ///
    /// # Panics
    /// If a host function panics, the script is stopped and the panic goes on from the outermost entry.
    pub fn enter<T>(&self, work: impl FnOnce(&Lua) -> mlua::Result<T>) -> Result<T> {
        let journal = &self.state.journal;
        let entry = Entry::open(&self.state);
        let result = self.state.guard.enter(|| work(&self.lua).map_err(|error| self.explain(&error)));
        let result = result.unwrap_or_else(|exceeded| {
            Err(Error::from(exceeded).at(journal.stopped_at.borrow().clone().unwrap_or_default()))
        });
        if entry.is_outermost
            && let Some(panic) = journal.panic.take()
        {
            self.cancel_run();
            resume_unwind(panic);
        }
        result.inspect_err(|error| drop(journal.last.replace(Some(error.clone()))))
    }

    /// Calls a function, as an entry. It cannot wait: see [`spawn`](Self::spawn) for one that may.
    pub fn call<R: FromLuaMulti>(&self, function: &Function, args: impl IntoLuaMulti) -> Result<R> {
        self.enter(|lua| match self.try_call(function, args)? {
            Ok(values) => R::from_lua_multi(values, lua),
            Err(thrown) => Err(self.rethrow(thrown)),
        })
    }

    /// Calls a function, and gives its results or what it threw.
    pub(crate) fn try_call(
        &self,
        function: &Function,
        args: impl IntoLuaMulti,
    ) -> mlua::Result<Result<MultiValue, (Value, Error)>> {
        let (ok, values) = self.state.builtins.xpcall.call((function, &self.prelude().capture, args))?;
        self.settle(ok, values)
    }

    /// Reads what `xpcall` returned, with `capture` as its handler.
    pub(crate) fn settle(
        &self,
        ok: bool,
        mut values: MultiValue,
    ) -> mlua::Result<Result<MultiValue, (Value, Error)>> {
        Ok(if ok { Ok(values) } else { Err(self.open(values.pop_front().unwrap_or_default())?) })
    }

    /// Luau's `tostring`, which may run a script's `__tostring`.
    pub(crate) fn tostring(&self, value: &Value) -> mlua::Result<LuaString> {
        match value {
            Value::String(text) => Ok(text.clone()),
            other => self.state.builtins.tostring.call(other),
        }
    }

    pub(crate) fn prelude(&self) -> &Prelude {
        self.state.prelude.get().expect("the builder loads the prelude")
    }
}

impl fmt::Debug for Sandbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sandbox").field("budget", self.budget()).field("now", &self.now()).finish()
    }
}

/// Keeps the count of open entries right when one is left by a panic.
struct Entry<'a> {
    state: &'a State,
    is_outermost: bool,
}

impl<'a> Entry<'a> {
    fn open(state: &'a State) -> Self {
        let is_outermost = state.depth.replace(state.depth.get() + 1) == 0;
        if is_outermost {
            state.log.refill();
        }
        Self { state, is_outermost }
    }
}

impl Drop for Entry<'_> {
    fn drop(&mut self) {
        self.state.depth.set(self.state.depth.get() - 1);
        if self.is_outermost {
            let journal = &self.state.journal;
            drop((journal.in_flight.take(), journal.stopped_at.take(), journal.panic.take()));
        }
    }
}
