//! Loads the Luau modules.

use std::rc::Rc;

use lanai_sandbox::Sandbox;
use mlua::{Function, Lua, Table, Value};

use super::{Kernel, Module, luau_module, natives};

macro_rules! modules {
    ($($name:literal)*) => {
        static MODULES: [Module; [$($name),*].len()] = [$(luau_module!($name)),*];
    };
}

modules! {
    "native" "runtime" "scope" "graph" "live" "effect" "reactive" "selector" "tasks" "events" "mount" "root" "keyed" "flow"
    "animation" "theming" "keeping" "packing"
    "controls/settings" "controls/looks" "controls/button" "controls/canvas" "controls/checkbox" "controls/input"
    "controls/overlay" "controls/progress" "controls/select" "controls/slider"
}

/// The last part of a module's path. No two modules share one.
fn stem(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, stem)| stem)
}

impl Kernel {
    pub(crate) fn has_loaded(&self, path: &str) -> bool {
        self.loaded(path).is_some()
    }

    fn loaded(&self, path: &str) -> Option<Value> {
        let stem = stem(path);
        self.modules.borrow().iter().find(|(name, _)| *name == stem).map(|(_, value)| value.clone())
    }

    pub(super) fn function(
        self: &Rc<Self>,
        lua: &Lua,
        module: &'static str,
        name: &'static str,
    ) -> mlua::Result<Function> {
        if let Some((_, function)) =
            self.functions.borrow().iter().find(|(known, _)| *known == [module, name])
        {
            return Ok(function.clone());
        }
        let function: Function = lua.convert::<Table>(self.require(lua, module)?)?.raw_get(name)?;
        self.functions.borrow_mut().push(([module, name], function.clone()));
        Ok(function)
    }

    pub(super) fn require(self: &Rc<Self>, lua: &Lua, path: &str) -> mlua::Result<Value> {
        if let Some(value) = self.loaded(path) {
            return Ok(value);
        }
        let module =
            MODULES.iter().chain(self.added_modules()).find(|module| stem(module.path) == stem(path));
        let module = module.ok_or_else(|| mlua::Error::runtime(format!("no built-in module '{path}'")))?;
        let Some((require, natives)) = self.links.get() else {
            let kernel = self.clone();
            let require =
                lua.create_function(move |lua, path: mlua::BorrowedStr| kernel.require(lua, &path))?;
            let natives = natives::create(lua, self)?;
            self.links.get_or_init(|| (require, natives));
            super::hints::install(lua, self)?;
            // Whatever can own a task needs the scheduler's hooks in place.
            self.require(lua, "tasks")?;
            return self.require(lua, path);
        };
        let own = module.natives.map(|add| natives::of_module(lua, self, add)).transpose()?;
        let value: Value =
            Sandbox::of(lua).load_trusted(&module.chunk, (require, own.as_ref().unwrap_or(natives)))?;
        self.modules.borrow_mut().push((stem(module.path), value.clone()));
        Ok(value)
    }
}
