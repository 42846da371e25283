//! Reads SVG path data, such as `M0 0 L10 10`.

use lanai_budget::{Budget, Limit};
use peniko::kurbo::{BezPath, PathEl, Point};
use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

use super::InputError;
use crate::Shape;

/// An arc becomes more curves the larger it is, all in one call that cannot be stopped.
const MAX_COORDINATE: f64 = 1e9;

/// Reads SVG path data. The caller counts the result against its budget: see [`Shape::bytes`].
pub fn parse_path(data: &str, budget: &Budget) -> Result<BezPath, InputError> {
    let mut path = Vec::new();
    let mut held = budget.lease(0)?;
    for element in elements(data, budget)? {
        path.push(element.map_err(|error| InputError::invalid(format!("bad path data: {error}")))?);
        budget.charge(1)?;
        budget.at_most(Limit::Paint, path.len(), Shape::MAX_SEGMENTS)?;
        held.resize(path.capacity() * size_of::<PathEl>())?;
    }
    path.shrink_to_fit();
    Ok(BezPath::from_vec(path))
}

/// The path as lines and curves, each of which takes a bounded time to produce.
pub(super) fn elements(
    data: &str,
    budget: &Budget,
) -> Result<impl Iterator<Item = Result<PathEl, svgtypes::Error>>, InputError> {
    for segment in PathParser::from(data).map_while(Result::ok) {
        budget.charge(1)?;
        let numbers: &[f64] = match segment {
            PathSegment::MoveTo { x, y, .. }
            | PathSegment::LineTo { x, y, .. }
            | PathSegment::SmoothQuadratic { x, y, .. } => &[x, y],
            PathSegment::HorizontalLineTo { x: to, .. } | PathSegment::VerticalLineTo { y: to, .. } => &[to],
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => &[x1, y1, x2, y2, x, y],
            PathSegment::SmoothCurveTo { x2: a, y2: b, x, y, .. }
            | PathSegment::Quadratic { x1: a, y1: b, x, y, .. } => &[a, b, x, y],
            PathSegment::EllipticalArc { rx, ry, x_axis_rotation, x, y, .. } => {
                &[rx, ry, x_axis_rotation, x, y]
            }
            PathSegment::ClosePath { .. } => &[],
        };
        if let Some(number) = numbers.iter().find(|number| number.abs() > MAX_COORDINATE) {
            return Err(InputError::invalid(format!(
                "bad path data: {number:e} is beyond {MAX_COORDINATE:e}"
            )));
        }
    }
    let point = Point::new;
    Ok(SimplifyingPathParser::from(data).map(move |segment| {
        Ok(match segment? {
            SimplePathSegment::MoveTo { x, y } => PathEl::MoveTo(point(x, y)),
            SimplePathSegment::LineTo { x, y } => PathEl::LineTo(point(x, y)),
            SimplePathSegment::Quadratic { x1, y1, x, y } => PathEl::QuadTo(point(x1, y1), point(x, y)),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                PathEl::CurveTo(point(x1, y1), point(x2, y2), point(x, y))
            }
            SimplePathSegment::ClosePath => PathEl::ClosePath,
        })
    }))
}
