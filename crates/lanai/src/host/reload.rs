//! Swaps a new script in for a running one.

use lanai_sandbox::Result;
use mlua::LuaString;

use super::user_state::UserState;
use super::{Builder, Ui};
use crate::journal::{Act, Bytes};

impl Ui {
    /// Runs `source` in a fresh VM, with the same name and settings, and swaps it in. Scroll positions, focus
    /// and typed text carry over, and with [`keep_state`](Builder::keep_state) named states do too.
    ///
    /// If the new script fails by its first frame, the old one goes on, and the error is also kept for
    /// [`take_errors`](Self::take_errors).
    pub fn reload(&mut self, source: impl AsRef<[u8]>) -> Result<()> {
        self.note(|| Act::Reload(Bytes(source.as_ref().into())));
        let (kept, user_state) = (self.named_state(), UserState::of(&self.driver));
        self.replace(source.as_ref(), kept.as_deref(), Some(user_state))
    }

    /// Like [`reload`](Self::reload), with nothing carried over.
    pub fn restart(&mut self, source: impl AsRef<[u8]>) -> Result<()> {
        self.note(|| Act::Restart(Bytes(source.as_ref().into())));
        self.replace(source.as_ref(), None, None)
    }

    /// A stopped script's is still there to take. If packing it reaches a limit, the next starts afresh.
    pub(super) fn named_state(&self) -> Option<Vec<u8>> {
        let pack = |_: &_| {
            self.driver.call::<LuaString>("keeping", "pack", ()).map(|packed| packed.as_bytes().to_vec())
        };
        self.driver.kernel.has_loaded("keeping").then(|| self.driver.sandbox.enter(pack).ok()).flatten()
    }

    fn replace(&mut self, source: &[u8], kept: Option<&[u8]>, user_state: Option<UserState>) -> Result<()> {
        let mut next =
            self.successor(source, kept, user_state).inspect_err(|error| self.announce(error.clone()))?;
        let cleanups = self.unmount();
        next.errors = self.take_errors().into_iter().chain(cleanups.err()).collect();
        next.pacing = std::mem::take(&mut self.pacing);
        next.inspector = self.inspector.take();
        *self = next;
        if self.is_inspector_open() {
            self.follow_inspector();
        }
        Ok(())
    }

    pub(super) fn successor(
        &self,
        source: &[u8],
        kept: Option<&[u8]>,
        user_state: Option<UserState>,
    ) -> Result<Self> {
        let settings =
            Builder::clone(&self.runtime.settings).theme(self.driver.kernel.theme.borrow().clone());
        let mut next = settings.start(&self.runtime.script)?.add_ui(Some(self.driver.stage().size))?;
        (next.account, next.is_on_trial) = (self.account.clone(), true);
        let now = self.sandbox().now();
        next.sandbox().advance_to(now)?;
        let (pointer, environment) = {
            let state = self.driver.state();
            (state.pointer, state.environment)
        };
        next.driver.state().pointer = pointer;
        next.driver.state().environment = environment;
        next.set_reduced_motion(self.driver.stage().reduced_motion);
        next.panel.pointer = self.panel.pointer;
        next.inherited = user_state;
        next.run_script(source, kept)?;
        next.picture.undelivered = next.frame_now(now).damage;
        next.is_on_trial = false;
        next.forget_first_frame();
        next.first_error().map_or(Ok(next), Err)
    }
}
