//! Glyphs kept ready to draw, within a fixed amount of memory.

use std::ops::Range;
use std::rc::Rc;

use lanai_budget::Exceeded;
use lanai_scene::kurbo::{Affine, BezPath, Vec2};
use lanai_scene::peniko::Fill;
use lanai_scene::{Color, Face};
use rustc_hash::FxHashMap;

use super::area::Area;
use super::blend::BLOCK;
use super::color_glyph;
use super::coverage::{Alpha, PathCoverage, Row};
use super::font::{Form, OUTLINE_EM, Picture, draw_picture, read_form};
use super::meter::Meter;

const MAX_BYTES: usize = 16 << 20;
const MAX_FACES: usize = 256;
/// What an entry takes besides its content, with the table's slack.
const ENTRY_BYTES: usize = 128;
/// Masks are made for this many positions across a pixel.
pub(super) const SUBPIXELS: i32 = 4;
/// No mask reaches further from its origin.
pub(super) const MAX_REACH: i32 = 1024;

#[derive(Default)]
pub(super) struct Glyphs {
    faces: Vec<Rc<Face>>,
    /// How many times the faces have been numbered anew.
    pub(super) era: u32,
    forms: FxHashMap<(u16, u32), Rc<Form>>,
    masks: FxHashMap<MaskKey, Option<Mask>>,
    alphas: Vec<u8>,
    pictures: FxHashMap<(u16, u32, u16, Color), Option<Picture>>,
    bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct MaskKey {
    pub(super) face: u16,
    /// The offset across a pixel, then down it.
    pub(super) subpixel: [u8; 2],
    pub(super) glyph: u32,
    pub(super) em_bits: u32,
}

#[derive(Clone)]
struct Mask {
    /// Relative to the glyph's origin.
    place: Area,
    alphas: Range<usize>,
}

impl Glyphs {
    /// The number by which this face is known from now until the next call.
    pub(super) fn face(&mut self, face: &Rc<Face>) -> u16 {
        if self.faces.len() == MAX_FACES {
            *self = Self { era: self.era.wrapping_add(1), ..Self::default() };
        }
        let known = self.faces.iter().position(|it| Rc::ptr_eq(it, face) || it == face);
        known.unwrap_or_else(|| {
            self.faces.push(face.clone());
            self.faces.len() - 1
        }) as u16
    }

    /// Forgets all but the faces, if more than this is kept.
    pub(super) fn keep_at_most(&mut self, bytes: usize) {
        if self.bytes > bytes {
            *self = Self { faces: std::mem::take(&mut self.faces), era: self.era, ..Self::default() };
        }
    }

    fn make_room(&mut self, bytes: usize) {
        self.keep_at_most(MAX_BYTES.saturating_sub(bytes));
        self.bytes += bytes + ENTRY_BYTES;
    }

    pub(super) fn form(
        &mut self,
        face: u16,
        glyph: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Rc<Form>, Exceeded> {
        if let Some(form) = self.forms.get(&(face, glyph)) {
            return Ok(form.clone());
        }
        meter.spend(4096)?;
        let form = Rc::new(
            read_form(&self.faces[usize::from(face)], glyph).unwrap_or(Form::Outline(BezPath::new())),
        );
        self.make_room(if let Form::Outline(path) = &*form { 2 * size_of_val(path.elements()) } else { 0 });
        self.forms.insert((face, glyph), form.clone());
        Ok(form)
    }

    /// The glyph's coverage, and where it lies from the glyph's origin. A colour glyph has none.
    #[inline]
    pub(super) fn mask(
        &mut self,
        key: MaskKey,
        paths: &mut PathCoverage,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Area, &[u8])>, Exceeded> {
        let mask = match self.masks.get(&key) {
            Some(mask) => mask.clone(),
            None => self.add_mask(key, paths, meter)?,
        };
        Ok(mask.map(|mask| (mask.place, &self.alphas[mask.alphas])))
    }

    #[cold]
    fn add_mask(
        &mut self,
        key: MaskKey,
        paths: &mut PathCoverage,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Mask>, Exceeded> {
        let Form::Outline(outline) = &*self.form(key.face, key.glyph, meter)? else {
            self.make_room(0);
            self.masks.insert(key, None);
            return Ok(None);
        };
        let [x, y] = key.subpixel.map(|step| f64::from(step) / f64::from(SUBPIXELS));
        let transform = Affine::scale(f64::from(f32::from_bits(key.em_bits)) / OUTLINE_EM)
            .then_translate(Vec2::new(x, y));
        let limit = Area::sized(2 * MAX_REACH, 2 * MAX_REACH).translate(-MAX_REACH, -MAX_REACH);
        let mut place = Area::around(transform.transform_rect_bbox(outline.control_box())).intersect(limit);
        // Whole blocks blend faster than the few pixels that they add.
        place.x1 = place.x0 + place.columns().len().next_multiple_of(BLOCK) as i32;
        if outline.is_empty() {
            place = Area::default();
        }
        meter.spend(1024 + 4 * place.pixels())?;
        self.make_room(place.pixels());

        let alphas = self.alphas.len()..self.alphas.len() + place.pixels();
        if !place.is_empty() {
            let whole = place.translate(-place.x0, -place.y0);
            let transform = transform.then_translate(-place.rect().origin().to_vec2());
            let coverage =
                paths.fill((outline.elements(), Fill::NonZero), transform, (whole, whole), meter)?;
            self.alphas.resize(alphas.end, 0);
            let mut row = Row::default();
            for (y, line) in whole.rows().zip(self.alphas[alphas.clone()].chunks_mut(whole.x1 as usize)) {
                row.compute(coverage, y, whole.columns());
                for (columns, alpha) in row.spans() {
                    let part = &mut line[columns.start as usize..columns.end as usize];
                    match alpha {
                        Alpha::Flat(alpha) => part.fill(alpha),
                        Alpha::Each(alphas) => part.copy_from_slice(alphas),
                    }
                }
            }
        }
        Ok(self.masks.entry(key).or_insert(Some(Mask { place, alphas })).clone())
    }

    /// A colour glyph, fine enough to show at `em` pixels to the em. Some take part of their colour from the text.
    pub(super) fn picture(
        &mut self,
        (face, glyph): (u16, u32),
        em: f64,
        text_color: Color,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Picture>, Exceeded> {
        let em = ((2.0 * em) as u16).clamp(64, 512).next_power_of_two();
        let key = (face, glyph, em, Color { a: 255, ..text_color });
        if let Some(picture) = self.pictures.get(&key) {
            return Ok(picture.clone());
        }
        meter.spend((1 << 18) + 64 * usize::from(em).pow(2))?;
        let face = &self.faces[usize::from(face)];
        let is_drawable = color_glyph::pay_for(face, glyph, usize::from(em) * 5 / 2, meter)?;
        let picture = is_drawable.then(|| draw_picture(face, glyph, em, key.3)).flatten();
        let (width, height) = picture.as_ref().map_or((0.0, 0.0), |picture| picture.image.size());
        self.make_room((width * height) as usize * 6);
        Ok(self.pictures.entry(key).or_insert(picture).clone())
    }
}
