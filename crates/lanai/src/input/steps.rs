//! Carries an input out in steps. Handlers get it first, and what it does by default waits until the tree
//! that they leave has been laid out.

use std::time::Duration;

use lanai_scene::text::Editor;
use lanai_scene::{NodeId, Rect};

use super::arrows::{Direction, Landing};
use super::keyboard::Keystroke;
use super::{Driver, Input, Key};
use crate::stage::Handle;

pub(crate) enum Step {
    /// The key that a pad's button stands for.
    Pad(Key),
    /// A key that no handler has stopped, with what had focus when it was pressed.
    Key(Key, Option<Handle>),
    Tab {
        backwards: bool,
    },
    Arrow(Direction),
    /// Focus follows a key that has scrolled.
    Land {
        scroll: NodeId,
        landing: Landing,
        was_at: Option<Rect>,
    },
    Wheel([f32; 2]),
}

impl Driver {
    pub(crate) fn start_input(&self, input: &Input) {
        self.state().act = input.is_user_act().then(Default::default);
        self.kernel.inputs.update(|(count, _)| (count.wrapping_add(1), true));
    }

    /// Takes an input's first step, and says whether the interface took it.
    pub(crate) fn begin(&self, input: &Input) -> mlua::Result<bool> {
        let keystroke = std::mem::take(&mut self.state().keystroke);
        if matches!(input, Input::PointerDown(..) | Input::Wheel { .. } | Input::Key(_)) {
            self.state().fling = None;
        }
        let is_finite = |x: f32, y: f32| x.is_finite() && y.is_finite();
        Ok(match input {
            &Input::PointerMoved { x, y } if is_finite(x, y) => self.pointer_moved([x, y])?,
            Input::PointerMoved { .. } | Input::PointerLeft => self.pointer_left()?,
            &Input::PointerDown(button, modifiers) => self.pointer_down(button, modifiers)?,
            &Input::PointerUp(button) => self.pointer_up(button)?,
            &Input::Wheel { dx, dy } => is_finite(dx, dy) && self.wheel(dx, dy)?,
            &Input::Touch { id, phase, x, y } => is_finite(x, y) && self.touch(id, phase, [x, y])?,
            Input::KeyDown { code, is_repeat } => self.key_down(code, *is_repeat)?,
            Input::KeyUp { code } => self.key_up(code)?,
            &Input::LeftStick { x, y } => is_finite(x, y) && self.move_by_stick([x, y]),
            &Input::RightStick { x, y } => is_finite(x, y) && self.scroll_by_stick([x, y])?,
            Input::Key(key) => match keystroke {
                Keystroke::Stopped => {
                    self.state().keystroke = Keystroke::Used;
                    true
                }
                Keystroke::Pressed(code) => {
                    self.key(&key.with_latin_letter(&code, self.kernel.is_mac.get()), Some(&code))?
                }
                Keystroke::Over | Keystroke::Used => self.key(key, None)?,
            },
            Input::Text(text) => {
                matches!(keystroke, Keystroke::Stopped | Keystroke::Used) || self.type_text(text)?
            }
            Input::Compose { text, caret } => self.compose(text, *caret)?,
            &Input::DeleteSurrounding { before, after } => self.delete_surrounding(before, after)?,
            Input::Cancel => self.let_go().map(|()| false)?,
            Input::Blur => self.release_keys().and_then(|()| self.focus(None)).map(|()| false)?,
            Input::Modifiers(_) | Input::Action(_) => false,
        })
    }

    fn let_go(&self) -> mlua::Result<()> {
        self.state().finger = None;
        self.release(false)?;
        self.end_other_presses()?;
        self.release_keys()
    }

    pub(super) fn then(&self, step: Step) {
        self.state().steps.push_back(step);
    }

    pub(crate) fn next_step(&self) -> Option<Step> {
        self.state().steps.pop_front()
    }

    /// Forgets the steps that an error has left untaken, and all else that lasts for one input.
    pub(crate) fn end_input(&self) {
        self.kernel.inputs.update(|(count, _)| (count, false));
        self.focused().inspect(|it| self.stage().editor(it.node).into_iter().for_each(Editor::end_answer));
        let mut state = self.state();
        state.steps.clear();
        state.act = None;
    }

    pub(crate) fn take_step(&self, step: Step) -> mlua::Result<bool> {
        match step {
            Step::Pad(key) => self.key(&key, None),
            Step::Key(key, focus) => {
                self.key_by_default(&key, focus.filter(|&it| self.focused() == Some(it)))
            }
            Step::Tab { backwards } => self.focus_next(backwards),
            Step::Arrow(direction) => self.arrow(direction),
            Step::Land { scroll, landing, was_at } => self.land(scroll, landing, was_at),
            Step::Wheel(distance) => self.scroll_by_wheel(distance),
        }
    }

    /// When a finger or a pad that the host has said no more of next does something.
    pub(crate) fn gesture_due(&self) -> Option<Duration> {
        self.touch_due().into_iter().chain(self.pad_due()).min()
    }
}
