//! Estimates what a list costs to draw, since a host's renderer cannot be stopped halfway.
//!
//! The unit is one pixel blended with one colour. Other work counts as the pixels that take as long.

use lanai_budget::{Budget, Exceeded, Limit};
use peniko::kurbo::{self, Affine};

use super::{Brush, DisplayList, Item, Placed, Rect, Shape, Step};
use crate::ImageContent;

/// What any frame may cost, however small its viewport.
const BASE_ALLOWANCE: f64 = (1 << 29) as f64;
/// How many times over a frame may cover its viewport besides.
const OVERDRAW: f64 = 32.0;

const PER_ITEM: f64 = 128.0;
const PER_GLYPH: f64 = 128.0;
const PER_ROW: f64 = 32.0;
const PER_SEGMENT: f64 = 256.0;
const PER_EDGE_PIXEL: f64 = 16.0;
const PER_LAYER_PIXEL: f64 = 2.0;
const PER_SHADOW_PIXEL: f64 = 2.0;
const PER_GRADIENT_PIXEL: f64 = 4.0;
const PER_IMAGE_PIXEL: f64 = 8.0;

struct Estimate<'a> {
    budget: &'a Budget,
    cost: f64,
    allowed: f64,
}

impl DisplayList {
    /// Reaches [`Limit::Paint`] if the list would take too long to draw in `viewport`.
    pub fn check_cost(&self, viewport: Rect, budget: &Budget) -> Result<(), Exceeded> {
        self.check_cost_at(1.0, viewport, budget)
    }

    /// Like [`check_cost`](Self::check_cost), with `scale` device pixels to each logical one.
    /// The viewport is in device pixels.
    pub fn check_cost_at(&self, scale: f32, viewport: Rect, budget: &Budget) -> Result<(), Exceeded> {
        let viewport = kurbo::Rect::from(viewport);
        let allowed = BASE_ALLOWANCE + OVERDRAW * viewport.area().max(0.0);
        if self.rough_cost(scale.abs()) <= allowed as f32 {
            return budget.charge(self.items().len() as u64);
        }
        Estimate { budget, cost: 0.0, allowed }.list(self, Affine::scale(scale.into()), viewport)
    }

    /// At least the estimate, and far quicker, since it ignores what is out of sight. It is infinite or NaN for
    /// a list that has more than upright boxes and text.
    fn rough_cost(&self, scale: f32) -> f32 {
        const MOST_PER_PIXEL: f32 = (2.0 * PER_EDGE_PIXEL + PER_ROW) as f32;
        let pixels = |rect: &Rect| (rect.w.abs() * scale + 2.0) * (rect.h.abs() * scale + 2.0);
        let (mut cost, mut depth) = (self.items().len() as f32 * PER_ITEM as f32, 0);
        for item in self.items() {
            cost += match item {
                Item::Fill { rect, .. } => {
                    (rect.h.abs() * scale + 2.0) * (rect.w.abs() * scale + (2.0 + PER_ROW as f32))
                }
                Item::Glyphs(run) => {
                    run.glyphs.len() as f32 * (PER_GLYPH as f32 + (run.style.size * scale).powi(2))
                }
                Item::Border { rect, .. } | Item::Gradient { rect, .. } => MOST_PER_PIXEL * pixels(rect),
                Item::PushClip { radii, .. } if radii.is_zero() && depth < 64 => {
                    depth += 1;
                    0.0
                }
                Item::Pop => 0.0,
                _ => return f32::INFINITY,
            };
        }
        cost
    }
}

impl Estimate<'_> {
    fn add(&mut self, cost: f64) -> Result<(), Exceeded> {
        self.cost += cost;
        self.budget.at_most(Limit::Paint, self.cost as usize, self.allowed as usize)
    }

    fn area(&mut self, bounds: kurbo::Rect, per_pixel: f64) -> Result<(), Exceeded> {
        self.add(bounds.height() * (PER_ROW + bounds.width() * per_pixel))
    }

    fn list(&mut self, list: &DisplayList, transform: Affine, visible: kurbo::Rect) -> Result<(), Exceeded> {
        self.add(list.items().len() as f64 * PER_ITEM)?;
        list.walk(transform, visible, self.budget, |step| match step {
            Step::Draw(placed) => self.item(list, placed),
            Step::Enter(_) => Ok(()),
            Step::Leave(Placed { item, transform, bounds }) => match item {
                Item::PushClipPath(shape) => self.shape(shape, transform, bounds, PER_LAYER_PIXEL),
                Item::PushClip { radii, .. } if radii.is_zero() && is_upright(transform) => Ok(()),
                _ => self.area(bounds, PER_LAYER_PIXEL),
            },
        })
    }

    fn item(
        &mut self,
        list: &DisplayList,
        Placed { item, transform, bounds }: Placed<'_>,
    ) -> Result<(), Exceeded> {
        match item {
            Item::Gradient { .. } => self.area(bounds, PER_GRADIENT_PIXEL),
            Item::Shadow { .. } => self.area(bounds, PER_SHADOW_PIXEL),
            Item::Border { width, .. } => {
                let thickness = (f64::from(*width) * transform.spectral_norm()).max(PER_EDGE_PIXEL);
                self.add(2.0 * (bounds.width() + bounds.height()) * thickness.min(bounds.size().min_side()))
            }
            Item::Glyphs(run) => {
                let em = f64::from(run.style.size) * transform.spectral_norm();
                self.add(list.glyphs(run).len() as f64 * (PER_GLYPH + (em * em).min(bounds.area())))
            }
            Item::Image { rect, image } => match image.content() {
                ImageContent::Pixels(_) => self.area(bounds, PER_IMAGE_PIXEL),
                ImageContent::Vector(list) => {
                    self.list(list, transform * image.stretch_over((*rect).into()), bounds)
                }
            },
            Item::Shapes { x, y, shapes } => shapes.iter().try_for_each(|shape| {
                let transform = transform.pre_translate((f64::from(*x), f64::from(*y)).into());
                let bounds = transform.transform_rect_bbox(shape.bounds().into()).intersect(bounds);
                let per_pixel = match shape.fill {
                    Some(Brush::Gradient(_)) => PER_GRADIENT_PIXEL,
                    Some(Brush::Solid(_)) => 1.0,
                    None => 0.0,
                };
                self.shape(shape, transform, bounds, per_pixel)
            }),
            _ => self.area(bounds, 1.0),
        }
    }

    fn shape(
        &mut self,
        shape: &Shape,
        transform: Affine,
        bounds: kurbo::Rect,
        per_pixel: f64,
    ) -> Result<(), Exceeded> {
        let segments = shape.check_complexity(self.budget)?;
        self.add(segments as f64 * PER_SEGMENT)?;
        // However long a segment is, only the part that crosses the bounds is drawn.
        let (scale, longest) = (transform.spectral_norm(), bounds.width() + bounds.height());
        let length: f64 = shape.segment_lengths().map(|length| (length * scale).min(longest)).sum();
        let stroke_width = if shape.stroke.is_some() { shape.stroke_style.width.abs() * scale } else { 0.0 };
        self.add(length * PER_EDGE_PIXEL + (length * stroke_width).min(bounds.area()))?;
        self.area(bounds, per_pixel)
    }
}

fn is_upright(transform: Affine) -> bool {
    matches!(transform.as_coeffs(), [_, 0.0, 0.0, ..])
}
