//! Counts the work that a list's estimate cannot foresee, such as filling caches, in the estimate's unit.

use lanai_budget::{Budget, Exceeded, Limit};

const ALLOWED: usize = 1 << 30;

#[derive(Clone, Copy)]
pub(crate) struct Meter<'a> {
    pub(crate) budget: &'a Budget,
    pub(super) spent: usize,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { budget, spent: 0 }
    }

    /// Pays for work that takes as long as blending this many pixels.
    pub(crate) fn spend(&mut self, pixels: usize) -> Result<(), Exceeded> {
        self.spent = self.spent.saturating_add(pixels);
        self.budget.at_most(Limit::Paint, self.spent, ALLOWED)?;
        self.budget.check()
    }
}
