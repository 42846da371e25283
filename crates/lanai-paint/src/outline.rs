//! The outline of a box with round corners, which pixels and SVG share.

use lanai_scene::Radii;
use lanai_scene::kurbo::{self, Affine, BezPath, Point, Vec2};

/// A box whose corners do not overlap. Radii run clockwise from the top left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoundRect {
    pub(crate) rect: kurbo::Rect,
    pub(crate) radii: [f64; 4],
}

impl RoundRect {
    pub(crate) fn new(rect: kurbo::Rect, radii: Radii) -> Self {
        let radii =
            if radii.is_zero() { Radii::ZERO } else { radii.fit(rect.width() as f32, rect.height() as f32) };
        Self { rect, radii: radii.0.map(f64::from) }
    }

    /// The inner edge of a border, unless the border fills the box.
    pub(crate) fn inset(&self, by: f64) -> Option<Self> {
        let radii = Radii(self.radii.map(|radius| (radius - by) as f32));
        (2.0 * by < self.rect.size().min_side()).then(|| Self::new(self.rect.inflate(-by, -by), radii))
    }

    /// The box after a transform, if it is still upright and its corners are still circular.
    pub(crate) fn transformed(&self, transform: Affine) -> Option<Self> {
        let [x, 0.0, 0.0, y, dx, dy] = transform.as_coeffs() else { return None };
        let kurbo::Rect { x0, y0, x1, y1 } = self.rect;
        (x > 0.0 && y > 0.0 && (x == y || self.radii == [0.0; 4])).then(|| Self {
            rect: kurbo::Rect::new(x0 * x + dx, y0 * y + dy, x1 * x + dx, y1 * y + dy),
            radii: self.radii.map(|radius| radius * x),
        })
    }

    pub(crate) fn add_to(&self, path: &mut BezPath) {
        /// How far from its corner a quarter circle's control points lie, as a part of the radius.
        const ARM: f64 = 0.448;
        let kurbo::Rect { x0, y0, x1, y1 } = self.rect;
        let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from);
        let mut heading = Vec2::new(0.0, -1.0);
        path.move_to(corners[0] - heading * self.radii[0]);
        for (index, (corner, radius)) in corners.into_iter().zip(self.radii).enumerate() {
            let (before, after) = (-heading * radius, heading.turn_90() * radius);
            if index > 0 {
                path.line_to(corner + before);
            }
            if radius > 0.0 {
                path.curve_to(corner + before * ARM, corner + after * ARM, corner + after);
            }
            heading = heading.turn_90();
        }
        path.close_path();
    }
}
