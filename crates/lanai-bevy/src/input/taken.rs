//! What the game asks before it acts on input.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

/// The input that interfaces have taken. Bevy's own resources and messages still show it, so ask here first.
///
/// A press stays taken up to and including the frame of its release.
#[derive(Resource, Debug, Default)]
pub struct Taken {
    pub(super) pointer: Option<Entity>,
    /// The window that the pointer is in.
    pub(crate) window: Option<Entity>,
    pub(super) wheel: bool,
    pub(super) sticks: [bool; 2],
    pub(super) is_typing: bool,
    /// Each with whether it is still held.
    presses: HashMap<Press, bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Press {
    Button(MouseButton),
    Finger(u64),
    Key(KeyCode),
    Pad(GamepadButton),
}

impl Taken {
    /// The script that the pointer is on, or is dragging in.
    pub fn pointer(&self) -> Option<Entity> {
        self.pointer
    }

    /// Whether this button's press was taken.
    pub fn button(&self, button: MouseButton) -> bool {
        self.has(Press::Button(button))
    }

    /// Whether this frame's turn of the wheel was taken.
    pub fn wheel(&self) -> bool {
        self.wheel
    }

    /// Whether the finger with this id was taken.
    pub fn touch(&self, id: u64) -> bool {
        self.has(Press::Finger(id))
    }

    /// Whether this key's press was taken.
    pub fn key(&self, key: KeyCode) -> bool {
        self.has(Press::Key(key))
    }

    /// Whether this button's press was taken, on any pad.
    pub fn pad_button(&self, button: GamepadButton) -> bool {
        self.has(Press::Pad(button))
    }

    /// Whether the left stick has moved focus since it left the centre.
    pub fn left_stick(&self) -> bool {
        self.sticks[0]
    }

    /// Whether the right stick has scrolled since it left the centre.
    pub fn right_stick(&self) -> bool {
        self.sticks[1]
    }

    /// Whether a text input has focus. Every key is then taken.
    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    pub(super) fn has(&self, press: Press) -> bool {
        self.presses.contains_key(&press)
    }

    pub(super) fn press(&mut self, press: Press, is_taken: bool) {
        if is_taken {
            self.presses.insert(press, true);
        } else {
            self.presses.remove(&press);
        }
    }

    pub(super) fn release(&mut self, press: Press) {
        self.presses.entry(press).and_modify(|is_held| *is_held = false);
    }

    pub(super) fn release_all(&mut self) {
        self.presses.values_mut().for_each(|is_held| *is_held = false);
        self.sticks = [false; 2];
    }

    pub(super) fn next_frame(&mut self) {
        self.presses.retain(|_, is_held| *is_held);
        self.wheel = false;
    }
}
