//! Holds a VM to its [`Budget`].
//!
//! No hook runs while a script behaves. The watchdog, the allocator and `Budget::exceed` each halt the VM
//! from where they notice a limit, and the memory alarm arms one call of the interrupt, which collects.
//! Only a step limit or a profiler keeps the interrupt armed.

mod memory;
mod steps;
mod watchdog;

use std::cell::{Cell, OnceCell};
use std::rc::{Rc, Weak};

use lanai_budget::{Budget, Exceeded, Limit, Limits};
use mlua::chunk::Compiler;
use mlua::{InterruptHandle, Lua, WeakLua};

use memory::Memory;
use steps::Steps;
use watchdog::Timer;

/// Bytes of source that cost one step to compile.
const SOURCE_PER_STEP: usize = 4;

/// Enforces a [`Budget`] on one VM, for as long as the VM lives.
#[derive(Clone)]
pub struct Guard(Rc<Shared>);

type Hook = Box<dyn Fn(&Lua)>;

struct Shared {
    lua: WeakLua,
    budget: Budget,
    interrupt: InterruptHandle,
    memory: Memory,
    steps: Steps,
    /// Made when there first is a time limit.
    timer: OnceCell<Timer>,
    entered: Cell<bool>,
    on_stop: OnceCell<Hook>,
    on_safepoint: OnceCell<Hook>,
    stop_reported: Cell<bool>,
}

impl Guard {
    /// Takes over the interrupt and the memory limit of `lua`.
    ///
    /// # Panics
    ///
    /// If `lua` does not use mlua's allocator.
    pub fn install(lua: &Lua, budget: Budget) -> Self {
        let limits = budget.limits();
        let shared = Rc::new_cyclic(|this: &Weak<Shared>| {
            let this = this.clone();
            let interrupt =
                lua.set_interrupt_on_demand(move |lua| this.upgrade().is_some_and(|it| it.on_interrupt(lua)));
            Shared {
                lua: lua.weak(),
                memory: Memory::install(lua, &budget, &interrupt),
                steps: Steps::default(),
                timer: OnceCell::new(),
                budget: budget.clone(),
                interrupt,
                entered: Cell::new(false),
                on_stop: OnceCell::new(),
                on_safepoint: OnceCell::new(),
                stop_reported: Cell::new(false),
            }
        });
        lua.set_call_depth(limits.call_depth);

        let this = Rc::downgrade(&shared);
        budget.on_exceeded(move || {
            if let Some(this) = this.upgrade().filter(|this| this.entered.get()) {
                this.interrupt.halt();
            }
        });
        let this = Rc::downgrade(&shared);
        budget.on_pressure(move |budget| {
            match this.upgrade().and_then(|it| Some((it.lua.try_upgrade()?, it))) {
                Some((lua, this)) => this.memory.review(&lua),
                None => {
                    budget.at_most(Limit::Memory, budget.held(), budget.memory_limit().unwrap_or(usize::MAX))
                }
            }
        });
        lua.set_app_data(shared.clone());
        Self(shared)
    }

    /// Runs one entry from the host, with full steps and a fresh clock. Nested entries share the outer one's.
    ///
    /// If a limit was reached, that is the result, whatever `work` returned. The VM is usable afterwards.
    pub fn enter<T>(&self, work: impl FnOnce() -> T) -> Result<T, Exceeded> {
        let this = &*self.0;
        let lua = this.lua.try_upgrade();
        let entry = (!this.entered.get()).then(|| Entry::begin(this, lua.as_ref()));
        let value = work();
        if let Some(lua) = &lua {
            this.memory.note_refusal(lua);
            this.pay_steps(lua, 0);
        }
        if let (Some(entry), Some(lua)) = (entry, &lua) {
            drop(entry);
            this.memory.settle(lua);
        }
        this.budget.check().map(|()| value)
    }

    /// Takes the limits on time, steps and memory from `limits`. Time and steps apply from the next entry.
    pub fn set_limits(&self, limits: &Limits) {
        let Shared { budget, memory, lua, .. } = &*self.0;
        let memory_differs = budget.memory_limit() != limits.memory;
        budget.set_limits(limits);
        if let Some(lua) = lua.try_upgrade().filter(|_| memory_differs) {
            memory.limit_changed(&lua);
        }
    }

