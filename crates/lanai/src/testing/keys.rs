//! Presses keys as a US keyboard would: each is a physical key, a key, and perhaps text.

use lanai_sandbox::Result;

use super::{Screen, failure};
use crate::input::{Input, Key, Modifiers, is_modifier};
use crate::wording::excerpt;

/// Longer than any key with all its modifiers.
const MAX_KEY: usize = 64;
const MAX_HELD: usize = 64;
/// The code of each key that has no letter, and what it types without and with Shift.
#[rustfmt::skip]
const SYMBOLS: [(&str, [&str; 2]); 21] = [
    ("Digit1", ["1", "!"]), ("Digit2", ["2", "@"]), ("Digit3", ["3", "#"]), ("Digit4", ["4", "$"]),
    ("Digit5", ["5", "%"]), ("Digit6", ["6", "^"]), ("Digit7", ["7", "&"]), ("Digit8", ["8", "*"]),
    ("Digit9", ["9", "("]), ("Digit0", ["0", ")"]), ("Minus", ["-", "_"]), ("Equal", ["=", "+"]),
    ("BracketLeft", ["[", "{"]), ("BracketRight", ["]", "}"]), ("Backslash", ["\\", "|"]),
    ("Semicolon", [";", ":"]), ("Quote", ["'", "\""]), ("Backquote", ["`", "~"]), ("Comma", [",", "<"]),
    ("Period", [".", ">"]), ("Slash", ["/", "?"]),
];

/// A character that the keyboard lacks has none.
fn code_of(key: &Key) -> Option<String> {
    let name = &*key.name;
    match SYMBOLS.iter().find(|(_, typed)| typed.contains(&name)) {
        Some((code, _)) => Some((*code).to_owned()),
        None if name.len() == 1 => Some(format!("Key{}", name.to_ascii_uppercase())),
        None => name.is_ascii().then(|| name.to_owned()),
    }
}

fn key_of(code: &str, modifiers: Modifiers) -> Option<Key> {
    let symbol = SYMBOLS
        .iter()
        .find(|(known, _)| *known == code)
        .map(|(_, typed)| typed[usize::from(modifiers.shift)]);
    let letter = code.strip_prefix("Key").map(str::to_ascii_lowercase);
    (!is_modifier(code) && !code.starts_with("Pad"))
        .then(|| Key::new(letter.as_deref().or(symbol).unwrap_or(code), modifiers))
}

fn with_text(key: Key) -> impl Iterator<Item = Input> {
    let text = key.typed().map(|text| Input::Text(text.to_owned()));
    std::iter::once(Input::Key(key)).chain(text)
}

/// A key that goes down and up with its own modifiers, after which those that are `held` apply again.
fn keystroke(key: Key, held: Modifiers) -> impl Iterator<Item = Input> {
    let (code, modifiers) = (code_of(&key), key.modifiers);
    let down = code.clone().map(|code| Input::KeyDown { code, is_repeat: false });
    let [before, after] = [modifiers, held].map(|it| (modifiers != held).then_some(Input::Modifiers(it)));
    before
        .into_iter()
        .chain(down)
        .chain(with_text(key))
        .chain(code.map(|code| Input::KeyUp { code }))
        .chain(after)
}

fn check_code(code: &str) -> Result<()> {
    let is_word = code.starts_with(|it: char| it.is_ascii_uppercase())
        && code.chars().all(|it| it.is_ascii_alphanumeric());
    if is_word && (2..=MAX_KEY).contains(&code.len()) {
        return Ok(());
    }
    let code = excerpt(code.as_bytes());
    Err(failure(format!(
        "{code:?} is not a key's code: write one such as \"KeyW\", \"ShiftLeft\" or \"PadSouth\""
    )))
}

impl Screen {
    pub(super) fn modifiers(&self) -> Modifiers {
        let is_held = |name| self.held.iter().any(|code| code.starts_with(name));
        Modifiers {
            ctrl: is_held("Control"),
            alt: is_held("Alt"),
            shift: is_held("Shift"),
            meta: is_held("Meta"),
        }
    }

    /// Types each character of `text`.
    pub fn type_text(&mut self, text: &str) -> Result<()> {
        let held = self.modifiers();
        let keys = text.chars().map(|character| match character {
            '\n' => "Enter".to_owned(),
            '\t' => "Tab".to_owned(),
            other => other.to_string(),
        });
        self.send(keys.flat_map(|name| keystroke(Key::new(&name, Modifiers::default()), held)))
    }

    /// Presses a key such as `"Enter"`, `"a"` or `"Shift+Tab"`, with any modifiers that are held.
    pub fn press(&mut self, key: &str) -> Result<()> {
        let Some(Key { name, modifiers: own, .. }) =
            Some(key).filter(|key| key.len() <= MAX_KEY).and_then(Key::parse)
        else {
            let key = excerpt(key.as_bytes());
            return Err(failure(format!(
                "{key:?} is not a key: write one such as \"Enter\", \"a\" or \"Ctrl+Shift+Z\""
            )));
        };
        let held @ Modifiers { ctrl, alt, shift, meta } = self.modifiers();
        let both = Modifiers {
            ctrl: ctrl | own.ctrl,
            alt: alt | own.alt,
            shift: shift | own.shift,
            meta: meta | own.meta,
        };
        self.send(keystroke(Key::new(&name, both), held))
    }

    /// Holds a physical key such as `"KeyW"`, or a pad's button. If it is already down, it repeats.
    pub fn key_down(&mut self, code: &str) -> Result<()> {
        check_code(code)?;
        let is_repeat = self.held.iter().any(|held| held == code);
        if !is_repeat && self.held.len() == MAX_HELD {
            return Err(failure(format!("at most {MAX_HELD} keys can be down at once")));
        }
        self.held.extend((!is_repeat).then(|| code.to_owned()));
        let key = key_of(code, self.modifiers()).map(|key| key.repeated(is_repeat));
        let down = [Input::Modifiers(self.modifiers()), Input::KeyDown { code: code.to_owned(), is_repeat }];
        self.send(down.into_iter().chain(key.into_iter().flat_map(with_text)))
    }

    /// Lets go of a key that [`key_down`](Self::key_down) holds.
    pub fn key_up(&mut self, code: &str) -> Result<()> {
        check_code(code)?;
        self.held.retain(|held| held != code);
        self.send([Input::Modifiers(self.modifiers()), Input::KeyUp { code: code.to_owned() }])
    }
}
