//! Rectangles and their corners, in logical pixels.

use peniko::kurbo::{self, Affine};

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// Width.
    pub w: f32,
    /// Height.
    pub h: f32,
}

impl Rect {
    /// A rectangle from its top left corner and size.
    #[inline]
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// A rectangle from its four edges.
    #[inline]
    pub fn from_edges(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    /// The right edge.
    #[inline]
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    /// The bottom edge.
    #[inline]
    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// Whether it has no area. A size that is NaN counts as none.
    #[inline]
    pub fn is_empty(self) -> bool {
        !(self.w > 0.0 && self.h > 0.0)
    }

    /// Whether a point is inside. The right and bottom edges are outside.
    #[inline]
    pub fn contains(self, x: f32, y: f32) -> bool {
        x >= self.x && x < self.right() && y >= self.y && y < self.bottom()
    }

    /// Whether each reaches past the other's near edges.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// The part that is in both, which may be empty.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::from_edges(x, y, right.max(x), bottom.max(y))
    }

    /// The smallest rectangle that holds both. An empty one adds nothing.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::from_edges(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    /// Moved by an offset.
    #[inline]
    pub fn translate(self, dx: f32, dy: f32) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// Grown on every side, or shrunk if `by` is negative.
    #[inline]
    pub fn inflate(self, by: f32) -> Self {
        Self::new(self.x - by, self.y - by, self.w + 2.0 * by, self.h + 2.0 * by)
    }

    /// The smallest upright rectangle that holds this one after a transform.
    pub fn transformed(self, transform: Affine) -> Self {
        transform.transform_rect_bbox(self.into()).into()
    }
}

impl From<Rect> for kurbo::Rect {
    #[inline]
    fn from(rect: Rect) -> Self {
        let [x, y, w, h] = [rect.x, rect.y, rect.w, rect.h].map(f64::from);
        Self::new(x, y, x + w, y + h)
    }
}

impl From<kurbo::Rect> for Rect {
    #[inline]
    fn from(rect: kurbo::Rect) -> Self {
        Self::new(rect.x0 as f32, rect.y0 as f32, rect.width() as f32, rect.height() as f32)
    }
}

/// The radii of a box's corners: top left, top right, bottom right, bottom left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Radii(pub [f32; 4]);

compare_by_bits!(Radii, |radii| radii.0.map(f32::to_bits));

impl Radii {
    /// Square corners.
    pub const ZERO: Self = Self::all(0.0);

    /// The same radius at every corner.
    #[inline]
    pub const fn all(radius: f32) -> Self {
        Self([radius; 4])
    }

    /// Whether every corner is square.
    #[inline]
    pub fn is_zero(self) -> bool {
        !self.0.iter().any(|&radius| radius > 0.0)
    }

    /// The corners of an outline that lies `by` further out, or further in if negative. Square ones stay square.
    pub fn inflate(self, by: f32) -> Self {
        Self(self.0.map(|radius| if radius > 0.0 { (radius + by).max(0.0) } else { 0.0 }))
    }

    /// Scaled down together, as in CSS, until no two corners of a box of this size overlap.
    pub fn fit(self, w: f32, h: f32) -> Self {
        let radii = self.0.map(|radius| if radius > 0.0 { f64::from(radius.min(f32::MAX)) } else { 0.0 });
        let [a, b, c, d] = radii;
        let factor = (f64::from(w) / (a + b).max(c + d)).min(f64::from(h) / (a + d).max(b + c));
        let factor = if factor > 0.0 { factor.min(1.0) } else { 0.0 };
        Self(radii.map(|radius| (radius * factor) as f32))
    }
}
