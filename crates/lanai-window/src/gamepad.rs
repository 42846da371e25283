//! Turns gilrs's events into Lanai's, on a thread that sleeps until there is one.

use gilrs::{Axis, Button, EventType, Gilrs};
use lanai::Input;

const BUTTONS: [(Button, &str); 16] = [
    (Button::South, "PadSouth"),
    (Button::East, "PadEast"),
    (Button::West, "PadWest"),
    (Button::North, "PadNorth"),
    (Button::DPadUp, "PadUp"),
    (Button::DPadDown, "PadDown"),
    (Button::DPadLeft, "PadLeft"),
    (Button::DPadRight, "PadRight"),
    (Button::LeftTrigger, "PadLeftShoulder"),
    (Button::RightTrigger, "PadRightShoulder"),
    (Button::LeftTrigger2, "PadLeftTrigger"),
    (Button::RightTrigger2, "PadRightTrigger"),
    (Button::LeftThumb, "PadLeftStick"),
    (Button::RightThumb, "PadRightStick"),
    (Button::Select, "PadSelect"),
    (Button::Start, "PadStart"),
];

fn code(button: Button) -> Option<String> {
    BUTTONS.iter().find(|(known, _)| *known == button).map(|(_, code)| (*code).to_owned())
}

/// `value` gives where an axis is now. gilrs counts upwards.
fn translate(event: EventType, value: impl Fn(Axis) -> f32) -> Vec<Input> {
    let input = match event {
        EventType::ButtonPressed(button, _) => {
            code(button).map(|code| Input::KeyDown { code, is_repeat: false })
        }
        EventType::ButtonReleased(button, _) => code(button).map(|code| Input::KeyUp { code }),
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            Some(Input::LeftStick { x: value(Axis::LeftStickX), y: -value(Axis::LeftStickY) })
        }
        EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
            Some(Input::RightStick { x: value(Axis::RightStickX), y: -value(Axis::RightStickY) })
        }
        EventType::Disconnected => {
            let sticks = [Input::LeftStick { x: 0.0, y: 0.0 }, Input::RightStick { x: 0.0, y: 0.0 }];
            return BUTTONS
                .iter()
                .map(|(_, code)| Input::KeyUp { code: (*code).to_owned() })
                .chain(sticks)
                .collect();
        }
        _ => None,
    };
    input.into_iter().collect()
}

/// Passes on what any pad does, until `send` fails.
pub(crate) fn listen(send: impl Fn(Input) -> bool + Send + 'static) {
    std::thread::spawn(move || {
        let Ok(mut pads) = Gilrs::new() else { return };
        loop {
            let Some(event) = pads.next_event_blocking(None) else { continue };
            if !translate(event.event, |axis| pads.gamepad(event.id).value(axis)).into_iter().all(&send) {
                return;
            }
        }
    });
}
