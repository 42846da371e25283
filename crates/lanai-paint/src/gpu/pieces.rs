//! What is drawn from the atlas: glyphs, images, and all that only the CPU can paint.

use std::any::Any;
use std::rc::Rc;

use lanai_scene::kurbo::{self, Affine, Vec2};
use lanai_scene::{Glyph, Image, ImageContent, Placed, Radii, Rect, RunStyle, Shape, sharpen_image};

use super::Stop;
use super::atlas::{GlyphKey, Key, Region, Source};
use super::boxes::{Outline, ink_rows};
use super::builder::Builder;
use super::quads::{Quad, kind};
use crate::outline::RoundRect;
use crate::raster::area::{Area, floor};
use crate::raster::blend::premultiply;
use crate::raster::{Baseline, Piece, Spot, choose_level};
use crate::view::device_size;

/// A piece is painted whole, so that it can scroll, if that adds no more than this many pixels for all its paths.
const MAX_HIDDEN_PIXELS: usize = 1 << 18;

/// What a piece is a picture of, and where that is on the device.
struct Subject<'a> {
    piece: Piece<'a>,
    source: Source,
    transform: Affine,
}

/// What is needed of a piece only when it has to be painted.
struct Extent {
    /// All that it can touch, before its transform.
    bounds: kurbo::Rect,
    paths: usize,
    owner: Option<Box<dyn Any>>,
}

