//! Gradients as CSS describes them, and as a renderer needs them once their box is known.

use std::f32::consts::TAU;
use std::rc::Rc;

use peniko::kurbo::{self, Affine, BezPath, Point, Vec2};

use super::{Brush, Color, Rect};

/// A gradient that stretches to the box it fills.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gradient {
    /// Its geometry.
    pub kind: GradientKind,
    /// Its colours, in order. Those past [`MAX_STOPS`](Self::MAX_STOPS) are not drawn.
    pub stops: Box<[Stop]>,
}

/// The geometry of a [`Gradient`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum GradientKind {
    /// Along a line through the box's centre.
    Linear {
        /// Degrees clockwise from upwards: 180 runs from top to bottom.
        angle: f32,
    },
    /// From the box's centre to an ellipse through its corners.
    Radial,
}

compare_by_bits!(GradientKind, |kind| match kind {
    GradientKind::Linear { angle } => Some(angle.to_bits()),
    GradientKind::Radial => None,
});

/// One colour of a gradient.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    /// Where it is, from 0 to 1. One that is before the previous stop moves up to it.
    pub offset: f32,
    /// The colour there.
    pub color: Color,
}

compare_by_bits!(Stop, |stop| (stop.offset.to_bits(), stop.color));

/// A gradient with its place fixed.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedGradient {
    /// Its geometry and stops.
    pub gradient: peniko::Gradient,
    /// From the gradient's coordinates to those of what it fills.
    pub transform: Affine,
}

impl Gradient {
    /// The most stops that one gradient draws.
    pub const MAX_STOPS: usize = 256;

    /// Stretches the gradient over a box.
    pub fn place(&self, rect: Rect) -> PlacedGradient {
        let rect = kurbo::Rect::from(rect);
        let (gradient, transform) = match self.kind {
            GradientKind::Linear { angle } => {
                let (sin, cos) = f64::from(angle).to_radians().sin_cos();
                let length = (rect.width() * sin).abs() + (rect.height() * cos).abs();
                let half = Vec2::new(sin, -cos) * length / 2.0;
                (peniko::Gradient::new_linear((-half).to_point(), half.to_point()), Affine::IDENTITY)
            }
            GradientKind::Radial => (
                peniko::Gradient::new_radial((0.0, 0.0), std::f32::consts::FRAC_1_SQRT_2),
                Affine::scale_non_uniform(rect.width(), rect.height()),
            ),
        };
        PlacedGradient::new(gradient, transform.then_translate(rect.center().to_vec2()), &self.stops)
    }
}

/// Colours that blend clockwise around the middle of a box. A scene draws it as an image.
#[derive(Clone, Debug)]
pub struct Conic {
    pub(crate) angle: f32,
    pub(crate) stops: Rc<[Stop]>,
}

compare_by_bits!(Conic, |conic| (conic.angle.to_bits(), conic.stops.clone()));

impl Conic {
    /// It starts at `angle`, in degrees clockwise from upwards.
    pub fn new(angle: f32, stops: &[Stop]) -> Self {
        let placed = PlacedGradient::new(peniko::Gradient::default(), Affine::IDENTITY, stops);
        Self { angle: angle.rem_euclid(360.0), stops: placed.stops().collect() }
    }

    /// The gradient about the middle of a path, for a canvas's shape.
    pub fn brush(&self, path: &BezPath) -> Brush {
        let start = (self.angle - 90.0).to_radians();
        let sweep =
            peniko::Gradient::new_sweep(kurbo::Shape::bounding_box(path).center(), start, start + TAU);
        Brush::Gradient(Rc::new(PlacedGradient::new(sweep, Affine::IDENTITY, &self.stops)))
    }

    /// The gradient that a [`brush`](Self::brush) was made from, and its middle.
    pub(crate) fn of(brush: &Brush) -> Option<(Self, Point)> {
        let Brush::Gradient(placed) = brush else { return None };
        let peniko::GradientKind::Sweep(sweep) = placed.gradient.kind else { return None };
        Some((
            Self { angle: sweep.start_angle.to_degrees() + 90.0, stops: placed.stops().collect() },
            sweep.center,
        ))
    }
}

impl Stop {
    pub(crate) fn or_current(&self, current: Color) -> Self {
        Self { color: self.color.or_current(current), ..*self }
    }
}

impl PlacedGradient {
    pub(crate) fn stops(&self) -> impl Iterator<Item = Stop> {
        self.gradient
            .stops
            .iter()
            .map(|it| Stop { offset: it.offset, color: it.color.to_alpha_color().into() })
    }

    /// Gives `gradient` its stops, put in order and in range.
    pub(crate) fn new(mut gradient: peniko::Gradient, transform: Affine, stops: &[Stop]) -> Self {
        let mut offset = 0.0_f32;
        for stop in stops.iter().take(Gradient::MAX_STOPS) {
            offset = offset.max(stop.offset).min(1.0);
            gradient.stops.push((offset, peniko::Color::from(stop.color)).into());
        }
        Self { gradient, transform }
    }
}
