//! Turns egui's input into Lanai's, and shares focus, the pointer's shape and the clipboard with egui.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{
    Context, Event, EventFilter, FocusDirection, Id, ImeEvent, PointerButton, Pos2, Rect, Response, Vec2,
};
use lanai::accesskit::{Action, ActionRequest};
use lanai::{Button, Frame, Input, Key, Modifiers};

use crate::access;

/// egui hands over the clipboard's text only with a paste.
#[derive(Clone)]
pub(crate) struct Clipboard {
    context: Context,
    pasted: Rc<RefCell<Option<String>>>,
}

impl Clipboard {
    pub(crate) fn new(context: &Context) -> Self {
        Self { context: context.clone(), pasted: Rc::default() }
    }
}

impl lanai::Clipboard for Clipboard {
    fn get(&mut self) -> Option<String> {
        self.pasted.borrow().clone()
    }

    fn set(&mut self, text: &str) {
        self.context.copy_text(text.to_owned());
    }
}

fn modifiers(held: egui::Modifiers) -> Modifiers {
    Modifiers { ctrl: held.ctrl, alt: held.alt, shift: held.shift, meta: held.mac_cmd }
}

fn key(key: egui::Key, held: egui::Modifiers) -> Key {
    let symbol = key.symbol_or_name();
    let name = if symbol.len() == 1 { symbol.to_ascii_lowercase() } else { key.name().to_owned() };
    Key::new(&name, modifiers(held))
}

fn shortcut(letter: &str) -> Input {
    Input::Key(Key::new(letter, Modifiers { ctrl: true, ..Modifiers::default() }))
}

fn tab(shift: bool) -> Input {
    Input::Key(Key::new("Tab", Modifiers { shift, ..Modifiers::default() }))
}

pub(crate) struct Feeder {
    clipboard: Clipboard,
    is_hovered: bool,
    is_pressed: bool,
    has_focus: bool,
}

impl Feeder {
    pub(crate) fn new(clipboard: Clipboard) -> Self {
        Self { clipboard, is_hovered: false, is_pressed: false, has_focus: false }
    }

    /// The part of this pass's input that is for the widget.
    pub(crate) fn gather(&mut self, ui: &egui::Ui, id: Id, rect: Rect) -> Vec<Input> {
        let (mut inputs, mut has_keys) =
            (Vec::new(), self.has_focus && ui.memory(|memory| memory.has_focus(id)));
        for event in ui.input(|input| input.events.clone()).into_iter().filter(|_| ui.is_enabled()) {
            match event {
                Event::PointerMoved(at) => inputs.extend(self.point(ui, rect, at)),
                Event::PointerGone if std::mem::take(&mut self.is_hovered) => inputs.push(Input::PointerLeft),
                Event::WindowFocused(false) if std::mem::take(&mut self.is_pressed) => {
                    inputs.push(Input::Cancel)
                }
                Event::PointerButton { pos, button, pressed, modifiers: held } => {
                    inputs.extend(self.point(ui, rect, pos));
                    let button =
                        if button == PointerButton::Primary { Button::Primary } else { Button::Other };
                    has_keys = if pressed { self.is_hovered } else { has_keys };
                    if self.is_hovered {
                        self.is_pressed = if button == Button::Primary { pressed } else { self.is_pressed };
                        inputs.push(if pressed {
                            Input::PointerDown(button, modifiers(held))
                        } else {
                            Input::PointerUp(button)
                        });
                    }
                }
                Event::AccessKitActionRequest(request) => {
                    inputs.push(Input::Action(ActionRequest {
                        target_node: access::convert(request.target_node, id),
                        ..request
                    }));
                }
                event if has_keys => inputs.extend(self.keyboard(event)),
                _ => {}
            }
        }
        let Vec2 { x, y } = -ui.input(|input| input.smooth_scroll_delta);
        inputs.extend((self.is_hovered && [x, y] != [0.0; 2]).then_some(Input::Wheel { dx: x, dy: y }));
        inputs
    }

    fn point(&mut self, ui: &egui::Ui, rect: Rect, at: Pos2) -> Option<Input> {
        let is_on_top = ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
        let is_hovered = self.is_pressed || is_on_top && rect.intersect(ui.clip_rect()).contains(at);
        let was_hovered = std::mem::replace(&mut self.is_hovered, is_hovered);
        let Vec2 { x, y } = at - rect.min;
        if is_hovered {
            Some(Input::PointerMoved { x, y })
        } else {
            was_hovered.then_some(Input::PointerLeft)
        }
    }

