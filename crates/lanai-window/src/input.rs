//! Turns winit's events into Lanai's.

use lanai::{Button, Input, Key, Modifiers};
use winit::event::{ElementState, Ime, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{self, NamedKey};

/// How far one notch of a wheel scrolls, in logical pixels.
const NOTCH: f32 = 48.0;

#[derive(Default)]
pub(crate) struct Translator {
    modifiers: Modifiers,
    /// The finger that stands for the pointer.
    finger: Option<u64>,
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
                vec![]
            }
            &WindowEvent::CursorMoved { position, .. } => vec![moved(position)],
            WindowEvent::CursorLeft { .. } => vec![Input::PointerLeft],
            WindowEvent::Focused(false) => vec![Input::Cancel],
            &WindowEvent::MouseInput { state, button, .. } => {
                let button = if button == MouseButton::Left { Button::Primary } else { Button::Other };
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
            WindowEvent::Touch(touch) if self.finger.is_none_or(|finger| finger == touch.id) => {
                self.finger =
                    matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved).then_some(touch.id);
                match touch.phase {
                    TouchPhase::Started => {
                        vec![moved(touch.location), Input::PointerDown(Button::Primary, self.modifiers)]
                    }
                    TouchPhase::Moved => vec![moved(touch.location)],
                    TouchPhase::Ended => vec![Input::PointerUp(Button::Primary), Input::PointerLeft],
                    TouchPhase::Cancelled => vec![Input::Cancel, Input::PointerLeft],
                }
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state == ElementState::Pressed =>
            {
                self.key(event)
            }
            WindowEvent::Ime(Ime::Commit(text)) => vec![Input::Text(text.clone())],
            WindowEvent::Ime(Ime::Preedit(text, caret)) => {
                vec![Input::Compose {
                    text: text.clone(),
                    caret: caret.map_or(text.len(), |(start, _)| start),
                }]
            }
            _ => vec![],
        }
    }

    fn key(&self, event: &KeyEvent) -> Vec<Input> {
        use NamedKey::{Alt, AltGraph, Control, Meta, Shift, Super};
        let name = match &event.logical_key {
            keyboard::Key::Named(Alt | AltGraph | Control | Meta | Shift | Super) => None,
            // winit's variants have the web's names.
            keyboard::Key::Named(named) => Some(format!("{named:?}")),
            keyboard::Key::Character(character) => Some(character.to_string()),
            _ => None,
        };
        let key = name.map(|name| Input::Key(Key::new(&name, self.modifiers).repeated(event.repeat)));
        let Modifiers { ctrl, alt, meta, .. } = self.modifiers;
        // Characters are typed with Option on a Mac, and with Ctrl and Alt together elsewhere.
        let types = !meta && if cfg!(target_os = "macos") { !ctrl } else { ctrl == alt };
        key.into_iter()
            .chain(event.text.as_ref().filter(|_| types).map(|text| Input::Text(text.to_string())))
            .collect()
    }
}
