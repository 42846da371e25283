//! The files that a script names by their paths from its folder.

use std::rc::Rc;

use lanai_budget::{Budget, Limit};
use lanai_sandbox::Resolver;
use lanai_scene::InputError;
use mlua::ExternalError;

/// Looking a file up costs this many steps.
const STEPS_PER_FILE: u64 = 1000;

#[derive(Clone)]
pub(crate) struct Folder {
    files: Rc<dyn Resolver>,
    /// That of the entry script, as the resolver spells it.
    path: Rc<str>,
    pub(super) budget: Budget,
}

impl Folder {
    pub(crate) fn of_script(script: &str, files: Rc<dyn Resolver>, budget: Budget) -> Self {
        Self { path: script.rfind(['/', '\\']).map_or("", |end| &script[..=end]).into(), files, budget }
    }

    /// What the resolver calls a file, however the script spells it.
    pub(crate) fn path_of(&self, given: &str) -> Result<String, InputError> {
        if given.starts_with(std::path::is_separator) {
            return Err(InputError::Invalid("its path must start from the script's folder".into()));
        }
        Ok(lanai_sandbox::join_path(&self.path, given))
    }

    /// A file that is longer than `most` bytes may be cut off just after that many.
    pub(crate) fn read(&self, path: &str, most: usize) -> Result<Vec<u8>, InputError> {
        self.budget.charge(STEPS_PER_FILE)?;
        let allowed = self.budget.limits().allocation;
        let bytes =
            self.files.read(path, most.min(allowed)).map_err(|it| InputError::Invalid(it.to_string()))?;
        let bytes = bytes.ok_or_else(|| InputError::Invalid(format!("there is no file {path}")))?;
        self.budget.at_most(Limit::Allocation, bytes.len(), allowed)?;
        Ok(bytes)
    }
}

/// The error of a script whose image or font, which `what` says, cannot be loaded.
pub(crate) fn load_error(what: &str, given: &str, error: InputError) -> mlua::Error {
    match error {
        InputError::Exceeded(exceeded) => exceeded.into_lua_err(),
        InputError::Invalid(cause) => {
            mlua::Error::runtime(format!("cannot load the {what} '{given}': {cause}"))
        }
    }
}
