//! Large photos, which are not decoded until they are drawn, and then only kept at the size that they are shown.

use std::fmt;

use lanai_budget::{Budget, Exceeded};

use super::raster::Raster;
use super::{Bitmap, Image, ImageContent, InputError, OVERHEAD_BYTES, Origin, svg};
use crate::DisplayList;

/// An image with no more pixels than this is decoded at once, and kept whole.
const SMALL_PIXELS: u64 = 1 << 18;

/// A file that can be read whenever its pixels are needed.
pub trait ImageFile {
    /// Its bytes.
    fn read(&self) -> Result<Vec<u8>, InputError>;

    /// Says why it could not be decoded after it had been opened. Nothing is drawn in its place.
    fn report(&self, cause: &str);
}

impl fmt::Debug for dyn ImageFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ImageFile")
    }
}

/// Like [`Image::decode`], for an image that a [`Scene`](crate::Scene) is to show. Only a scene can draw it.
pub fn open_image(file: impl ImageFile + 'static, budget: &Budget) -> Result<Image, InputError> {
    let bytes = file.read()?;
    let _bytes = budget.lease(bytes.len())?;
    let Some(raster) = Raster::open(&bytes, budget)? else { return svg::decode(&bytes, budget) };
    let [width, height] = raster.size();
    if u64::from(width) * u64::from(height) <= SMALL_PIXELS {
        return raster.decode_whole(budget);
    }
    let (nothing, held) = (ImageContent::Vector(DisplayList::new()), budget.lease(OVERHEAD_BYTES)?);
    Ok(Image::new((width as f32, height as f32), nothing, held)
        .with(|it| it.origin = Origin::File(Box::new(file))))
}

/// The file's pixels, halved `level` times. The caller counts them against the budget.
pub(super) fn decode(file: &dyn ImageFile, level: u32, budget: &Budget) -> Result<Bitmap, Exceeded> {
    let decoded = file.read().and_then(|bytes| {
        let held = budget.lease(bytes.len())?;
        let raster = Raster::open(&bytes, budget)?;
        drop((bytes, held));
        raster
            .ok_or_else(|| InputError::invalid("it is no longer a PNG or JPEG image"))?
            .decode(level, budget)
    });
    match decoded {
        Ok(bitmap) => Ok(bitmap),
        Err(InputError::Exceeded(exceeded)) => Err(exceeded),
        Err(InputError::Invalid(cause)) => {
            file.report(&cause);
            Ok(Bitmap::new(1, 1, vec![0; 4]))
        }
    }
}
