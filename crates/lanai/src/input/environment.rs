//! What a script can learn of where it runs, and of how it is being used.

use super::pad::is_pushed;
use super::{Button, Driver, Input, Modifiers, TouchPhase, is_modifier};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Environment {
    /// Device pixels to each logical one.
    pub(crate) scale: f32,
    /// How much of each edge is covered, clockwise from the top.
    pub(crate) safe_area: [f32; 4],
    pub(crate) modifiers: Modifiers,
    /// What was used last, as `ui.device` names it.
    pub(crate) device: &'static str,
}

impl Default for Environment {
    fn default() -> Self {
        Self { scale: 1.0, safe_area: [0.0; 4], modifiers: Modifiers::default(), device: "pointer" }
    }
}

/// A click or a key that is being handled, during which a script may act outside its interface.
#[derive(Default)]
pub(crate) struct UserAct {
    /// One is all that it may open.
    pub(crate) has_opened_url: bool,
}

impl Input {
    /// Whether the user has chosen to do something, rather than only moved or let go of a key.
    pub(crate) fn is_user_act(&self) -> bool {
        match self {
            Self::PointerDown(button, _) | Self::PointerUp(button) => *button != Button::Other,
            Self::Touch { phase, .. } => matches!(phase, TouchPhase::Start | TouchPhase::End),
            Self::KeyDown { code, .. } => !is_modifier(code),
            Self::Key(_) | Self::Text(_) => true,
            Self::Action(request) => request.action == accesskit::Action::Click,
            _ => false,
        }
    }
}

impl Driver {
    /// Notes the modifiers and the device of an input, before its handlers ask.
    pub(crate) fn observe(&self, input: &Input) {
        let environment = &mut self.state().environment;
        environment.modifiers = match input {
            Input::Modifiers(held) | Input::PointerDown(_, held) => *held,
            Input::Key(key) => key.modifiers,
            Input::Cancel => Modifiers::default(),
            _ => environment.modifiers,
        };
        environment.device = match input {
            Input::PointerMoved { .. } | Input::PointerDown(..) | Input::Wheel { .. } => "pointer",
            Input::Touch { .. } => "touch",
            Input::KeyDown { code, .. } if code.starts_with("Pad") => "gamepad",
            &Input::LeftStick { x, y } | &Input::RightStick { x, y } if is_pushed([x, y]) => "gamepad",
            Input::KeyDown { code, .. } if !is_modifier(code) => "keyboard",
            Input::Key(_) => "keyboard",
            _ => environment.device,
        };
    }
}
