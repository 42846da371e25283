//! Turns winit's events into Lanai's.

use lanai::{Button, Input, Key, Modifiers};
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{self, NamedKey, PhysicalKey};

/// How far one notch of a wheel scrolls, in logical pixels.
const NOTCH: f32 = 48.0;

#[derive(Default)]
pub(crate) struct Translator {
    modifiers: Modifiers,
    /// Whether the left button, as it was last pressed, stands for the right one.
    left_is_secondary: bool,
}

impl Translator {
    pub(crate) fn translate(&mut self, event: &WindowEvent, scale: f64) -> Vec<Input> {
        let logical = |position: winit::dpi::PhysicalPosition<f64>| position.to_logical::<f32>(scale);
        let moved = |position| Input::PointerMoved { x: logical(position).x, y: logical(position).y };
        match event {
            WindowEvent::ModifiersChanged(held) => {
                let held = held.state();
                self.modifiers = Modifiers {
                    ctrl: held.control_key(),
                    alt: held.alt_key(),
                    shift: held.shift_key(),
                    meta: held.super_key(),
                };
                vec![Input::Modifiers(self.modifiers)]
            }
            &WindowEvent::CursorMoved { position, .. } => vec![moved(position)],
            WindowEvent::CursorLeft { .. } => vec![Input::PointerLeft],
            WindowEvent::Focused(false) => vec![Input::Cancel],
            &WindowEvent::MouseInput { state, button, .. } => {
                if button == MouseButton::Left && state.is_pressed() {
                    self.left_is_secondary = cfg!(target_os = "macos") && self.modifiers.ctrl;
                }
                let button = match button {
                    MouseButton::Left if self.left_is_secondary => Button::Secondary,
                    MouseButton::Left => Button::Primary,
                    MouseButton::Right => Button::Secondary,
                    MouseButton::Middle => Button::Middle,
                    _ => Button::Other,
                };
                vec![if state.is_pressed() {
                    Input::PointerDown(button, self.modifiers)
                } else {
                    Input::PointerUp(button)
                }]
            }
            &WindowEvent::MouseWheel { delta, .. } => {
                let (x, y) = match delta {
                    MouseScrollDelta::LineDelta(x, y) => (x * NOTCH, y * NOTCH),
                    MouseScrollDelta::PixelDelta(by) => logical(by).into(),
                };
                let (x, y) = if self.modifiers.shift && x == 0.0 { (y, x) } else { (x, y) };
                vec![Input::Wheel { dx: -x, dy: -y }]
            }
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => lanai::TouchPhase::Start,
                    TouchPhase::Moved => lanai::TouchPhase::Move,
                    TouchPhase::Ended => lanai::TouchPhase::End,
                    TouchPhase::Cancelled => lanai::TouchPhase::Cancel,
                };
                let (x, y) = logical(touch.location).into();
                vec![Input::Touch { id: touch.id, phase, x, y }]
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(event),
            _ => vec![],
        }
    }

    fn key(&self, event: &KeyEvent) -> Vec<Input> {
        use NamedKey::{Alt, AltGraph, Control, Meta, Shift, Super};
        // winit's variants have the web's names, but for this one.
        let code = match event.physical_key {
            PhysicalKey::Code(code) => Some(format!("{code:?}").replace("Super", "Meta")),
            PhysicalKey::Unidentified(_) => None,
        };
        if !event.state.is_pressed() {
            return code.map(|code| Input::KeyUp { code }).into_iter().collect();
        }
        let name = match &event.logical_key {
            keyboard::Key::Named(Alt | AltGraph | Control | Meta | Shift | Super) => None,
            keyboard::Key::Named(named) => Some(format!("{named:?}")),
            keyboard::Key::Character(character) => Some(character.to_string()),
            _ => None,
        };
        let key = name.map(|name| Input::Key(Key::new(&name, self.modifiers).repeated(event.repeat)));
        let text = event
            .text
            .as_ref()
            .filter(|_| self.modifiers.allows_typing())
            .map(|text| Input::Text(text.to_string()));
        let down = code.map(|code| Input::KeyDown { code, is_repeat: event.repeat });
        down.into_iter().chain(key).chain(text).collect()
    }
}
