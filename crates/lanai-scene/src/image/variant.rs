//! Copies of an image that are reduced, cropped or recoloured, so that a renderer only ever stretches a whole one.

use std::cell::RefCell;
use std::rc::Rc;

use lanai_budget::{Budget, Exceeded};
use peniko::kurbo::Affine;

use super::cache::{ImageCache, Key, WeakCache};
use super::{Bitmap, Image, ImageContent, OVERHEAD_BYTES, Origin, WeakImage, file, raster, svg};
use crate::{Color, DisplayList, Item, Rect, Shape};

/// How a copy differs from its image, apart from its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Treatment {
    /// Left, top, width and height, inside the image.
    pub crop: Option<[u32; 4]>,
    /// Multiplies every colour.
    pub tint: Color,
    /// What an SVG's `currentColor` stands for.
    pub current: Color,
    pub is_smooth: bool,
}

impl Treatment {
    const NONE: Self = Self { crop: None, tint: Color::WHITE, current: Color::BLACK, is_smooth: true };
}

/// Where a reduced copy came from, so that a painter with more pixels to fill can ask for a finer one.
#[derive(Debug)]
pub(super) struct Reduced {
    source: WeakImage,
    treatment: Treatment,
    cache: WeakCache,
    /// The finer one that was last asked for, which is in use for as long as this is.
    finer: RefCell<Option<Image>>,
}

/// The image to draw over this many device pixels: a finer copy, if this one was reduced to fewer.
pub fn sharpen_image(image: &Image, pixels: [f32; 2], budget: &Budget) -> Result<Image, Exceeded> {
    let (width, height) = image.size();
    if let Origin::Reduced(reduced) = &image.0.origin
        && (pixels[0] > width || pixels[1] > height)
        && let Some((cache, source)) = reduced.cache.upgrade().zip(reduced.source.upgrade())
    {
        let finer = cache.variant(&source, reduced.treatment, pixels, budget)?;
        if finer.size() > image.size() {
            reduced.finer.replace(Some(finer.clone()));
            return Ok(finer);
        }
    }
    Ok(image.clone())
}

impl ImageCache {
    /// An image as it is to be drawn over this many pixels.
    pub(crate) fn variant(
        &self,
        source: &Image,
        mut treatment: Treatment,
        pixels: [f32; 2],
        budget: &Budget,
    ) -> Result<Image, Exceeded> {
        match (&source.0.origin, source.content()) {
            (Origin::Template(_), _) => treatment.is_smooth = true,
            (Origin::File(_) | Origin::Texture(_), _) | (_, ImageContent::Pixels(_)) => {
                treatment.current = Color::BLACK
            }
            _ => (treatment.is_smooth, treatment.current) = (true, Color::BLACK),
        }
        match source.0.origin {
            Origin::File(_) => {
                self.at_level(source, treatment, level_for(source, treatment, pixels, budget), budget)
            }
            _ if treatment == Treatment::NONE => Ok(source.clone()),
            _ => self.at_level(source, treatment, 0, budget),
        }
    }

    fn at_level(
        &self,
        source: &Image,
        treatment: Treatment,
        level: u32,
        budget: &Budget,
    ) -> Result<Image, Exceeded> {
        self.get_or_make(Key::Variant(source.id(), treatment, level), Some(source), || {
            let image = match (&source.0.origin, source.content()) {
                (Origin::File(file), _) if treatment == Treatment::NONE => {
                    let bitmap = match self.in_finer_copy(source, level) {
                        Some(bitmap) => bitmap,
                        None => file::decode(&**file, level, budget)?,
                    };
                    Image::from_bitmap(bitmap, budget)?
                }
                (Origin::File(_), _) => {
                    let whole = self.at_level(source, Treatment::NONE, level, budget)?;
                    treat_pixels(&whole.levels()[0], treatment, level, budget)?
                }
                (Origin::Texture(texture), _) => texture.treated(source.size(), treatment, budget)?,
                (_, ImageContent::Pixels(levels)) => treat_pixels(&levels[0], treatment, 0, budget)?,
                (Origin::Template(list), _) | (_, ImageContent::Vector(list)) => {
                    self.treat_vector(source, list, treatment, budget)?
                }
            };
            Ok(image.with(|it| {
                it.is_smooth = treatment.is_smooth;
                if level > 0 {
                    let (source, cache) = (WeakImage::new(source), self.downgrade());
                    it.origin =
                        Origin::Reduced(Reduced { source, treatment, cache, finer: RefCell::default() });
                }
            }))
        })
    }

