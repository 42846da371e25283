//! Shares input between the panel and the script.

use lanai_scene::Rect;

use super::subject::Request;
use super::{Inspector, panel};
use crate::host::Ui;
use crate::input::{Input, Modifiers, TouchPhase};

const TOGGLE: &str = "F12";

pub(crate) struct Routing {
    /// Whether keys go to the panel. They go to whichever was pressed last.
    pub(crate) has_keys: bool,
    pub(super) has_pointer: bool,
    pointer: [f32; 2],
    /// The buttons and fingers that are down. The pointer stays with its owner until there are none.
    held: usize,
    is_in_script: bool,
}

/// Who gets an input.
struct Route {
    to_panel: bool,
    to_script: bool,
    /// Whether the pointer has just left the script.
    leaves: bool,
}

impl Routing {
    pub(super) fn new(pointer: [f32; 2]) -> Self {
        Self { has_keys: true, has_pointer: true, pointer, held: 0, is_in_script: true }
    }

    fn route(&mut self, panel: &Ui, input: &Input) -> Route {
        use Input::*;
        let route = |to_panel, to_script| Route { to_panel, to_script, leaves: false };
        if let &PointerMoved { x, y } | &Touch { x, y, .. } = input {
            self.pointer = [x, y];
        }
        let [width, height] = panel::clear_size(panel).unwrap_or_default();
        let is_over_script = Rect::new(0.0, 0.0, width, height).contains(self.pointer[0], self.pointer[1]);
        if self.held == 0 {
            self.has_pointer =
                !is_over_script || panel.driver.would_take(&PointerMoved { x: 0.0, y: 0.0 }, self.pointer);
        }
        match input {
            // The script shows its hover while a node is being picked, so that this can be inspected too.
            PointerMoved { .. } if self.held == 0 => {
                let was_in_script = std::mem::replace(&mut self.is_in_script, is_over_script);
                Route { leaves: was_in_script && !is_over_script, ..route(true, is_over_script) }
            }
            PointerDown(..) | Touch { phase: TouchPhase::Start, .. } => {
                (self.held, self.has_keys) = (self.held + 1, self.has_pointer);
                route(self.has_pointer, !self.has_pointer)
            }
            // A press from before the panel opened is the script's.
            PointerUp(_) | Touch { phase: TouchPhase::End | TouchPhase::Cancel, .. } => {
                let is_panels = self.has_pointer && self.held > 0;
                self.held = self.held.saturating_sub(1);
                route(is_panels, !is_panels)
            }
            PointerMoved { .. } | Touch { .. } => route(self.has_pointer, !self.has_pointer),
            Wheel { .. } => route(!is_over_script, is_over_script),
            Cancel => {
                self.held = 0;
                route(true, true)
            }
            PointerLeft | Modifiers(_) | KeyUp { .. } | Blur => route(true, true),
            _ => route(self.has_keys, !self.has_keys),
        }
    }
}

impl Ui {
    /// Gives the inspector its part of an input, and the script the rest.
    #[cold]
    pub(in crate::host) fn handle_inspected(&mut self, input: &Input) -> bool {
        if let Input::Key(key) = input
            && (&*key.name, Modifiers { shift: false, ..key.modifiers }) == (TOGGLE, Modifiers::default())
        {
            // A script that has a use for the plain key keeps it.
            let is_scripts =
                !key.modifiers.shift && !self.is_inspector_open() && self.handle_for_script(input);
            if !key.is_repeat && !is_scripts {
                self.set_inspector_open(!self.is_inspector_open());
            }
            return true;
        }
        let Some(Inspector { panel, routing, subject, is_stirred, .. }) = self.inspector.as_deref_mut()
        else {
            return self.handle_for_script(input);
        };
        let Route { to_panel, to_script, leaves } = routing.route(panel, input);
        let is_taken = to_panel && (panel.handle(input) || !to_script);
        *is_stirred |= !to_panel;
        let requests = subject.requests.take();
        *is_stirred |= !requests.is_empty();
        if leaves {
            self.handle_for_script(&Input::PointerLeft);
        }
        for request in requests {
            match request {
                Request::Run(code) => self.run_console(&code, None),
                Request::Write(state, code) => self.run_console(&code, Some(state)),
                Request::Close => self.set_inspector_open(false),
            }
        }
        // The panel's edge may have been moved.
        let [width, height] = self.size();
        self.resize(width, height);
        (to_script && self.handle_for_script(input)) | is_taken
    }
}
