//! `ui.shortcut` and `ui.key_name`.

use mlua::ExternalResult;

use super::read_id;
use crate::input::{Key, is_reachable};
use crate::kernel::{Extension, Member, Module, Natives, luau_module, number};
use crate::wording::describe;

pub(super) static EXTENSION: Extension = Extension {
    members: &[("shortcut", Member::Luau("shortcuts")), ("key_name", Member::Luau("shortcuts"))],
    modules: &[&SHORTCUTS],
};
static SHORTCUTS: Module = luau_module!("shortcuts", Some(add_natives));

/// Longer than any key with all its modifiers.
const MAX_KEY: usize = 64;

fn add_natives(natives: &Natives) -> mlua::Result<()> {
    natives.add("is_reachable", |kernel, _, args| {
        let given = args.get(1);
        let id = read_id(&given, "ui.shortcut's third argument must be a node's id")?.unwrap_or_default();
        kernel.with_node(number(args, 0), |stage, _| {
            let node = stage.find_id(id).into_lua_err()?.and_then(|node| stage.handle(node));
            Ok(node.is_some_and(|node| is_reachable(stage, node)))
        })
    })?;
    natives.add("key_name", |kernel, _, args| {
        let given = args.get(0);
        let text =
            given.as_bytes().filter(|text| text.len() <= MAX_KEY).and_then(|text| str::from_utf8(text).ok());
        let key = text.and_then(|text| Key::parse_for(text, kernel.is_mac.get()));
        // As in "Ctrl-L", which no key would ever match.
        let is_name = |name: &str| name.chars().count() == 1 || name.chars().all(char::is_alphanumeric);
        key.filter(|key| is_name(&key.name)).map(|key| key.to_string()).ok_or_else(|| {
            let help = "expected a key such as \"Mod+K\", \"F2\" or \"Ctrl+Shift+Z\"";
            mlua::Error::runtime(format!("{help}, not {}", describe(&given)))
        })
    })
}
