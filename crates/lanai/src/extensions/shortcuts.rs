//! `ui.shortcut` and `ui.key_name`.

use crate::input::Key;
use crate::kernel::{Extension, Member, Module, Natives, luau_module};
use crate::wording::describe;

pub(super) static EXTENSION: Extension = Extension {
    members: &[("shortcut", Member::Luau("shortcuts")), ("key_name", Member::Luau("shortcuts"))],
    modules: &[&SHORTCUTS],
};
static SHORTCUTS: Module = luau_module!("shortcuts", Some(add_natives));

/// Longer than any key with all its modifiers.
const MAX_KEY: usize = 64;

fn add_natives(natives: &Natives) -> mlua::Result<()> {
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
