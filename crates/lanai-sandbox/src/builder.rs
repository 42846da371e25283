//! Describes a sandbox and assembles it.

use std::rc::Rc;
use std::sync::Once;
use std::time::SystemTime;

use lanai_budget::{Budget, Limits};
use mlua::{Lua, LuaOptions, StdLib, Value};

use crate::engine::Selector;
use crate::globals::Builtins;
use crate::limits::Guard;
use crate::log::Log;
use crate::modules::{Loader, Modules};
use crate::sandbox::State;
use crate::tasks::{Prelude, Scheduler, Waker};
use crate::{Engine, Error, ErrorKind, Level, Resolver, Result, Sandbox};

/// The settings of a [`Sandbox`]. Start from [`Sandbox::builder`].
#[derive(Default)]
#[must_use]
pub struct Builder {
    limits: Limits,
    engine: Engine,
    resolver: Option<Box<dyn Resolver>>,
    loader: Option<Loader>,
    log: Log,
    waker: Option<Waker>,
    prepare: Option<fn(&Lua) -> mlua::Result<()>>,
    seed: i32,
    epoch: f64,
}

impl Builder {
    /// Sets how much scripts may use.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets how scripts are executed. The default is the interpreter.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets where `require` finds modules. By default it finds only [defined](Sandbox::define_module) ones.
    pub fn resolver(self, resolver: impl Resolver + 'static) -> Self {
        Self { resolver: Some(Box::new(resolver)), ..self }
    }

    /// Lets `load` make a module such as `@name` when it is first required. It gives `None` for a name that
    /// is not its own.
    pub fn module_loader(self, load: impl Fn(&Lua, &str) -> mlua::Result<Option<Value>> + 'static) -> Self {
        Self { loader: Some(Box::new(load)), ..self }
    }

    /// Sends the text of each `print` and `warn` to `sink`, instead of standard error. It is the script's
    /// text: make it [`printable`](crate::printable) before it reaches a terminal.
    pub fn log(mut self, sink: impl Fn(Level, &str) + 'static) -> Self {
        self.log.sink = Box::new(sink);
        self
    }

    /// Sets how many bytes one entry may log, 1 MiB by default. The rest is dropped, with a warning.
    pub fn log_limit(mut self, bytes: usize) -> Self {
        self.log.limit = bytes;
        self
    }

    /// Sets what is called, on the answering thread, when a [`Reply`](crate::Reply) is ready for the next
    /// [`advance_to`](Sandbox::advance_to).
    pub fn waker(self, waker: impl Fn() + Send + Sync + 'static) -> Self {
        Self { waker: Some(Box::new(waker)), ..self }
    }

    /// Seeds `math.random`. The default is 0, so that a script gives the same result each time.
    pub fn seed(self, seed: i32) -> Self {
        Self { seed, ..self }
    }

    /// Sets the date that `os.time` and `os.date` give while the clock is at zero. The default is the
    /// start of 1970.
    pub fn epoch(self, epoch: SystemTime) -> Self {
        let epoch = epoch.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        Self { epoch, ..self }
    }

    /// Has `prepare` called on the bare VM, before any Luau is loaded, as [`Lua::set_atoms`] needs.
    pub fn prepare(self, prepare: fn(&Lua) -> mlua::Result<()>) -> Self {
        Self { prepare: Some(prepare), ..self }
    }

    /// Starts the VM. It fails if the engine cannot be had, or the memory limit is too small for it.
    pub fn build(self) -> Result<Sandbox> {
        let engine = Selector::new(self.engine)?;
        // The `integer` library is always there, and the type checker takes its literals, such as `1i`.
        static INTEGERS: Once = Once::new();
        INTEGERS.call_once(|| {
            for flag in ["LuauIntegerType2", "LuauIntegerLibrary"] {
                Lua::set_fflag(flag, true).expect("our Luau has this flag");
            }
        });
        let mut options = LuaOptions::new();
        options.default_require = false;
        let failed = |error: mlua::Error| Error::new(ErrorKind::Runtime, error.to_string());
        // Dropping mlua's first handle collects twice, so it goes while there is next to nothing to collect.
        let lua = Lua::new_with(StdLib::NONE, options).map_err(failed)?.clone();
        lua.load_std_libs(StdLib::ALL_SAFE).map_err(failed)?;
        self.prepare.map_or(Ok(()), |prepare| prepare(&lua)).map_err(failed)?;
        let builtins = Builtins::keep(&lua).map_err(failed)?;
        let guard = Guard::install(&lua, Budget::new(self.limits.clone()));
        guard.set_limits(&self.limits.while_loading());
        guard.on_stop(|lua| Sandbox::of(lua).note_stop());
        let state = Rc::new(State {
            guard,
            builtins,
            engine,
            log: self.log,
            modules: Modules::new(self.resolver, self.loader),
            scheduler: Scheduler::new(self.waker),
            depth: Default::default(),
            prelude: Default::default(),
            journal: Default::default(),
            sources: Default::default(),
        });
        lua.set_app_data(state.clone());
        lua.set_failure_handler(crate::error::on_failure);

        let sandbox = Sandbox { state, lua };
        sandbox.enter(|_| {
            let prelude = Prelude::load(&sandbox, self.seed, self.epoch)?;
            sandbox.state.prelude.get_or_init(|| prelude);
            sandbox.seal_constants()
        })?;
        sandbox.set_limits(&self.limits);
        Ok(sandbox)
    }
}
