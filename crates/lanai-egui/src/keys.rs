//! Gives egui's keys the names that they have in a window.

use lanai::{Input, Key, Modifiers};

pub(crate) fn modifiers(held: egui::Modifiers) -> Modifiers {
    Modifiers { ctrl: held.ctrl, alt: held.alt, shift: held.shift, meta: held.mac_cmd }
}

/// The web's code for a physical key.
pub(crate) fn code(key: egui::Key) -> String {
    match (key, key.name()) {
        (egui::Key::Equals, _) => "Equal".into(),
        (egui::Key::OpenBracket, _) => "BracketLeft".into(),
        (egui::Key::CloseBracket, _) => "BracketRight".into(),
        (egui::Key::Backtick, _) => "Backquote".into(),
        (_, name @ ("Up" | "Down" | "Left" | "Right")) => format!("Arrow{name}"),
        (_, name) if name.len() > 1 => name.replace("Super", "Meta"),
        (_, name) if name.starts_with(char::is_numeric) => format!("Digit{name}"),
        (_, name) => format!("Key{name}"),
    }
}

/// egui has keys for only some characters, so the text that a key has `typed` names it best. A modifier is no key.
pub(crate) fn logical(key: egui::Key, typed: Option<&str>, held: egui::Modifiers) -> Option<Key> {
    let name = match (key, key.symbol_or_name()) {
        _ if ["Shift", "Control", "Alt", "Super"].iter().any(|it| key.name().starts_with(it)) => return None,
        (egui::Key::Minus, _) => "-".into(),
        (egui::Key::Quote, _) => "'".into(),
        (_, symbol) if symbol.len() == 1 => symbol.to_ascii_lowercase(),
        _ => key.name().to_owned(),
    };
    Some(Key::new(typed.filter(|text| text.chars().count() == 1).unwrap_or(&name), modifiers(held)))
}

/// The key behind a copy, cut or paste, which egui does not pass on, and then the modifiers that are truly held.
pub(crate) fn shortcut(letter: &str, held: Modifiers) -> Vec<Input> {
    let key = Key::parse(&format!("Mod+{letter}")).map(Input::Key);
    key.into_iter().chain([Input::Modifiers(held)]).collect()
}

pub(crate) fn tab(shift: bool) -> Input {
    Input::Key(Key::new("Tab", Modifiers { shift, ..Modifiers::default() }))
}
