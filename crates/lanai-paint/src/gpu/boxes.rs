//! Boxes, borders, shadows, gradients and the host's textures: the rows of data from which the shader works them out.

use lanai_scene::kurbo::{self, Affine};
use lanai_scene::peniko::color::Srgb;
use lanai_scene::{Gradient, GradientKind, Radii, Shadow, Texture};

use super::Stop;
use super::quads::{Quad, Quads, kind};
use crate::outline::RoundRect;
use crate::raster::GradientLayout;
use crate::raster::area::{Area, ceil, floor};
use crate::raster::blend::premultiply;

/// An upright edge that is further out is moved here, where it is as far out of sight.
const FAR: f64 = 1e6;
/// With longer radii, blurs or turned sides, in device pixels, the shader's 32 bits would show.
const MAX_LENGTH: f64 = 65536.0;
/// A hole of fewer pixels is not worth four quads around it.
const MIN_SKIPPED: usize = 4096;

/// A box in a space whose unit is about a device pixel.
pub(super) struct Outline {
    shape: RoundRect,
    /// From the device's pixels to that space, unless they are that space.
    to_local: Option<Affine>,
    /// The standard deviation of its blur.
    deviation: f64,
}

impl Outline {
    pub(super) fn new(outline: &RoundRect, transform: Affine) -> Result<Self, Stop> {
        let (shape, to_local) = match outline.transformed(transform) {
            Some(RoundRect { rect, radii }) => {
                // An edge that was snapped in logical pixels comes back a rounding error away from a whole one.
                let settle = |edge: f64| f64::from(floor(edge.clamp(-FAR, FAR) * 256.0 + 0.5)) / 256.0;
                let rect =
                    kurbo::Rect::new(settle(rect.x0), settle(rect.y0), settle(rect.x1), settle(rect.y1));
                (RoundRect { rect, radii }, None)
            }
            None => {
                let scale = transform.spectral_norm();
                let rect = (outline.rect.size() * scale).to_rect();
                let to_local = transform.inverse().then_translate(-outline.rect.origin().to_vec2());
                check_lengths([rect.x1, rect.y1])?;
                check_lengths(to_local.then_scale(scale / 16.0).as_coeffs())?;
                (
                    RoundRect { rect, radii: outline.radii.map(|it| it * scale) },
                    Some(to_local.then_scale(scale)),
                )
            }
        };
        check_lengths(shape.radii)?;
        Ok(Self { shape, to_local, deviation: 0.0 })
    }

    /// The part of an area that it may touch, if it is not blurred.
    pub(super) fn touched(&self, area: Area) -> Area {
        if self.to_local.is_some() { area } else { Area::around(self.shape.rect).intersect(area) }
    }

    /// Whether it fills all that it touches.
    pub(super) fn is_whole_pixels(&self) -> bool {
        let RoundRect { rect, radii } = self.shape;
        self.to_local.is_none() && radii == [0.0; 4] && Area::around(rect).rect() == rect
    }

    /// Some of the pixels that it fills.
    fn filled(&self) -> Area {
        // The middle of a corner's arc is under 0.3 of its radius from both edges.
        let inset = 0.3 * self.shape.radii.into_iter().fold(0.0, f64::max) + 1.0;
        let kurbo::Rect { x0, y0, x1, y1 } = self.shape.rect.inflate(-inset, -inset);
        match self.to_local {
            None => Area { x0: ceil(x0), y0: ceil(y0), x1: floor(x1), y1: floor(y1) },
            Some(_) => Area::default(),
        }
    }

    pub(super) fn rows(&self) -> [[f32; 4]; 4] {
        let [linear, offset] = rows_of(self.to_local.unwrap_or_default(), [self.deviation as f32, 0.0]);
        let kurbo::Rect { x0, y0, x1, y1 } = self.shape.rect;
        [linear, offset, [x0, y0, x1, y1].map(|it| it as f32), self.shape.radii.map(|it| it as f32)]
    }
}

fn check_lengths<const N: usize>(lengths: [f64; N]) -> Result<(), Stop> {
    if lengths.iter().all(|length| length.abs() <= MAX_LENGTH) { Ok(()) } else { Err(Stop::Unfit) }
}

/// A transform as two rows, with two more numbers to fill the second.
fn rows_of(transform: Affine, [z, w]: [f32; 2]) -> [[f32; 4]; 2] {
    let [a, b, c, d, x, y] = transform.as_coeffs().map(|it| it as f32);
    [[a, b, c, d], [x, y, z, w]]
}

/// Like [`rows_of`], for a transform that says where to look a colour up.
pub(super) fn ink_rows(transform: Affine, rest: [f32; 2]) -> Result<[[f32; 4]; 2], Stop> {
    check_lengths(transform.then_scale(1.0 / 256.0).as_coeffs())?;
    Ok(rows_of(transform, rest))
}

impl Quads {
    pub(super) fn solid(
        &mut self,
        outline: &RoundRect,
        hole: Option<RoundRect>,
        transform: Affine,
        area: Area,
        color: [u8; 4],
    ) -> Result<(), Stop> {
        let outline = Outline::new(outline, transform)?;
        let quad = self.shaped(&outline, kind::COLOR, color);
        self.push_without(outline.touched(area), quad, hole, transform)
    }

