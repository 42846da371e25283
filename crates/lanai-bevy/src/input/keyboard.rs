//! Keys, and an input method's text.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input_focus::FocusCause;
use bevy::prelude::*;
use lanai::{Input, Modifiers};

use super::{Press, Router};

/// By what keys mean under the user's layout, in which Caps Lock may be Ctrl and the right Alt no Alt.
pub(super) fn modifiers(held: &[(KeyCode, Key)]) -> Modifiers {
    let has = |wanted: Key| held.iter().any(|(_, key)| *key == wanted);
    Modifiers { ctrl: has(Key::Control), alt: has(Key::Alt), shift: has(Key::Shift), meta: has(Key::Super) }
}

/// Bevy's variants have the web's names, but for Super.
fn code(key: KeyCode) -> Option<String> {
    (!matches!(key, KeyCode::Unidentified(_))).then(|| format!("{key:?}").replace("Super", "Meta"))
}

fn name(key: &Key) -> Option<String> {
    match key {
        Key::Alt | Key::AltGraph | Key::Control | Key::Meta | Key::Shift | Key::Super => None,
        Key::Dead(_) | Key::Unidentified(_) => None,
        Key::Character(character) => Some(character.to_string()),
        named => Some(format!("{named:?}")),
    }
}

impl Router<'_> {
    pub(super) fn keyboard(&mut self, event: &KeyboardInput) {
        self.follow_modifiers(event);
        let (press, code, held) = (Press::Key(event.key_code), code(event.key_code), self.modifiers());
        if !event.state.is_pressed() {
            return self.release(press, &Input::KeyUp { code: code.unwrap_or_default() });
        }
        let down = code.map(|code| Input::KeyDown { code, is_repeat: event.repeat });
        let key = name(&event.logical_key)
            .map(|name| Input::Key(lanai::Key::new(&name, held).repeated(event.repeat)));
        let text =
            event.text.as_ref().filter(|_| held.allows_typing()).map(|text| Input::Text(text.to_string()));
        let is_tab = event.logical_key == Key::Tab;
        let moves_focus = is_tab
            || matches!(event.logical_key, Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight);

        // What is typed in one script, such as a password, is for no other. Only Tab leads out.
        let typist = self.typist().filter(|_| !is_tab);
        let scripts = typist.map_or_else(|| self.key_order(is_tab && held.shift), |script| vec![script]);
        let was_taken = event.repeat && self.taken.has(press);
        let taker = self.offer(press, scripts, |router, script| {
            [&down, &key, &text]
                .into_iter()
                .flatten()
                .fold(false, |is_taken, input| router.send(script, input) | is_taken)
        });
        self.taken.press(press, taker.or(typist).is_some() || was_taken);
        if moves_focus && taker.is_some() {
            self.give_focus(taker, FocusCause::Navigated);
        }
    }

    fn follow_modifiers(&mut self, event: &KeyboardInput) {
        let before = self.modifiers();
        self.held.keys.retain(|(key, _)| *key != event.key_code);
        if event.state.is_pressed() {
            self.held.keys.push((event.key_code, event.logical_key.clone()));
        }
        if self.modifiers() != before {
            self.send_to_all(&Input::Modifiers(self.modifiers()));
        }
    }

    pub(super) fn input_method(&mut self, event: Ime) {
        let input = match event {
            Ime::Preedit { value, cursor, .. } => {
                Input::Compose { caret: cursor.map_or(value.len(), |(start, _)| start), text: value }
            }
            Ime::Commit { value, .. } => Input::Text(value),
            Ime::Disabled { .. } => Input::Compose { text: String::new(), caret: 0 },
            Ime::Enabled { .. } => return,
        };
        if let Some(script) = self.focused() {
            self.send(script, &input);
        }
    }
}
