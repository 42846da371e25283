//! Text styles with everything inherited filled in, shared down the tree.

use std::rc::{Rc, Weak};

use lanai_budget::{Budget, Exceeded, Held};

use super::TextProps;
use crate::text::TextStyle;

/// The text style in force at a node.
#[derive(Default)]
pub(crate) struct Inherited {
    pub style: TextStyle,
    _held: Option<Held>,
}

/// What one set of text props last inherited from, and the result: a list's rows all ask the same.
#[derive(Default)]
pub(super) struct LastInherited {
    from: Weak<Inherited>,
    result: Weak<Inherited>,
}

impl LastInherited {
    #[inline]
    pub(super) fn get(&self, from: &Rc<Inherited>) -> Option<Rc<Inherited>> {
        if self.from.as_ptr() == Rc::as_ptr(from) { self.result.upgrade() } else { None }
    }

    #[inline(never)]
    pub(super) fn resolve(
        props: &TextProps,
        from: &Rc<Inherited>,
        budget: &Budget,
    ) -> Result<(Self, Rc<Inherited>), Exceeded> {
        let held = budget.lease(size_of::<Inherited>() + 2 * size_of::<usize>())?;
        let result = Rc::new(Inherited { style: props.over(&from.style), _held: Some(held) });
        Ok((Self { from: Rc::downgrade(from), result: Rc::downgrade(&result) }, result))
    }
}