impl Builder<'_> {
    pub(super) fn glyphs(
        &mut self,
        run: &RunStyle,
        glyphs: &[Glyph],
        transform: Affine,
        area: Area,
    ) -> Result<(), Stop> {
        let (face, era) = self.painter.face(&run.face);
        let (baseline, color) =
            (Baseline::new(run, face, transform, self.scale, area), premultiply(run.color));
        for chunk in glyphs.chunks(64) {
            self.meter.budget.charge(1)?;
            self.quads.check()?;
            for glyph in chunk {
                let mask = match baseline.spot(glyph) {
                    Spot::OutOfReach => continue,
                    Spot::Mask(key, origin) => match self.atlas.glyph(&(key, era)) {
                        Some(region) => Some((region, origin)),
                        None => self.add_mask((key, era))?.map(|region| (region, origin)),
                    },
                    Spot::Path => None,
                };
                match mask {
                    Some((region, origin)) => self.stamp(region.at(origin, area), color),
                    None => {
                        self.unmasked_glyph(run, (face, era, glyph.id), baseline.em_to_device(glyph), area)?
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn stamp(&mut self, (area, source): (Area, [i32; 2]), color: [u8; 4]) {
        self.quads.push(area, Quad::from_atlas(source, color));
    }

    #[cold]
    fn add_mask(&mut self, key: GlyphKey) -> Result<Option<Region>, Stop> {
        let Some((place, alphas)) = self.painter.glyph_mask(key.0, &mut self.meter)? else { return Ok(None) };
        let (place, pixels) = without_margins(place, alphas.iter().map(|&alpha| [alpha; 4]).collect());
        self.atlas.add_glyph(key, place, pixels).map(Some)
    }

    #[cold]
    fn unmasked_glyph(
        &mut self,
        run: &RunStyle,
        (face, era, id): (u16, u32, u32),
        transform: Affine,
        area: Area,
    ) -> Result<(), Stop> {
        let bounds = self.painter.glyph_bounds((face, id), &mut self.meter)?;
        let area = Area::around(transform.transform_rect_bbox(bounds)).intersect(area);
        if area.is_empty() || !transform.is_finite() {
            return Ok(());
        }
        let source = Source::Glyph { face, era, id, color: run.color };
        let subject = Subject { piece: Piece::Glyph(run, (face, id), transform), source, transform };
        self.draw_piece(subject, area, || Extent { bounds, paths: 1, owner: None })
    }

    /// Draws an image over a box that is already snapped.
    pub(super) fn image(
        &mut self,
        placed: Placed<'_>,
        rect: kurbo::Rect,
        image: &Image,
        area: Area,
    ) -> Result<(), Stop> {
        if let Some(texture) = image.texture() {
            return self.quads.texture(rect, (texture, image.is_smooth()), placed.transform, area);
        }
        let image = sharpen_image(image, device_size(rect, placed.transform), self.meter.budget)?;
        let transform = placed.transform * image.stretch_over(rect);
        let levels = match image.content() {
            ImageContent::Pixels(levels) => levels,
            ImageContent::Vector(list) => {
                let (source, (width, height)) = (Source::Vector(image.id()), image.size());
                let (bounds, paths) = (Rect::new(0.0, 0.0, width, height).into(), list.items().len());
                let subject = Subject { piece: Piece::Item(self.list, placed), source, transform };
                return self.draw_piece(subject, area, || Extent { bounds, paths, owner: None });
            }
        };
        let outline = Outline::new(&RoundRect::new(rect, Radii::ZERO), placed.transform)?;
        let (level, to_bitmap) = choose_level(levels, transform);
        let key = Key { source: Source::Bitmap(image.id(), level), transform: [0; 6], crop: None };
        let Region { place, offset: [x, y] } = match self.atlas.get(&key) {
            Some(region) => region,
            None => {
                let bitmap = &levels[level];
                let place = Area::sized(bitmap.width() as i32, bitmap.height() as i32);
                self.atlas.check_size(place)?;
                self.meter.spend(place.pixels())?;
                self.atlas.add((key, None), place, bitmap.pixels().to_vec())?
            }
        };
        let ink = if image.is_smooth() { kind::SMOOTH } else { kind::NEAREST };
        let quad = Quad { source: [x, y], ..self.quads.shaped(&outline, ink, [255; 4]) };
        self.quads.write(&ink_rows(to_bitmap, [place.x1 as f32, place.y1 as f32])?);
        self.quads.push(outline.touched(area), quad);
        Ok(())
    }

    pub(super) fn shapes(
        &mut self,
        placed: Placed<'_>,
        [x, y]: [f32; 2],
        shapes: &Rc<[Shape]>,
        area: Area,
    ) -> Result<(), Stop> {
        let transform = placed.transform.pre_translate(Vec2::new(x.into(), y.into()));
        let source = Source::Shapes(Rc::as_ptr(shapes).addr());
        self.draw_piece(Subject { piece: Piece::Item(self.list, placed), source, transform }, area, || {
            Extent {
                bounds: shapes.iter().map(Shape::bounds).fold(Rect::default(), Rect::union).into(),
                paths: shapes.len(),
                owner: Some(Box::new(Rc::downgrade(shapes))),
            }
        })
    }

    /// The host may paint something else each time, so nothing is kept.
    pub(super) fn custom(&mut self, placed: Placed<'_>, area: Area) -> Result<(), Stop> {
        let (source, transform) = (self.atlas.once(), Affine::IDENTITY);
        let subject = Subject { piece: Piece::Item(self.list, placed), source, transform };
        self.draw_piece(subject, area, || Extent { bounds: area.rect(), paths: 1, owner: None })
    }

    /// The part of an area that is inside a path, and the offset from there to its mask in the atlas.
    pub(super) fn clip_mask(
        &mut self,
        shape: &Rc<Shape>,
        transform: Affine,
        area: Area,
    ) -> Result<(Area, [i32; 2]), Stop> {
        let source = Source::ClipPath(Rc::as_ptr(shape).addr());
        self.find_piece(Subject { piece: Piece::Mask(shape, transform), source, transform }, area, || {
            Extent { bounds: shape.bounds().into(), paths: 1, owner: Some(Box::new(Rc::downgrade(shape))) }
        })
    }

    fn draw_piece(
        &mut self,
        subject: Subject<'_>,
        area: Area,
        extent: impl FnOnce() -> Extent,
    ) -> Result<(), Stop> {
        let found = self.find_piece(subject, area, extent)?;
        self.stamp(found, [255; 4]);
        Ok(())
    }

    /// Paints a piece unless the atlas has it. Moving it by whole pixels leaves it the same piece.
    fn find_piece(
        &mut self,
        Subject { piece, source, transform }: Subject<'_>,
        area: Area,
        extent: impl FnOnce() -> Extent,
    ) -> Result<(Area, [i32; 2]), Stop> {
        let [a, b, c, d, x, y] = transform.as_coeffs();
        let origin = [x, y].map(|at| floor(at + 1.0 / 512.0));
        let part = |at: f64, whole: i32| ((at - f64::from(whole)) * 256.0 + 0.5).floor();
        let bits = [a, b, c, d, part(x, origin[0]), part(y, origin[1])].map(|it| (it as f32).to_bits());
        let from_origin = |area: Area| area.translate(-origin[0], -origin[1]);
        let whole = Key { source, transform: bits, crop: None };
        let cropped = Key { crop: Some(from_origin(area)), ..whole };
        if let Some(region) = self.atlas.get(&whole).or_else(|| self.atlas.get(&cropped)) {
            return Ok(region.at(origin, area));
        }

        if !std::mem::replace(&mut self.is_cost_checked, true) {
            self.list.check_cost_at(self.scale, self.whole.rect().into(), self.meter.budget)?;
        }
        let Extent { bounds, paths, owner } = extent();
        let all = Area::around(transform.transform_rect_bbox(bounds)).union(area);
        let hidden = all.columns().len().saturating_mul(all.rows().len()) - area.pixels();
        let is_modest = all.columns().len().max(all.rows().len()) <= 1024 || all == area;
        let (key, painted) = if is_modest && hidden.saturating_mul(paths) <= MAX_HIDDEN_PIXELS {
            (whole, all)
        } else {
            (cropped, area)
        };
        let pixels = self.painter.piece(piece, (painted, self.scale), &mut self.meter, self.custom)?;
        let (place, pixels) = without_margins(from_origin(painted), pixels);
        Ok(self.atlas.add((key, owner), place, pixels)?.at(origin, area))
    }
}

impl Region {
    /// What it covers of an area when its origin is at a pixel, and the offset from there to the atlas.
    #[inline(always)]
    fn at(self, [x, y]: [i32; 2], area: Area) -> (Area, [i32; 2]) {
        (self.place.translate(x, y).intersect(area), [self.offset[0] - x, self.offset[1] - y])
    }
}

/// Cuts off the rows and columns at the edges that are transparent.
fn without_margins(place: Area, pixels: Vec<[u8; 4]>) -> (Area, Vec<[u8; 4]>) {
    let rows = || pixels.chunks(place.columns().len().max(1)).zip(place.rows());
    let has_ink = |pixel: &[u8; 4]| *pixel != [0; 4];
    let inked = rows().filter_map(|(row, y)| {
        let (first, last) = (row.iter().position(has_ink)? as i32, row.iter().rposition(has_ink)? as i32);
        Some(Area { x0: place.x0 + first, y0: y, x1: place.x0 + last + 1, y1: y + 1 })
    });
    let inked = inked.fold(Area::default(), Area::union);
    if inked == place {
        return (place, pixels);
    }
    let mut kept = Vec::with_capacity(inked.pixels());
    for (row, _) in rows().filter(|(_, y)| inked.rows().contains(y)) {
        kept.extend_from_slice(&row[(inked.x0 - place.x0) as usize..][..inked.columns().len()]);
    }
    (inked, kept)
}
