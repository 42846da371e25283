//! `ui.viewport`, `ui.modifiers` and `ui.device`.

use mlua::{Lua, StackArgs};

use crate::input::{Driver, Environment, Modifiers};
use crate::kernel::{Extension, Member, Module, Natives, luau_module};

pub(super) static EXTENSION: Extension = Extension {
    members: &[("viewport", GETTER), ("modifiers", GETTER), ("device", GETTER)],
    modules: &[&ENVIRONMENT],
};
const GETTER: Member = Member::Luau("environment");
static ENVIRONMENT: Module = luau_module!("environment", Some(add_natives));

/// That of the stage in the first argument, or else of the newest. A test that has mounted nothing has none.
fn read(lua: &Lua, args: &StackArgs) -> ([f32; 2], Environment) {
    let driver = args.get(0).as_number().and_then(|root| Driver::of(lua, root));
    let driver = driver.or_else(|| Driver::all(lua).into_iter().next());
    driver.map_or(([800.0, 600.0], Environment::default()), |it| (it.stage().size, it.state().environment))
}

fn add_natives(natives: &Natives) -> mlua::Result<()> {
    natives.add("viewport", |_, lua, args| {
        let ([w, h], Environment { scale, safe_area: [top, right, bottom, left], .. }) = read(lua, args);
        Ok((w, h, scale, top, right, bottom, left))
    })?;
    natives.add("modifiers", |_, lua, args| {
        let Modifiers { ctrl, alt, shift, meta } = read(lua, args).1.modifiers;
        Ok((ctrl, alt, shift, meta))
    })?;
    natives.add("device", |_, lua, args| Ok(read(lua, args).1.device))
}
