//! Keeps numbers in the range where layout's arithmetic is finite and exact.

use super::Length;

/// No length in a style is larger.
pub(crate) const MAX_LENGTH: f32 = (1 << 25) as f32;
/// No box is larger, or further from its host, however its percentages and aspects compound.
pub(crate) const MAX_BOX: f32 = 1e9;
/// The limit for numbers that multiply a length.
pub(crate) const MAX_FACTOR: f32 = 1e6;

/// Lengths are multiples of 1/64 pixel, as in browsers. Sums of those are exact in any order, so
/// content that is given the width it asked for never wraps for want of a rounding error.
const STEPS_PER_PIXEL: f32 = 64.0;

/// To the next step towards zero.
#[inline]
pub(crate) fn round_down(length: f32) -> f32 {
    (length * STEPS_PER_PIXEL) as i64 as f32 / STEPS_PER_PIXEL
}

/// To the next step up, for a length that is not negative.
#[inline]
pub(crate) fn round_up(length: f32) -> f32 {
    // Adding this pushes all that is smaller than a step out of an `f64`.
    const LARGE: f64 = (1_u64 << 52) as f64 / STEPS_PER_PIXEL as f64;
    let nearest = (f64::from(length) + LARGE - LARGE) as f32;
    if nearest < length { nearest + 1.0 / STEPS_PER_PIXEL } else { nearest }
}

/// Like `clamp`, but NaN becomes `least`.
#[inline]
pub(crate) fn within(number: f32, least: f32, most: f32) -> f32 {
    let number = if number > least { number } else { least };
    if number < most { number } else { most }
}

pub(super) fn length_within(length: Length, least: f32) -> Length {
    match length {
        Length::Auto => length,
        Length::Px(px) => Length::Px(round_down(within(px, least, MAX_LENGTH))),
        Length::Percent(percent) => Length::Percent(within(percent, least.max(-MAX_FACTOR), MAX_FACTOR)),
    }
}

/// A length beside a zoomed box, in the box's own units. Rounding undoes the error of having been zoomed.
#[inline]
pub(crate) fn unzoom(length: f32, zoom: f32) -> f32 {
    if zoom == 1.0 { length } else { (length / zoom * STEPS_PER_PIXEL).round() / STEPS_PER_PIXEL }
}
