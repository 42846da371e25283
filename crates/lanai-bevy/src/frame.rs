//! Brings each interface to the game's real time, which goes on while the game is paused.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use lanai::CursorIcon;

use crate::Interfaces;
use crate::running::Running;

/// What the frames so far have left for other systems to act on.
#[derive(Default)]
pub(crate) struct Shown {
    pub(crate) cursor: CursorIcon,
    pub(crate) caret: Option<lanai::Rect>,
    pub(crate) is_password: bool,
    /// Whether an input has just got focus.
    pub(crate) caret_is_new: bool,
    /// The game's time at the last frame.
    pub(crate) time: Duration,
}

impl Running {
    /// Says whether the interface will need another frame.
    pub(crate) fn frame(&mut self, time: Duration) -> bool {
        if self.place.is_shown() {
            let size = self.place.size();
            self.ui.resize(size.x, size.y);
            self.ui.set_scale(self.place.scale);
        }
        let frame = self.ui.frame(time.saturating_sub(self.start));
        self.sketch.is_stale |= frame.damage.is_some();
        self.mirror.is_stale |= frame.has_changed;
        let caret_is_new = self.shown.caret_is_new || (self.shown.caret.is_none() && frame.caret.is_some());
        let lanai::Frame { cursor, caret, is_password, .. } = frame;
        self.shown = Shown { cursor, caret, is_password, caret_is_new, time };
        frame.next.is_some() || frame.is_put_off
    }
}

pub(crate) fn make(world: &mut World) {
    Interfaces::scope(world, |world, Interfaces { quotas, running, clipboard, .. }| {
        quotas.iter().for_each(|(_, quota)| quota.next_frame());
        let time = world.resource::<Time<Real>>().elapsed();
        let frames = || running.values_mut().fold(false, |needs_more, it| it.frame(time) | needs_more);
        // Input that a quota has put off is handled in a frame, and may copy or paste.
        let needs_more = clipboard.lend(world, frames);
        // An app that sleeps between events would otherwise stop in the middle of an animation.
        if needs_more {
            world.write_message(RequestRedraw);
        }
    });
}
