//! The Rust functions that the Luau modules call. `luau/native.luau` has their types.

mod animation;
mod controls;
mod live;
mod themes;
mod tree;

use std::rc::Rc;

use mlua::{IntoLua, IntoLuaMulti, Lua, StackArgs, Table};

use super::Kernel;
use super::library::{constructor, lazy_table};
use crate::element::Element;

pub(crate) struct Natives<'a> {
    lua: &'a Lua,
    kernel: &'a Rc<Kernel>,
    table: Table,
}

impl Natives<'_> {
    pub(crate) fn add<R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&Kernel, &Lua, &StackArgs) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let kernel = self.kernel.clone();
        self.table
            .raw_set(name, self.lua.create_borrowed_function(move |lua, args| function(&kernel, lua, args))?)
    }
}

/// An argument that our own Luau always gives as a number.
pub(crate) fn number(args: &StackArgs, position: usize) -> f64 {
    args.get(position).as_number().unwrap_or_default()
}

pub(super) fn create(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Table> {
    let natives = Natives { lua, kernel, table: lua.create_table_with_capacity(0, 32)? };
    natives.table.raw_set("current", &kernel.factory.current)?;
    let shared = kernel.clone();
    let elements = lazy_table(lua, move |lua, name| {
        let element = Element::ALL.iter().find(|element| element.name().as_bytes() == name);
        element.map(|&element| constructor(lua, &shared, element)).transpose()?.into_lua(lua)
    })?;
    natives.table.raw_set("elements", elements)?;
    tree::add(&natives)?;
    live::add(&natives)?;
    themes::add(&natives)?;
    controls::add(&natives)?;
    animation::add(&natives)?;
    Ok(natives.table)
}

/// The natives that one module has to itself.
pub(super) fn of_module(
    lua: &Lua,
    kernel: &Rc<Kernel>,
    add: fn(&Natives) -> mlua::Result<()>,
) -> mlua::Result<Table> {
    let natives = Natives { lua, kernel, table: lua.create_table()? };
    add(&natives).map(|()| natives.table)
}
