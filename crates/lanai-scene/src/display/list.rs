//! The list itself, and the items in it.

use std::ops::Range;
use std::rc::Rc;

use peniko::kurbo::Affine;

use super::{Color, Glyph, GlyphRun, Gradient, Radii, Rect, RunStyle, Shadow, Shape};
use crate::Image;

/// One drawing command, in logical pixels. Radii may be too large for their box: see [`Radii::fit`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Item {
    /// A box of one colour.
    Fill { rect: Rect, radii: Radii, color: Color },
    /// A box with a gradient [stretched](Gradient::place) over it.
    Gradient { rect: Rect, radii: Radii, gradient: Rc<Gradient> },
    /// A line of some width, just inside the edge of a box.
    Border { rect: Rect, radii: Radii, width: f32, color: Color },
    /// The shadow that a box casts. None of it falls inside the box.
    Shadow { rect: Rect, radii: Radii, shadow: Shadow },
    /// Text: see [`DisplayList::glyphs`] and [`DisplayList::text`].
    Glyphs(GlyphRun),
    /// A whole image, stretched over a box.
    Image { rect: Rect, image: Image },
    /// Paths, with their origin at (`x`, `y`).
    Shapes { x: f32, y: f32, shapes: Rc<[Shape]> },
    /// A box that the host paints.
    Custom { rect: Rect, id: u64 },
    /// Until the matching [`Pop`](Self::Pop), draws only inside a box.
    PushClip { rect: Rect, radii: Radii },
    /// Until the matching [`Pop`](Self::Pop), draws only inside a shape's path.
    PushClipPath(Rc<Shape>),
    /// Until the matching [`Pop`](Self::Pop), transforms items, before any transform already pushed.
    PushTransform(Affine),
    /// Until the matching [`Pop`](Self::Pop), draws into a layer, which is then blended with this opacity.
    PushOpacity(f32),
    /// Ends the latest push.
    Pop,
}

/// What a frame draws, from back to front. [Clear](Self::clear) and refill it to reuse its memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DisplayList {
    pub(super) items: Vec<Item>,
    pub(super) glyphs: Vec<Glyph>,
    text: String,
}

impl DisplayList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Removes every item.
    pub fn clear(&mut self) {
        self.items.clear();
        self.glyphs.clear();
        self.text.clear();
    }

    /// Adds an item on top.
    #[inline]
    pub fn push(&mut self, item: Item) {
        self.items.push(item);
    }

    /// Adds a run of glyphs on top, with the text, in logical order, that they were shaped from.
    pub fn push_glyphs(&mut self, style: RunStyle, text: &str, glyphs: impl IntoIterator<Item = Glyph>) {
        let (first_glyph, first_byte) = (self.glyphs.len() as u32, self.text.len() as u32);
        self.glyphs.extend(glyphs);
        self.text.push_str(text);
        let (glyphs, text) = (first_glyph..self.glyphs.len() as u32, first_byte..self.text.len() as u32);
        self.push(Item::Glyphs(GlyphRun { style, glyphs, text }));
    }

    /// Adds some of another list's items on top.
    #[doc(hidden)]
    pub fn copy_from(&mut self, other: &Self, items: Range<usize>) {
        for item in &other.items[items] {
            let mut item = item.clone();
            if let Item::Glyphs(run) = &mut item {
                let (glyphs, text) = (other.glyphs(run), other.text(run));
                run.glyphs = self.glyphs.len() as u32..(self.glyphs.len() + glyphs.len()) as u32;
                run.text = self.text.len() as u32..(self.text.len() + text.len()) as u32;
                self.glyphs.extend_from_slice(glyphs);
                self.text.push_str(text);
            }
            self.items.push(item);
        }
    }

    /// The items, from back to front.
    #[inline]
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The glyphs of one of this list's runs.
    pub fn glyphs(&self, run: &GlyphRun) -> &[Glyph] {
        self.glyphs.get(run.glyphs.start as usize..run.glyphs.end as usize).unwrap_or_default()
    }

    /// The text of one of this list's runs.
    pub fn text(&self, run: &GlyphRun) -> &str {
        self.text.get(run.text.start as usize..run.text.end as usize).unwrap_or_default()
    }

    /// The bytes that the list has allocated, to count against a budget.
    pub fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<Item>()
            + self.glyphs.capacity() * size_of::<Glyph>()
            + self.text.capacity()
    }
}
