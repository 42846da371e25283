//! PNG and JPEG. The header is read first, and what it asks for is refused or paid before any pixel is decoded.

use std::io::Cursor;

use image::codecs::jpeg::JpegDecoder;
use image::codecs::png::PngDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, RgbaImage};
use lanai_budget::{Budget, Held, Limit};

use super::container::{self, START_OF_SCAN};
use super::{Bitmap, Image, InputError};

/// What a PNG's row buffers may take.
const MAX_PNG_EXTRAS: u64 = 16 << 20;
/// How many passes over its pixels the largest JPEG may make. Encoders write about ten.
const MAX_FULL_SCANS: usize = 16;

/// A file whose header has been read.
pub(super) struct Raster {
    decoder: Box<dyn ImageDecoder>,
    orientation: Orientation,
    /// The bytes for each pixel that the decoder needs besides its output.
    scratch: f32,
    _file: Held,
}

/// The pixels of an image of this size, if they fit in one allocation.
pub(super) fn check_size(width: u32, height: u32, budget: &Budget) -> Result<usize, InputError> {
    count_pixels([width, height], max_pixels(budget), budget)
}

fn count_pixels([width, height]: [u32; 2], most: usize, budget: &Budget) -> Result<usize, InputError> {
    let pixels = (width as usize).saturating_mul(height as usize);
    budget.at_most(Limit::ImageSize, pixels, most)?;
    if pixels == 0 { Err(InputError::invalid("the image has no pixels")) } else { Ok(pixels) }
}

/// The most pixels that one image may keep.
pub(super) fn max_pixels(budget: &Budget) -> usize {
    budget.limits().allocation / 4
}

impl Raster {
    /// Reads the header, if the file starts as a PNG or a JPEG does.
    pub(super) fn open(bytes: &[u8], budget: &Budget) -> Result<Option<Self>, InputError> {
        let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(bytes) else {
            return Ok(None);
        };
        budget.charge(bytes.len() as u64 / 64)?;
        let _file = budget.lease(bytes.len())?;
        let (mut decoder, scratch) = if format == ImageFormat::Png {
            (open_png(bytes, budget)?, 0.0)
        } else {
            open_jpeg(bytes, budget)?
        };
        // A file with more pixels than an image may keep is halved each way.
        count_pixels(decoder.dimensions().into(), max_pixels(budget) * 4, budget)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        Ok(Some(Self { decoder, orientation, scratch, _file }))
    }

    /// Its width and height once it is upright.
    pub(super) fn size(&self) -> [u32; 2] {
        use Orientation::*;
        let (width, height) = self.decoder.dimensions();
        let is_turned = matches!(self.orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
        if is_turned { [height, width] } else { [width, height] }
    }

    pub(super) fn decode_whole(self, budget: &Budget) -> Result<Image, InputError> {
        Ok(Image::from_bitmap(self.decode(0, budget)?, budget)?)
    }

    /// The pixels, halved `level` times. The caller counts them against the budget.
    pub(super) fn decode(self, level: u32, budget: &Budget) -> Result<Bitmap, InputError> {
        let (width, height) = self.decoder.dimensions();
        let pixels = width as usize * height as usize;
        let kept = check_size(width.div_ceil(1 << level), height.div_ceil(1 << level), budget)?;
        budget.charge(pixels as u64 / 16)?;

        // Sixteen-bit channels are first copied to eight.
        let color = self.decoder.color_type();
        let (own, is_deep) =
            (usize::from(color.bytes_per_pixel()), color.bytes_per_pixel() > color.channel_count());
        let scratch = if is_deep { pixels * 4 } else { (pixels as f32 * self.scratch) as usize };
        let band = 6 * ((width as usize) << level).min(pixels);
        let mut held = budget.lease(pixels * own + scratch.max(kept * 4 + band))?;
        let mut decoded = DynamicImage::from_decoder(self.decoder).map_err(|error| failure(error, budget))?;
        if is_deep {
            decoded = decoded.into_rgba8().into();
        }
        let channels = decoded.color().channel_count().into();
        let reduced = Bitmap::reduced(width, decoded.as_bytes(), channels, level, budget)?;
        drop(decoded);

        held.resize(kept * 8)?;
        let Some(reduced) = RgbaImage::from_raw(reduced.width(), reduced.height(), reduced.into_bytes())
        else {
            unreachable!("a bitmap has four bytes for each pixel")
        };
        let mut upright = DynamicImage::from(reduced);
        upright.apply_orientation(self.orientation);
        Ok(Bitmap::new(upright.width(), upright.height(), upright.into_bytes()))
    }
}

fn open_png(bytes: &[u8], budget: &Budget) -> Result<Box<dyn ImageDecoder>, InputError> {
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(MAX_PNG_EXTRAS);
    let file = Cursor::new(container::bare_png(bytes, budget)?);
    Ok(Box::new(PngDecoder::with_limits(file, limits).map_err(|error| failure(error, budget))?))
}

fn open_jpeg(bytes: &[u8], budget: &Budget) -> Result<(Box<dyn ImageDecoder>, f32), InputError> {
    let file = container::bare_jpeg(bytes, budget)?;
    let _copy = budget.lease(file.bytes.len())?;
    // A scan of a few bytes can visit every block. Compressed data never holds a marker, so none is missed.
    let scans = file.bytes.array_windows().filter(|&&pair| pair == [0xff, START_OF_SCAN]).count();
    let decoder = JpegDecoder::new(Cursor::new(file.bytes)).map_err(|error| failure(error, budget))?;
    if scans > MAX_FULL_SCANS {
        count_pixels(decoder.dimensions().into(), max_pixels(budget) / scans * MAX_FULL_SCANS, budget)?;
    }
    // With several scans, a 16-bit coefficient for each sample is kept until the last.
    Ok((Box::new(decoder), if scans > 1 { 2.0 * file.samples } else { 0.0 }))
}

fn failure(error: ImageError, budget: &Budget) -> InputError {
    match error {
        ImageError::Limits(_) => budget.exceed(Limit::ImageSize, max_pixels(budget) as u64).into(),
        ImageError::IoError(_) => container::cut_short(),
        error => InputError::invalid(error),
    }
}
