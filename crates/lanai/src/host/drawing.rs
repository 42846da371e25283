//! Draws the last good frame.

use std::time::Instant;

use lanai_budget::{Budget, Exceeded};
use lanai_paint::gpu::{Batcher, Batches};
use lanai_paint::{Painter, Pixmap, Surface, View};
use lanai_sandbox::{Error, Result};
use lanai_scene::{Color, DisplayList};
use mlua::ExternalResult;

use super::Ui;
use crate::Pass;
use crate::journal::Act;

impl Ui {
    pub(super) fn list(&self) -> &DisplayList {
        let own = || self.panel.covered().unwrap_or(self.picture.last.list());
        self.inspector.as_ref().map_or_else(own, |inspector| &inspector.list)
    }

    pub(super) fn background(&self) -> Color {
        self.picture.background.unwrap_or(self.driver.stage().theme.background)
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
        let customs = &self.driver.kernel.factory.resources.customs;
        let outcome = self.draw(|budget| {
            painter.paint_with(self.list(), target, view, budget, |area, target| customs.paint(area, target))
        });
        outcome.inspect_err(|error| self.give_up_drawing(error))
    }

    /// Turns the last frame into batches for a GPU, for a picture of `size` device pixels. Call it when a frame
    /// has damage, or the size or the view changes. There are none if they would draw what the last ones did.
    ///
    /// It counts against the script's limits, as [`paint`](Self::paint) does.
    pub fn batch(&mut self, batcher: &mut Batcher, size: [u32; 2], view: &View) -> Result<Option<Batches>> {
        let customs = &self.driver.kernel.factory.resources.customs;
        let outcome = self.draw(|budget| {
            batcher.batch(self.list(), size, view, budget, |area, target| customs.paint(area, target))
        });
        outcome.inspect_err(|error| {
            // The limit may have come after the batcher counted its uploads as made.
            *batcher = Batcher::new();
            self.give_up_drawing(error);
        })
    }

    pub(crate) fn give_up_drawing(&mut self, error: &Error) {
        self.note(|| Act::DrawingFailed);
        self.picture.discard();
        if self.stopped().is_none() {
            self.stop(error.clone());
        }
        self.panel.redraw();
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
        let (sandbox, began) = (self.sandbox(), Instant::now());
        let drawn =
            sandbox.enter(|_| self.driver.during(Pass::Paint, || draw(sandbox.budget())).into_lua_err());
        self.pay(began);
        drawn.map_err(|error| error.in_file(&self.runtime.script))
    }
}
