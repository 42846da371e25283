//! Turns egui's input into Lanai's, and shares focus, the pointer's shape and the clipboard with egui.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{
    Context, Event, EventFilter, FocusDirection, Id, ImeEvent, PointerButton, Pos2, Rect, Response, Vec2,
};
use lanai::accesskit::Action;
use lanai::{Button, Frame, Input, Modifiers, TouchPhase};

use crate::access;
use crate::keys::{self, modifiers, shortcut, tab};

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

pub(crate) struct Feeder {
    clipboard: Clipboard,
    modifiers: Modifiers,
    /// The buttons that went down on the widget, and the fingers.
    buttons: Vec<Button>,
    fingers: Vec<u64>,
    is_hovered: bool,
    has_focus: bool,
}

/// A point of the screen as the widget's own, and whether the widget is what shows there.
fn locate(ui: &egui::Ui, rect: Rect, at: Pos2) -> (Vec2, bool) {
    let is_on_top = ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
    let at = ui.ctx().layer_transform_from_global(ui.layer_id()).unwrap_or_default() * at;
    (at - rect.min, is_on_top && rect.intersect(ui.clip_rect()).contains(at))
}

impl Feeder {
    pub(crate) fn new(clipboard: Clipboard) -> Self {
        let (modifiers, buttons, fingers, is_hovered, has_focus) = Default::default();
        Self { clipboard, modifiers, buttons, fingers, is_hovered, has_focus }
    }

    /// The part of this pass's input that is for the widget.
    pub(crate) fn gather(&mut self, ui: &egui::Ui, id: Id, rect: Rect) -> Vec<Input> {
        let (mut inputs, mut has_keys) =
            (Vec::new(), self.has_focus && ui.memory(|memory| memory.has_focus(id)));
        let (events, is_touched) = ui.input(|input| (input.events.clone(), input.any_touches()));
        // egui makes a pointer of the first finger, and so does Lanai.
        let is_touched = is_touched || events.iter().any(|event| matches!(event, Event::Touch { .. }));
        let mut events = events.into_iter().filter(|_| ui.is_enabled()).peekable();
        while let Some(event) = events.next() {
            match event {
                Event::PointerMoved(at) if !is_touched => inputs.extend(self.point(ui, rect, at)),
                Event::PointerGone if std::mem::take(&mut self.is_hovered) => inputs.push(Input::PointerLeft),
                Event::PointerButton { pos, button, pressed, modifiers: held } if !is_touched => {
                    inputs.extend(self.point(ui, rect, pos));
                    has_keys = if pressed { self.is_hovered } else { has_keys };
                    inputs.extend(self.button(button, pressed, held));
                }
                Event::Touch { id, phase, pos, .. } => {
                    inputs.extend(self.touch(id.0, phase, locate(ui, rect, pos)))
                }
                Event::WindowFocused(false) => {
                    (self.buttons, self.fingers, self.modifiers) = Default::default();
                    inputs.push(Input::Cancel);
                }
                Event::ModifiersChanged(held) => {
                    self.modifiers = modifiers(held);
                    inputs.push(Input::Modifiers(self.modifiers));
                }
                Event::AccessKitActionRequest(request) => {
                    inputs.push(Input::Action(access::convert_request(request, id)))
                }
                event if has_keys => inputs.extend(self.keyboard(event, events.peek())),
                _ => {}
            }
        }
        let Vec2 { x, y } = -ui.input(|input| input.smooth_scroll_delta);
        inputs.extend((self.is_hovered && [x, y] != [0.0; 2]).then_some(Input::Wheel { dx: x, dy: y }));
        inputs
    }

    fn point(&mut self, ui: &egui::Ui, rect: Rect, at: Pos2) -> Option<Input> {
        let (Vec2 { x, y }, is_inside) = locate(ui, rect, at);
        let is_hovered = is_inside || !self.buttons.is_empty();
        let was_hovered = std::mem::replace(&mut self.is_hovered, is_hovered);
        if is_hovered {
            Some(Input::PointerMoved { x, y })
        } else {
            was_hovered.then_some(Input::PointerLeft)
        }
    }

