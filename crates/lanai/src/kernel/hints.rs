//! Catches a state that is indexed or put into a string without being called. Luau would print its address.

use mlua::{Function, Lua, Value};

use crate::place::is_script;
use crate::props::type_name;

/// The name that a function has in our own Luau, where those of states and getters tell them apart.
pub(super) fn built_in_name(value: &Value) -> Option<String> {
    let info = value.as_function()?.info();
    info.name.filter(|_| info.short_src.is_some_and(|label| !is_script(&label)))
}

fn getter_kind(value: &Value) -> Option<&'static str> {
    match &*built_in_name(value)? {
        "state" => Some("a state"),
        "getter" => Some("a memo or other getter"),
        _ => None,
    }
}

fn refuse_index(_: &Lua, (function, key): (Value, Value)) -> mlua::Result<()> {
    let key = match key.as_string().filter(|name| name.as_bytes().len() <= 64) {
        Some(name) => format!("'{}'", name.to_string_lossy()),
        None => type_name(&key).into(),
    };
    let help =
        getter_kind(&function).map(|what| format!("; it is {what}, so call it first, as in item().name"));
    Err(mlua::Error::runtime(format!("attempt to index function with {key}{}", help.unwrap_or_default())))
}

fn refuse_getter(value: &Value) -> mlua::Result<()> {
    let Some(what) = getter_kind(value) else { return Ok(()) };
    Err(mlua::Error::runtime(format!(
        "{what} was put into a string without being called: write count() rather than count, inside a \
         function so that the text stays live, as in ui.text {{ function() return `Count: {{count()}}` end }}"
    )))
}

/// Gives functions a metatable. For all but getters, it does what Luau does without one.
pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let metatable = lua.create_table()?;
    let to_string = |_: &Lua, value: Value| {
        refuse_getter(&value).map(|()| format!("function: {:#018x}", address(&value)))
    };
    let concatenate = |_: &Lua, (left, right): (Value, Value)| -> mlua::Result<()> {
        refuse_getter(&left).and(refuse_getter(&right))?;
        let (left, right) = (type_name(&left), type_name(&right));
        Err(mlua::Error::runtime(format!("attempt to concatenate {left} with {right}")))
    };
    metatable.raw_set("__tostring", lua.create_function(to_string)?)?;
    metatable.raw_set("__concat", lua.create_function(concatenate)?)?;
    metatable.raw_set("__index", lua.create_function(refuse_index)?)?;
    metatable.raw_set("__metatable", false)?;
    lua.set_type_metatable::<Function>(Some(metatable));
    Ok(())
}

/// Tells functions apart without giving away where they are in the host's memory.
fn address(value: &Value) -> u64 {
    use std::hash::BuildHasher;
    static KEYS: std::sync::LazyLock<std::hash::RandomState> = std::sync::LazyLock::new(Default::default);
    KEYS.hash_one(value.to_pointer())
}