    fn keyboard(&self, event: Event) -> Option<Input> {
        Some(match event {
            Event::Key { key: which, pressed: true, repeat, modifiers, .. } => {
                Input::Key(key(which, modifiers).repeated(repeat))
            }
            Event::Text(text) | Event::Ime(ImeEvent::Commit(text)) => Input::Text(text),
            Event::Ime(ImeEvent::Preedit { text, active_range_chars }) => {
                let caret = active_range_chars.and_then(|range| text.char_indices().nth(range.start));
                Input::Compose { caret: caret.map_or(text.len(), |(at, _)| at), text }
            }
            Event::Copy => shortcut("c"),
            Event::Cut => shortcut("x"),
            Event::Paste(text) => {
                self.clipboard.pasted.replace(Some(text));
                shortcut("v")
            }
            _ => return None,
        })
    }

    /// Call before the widget asks egui for interaction, which is when egui moves its focus on.
    pub(crate) fn feed(&mut self, interface: &mut lanai::Ui, ui: &egui::Ui, id: Id, inputs: &[Input]) {
        for input in inputs {
            let is_taken = interface.handle(input);
            let takes_focus = match input {
                Input::Action(request) => is_taken && request.action == Action::Focus,
                other => matches!(other, Input::PointerDown(..)),
            };
            if takes_focus {
                self.has_focus = true;
                ui.memory_mut(|memory| memory.request_focus(id));
            } else if is_taken && matches!(input, Input::Wheel { .. }) {
                ui.input_mut(|input| input.smooth_scroll_delta = Vec2::ZERO);
            } else if !is_taken && [tab(false), tab(true)].contains(input) {
                let direction =
                    if *input == tab(true) { FocusDirection::Previous } else { FocusDirection::Next };
                ui.memory_mut(|memory| memory.move_focus(direction));
            }
        }
    }

    /// Tells the script when egui's focus has come or gone.
    pub(crate) fn follow_focus(&mut self, interface: &mut lanai::Ui, ui: &egui::Ui, id: Id) {
        let (has_focus, direction) = ui.memory(|memory| (memory.has_focus(id), memory.focused_via()));
        if std::mem::replace(&mut self.has_focus, has_focus) != has_focus {
            interface.handle(&if has_focus {
                tab(direction == Some(FocusDirection::Previous))
            } else {
                Input::Blur
            });
        }
        let all_keys =
            EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, all_keys));
    }
}

pub(crate) fn show_pointer_and_caret(frame: &Frame, ui: &egui::Ui, response: &Response) {
    if response.contains_pointer() || response.dragged() {
        ui.ctx().set_cursor_icon(cursor(frame.cursor));
    }
    if let Some(caret) = frame.caret.filter(|_| response.has_focus()) {
        let rect = Rect::from_min_size(
            response.rect.min + egui::vec2(caret.x, caret.y),
            egui::vec2(caret.w, caret.h),
        );
        let purpose = egui::IMEPurpose::Normal;
        let ime =
            egui::output::IMEOutput { purpose, rect, cursor_rect: rect, should_interrupt_composition: false };
        ui.output_mut(|output| output.ime = Some(ime));
    }
}

fn cursor(icon: lanai::CursorIcon) -> egui::CursorIcon {
    use {egui::CursorIcon as To, lanai::CursorIcon as From};
    match icon {
        From::Pointer => To::PointingHand,
        From::Text => To::Text,
        From::Move => To::Move,
        From::Grab => To::Grab,
        From::Grabbing => To::Grabbing,
        From::Crosshair => To::Crosshair,
        From::Cell => To::Cell,
        From::Help => To::Help,
        From::Wait => To::Wait,
        From::Progress => To::Progress,
        From::NotAllowed => To::NotAllowed,
        From::Copy => To::Copy,
        From::ColResize => To::ResizeColumn,
        From::RowResize => To::ResizeRow,
        From::EwResize => To::ResizeHorizontal,
        From::NsResize => To::ResizeVertical,
        From::NeswResize => To::ResizeNeSw,
        From::NwseResize => To::ResizeNwSe,
        From::ZoomIn => To::ZoomIn,
        From::ZoomOut => To::ZoomOut,
        _ => To::Default,
    }
}
