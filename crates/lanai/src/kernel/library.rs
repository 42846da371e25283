//! The `ui` table. Each member is made when a script first asks for it, so that a VM pays only for what
//! its script uses. Luau looks `ui.row` up once, as it loads the script.

use std::rc::Rc;

use mlua::{Function, IntoLua, Lua, Table, Value};

use super::{Kernel, Member};
use crate::element::Element;
use crate::props::did_you_mean;
use crate::theme::Theme;

/// The members that are Luau, by module.
const FROM_LUAU: &[(&str, &[&str])] = &[
    ("reactive", &["state", "memo", "effect", "batch", "cleanup", "untrack", "context", "is_state"]),
    ("selector", &["selector"]),
    ("flow", &["show", "each", "boundary"]),
    ("animation", &["tween", "spring"]),
    ("theming", &["theme"]),
];

pub(super) fn constructor(lua: &Lua, kernel: &Rc<Kernel>, element: Element) -> mlua::Result<Function> {
    let kernel = kernel.clone();
    lua.create_borrowed_function(move |lua, args| {
        let factory = &kernel.factory;
        Ok(factory.wrap(factory.construct(lua, element, &args.get(0))?))
    })
}

/// Each member that is Luau, with its module.
fn in_luau() -> impl Iterator<Item = (&'static str, &'static str)> {
    FROM_LUAU.iter().flat_map(|(module, names)| names.iter().map(move |name| (*module, *name)))
}

impl Kernel {
    pub(crate) fn member_names(&self) -> impl Iterator<Item = &'static str> {
        let own =
            Element::public().map(Element::name).chain(in_luau().map(|(_, name)| name)).chain(["themes"]);
        own.chain(self.added_members().map(|(name, _)| *name))
    }
}

fn member(lua: &Lua, kernel: &Rc<Kernel>, name: &[u8]) -> mlua::Result<Value> {
    if let Some(element) = Element::public().find(|element| element.name().as_bytes() == name) {
        return constructor(lua, kernel, element)?.into_lua(lua);
    }
    let export = |module, name: &str| lua.convert::<Table>(kernel.require(lua, module)?)?.raw_get(name);
    if let Some((module, name)) = in_luau().find(|(_, known)| known.as_bytes() == name) {
        return export(module, name);
    }
    match kernel.added_members().find(|(known, _)| known.as_bytes() == name) {
        Some((name, Member::Luau(module))) => export(module, name),
        Some((_, Member::Rust(make))) => make(lua, kernel)?.into_lua(lua),
        None if name == b"themes" => {
            let themes = [("light", Theme::LIGHT.to_table(lua)?), ("dark", Theme::DARK.to_table(lua)?)];
            let themes = lua.create_table_from(themes)?;
            themes.set_readonly(true);
            themes.into_lua(lua)
        }
        None => {
            let shown = String::from_utf8_lossy(&name[..name.len().min(60)]);
            Err(mlua::Error::runtime(format!(
                "ui has no '{shown}'{}",
                did_you_mean(name, kernel.member_names())
            )))
        }
    }
}

/// A frozen table that makes each of its members once, when it is first indexed.
pub(super) fn lazy_table(
    lua: &Lua,
    make: impl Fn(&Lua, &[u8]) -> mlua::Result<Value> + 'static,
) -> mlua::Result<Table> {
    let index = lua.create_borrowed_function(move |lua, args| {
        let (table, key) = (args.get(0).get::<Table>()?, args.get(1));
        let Some(name) = key.as_bytes() else { return Ok(Value::Nil) };
        let value = make(lua, name)?;
        table.set_readonly(false);
        let stored = table.raw_set(&key, &value);
        table.set_readonly(true);
        stored.map(|()| value)
    })?;
    let metatable =
        lua.create_table_from([("__index", Value::Function(index)), ("__metatable", Value::Boolean(false))])?;
    let table = lua.create_table()?;
    table.set_metatable(Some(metatable))?;
    table.set_readonly(true);
    Ok(table)
}

pub(super) fn create(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Table> {
    let kernel = kernel.clone();
    lazy_table(lua, move |lua, name| member(lua, &kernel, name))
}
