//! Gamepads, which all work the interfaces as one.

use bevy::input::gamepad::{GamepadAxisChangedEvent, GamepadButtonStateChangedEvent};
use bevy::input_focus::FocusCause;
use bevy::prelude::*;
use lanai::Input;

use super::{Press, Router};

const BUTTONS: [(GamepadButton, &str); 16] = [
    (GamepadButton::South, "PadSouth"),
    (GamepadButton::East, "PadEast"),
    (GamepadButton::West, "PadWest"),
    (GamepadButton::North, "PadNorth"),
    (GamepadButton::DPadUp, "PadUp"),
    (GamepadButton::DPadDown, "PadDown"),
    (GamepadButton::DPadLeft, "PadLeft"),
    (GamepadButton::DPadRight, "PadRight"),
    (GamepadButton::LeftTrigger, "PadLeftShoulder"),
    (GamepadButton::RightTrigger, "PadRightShoulder"),
    (GamepadButton::LeftTrigger2, "PadLeftTrigger"),
    (GamepadButton::RightTrigger2, "PadRightTrigger"),
    (GamepadButton::LeftThumb, "PadLeftStick"),
    (GamepadButton::RightThumb, "PadRightStick"),
    (GamepadButton::Select, "PadSelect"),
    (GamepadButton::Start, "PadStart"),
];
/// A stick that is no further out than this is at rest.
const AT_REST: f32 = 0.3;

fn stick_input(stick: usize, Vec2 { x, y }: Vec2) -> Input {
    if stick == 0 { Input::LeftStick { x, y } } else { Input::RightStick { x, y } }
}

impl Router<'_> {
    pub(super) fn pads(
        &mut self,
        buttons: &[GamepadButtonStateChangedEvent],
        axes: &[GamepadAxisChangedEvent],
    ) {
        // Every program hears a pad, whichever has focus.
        let is_in_front = self.world.query::<&Window>().iter(self.world).any(|window| window.focused);
        if !is_in_front {
            return;
        }
        buttons.iter().for_each(|event| self.pad_button(event.button, event.state.is_pressed()));
        let mut sticks = self.held.sticks;
        for event in axes {
            // Bevy counts upwards.
            match event.axis {
                GamepadAxis::LeftStickX => sticks[0].x = event.value,
                GamepadAxis::LeftStickY => sticks[0].y = -event.value,
                GamepadAxis::RightStickX => sticks[1].x = event.value,
                GamepadAxis::RightStickY => sticks[1].y = -event.value,
                _ => {}
            }
        }
        sticks.into_iter().enumerate().for_each(|(stick, at)| self.move_stick(stick, at));
    }

    pub(super) fn release_pads(&mut self) {
        BUTTONS.iter().for_each(|&(button, _)| self.pad_button(button, false));
        (0..2).for_each(|stick| self.move_stick(stick, Vec2::ZERO));
    }

    fn pad_button(&mut self, button: GamepadButton, is_pressed: bool) {
        let Some(code) = BUTTONS.iter().find(|(known, _)| *known == button).map(|it| it.1.to_owned()) else {
            return;
        };
        if !is_pressed {
            return self.release(Press::Pad(button), &Input::KeyUp { code });
        }
        let down = Input::KeyDown { code, is_repeat: false };
        let taker = self
            .offer(Press::Pad(button), self.key_order(false), |router, script| router.send(script, &down));
        use GamepadButton::{DPadDown, DPadLeft, DPadRight, DPadUp};
        if taker.is_some() && matches!(button, DPadUp | DPadDown | DPadLeft | DPadRight) {
            self.give_focus(taker, FocusCause::Navigated);
        }
    }

    fn move_stick(&mut self, stick: usize, at: Vec2) {
        if std::mem::replace(&mut self.held.sticks[stick], at) == at {
            return;
        }
        if at.length() <= AT_REST {
            self.taken.sticks[stick] = false;
            return self.send_to_all(&stick_input(stick, Vec2::ZERO));
        }
        // Only the start of a push is taken, and the rest of it belongs to the same script.
        let scripts = match self.focused().filter(|_| self.taken.sticks[stick] && stick == 0) {
            Some(script) => vec![script],
            None => self.key_order(false),
        };
        for script in scripts {
            if self.send(script, &stick_input(stick, at)) {
                self.taken.sticks[stick] = true;
                if stick == 0 {
                    self.give_focus(Some(script), FocusCause::Navigated);
                }
                return;
            }
            // One that has passed must not go on to repeat the direction.
            if !self.taken.sticks[stick] {
                self.send(script, &stick_input(stick, Vec2::ZERO));
            }
        }
    }
}
