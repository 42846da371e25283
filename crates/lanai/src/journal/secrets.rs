//! Keeps passwords out of a recording. Each character becomes an `x`, so that a replay shows as many dots.

use accesskit::{ActionData, ActionRequest};
use unicode_segmentation::UnicodeSegmentation;

use crate::input::{Input, Key, Modifiers};

/// The keys that edit, move or submit, by both their names and their codes. Any other may tell of the text.
const TELLS_NOTHING: &str = "Enter NumpadEnter Tab Escape Backspace Delete Insert Home End PageUp PageDown \
                             ArrowLeft ArrowRight ArrowUp ArrowDown ContextMenu Copy Cut Paste";
const MASK: &str = "x";
/// A host need not send the release of every key.
const MAX_HELD: usize = 64;

#[derive(Default)]
pub(super) struct Secrets {
    pub(super) has_seen_any: bool,
    /// Whether the present act is an input to a password field.
    pub(super) is_pasting: bool,
    /// The codes that were recorded when they went down. Focus may have moved by the time that any other comes up.
    held: Vec<String>,
    /// The last that were recorded.
    modifiers: Modifiers,
}

fn masked(text: &str) -> String {
    let mask = |it: &str| if it.chars().all(char::is_control) { it.to_owned() } else { MASK.to_owned() };
    text.graphemes(true).map(mask).collect()
}

fn tells_nothing(name: &str) -> bool {
    let is_function_key = name.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
    is_function_key || name.starts_with("Pad") || TELLS_NOTHING.split(' ').any(|known| known == name)
}

impl Secrets {
    /// What to record in place of an input, if anything.
    pub(super) fn mask(&mut self, input: &Input, is_secret: bool) -> Option<Input> {
        self.has_seen_any |= is_secret;
        let recorded = self.stand_in(input, is_secret)?;
        if let Input::Modifiers(held) = recorded {
            self.modifiers = held;
        }
        Some(recorded)
    }

    fn stand_in(&mut self, input: &Input, is_secret: bool) -> Option<Input> {
        Some(match input {
            Input::KeyUp { code } => {
                let was_recorded = self.held.extract_if(.., |held| held == code).count() > 0;
                return (was_recorded || !self.has_seen_any).then(|| input.clone());
            }
            Input::KeyDown { code, .. } if !is_secret || tells_nothing(code) => {
                if !self.held.contains(code) {
                    self.held.truncate(MAX_HELD - 1);
                    self.held.insert(0, code.clone());
                }
                input.clone()
            }
            _ if !is_secret => input.clone(),
            // Even a modifier's would show where the capitals are. Keys and presses come with their own.
            Input::KeyDown { .. } => return None,
            // Only the release of those that were held before it is told.
            Input::Modifiers(held) if *held != Modifiers::default() || self.modifiers == *held => {
                return None;
            }
            Input::Key(key) if key.may_type() => Input::Key(Key::new(MASK, Modifiers::default())),
            // What is left is a shortcut, or has a name, such as that of a dead key.
            Input::Key(key) if key.name.chars().count() > 1 && !tells_nothing(&key.name) => return None,
            Input::Text(text) => Input::Text(masked(text)),
            Input::Compose { text, caret } => Input::Compose {
                text: masked(text),
                caret: masked(&text[..text.floor_char_boundary(*caret)]).len(),
            },
            Input::Action(request @ ActionRequest { data: Some(ActionData::Value(text)), .. }) => {
                let data = Some(ActionData::Value(masked(text).into()));
                Input::Action(ActionRequest { data, ..request.clone() })
            }
            _ => input.clone(),
        })
    }

    pub(super) fn mask_pasted(&self, text: &str) -> String {
        if self.is_pasting { masked(text) } else { text.to_owned() }
    }
}
