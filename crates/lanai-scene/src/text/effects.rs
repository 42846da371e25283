//! Shadows and strokes of text, drawn as the paths of its glyphs.

use std::rc::{Rc, Weak};

use lanai_budget::{Budget, Exceeded, Held, Limit};
use peniko::kurbo::{Affine, BezPath, Point, Stroke};
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::TextStyle;
use crate::{Brush, Color, DisplayList, Glyph, Item, RunStyle, Shadow, Shape};

/// Outlines are read at this many pixels to the em, and scaled.
const OUTLINE_EM: f32 = 1024.0;
/// How far the painter pushes out each edge of a synthetic bold, in ems.
const EMBOLDEN: f32 = 1.0 / 56.0;
/// A blur is drawn as up to this many faint strokes of different widths.
const MAX_RINGS: f32 = 8.0;

/// What is drawn in one pass over a paragraph, from back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Backgrounds,
    Shadows,
    Strokes,
    Glyphs,
}

impl Layer {
    pub(super) const ALL: [Self; 4] = [Self::Backgrounds, Self::Shadows, Self::Strokes, Self::Glyphs];

    pub(super) fn is_in(self, style: &TextStyle) -> bool {
        match self {
            Self::Backgrounds => style.inline.is_some(),
            Self::Shadows => !style.used_shadows().is_empty(),
            Self::Strokes => style.stroke_width() > 0.0,
            Self::Glyphs => true,
        }
    }
}

/// Counts paths against their scripts for as long as a display list keeps them.
#[derive(Default)]
pub(super) struct Effects {
    leases: Vec<(Weak<[Shape]>, usize, Held)>,
    /// The bytes that were leased when those of dropped paths were last given back, and since.
    kept: usize,
    added: usize,
}

impl Effects {
    /// Draws the shadows or the stroke of a run.
    pub(super) fn draw(
        &mut self,
        layer: Layer,
        (run, style): (&RunStyle, &TextStyle),
        glyphs: impl Iterator<Item = Glyph>,
        list: &mut DisplayList,
        budget: &Budget,
    ) -> Result<(), Exceeded> {
        let path = outline(run, glyphs, budget)?;
        let reach = style.stroke_width() + if run.face.embolden { EMBOLDEN * run.size } else { 0.0 };
        let mut push = |[x, y]: [f32; 2], coats: Vec<(f32, Color)>| {
            let shapes = self.shapes(&path, &coats, budget)?;
            list.push(Item::Shapes { x: run.x + x, y: run.y + y, shapes });
            Ok(())
        };
        match style.stroke {
            _ if path.is_empty() => Ok(()),
            Some(stroke) if layer == Layer::Strokes => {
                push([0.0; 2], vec![(reach, stroke.color.or_current(run.color))])
            }
            // As in CSS, the first is on top.
            _ => style
                .used_shadows()
                .iter()
                .rev()
                .try_for_each(|shadow| push([shadow.x, shadow.y], coats(shadow, run, reach))),
        }
    }

    /// Each coat covers what is within a distance of the path.
    fn shapes(
        &mut self,
        path: &BezPath,
        coats: &[(f32, Color)],
        budget: &Budget,
    ) -> Result<Rc<[Shape]>, Exceeded> {
        if self.added > self.kept {
            self.leases.retain(|(shapes, ..)| shapes.strong_count() > 0);
            (self.kept, self.added) = (self.leases.iter().map(|&(_, bytes, _)| bytes).sum(), 0);
        }
        let bytes = coats.len() * (size_of::<Shape>() + size_of_val(path.elements()));
        let held = budget.lease(bytes)?;
        let shape = |(index, &(reach, color)): (usize, &(f32, Color))| {
            let mut shape = Shape::new(path.clone());
            // The strokes of the wider coats cover all but the thickest stems.
            shape.fill = (index + 1 == coats.len()).then_some(Brush::Solid(color));
            if reach > 0.0 {
                (shape.stroke, shape.stroke_style) =
                    (Some(Brush::Solid(color)), Stroke::new((2.0 * reach).into()));
            }
            shape
        };
        let shapes: Rc<[Shape]> = coats.iter().enumerate().map(shape).collect();
        self.added += bytes;
        self.leases.push((Rc::downgrade(&shapes), bytes, held));
        Ok(shapes)
    }
}

/// Coats that add up to about the Gaussian blur of letters whose edges are pushed out by `reach`.
fn coats(shadow: &Shadow, run: &RunStyle, reach: f32) -> Vec<(f32, Color)> {
    let (color, reach) = (shadow.color.or_current(run.color), reach + shadow.spread.max(0.0));
    let deviation = shadow.blur / 2.0;
    if deviation < 0.25 {
        return vec![(reach, color)];
    }
    // A blur spreads a stem's ink, so the wider it is, the fainter.
    let stem = 0.12 * run.size + 2.0 * reach;
    let darkest = f32::from(color.a) / 255.0 * (stem / (2.5 * deviation)).clamp(0.3, 0.8);
    let rings = (shadow.blur + 1.0).min(MAX_RINGS).round();
    let a = (255.0 * (1.0 - (1.0 - darkest).powf(1.0 / rings))).ceil() as u8;
    let distance = |ring: u8| 0.7 * deviation * (-2.0 * ((f32::from(ring) + 0.5) / rings).ln()).sqrt();
    (0..rings as u8).map(|ring| (reach + distance(ring), Color { a, ..color })).collect()
}

/// The glyphs of a run as one path, from its origin. A glyph that is a picture has none.
pub fn outline(
    run: &RunStyle,
    glyphs: impl Iterator<Item = Glyph>,
    budget: &Budget,
) -> Result<BezPath, Exceeded> {
    let mut pen = Pen { path: BezPath::new(), transform: Affine::IDENTITY };
    let Ok(font) = FontRef::from_index(run.face.font.data.data(), run.face.font.index) else {
        return Ok(pen.path);
    };
    let coords: Vec<_> = run.face.coords.iter().copied().map(NormalizedCoord::from_bits).collect();
    let (outlines, scale) = (font.outline_glyphs(), f64::from(run.size / OUTLINE_EM));
    let upright =
        Affine::new([scale, 0.0, scale * f64::from(run.face.skew).to_radians().tan(), -scale, 0.0, 0.0]);
    for glyph in glyphs {
        let before = pen.path.elements().len();
        pen.transform = upright.then_translate((f64::from(glyph.x), f64::from(glyph.y)).into());
        let settings = DrawSettings::unhinted(Size::new(OUTLINE_EM), &coords[..]);
        if outlines.get(GlyphId::new(glyph.id)).is_some_and(|it| it.draw(settings, &mut pen).is_err()) {
            pen.path.truncate(before);
        }
        budget.charge((1 + pen.path.elements().len() - before) as u64)?;
        budget.at_most(Limit::Paint, pen.path.elements().len(), Shape::MAX_SEGMENTS)?;
    }
    Ok(pen.path)
}

struct Pen {
    path: BezPath,
    transform: Affine,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        self.transform * Point::new(x.into(), y.into())
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.point(x, y));
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        self.path.quad_to(self.point(ax, ay), self.point(x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.path.curve_to(self.point(ax, ay), self.point(bx, by), self.point(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
