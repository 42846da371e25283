//! How logical pixels map to a device's, and how boxes snap to them.

use lanai_scene::kurbo::{self, Affine};
use lanai_scene::{Color, Radii, Rect, Shadow};

use crate::outline::RoundRect;

/// How a list is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// Device pixels to each logical one.
    pub scale: f32,
    /// What lies behind the list. It replaces what the target held, even if it is transparent.
    pub background: Color,
    /// If set, only the device pixels that this logical rectangle touches are painted, exactly as a
    /// whole repaint would paint them. The list needs only the items in [`repainted`](Self::repainted).
    pub damage: Option<Rect>,
}

impl View {
    /// A view that paints everything.
    pub fn new(scale: f32, background: Color) -> Self {
        Self { scale, background, damage: None }
    }

    /// The same view, painting only the damage if there is some.
    pub fn with_damage(self, damage: impl Into<Option<Rect>>) -> Self {
        Self { damage: damage.into(), ..self }
    }

    /// A logical rectangle that holds every device pixel that the damage touches.
    pub fn repainted(&self) -> Option<Rect> {
        self.damage.map(|damage| damage.inflate(1.0 / self.scale))
    }
}

/// The device's pixels, as one item sees them.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// Device pixels to each of the item's, if the two line up. Under a transform that turns, scales or
    /// moves by part of a pixel they do not, and nothing snaps, so that motion is smooth.
    scale: Option<f64>,
}

impl Grid {
    pub(crate) fn new(to_device: Affine, view_scale: f32) -> Self {
        let [a, b, c, d, x, y] = to_device.as_coeffs();
        let scale = f64::from(view_scale);
        let is_whole = |offset: f64| offset == 0.0 || (offset - offset.round()).abs() < 1e-4;
        Self {
            scale: ([a, b, c, d] == [scale, 0.0, 0.0, scale] && is_whole(x) && is_whole(y)).then_some(scale),
        }
    }

    pub(crate) fn position(self, at: f32) -> f64 {
        self.scale.map_or(at.into(), |scale| (f64::from(at) * scale + 0.5).floor() / scale)
    }

    /// A border is a whole number of device pixels, and at least one, as in CSS.
    pub(crate) fn border(self, width: f32) -> f64 {
        self.scale.map_or(width.into(), |scale| (f64::from(width) * scale + 1e-4).floor().max(1.0) / scale)
    }

    pub(crate) fn rect(self, rect: Rect) -> kurbo::Rect {
        let rect = kurbo::Rect::from(rect);
        let Some(scale) = self.scale else { return rect };
        let snap = |from: f64, to: f64| {
            let (start, end) = ((from * scale + 0.5).floor(), (to * scale + 0.5).floor());
            if start < end {
                return (start / scale, end / scale);
            }
            // A hairline takes the pixel that its middle is in, rather than vanishing.
            let middle = (from.midpoint(to) * scale).floor();
            (middle / scale, (middle + 1.0) / scale)
        };
        let ((x0, x1), (y0, y1)) = (snap(rect.x0, rect.x1), snap(rect.y0, rect.y1));
        kurbo::Rect::new(x0, y0, x1, y1)
    }

    pub(crate) fn round_rect(self, rect: Rect, radii: Radii) -> RoundRect {
        RoundRect::new(self.rect(rect), radii)
    }

    /// The box that is blurred to make a shadow.
    pub(crate) fn caster(self, rect: Rect, radii: Radii, shadow: &Shadow) -> RoundRect {
        self.round_rect(shadow.caster(rect), radii.fit(rect.w, rect.h).inflate(shadow.spread))
    }
}

/// How many device pixels a box is along each of its sides.
pub(crate) fn device_size(rect: kurbo::Rect, to_device: Affine) -> [f32; 2] {
    let [a, b, c, d, ..] = to_device.as_coeffs();
    [(rect.width() * a.hypot(b)) as f32, (rect.height() * c.hypot(d)) as f32]
}
