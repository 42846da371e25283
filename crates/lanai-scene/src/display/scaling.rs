//! Enlarges items in place. Under a pushed transform a painter would neither snap edges nor reuse glyphs.

use std::rc::Rc;

use peniko::kurbo::Affine;

use super::{DisplayList, Item, Radii, Rect, Shadow, Shape};

impl DisplayList {
    /// Multiplies the items from `first` on by a positive `scale`, and then moves them by `offset`.
    pub(crate) fn scale_from(&mut self, first: usize, scale: f32, offset: [f64; 2]) {
        let transform = Affine::scale(scale.into()).then_translate((offset[0], offset[1]).into());
        let at = |axis: usize, own: f32| (f64::from(own * scale) + offset[axis]) as f32;
        let place =
            |rect: &mut Rect| *rect = Rect::new(at(0, rect.x), at(1, rect.y), rect.w * scale, rect.h * scale);
        let outline = |rect: &mut Rect, radii: &mut Radii| {
            place(rect);
            radii.0 = radii.0.map(|radius| radius * scale);
        };
        for mut item in self.items.split_off(first) {
            match &mut item {
                Item::Fill { rect, radii, .. }
                | Item::Gradient { rect, radii, .. }
                | Item::PushClip { rect, radii } => outline(rect, radii),
                Item::Border { rect, radii, width, .. } => {
                    outline(rect, radii);
                    *width *= scale;
                }
                Item::Shadow { rect, radii, shadow: Shadow { x, y, blur, spread, .. } } => {
                    outline(rect, radii);
                    [x, y, blur, spread].into_iter().for_each(|length| *length *= scale);
                }
                Item::Glyphs(run) => {
                    let style = &mut run.style;
                    (style.x, style.y) = (at(0, style.x), at(1, style.y));
                    (style.size, style.width) = (style.size * scale, style.width * scale);
                    for glyph in &mut self.glyphs[run.glyphs.start as usize..run.glyphs.end as usize] {
                        (glyph.x, glyph.y) = (glyph.x * scale, glyph.y * scale);
                    }
                }
                Item::Image { rect, .. } => place(rect),
                Item::Shapes { .. } | Item::Custom { .. } => {
                    self.items.extend([Item::PushTransform(transform), item, Item::Pop]);
                    continue;
                }
                Item::PushClipPath(shape) => {
                    *shape =
                        Rc::new(Shape { fill_rule: shape.fill_rule, ..Shape::new(transform * &shape.path) });
                }
                Item::PushTransform(own) => *own = transform * *own * transform.inverse(),
                Item::PushOpacity(_) | Item::Pop => {}
            }
            self.items.push(item);
        }
    }
}
