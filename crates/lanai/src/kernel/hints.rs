//! Catches a state that is indexed or put into a string without being called. Luau would print its address.

use std::rc::Rc;

use mlua::{Function, Lua, StackArgs, StackValue, Value};

use super::Kernel;
use super::getters::Getter;
use crate::wording::type_name;

fn getter_kind(kernel: &Kernel, value: &StackValue) -> mlua::Result<Option<&'static str>> {
    Ok(kernel.getters.kind_of(value)?.map(|kind| match kind {
        Getter::State => "a state",
        Getter::ReadOnly => "a memo or other getter",
    }))
}

fn refuse_index(kernel: &Kernel, args: &StackArgs) -> mlua::Result<String> {
    let key = args.get(1).to_value()?;
    let key = match key.as_string().filter(|name| name.as_bytes().len() <= 64) {
        Some(name) => format!("'{}'", name.to_string_lossy()),
        None => type_name(&key).into(),
    };
    let help = getter_kind(kernel, &args.get(0))?
        .map(|what| format!("; it is {what}, so call it first, as in item().name"));
    Err(mlua::Error::runtime(format!("attempt to index function with {key}{}", help.unwrap_or_default())))
}

fn refuse_getter(kernel: &Kernel, value: &StackValue) -> mlua::Result<()> {
    let Some(what) = getter_kind(kernel, value)? else { return Ok(()) };
    Err(mlua::Error::runtime(format!(
        "{what} was put into a string without being called: write count() rather than count, inside a \
         function so that the text stays live, as in ui.text {{ function() return `Count: {{count()}}` end }}"
    )))
}

fn to_string(kernel: &Kernel, args: &StackArgs) -> mlua::Result<String> {
    refuse_getter(kernel, &args.get(0))?;
    Ok(format!("function: {:#018x}", address(&args.get(0).to_value()?)))
}

fn refuse_concatenation(kernel: &Kernel, args: &StackArgs) -> mlua::Result<String> {
    let name =
        |value: StackValue| refuse_getter(kernel, &value).and_then(|()| Ok(type_name(&value.to_value()?)));
    let (left, right) = (name(args.get(0))?, name(args.get(1))?);
    Err(mlua::Error::runtime(format!("attempt to concatenate {left} with {right}")))
}

/// Gives functions a metatable. For all but getters, it does what Luau does without one.
pub(super) fn install(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<()> {
    type Method = fn(&Kernel, &StackArgs) -> mlua::Result<String>;
    let methods: [(_, Method); 3] =
        [("__tostring", to_string), ("__concat", refuse_concatenation), ("__index", refuse_index)];
    let metatable = lua.create_table()?;
    for (name, method) in methods {
        let kernel = kernel.clone();
        metatable.raw_set(name, lua.create_borrowed_function(move |_, args| method(&kernel, args))?)?;
    }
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
