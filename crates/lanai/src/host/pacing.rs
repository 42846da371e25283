//! Puts off the frames and input of an interface that has overspent its quota.

use std::collections::VecDeque;
use std::time::Duration;

use super::Ui;
use crate::input::Input;

/// The most inputs that wait. Beyond that they are all dropped, as if the window had lost focus.
const MAX_WAITING: usize = 1024;

#[derive(Default)]
pub(super) struct Pacing {
    /// How far the script's clock is behind the host's. It stands still in a frame that is put off, or the script
    /// would do all that it had missed in its next.
    pub(super) lag: Duration,
    pub(super) waiting: VecDeque<Input>,
    pub(super) is_put_off: bool,
}

impl Ui {
    /// Whether the frame for `now` is put off. If not, the input that has waited for it is handled.
    pub(super) fn puts_off_frame(&mut self, now: Duration) -> bool {
        let Some(share) = self.account.share.clone() else { return false };
        self.pacing.is_put_off = share.is_put_off() && self.stopped().is_none();
        if self.pacing.is_put_off {
            self.pacing.lag += now.saturating_sub(self.now());
            self.account.frames_put_off.update(|frames| frames + 1);
            return true;
        }
        while let Some(input) = self.pacing.waiting.pop_front() {
            self.handle_now(&input);
            if share.has_had_enough(Duration::ZERO, 0) {
                break;
            }
        }
        false
    }

    /// If the input must wait, keeps it, and says whether the interface is likely to take it.
    pub(super) fn put_off_input(&mut self, input: &Input) -> Option<bool> {
        let share = self.account.share.as_ref().filter(|_| self.stopped.is_none())?;
        let waiting = &mut self.pacing.waiting;
        if waiting.is_empty() && !share.is_put_off() && !share.has_had_enough(Duration::ZERO, 0) {
            return None;
        }
        if waiting.len() == MAX_WAITING {
            *waiting = [Input::Cancel].into();
        }
        if waiting.back().is_some_and(|last| supersedes(input, last)) {
            waiting.pop_back();
        }
        waiting.push_back(input.clone());
        Some(self.driver.would_take(input, self.panel.pointer))
    }
}

fn supersedes(new: &Input, old: &Input) -> bool {
    matches!(new, Input::PointerMoved { .. } | Input::LeftStick { .. } | Input::RightStick { .. })
        && std::mem::discriminant(new) == std::mem::discriminant(old)
}
