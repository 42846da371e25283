//! Follows a change through until nothing more comes of it: layout can mount rows of a virtual list or move
//! a node under the pointer, and their handlers can change the tree again.

use mlua::ExternalResult;

use super::Driver;
use crate::Pass;

/// What is still changing after this many passes waits for the next input or frame.
const MAX_PASSES: usize = 48;
/// A style for `hovered` can move its node away from the pointer and back for ever, so hover gives up sooner.
const HOVER_PASSES: usize = 2;

impl Driver {
    /// Runs the tasks that are due by `now`, and moves animations to where they are then.
    pub(crate) fn advance_to(&self, now: std::time::Duration) -> mlua::Result<()> {
        self.sandbox.advance_to(now)?;
        if self.kernel.animations.take_readers_due(self.sandbox.now().as_secs_f64()) {
            self.call::<()>("animation", "time_passed", ())?;
        }
        Ok(())
    }

    pub(crate) fn settle(&self) -> mlua::Result<()> {
        let (kernel, now) = (&self.kernel, self.sandbox.now());
        let mut hover_passes = 0;
        for _ in 0..MAX_PASSES {
            if std::mem::take(&mut self.write().interaction.has_run_handlers) {
                self.advance_to(now)?;
            }
            let tick = || kernel.animations.tick(&kernel.stages, now.as_secs_f64(), self.sandbox.budget());
            let has_moved = self.during(Pass::Animation, tick).into_lua_err()?;
            self.lay_out()?;

            let mut stage = self.write();
            let counts = (stage.changes, stage.scene.work().laid_out);
            let has_changed = std::mem::replace(&mut stage.interaction.settled, counts) != counts;
            if !has_changed && !has_moved && stage.interaction.wanted_focus.is_none() {
                return Ok(());
            }
            let has_lists = stage.lists > 0;
            drop(stage);

            if has_changed && has_lists {
                self.call::<()>("lists", "fit", ())?;
                if self.read().changes != counts.0 {
                    continue;
                }
            }
            self.update_focus()?;
            if self.read().changes == counts.0 && hover_passes < HOVER_PASSES {
                hover_passes += 1;
                self.update_hover()?;
            }
        }
        self.lay_out()
    }

    fn lay_out(&self) -> mlua::Result<()> {
        let size = self.read().size;
        self.during(Pass::Layout, || self.write().scene.layout(size)).into_lua_err()
    }
}
