//! Box shadows.

use super::{Color, Rect};

/// An outer shadow, as in CSS's `box-shadow`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shadow {
    /// Offset to the right.
    pub x: f32,
    /// Offset downwards.
    pub y: f32,
    /// The blur radius: twice the Gaussian's standard deviation.
    pub blur: f32,
    /// How much larger than its box the shadow is before it is blurred.
    pub spread: f32,
    /// Its colour where it is darkest.
    pub color: Color,
}

compare_by_bits!(Shadow, |it| ([it.x, it.y, it.blur, it.spread].map(f32::to_bits), it.color));

impl Shadow {
    /// The box that is blurred to make the shadow of `rect`.
    pub fn caster(&self, rect: Rect) -> Rect {
        rect.translate(self.x, self.y).inflate(self.spread)
    }

    /// All that the shadow of `rect` can touch.
    pub fn bounds(&self, rect: Rect) -> Rect {
        // Three standard deviations out, less than half of one 8-bit level is left.
        self.caster(rect).inflate(1.5 * self.blur.max(0.0))
    }
}
