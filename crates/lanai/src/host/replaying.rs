//! What a replay does to an interface that a host has no method for.

use std::time::Duration;

use lanai_sandbox::Error;
use lanai_scene::{NodeId, Rect};

use super::Ui;
use crate::grants::Inbox;
use crate::input::Input;
use crate::journal::Act;
use crate::{access, frame};

impl Ui {
    /// Makes a frame, or the [first](Self::first_frame) with its errors kept, and gives its damage.
    pub(crate) fn replay_frame(&mut self, now: Option<Duration>) -> Option<Rect> {
        match now {
            Some(now) => self.frame_now(now).damage,
            None => {
                let damage = self.update_when_loaded();
                self.present(damage).damage
            }
        }
    }

    pub(crate) fn settle(&mut self) {
        self.note(|| Act::Settle);
        self.enter(|ui| frame::update(&ui.driver));
    }

    /// Has the next press count as a first click.
    pub(crate) fn forget_click(&mut self) {
        self.note(|| Act::ForgetClick);
        self.driver.state().last_click = None;
    }

    pub(crate) fn replay_input(&mut self, mut input: Input) {
        if let Input::Action(request) = &mut input {
            *request = access::by_id(&self.driver.stage(), request);
        }
        self.handle_now(&input);
    }

    /// Scrolls a node into view.
    pub(crate) fn reveal(&mut self, node: NodeId) {
        self.note(|| Act::Reveal(self.driver.stage().boxes().take_while(|&it| it != node).count()));
        self.enter(|ui| ui.driver.reveal(node));
    }

    pub(crate) fn close_panel(&mut self) {
        self.panel.close();
    }

    pub(crate) fn inbox(&self) -> &Inbox {
        &self.runtime.inbox
    }

    /// Stops the script with this error, in place of any that has stopped it.
    pub(crate) fn stop_as_recorded(&mut self, error: Error) {
        if let Some(own) = self.stopped.take() {
            self.errors.retain(|known| *known != own);
        }
        self.stop(error);
    }

    /// Runs a new script as a reload would, and then fails with this error whatever came of that.
    pub(crate) fn fail_reload(&mut self, source: &[u8], error: Error) {
        self.successor(source, self.named_state().as_deref(), None).ok();
        self.announce(error);
    }
}
