//! What drawing a colour glyph would take. It cannot be interrupted, and its font may be a stranger's.

use lanai_budget::Exceeded;
use lanai_scene::Face;
use skrifa::bitmap::BitmapData;
use skrifa::color::{Brush, ColorPainter, CompositeMode, Transform};
use skrifa::instance::NormalizedCoord;
use skrifa::raw::TableProvider;
use skrifa::raw::types::BoundingBox;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::font::read_outline;
use super::meter::Meter;

/// The largest side of a glyph's PNG. Emoji have some 150 pixels.
const MAX_BITMAP_SIDE: u32 = 1024;
const MAX_STRIKES: usize = 64;
/// What a segment of an outline costs to fill, in pixels blended, for each pixel of the picture's side.
const PER_SEGMENT: usize = 2;

/// Pays for drawing a glyph in a square of pixels, and says whether it can be drawn.
pub(super) fn pay_for(face: &Face, glyph: u32, side: usize, meter: &mut Meter<'_>) -> Result<bool, Exceeded> {
    let Ok(font) = FontRef::from_index(face.font.data.data(), face.font.index) else { return Ok(false) };
    let (glyph, strikes) = (GlyphId::new(glyph), font.bitmap_strikes());
    let is_small = |data: BitmapData<'_>| match data {
        // Its width and height come first in its header.
        BitmapData::Png(png) => png.get(16..24).is_some_and(|sides| {
            sides.as_chunks().0.iter().all(|&side| u32::from_be_bytes(side) <= MAX_BITMAP_SIDE)
        }),
        _ => true,
    };
    if strikes.len() > MAX_STRIKES
        || !strikes.iter().filter_map(|it| it.get(glyph)).all(|it| is_small(it.data))
    {
        return Ok(false);
    }
    let coords: Vec<_> = face.coords.iter().copied().map(NormalizedCoord::from_bits).collect();
    // Its own outline is drawn if its bitmap is damaged.
    let mut count = Count { passes: 0, colors: 0, outlines: vec![glyph] };
    let is_painted =
        font.color_glyphs().get(glyph).is_none_or(|it| it.paint(&coords[..], &mut count).is_ok());
    // vello_cpu panics at a colour that the palette lacks.
    if !is_painted || font.cpal().is_ok_and(|palette| count.colors > palette.num_color_records()) {
        return Ok(false);
    }
    meter.spend(count.passes.saturating_mul(side * side))?;
    for outline in count.outlines {
        let Some(path) = read_outline(&font, &coords, outline) else { return Ok(false) };
        meter.spend(4096 + PER_SEGMENT * side * path.elements().len())?;
    }
    Ok(true)
}

struct Count {
    /// Over the whole picture, at worst.
    passes: usize,
    /// How many the palette must have.
    colors: u16,
    outlines: Vec<GlyphId>,
}

impl ColorPainter for Count {
    fn push_transform(&mut self, _: Transform) {}

    fn pop_transform(&mut self) {}

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.outlines.push(glyph);
    }

    fn push_clip_box(&mut self, _: BoundingBox<f32>) {}

    fn pop_clip(&mut self) {}

    fn fill(&mut self, brush: Brush<'_>) {
        self.passes += 1;
        // The greatest index stands for the colour of the text.
        let mut need = |index: u16| self.colors = self.colors.max(index.wrapping_add(1));
        match brush {
            Brush::Solid { palette_index, .. } => need(palette_index),
            Brush::LinearGradient { color_stops, .. }
            | Brush::RadialGradient { color_stops, .. }
            | Brush::SweepGradient { color_stops, .. } => {
                color_stops.iter().for_each(|it| need(it.palette_index))
            }
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.passes += 2;
    }
}
