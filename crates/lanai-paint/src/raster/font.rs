//! Reads one glyph from its font: an outline through skrifa, or a colour picture through vello_cpu.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lanai_budget::Budget;
use lanai_scene::kurbo::{self, Affine, BezPath, Diagonal2, Join, Point};
use lanai_scene::peniko::{self, ImageAlphaType};
use lanai_scene::{Color, Face, Image};
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use vello_cpu::{Pixmap, RenderContext, RenderSettings, Resources};

/// Outlines are read at this many pixels to the em, and scaled.
pub(super) const OUTLINE_EM: f64 = 1024.0;
/// How far a synthetic bold pushes out each edge.
const EMBOLDEN: f64 = OUTLINE_EM / 56.0;
const MAX_SEGMENTS: usize = 16 << 10;

/// What a font has for a glyph.
pub(super) enum Form {
    /// With y downwards, and any synthetic bold and slant applied.
    Outline(BezPath),
    /// Layers of colour or a bitmap: see [`draw_picture`].
    Color,
}

/// A glyph with colours of its own.
#[derive(Clone)]
pub(super) struct Picture {
    pub(super) image: Image,
    /// From the image's pixels to ems from the glyph's origin.
    pub(super) to_em: Affine,
}

pub(super) fn read_form(face: &Face, glyph: u32) -> Option<Form> {
    let font = FontRef::from_index(face.font.data.data(), face.font.index).ok()?;
    let glyph = GlyphId::new(glyph);
    let bitmap = font.bitmap_strikes().glyph_for_size(Size::unscaled(), glyph);
    let has_png = bitmap.is_some_and(|it| matches!(it.data, skrifa::bitmap::BitmapData::Png(_)));
    if has_png || font.color_glyphs().get(glyph).is_some() {
        return Some(Form::Color);
    }
    let coords: Vec<_> = face.coords.iter().copied().map(NormalizedCoord::from_bits).collect();
    let mut path = read_outline(&font, &coords, glyph)?;
    if face.embolden && !path.is_empty() {
        path = kurbo::expand_path(&path, Diagonal2::new(EMBOLDEN, EMBOLDEN), Join::Miter, 4.0, 0.5);
    }
    path.apply_affine(Affine::skew(-f64::from(face.skew).to_radians().tan(), 0.0));
    Some(Form::Outline(path))
}

/// A glyph with more segments than any real one has is left out.
pub(super) fn read_outline(
    font: &FontRef<'_>,
    coords: &[NormalizedCoord],
    glyph: GlyphId,
) -> Option<BezPath> {
    let mut pen = Pen(BezPath::new());
    if let Some(outline) = font.outline_glyphs().get(glyph) {
        outline.draw(DrawSettings::unhinted(Size::new(OUTLINE_EM as f32), coords), &mut pen).ok()?;
    }
    (pen.0.elements().len() <= MAX_SEGMENTS).then_some(pen.0)
}

/// Draws a colour glyph at `em` pixels to the em, unless it turns out blank.
pub(super) fn draw_picture(face: &Face, glyph: u32, em: u16, text_color: Color) -> Option<Picture> {
    // vello_cpu trusts its fonts. The damage that is known to make it panic has been refused, but there may be more.
    catch_unwind(AssertUnwindSafe(|| draw_with_vello(face, glyph, em, text_color))).ok()?
}

fn draw_with_vello(face: &Face, glyph: u32, em: u16, text_color: Color) -> Option<Picture> {
    let (side, x, y) = (em * 5 / 2, em / 2, em * 3 / 2);
    let settings = RenderSettings { num_threads: 0, ..RenderSettings::default() };
    let (mut context, mut resources) = (RenderContext::new_with(side, side, settings), Resources::new());
    context.set_paint(peniko::Color::from(text_color));
    let run =
        context.glyph_run(&mut resources, &face.font).font_size(em.into()).normalized_coords(&face.coords);
    run.hint(false)
        .fill_glyphs([vello_cpu::Glyph { id: glyph, x: x.into(), y: y.into() }].into_iter())
        .ok()?;
    let mut pixmap = Pixmap::new(side, side);
    context.flush();
    context.render(&mut pixmap, &mut resources);

    let rgba = pixmap.take_rgba8(ImageAlphaType::Alpha);
    let rows: Vec<&[[u8; 4]]> = rgba.as_chunks().0.chunks(side.into()).collect();
    let columns = inked(side.into(), |x| rows.iter().any(|row| row[x][3] > 0))?;
    let lines = inked(side.into(), |y| rows[y].iter().any(|pixel| pixel[3] > 0))?;
    let cropped =
        rows[lines.clone()].iter().flat_map(|row| row[columns.clone()].as_flattened()).copied().collect();
    // The painter's cache bounds this memory, and it outlives any one script.
    let image =
        Image::from_rgba(columns.len() as u32, lines.len() as u32, cropped, &Budget::default()).ok()?;
    let corner = (columns.start as f64 - f64::from(x), lines.start as f64 - f64::from(y));
    Some(Picture { image, to_em: Affine::translate(corner).then_scale(1.0 / f64::from(em)) })
}

/// The rows or columns that have ink, with a clear margin that keeps edges smooth when the image is halved.
fn inked(count: usize, has_ink: impl Fn(usize) -> bool) -> Option<std::ops::Range<usize>> {
    const MARGIN: usize = 8;
    let (first, last) = ((0..count).position(&has_ink)?, (0..count).rposition(&has_ink)?);
    Some((first / MARGIN).saturating_sub(1) * MARGIN..((last / MARGIN + 2) * MARGIN).min(count))
}

struct Pen(BezPath);

fn flip(x: f32, y: f32) -> Point {
    Point::new(x.into(), (-y).into())
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(flip(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(flip(x, y));
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        self.0.quad_to(flip(ax, ay), flip(x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.curve_to(flip(ax, ay), flip(bx, by), flip(x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
