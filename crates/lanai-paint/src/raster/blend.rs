//! Arithmetic on premultiplied pixels.
//!
//! Runs are worked in blocks of a fixed length, and everything is inlined, so that the compiler
//! vectorises it for whichever instruction set the caller has dispatched to.

use lanai_scene::Color;

pub(super) type Pixel = [u8; 4];

pub(super) const BLOCK: usize = 8;

pub(crate) fn premultiply(color: Color) -> Pixel {
    scale([color.r, color.g, color.b, 255], color.a)
}

/// Multiplies each channel by `alpha / 255`, rounding to the nearest, two channels at a time.
#[inline(always)]
pub(super) fn scale(pixel: Pixel, alpha: u8) -> Pixel {
    const EVEN: u32 = 0x00ff_00ff;
    let pixel = u32::from_le_bytes(pixel);
    let even = (pixel & EVEN) * u32::from(alpha) + 0x0080_0080;
    let odd = (pixel >> 8 & EVEN) * u32::from(alpha) + 0x0080_0080;
    ((even + (even >> 8 & EVEN)) >> 8 & EVEN | (odd + (odd >> 8 & EVEN)) & !EVEN).to_le_bytes()
}

#[inline(always)]
fn add(a: Pixel, b: Pixel) -> Pixel {
    u32::from_le_bytes(a).wrapping_add(u32::from_le_bytes(b)).to_le_bytes()
}

#[inline(always)]
pub(super) fn over(above: Pixel, below: Pixel) -> Pixel {
    add(above, scale(below, !above[3]))
}

/// `alpha / 255` of the way from one pixel to another. Between equal pixels it changes nothing.
#[inline(always)]
pub(super) fn mix(from: Pixel, to: Pixel, alpha: u8) -> Pixel {
    add(scale(from, !alpha), scale(to, alpha))
}

/// Replaces each pixel with a function of it and its partner in `with`.
#[inline(always)]
pub(super) fn combine<T: Copy>(pixels: &mut [Pixel], with: &[T], combine: impl Fn(Pixel, T) -> Pixel) {
    let (with_blocks, with_rest) = with[..pixels.len()].as_chunks::<BLOCK>();
    let (blocks, rest) = pixels.as_chunks_mut::<BLOCK>();
    for (block, with) in blocks.iter_mut().zip(with_blocks) {
        let (mut copy, with) = (*block, *with);
        for index in 0..BLOCK {
            copy[index] = combine(copy[index], with[index]);
        }
        *block = copy;
    }
    for (pixel, &with) in rest.iter_mut().zip(with_rest) {
        *pixel = combine(*pixel, with);
    }
}

#[inline(always)]
pub(super) fn fill(pixels: &mut [Pixel], color: Pixel) {
    if color[3] == 255 {
        pixels.fill(color);
    } else {
        pixels.iter_mut().for_each(|pixel| *pixel = over(color, *pixel));
    }
}

#[inline(always)]
pub(super) fn fill_through(pixels: &mut [Pixel], color: Pixel, alphas: &[u8]) {
    combine(
        pixels,
        alphas,
        #[inline(always)]
        |pixel, alpha| over(scale(color, alpha), pixel),
    );
}
