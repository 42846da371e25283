//! Paints one thing apart from its frame, for a GPU's atlas.

use std::rc::Rc;

use lanai_budget::Exceeded;
use lanai_scene::kurbo::{self, Affine};
use lanai_scene::{Color, DisplayList, Face, Placed, RunStyle, Shape};

use super::area::Area;
use super::blend::Pixel;
use super::canvas::Canvas;
use super::font::{Form, OUTLINE_EM};
use super::ink::Ink;
use super::pass::Pass;
use super::{CustomBox, MaskKey, Meter, Painter};
use crate::Surface;

/// What a painter keeps of glyphs that an atlas has too.
const KEPT_GLYPH_BYTES: usize = 1 << 20;

pub(crate) type PaintCustom<'a> = &'a mut dyn FnMut(&CustomBox, &mut Surface<'_>);

#[derive(Clone, Copy)]
pub(crate) enum Piece<'a> {
    Item(&'a DisplayList, Placed<'a>),
    /// The inside of a path, in white.
    Mask(&'a Shape, Affine),
    /// A glyph by its face's number and its own, with the transform from its ems.
    Glyph(&'a RunStyle, (u16, u32), Affine),
}

impl Painter {
    /// The pixels that a piece has in an area of the device.
    pub(crate) fn piece(
        &mut self,
        piece: Piece<'_>,
        (area, scale): (Area, f32),
        meter: &mut Meter<'_>,
        custom: PaintCustom<'_>,
    ) -> Result<Vec<Pixel>, Exceeded> {
        meter.spend(area.pixels())?;
        let mut pixels = vec![[0; 4]; area.pixels()];
        let whole = area.translate(-area.x0, -area.y0);
        let shift = |transform: Affine| transform.then_translate(-area.rect().origin().to_vec2());
        let surface = Surface { width: whole.x1 as u32, height: whole.y1 as u32, pixels: &mut pixels };
        let mut pass =
            Pass { canvas: Canvas::new(surface, *meter), workspace: &mut self.workspace, scale, custom };
        match piece {
            Piece::Item(list, mut placed) => {
                placed.transform = shift(placed.transform);
                pass.item(list, placed, whole)?;
            }
            Piece::Mask(shape, transform) => {
                let (path, canvas) = ((shape.path.elements(), shape.fill_rule), &mut pass.canvas);
                let inside =
                    pass.workspace.paths.fill(path, shift(transform), (whole, whole), &mut canvas.meter)?;
                canvas.fill(whole, inside, &Ink::solid(Color::WHITE))?;
            }
            Piece::Glyph(run, glyph, transform) => {
                pass.unmasked_glyph(run, glyph, shift(transform), whole)?
            }
        }
        meter.spent = pass.canvas.meter.spent;
        Ok(pixels)
    }

    /// A face's number, and the era within which no other face has it.
    pub(crate) fn face(&mut self, face: &Rc<Face>) -> (u16, u32) {
        (self.workspace.glyphs.face(face), self.workspace.glyphs.era)
    }

    /// A glyph's coverage, and where it lies from the glyph's origin. A colour glyph has none.
    pub(crate) fn glyph_mask(
        &mut self,
        key: MaskKey,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Area, &[u8])>, Exceeded> {
        self.workspace.glyphs.mask(key, &mut self.workspace.paths, meter)
    }

    /// All that a glyph can touch, in ems from its origin.
    pub(crate) fn glyph_bounds(
        &mut self,
        (face, glyph): (u16, u32),
        meter: &mut Meter<'_>,
    ) -> Result<kurbo::Rect, Exceeded> {
        Ok(match &*self.workspace.glyphs.form(face, glyph, meter)? {
            Form::Outline(outline) => outline.control_box().scale_from_origin(1.0 / OUTLINE_EM),
            Form::Color => kurbo::Rect::new(-0.5, -1.5, 2.0, 1.0),
        })
    }

    /// Ends a frame of pieces.
    pub(crate) fn trim(&mut self) {
        self.workspace.trim();
        self.workspace.glyphs.keep_at_most(KEPT_GLYPH_BYTES);
    }
}
