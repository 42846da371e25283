//! Flattens a path into lines inside the target, so that the rasteriser never sees a wild number.

use std::ops::Range;

use lanai_scene::kurbo::{self, Affine, CubicBez, ParamCurve, PathEl, Point, QuadBez};
use vello_common::flatten::Line;

use crate::raster::area::Area;

/// How far a line may stray from its curve, in device pixels.
const TOLERANCE: f64 = 0.05;
/// Enough for a curve many times the size of any target.
const MAX_LINES_PER_CURVE: f64 = 256.0;
const COST_PER_LINE: usize = 128;
const COST_PER_PIXEL: f64 = 8.0;

pub(super) struct Flattener<'a> {
    lines: &'a mut Vec<Line>,
    frame: kurbo::Rect,
    rows: Range<f64>,
    /// The work done, and the work that the lines will take to rasterise.
    pub(super) cost: usize,
}

impl<'a> Flattener<'a> {
    /// Keeps the lines that cross `rows`. They are the same lines whichever rows are asked for.
    pub(super) fn new(lines: &'a mut Vec<Line>, whole: Area, rows: Range<i32>) -> Self {
        lines.clear();
        Self {
            lines,
            frame: whole.rect().inflate(1.0, 1.0),
            rows: rows.start.into()..rows.end.into(),
            cost: 0,
        }
    }

    /// Adds a path, closing its subpaths, until the cost passes `max_cost`. One that is not finite adds nothing.
    pub(super) fn add(&mut self, path: &[PathEl], transform: Affine, max_cost: usize) {
        let (mut start, mut pen) = (transform * Point::ORIGIN, transform * Point::ORIGIN);
        for &element in path {
            let element = transform * element;
            if !element.is_finite() {
                return self.lines.clear();
            }
            match element {
                PathEl::MoveTo(to) => {
                    self.line(pen, start);
                    start = to;
                }
                PathEl::LineTo(to) => self.line(pen, to),
                PathEl::QuadTo(a, to) => self.curve(QuadBez::new(pen, a, to).raise()),
                PathEl::CurveTo(a, b, to) => self.curve(CubicBez::new(pen, a, b, to)),
                PathEl::ClosePath => self.line(pen, start),
            }
            pen = element.end_point().unwrap_or(start);
            if self.cost > max_cost {
                return;
            }
        }
        self.line(pen, start);
    }

    fn curve(&mut self, curve: CubicBez) {
        let CubicBez { p0, p1, p2, p3 } = curve;
        if self.misses_rows(&[p0, p1, p2, p3]) {
            self.cost += COST_PER_LINE / 8;
            return;
        }
        // Wang's bound on the lines that keep within the tolerance.
        let bend = ((p0 - p1) + (p2 - p1)).hypot2().max(((p1 - p2) + (p3 - p2)).hypot2()).sqrt();
        let count = (0.75 * bend / TOLERANCE).sqrt().min(MAX_LINES_PER_CURVE) as u32 + 1;
        let mut pen = p0;
        for step in 1..count {
            let to = curve.eval(f64::from(step) / f64::from(count));
            self.line(std::mem::replace(&mut pen, to), to);
        }
        self.line(pen, p3);
    }

    /// Whatever lies outside the frame is pressed onto its edge, which changes no winding inside.
    fn line(&mut self, from: Point, to: Point) {
        self.cost += COST_PER_LINE / 8;
        if from == to || self.misses_rows(&[from, to]) {
            return;
        }
        if self.frame.contains(from) && self.frame.contains(to) {
            return self.keep(from, to);
        }
        let (kurbo::Rect { x0, y0, x1, y1 }, run) = (self.frame, to - from);
        let mut crossings =
            [(x0 - from.x) / run.x, (x1 - from.x) / run.x, (y0 - from.y) / run.y, (y1 - from.y) / run.y];
        crossings.sort_unstable_by(f64::total_cmp);
        let press = |point: Point| Point::new(point.x.max(x0).min(x1), point.y.max(y0).min(y1));
        let mut pen = press(from);
        for next in crossings.into_iter().filter(|&t| t > 0.0 && t < 1.0).map(|t| from + run * t).chain([to])
        {
            self.keep(std::mem::replace(&mut pen, press(next)), press(next));
        }
    }

    fn keep(&mut self, from: Point, to: Point) {
        if !self.misses_rows(&[from, to]) {
            let length = (to.x - from.x).abs() + (to.y - from.y).abs();
            self.cost += COST_PER_LINE + (length * COST_PER_PIXEL) as usize;
            self.lines.push(Line::new(from.into(), to.into()));
        }
    }

    fn misses_rows(&self, points: &[Point]) -> bool {
        points.iter().all(|point| point.y < self.rows.start)
            || points.iter().all(|point| point.y > self.rows.end)
    }
}
