//! The host's images: textures of its own, and slots whose image it can replace.

use std::cell::RefCell;

use lanai_budget::{Budget, Exceeded, Held};

use super::{Bitmap, Image, ImageContent, InputError, OVERHEAD_BYTES, Origin, Treatment, raster};
use crate::{Color, Content, DisplayList, Fill, Rect, Scene};

/// Pixels that the host's renderer has, and Lanai never sees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// The host's name for it.
    pub key: u64,
    /// The part to show, where the whole goes from 0 to 1.
    pub uv: Rect,
    /// Multiplies its colours. Its alpha is straight.
    pub tint: Color,
}

fn empty(size: (f32, f32), origin: Origin, held: Held) -> Image {
    Image::new(size, ImageContent::Vector(DisplayList::new()), held).with(|it| it.origin = origin)
}

fn uncounted() -> Held {
    Budget::default().lease(0).expect("a fresh budget has room for nothing")
}

impl Texture {
    pub(super) fn treated(
        self,
        (width, height): (f32, f32),
        treatment: Treatment,
        budget: &Budget,
    ) -> Result<Image, Exceeded> {
        let [x, y, w, h] = treatment.crop.map_or([0.0, 0.0, width, height], |crop| crop.map(|it| it as f32));
        let uv = Rect::new(x / width, y / height, w / width, h / height);
        let origin = Origin::Texture(Self { uv, tint: treatment.tint, ..self });
        Ok(empty((w, h), origin, budget.lease(OVERHEAD_BYTES)?).with(|it| it.bytes = OVERHEAD_BYTES))
    }
}

impl Image {
    /// Stands for a texture of the host's, of this size in logical pixels. Only a renderer that knows the key can
    /// draw it: to any other it is empty.
    pub fn from_texture(key: u64, width: u32, height: u32) -> Self {
        let texture = Texture { key, uv: Rect::new(0.0, 0.0, 1.0, 1.0), tint: Color::WHITE };
        empty((width as f32, height as f32), Origin::Texture(texture), uncounted())
    }

    /// The texture to draw in place of its [content](Self::content), if it is one.
    pub fn texture(&self) -> Option<Texture> {
        if let Origin::Texture(texture) = self.0.origin { Some(texture) } else { None }
    }

    /// What is in it now if it is a slot, and otherwise itself.
    pub(crate) fn shown(&self) -> Self {
        if let Origin::Slot(image) = &self.0.origin { image.borrow().clone() } else { self.clone() }
    }
}

/// An image that styles and nodes can keep while what it shows is replaced.
#[derive(Clone, Debug)]
pub struct ImageSlot(Image);

impl ImageSlot {
    /// With no image it has no size, and draws nothing.
    pub fn new(image: Option<Image>) -> Self {
        let image = image.unwrap_or_else(|| empty((0.0, 0.0), Origin::Content, uncounted()));
        Self(empty(image.size(), Origin::Slot(RefCell::new(image)), uncounted()))
    }

    /// What to give a node or a style.
    pub fn image(&self) -> Image {
        self.0.clone()
    }

    /// Replaces what it shows, and has the nodes that show it laid out and drawn again.
    pub fn fill(&self, image: Image, scene: &mut Scene) -> Result<(), Exceeded> {
        let is_resized = self.0.0.size.replace(image.size()) != image.size();
        if let Origin::Slot(slot) = &self.0.0.origin {
            slot.replace(image);
        }
        for id in scene.descendants(None).collect::<Vec<_>>() {
            let node = &scene.nodes[id];
            let is_content = matches!(&node.content, Content::Image(it) if *it == self.0);
            if is_content && is_resized {
                scene.set_content(id, Content::Image(self.image()))?;
            } else if is_content || matches!(&node.look().bg, Fill::Image(it) if it.image == self.0) {
                scene.touch(id);
            }
        }
        Ok(())
    }
}

/// All that it takes to make one of the host's images again.
#[derive(Clone, Debug)]
pub enum Recipe {
    /// A width, a height, and rows of RGBA with premultiplied alpha.
    Pixels(u32, u32, Vec<u8>),
    /// An SVG file.
    Svg(Vec<u8>),
    /// A key, a width and a height.
    Texture(u64, u32, u32),
}

impl Recipe {
    /// Of an image that none of the host's functions made, only the size is kept.
    pub fn of(image: &Image) -> Self {
        let (width, height) = image.size();
        match (&image.0.svg, image.levels().first()) {
            (Some(svg), _) => Self::Svg(svg.to_vec()),
            (_, Some(it)) => Self::Pixels(it.width(), it.height(), it.pixels().as_flattened().to_vec()),
            _ => Self::Texture(image.texture().map_or(0, |it| it.key), width as u32, height as u32),
        }
    }

    /// Makes the image, and trusts nothing in the recipe.
    pub fn make(self, budget: &Budget) -> Result<Image, InputError> {
        match self {
            Self::Pixels(width, height, mut rgba) => {
                if raster::check_size(width, height, budget)? * 4 != rgba.len() {
                    return Err(InputError::invalid("its pixels do not match its size"));
                }
                // Blending counts on no channel being above alpha.
                for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
                    *color = color.map(|channel| channel.min(*alpha));
                }
                Ok(Image::from_bitmap(Bitmap::new(width, height, rgba), budget)?)
            }
            Self::Svg(file) => Image::decode(&file, budget),
            Self::Texture(key, width, height) => Ok(Image::from_texture(key, width, height)),
        }
    }
}