    fn button(&mut self, button: PointerButton, is_pressed: bool, held: egui::Modifiers) -> Option<Input> {
        let button = match button {
            PointerButton::Primary => Button::Primary,
            PointerButton::Secondary => Button::Secondary,
            PointerButton::Middle => Button::Middle,
            _ => Button::Other,
        };
        self.buttons.retain(|&other| other != button);
        self.buttons.extend((is_pressed && self.is_hovered).then_some(button));
        let input =
            if is_pressed { Input::PointerDown(button, modifiers(held)) } else { Input::PointerUp(button) };
        self.is_hovered.then_some(input)
    }

    fn touch(
        &mut self,
        id: u64,
        phase: egui::TouchPhase,
        (Vec2 { x, y }, is_inside): (Vec2, bool),
    ) -> Option<Input> {
        let phase = match phase {
            egui::TouchPhase::Start => TouchPhase::Start,
            egui::TouchPhase::Move => TouchPhase::Move,
            egui::TouchPhase::End => TouchPhase::End,
            egui::TouchPhase::Cancel => TouchPhase::Cancel,
        };
        let is_ours = if phase == TouchPhase::Start { is_inside } else { self.fingers.contains(&id) };
        self.fingers.retain(|&other| other != id);
        self.fingers.extend((is_ours && matches!(phase, TouchPhase::Start | TouchPhase::Move)).then_some(id));
        is_ours.then_some(Input::Touch { id, phase, x, y })
    }

    fn keyboard(&self, event: Event, next: Option<&Event>) -> Vec<Input> {
        vec![match event {
            Event::Key { key, physical_key, pressed: true, repeat, modifiers } => {
                let down =
                    Input::KeyDown { code: keys::code(physical_key.unwrap_or(key)), is_repeat: repeat };
                let typed = if let Some(Event::Text(text)) = next { Some(&**text) } else { None };
                let key = keys::logical(key, typed, modifiers).map(|key| Input::Key(key.repeated(repeat)));
                return std::iter::once(down).chain(key).collect();
            }
            Event::Key { key, physical_key, .. } => {
                Input::KeyUp { code: keys::code(physical_key.unwrap_or(key)) }
            }
            Event::Text(text) | Event::Ime(ImeEvent::Commit(text)) => Input::Text(text),
            Event::Ime(ImeEvent::Preedit { text, active_range_chars }) => {
                let caret = active_range_chars.and_then(|range| text.char_indices().nth(range.start));
                Input::Compose { caret: caret.map_or(text.len(), |(at, _)| at), text }
            }
            Event::Ime(ImeEvent::DeleteSurrounding { before_chars, after_chars }) => {
                Input::DeleteSurrounding { before: before_chars, after: after_chars }
            }
            Event::Copy => return shortcut("c", self.modifiers),
            Event::Cut => return shortcut("x", self.modifiers),
            Event::Paste(text) => {
                self.clipboard.pasted.replace(Some(text));
                return shortcut("v", self.modifiers);
            }
            _ => return Vec::new(),
        }]
    }

    /// Call before the widget asks egui for interaction, which is when egui moves its focus on.
    pub(crate) fn feed(&mut self, interface: &mut lanai::Ui, ui: &egui::Ui, id: Id, inputs: &[Input]) {
        for input in inputs {
            let is_taken = interface.handle(input);
            let takes_focus = match input {
                Input::Action(request) => is_taken && request.action == Action::Focus,
                other => {
                    matches!(other, Input::PointerDown(..) | Input::Touch { phase: TouchPhase::Start, .. })
                }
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
        let rect = ui.ctx().layer_transform_to_global(ui.layer_id()).unwrap_or_default() * rect;
        let purpose = if frame.is_password { egui::IMEPurpose::Password } else { egui::IMEPurpose::Normal };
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
