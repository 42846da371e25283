//! Draws a run of glyphs: from cached masks when it is upright and of a usual size, and else as paths.

use lanai_budget::Exceeded;
use lanai_scene::kurbo::{Affine, Point};
use lanai_scene::peniko::Fill;
use lanai_scene::{Glyph, ImageContent, RunStyle};

use super::area::{Area, floor};
use super::blend;
use super::coverage::Everywhere;
use super::font::{Form, OUTLINE_EM};
use super::glyphs::{MAX_REACH, MaskKey, SUBPIXELS};
use super::ink::Ink;
use super::pass::Pass;
use crate::view::Grid;

/// Larger glyphs would fill the cache, and are few enough to draw as paths.
const MAX_MASK_EM: f64 = 128.0;

impl Pass<'_> {
    pub(super) fn glyphs(
        &mut self,
        run: &RunStyle,
        glyphs: &[Glyph],
        transform: Affine,
        area: Area,
    ) -> Result<(), Exceeded> {
        let face = self.workspace.glyphs.face(&run.face);
        let origin = Point::new(run.x.into(), Grid::new(transform, self.scale).position(run.y));
        let mask_em = match transform.as_coeffs() {
            [x, 0.0, 0.0, y, ..] if x == y && x > 0.0 => {
                Some(x * f64::from(run.size)).filter(|&em| em <= MAX_MASK_EM)
            }
            _ => None,
        };
        let color = blend::premultiply(run.color);
        let near = area.rect().inflate(MAX_REACH.into(), MAX_REACH.into());
        for glyph in glyphs {
            self.canvas.meter.budget.check()?;
            let at = origin + (f64::from(glyph.x), f64::from(glyph.y));
            if let Some(em) = mask_em {
                let device = transform * at;
                if !near.contains(device) {
                    continue;
                }
                let [x, y] = [device.x, device.y].map(|at| floor(at * f64::from(SUBPIXELS) + 0.5));
                let subpixel = [x.rem_euclid(SUBPIXELS) as u8, y.rem_euclid(SUBPIXELS) as u8];
                let key = MaskKey { face, subpixel, glyph: glyph.id, em_bits: (em as f32).to_bits() };
                let workspace = &mut *self.workspace;
                if let Some((place, mask)) =
                    workspace.glyphs.mask(key, &mut workspace.paths, &mut self.canvas.meter)?
                {
                    self.canvas.stamp(
                        area,
                        place.translate(x.div_euclid(SUBPIXELS), y.div_euclid(SUBPIXELS)),
                        mask,
                        color,
                    );
                    continue;
                }
            }
            let em_to_device = transform.pre_translate(at.to_vec2()).pre_scale(run.size.into());
            self.unmasked_glyph(run, (face, glyph.id), em_to_device, area)?;
        }
        Ok(())
    }

    fn unmasked_glyph(
        &mut self,
        run: &RunStyle,
        (face, glyph): (u16, u32),
        em_to_device: Affine,
        area: Area,
    ) -> Result<(), Exceeded> {
        let (workspace, canvas) = (&mut *self.workspace, &mut self.canvas);
        match &*workspace.glyphs.form(face, glyph, &mut canvas.meter)? {
            Form::Outline(outline) => {
                let transform = em_to_device.pre_scale(1.0 / OUTLINE_EM);
                let area = Area::around(transform.transform_rect_bbox(outline.control_box())).intersect(area);
                if area.is_empty() {
                    return Ok(());
                }
                let areas = (area, canvas.whole());
                let coverage = workspace.paths.fill(
                    (outline.elements(), Fill::NonZero),
                    transform,
                    areas,
                    &mut canvas.meter,
                )?;
                canvas.fill(area, coverage, &Ink::solid(run.color))
            }
            Form::Color => {
                let em = em_to_device.spectral_norm();
                let picture = workspace.glyphs.picture((face, glyph), em, run.color, &mut canvas.meter)?;
                let Some(picture) = picture else { return Ok(()) };
                let ImageContent::Pixels(levels) = picture.image.content() else { return Ok(()) };
                let transform = em_to_device * picture.to_em;
                let bounds = Area::sized(levels[0].width() as i32, levels[0].height() as i32).rect();
                let area = Area::around(transform.transform_rect_bbox(bounds)).intersect(area);
                if area.is_empty() {
                    return Ok(());
                }
                canvas.meter.spend(8 * area.pixels())?;
                canvas.fill(area, &mut Everywhere(255), &Ink::image(levels, transform, run.color.a))
            }
        }
    }
}
