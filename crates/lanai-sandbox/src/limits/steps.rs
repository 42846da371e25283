//! Turns what the VM counts, safepoints and bytes touched, into the budget's steps.

use std::cell::Cell;

use lanai_budget::Budget;
use mlua::Lua;

#[derive(Default)]
pub(super) struct Steps {
    /// Work that does not make a whole step yet.
    remainder: Cell<i64>,
}

impl Steps {
    pub(super) fn refill(&self, lua: &Lua, budget: &Budget) {
        lua.take_work();
        self.remainder.set(0);
        self.allow_the_rest(lua, budget);
    }

    pub(super) fn pay(&self, lua: &Lua, budget: &Budget, safepoints: i64) {
        let work = self.remainder.get() + lua.take_work() + safepoints * Lua::WORK_PER_STEP;
        let steps = (work / Lua::WORK_PER_STEP).max(0);
        self.remainder.set(work - steps * Lua::WORK_PER_STEP);
        if budget.charge(steps as u64).is_ok() {
            self.allow_the_rest(lua, budget);
        }
    }

    /// Has a built-in halt by itself at the first step that the budget cannot pay for.
    fn allow_the_rest(&self, lua: &Lua, budget: &Budget) {
        let steps = budget.steps_left().and_then(|left| i64::try_from(left).ok()).unwrap_or(i64::MAX);
        let work = steps.saturating_add(1).saturating_mul(Lua::WORK_PER_STEP);
        lua.set_work_limit(work.saturating_sub(self.remainder.get() + 1));
    }
}
