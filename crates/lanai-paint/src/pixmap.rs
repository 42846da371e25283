//! Pixels to paint into, and reading, writing and comparing them.

use std::fmt;

use lanai_budget::{Budget, Exceeded, Limit};
use lanai_scene::{Color, Image, ImageContent, InputError};

use crate::raster::blend::premultiply;

/// The longest side, which keeps coordinates within the rasteriser's 16 bits.
const MAX_SIDE: u32 = 1 << 15;
/// Twice an 8K screen.
const MAX_PIXELS: usize = 1 << 26;

/// A buffer of the caller's to paint into: rows of RGBA with premultiplied alpha.
pub struct Surface<'a> {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) pixels: &'a mut [[u8; 4]],
}

impl<'a> Surface<'a> {
    /// Wraps a buffer, unless it is not `width * height * 4` bytes long or a side is over 32,768 pixels.
    pub fn new(width: u32, height: u32, rgba: &'a mut [u8]) -> Option<Self> {
        let fits =
            width.max(height) <= MAX_SIDE && rgba.len() as u64 == u64::from(width) * u64::from(height) * 4;
        fits.then_some(Self { width, height, pixels: rgba.as_chunks_mut().0 })
    }

    /// One row of pixels. Panics if there is no such row.
    #[inline]
    pub fn row(&mut self, y: u32) -> &mut [[u8; 4]] {
        &mut self.pixels[y as usize * self.width as usize..][..self.width as usize]
    }
}

impl<'a> From<&'a mut Pixmap> for Surface<'a> {
    fn from(pixmap: &'a mut Pixmap) -> Self {
        Self { width: pixmap.width, height: pixmap.height, pixels: &mut pixmap.pixels }
    }
}

/// An image in memory: rows of RGBA with premultiplied alpha.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixmap {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 4]>,
}

/// How two pixmaps differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// How many pixels differ. One that only one of the pixmaps has counts too.
    pub pixels: usize,
    /// Those pixels in red, over a pale copy of the first pixmap.
    pub image: Pixmap,
}

impl Pixmap {
    /// A transparent pixmap of at least one pixel. One that is too large reaches [`Limit::Paint`].
    ///
    /// The host chooses the size, so the memory does not count against the script.
    pub fn new(width: u32, height: u32, budget: &Budget) -> Result<Self, Exceeded> {
        let (width, height) = (width.max(1), height.max(1));
        budget.at_most(Limit::Paint, width.max(height) as usize, MAX_SIDE as usize)?;
        budget.at_most(Limit::Paint, width as usize * height as usize, MAX_PIXELS)?;
        Ok(Self { width, height, pixels: vec![[0; 4]; width as usize * height as usize] })
    }

    /// Reads a PNG file. A pixmap comes back from [`to_png`](Self::to_png) exactly as it was.
    pub fn from_png(bytes: &[u8], budget: &Budget) -> Result<Self, InputError> {
        let image = Image::decode(bytes, budget)?;
        let ImageContent::Pixels(levels) = image.content() else {
            return Err(InputError::Invalid("not a PNG image".into()));
        };
        let mut pixmap = Self::new(levels[0].width(), levels[0].height(), budget)?;
        pixmap.pixels.copy_from_slice(levels[0].pixels());
        Ok(pixmap)
    }

    /// The pixmap as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        encode_png(self.width, self.height, &self.pixels)
    }

    /// Pixels in a row.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The pixels' bytes, row by row, with premultiplied alpha.
    pub fn data(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The colour of one pixel, if there is one there.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        let [r, g, b, a] = unpremultiply(self.get(x, y)?);
        Some(Color::rgba(r, g, b, a))
    }

    /// Finds the pixels where some channel differs by more than `tolerance`.
    pub fn difference(&self, other: &Self, tolerance: u8) -> Difference {
        let (width, height) = (self.width.max(other.width), self.height.max(other.height));
        let mut count = 0;
        let mut compare = |x, y| match (self.get(x, y), other.get(x, y)) {
            (Some(ours), Some(theirs))
                if ours.iter().zip(theirs).all(|(a, b)| a.abs_diff(b) <= tolerance) =>
            {
                let [r, g, b, _] = ours.map(|channel| 255 - ours[3].saturating_sub(channel) / 4);
                [r, g, b, 255]
            }
            (None, None) => [0; 4],
            _ => {
                count += 1;
                premultiply(Color::rgb(255, 0, 0))
            }
        };
        let pixels =
            (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| compare(x, y)).collect();
        Difference { pixels: count, image: Self { width, height, pixels } }
    }

    fn get(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        (x < self.width && y < self.height)
            .then(|| self.pixels[y as usize * self.width as usize + x as usize])
    }
}

impl fmt::Debug for Pixmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pixmap({} x {})", self.width, self.height)
    }
}

/// Encodes premultiplied pixels, of which there is at least one, a row at a time.
pub(crate) fn encode_png(width: u32, height: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let encode = || {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        let mut straight = Vec::new();
        for row in pixels.chunks(width as usize) {
            straight.clear();
            straight.extend(row.iter().copied().map(unpremultiply));
            std::io::Write::write_all(&mut stream, straight.as_flattened())?;
        }
        stream.finish()?;
        writer.finish()?;
        Ok::<_, png::EncodingError>(file)
    };
    encode().expect("the size is valid, and writing to memory cannot fail")
}

#[inline]
fn unpremultiply(pixel: [u8; 4]) -> [u8; 4] {
    let [r, g, b, alpha @ 1..=254] = pixel else { return pixel };
    let straight =
        |channel| ((u16::from(channel) * 255 + u16::from(alpha / 2)) / u16::from(alpha)).min(255) as u8;
    [straight(r), straight(g), straight(b), alpha]
}
