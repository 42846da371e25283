//! Keys by where they are on the keyboard, and a pad's buttons. Each down is paired with an up.

use super::Driver;
use super::keyboard::Keystroke;
use super::targets::{listens, still_active};
use crate::props::Event;
use crate::stage::Handle;

/// More are ignored.
const MAX_HELD: usize = 64;

pub(super) struct HeldKey {
    code: String,
    /// The nodes that heard it go down. They hear of its repeats and its release, wherever focus is by then.
    path: Vec<Handle>,
}

pub(crate) fn is_modifier(code: &str) -> bool {
    ["Shift", "Control", "Alt", "Meta"].iter().any(|name| code.starts_with(name))
}

impl Driver {
    fn take_held(&self, code: &str) -> Option<Vec<Handle>> {
        self.state().held_keys.extract_if(.., |key| key.code == code).next().map(|key| key.path)
    }

    pub(super) fn key_down(&self, code: &str, is_repeat: bool) -> mlua::Result<bool> {
        if !is_repeat {
            // The host has missed its release.
            self.key_up(code)?;
        }
        if self.state().held_keys.len() == MAX_HELD {
            return Ok(false);
        }
        let mut path = self.take_held(code).unwrap_or_else(|| self.key_path());
        let (mut is_stopped, inert) = (false, path.len() - still_active(&self.stage(), &path).len());
        for at in inert..path.len() {
            is_stopped = self.send(path[at], Event::KeyDown, (code, is_repeat))?;
            if is_stopped {
                path.truncate(if is_repeat { path.len() } else { at + 1 });
                break;
            }
        }
        self.state().held_keys.push(HeldKey { code: code.to_owned(), path });
        if !code.starts_with("Pad") {
            self.state().keystroke =
                if is_stopped { Keystroke::Stopped } else { Keystroke::Pressed(code.to_owned()) };
        } else if !is_stopped && !is_repeat {
            self.pad_button_down(code);
        }
        Ok(is_stopped)
    }

    pub(super) fn key_up(&self, code: &str) -> mlua::Result<bool> {
        self.pad_button_up(code);
        let mut is_stopped = false;
        for handle in self.take_held(code).unwrap_or_default() {
            // No handler can keep a release from a node that heard the press.
            if !is_stopped || listens(&self.stage(), handle, Event::KeyDown) {
                is_stopped |= self.send(handle, Event::KeyUp, code)?;
            }
        }
        Ok(is_stopped)
    }

    pub(super) fn release_keys(&self) -> mlua::Result<()> {
        self.state().pad = Default::default();
        let codes: Vec<String> = self.state().held_keys.iter().map(|key| key.code.clone()).collect();
        codes.iter().try_for_each(|code| self.key_up(code).map(drop))
    }
}
