//! `ui.lowercase`, and a select's type-ahead, which needs it.

use std::rc::Rc;

use mlua::{ExternalResult, Function, Lua, LuaString, StackArgs};

use crate::kernel::{Extension, Kernel, Member, Module, Natives, luau_module};
use crate::wording::describe;

pub(super) static EXTENSION: Extension =
    Extension { members: &[("lowercase", Member::Rust(member))], modules: &[&TYPE_AHEAD] };
static TYPE_AHEAD: Module = luau_module!("controls/type_ahead", Some(add_natives));

fn add_natives(natives: &Natives) -> mlua::Result<()> {
    natives.add("lowercase", lowercase)
}

fn member(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Function> {
    let kernel = kernel.clone();
    lua.create_borrowed_function(move |lua, args| lowercase(&kernel, lua, args))
}

fn lowercase(kernel: &Kernel, lua: &Lua, args: &StackArgs) -> mlua::Result<LuaString> {
    let (given, budget) = (args.get(0), &kernel.factory.budget);
    let wrong = || mlua::Error::runtime(format!("ui.lowercase takes a string, not {}", describe(&given)));
    let text = given.as_bytes().ok_or_else(wrong)?;
    let _held = budget.lease(2 * text.len()).into_lua_err()?;
    let mut lower = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        // Letter by letter, so that the start of a word gives the start of what the word gives.
        for letter in chunk.valid().chars().flat_map(char::to_lowercase) {
            budget.charge(1).into_lua_err()?;
            lower.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
        }
        budget.charge(1).into_lua_err()?;
        lower.extend_from_slice(chunk.invalid());
    }
    lua.create_string(lower)
}
