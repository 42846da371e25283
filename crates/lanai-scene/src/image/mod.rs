//! Decoded images, counted against the budget of the script that asked for them.

use std::rc::Rc;

use lanai_budget::{Budget, Exceeded, Held};

use crate::DisplayList;

/// A cheap handle to a decoded image. Handles are equal if they come from the same decoding.
#[derive(Clone, Debug)]
pub struct Image(Rc<Decoded>);

#[derive(Debug)]
struct Decoded {
    size: (f32, f32),
    content: ImageContent,
    _held: Held,
}

/// What an [`Image`] is made of.
#[derive(Debug)]
pub enum ImageContent {
    /// Rows of RGBA.
    Pixels(Vec<u8>),
    /// Items to draw, in a box of the image's size.
    Vector(DisplayList),
}

impl Image {
    /// An image from rows of straight-alpha RGBA.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>, budget: &Budget) -> Result<Self, Exceeded> {
        let _held = budget.lease(rgba.len())?;
        Ok(Self(Rc::new(Decoded {
            size: (width as f32, height as f32),
            content: ImageContent::Pixels(rgba),
            _held,
        })))
    }

    /// Its natural width and height in logical pixels.
    pub fn size(&self) -> (f32, f32) {
        self.0.size
    }

    /// What to draw.
    pub fn content(&self) -> &ImageContent {
        &self.0.content
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
