//! Keeps the last good frame, and draws it.

use lanai_budget::{Budget, Exceeded, Held};
use lanai_paint::{Painter, Pixmap, Surface, View};
use lanai_sandbox::Result;
use lanai_scene::{Color, DisplayList, Rect, Retained};
use mlua::ExternalResult;

use super::Ui;
use crate::Pass;
use crate::stage::Stage;

#[derive(Default)]
pub(super) struct Picture {
    /// The last good frame, and its background.
    pub(super) last: Retained,
    pub(super) background: Option<Color>,
    /// The damage of a frame that the host was not given.
    pub(super) undelivered: Option<Rect>,
    draft: Retained,
    held: Option<Held>,
}

impl Picture {
    /// If anything looks different, lists the next frame and says where.
    pub(super) fn draft(&mut self, stage: &mut Stage) -> Result<Option<Rect>, Exceeded> {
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

    pub(super) fn adopt_draft(&mut self, background: Color) {
        std::mem::swap(&mut self.last, &mut self.draft);
        self.background = Some(background);
    }

    /// Throws away a frame that turned out too costly to draw.
    fn discard(&mut self) {
        self.last = Retained::default();
    }
}

impl Ui {
    pub(super) fn list(&self) -> &DisplayList {
        self.panel.covered().unwrap_or(self.picture.last.list())
    }

    pub(super) fn background(&self) -> Color {
        self.picture.background.unwrap_or(self.driver.read().theme.background)
    }

    /// Draws the last frame, with its custom elements, into the host's pixels. Keep the painter between
    /// frames and share it between interfaces, for its caches.
    ///
    /// Drawing counts against the script's limits. If it reaches one, the script is stopped, the target may be
    /// partly drawn, and the next frame is empty but for the [error's panel](crate::Builder::show_errors).
    pub fn paint<'a>(
        &mut self,
        painter: &mut Painter,
        target: impl Into<Surface<'a>>,
        view: &View,
    ) -> Result<()> {
        let customs = &self.driver.kernel.factory.customs;
        let outcome = self.draw(|budget| {
            painter.paint_with(self.list(), target, view, budget, |area, target| customs.paint(area, target))
        });
        outcome.inspect_err(|error| {
            self.picture.discard();
            if self.stopped().is_none() {
                self.stop(error.clone());
            }
            self.panel.redraw();
        })
    }

    /// Draws the last frame, with `scale` pixels to each logical one.
    pub fn to_pixmap(&mut self, scale: f32) -> Result<Pixmap> {
        let [width, height] = self.size().map(|length| (length * scale).round().max(1.0) as u32);
        let mut pixmap = Pixmap::new(width, height, &Budget::default())?;
        self.paint(&mut Painter::new(), &mut pixmap, &View::new(scale, self.background()))?;
        Ok(pixmap)
    }

    /// Writes the last frame as SVG, in which text stays text. Custom elements are left out.
    pub fn to_svg(&self, scale: f32) -> Result<String> {
        let view = View::new(scale, self.background());
        self.draw(|budget| lanai_paint::to_svg(self.list(), self.size().into(), &view, budget))
    }

    fn draw<T>(&self, draw: impl FnOnce(&Budget) -> Result<T, Exceeded>) -> Result<T> {
        let sandbox = self.sandbox();
        let drawn =
            sandbox.enter(|_| self.driver.during(Pass::Paint, || draw(sandbox.budget())).into_lua_err());
        drawn.map_err(|error| error.in_file(&self.runtime.script))
    }
}
