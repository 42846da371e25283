//! Estimates what a list costs to draw, since no renderer can be stopped halfway.

use lanai_budget::{Budget, Exceeded};

use super::{DisplayList, Rect};

impl DisplayList {
    /// Pays for the list's items.
    pub fn check_cost(&self, _viewport: Rect, budget: &Budget) -> Result<(), Exceeded> {
        budget.charge(self.items().len() as u64)
    }
}