    pub(super) fn shadow(
        &mut self,
        caster: &RoundRect,
        hole: Option<RoundRect>,
        shadow: &Shadow,
        transform: Affine,
        area: Area,
    ) -> Result<(), Stop> {
        let deviation = f64::from(shadow.blur.max(0.0)) / 2.0 * transform.spectral_norm();
        let color = premultiply(shadow.color);
        if deviation < 0.1 {
            return self.solid(caster, hole, transform, area, color);
        }
        check_lengths([deviation])?;
        // A pixel's own width blurs a little too.
        let mut outline = Outline { deviation: deviation.hypot(0.29), ..Outline::new(caster, transform)? };
        if outline.to_local.is_none() {
            let [a, _, _, d, ..] = transform.as_coeffs();
            if a == d {
                let rect = outline.shape.rect.round();
                outline.shape.rect = rect.with_size((rect.width().max(1.0), rect.height().max(1.0)));
            } else {
                // The blur is stretched with the box.
                let to_local = Affine::scale_non_uniform(a.max(d) / a, a.max(d) / d);
                check_lengths(to_local.as_coeffs())?;
                outline.shape.rect = to_local.transform_rect_bbox(outline.shape.rect);
                outline.to_local = Some(to_local);
            }
        }
        let quad = Quad { kind: kind::BLURRED, color, data: self.next_row(), ..Quad::default() };
        self.write(&outline.rows());
        self.push_without(area, quad, hole, transform)
    }

    pub(super) fn gradient(
        &mut self,
        outline: &RoundRect,
        gradient: &Gradient,
        transform: Affine,
        area: Area,
    ) -> Result<(), Stop> {
        let placed = gradient.place(outline.rect.into());
        let (layout, stops) = (GradientLayout::new(&placed, transform), &placed.gradient.stops);
        if stops.is_empty() {
            return Ok(());
        }
        let outline = Outline::new(outline, transform)?;
        let ink = if gradient.kind == GradientKind::Radial { kind::RADIAL } else { kind::LINEAR };
        let quad = self.shaped(&outline, ink, [255; 4]);
        self.write(&ink_rows(layout.to_gradient, [layout.count as f32, stops.len() as f32])?);
        for stop in stops.iter() {
            self.write(&[[stop.offset; 4], stop.color.to_alpha_color::<Srgb>().premultiply().components]);
        }
        self.push(outline.touched(area), quad);
        Ok(())
    }

    pub(super) fn texture(
        &mut self,
        rect: kurbo::Rect,
        (texture, is_smooth): (Texture, bool),
        transform: Affine,
        area: Area,
    ) -> Result<(), Stop> {
        let outline = Outline::new(&RoundRect::new(rect, Radii::ZERO), transform)?;
        let (area, part) = (outline.touched(area), kurbo::Rect::from(texture.uv));
        if area.is_empty() || part.is_zero_area() {
            return Ok(());
        }
        let onto = |it: kurbo::Rect| Affine::new([it.width(), 0.0, 0.0, it.height(), it.x0, it.y0]);
        let to_texture = onto(part) * (transform * onto(rect)).inverse();
        let ink = if is_smooth { kind::HOST_SMOOTH } else { kind::HOST_NEAREST };
        let quad = self.shaped(&outline, ink, premultiply(texture.tint));
        self.write(&ink_rows(to_texture, [0.0; 2])?);
        self.write(&[[part.x0, part.y0, part.x1, part.y1].map(|it| it as f32)]);
        self.bind(texture.key);
        self.push(area, quad);
        Ok(())
    }

    /// A quad that is cut to an outline. The rows of its hole or its ink come next.
    pub(super) fn shaped(&mut self, outline: &Outline, ink: u32, color: [u8; 4]) -> Quad {
        let quad = Quad { kind: ink, color, data: self.next_row(), ..Quad::default() };
        if outline.is_whole_pixels() {
            return quad;
        }
        self.write(&outline.rows());
        Quad { kind: ink | kind::SHAPED, ..quad }
    }

    fn push_without(
        &mut self,
        area: Area,
        mut quad: Quad,
        hole: Option<RoundRect>,
        transform: Affine,
    ) -> Result<(), Stop> {
        let mut skipped = Area::default();
        if let Some(hole) = hole {
            let hole = Outline::new(&hole, transform)?;
            self.write(&hole.rows());
            (quad.kind, skipped) = (quad.kind | kind::HOLED, hole.filled().intersect(area));
        }
        if skipped.pixels() < MIN_SKIPPED {
            self.push(area, quad);
        } else {
            self.push(Area { y1: skipped.y0, ..area }, quad);
            self.push(Area { x0: area.x0, x1: skipped.x0, ..skipped }, quad);
            self.push(Area { x0: skipped.x1, x1: area.x1, ..skipped }, quad);
            self.push(Area { y0: skipped.y1, ..area }, quad);
        }
        Ok(())
    }
}
