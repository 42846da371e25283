//! An upright area kept as its edges, so that unions and intersections are exact and need no branch.

use peniko::kurbo::{self, Affine};

use crate::Rect;
use crate::layout::{greater, lesser};
use crate::style::within;

/// Beyond every box, and small enough to transform or add to.
const FAR: f32 = 1e18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    pub min: [f32; 2],
    pub max: [f32; 2],
}

impl Extent {
    /// Inside out, so that it adds nothing to a union.
    pub(crate) const EMPTY: Self = Self { min: [f32::INFINITY; 2], max: [f32::NEG_INFINITY; 2] };

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.min[0] > self.max[0] || self.min[1] > self.max[1]
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: [lesser(self.min[0], other.min[0]), lesser(self.min[1], other.min[1])],
            max: [greater(self.max[0], other.max[0]), greater(self.max[1], other.max[1])],
        }
    }

    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Self {
        let both = Self {
            min: [greater(self.min[0], other.min[0]), greater(self.min[1], other.min[1])],
            max: [lesser(self.max[0], other.max[0]), lesser(self.max[1], other.max[1])],
        };
        if both.is_empty() { Self::EMPTY } else { both }
    }

    /// Whether they overlap or touch.
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.min[1] <= other.max[1]
            && other.min[1] <= self.max[1]
            && self.min[0] <= other.max[0]
            && other.min[0] <= self.max[0]
    }

    #[inline]
    pub(crate) fn translate(self, [x, y]: [f32; 2]) -> Self {
        Self { min: [self.min[0] + x, self.min[1] + y], max: [self.max[0] + x, self.max[1] + y] }
    }

    #[inline]
    pub(crate) fn inflate(self, by: f32) -> Self {
        Self { min: self.min.map(|edge| edge - by), max: self.max.map(|edge| edge + by) }
    }

    /// With every edge finite, and no further out than `limit`. An edge that is NaN goes all the way out.
    pub(crate) fn within(self, limit: f32) -> Self {
        Self {
            min: self.min.map(|edge| within(edge, -limit, limit)),
            max: self.max.map(|edge| -within(-edge, -limit, limit)),
        }
    }

    /// The smallest extent that holds this one after a transform.
    pub(crate) fn transformed(self, transform: Affine) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let ([x0, y0], [x1, y1]) = (self.min.map(f64::from), self.max.map(f64::from));
        let bounds = transform.transform_rect_bbox(kurbo::Rect::new(x0, y0, x1, y1));
        Self { min: [bounds.x0 as f32, bounds.y0 as f32], max: [bounds.x1 as f32, bounds.y1 as f32] }
            .within(FAR)
    }

    #[inline]
    pub(crate) fn rect(self) -> Rect {
        Rect::from_edges(self.min[0], self.min[1], self.max[0], self.max[1])
    }
}

impl From<Rect> for Extent {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { min: [rect.x, rect.y], max: [rect.right(), rect.bottom()] }
    }
}
