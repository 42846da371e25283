//! Cuts a PNG or JPEG file down to the parts that its pixels come from.
//!
//! Decoders keep each piece of metadata that they meet, at many times its size in the file, and phones put whole
//! videos after a photo's end.

use lanai_budget::Budget;

use super::InputError;

const PNG_SIGNATURE_BYTES: usize = 8;
/// The last chunk of every PNG file: no length, its name, and its checksum.
const PNG_END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

pub(super) const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;

pub(super) fn bare_png(bytes: &[u8], budget: &Budget) -> Result<Vec<u8>, InputError> {
    let (signature, mut rest) = bytes.split_at(PNG_SIGNATURE_BYTES);
    let mut kept = Vec::with_capacity(bytes.len() + PNG_END.len());
    kept.extend_from_slice(signature);
    let mut has_pixels = false;
    while let Some(&[a, b, c, d, ref name @ ..]) = rest.first_chunk::<8>() {
        budget.charge(1)?;
        if has_pixels && name != b"IDAT" {
            break;
        }
        let length = (u32::from_be_bytes([a, b, c, d]) as usize).saturating_add(12);
        let (chunk, after) = rest.split_at_checked(length).ok_or_else(cut_short)?;
        if matches!(name, b"IHDR" | b"PLTE" | b"tRNS" | b"eXIf" | b"IDAT") {
            kept.extend_from_slice(chunk);
        }
        (rest, has_pixels) = (after, name == b"IDAT");
    }
    kept.extend_from_slice(PNG_END);
    if has_pixels { Ok(kept) } else { Err(cut_short()) }
}

pub(super) fn cut_short() -> InputError {
    InputError::invalid("the image file is cut short")
}

pub(super) struct BareJpeg {
    pub bytes: Vec<u8>,
    /// How many numbers the file has for each pixel, over all its channels.
    pub samples: f32,
}

pub(super) fn bare_jpeg(bytes: &[u8], budget: &Budget) -> Result<BareJpeg, InputError> {
    // The decoder would fill a file that stops early with grey, and report nothing.
    let cut_short = || InputError::invalid("the JPEG file is cut short");
    let (mut kept, mut rest, mut samples) = (Vec::with_capacity(bytes.len()), bytes, 0.0_f32);
    loop {
        budget.charge(1)?;
        // Other codes are compressed data, padding, or markers with no length.
        let is_marker = |pair: &[u8; 2]| matches!(pair, [0xff, 0x02..=0xcf | END_OF_IMAGE..=0xfe]);
        let (data, from) = rest.split_at(rest.array_windows().position(is_marker).ok_or_else(cut_short)?);
        kept.extend_from_slice(data);
        if from[1] == END_OF_IMAGE {
            kept.extend_from_slice(&from[..2]);
            return Ok(BareJpeg { bytes: kept, samples });
        }
        let &[_, code, high, low] = from.first_chunk().ok_or_else(cut_short)?;
        let length = 2 + usize::from(u16::from_be_bytes([high, low])).max(2);
        let (segment, after) = from.split_at_checked(length).ok_or_else(cut_short)?;
        let is_needed = match code {
            // These two say how colours are coded.
            0xe0 | 0xee => true,
            0xe1 => segment[4..].starts_with(b"Exif"),
            0xe2..=0xfe => false,
            _ => true,
        };
        if is_needed {
            kept.extend_from_slice(segment);
        }
        if matches!(code, 0xc0..=0xc2) {
            samples = samples.max(samples_per_pixel(segment.get(10..).unwrap_or_default()));
        }
        rest = after;
    }
}

/// From the channels of a frame's header, each of which has so many blocks across and down.
fn samples_per_pixel(channels: &[u8]) -> f32 {
    let blocks = || channels.as_chunks::<3>().0.iter().map(|it| f32::from((it[1] >> 4) * (it[1] & 15)));
    blocks().sum::<f32>() / blocks().fold(1.0, f32::max)
}
