//! Paints a script into a texture, and uploads only what has changed.

use std::cell::RefCell;

use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, TextureHandle, TextureOptions};
use lanai::paint::{Painter, Pixmap, View};
use lanai::{Budget, Color, Frame, Rect};

thread_local! {
    /// All scripts share its caches of glyphs and shadows.
    static PAINTER: RefCell<Painter> = RefCell::default();
}

#[derive(Default)]
pub(crate) struct Canvas {
    /// What was last painted, and at which scale.
    painted: Option<(Pixmap, f32)>,
    texture: Option<TextureHandle>,
    damage: Option<Rect>,
    background: Option<Color>,
}

impl Canvas {
    pub(crate) fn follow(&mut self, frame: &Frame) {
        self.damage = self.damage.into_iter().chain(frame.damage).reduce(Rect::union);
        self.background = Some(frame.background);
    }

    pub(crate) fn show(&mut self, interface: &mut lanai::Ui, ui: &egui::Ui, rect: egui::Rect) {
        if ui.is_rect_visible(rect) && self.update(interface, ui.ctx(), rect.size()).is_none() {
            ui.ctx().request_repaint();
        }
        if let Some((texture, (_, scale))) = self.texture.as_ref().zip(self.painted.as_ref()) {
            let on_pixels = egui::Rect::from_min_size(
                rect.min.round_to_pixels(*scale),
                texture.resolution_vec2() / *scale,
            );
            let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
            ui.painter().image(texture.id(), on_pixels, whole, Color32::WHITE);
        }
    }

    /// Fails if the script was stopped for what painting it cost, which its next frame shows.
    fn update(&mut self, interface: &mut lanai::Ui, context: &egui::Context, size: egui::Vec2) -> Option<()> {
        let (scale, longest) =
            (context.pixels_per_point(), context.input(|input| input.max_texture_side.min(8192)));
        let [width, height] =
            [size.x, size.y].map(|side| ((side * scale).round() as u32).clamp(1, longest as u32));
        let fits =
            |(pixmap, at): &(Pixmap, f32)| (pixmap.width(), pixmap.height(), *at) == (width, height, scale);
        let damage = self.damage.take();
        if damage.is_none() && self.painted.as_ref().is_some_and(fits) {
            return Some(());
        }
        let (mut pixmap, damage) = match self.painted.take().filter(fits) {
            Some((pixmap, _)) => (pixmap, damage),
            None => (Pixmap::new(width, height, &Budget::default()).ok()?, None),
        };
        let view = View::new(scale, self.background?).with_damage(damage);
        PAINTER.with_borrow_mut(|painter| interface.paint(painter, &mut pixmap, &view)).ok()?;

        // Whole rows are one run of bytes.
        let row = |y: f32| ((y * scale) as u32).min(height) as usize;
        let rows =
            view.repainted().map_or(0..height as usize, |area| row(area.y)..row(area.bottom() + 1.0 / scale));
        let stride = 4 * width as usize;
        let image = ColorImage::from_rgba_premultiplied(
            [width as usize, rows.len()],
            &pixmap.data()[rows.start * stride..rows.end * stride],
        );
        match (&mut self.texture, damage) {
            (Some(texture), Some(_)) => texture.set_partial([0, rows.start], image, TextureOptions::NEAREST),
            (texture, _) => *texture = Some(context.load_texture("lanai", image, TextureOptions::NEAREST)),
        }
        self.painted = Some((pixmap, scale));
        Some(())
    }
}
