//! Images and paths that a script names, decoded under its budget.

mod bitmap;
mod cache;
mod conic;
mod container;
mod error;
mod file;
mod hosted;
mod path;
mod raster;
mod svg;
mod variant;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU64, Ordering};

use lanai_budget::{Budget, Exceeded, Held};
use peniko::kurbo::{self, Affine};

pub use bitmap::Bitmap;
pub(crate) use cache::ImageCache;
pub use error::InputError;
pub use file::{ImageFile, open_image};
pub use hosted::{ImageSlot, Recipe, Texture};
pub use path::parse_path;
use raster::Raster;
pub(crate) use variant::Treatment;
pub use variant::sharpen_image;

use crate::DisplayList;

/// A cheap handle to a decoded image. Handles are equal if they come from the same decoding.
#[derive(Clone, Debug)]
pub struct Image(Rc<Decoded>);

#[derive(Debug)]
struct Decoded {
    id: u64,
    size: Cell<(f32, f32)>,
    content: ImageContent,
    is_smooth: bool,
    origin: Origin,
    /// The file, if it is an SVG that the host decoded.
    svg: Option<Box<[u8]>>,
    /// About what dropping it would free.
    bytes: usize,
    _held: Held,
}

/// What copies of an image are made from.
#[derive(Debug)]
enum Origin {
    Content,
    /// An SVG's items, with a stand-in for `currentColor`. In its content that is black.
    Template(DisplayList),
    /// Its content is empty.
    File(Box<dyn ImageFile>),
    Reduced(variant::Reduced),
    /// Its content is empty, as is a slot's.
    Texture(Texture),
    Slot(RefCell<Image>),
}

/// Finds an image again, for as long as something else keeps it.
#[derive(Clone, Debug)]
pub struct WeakImage(Weak<Decoded>);

impl WeakImage {
    /// A reference that does not keep the image.
    pub fn new(image: &Image) -> Self {
        Self(Rc::downgrade(&image.0))
    }

    /// The image, unless it has been freed.
    pub fn upgrade(&self) -> Option<Image> {
        self.0.upgrade().map(Image)
    }
}

/// What an image takes besides its content, with its place in a cache.
const OVERHEAD_BYTES: usize = size_of::<Decoded>() + 128;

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
        match Raster::open(bytes, budget)? {
            Some(raster) => raster.decode_whole(budget),
            None => Ok(svg::decode(bytes, budget)?.with(|it| it.svg = Some(bytes.into()))),
        }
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
        Ok(Self::from_bitmap(Bitmap::from_straight(width, height, rgba), budget)?)
    }

    fn from_bitmap(bitmap: Bitmap, budget: &Budget) -> Result<Self, Exceeded> {
        let size = (bitmap.width() as f32, bitmap.height() as f32);
        let mut bytes = OVERHEAD_BYTES + size_of_val(bitmap.pixels());
        let (mut held, mut levels) = (budget.lease(bytes)?, vec![bitmap]);
        while let Some(half) = levels.last().and_then(Bitmap::halved) {
            bytes += size_of::<Bitmap>() + size_of_val(half.pixels());
            held.resize(bytes)?;
            budget.charge(half.pixels().len() as u64 / 16)?;
            levels.push(half);
        }
        Ok(Self::new(size, ImageContent::Pixels(levels.into()), held).with(|it| it.bytes = bytes))
    }

    fn new(size: (f32, f32), content: ImageContent, _held: Held) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self(Rc::new(Decoded {
            id,
            size: Cell::new(size),
            content,
            is_smooth: true,
            origin: Origin::Content,
            svg: None,
            bytes: 0,
            _held,
        }))
    }

    /// Finishes an image that has just been made.
    fn with(mut self, change: impl FnOnce(&mut Decoded)) -> Self {
        change(Rc::get_mut(&mut self.0).expect("a new image is not shared"));
        self
    }

    fn levels(&self) -> &[Bitmap] {
        match self.content() {
            ImageContent::Pixels(levels) => levels,
            ImageContent::Vector(_) => &[],
        }
    }

    /// A number that no other image has had, by which a renderer can keep a texture.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// Its natural width and height in logical pixels.
    pub fn size(&self) -> (f32, f32) {
        self.0.size.get()
    }

    /// What to draw.
    pub fn content(&self) -> &ImageContent {
        &self.0.content
    }

    /// Whether its pixels blend into each other when it is enlarged. If not, each is drawn as a square.
    pub fn is_smooth(&self) -> bool {
        self.0.is_smooth
    }

    /// Whether it looks different among text of another colour.
    pub(crate) fn has_current_color(&self) -> bool {
        matches!(self.0.origin, Origin::Template(_) | Origin::Slot(_))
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
