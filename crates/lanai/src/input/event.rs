//! The input that a host passes in.

use std::fmt;

/// Something that the user did. Points are in logical pixels from the interface's top left corner.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are coordinates, or explained with their variant")]
pub enum Input {
    /// The pointer is at a new point. While a button is held, send this from outside the interface too.
    PointerMoved { x: f32, y: f32 },
    /// A button went down where the pointer is.
    PointerDown(Button, Modifiers),
    /// A button came up.
    PointerUp(Button),
    /// The pointer has left the interface.
    PointerLeft,
    /// The wheel turned, by a distance in pixels. A positive `dy` scrolls towards the end.
    Wheel { dx: f32, dy: f32 },
    /// A key went down. A gamepad drives the interface with the arrow keys, Enter and Escape.
    Key(Key),
    /// Text was typed, or an input method has committed it. Send it after the key that typed it.
    Text(String),
    /// An input method's unfinished text, with a byte offset for the caret. Empty text ends it.
    Compose { text: String, caret: usize },
    /// The window has lost focus: whatever is held down is let go, with no click or drop.
    Cancel,
    /// Focus has gone to something of the host's, so no node has it.
    Blur,
    /// A screen reader acts on a node of [`Ui::accessibility`](crate::Ui::accessibility).
    Action(accesskit::ActionRequest),
}

/// A button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// Usually the left one, or a touch.
    Primary,
    /// Any other. It closes menus, and does not click.
    Other,
}

/// The modifier keys that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "named as the keys are")]
pub struct Modifiers {
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
    /// Command or the Windows key.
    pub meta: bool,
}

/// The names that may be written in any case.
const COMMON_KEYS: &str = "Enter Return Tab Space Escape Esc Backspace Delete Insert Home End PageUp PageDown \
                           Left Right Up Down ArrowLeft ArrowRight ArrowUp ArrowDown";

/// A key with its modifiers. It displays as `on_key` handlers see it: `Ctrl+Shift+S`, `Enter`, `a`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    pub(super) name: String,
    pub(super) modifiers: Modifiers,
    pub(super) is_repeat: bool,
}

impl Key {
    /// A key by its name on the web (`"Enter"`, `"ArrowLeft"`, `"F5"`), or by the character that it types.
    pub fn new(name: &str, modifiers: Modifiers) -> Self {
        let mut key = Self { name: String::new(), modifiers, is_repeat: false };
        key.name = match name {
            " " => "Space".into(),
            "Left" | "Right" | "Up" | "Down" => format!("Arrow{name}"),
            "Esc" => "Escape".into(),
            "Return" => "Enter".into(),
            _ if name.chars().count() == 1 && (key.is_shortcut() || modifiers.shift) => name.to_uppercase(),
            _ => name.into(),
        };
        key
    }

    /// Reads the form that it displays in. Gives `None` for a modifier that there is not, or no key.
    pub fn parse(mut text: &str) -> Option<Self> {
        let mut modifiers = Modifiers::default();
        while let Some((modifier, rest)) = text.split_once('+').filter(|(modifier, _)| !modifier.is_empty()) {
            *match &*modifier.to_ascii_lowercase() {
                "ctrl" | "control" => &mut modifiers.ctrl,
                "alt" => &mut modifiers.alt,
                "shift" => &mut modifiers.shift,
                "meta" | "cmd" => &mut modifiers.meta,
                _ => return None,
            } = true;
            text = rest;
        }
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

    /// What the key types on a keyboard with no input method.
    pub(crate) fn typed(&self) -> Option<&str> {
        let text = if self.name == "Space" { " " } else { &self.name };
        (!self.is_shortcut() && text.chars().count() == 1).then_some(text)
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

/// Where inputs copy text to and paste it from. Scripts cannot reach it.
pub trait Clipboard {
    /// The text that is on the clipboard.
    fn get(&mut self) -> Option<String>;
    /// Puts text on the clipboard.
    fn set(&mut self, text: &str);
}

/// A clipboard of the interface's own, which is the default.
impl Clipboard for Option<String> {
    fn get(&mut self) -> Option<String> {
        self.clone()
    }

    fn set(&mut self, text: &str) {
        *self = Some(text.to_owned());
    }
}
