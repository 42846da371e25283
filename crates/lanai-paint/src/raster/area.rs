//! Rectangles of whole device pixels.

use std::ops::Range;

use lanai_scene::kurbo;

/// Far outside any target, yet small enough that sums of coordinates fit in an `i32`.
pub(crate) const FAR: f64 = (1 << 28) as f64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub(crate) x0: i32,
    pub(crate) y0: i32,
    pub(crate) x1: i32,
    pub(crate) y1: i32,
}

impl Area {
    pub(crate) fn sized(width: i32, height: i32) -> Self {
        Self { x0: 0, y0: 0, x1: width, y1: height }
    }

    /// The pixels that a rectangle touches.
    pub(crate) fn around(rect: kurbo::Rect) -> Self {
        Self { x0: floor(rect.x0), y0: floor(rect.y0), x1: ceil(rect.x1), y1: ceil(rect.y1) }
    }

    pub(crate) fn rect(self) -> kurbo::Rect {
        kurbo::Rect::new(self.x0.into(), self.y0.into(), self.x1.into(), self.y1.into())
    }

    pub(crate) fn intersect(self, other: Self) -> Self {
        let (x0, y0) = (self.x0.max(other.x0), self.y0.max(other.y0));
        Self { x0, y0, x1: self.x1.min(other.x1).max(x0), y1: self.y1.min(other.y1).max(y0) }
    }

    /// The smallest area that holds both. An empty one adds nothing.
    pub(crate) fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x0, y0) = (self.x0.min(other.x0), self.y0.min(other.y0));
        Self { x0, y0, x1: self.x1.max(other.x1), y1: self.y1.max(other.y1) }
    }

    pub(crate) fn translate(self, dx: i32, dy: i32) -> Self {
        Self { x0: self.x0 + dx, y0: self.y0 + dy, x1: self.x1 + dx, y1: self.y1 + dy }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.x0 >= self.x1 || self.y0 >= self.y1
    }

    pub(crate) fn columns(self) -> Range<i32> {
        self.x0..self.x1
    }

    pub(crate) fn rows(self) -> Range<i32> {
        self.y0..self.y1
    }

    pub(crate) fn pixels(self) -> usize {
        self.columns().len() * self.rows().len()
    }
}

/// Rounds down to a coordinate. Unlike `f64::floor`, this is no library call on plain x86-64.
#[inline]
pub(crate) fn floor(value: f64) -> i32 {
    let value = value.clamp(-FAR, FAR);
    let whole = value as i32;
    whole - i32::from(f64::from(whole) > value)
}

#[inline]
pub(crate) fn ceil(value: f64) -> i32 {
    -floor(-value)
}
