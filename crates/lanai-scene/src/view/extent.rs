//! An upright area kept as its edges, so that unions and intersections are exact and need no branch.

use std::array::from_fn;

use peniko::kurbo::{self, Affine};

use crate::Rect;
use crate::layout::{greater, lesser};
use crate::style::within;

/// Beyond every box, and small enough to transform or add to.
const FAR: f32 = 1e18;

/// Left, top, minus right and minus bottom. Every edge moves outwards as it falls, so a union or an intersection
/// is one vector instruction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent([f32; 4]);

impl Extent {
    /// Inside out, so that it adds nothing to a union.
    pub(crate) const EMPTY: Self = Self([f32::INFINITY; 4]);

    #[inline]
    pub(crate) fn new(min: [f32; 2], max: [f32; 2]) -> Self {
        Self([min[0], min[1], -max[0], -max[1]])
    }

    #[inline]
    pub(crate) fn min(self) -> [f32; 2] {
        [self.0[0], self.0[1]]
    }

    #[inline]
    pub(crate) fn max(self) -> [f32; 2] {
        [-self.0[2], -self.0[3]]
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.min()[0] > self.max()[0] || self.min()[1] > self.max()[1]
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(from_fn(|edge| lesser(self.0[edge], other.0[edge])))
    }

    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Self {
        let both = Self(from_fn(|edge| greater(self.0[edge], other.0[edge])));
        if both.is_empty() { Self::EMPTY } else { both }
    }

    #[inline]
    pub(crate) fn contains(self, other: Self) -> bool {
        (0..4).fold(true, |all, edge| all & (self.0[edge] <= other.0[edge]))
    }

    /// Whether they overlap or touch.
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.contains(Self::new(other.max(), other.min()))
    }

    #[inline]
    pub(crate) fn translate(self, by: [f32; 2]) -> Self {
        let by = Self::new(by, by);
        Self(from_fn(|edge| self.0[edge] + by.0[edge]))
    }

    #[inline]
    pub(crate) fn inflate(self, by: f32) -> Self {
        Self(self.0.map(|edge| edge - by))
    }

    /// With every edge finite, and no further out than `limit`. An edge that is NaN goes all the way out.
    pub(crate) fn within(self, limit: f32) -> Self {
        Self(self.0.map(|edge| within(edge, -limit, limit)))
    }

    /// The smallest extent that holds this one after a transform.
    pub(crate) fn transformed(self, transform: Affine) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let ([x0, y0], [x1, y1]) = (self.min().map(f64::from), self.max().map(f64::from));
        let bounds = transform.transform_rect_bbox(kurbo::Rect::new(x0, y0, x1, y1));
        Self::new([bounds.x0 as f32, bounds.y0 as f32], [bounds.x1 as f32, bounds.y1 as f32]).within(FAR)
    }

    #[inline]
    pub(crate) fn rect(self) -> Rect {
        let ([left, top], [right, bottom]) = (self.min(), self.max());
        Rect::from_edges(left, top, right, bottom)
    }
}

impl From<Rect> for Extent {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::new([rect.x, rect.y], [rect.right(), rect.bottom()])
    }
}
