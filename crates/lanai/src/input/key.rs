//! A key by what it means under the user's layout.

use std::fmt;

use super::Modifiers;

/// The names that may be written in any case.
const COMMON_KEYS: &str = "Enter Return Tab Space Escape Esc Backspace Delete Insert Home End PageUp PageDown \
                           Left Right Up Down ArrowLeft ArrowRight ArrowUp ArrowDown \
                           F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

/// What a physical key has on it on a US keyboard.
fn us_character(code: &str, shift: bool) -> Option<&str> {
    let (both, at) = match code {
        "Backquote" => ("`~", 0),
        "Minus" => ("-_", 0),
        "Equal" => ("=+", 0),
        "BracketLeft" => ("[{", 0),
        "BracketRight" => ("]}", 0),
        "Backslash" => ("\\|", 0),
        "Semicolon" => (";:", 0),
        "Quote" => ("'\"", 0),
        "Comma" => (",<", 0),
        "Period" => (".>", 0),
        "Slash" => ("/?", 0),
        _ => match code.strip_prefix("Digit") {
            Some(digit) => ("0)1!2@3#4$5%6^7&8*9(", 2 * usize::from(digit.parse::<u8>().ok()?)),
            None => return code.strip_prefix("Key"),
        },
    };
    both.get(at + usize::from(shift)..)?.get(..1)
}

/// A key with its modifiers. It displays as `on_key` handlers see it: `Ctrl+Shift+S`, `Enter`, `a`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    pub(crate) name: String,
    pub(crate) modifiers: Modifiers,
    pub(crate) is_repeat: bool,
}

impl Key {
    /// A key by its name on the web (`"Enter"`, `"ArrowLeft"`, `"F5"`), or by the character that it types.
    pub fn new(name: &str, modifiers: Modifiers) -> Self {
        let mut key = Self { name: String::new(), modifiers, is_repeat: false };
        key.name = match name {
            " " => "Space".into(),
            "Left" | "Right" | "Up" | "Down" => format!("Arrow{name}"),
            "Esc" => "Escape".into(),
            "Return" | "NumpadEnter" => "Enter".into(),
            "Menu" => "ContextMenu".into(),
            _ if name.chars().count() == 1 && (key.is_shortcut() || modifiers.shift) => name.to_uppercase(),
            _ => name.into(),
        };
        key
    }

    /// Reads the form that it displays in. Gives `None` for a modifier that there is not, or no key.
    /// `Mod` is Cmd on macOS, and Ctrl elsewhere.
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_for(text, cfg!(target_os = "macos"))
    }

    pub(crate) fn parse_for(mut text: &str, is_mac: bool) -> Option<Self> {
        let mut modifiers = Modifiers::default();
        while let Some((modifier, rest)) = text.split_once('+').filter(|(modifier, _)| !modifier.is_empty()) {
            *match &*modifier.to_ascii_lowercase() {
                "ctrl" | "control" => &mut modifiers.ctrl,
                "alt" => &mut modifiers.alt,
                "shift" => &mut modifiers.shift,
                "meta" | "cmd" => &mut modifiers.meta,
                "mod" if is_mac => &mut modifiers.meta,
                "mod" => &mut modifiers.ctrl,
                _ => return None,
            } = true;
            text = rest;
        }
        let text = if text.eq_ignore_ascii_case("Del") { "Delete" } else { text };
        let name = COMMON_KEYS.split(' ').find(|name| name.eq_ignore_ascii_case(text)).unwrap_or(text);
        (!name.is_empty()).then(|| Self::new(name, modifiers))
    }

    /// Says whether the press comes from the key being held.
    #[must_use]
    pub fn repeated(self, is_repeat: bool) -> Self {
        Self { is_repeat, ..self }
    }

    pub(super) fn is_shortcut(&self) -> bool {
        self.modifiers.ctrl || self.modifiers.alt || self.modifiers.meta
    }

    fn character(&self) -> Option<&str> {
        let text = if self.name == "Space" { " " } else { &self.name };
        (text.chars().count() == 1).then_some(text)
    }

    /// Whether text may follow it. Some keyboards type with Alt.
    pub(crate) fn may_type(&self) -> bool {
        self.character().is_some() && (self.modifiers.alt || !self.is_shortcut())
    }

    /// Under a layout with no Latin letters, a shortcut goes by its physical key.
    pub(super) fn with_latin_letter(&self, code: &str, is_mac: bool) -> Self {
        const LAST_LATIN: char = '\u{24f}';
        let is_foreign = self.is_shortcut()
            && self.character().is_some_and(|it| it.chars().all(|it| it > LAST_LATIN && !it.is_whitespace()));
        // Characters are typed with Option on a Mac, and with Ctrl and Alt together elsewhere.
        let Modifiers { ctrl, alt, shift, meta } = self.modifiers;
        let may_be_typed = alt && !meta && ctrl != is_mac;
        let latin = us_character(code, shift).filter(|_| is_foreign && !may_be_typed);
        Self { name: latin.unwrap_or(&self.name).to_owned(), ..*self }
    }

    /// Ctrl+Shift+1 comes as Ctrl+Shift+!, or whatever else the layout has there. This gives it its digit back.
    pub(super) fn unshifted(&self, code: &str) -> Option<Self> {
        let digit = code.strip_prefix("Digit").filter(|_| self.is_shortcut() && self.modifiers.shift)?;
        Some(Self { name: digit.to_owned(), ..*self })
    }

    /// What the key types on a keyboard with no input method.
    pub(crate) fn typed(&self) -> Option<&str> {
        self.character().filter(|_| !self.is_shortcut())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Modifiers { ctrl, alt, shift, meta } = self.modifiers;
        // A character already shows whether Shift was held.
        let shift = shift && (self.typed().is_none() || self.name == "Space");
        for (is_held, name) in [(ctrl, "Ctrl+"), (alt, "Alt+"), (shift, "Shift+"), (meta, "Meta+")] {
            f.write_str(if is_held { name } else { "" })?;
        }
        f.write_str(&self.name)
    }
}
