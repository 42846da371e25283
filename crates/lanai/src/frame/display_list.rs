//! Lists what to draw, and keeps the last good list.

use lanai_budget::{Exceeded, Held};
use lanai_scene::{Color, Rect, Retained};

use crate::stage::Stage;

#[derive(Default)]
pub(crate) struct Picture {
    /// The last good frame, and its background.
    pub(crate) last: Retained,
    pub(crate) background: Option<Color>,
    /// The damage of a frame that the host was not given.
    pub(crate) undelivered: Option<Rect>,
    draft: Retained,
    held: Option<Held>,
}

impl Picture {
    /// If anything looks different, lists the next frame and says where.
    pub(crate) fn draft(&mut self, stage: &mut Stage) -> Result<Option<Rect>, Exceeded> {
        let viewport = Rect::new(0.0, 0.0, stage.size[0], stage.size[1]);
        let mut damage = stage.scene.take_damage();
        if self.undelivered.take().is_some() || self.background != Some(stage.theme.background) {
            damage = Some(viewport);
        }
        if let Some(damage) = damage {
            stage.scene.redraw(&mut self.draft, &self.last, damage)?;
            self.draft.list().check_cost(viewport, &stage.budget)?;
            self.held = None;
            self.held = Some(stage.budget.lease(self.last.bytes() + self.draft.bytes())?);
        }
        Ok(damage)
    }

    pub(crate) fn adopt_draft(&mut self, background: Color) {
        std::mem::swap(&mut self.last, &mut self.draft);
        self.background = Some(background);
    }

    /// Throws away a frame that turned out too costly to draw.
    pub(crate) fn discard(&mut self) {
        self.last = Retained::default();
    }
}
