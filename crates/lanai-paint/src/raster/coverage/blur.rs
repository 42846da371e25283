//! Blurred boxes, for shadows.
//!
//! Away from its corners, a blurred box repeats one row and one column. So a patch with only those is
//! blurred, and it serves every box with the same corners and blur, whatever its size.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use lanai_budget::Exceeded;
use lanai_scene::kurbo::{Affine, Point};
use rustc_hash::FxHashMap;
use vello_common::math::compute_erf7;

use super::{Alpha, Coverage, Row};
use crate::outline::RoundRect;
use crate::raster::area::{FAR, ceil, floor};
use crate::raster::meter::Meter;

/// A patch that would be larger is made at a lower resolution, which its blur hides.
const MAX_SIDE: f64 = 1024.0;
const MAX_CACHE_BYTES: usize = 4 << 20;
/// How many standard deviations a blur reaches.
const REACH: f64 = 3.0;
/// The horizontal slices of the box that are summed for each row.
const SLICES: u16 = 8;

/// A box's width and height, and the bits of its radii and deviation.
type PatchKey = ([i32; 2], [u32; 4], u32);

#[derive(Default)]
pub(in crate::raster) struct Patches {
    cached: FxHashMap<PatchKey, Box<[u8]>>,
    bytes: usize,
}

/// How one axis of the patch stretches over the blurred box.
#[derive(Clone, Copy)]
struct Axis {
    /// The box's length in the patch.
    inner: i32,
    /// The patch's length, with the blur at both ends.
    length: i32,
    /// The pixel that repeats, and how many more times it does.
    repeated: i32,
    extra: f64,
}

impl Axis {
    fn new(size: f64, radii: [f64; 2], reach: i32) -> Self {
        let [before, after] = radii.map(|radius| ceil(radius) + reach);
        let inner = floor(size).min(before + after + 1);
        Self {
            inner,
            length: inner + 2 * reach,
            repeated: reach + before.min(inner - 1),
            extra: size - f64::from(inner),
        }
    }

    fn in_patch(self, at: f64) -> f64 {
        at.min(f64::from(self.repeated).max(at - self.extra))
    }

    fn repeats(self, start: i32) -> Range<i32> {
        start + self.repeated..start + self.repeated + self.extra as i32 + 1
    }
}

pub(in crate::raster) struct Blurred<'a> {
    patch: &'a [u8],
    x: Axis,
    y: Axis,
    placement: Placement,
}

enum Placement {
    /// The patch's pixels are the device's, starting here.
    Direct(i32, i32),
    /// They are sampled, through this transform from the device's.
    Sampled(Affine),
}

impl Patches {
    pub(in crate::raster) fn blur(
        &mut self,
        caster: &RoundRect,
        deviation: f64,
        transform: Affine,
        meter: &mut Meter<'_>,
    ) -> Result<Blurred<'_>, Exceeded> {
        let largest_radius = caster.radii.into_iter().fold(0.0, f64::max);
        let device_scale = transform.spectral_norm();
        let scale = device_scale.min(MAX_SIDE / (2.0 * largest_radius + 4.0 * REACH * deviation));
        let is_uniform = matches!(transform.as_coeffs(), [a, _, _, d, ..] if a == d);
        let direct = (caster.transformed(transform).map(|device| device.rect.round())).filter(|it| {
            is_uniform
                && scale == device_scale
                && [it.x0, it.y0, it.x1, it.y1].iter().all(|at| at.abs() < FAR)
        });

        let size = direct.map_or((caster.rect.size() * scale).round(), |rect| rect.size());
        let (width, height) = (size.width.max(1.0), size.height.max(1.0));
        let radii = caster.radii.map(|radius| radius * scale);
        let [top_left, top_right, bottom_right, bottom_left] = radii;
        // A pixel's own width blurs a little too.
        let deviation = (deviation * scale).hypot(0.29);
        let reach = ceil(REACH * deviation);
        let x = Axis::new(width, [top_left.max(bottom_left), top_right.max(bottom_right)], reach);
        let y = Axis::new(height, [top_left.max(top_right), bottom_left.max(bottom_right)], reach);

        let (radii, deviation) = (radii.map(|radius| radius as f32), deviation as f32);
        let key = ([x.inner, y.inner], radii.map(f32::to_bits), deviation.to_bits());
        if !self.cached.contains_key(&key) {
            let bytes = x.length as usize * y.length as usize + 128;
            meter.spend(bytes * 16)?;
            if self.bytes + bytes > MAX_CACHE_BYTES {
                *self = Self::default();
            }
            self.bytes += bytes;
        }
        let patch =
            self.cached.entry(key).or_insert_with(|| blur_box(x.inner, y.inner, radii, deviation, reach));

