//! Paints what is damaged on the CPU, and copies it to the window.

use std::num::NonZeroU32;
use std::sync::Arc;

use lanai::paint::{Painter, Pixmap, View};
use lanai::{Budget, Rect, Ui};
use winit::window::Window;

use super::Presenter;
use crate::Error;

pub(super) struct Cpu {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    painter: Painter,
    /// What was last painted, and at which scale.
    pixels: Option<(Pixmap, f32)>,
}

impl Presenter for Cpu {
    fn show(
        &mut self,
        ui: &mut Ui,
        [width, height]: [NonZeroU32; 2],
        view @ View { scale, damage, .. }: View,
        is_exposed: bool,
    ) -> Result<bool, Error> {
        let whole = Rect::new(0.0, 0.0, width.get() as f32, height.get() as f32);
        let fits = |(pixmap, at): &(Pixmap, f32)| {
            (pixmap.width(), pixmap.height(), *at) == (width.get(), height.get(), scale)
        };
        let (mut pixmap, damage) = match self.pixels.take().filter(fits) {
            Some((pixmap, _)) => (pixmap, damage),
            None => {
                self.surface.resize(width, height).map_err(Error::system)?;
                let pixmap =
                    Pixmap::new(width.get(), height.get(), &Budget::default()).map_err(Error::system)?;
                (pixmap, Some(Rect::new(0.0, 0.0, whole.w / scale, whole.h / scale)))
            }
        };
        let view = view.with_damage(damage);
        if damage.is_some() && ui.paint(&mut self.painter, &mut pixmap, &view).is_err() {
            return Ok(false);
        }
        let painted =
            damage.map(|it| Rect::new(it.x * scale, it.y * scale, it.w * scale, it.h * scale).inflate(2.0));
        if let Some(area) = if is_exposed { Some(whole) } else { painted } {
            self.present(&pixmap, area.intersection(whole), whole).map_err(Error::system)?;
        }
        self.pixels = Some((pixmap, scale));
        Ok(true)
    }
}

impl Cpu {
    pub(super) fn new(window: &Arc<Window>) -> Result<Self, softbuffer::SoftBufferError> {
        let surface = softbuffer::Surface::new(&softbuffer::Context::new(window.clone())?, window.clone())?;
        Ok(Self { surface, painter: Painter::new(), pixels: None })
    }

    /// Copies an area, in device pixels, to the window.
    fn present(
        &mut self,
        pixmap: &Pixmap,
        area: Rect,
        whole: Rect,
    ) -> Result<(), softbuffer::SoftBufferError> {
        let window = self.surface.window().clone();
        let mut buffer = self.surface.buffer_mut()?;
        let area = if buffer.age() == 1 { area } else { whole };
        let [left, top, right, bottom] =
            [area.x, area.y, area.right(), area.bottom()].map(|edge| edge as u32);
        let Some((width, height)) =
            NonZeroU32::new(right.saturating_sub(left)).zip(NonZeroU32::new(bottom.saturating_sub(top)))
        else {
            return Ok(());
        };
        let (pixels, _) = pixmap.data().as_chunks::<4>();
        for row in (top..bottom).map(|y| (y * pixmap.width() + left) as usize) {
            let span = row..row + width.get() as usize;
            for (to, &rgba) in buffer[span.clone()].iter_mut().zip(&pixels[span]) {
                *to = u32::from_be_bytes(rgba) >> 8;
            }
        }
        window.pre_present_notify();
        buffer.present_with_damage(&[softbuffer::Rect { x: left, y: top, width, height }])
    }
}
