//! Puts off the frames and input of an interface that has overspent its quota.

use std::collections::VecDeque;
use std::time::Duration;

use super::Ui;
use crate::input::Input;

/// The most inputs that wait. Beyond that they are all dropped, as if the window had lost focus.
const MAX_WAITING: usize = 1024;

#[derive(Default)]
pub(super) struct Pacing {
    /// How far the script's clock is behind the host's. It stands still while the script is put off or stopped, or
    /// the script, or the one that replaces it, would do all that it had missed in its next frame.
    pub(super) lag: Duration,
    pub(super) waiting: VecDeque<Input>,
    /// Whether a press that waits was taken, so that the keys after it are likely to be the script's too.
    has_taken_press: bool,
    pub(super) is_put_off: bool,
}

impl Ui {
    /// Whether the frame for `now` is put off. If not, the input that has waited for it is handled.
    pub(super) fn puts_off_frame(&mut self, now: Duration) -> bool {
        if self.stopped.is_some() {
            self.pacing.lag += now.saturating_sub(self.now());
        }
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
        let Pacing { waiting, has_taken_press, .. } = &mut self.pacing;
        *has_taken_press &= !waiting.is_empty();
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
        let is_taken = self.driver.would_take(input, self.panel.pointer);
        *has_taken_press |= is_taken && matches!(input, Input::PointerDown(..) | Input::Touch { .. });
        let is_key =
            matches!(input, Input::KeyDown { .. } | Input::Key(_) | Input::Text(_) | Input::Compose { .. });
        Some(is_taken || is_key && *has_taken_press)
    }
}

fn supersedes(new: &Input, old: &Input) -> bool {
    matches!(new, Input::PointerMoved { .. } | Input::LeftStick { .. } | Input::RightStick { .. })
        && std::mem::discriminant(new) == std::mem::discriminant(old)
}
