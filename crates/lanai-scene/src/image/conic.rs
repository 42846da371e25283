//! Conic gradients. SVG has none, and neither has the display list, so they are drawn as pixels.

use std::f32::consts::TAU;

use lanai_budget::{Budget, Exceeded};
use peniko::color::{AlphaColor, PremulColor, Srgb};

use super::cache::{ImageCache, Key};
use super::{Bitmap, Image};
use crate::{Conic, Stop};

const MAX_SIDE: u32 = 1024;
/// How many colours a whole turn is cut into.
const STEPS: usize = 2048;

impl ImageCache {
    /// A square with the gradient about its middle, fit to draw over this many pixels each way.
    pub(crate) fn conic(&self, conic: &Conic, pixels: f32, budget: &Budget) -> Result<Image, Exceeded> {
        let side = (pixels as u32).clamp(16, MAX_SIDE).next_power_of_two();
        budget.charge(conic.stops.len() as u64)?;
        self.get_or_make(Key::Conic(conic.clone(), side), None, || {
            let held = budget.lease((side * side * 4) as usize)?;
            let bitmap = shade(conic, side, budget)?;
            drop(held);
            Image::from_bitmap(bitmap, budget)
        })
    }
}

/// Each pixel is the mean of the angles that it spans, which smooths a hard stop.
fn shade(conic: &Conic, side: u32, budget: &Budget) -> Result<Bitmap, Exceeded> {
    budget.charge(STEPS as u64 / 4)?;
    let sums = running_sums(&conic.stops);
    let start = (conic.angle / 360.0).rem_euclid(1.0);
    let mut rgba = Vec::with_capacity((side * side * 4) as usize);
    let from_middle = |at: u32| at as f32 + 0.5 - side as f32 / 2.0;
    for y in (0..side).map(from_middle) {
        budget.charge(u64::from(side) / 4)?;
        for x in (0..side).map(from_middle) {
            let turn = x.atan2(-y) / TAU - start;
            let span = ((STEPS as f32 / TAU / (x * x + y * y).sqrt()) as usize).max(1);
            let from = (((turn + 2.0) * STEPS as f32) as usize - span / 2) % STEPS;
            let (before, after) = (sums[from], sums[from + span]);
            rgba.extend(
                [0, 1, 2, 3].map(|at| ((after[at] - before[at] + span as u32 / 2) / span as u32) as u8),
            );
        }
    }
    Ok(Bitmap::new(side, side, rgba))
}

/// The premultiplied colours of two whole turns, each added to all those before it.
fn running_sums(stops: &[Stop]) -> Vec<[u32; 4]> {
    let premultiplied = |stop: &Stop| AlphaColor::<Srgb>::from(stop.color).premultiply();
    let color_at = |step: usize| {
        let offset = (step as f32 + 0.5) / STEPS as f32;
        let (before, after) = stops.split_at(stops.partition_point(|stop| stop.offset <= offset));
        let color = match (before.last(), after.first()) {
            (Some(from), Some(to)) => premultiplied(from)
                .lerp_rect(premultiplied(to), (offset - from.offset) / (to.offset - from.offset)),
            (Some(only), None) | (None, Some(only)) => premultiplied(only),
            (None, None) => PremulColor::TRANSPARENT,
        };
        let pixel = color.to_rgba8().to_u8_array();
        pixel.map(|channel| u32::from(channel.min(pixel[3])))
    };
    let colors: Vec<_> = (0..STEPS).map(color_at).collect();
    let mut sums = vec![[0; 4]];
    for color in colors.iter().chain(&colors) {
        let last = sums[sums.len() - 1];
        sums.push([0, 1, 2, 3].map(|at| last[at] + color[at]));
    }
    sums
}
