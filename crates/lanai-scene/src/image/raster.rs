//! PNG and JPEG. The header is read first, and what it asks for is refused or paid before any pixel is decoded.

use std::io::Cursor;

use image::codecs::jpeg::JpegDecoder;
use image::codecs::png::PngDecoder;
use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat};
use lanai_budget::{Budget, Limit};

use super::{Image, InputError};

/// What a PNG's colour profile, text and row buffers may take, once inflated.
const MAX_PNG_EXTRAS: u64 = 16 << 20;
/// How many passes over its pixels the largest JPEG may make. Encoders write about ten.
const MAX_FULL_SCANS: usize = 16;

const START_OF_SCAN: [u8; 2] = [0xff, 0xda];
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];

/// Decodes the file, if it starts as a PNG or a JPEG does.
pub(super) fn decode(bytes: &[u8], budget: &Budget) -> Option<Result<Image, InputError>> {
    match image::guess_format(bytes).ok()? {
        ImageFormat::Png => Some(decode_png(bytes, budget)),
        ImageFormat::Jpeg => Some(decode_jpeg(bytes, budget)),
        _ => None,
    }
}

/// The pixels of an image of this size, if they fit in one allocation.
pub(super) fn check_size(width: u32, height: u32, budget: &Budget) -> Result<usize, InputError> {
    let pixels = (width as usize).saturating_mul(height as usize);
    budget.at_most(Limit::ImageSize, pixels, max_pixels(budget))?;
    if pixels == 0 { Err(InputError::invalid("the image has no pixels")) } else { Ok(pixels) }
}

fn max_pixels(budget: &Budget) -> usize {
    budget.limits().allocation / 4
}

fn decode_png(bytes: &[u8], budget: &Budget) -> Result<Image, InputError> {
    budget.charge(bytes.len() as u64 / 64)?;
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(MAX_PNG_EXTRAS);
    let decoder =
        PngDecoder::with_limits(Cursor::new(bytes), limits).map_err(|error| failure(error, budget))?;
    read_pixels(decoder, 0, budget)
}

fn decode_jpeg(bytes: &[u8], budget: &Budget) -> Result<Image, InputError> {
    budget.charge(bytes.len() as u64 / 64)?;
    let _copy = budget.lease(bytes.len())?;
    let decoder = JpegDecoder::new(Cursor::new(bytes)).map_err(|error| failure(error, budget))?;
    let (width, height) = decoder.dimensions();
    let pixels = check_size(width, height, budget)?;

    // A scan of a few bytes can visit every block. Compressed data never holds a marker, so none is missed.
    let markers = || bytes.array_windows::<2>();
    let scans = markers().filter(|&&pair| pair == START_OF_SCAN).count();
    let allowed = max_pixels(budget).saturating_mul(MAX_FULL_SCANS) / scans.max(1);
    budget.at_most(Limit::ImageSize, pixels, allowed)?;

    // The decoder fills a file that stops early with grey, and reports nothing.
    let first_scan = first_scan(bytes).unwrap_or(bytes.len());
    if !markers().skip(first_scan).any(|&pair| pair == END_OF_IMAGE) {
        return Err(InputError::invalid("the JPEG file is cut short"));
    }
    // With several scans, up to four 16-bit coefficients a pixel are kept until the last.
    read_pixels(decoder, if scans > 1 { 8 } else { 0 }, budget)
}

/// Where the image's own data starts, past any thumbnail in its headers.
fn first_scan(bytes: &[u8]) -> Option<usize> {
    let mut at = 2;
    loop {
        match *bytes.get(at..)?.first_chunk::<4>()? {
            [a, b, ..] if [a, b] == START_OF_SCAN => return Some(at),
            [0xff, 0x01..=0xfe, high, low] => at += 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => at += 1,
        }
    }
}

fn read_pixels(
    mut decoder: impl ImageDecoder,
    scratch_per_pixel: usize,
    budget: &Budget,
) -> Result<Image, InputError> {
    let (width, height) = decoder.dimensions();
    let pixels = check_size(width, height, budget)?;
    budget.charge(pixels as u64 / 16)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);

    // Converting to RGBA and turning upright each make a copy, but not at the same time.
    let own = usize::from(decoder.color_type().bytes_per_pixel());
    let is_copied = decoder.color_type() != ColorType::Rgba8 || orientation != Orientation::NoTransforms;
    let copy = if is_copied { own.max(4) } else { 0 };
    let peak = budget.lease(pixels.saturating_mul(own + copy.max(scratch_per_pixel)))?;

    let mut decoded = DynamicImage::from_decoder(decoder).map_err(|error| failure(error, budget))?;
    budget.check()?;
    decoded.apply_orientation(orientation);
    let rgba = decoded.into_rgba8();
    drop(peak);
    Image::from_rgba(rgba.width(), rgba.height(), rgba.into_raw(), budget)
}

fn failure(error: ImageError, budget: &Budget) -> InputError {
    match error {
        ImageError::Limits(_) => budget.exceed(Limit::ImageSize, max_pixels(budget) as u64).into(),
        ImageError::IoError(_) => InputError::invalid("the image file is cut short"),
        error => InputError::invalid(error),
    }
}
