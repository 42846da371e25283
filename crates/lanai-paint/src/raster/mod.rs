//! Draws a list straight into its target, one item and one row at a time.
//!
//! Each item is a `coverage`, which says how much of each pixel it takes, and an `ink`. Both depend only on
//! a pixel's position, so painting part of a frame gives the same pixels as painting all of it, and the
//! budget can stop the work at any row. vello rasterises paths and colour glyphs. Upright boxes, shadows
//! and text, which are most of an interface, need no path once they are cached.

pub(crate) mod area;
mod backdrop;
pub(crate) mod blend;
mod canvas;
mod color_glyph;
mod coverage;
mod font;
mod glyphs;
mod gradient;
mod ink;
mod meter;
mod pass;
mod piece;
mod text;

use lanai_budget::{Budget, Exceeded};
use lanai_scene::kurbo::Affine;
use lanai_scene::{DisplayList, Rect};

use crate::{Surface, View};
use area::Area;
use canvas::Canvas;
pub(crate) use glyphs::MaskKey;
pub(crate) use gradient::Layout as GradientLayout;
pub(crate) use ink::choose_level;
pub(crate) use meter::Meter;
use pass::{Pass, Workspace};
pub(crate) use piece::{PaintCustom, Piece};
pub(crate) use text::{Baseline, Spot};

/// Draws display lists as pixels. Keep one between frames: it caches glyphs and shadows, within a fixed size.
#[derive(Default)]
pub struct Painter {
    workspace: Workspace,
}

/// An element that the host paints.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CustomBox {
    /// Which element it is.
    pub id: u64,
    /// Its box, before the transform.
    pub rect: Rect,
    /// From the box's coordinates to device pixels.
    pub transform: Affine,
    /// The whole device pixels to paint, which may be only part of the box. Leave all others as they are.
    /// Round clips and opacity are applied afterwards.
    pub clip: Rect,
}

impl Painter {
    /// A painter with empty caches.
    pub fn new() -> Self {
        Self::default()
    }

    /// Paints a list into a [`Pixmap`](crate::Pixmap) or a [`Surface`], leaving out custom elements.
    ///
    /// A list that is estimated to cost too much is refused with the target untouched. If a limit is
    /// reached later, the target is left partly painted.
    pub fn paint<'a>(
        &mut self,
        list: &DisplayList,
        target: impl Into<Surface<'a>>,
        view: &View,
        budget: &Budget,
    ) -> Result<(), Exceeded> {
        self.paint_with(list, target, view, budget, |_, _| {})
    }

    /// Like [`paint`](Self::paint), and calls `custom` to paint each custom element in its turn.
    pub fn paint_with<'a>(
        &mut self,
        list: &DisplayList,
        target: impl Into<Surface<'a>>,
        view: &View,
        budget: &Budget,
        mut custom: impl FnMut(&CustomBox, &mut Surface<'_>),
    ) -> Result<(), Exceeded> {
        self.paint_surface(list, target.into(), view, budget, &mut custom)
    }

    fn paint_surface(
        &mut self,
        list: &DisplayList,
        surface: Surface<'_>,
        view: &View,
        budget: &Budget,
        custom: PaintCustom<'_>,
    ) -> Result<(), Exceeded> {
        let to_device = Affine::scale(view.scale.into());
        let whole = Area::sized(surface.width as i32, surface.height as i32);
        let area = match view.damage {
            Some(damage) if damage.is_empty() => return Ok(()),
            Some(damage) => Area::around(to_device.transform_rect_bbox(damage.into())).intersect(whole),
            None => whole,
        };
        if area.is_empty() {
            return Ok(());
        }
        list.check_cost_at(view.scale, area.rect().into(), budget)?;

        let mut canvas = Canvas::new(surface, Meter::new(budget));
        canvas.clear(area, view.background);
        let mut pass = Pass { canvas, workspace: &mut self.workspace, scale: view.scale, custom };
        let result = pass.list(list, to_device, area);
        self.workspace.trim();
        result
    }
}
