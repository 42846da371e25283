//! Keeps the system's input method with the focused input.

use lanai::{Frame, Input, Rect};
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event::{ElementState, Ime, Touch, TouchPhase, WindowEvent};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

#[derive(Default)]
pub(crate) struct InputMethod {
    /// While it is on.
    caret: Option<Rect>,
    composed: String,
    /// What a press has committed. Some input methods commit it again as they are turned off.
    finished: Option<String>,
    needs_reset: bool,
}

impl InputMethod {
    /// What an event does to composed text. This comes before the event's other input.
    pub(crate) fn translate(&mut self, event: &WindowEvent) -> Option<Input> {
        match event {
            WindowEvent::Ime(Ime::Preedit(text, caret)) => {
                self.finished.take_if(|_| !text.is_empty());
                self.composed.clone_from(text);
                Some(Input::Compose {
                    text: text.clone(),
                    caret: caret.map_or(text.len(), |(start, _)| start),
                })
            }
            WindowEvent::Ime(Ime::Disabled) => {
                self.composed.clear();
                Some(Input::Compose { text: String::new(), caret: 0 })
            }
            WindowEvent::Ime(Ime::Commit(text)) => {
                self.composed.clear();
                (self.finished.take().as_ref() != Some(text)).then(|| Input::Text(text.clone()))
            }
            // The input method does not hear of a press, and would take its text along to the next input.
            WindowEvent::MouseInput { state: ElementState::Pressed, .. }
            | WindowEvent::Touch(Touch { phase: TouchPhase::Started, .. })
                if !self.composed.is_empty() =>
            {
                self.needs_reset = true;
                Some(Input::Text(self.finished.insert(std::mem::take(&mut self.composed)).clone()))
            }
            _ => None,
        }
    }

    /// It is off in a password, which its window would show.
    pub(crate) fn follow(&mut self, window: &Window, frame: &Frame) {
        let is_x11 = window.window_handle().is_ok_and(|it| matches!(it.as_raw(), RawWindowHandle::Xlib(_)));
        if std::mem::take(&mut self.needs_reset) && self.caret.take().is_some() {
            allow(window, false, is_x11);
        }
        let caret = frame.caret.filter(|_| !frame.is_password);
        let before = std::mem::replace(&mut self.caret, caret);
        if before.is_some() != caret.is_some() {
            self.composed.clear();
            allow(window, caret.is_some(), is_x11);
        }
        if let Some(caret) = caret.filter(|&caret| Some(caret) != before) {
            // X11 takes only a point, and shows the candidates below it.
            let y = if is_x11 { caret.bottom() } else { caret.y };
            window.set_ime_cursor_area(LogicalPosition::new(caret.x, y), LogicalSize::new(caret.w, caret.h));
        }
    }
}

fn allow(window: &Window, is_allowed: bool, is_x11: bool) {
    window.set_ime_allowed(is_allowed);
    // There winit acts on it only after the next event, which must not be the first key. Setting a property is one.
    if is_x11 {
        window.set_window_icon(None);
    }
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, MouseButton};

    use super::*;

    fn compose(text: &str) -> WindowEvent {
        WindowEvent::Ime(Ime::Preedit(text.into(), None))
    }

    #[test]
    fn an_input_method_that_is_turned_off_leaves_no_text() {
        let mut method = InputMethod::default();
        method.translate(&compose("か"));
        let ended = method.translate(&WindowEvent::Ime(Ime::Disabled));
        assert_eq!(ended, Some(Input::Compose { text: String::new(), caret: 0 }));
    }

    #[test]
    fn a_press_commits_composed_text_once_whether_or_not_the_input_method_does_too() {
        let (device_id, state, button) = (DeviceId::dummy(), ElementState::Pressed, MouseButton::Left);
        let press = WindowEvent::MouseInput { device_id, state, button };
        let (start, end, commit) = (compose("한"), compose(""), WindowEvent::Ime(Ime::Commit("한".into())));
        for (events, commits) in [
            (vec![&start, &press, &press], 1),
            (vec![&start, &press, &end, &commit], 1),
            (vec![&start, &end, &commit, &press], 1),
            (vec![&start, &press, &start, &end, &commit], 2),
        ] {
            let mut method = InputMethod::default();
            let inputs = events.iter().filter_map(|event| method.translate(event));
            assert_eq!(inputs.filter(|it| *it == Input::Text("한".into())).count(), commits, "{events:?}");
        }
    }
}
