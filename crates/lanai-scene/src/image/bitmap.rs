//! Pixels in the form that blending and filtering need.

use std::fmt;

/// Rows of RGBA with premultiplied alpha. It has at least one pixel.
pub struct Bitmap {
    width: u32,
    height: u32,
    rgba: Box<[u8]>,
}

impl Bitmap {
    pub(super) fn from_straight(width: u32, height: u32, mut rgba: Vec<u8>) -> Self {
        for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
            if *alpha < 255 {
                *color = color.map(|channel| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8);
            }
        }
        Self { width, height, rgba: rgba.into() }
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
