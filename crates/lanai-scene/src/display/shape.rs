//! Filled and stroked paths: the content of a canvas or an SVG image.

use std::rc::Rc;

use lanai_budget::{Budget, Exceeded, Limit};
use peniko::Fill;
use peniko::kurbo::{self, BezPath, Join, PathEl, Point, Stroke};

use super::{Color, Gradient, PlacedGradient, Rect};

/// What a path is filled or stroked with.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Brush {
    /// One colour.
    Solid(Color),
    /// A gradient, in the path's coordinates.
    Gradient(Rc<PlacedGradient>),
}

impl Brush {
    /// A gradient stretched over a path.
    pub fn gradient(gradient: &Gradient, path: &BezPath) -> Self {
        Self::Gradient(Rc::new(gradient.place(kurbo::Shape::bounding_box(path).into())))
    }
}

/// A path that is filled, then stroked. Start from [`Shape::new`] and set fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// The outline.
    pub path: BezPath,
    /// What the inside is painted with.
    pub fill: Option<Brush>,
    /// What counts as inside.
    pub fill_rule: Fill,
    /// What the outline is painted with.
    pub stroke: Option<Brush>,
    /// The width, joins, caps and dashes of the stroke.
    pub stroke_style: Stroke,
}

impl Shape {
    /// The most segments that one shape may have once it is dashed and stroked.
    pub const MAX_SEGMENTS: usize = 500_000;

    /// A shape with no fill or stroke. The rest is as SVG's defaults.
    pub fn new(path: BezPath) -> Self {
        let stroke_style = Stroke::new(1.0).with_join(Join::Miter).with_caps(kurbo::Cap::Butt);
        Self { path, fill: None, fill_rule: Fill::NonZero, stroke: None, stroke_style }
    }

    /// All that the shape can touch.
    pub fn bounds(&self) -> Rect {
        let reach = self.stroke_reach();
        self.path.control_box().inflate(reach, reach).into()
    }

    /// A copy with each of its colours replaced.
    pub(crate) fn recolored(&self, recolor: impl Fn(Color) -> Color) -> Self {
        let mut copy = self.clone();
        for brush in [&mut copy.fill, &mut copy.stroke].into_iter().flatten() {
            match brush {
                Brush::Solid(color) => *color = recolor(*color),
                Brush::Gradient(placed) => {
                    for stop in Rc::make_mut(placed).gradient.stops.iter_mut() {
                        stop.color = peniko::Color::from(recolor(stop.color.to_alpha_color().into())).into();
                    }
                }
            }
        }
        copy
    }

    /// How far from the path the stroke can reach.
    fn stroke_reach(&self) -> f64 {
        let style = &self.stroke_style;
        let corner = if style.join == Join::Miter { style.miter_limit } else { 0.0 };
        if self.stroke.is_some() { style.width.abs() / 2.0 * corner.max(1.5) } else { 0.0 }
    }

    /// Estimates the segments of the shape once it is dashed and stroked, and refuses too many.
    pub(crate) fn check_complexity(&self, budget: &Budget) -> Result<usize, Exceeded> {
        const PER_STROKED_LINE: usize = 4;
        const PER_STROKED_CURVE: usize = 16;
        let elements = self.path.elements();
        let mut segments = elements.len();
        if self.stroke.is_some() {
            let curves =
                elements.iter().filter(|el| matches!(el, PathEl::QuadTo(..) | PathEl::CurveTo(..))).count();
            segments = (segments - curves) * PER_STROKED_LINE + curves * PER_STROKED_CURVE;
            let pattern = &self.stroke_style.dash_pattern;
            let period: f64 = pattern.iter().map(|dash| dash.max(0.0)).sum();
            if period > 0.0 {
                // Each subpath starts the pattern again, and may get through all of it.
                let subpaths =
                    elements.iter().filter(|el| matches!(el, PathEl::MoveTo(_) | PathEl::ClosePath)).count();
                let periods = self.segment_lengths().sum::<f64>() / period + subpaths as f64;
                let per_dash = if curves > 0 { PER_STROKED_CURVE } else { PER_STROKED_LINE };
                segments = segments.saturating_add((periods * (pattern.len() * per_dash) as f64) as usize);
            }
        }
        budget.at_most(Limit::Paint, segments, Self::MAX_SEGMENTS)?;
        Ok(segments)
    }

    /// For each segment, the length of the lines through its control points, which it cannot pass.
    pub(super) fn segment_lengths(&self) -> impl Iterator<Item = f64> {
        let (mut start, mut pen) = (Point::ORIGIN, Point::ORIGIN);
        self.path.iter().map(move |element| {
            let points: &[Point] = match element {
                PathEl::MoveTo(to) => {
                    (start, pen) = (to, to);
                    &[]
                }
                PathEl::LineTo(to) => &[to],
                PathEl::QuadTo(a, to) => &[a, to],
                PathEl::CurveTo(a, b, to) => &[a, b, to],
                PathEl::ClosePath => &[start],
            };
            points.iter().map(|&to| std::mem::replace(&mut pen, to).distance(to)).sum()
        })
    }

    /// The bytes that the shape holds, to count against a budget.
    pub fn bytes(&self) -> usize {
        let brushes = [&self.fill, &self.stroke].map(|brush| match brush {
            Some(Brush::Gradient(placed)) => {
                size_of::<PlacedGradient>() + size_of_val(&placed.gradient.stops[..])
            }
            _ => 0,
        });
        size_of::<Self>()
            + size_of_val(self.path.elements())
            + size_of_val(&self.stroke_style.dash_pattern[..])
            + brushes.iter().sum::<usize>()
    }
}
