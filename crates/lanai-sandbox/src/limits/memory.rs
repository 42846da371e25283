//! Keeps the VM's heap plus the bytes that Rust holds within the memory limit, not counting garbage.
//!
//! The room left before the next collection is split between the two. Whichever uses up its half asks
//! for a review, which splits the rest again, so neither has to look at the other as it grows.

use std::cell::Cell;

use lanai_budget::{Budget, Exceeded, Limit};
use mlua::{InterruptHandle, Lua};

/// Even the smallest limit leaves this much in which to report that it was reached.
const LEAST_OVERSHOOT: usize = 1 << 20;
/// With no limit, bytes held for garbage must still cause a collection at some point.
const FIRST_COLLECTION_WITHOUT_LIMIT: usize = 256 << 20;
const OWN_ALLOCATOR: &str = "a guarded VM uses mlua's allocator";

pub(super) struct Memory {
    budget: Budget,
    interrupt: InterruptHandle,
    /// The total at which garbage is next collected.
    collect_at: Cell<usize>,
}

impl Memory {
    pub(super) fn install(lua: &Lua, budget: &Budget, interrupt: &InterruptHandle) -> Self {
        lua.set_allocation_limit(budget.limits().allocation).expect(OWN_ALLOCATOR);
        lua.halt_on_refused_allocation(interrupt).expect(OWN_ALLOCATOR);
        let collect_at = Cell::new(budget.limits().memory.unwrap_or(FIRST_COLLECTION_WITHOUT_LIMIT));
        let memory = Self { budget: budget.clone(), interrupt: interrupt.clone(), collect_at };
        memory.split_room(lua);
        memory
    }

    /// Collects if it is time to, and fails if what is left is over the limit.
    pub(super) fn review(&self, lua: &Lua) -> Result<(), Exceeded> {
        let (before, collect_at) = (self.total(lua), self.collect_at.get());
        if before >= collect_at - collect_at / 256 {
            lua.gc_collect_in_place();
            let live = self.total(lua);
            if live > self.limit() {
                return Err(self.exceed());
            }
            self.schedule_collection(live, before.saturating_sub(live));
        }
        self.split_room(lua);
        Ok(())
    }

    /// Ends an entry: answers an alarm that no safepoint did, and clears up after a script that was stopped.
    pub(super) fn settle(&self, lua: &Lua) {
        let reached = self.budget.check().err().map(|exceeded| exceeded.limit);
        let over = matches!(reached, Some(Limit::Memory | Limit::Allocation));
        if over {
            lua.gc_collect_in_place();
        }
        if over || lua.memory_alarm().is_none() && self.review(lua).is_err() {
            // The script may still hold too much. The host gets a little room in which to let go of it.
            self.schedule_collection(self.total(lua), usize::MAX);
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
        self.ceiling().saturating_sub(self.total(lua))
    }

    pub(super) fn exceed(&self) -> Exceeded {
        self.budget.exceed(Limit::Memory, self.limit() as u64)
    }

    /// A nearly full heap is given slack past the limit, or it would be collected at every allocation:
    /// more if it is making garbage, less if it is growing.
    fn schedule_collection(&self, live: usize, freed: usize) {
        self.collect_at.set(match self.budget.limits().memory {
            Some(limit) => {
                limit.max(live.saturating_add(freed.saturating_mul(2).clamp(limit / 64, limit / 16)))
            }
            None => FIRST_COLLECTION_WITHOUT_LIMIT.max(live.saturating_mul(2)),
        });
    }

    fn split_room(&self, lua: &Lua) {
        let (heap, held) = (lua.used_memory(), self.budget.held());
        let half = self.collect_at.get().saturating_sub(heap.saturating_add(held)) / 2;
        self.budget.set_pressure_point(held.saturating_add(half));
        lua.set_memory_alarm(heap + half, &self.interrupt).expect(OWN_ALLOCATOR);
        lua.set_memory_limit(self.ceiling().saturating_sub(held).max(1)).expect(OWN_ALLOCATOR);
    }

    fn total(&self, lua: &Lua) -> usize {
        lua.used_memory().saturating_add(self.budget.held())
    }

    fn limit(&self) -> usize {
        self.budget.limits().memory.unwrap_or(usize::MAX)
    }

    /// Nothing can be collected inside an allocation, so a heap full of garbage must fit beside one
    /// object as large as the limit.
    fn ceiling(&self) -> usize {
        self.limit().saturating_add(self.limit().max(LEAST_OVERSHOOT))
    }
}