    /// Compiles `source` to bytecode, within the budget. Call it inside [`enter`](Self::enter).
    ///
    /// The inner error is a syntax error.
    pub fn compile(&self, compiler: &Compiler, source: &[u8]) -> Result<mlua::Result<Vec<u8>>, Exceeded> {
        let Shared { budget, memory, .. } = &*self.0;
        budget.at_most(Limit::SourceSize, source.len(), budget.limits().source_size)?;
        budget.charge((source.len() / SOURCE_PER_STEP) as u64)?;
        let lua = self.0.lua.upgrade();
        match compiler.compile_metered(&lua, source, memory.room_below_ceiling(&lua)) {
            Err(mlua::Error::MemoryError(_)) if !self.is_stopped() => Err(memory.exceed()),
            result => budget.check().map(|()| result),
        }
    }

    /// Stops the script as a limit would, until the outermost entry ends.
    pub fn halt(&self) {
        self.0.interrupt.halt();
    }

    /// Whether a limit or [`halt`](Self::halt) has stopped the current entry.
    pub fn is_stopped(&self) -> bool {
        self.0.interrupt.is_halted()
    }

    /// Has `hook` called where a script is stopped, once an entry, while [`Lua::inspect_stack`] still shows
    /// its stack. It is not called if no script was running. Only the first hook counts.
    pub fn on_stop(&self, hook: impl Fn(&Lua) + 'static) {
        self.0.on_stop.get_or_init(|| Box::new(hook));
    }

    /// Has `hook` called at each call, return and turn of a loop. Only the first hook counts.
    pub fn on_safepoint(&self, hook: impl Fn(&Lua) + 'static) {
        self.0.on_safepoint.get_or_init(|| Box::new(hook));
        self.0.interrupt.arm();
    }

    /// The budget that is enforced.
    pub fn budget(&self) -> &Budget {
        &self.0.budget
    }

    /// The VM's heap plus what Rust holds for the script, garbage included.
    pub fn memory_used(&self) -> usize {
        self.0.lua.try_upgrade().map_or(self.0.budget.held(), |lua| self.0.memory.total(&lua))
    }
}

impl Shared {
    /// Returns whether to stay armed.
    fn on_interrupt(&self, lua: &Lua) -> bool {
        let running = !self.interrupt.is_halted();
        if self.entered.get() {
            // A refusal halts the VM, so one that is running has had none.
            if !running {
                self.memory.note_refusal(lua);
            }
            self.pay_steps(lua, running.into());
            self.on_safepoint.get().filter(|_| running).inspect(|hook| hook(lua));
            if running && lua.memory_alarm().is_none() {
                // The budget keeps any failure, and has halted the VM.
                let _ = self.memory.review(lua);
            }
        }
        // If this call halted the VM, Luau calls once more, where an error handler would run.
        if !running && !self.stop_reported.replace(true) {
            self.on_stop.get().inspect(|hook| hook(lua));
        }
        self.stays_armed() && self.entered.get()
    }

    fn stays_armed(&self) -> bool {
        self.counts_steps() || self.on_safepoint.get().is_some()
    }

    fn counts_steps(&self) -> bool {
        self.budget.steps_left().is_some()
    }

    fn pay_steps(&self, lua: &Lua, safepoints: i64) {
        if self.counts_steps() {
            self.steps.pay(lua, &self.budget, safepoints);
        }
    }
}

/// The outermost entry. Dropping it, in a panic too, leaves nothing armed.
struct Entry<'a>(&'a Shared, Option<&'a Lua>);

impl<'a> Entry<'a> {
    fn begin(this: &'a Shared, lua: Option<&'a Lua>) -> Self {
        this.budget.reset();
        this.interrupt.reset();
        this.entered.set(true);
        this.stop_reported.set(false);
        if let Some(lua) = lua {
            // What the host did between entries is not the script's fault.
            lua.take_refused_allocation();
            if this.counts_steps() {
                this.steps.refill(lua, &this.budget);
            }
            if this.stays_armed() || lua.memory_alarm().is_none() {
                this.interrupt.arm();
            }
        }
        if let Some(allowed) = this.budget.time_limit() {
            this.timer
                .get_or_init(|| Timer::new(this.budget.expiry(), this.interrupt.clone()))
                .start(allowed);
        }
        Self(this, lua)
    }
}

impl Drop for Entry<'_> {
    fn drop(&mut self) {
        let Self(this, lua) = self;
        this.timer.get().inspect(|timer| timer.stop());
        lua.filter(|_| this.counts_steps()).inspect(|lua| lua.set_work_limit(i64::MAX));
        this.interrupt.reset();
        this.entered.set(false);
    }
}
