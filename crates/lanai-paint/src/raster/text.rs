//! Draws a run of glyphs: from cached masks when it is upright and of a usual size, and else as paths.

use lanai_budget::Exceeded;
use lanai_scene::kurbo::{self, Affine, Point};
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

/// Where a run's glyphs fall on the device.
pub(crate) struct Baseline {
    face: u16,
    size: f64,
    origin: Point,
    transform: Affine,
    /// Device pixels to the em, if the glyphs can come from masks.
    mask_em: Option<f64>,
    /// No mask reaches the area from outside this.
    near: kurbo::Rect,
}

/// How one glyph is drawn.
pub(crate) enum Spot {
    OutOfReach,
    /// From a mask, if it has one, whose origin is at this pixel.
    Mask(MaskKey, [i32; 2]),
    Path,
}

impl Baseline {
    #[inline]
    pub(crate) fn new(run: &RunStyle, face: u16, transform: Affine, scale: f32, area: Area) -> Self {
        let origin = Point::new(run.x.into(), Grid::new(transform, scale).position(run.y));
        let mask_em = match transform.as_coeffs() {
            [x, 0.0, 0.0, y, ..] if x == y && x > 0.0 => {
                Some(x * f64::from(run.size)).filter(|&em| em <= MAX_MASK_EM)
            }
            _ => None,
        };
        let near = area.rect().inflate(MAX_REACH.into(), MAX_REACH.into());
        Self { face, size: run.size.into(), origin, transform, mask_em, near }
    }

    #[inline(always)]
    pub(crate) fn spot(&self, glyph: &Glyph) -> Spot {
        let Some(em) = self.mask_em else { return Spot::Path };
        let device = self.transform * self.position(glyph);
        if !self.near.contains(device) {
            return Spot::OutOfReach;
        }
        let [x, y] = [device.x, device.y].map(|at| floor(at * f64::from(SUBPIXELS) + 0.5));
        let subpixel = [x.rem_euclid(SUBPIXELS) as u8, y.rem_euclid(SUBPIXELS) as u8];
        let key = MaskKey { face: self.face, subpixel, glyph: glyph.id, em_bits: (em as f32).to_bits() };
        Spot::Mask(key, [x.div_euclid(SUBPIXELS), y.div_euclid(SUBPIXELS)])
    }

    pub(crate) fn em_to_device(&self, glyph: &Glyph) -> Affine {
        self.transform.pre_translate(self.position(glyph).to_vec2()).pre_scale(self.size)
    }

    #[inline(always)]
    fn position(&self, glyph: &Glyph) -> Point {
        self.origin + (f64::from(glyph.x), f64::from(glyph.y))
    }
}

impl Pass<'_> {
    pub(super) fn glyphs(
        &mut self,
        run: &RunStyle,
        glyphs: &[Glyph],
        transform: Affine,
        area: Area,
    ) -> Result<(), Exceeded> {
        let face = self.workspace.glyphs.face(&run.face);
        let baseline = Baseline::new(run, face, transform, self.scale, area);
        let color = blend::premultiply(run.color);
        for glyph in glyphs {
            self.canvas.meter.budget.check()?;
            match baseline.spot(glyph) {
                Spot::OutOfReach => continue,
                Spot::Mask(key, [x, y]) => {
                    let workspace = &mut *self.workspace;
                    if let Some((place, mask)) =
                        workspace.glyphs.mask(key, &mut workspace.paths, &mut self.canvas.meter)?
                    {
                        self.canvas.stamp(area, place.translate(x, y), mask, color);
                        continue;
                    }
                }
                Spot::Path => {}
            }
            self.unmasked_glyph(run, (face, glyph.id), baseline.em_to_device(glyph), area)?;
        }
        Ok(())
    }

    pub(super) fn unmasked_glyph(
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