        let placement = match direct {
            Some(rect) => Placement::Direct(rect.x0 as i32 - reach, rect.y0 as i32 - reach),
            None => Placement::Sampled(
                (Affine::translate(-caster.rect.origin().to_vec2()) * transform.inverse())
                    .then_scale_non_uniform(width / caster.rect.width(), height / caster.rect.height())
                    .then_translate((f64::from(reach) - 0.5, f64::from(reach) - 0.5).into()),
            ),
        };
        Ok(Blurred { patch, x, y, placement })
    }
}

/// A Gaussian blur of a rectangle is a product of two error functions, so the box is summed as thin ones.
fn blur_box(width: i32, height: i32, radii: [f32; 4], deviation: f32, reach: i32) -> Box<[u8]> {
    let [top_left, top_right, bottom_right, bottom_left] = radii;
    let (columns, rows) = (-reach..width + reach, -reach..height + reach);
    let (width, height) = (width as f32, height as f32);
    let sharpness = FRAC_1_SQRT_2 / deviation;
    let between = |from: f32, to: f32, at: f32| {
        0.5 * (compute_erf7((to - at) * sharpness) - compute_erf7((from - at) * sharpness))
    };
    let inset = |radius: f32, from_end: f32| {
        radius - (radius.powi(2) - (radius - from_end).max(0.0).powi(2)).max(0.0).sqrt()
    };

    let mut patch = Vec::with_capacity(columns.len() * rows.len());
    let mut sums = vec![0.0; columns.len()];
    for y in rows.map(|row| row as f32 + 0.5) {
        let (top, bottom) = ((y - 4.0 * deviation).max(0.0), (y + 4.0 * deviation).min(height));
        let step = (bottom - top).max(0.0) / f32::from(SLICES);
        sums.fill(0.0);
        for from in (0..SLICES).map(|slice| top + f32::from(slice) * step) {
            let (weight, middle) = (between(from, from + step, y), from + step / 2.0);
            let left = inset(top_left, middle).max(inset(bottom_left, height - middle));
            let right = width - inset(top_right, middle).max(inset(bottom_right, height - middle));
            for (sum, column) in sums.iter_mut().zip(columns.clone()) {
                *sum += weight * between(left, right, column as f32 + 0.5);
            }
        }
        patch.extend(sums.iter().map(|sum| (sum * 255.0 + 0.5) as u8));
    }
    patch.into()
}

impl Blurred<'_> {
    /// What drawing costs for each pixel, beyond what the list's estimate allowed.
    pub(in crate::raster) fn extra_cost(&self) -> usize {
        if matches!(self.placement, Placement::Sampled(_)) { 16 } else { 0 }
    }

    fn line(&self, y: i32) -> Option<&[u8]> {
        let length = self.x.length as usize;
        (0..self.y.length).contains(&y).then(|| &self.patch[y as usize * length..][..length])
    }

    fn sample(&self, at: Point) -> u8 {
        let (x, y) = (self.x.in_patch(at.x), self.y.in_patch(at.y));
        let (column, row) = (floor(x), floor(y));
        let along = |row| {
            let at = |column| {
                self.line(row).and_then(|line| line.get(column as usize)).map_or(0.0, |&it| f64::from(it))
            };
            at(column) + (at(column + 1) - at(column)) * (x - f64::from(column))
        };
        let (upper, lower) = (along(row), along(row + 1));
        (upper + (lower - upper) * (y - f64::from(row)) + 0.5) as u8
    }
}

impl Coverage for Blurred<'_> {
    fn add_spans(&mut self, y: i32, row: &mut Row) {
        match self.placement {
            Placement::Direct(left, top) => {
                let Some(line) = self.line(self.y.in_patch((y - top).into()) as i32) else { return };
                let (before, rest) = line.split_at(self.x.repeated as usize);
                let middle = self.x.repeats(left);
                row.add(left..middle.start, Alpha::Each(before));
                row.add(middle.clone(), Alpha::Flat(rest[0]));
                row.add(middle.end..middle.end + rest.len() as i32 - 1, Alpha::Each(&rest[1..]));
            }
            Placement::Sampled(to_patch) => row.add_each(row.columns.clone(), |x| {
                self.sample(to_patch * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5))
            }),
        }
    }

    fn steady_rows(&self) -> Range<i32> {
        match self.placement {
            Placement::Direct(_, top) => self.y.repeats(top),
            Placement::Sampled(_) => 0..0,
        }
    }
}
