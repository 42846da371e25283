//! Upright boxes with round corners, worked out from their geometry with no path.

use std::ops::Range;

use lanai_scene::kurbo;

use super::{Alpha, Coverage, Row};
use crate::outline::RoundRect;
use crate::raster::area::{Area, ceil, floor};

pub(in crate::raster) struct Upright {
    rect: kurbo::Rect,
    radii: [f64; 4],
    /// The pixels that the square-cornered box touches, and those that it fills.
    touched: Area,
    filled: Area,
}

/// Where a row crosses a corner.
#[derive(Clone, Copy)]
struct Arc {
    center_x: f64,
    radius: f64,
    rise_squared: f64,
}

impl Upright {
    /// Takes a box in device pixels.
    pub(in crate::raster) fn new(RoundRect { rect, radii }: RoundRect) -> Self {
        // An edge that was snapped in logical pixels comes back a rounding error away from a whole one.
        let settle = |edge: f64| (edge * 256.0).round() / 256.0;
        let rect = kurbo::Rect::new(settle(rect.x0), settle(rect.y0), settle(rect.x1), settle(rect.y1));
        let filled = Area { x0: ceil(rect.x0), y0: ceil(rect.y0), x1: floor(rect.x1), y1: floor(rect.y1) };
        Self { rect, radii, touched: Area::around(rect), filled }
    }

    /// The arc of one side's corners that the row with this middle crosses, if any.
    #[inline]
    fn arc(&self, middle: f64, top: f64, bottom: f64, center_x: impl Fn(f64) -> f64) -> Option<Arc> {
        let (above, below) = (self.rect.y0 + top - middle, middle - (self.rect.y1 - bottom));
        let (radius, rise) = if above > 0.0 { (top, above) } else { (bottom, below) };
        (rise > 0.0 && radius > 0.0).then(|| Arc {
            center_x: center_x(radius),
            radius,
            rise_squared: rise * rise,
        })
    }
}

impl Arc {
    /// How far from the centre the row meets a circle that is larger by `margin`.
    #[inline]
    fn reach(self, margin: f64) -> f64 {
        ((self.radius + margin).max(0.0).powi(2) - self.rise_squared).max(0.0).sqrt()
    }

    /// The coverage of a pixel whose middle is `beyond` the centre, on the corner's side.
    #[inline]
    fn coverage(self, beyond: f64) -> f64 {
        if beyond > 0.0 { self.radius + 0.5 - (beyond * beyond + self.rise_squared).sqrt() } else { 1.0 }
    }
}

impl Coverage for Upright {
    fn add_spans(&mut self, y: i32, row: &mut Row) {
        if !self.touched.rows().contains(&y) {
            return;
        }
        let Self { rect, radii: [top_left, top_right, bottom_right, bottom_left], .. } = *self;
        let middle = f64::from(y) + 0.5;
        let height = overlap(middle, rect.y0, rect.y1);
        let left = self.arc(middle, top_left, bottom_left, |radius| rect.x0 + radius);
        let right = self.arc(middle, top_right, bottom_right, |radius| rect.x1 - radius);

        let (mut touched, mut filled) = (self.touched.columns(), self.filled.columns());
        if let Some(arc) = left {
            touched.start = touched.start.max(floor(arc.center_x - arc.reach(0.5) + 0.5));
            filled.start = filled.start.max(ceil(arc.center_x - arc.reach(-0.5) - 0.5));
        }
        if let Some(arc) = right {
            touched.end = touched.end.min(ceil(arc.center_x + arc.reach(0.5) - 0.5));
            filled.end = filled.end.min(floor(arc.center_x + arc.reach(-0.5) + 0.5));
        }
        let alpha_at = |x| {
            let middle = f64::from(x) + 0.5;
            let left = left.map_or(1.0, |arc| arc.coverage(arc.center_x - middle));
            let right = right.map_or(1.0, |arc| arc.coverage(middle - arc.center_x));
            to_alpha(lesser(lesser(left, right), height * overlap(middle, rect.x0, rect.x1)))
        };
        if filled.is_empty() {
            return row.add_each(touched, alpha_at);
        }
        row.add_each(touched.start..filled.start, alpha_at);
        row.add(filled.clone(), Alpha::Flat(to_alpha(height)));
        row.add_each(filled.end..touched.end, alpha_at);
    }

    fn steady_rows(&self) -> Range<i32> {
        let [top_left, top_right, bottom_right, bottom_left] = self.radii;
        ceil(self.rect.y0 + top_left.max(top_right))..floor(self.rect.y1 - bottom_left.max(bottom_right))
    }
}

/// How much of the pixel with this middle lies between two edges.
#[inline]
fn overlap(middle: f64, from: f64, to: f64) -> f64 {
    lesser(middle + 0.5, to) + lesser(0.5 - middle, -from)
}

/// `f64::min` without its care for NaN, which costs three more instructions.
#[inline]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
fn to_alpha(coverage: f64) -> u8 {
    (coverage * 255.0 + 0.5) as u8
}
