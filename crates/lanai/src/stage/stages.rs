//! The interfaces that are mounted in one VM. A host has one; a Luau test may have several.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use mlua::ExternalResult;

use super::Stage;

/// Each leaves a place in the list behind, and a node's id has room for this many.
const MAX_STAGES: usize = 1 << 15;

#[derive(Default)]
pub(crate) struct Stages(RefCell<Vec<Option<Rc<RefCell<Stage>>>>>);

impl Stages {
    pub(crate) fn all(&self) -> Ref<'_, Vec<Option<Rc<RefCell<Stage>>>>> {
        self.0.borrow()
    }

    pub(crate) fn get(&self, number: usize) -> Option<Rc<RefCell<Stage>>> {
        self.0.borrow().get(number)?.clone()
    }

    /// Adds the stage that `make` makes from its number. No number is given twice, so what is left over from
    /// a removed stage cannot be taken for part of a later one.
    pub(crate) fn add(
        &self,
        make: impl FnOnce(u16) -> Result<Stage, lanai_budget::Exceeded>,
    ) -> mlua::Result<Rc<RefCell<Stage>>> {
        let number = self.all().len();
        if number >= MAX_STAGES {
            return Err(mlua::Error::runtime(format!("at most {MAX_STAGES} interfaces can be mounted")));
        }
        let stage = Rc::new(RefCell::new(make(number as u16).into_lua_err()?));
        self.0.borrow_mut().push(Some(stage.clone()));
        Ok(stage)
    }

    pub(crate) fn remove(&self, stage: &Stage) {
        self.0.borrow_mut()[usize::from(stage.number)] = None;
    }
}
