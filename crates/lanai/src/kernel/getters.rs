//! Tells states and other getters from a script's own functions.

use std::cell::RefCell;

use mlua::{Function, StackValue};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Getter {
    State,
    ReadOnly,
}

/// One closure of each Luau function that makes getters. It keeps the address of their shared body from reuse.
#[derive(Default)]
pub(super) struct Getters(RefCell<Vec<(usize, Getter, Function)>>);

impl Getters {
    /// Says that `sample`, and every other closure of its function, is a getter of this kind.
    pub(super) fn mark(&self, sample: &StackValue, kind: Getter) -> mlua::Result<()> {
        if self.kind_of(sample)?.is_none() {
            self.0.borrow_mut().push((sample.function_body()?.addr(), kind, sample.get()?));
        }
        Ok(())
    }

    pub(super) fn kind_of(&self, value: &StackValue) -> mlua::Result<Option<Getter>> {
        let body = value.function_body()?.addr();
        Ok(self.0.borrow().iter().find(|(known, ..)| *known == body).map(|&(_, kind, _)| kind))
    }
}
