//! The two layers of globals.
//!
//! *Constants* are the standard library and what the host defines. They are frozen, so Luau resolves
//! `math.floor` or `ui.row` once, when a chunk is loaded. *Variables* are what scripts and the host
//! assign. The VM's own globals are only the constants, so a variable is never resolved early and can
//! never be stale.

use mlua::{FromLua, FromLuaMulti, Function, IntoLua, IntoLuaMulti, Lua, LuaString, Table, Value, Vector};

use crate::{Error, ErrorKind, Result, Sandbox};

/// They load code, reach other functions' environments, or drive the collector.
const REMOVED: [&str; 4] = ["collectgarbage", "getfenv", "loadstring", "setfenv"];

/// What the sandbox itself needs of the VM, taken before any script runs.
pub(crate) struct Builtins {
    pub constants: Table,
    pub variables: Table,
    pub debug_info: Function,
    pub tostring: Function,
    pub xpcall: Function,
}

impl Builtins {
    pub(crate) fn keep(lua: &Lua) -> mlua::Result<Self> {
        let constants = lua.globals();
        Ok(Self {
            variables: layer_over(lua, &constants)?,
            debug_info: constants.raw_get::<Table>("debug")?.raw_get("info")?,
            tostring: constants.raw_get("tostring")?,
            xpcall: constants.raw_get("xpcall")?,
            constants,
        })
    }
}

/// An empty environment that reads through to `below`.
pub(crate) fn layer_over(lua: &Lua, below: &Table) -> mlua::Result<Table> {
    let layer = lua.create_table()?;
    layer.set_metatable(Some(lua.create_table_from([("__index", below)])?))?;
    layer.set_safeenv(true);
    Ok(layer)
}

impl Sandbox {
    /// Adds a global that never changes, for scripts that are loaded from now on. It is as fast to reach
    /// as the standard library. A table is frozen, and so are the tables directly in it.
    ///
    /// Luau reads `name.a.b` once, as it loads a script. For a value whose fields change, such as a
    /// userdata with getters, use [`set_global`](Self::set_global).
    pub fn define(&self, name: &str, value: impl IntoLua) -> Result<()> {
        self.outside(|lua| {
            let value = value.into_lua(lua)?;
            if let Value::Table(table) = &value {
                freeze_with_children(table)?;
            }
            let constants = &self.state.builtins.constants;
            constants.set_readonly(false);
            let result = constants.raw_set(name, value);
            constants.set_readonly(true);
            constants.set_safeenv(true);
            result
        })
    }

    /// [Defines](Self::define) a global function. If it fails, the script gets `file:line: message`.
    pub fn define_function<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&Lua, A) -> mlua::Result<R> + 'static,
    ) -> Result<()> {
        self.define(name, self.outside(|lua| lua.create_function(function))?)
    }

    /// Sets a global variable, which scripts can read and assign. A constant's name is refused.
    pub fn set_global(&self, name: &str, value: impl IntoLua) -> Result<()> {
        if self.outside(|_| self.state.builtins.constants.contains_key(name))? {
            return Err(Error::new(ErrorKind::Runtime, format!("the global `{name}` is a constant")));
        }
        self.outside(|_| self.state.builtins.variables.raw_set(name, value))
    }

    /// Reads a global, as a script would. Globals that a module assigns are its own, and not seen here.
    pub fn global<V: FromLua>(&self, name: &str) -> Result<V> {
        self.outside(|_| self.state.builtins.variables.get(name))
    }

    /// Does work that runs no script code, and so is not an entry.
    pub(crate) fn outside<T>(&self, work: impl FnOnce(&Lua) -> mlua::Result<T>) -> Result<T> {
        work(&self.lua).map_err(|error| self.explain(&error))
    }

    /// Completes the standard library, and freezes it.
    pub(crate) fn seal_constants(&self) -> mlua::Result<()> {
        let (lua, constants) = (&self.lua, &self.state.builtins.constants);
        REMOVED.into_iter().try_for_each(|name| constants.raw_set(name, Value::Nil))?;
        constants.raw_set("require", lua.create_function(crate::modules::require)?)?;
        crate::log::install(lua, constants)?;

        for metatable in [lua.type_metatable::<LuaString>(), lua.type_metatable::<Vector>()].iter().flatten()
        {
            metatable.set_readonly(true);
        }
        freeze_with_children(constants)?;
        constants.set_safeenv(true);
        Ok(())
    }
}

fn freeze_with_children(table: &Table) -> mlua::Result<()> {
    table.set_readonly(true);
    table.for_each(|_: Value, child: Value| {
        if let Value::Table(child) = child {
            child.set_readonly(true);
        }
        Ok(())
    })
}