    /// Saves decoding a file again.
    fn in_finer_copy(&self, source: &Image, level: u32) -> Option<Bitmap> {
        (0..level).find_map(|finer| {
            let image = self.get(&Key::Variant(source.id(), Treatment::NONE, finer))?;
            let bitmap = image.levels().get((level - finer) as usize)?;
            Some(bitmap.cropped([0, 0, bitmap.width(), bitmap.height()]))
        })
    }

    fn treat_vector(
        &self,
        source: &Image,
        list: &DisplayList,
        treatment: Treatment,
        budget: &Budget,
    ) -> Result<Image, Exceeded> {
        let (mut treated, mut size) = (DisplayList::new(), source.size());
        if let Some(crop) = treatment.crop {
            let [x, y, w, h] = crop.map(|it| it as f32);
            treated.push(Item::PushTransform(Affine::translate((f64::from(-x), f64::from(-y)))));
            size = (w, h);
        }
        let is_template = matches!(source.0.origin, Origin::Template(_));
        let recolor = |color| {
            let color = if is_template { svg::with_current(color, treatment.current) } else { color };
            color.tinted(treatment.tint)
        };
        let (mut held, mut bytes) = (budget.lease(0)?, OVERHEAD_BYTES);
        for item in list.items() {
            budget.charge(1)?;
            treated.push(match item {
                Item::Shapes { shapes, .. } if is_template || treatment.tint != Color::WHITE => {
                    bytes += shapes.iter().map(Shape::bytes).sum::<usize>();
                    let shapes: Rc<[Shape]> = shapes.iter().map(|shape| shape.recolored(recolor)).collect();
                    Item::Shapes { x: 0.0, y: 0.0, shapes }
                }
                Item::Image { rect, image } => {
                    let (tinted, Rect { w, h, .. }) =
                        (Treatment { tint: treatment.tint, ..Treatment::NONE }, *rect);
                    Item::Image { rect: *rect, image: self.variant(image, tinted, [w, h], budget)? }
                }
                other => other.clone(),
            });
            held.resize(treated.bytes() + bytes)?;
        }
        if treatment.crop.is_some() {
            treated.push(Item::Pop);
        }
        bytes += treated.bytes();
        budget.charge(bytes as u64 / 256)?;
        Ok(Image::new(size, ImageContent::Vector(treated), held).with(|it| it.bytes = bytes))
    }
}

/// How many times a file can be halved and still fill these pixels, or else must be to be kept at all.
fn level_for(source: &Image, treatment: Treatment, pixels: [f32; 2], budget: &Budget) -> u32 {
    let (width, height) = source.size();
    let [w, h] = treatment.crop.map_or([width, height], |[.., w, h]| [w as f32, h as f32]);
    let spare = (w / pixels[0].max(1.0)).min(h / pixels[1].max(1.0));
    let fits = |level: &u32| {
        let [w, h] = [width, height].map(|side| (side as usize).div_ceil(1 << level));
        w * h <= raster::max_pixels(budget)
    };
    let wanted = (spare as u32).max(1).ilog2();
    (wanted..u32::BITS - 1).find(fits).unwrap_or(wanted)
}

fn treat_pixels(
    bitmap: &Bitmap,
    treatment: Treatment,
    level: u32,
    budget: &Budget,
) -> Result<Image, Exceeded> {
    let crop =
        treatment.crop.map_or([0, 0, bitmap.width(), bitmap.height()], |crop| crop.map(|it| it >> level));
    let pixels = (crop[2] as usize * crop[3] as usize).min(bitmap.pixels().len());
    budget.charge(pixels as u64 / 16)?;
    let held = budget.lease(pixels * 4)?;
    let mut copy = bitmap.cropped(crop);
    if treatment.tint != Color::WHITE {
        copy.tint(treatment.tint);
    }
    drop(held);
    Image::from_bitmap(copy, budget)
}
