//! Pixels in the form that blending and filtering need.

use std::fmt;

use lanai_budget::{Budget, Exceeded};

use crate::Color;
use crate::display::multiply;

/// Rows of RGBA with premultiplied alpha. It has at least one pixel.
pub struct Bitmap {
    width: u32,
    height: u32,
    rgba: Box<[u8]>,
}

impl Bitmap {
    pub(super) fn new(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        Self { width, height, rgba: rgba.into() }
    }

    pub(super) fn from_straight(width: u32, height: u32, mut rgba: Vec<u8>) -> Self {
        for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
            if *alpha < 255 {
                *color = color.map(|channel| multiply(channel, *alpha));
            }
        }
        Self::new(width, height, rgba)
    }

    /// Rows of grey or RGB, with or without straight alpha, [halved](Self::halved) `level` times.
    ///
    /// It is done a band at a time, so that the whole is never held as RGBA.
    pub(super) fn reduced(
        width: u32,
        bytes: &[u8],
        channels: usize,
        level: u32,
        budget: &Budget,
    ) -> Result<Self, Exceeded> {
        let stride = width as usize * channels;
        let [across, down] = [width, (bytes.len() / stride) as u32].map(|side| side.div_ceil(1 << level));
        let mut rgba = Vec::with_capacity(across as usize * down as usize * 4);
        for rows in bytes.chunks(stride << level) {
            budget.check()?;
            let straight: Vec<[u8; 4]> = match channels {
                1 => rows.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
                2 => rows.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
                3 => rows.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
                _ => rows.as_chunks().0.to_vec(),
            };
            let make = if channels.is_multiple_of(2) { Self::from_straight } else { Self::new };
            let band = make(width, (rows.len() / stride) as u32, straight.into_flattened());
            rgba.extend_from_slice(&(0..level).fold(band, |band, _| band.halved().unwrap_or(band)).rgba);
        }
        Ok(Self::new(across, down, rgba))
    }

    /// A copy of as much of a left, top, width and height as it has, and of one pixel at least.
    pub(super) fn cropped(&self, [x, y, w, h]: [u32; 4]) -> Self {
        let (x, y) = (x.min(self.width - 1), y.min(self.height - 1));
        let (w, h) = (w.clamp(1, self.width - x), h.clamp(1, self.height - y));
        let mut rgba = Vec::with_capacity(w as usize * h as usize * 4);
        for row in self.pixels().chunks(self.width as usize).skip(y as usize).take(h as usize) {
            rgba.extend_from_slice(row[x as usize..][..w as usize].as_flattened());
        }
        Self::new(w, h, rgba)
    }

    /// Multiplies every pixel by a colour.
    pub(super) fn tint(&mut self, Color { r, g, b, a }: Color) {
        let by = [r, g, b, 255].map(|channel| multiply(channel, a));
        for pixel in self.rgba.as_chunks_mut::<4>().0 {
            *pixel = [0, 1, 2, 3].map(|at| multiply(pixel[at], by[at]));
        }
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.rgba.into()
    }

    /// Pixels in a row.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The pixels, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// A copy with each block of four pixels averaged, unless there is only one pixel.
    pub(super) fn halved(&self) -> Option<Self> {
        if self.pixels().len() == 1 {
            return None;
        }
        let (width, height) = (self.width.div_ceil(2), self.height.div_ceil(2));
        let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
        let stride = self.width as usize;
        for rows in self.pixels().chunks(2 * stride) {
            // At an odd edge, the last row or column stands in for the one that is missing.
            let (upper, lower) = (&rows[..stride], &rows[rows.len() - stride..]);
            for (upper, lower) in upper.chunks(2).zip(lower.chunks(2)) {
                let last = upper.len() - 1;
                let sum = widen(upper[0]) + widen(upper[last]) + widen(lower[0]) + widen(lower[last]);
                let [r, _, b, _, g, _, a, _] = ((sum + 0x0002_0002_0002_0002) >> 2).to_le_bytes();
                rgba.extend_from_slice(&[r, g, b, a]);
            }
        }
        Some(Self { width, height, rgba: rgba.into() })
    }
}

/// Gives each channel 16 bits, in the order red, blue, green, alpha, so that one addition sums all four.
fn widen(pixel: [u8; 4]) -> u64 {
    let pixel = u64::from(u32::from_le_bytes(pixel));
    (pixel | pixel << 24) & 0x00ff_00ff_00ff_00ff
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmap({} x {})", self.width, self.height)
    }
}
