//! The styles that a template's nodes last had, so that the next node with the same skin, states, live tables and
//! theme need not go through its layers.

use std::cell::RefCell;

use lanai_budget::{Budget, Exceeded, Held};
use lanai_scene::StyleRef;

const KEPT: usize = 4;

/// All that decides a node's style besides its template, and then zeros.
pub(crate) type VariantKey = [u64; 6];

#[derive(Default)]
pub(crate) struct Variants(RefCell<Vec<Variant>>);

struct Variant {
    key: VariantKey,
    style: StyleRef,
    _held: Held,
}

impl Variants {
    #[inline]
    pub(crate) fn find(&self, key: &VariantKey) -> Option<StyleRef> {
        self.0.borrow().iter().find(|it| it.key == *key).map(|it| it.style.clone())
    }

    pub(crate) fn remember(
        &self,
        key: VariantKey,
        style: &StyleRef,
        budget: &Budget,
    ) -> Result<(), Exceeded> {
        let variant = Variant { key, style: style.clone(), _held: budget.lease(size_of::<Variant>())? };
        let mut all = self.0.borrow_mut();
        all.truncate(KEPT - 1);
        all.reserve_exact(1);
        all.insert(0, variant);
        Ok(())
    }
}
