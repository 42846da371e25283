//! Gradients: a table of colours, and where in it each pixel falls.

use lanai_budget::Exceeded;
use lanai_scene::PlacedGradient;
use lanai_scene::kurbo::{Affine, Point, Vec2};
use lanai_scene::peniko::color::{AlphaColor, Srgb};
use lanai_scene::peniko::{Extend, Gradient, GradientKind, InterpolationAlphaSpace};

use super::blend::{BLOCK, Pixel};
use super::meter::Meter;

/// The table has an entry for each device pixel along the gradient, up to this many.
const MAX_COLORS: usize = 4096;

pub(super) struct Ramp {
    colors: Vec<Pixel>,
    extend: Extend,
    /// From device pixels to a space where a linear gradient runs from 0 to 1 along x, and a radial one
    /// starts at the origin and its radius grows by 1.
    to_gradient: Affine,
    radial: Option<Cone>,
}

/// A circle that moves by `drift` as its radius grows from `radius` to `radius + 1`.
#[derive(Clone, Copy)]
struct Cone {
    drift: [f32; 2],
    radius: f32,
}

/// How a gradient lies on the device.
pub(crate) struct Layout {
    /// To the space that [`Ramp::to_gradient`] describes.
    pub(crate) to_gradient: Affine,
    /// How many colours lie between its ends.
    pub(crate) count: usize,
    radial: Option<Cone>,
}

impl Layout {
    pub(crate) fn new(placed: &PlacedGradient, transform: Affine) -> Self {
        let frame = |origin: Point, x: Vec2| Affine::new([x.x, x.y, -x.y, x.x, origin.x, origin.y]);
        let (from_gradient, radial) = match placed.gradient.kind {
            GradientKind::Linear(it) => (frame(it.start, it.end - it.start), None),
            GradientKind::Radial(it) => {
                let growth = it.end_radius - it.start_radius;
                let drift = (it.end_center - it.start_center) / f64::from(growth);
                let cone = Cone { drift: [drift.x as f32, drift.y as f32], radius: it.start_radius / growth };
                (frame(it.start_center, Vec2::new(growth.into(), 0.0)), Some(cone))
            }
            // No list holds one.
            GradientKind::Sweep(_) => (Affine::IDENTITY, None),
        };
        let to_device = transform * placed.transform * from_gradient;
        let count = (to_device.spectral_norm() as usize).clamp(16, MAX_COLORS);
        Self { to_gradient: to_device.inverse(), count, radial }
    }
}

impl Ramp {
    pub(super) fn new(
        placed: &PlacedGradient,
        transform: Affine,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exceeded> {
        let Layout { to_gradient, count, radial } = Layout::new(placed, transform);
        meter.spend(count * 8)?;
        let to_gradient = to_gradient.pre_translate(Vec2::new(0.5, 0.5));
        Ok(Self {
            colors: tabulate(&placed.gradient, count),
            extend: placed.gradient.extend,
            to_gradient,
            radial,
        })
    }

    pub(super) fn color_of_row(&self, y: i32) -> Option<Pixel> {
        // Less than one entry of the table across the widest target.
        let is_vertical = self.radial.is_none() && self.to_gradient.as_coeffs()[0].abs() < 1e-9;
        is_vertical.then(|| self.colors[self.index((self.to_gradient * Point::new(0.0, y.into())).x as f32)])
    }

    #[inline(always)]
    pub(super) fn shade(&self, x: i32, y: i32, pixels: &mut [Pixel]) {
        let origin = self.to_gradient * Point::new(0.0, y.into());
        let (origin, [du, dv, ..]) =
            ([origin.x as f32, origin.y as f32], self.to_gradient.as_coeffs().map(|it| it as f32));
        for (block, first) in pixels.chunks_mut(BLOCK).zip((x..).step_by(BLOCK)) {
            let columns: [f32; BLOCK] = std::array::from_fn(|index| (first + index as i32) as f32);
            let offsets = match self.radial {
                None => columns.map(|x| origin[0] + du * x),
                Some(cone) => columns.map(|x| cone.offset(origin[0] + du * x, origin[1] + dv * x)),
            };
            for (pixel, offset) in block.iter_mut().zip(offsets) {
                *pixel = self.colors[self.index(offset)];
            }
        }
    }

    #[inline(always)]
    fn index(&self, offset: f32) -> usize {
        let offset = match self.extend {
            Extend::Pad => offset,
            Extend::Repeat => offset - offset.floor(),
            Extend::Reflect => (offset - 2.0 * (offset / 2.0).round()).abs(),
        };
        // The first and last entries are for what lies beyond the ends.
        let inner = (self.colors.len() - 2) as f32;
        usize::from((offset * inner + 1.0) as u16).min(self.colors.len() - 1)
    }
}

impl Cone {
    /// The last offset at which the circle passes through a point.
    #[inline(always)]
    fn offset(self, x: f32, y: f32) -> f32 {
        let Self { drift: [dx, dy], radius } = self;
        let (a, b, c) = (1.0 - dx * dx - dy * dy, x * dx + y * dy + radius, x * x + y * y - radius * radius);
        c / (b + (b * b + a * c).sqrt())
    }
}

fn tabulate(gradient: &Gradient, count: usize) -> Vec<Pixel> {
    let stops: Vec<(f32, AlphaColor<Srgb>)> =
        gradient.stops.iter().map(|it| (it.offset, it.color.to_alpha_color())).collect();
    let mut passed = 0;
    let color_at = |index: usize| {
        let offset = (index as f32 - 0.5) / count as f32;
        while stops.get(passed).is_some_and(|&(at, _)| at <= offset) {
            passed += 1;
        }
        let color = match (stops[..passed].last(), stops.get(passed)) {
            (Some(&(start, from)), Some(&(end, to))) => {
                let part = (offset - start) / (end - start);
                match gradient.interpolation_alpha_space {
                    InterpolationAlphaSpace::Premultiplied => {
                        from.premultiply().lerp_rect(to.premultiply(), part)
                    }
                    InterpolationAlphaSpace::Unpremultiplied => (from + (to - from) * part).premultiply(),
                }
            }
            (Some((_, only)), None) | (None, Some((_, only))) => only.premultiply(),
            (None, None) => return Pixel::default(),
        };
        let pixel = color.to_rgba8().to_u8_array();
        pixel.map(|channel| channel.min(pixel[3]))
    };
    (0..count + 2).map(color_at).collect()
}
