//! The colour that an item has at each pixel.

use lanai_budget::Exceeded;
use lanai_scene::kurbo::{Affine, Point, Vec2};
use lanai_scene::{Bitmap, Brush, Color};

use super::blend::{self, Pixel};
use super::gradient::Ramp;
use super::meter::Meter;

pub(super) enum Ink<'a> {
    Solid(Pixel),
    Gradient(Ramp),
    Image(Sampler<'a>),
}

impl<'a> Ink<'a> {
    pub(super) fn solid(color: Color) -> Self {
        Self::Solid(blend::premultiply(color))
    }

    pub(super) fn brush(brush: &Brush, transform: Affine, meter: &mut Meter<'_>) -> Result<Self, Exceeded> {
        Ok(match brush {
            Brush::Solid(color) => Self::solid(*color),
            Brush::Gradient(gradient) => Self::Gradient(Ramp::new(gradient, transform, meter)?),
            _ => Self::solid(Color::TRANSPARENT),
        })
    }

    /// An image, of which `transform` takes the full-sized pixels to the device's.
    pub(super) fn image(levels: &'a [Bitmap], transform: Affine, alpha: u8) -> Self {
        let (level, to_bitmap) = choose_level(levels, transform);
        let half = Vec2::new(0.5, 0.5);
        let to_bitmap = to_bitmap.pre_translate(half).then_translate(-half);
        Self::Image(Sampler { bitmap: &levels[level], to_bitmap, alpha, weight_mask: 255 })
    }

    /// For an image, takes the nearest of its pixels instead of blending four.
    pub(super) fn pixelated(mut self) -> Self {
        if let Self::Image(sampler) = &mut self {
            (sampler.to_bitmap, sampler.weight_mask) =
                (sampler.to_bitmap.then_translate(Vec2::new(0.5, 0.5)), 0);
        }
        self
    }

    /// The colour of a whole row, if it has only one.
    #[inline(always)]
    pub(super) fn color_of_row(&self, y: i32) -> Option<Pixel> {
        match self {
            Self::Solid(color) => Some(*color),
            Self::Gradient(ramp) => ramp.color_of_row(y),
            Self::Image(_) => None,
        }
    }

    /// Gives the colours of a run of pixels that starts at (`x`, `y`).
    #[inline(always)]
    pub(super) fn shade(&self, x: i32, y: i32, pixels: &mut [Pixel]) {
        match self {
            Self::Solid(color) => pixels.fill(*color),
            Self::Gradient(ramp) => ramp.shade(x, y, pixels),
            Self::Image(sampler) => sampler.shade(x, y, pixels),
        }
    }
}

/// Which copy of an image to read, and the transform from the device's pixels to that copy's.
pub(crate) fn choose_level(levels: &[Bitmap], transform: Affine) -> (usize, Affine) {
    let to_image = transform.inverse();
    let [a, b, c, d, ..] = to_image.as_coeffs();
    // Filtering reads two pixels each way, so it takes the first copy that is shrunk by less than that.
    let level = ((a.hypot(b).min(c.hypot(d)) + 1e-6).log2() as usize).min(levels.len() - 1);
    let (full, bitmap) = (&levels[0], &levels[level]);
    let (x, y) = (
        f64::from(bitmap.width()) / f64::from(full.width()),
        f64::from(bitmap.height()) / f64::from(full.height()),
    );
    (level, to_image.then_scale_non_uniform(x, y))
}

/// Reads a bitmap with bilinear filtering. Its edge pixels go on for ever.
pub(super) struct Sampler<'a> {
    bitmap: &'a Bitmap,
    to_bitmap: Affine,
    alpha: u8,
    /// Zero gives a neighbour no weight.
    weight_mask: u64,
}

/// Positions in the bitmap have this many bits of fraction.
const FRACTION: u32 = 28;

impl Sampler<'_> {
    fn shade(&self, x: i32, y: i32, pixels: &mut [Pixel]) {
        let fixed = |value: f64| (value * f64::from(1 << FRACTION)).round() as i64;
        let (origin, [du, dv, ..]) = (self.to_bitmap * Point::new(0.0, y.into()), self.to_bitmap.as_coeffs());
        // Stepping from column zero gives each pixel the same value wherever its run starts. Half a weight
        // is added so that weights round to the nearest.
        let start = |origin, step: i64| fixed(origin + 1.0 / 512.0).wrapping_add(step.wrapping_mul(x.into()));
        let (du, dv) = (fixed(du), fixed(dv));
        let (mut u, mut v) = (start(origin.x, du), start(origin.y, dv));

        let width = self.bitmap.width() as usize;
        let rows = |v| {
            let (upper, lower, weight) = neighbours(v, self.bitmap.height());
            (
                &self.bitmap.pixels()[upper * width..][..width],
                &self.bitmap.pixels()[lower * width..][..width],
                weight & self.weight_mask,
            )
        };
        let (mut upper, mut lower, mut down) = rows(v);
        let (first, _, across) = neighbours(u, self.bitmap.width());
        if (du, dv, across, down) == (1 << FRACTION, 0, 0, 0) && u >= 0 && first + pixels.len() <= width {
            pixels.copy_from_slice(&upper[first..][..pixels.len()]);
        } else {
            for pixel in pixels.iter_mut() {
                let (left, right, across) = neighbours(u, self.bitmap.width());
                let along =
                    |row: &[Pixel]| between(widen(row[left]), widen(row[right]), across & self.weight_mask);
                let mixed = between(along(upper), along(lower), down);
                *pixel = ((mixed | mixed >> 24) as u32).to_le_bytes();
                u = u.wrapping_add(du);
                if dv != 0 {
                    v = v.wrapping_add(dv);
                    (upper, lower, down) = rows(v);
                }
            }
        }
        if self.alpha < 255 {
            pixels.iter_mut().for_each(|pixel| *pixel = blend::scale(*pixel, self.alpha));
        }
    }
}

/// The pixels on either side of a position, and the second one's weight out of 256.
#[inline(always)]
fn neighbours(at: i64, count: u32) -> (usize, usize, u64) {
    let last = i64::from(count) - 1;
    let at = at.max(0).min(last << FRACTION);
    let first = at >> FRACTION;
    (first as usize, (first + 1).min(last) as usize, (at >> (FRACTION - 8)) as u64 & 255)
}

const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;

/// Gives each channel 16 bits, so that one multiplication weighs all four.
#[inline(always)]
fn widen(pixel: Pixel) -> u64 {
    let pixel = u64::from(u32::from_le_bytes(pixel));
    (pixel | pixel << 24) & LOW_BYTES
}

#[inline(always)]
fn between(from: u64, to: u64, weight: u64) -> u64 {
    (from * (256 - weight) + to * weight + 0x0080_0080_0080_0080) >> 8 & LOW_BYTES
}
