//! Carries an input out in steps. Handlers get it first, and what it does by default waits until the tree
//! that they leave has been laid out.

use super::navigation::Direction;
use super::{Driver, Input, Key};
use crate::stage::Handle;

pub(crate) enum Step {
    /// A key that no handler has stopped, with what had focus when it was pressed.
    Key(Key, Option<Handle>),
    Tab {
        backwards: bool,
    },
    Arrow(Direction),
    Wheel([f32; 2]),
}

impl Driver {
    /// Takes an input's first step, and says whether the interface took it.
    pub(crate) fn begin(&self, input: &Input) -> mlua::Result<bool> {
        self.state().steps.clear();
        let swallows_text = std::mem::take(&mut self.state().swallows_text);
        Ok(match input {
            &Input::PointerMoved { x, y } if x.is_finite() && y.is_finite() => self.pointer_moved([x, y])?,
            Input::PointerMoved { .. } | Input::PointerLeft => self.pointer_left()?,
            &Input::PointerDown(button, modifiers) => self.pointer_down(button, modifiers)?,
            &Input::PointerUp(button) => self.pointer_up(button)?,
            &Input::Wheel { dx, dy } => dx.is_finite() && dy.is_finite() && self.wheel(dx, dy)?,
            Input::Key(key) => self.key(key)?,
            Input::Text(text) => swallows_text || self.type_text(text)?,
            Input::Compose { text, caret } => self.compose(text, *caret)?,
            Input::Cancel => self.release(false).map(|_| false)?,
            Input::Blur => self.focus(None).map(|()| false)?,
            Input::Action(request) => self.act(request)?,
        })
    }

    pub(super) fn then(&self, step: Step) {
        self.state().steps.push_back(step);
    }

    pub(crate) fn next_step(&self) -> Option<Step> {
        self.state().steps.pop_front()
    }

    pub(crate) fn take_step(&self, step: Step) -> mlua::Result<bool> {
        match step {
            Step::Key(key, focus) => {
                self.key_by_default(&key, focus.filter(|&it| self.focused() == Some(it)))
            }
            Step::Tab { backwards } => self.focus_next(backwards),
            Step::Arrow(direction) => self.arrow(direction),
            Step::Wheel(distance) => self.scroll_by_wheel(distance),
        }
    }
}
