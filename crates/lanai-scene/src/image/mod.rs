//! Images and paths that a script names, decoded under its budget.

mod bitmap;
mod error;
mod path;
mod raster;
mod svg;

use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use lanai_budget::{Budget, Held};
use peniko::kurbo::{self, Affine};

pub use bitmap::Bitmap;
pub use error::InputError;
pub use path::parse_path;

use crate::DisplayList;

/// A cheap handle to a decoded image. Handles are equal if they come from the same decoding.
#[derive(Clone, Debug)]
pub struct Image(Rc<Decoded>);

#[derive(Debug)]
struct Decoded {
    id: u64,
    size: (f32, f32),
    content: ImageContent,
    _held: Held,
}

/// What an [`Image`] is made of.
#[derive(Debug)]
pub enum ImageContent {
    /// The pixels, followed by copies that each halve the one before, down to one pixel.
    Pixels(Box<[Bitmap]>),
    /// Items to draw, clipped to a box of the image's size. Any images among them are made of pixels.
    Vector(DisplayList),
}

impl Image {
    /// Decodes a PNG, JPEG or SVG file. Its memory counts against `budget` until the last handle is dropped.
    ///
    /// An SVG is drawn without its text, filters, masks, markers and patterns, and nothing that it links to is read.
    pub fn decode(bytes: &[u8], budget: &Budget) -> Result<Self, InputError> {
        raster::decode(bytes, budget).unwrap_or_else(|| svg::decode(bytes, budget))
    }

    /// An image from rows of RGBA with straight alpha.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>, budget: &Budget) -> Result<Self, InputError> {
        let pixels = raster::check_size(width, height, budget)?;
        if rgba.len() != pixels * 4 {
            let (needed, given) = (pixels * 4, rgba.len());
            return Err(InputError::invalid(format!(
                "a {width} x {height} image takes {needed} bytes, not {given}"
            )));
        }
        let mut held = budget.lease(rgba.len())?;
        let mut levels = vec![Bitmap::from_straight(width, height, rgba)];
        let mut bytes = pixels * 4;
        while let Some(half) = levels.last().and_then(Bitmap::halved) {
            bytes += size_of::<Bitmap>() + size_of_val(half.pixels());
            held.resize(bytes)?;
            budget.charge(half.pixels().len() as u64 / 16)?;
            levels.push(half);
        }
        Ok(Self::new((width as f32, height as f32), ImageContent::Pixels(levels.into()), held))
    }

    fn new(size: (f32, f32), content: ImageContent, held: Held) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self(Rc::new(Decoded { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), size, content, _held: held }))
    }

    /// A number that no other image has had, by which a renderer can keep a texture.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// Its natural width and height in logical pixels.
    pub fn size(&self) -> (f32, f32) {
        self.0.size
    }

    /// What to draw.
    pub fn content(&self) -> &ImageContent {
        &self.0.content
    }

    /// The transform that takes the image, at its natural size, onto `rect`.
    pub fn stretch_over(&self, rect: kurbo::Rect) -> Affine {
        let (w, h) = self.size();
        Affine::new([rect.width() / f64::from(w), 0.0, 0.0, rect.height() / f64::from(h), rect.x0, rect.y0])
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
