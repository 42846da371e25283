//! Keeps the VM's heap plus the bytes that Rust holds within the memory limit, not counting garbage.
//!
//! The room left before the next collection is split between the two. Whichever uses up its half asks
//! for a review, which splits the rest again, so neither has to look at the other as it grows.
//!
//! The limit counts objects, since a collection leaves holes in pages. The alarm and the ceiling, which the
//! allocator applies, count pages.

use std::cell::Cell;

use lanai_budget::{Budget, Exceeded, Limit};
use mlua::{InterruptHandle, Lua};

/// Even the smallest limit leaves room for a page of each size, and to report that it was reached.
const LEAST_OVERSHOOT: usize = 4 << 20;
/// With no limit, bytes held for garbage must still cause a collection at some point.
const FIRST_COLLECTION_WITHOUT_LIMIT: usize = 256 << 20;
const OWN_ALLOCATOR: &str = "a guarded VM uses mlua's allocator";

pub(super) struct Memory {
    budget: Budget,
    interrupt: InterruptHandle,
    /// The total at which garbage is next collected.
    collect_at: Cell<usize>,
    /// Whether a stopped script left more than the limit alive.
    overdrawn: Cell<bool>,
}

impl Memory {
    pub(super) fn install(lua: &Lua, budget: &Budget, interrupt: &InterruptHandle) -> Self {
        lua.set_allocation_limit(budget.limits().allocation).expect(OWN_ALLOCATOR);
        lua.halt_on_refused_allocation(interrupt).expect(OWN_ALLOCATOR);
        let collect_at = Cell::new(budget.memory_limit().unwrap_or(FIRST_COLLECTION_WITHOUT_LIMIT));
        let memory = Self {
            budget: budget.clone(),
            interrupt: interrupt.clone(),
            collect_at,
            overdrawn: Cell::new(false),
        };
        memory.split_room(lua);
        memory
    }

    /// Starts afresh under a new limit. What is over it is found out when the next entry ends, at the latest.
    pub(super) fn limit_changed(&self, lua: &Lua) {
        self.collect_at.set(self.budget.memory_limit().unwrap_or(FIRST_COLLECTION_WITHOUT_LIMIT));
        self.split_room(lua);
    }

    /// Collects if it is time to, and fails if what is left is over the limit.
    pub(super) fn review(&self, lua: &Lua) -> Result<(), Exceeded> {
        if self.is_due(lua) {
            let before = self.total(lua);
            if !lua.gc_collect_in_place() {
                // A chunk is loading. Until it has, only the ceiling applies.
                self.interrupt.arm();
                return if self.room_below_ceiling(lua) == 0 { Err(self.exceed()) } else { Ok(()) };
            }
            let live = self.total(lua);
            if live > self.limit() || self.room_below_ceiling(lua) == 0 {
                return Err(self.exceed());
            }
            self.schedule_collection(live, before.saturating_sub(live));
        }
        self.split_room(lua);
        Ok(())
    }

    /// Ends an entry: collects if no safepoint came in time, and clears up after a script that was stopped.
    pub(super) fn settle(&self, lua: &Lua) {
        let reached = self.budget.check().err().map(|exceeded| exceeded.limit);
        let stopped = matches!(reached, Some(Limit::Memory | Limit::Allocation))
            || self.is_due(lua) && self.review(lua).is_err();
        if !stopped && !self.overdrawn.get() {
            return;
        }
        lua.gc_collect_in_place();
        let live = self.total(lua);
        self.overdrawn.set(live > self.limit());
        // If too much is still alive, the host gets a little room in which to let go of it.
        if stopped || !self.overdrawn.get() {
            self.schedule_collection(live, usize::MAX);
            self.split_room(lua);
        }
    }

    /// Tells the budget of an allocation that the allocator refused.
    pub(super) fn note_refusal(&self, lua: &Lua) {
        let largest = self.budget.limits().allocation;
        match lua.take_refused_allocation() {
            Some(size) if size > largest && size <= self.limit() => {
                self.budget.exceed(Limit::Allocation, largest as u64);
            }
            Some(_) => _ = self.exceed(),
            None => {}
        }
    }

    /// What the compiler, whose memory is all freed again, may use.
    pub(super) fn room_below_ceiling(&self, lua: &Lua) -> usize {
        self.ceiling().saturating_sub(lua.used_memory()).saturating_sub(self.budget.held())
    }

    pub(super) fn exceed(&self) -> Exceeded {
        self.budget.exceed(Limit::Memory, self.limit() as u64)
    }

    fn is_due(&self, lua: &Lua) -> bool {
        let collect_at = self.collect_at.get();
        self.total(lua) >= collect_at - collect_at / 256 || self.room_below_ceiling(lua) == 0
    }

    /// A nearly full heap is given slack past the limit, or it would be collected at every allocation:
    /// more if it is making garbage, less if it is growing.
    fn schedule_collection(&self, live: usize, freed: usize) {
        self.collect_at.set(match self.budget.memory_limit() {
            Some(limit) => {
                limit.max(live.saturating_add(freed.saturating_mul(2).clamp(limit / 64, limit / 16)))
            }
            None => FIRST_COLLECTION_WITHOUT_LIMIT.max(live.saturating_mul(2)),
        });
    }

    fn split_room(&self, lua: &Lua) {
        let held = self.budget.held();
        let half =
            self.collect_at.get().saturating_sub(self.total(lua)).min(self.room_below_ceiling(lua)) / 2;
        self.budget.set_pressure_point(held.saturating_add(half));
        // Where the holes are larger than that half, the next new page fires the alarm.
        let alarm = lua.used_memory().max(lua.object_memory() + half);
        lua.set_memory_alarm(alarm, &self.interrupt).expect(OWN_ALLOCATOR);
        lua.set_collection_mark(self.collect_at.get().saturating_sub(held));
        lua.set_memory_limit(self.ceiling().saturating_sub(held).max(1)).expect(OWN_ALLOCATOR);
    }

    pub(super) fn total(&self, lua: &Lua) -> usize {
        lua.object_memory().saturating_add(self.budget.held())
    }

    fn limit(&self) -> usize {
        self.budget.memory_limit().unwrap_or(usize::MAX)
    }

    /// Nothing can be collected inside an allocation, so a heap full of garbage must fit beside one
    /// object as large as the limit.
    fn ceiling(&self) -> usize {
        self.limit().saturating_add(self.limit().max(LEAST_OVERSHOOT))
    }
}
