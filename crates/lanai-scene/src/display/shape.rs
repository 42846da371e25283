//! Filled and stroked paths: the content of a canvas or an SVG image.

use std::rc::Rc;

use peniko::Fill;
use peniko::kurbo::{self, BezPath, Join, Stroke};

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

    /// How far from the path the stroke can reach.
    pub(crate) fn stroke_reach(&self) -> f64 {
        let style = &self.stroke_style;
        let corner = if style.join == Join::Miter { style.miter_limit } else { 0.0 };
        if self.stroke.is_some() { style.width.abs() / 2.0 * corner.max(1.5) } else { 0.0 }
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
