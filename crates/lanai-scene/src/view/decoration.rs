//! What a box draws behind its content: shadows, background and border.

use std::rc::Rc;

use lanai_budget::Exceeded;
use peniko::kurbo::{self, BezPath, Vec2};

use super::pictures::Easel;
use crate::tree::{Content, Node};
use crate::{Brush, Color, DisplayList, Fill, Gradient, Item, Radii, Rect, Shadow, Shape};

/// The most rings that the blur of an inner shadow is made of.
const MAX_RINGS: f32 = 64.0;

#[inline(always)]
pub(super) fn fill(list: &mut DisplayList, rect: Rect, radii: Radii, color: Color) {
    if color.a > 0 && !rect.is_empty() {
        list.push(Item::Fill { rect, radii, color });
    }
}

impl Easel<'_> {
    /// `rect` is the border box.
    #[inline(always)]
    pub(super) fn decorate(&mut self, node: &Node, rect: Rect) -> Result<(), Exceeded> {
        let look = node.look();
        match look.bg {
            // Its text draws that, line by line.
            _ if matches!(node.content, Content::Span) => return Ok(()),
            Fill::Color(color) if look.extras.is_none() => {
                fill(self.list, rect, look.radii, color.or_current(self.current));
            }
            _ => self.background_and_shadows(node, rect)?,
        }
        let color = look.border_color.or_current(self.current);
        if node.layout().has_border && color.a > 0 {
            border(self.list, rect, look.radii, node.layout().border, color);
        }
        Ok(())
    }

    fn background_and_shadows(&mut self, node: &Node, rect: Rect) -> Result<(), Exceeded> {
        let (look, radii, current) = (node.look(), node.look().radii, self.current);
        // As in CSS, the first is on top.
        let shadows = |inset: bool| {
            let chosen = look.shadows().iter().rev().filter(move |it| it.inset == inset);
            chosen.map(|it| Shadow { color: it.shadow.color.or_current(current), ..it.shadow })
        };
        let before = self.list.items().len();
        shadows(false).for_each(|shadow| self.list.push(Item::Shadow { rect, radii, shadow }));
        match &look.bg {
            Fill::Color(color) => fill(self.list, rect, radii, color.or_current(current)),
            Fill::Gradient(gradient) => {
                let mut gradient = gradient.clone();
                if gradient.stops.iter().any(|stop| stop.color == Color::CURRENT) {
                    self.keep(size_of_val(&*gradient.stops))?;
                    let stops = gradient.stops.iter().map(|stop| stop.or_current(current)).collect();
                    gradient = Rc::new(Gradient { kind: gradient.kind, stops });
                }
                self.list.push(Item::Gradient { rect, radii, gradient });
            }
            _ if rect.is_empty() => {}
            Fill::Conic(conic) => {
                self.list.push(Item::PushClip { rect, radii });
                self.conic(conic, rect, [rect.x + rect.w / 2.0, rect.y + rect.h / 2.0])?;
                self.list.push(Item::Pop);
            }
            Fill::Image(it) => self.image(&it.image, &it.style, rect, radii)?,
        }
        let inner = node.padding_box().translate(rect.x, rect.y);
        for shadow in shadows(true).filter(|_| !inner.is_empty()) {
            inner_shadow(self.list, inner, node.padding_radii(), shadow);
        }
        self.budget.charge((self.list.items().len() - before) as u64)
    }
}

fn border(list: &mut DisplayList, rect: Rect, radii: Radii, widths: [f32; 4], color: Color) {
    let [left, top, right, bottom] = widths;
    if widths == [left; 4] {
        return list.push(Item::Border { rect, radii, width: left, color });
    }
    let inner = Rect::from_edges(rect.x + left, rect.y + top, rect.right() - right, rect.bottom() - bottom);
    if radii.is_zero() {
        let sides = [
            Rect { h: top, ..rect },
            Rect { y: inner.bottom(), h: bottom, ..rect },
            Rect { x: rect.x, w: left, ..inner },
            Rect { x: inner.right(), w: right, ..inner },
        ];
        return sides.into_iter().for_each(|side| fill(list, side, radii, color));
    }
    // A painter snaps a box to its pixels, and leaves a path as it is.
    let outer = kurbo::Rect::from(rect).round();
    let [left, top, right, bottom] = widths.map(f64::from);
    let radii = radii.fit(rect.w, rect.h).0.map(f64::from);
    let cut = [(left, top), (right, top), (right, bottom), (left, bottom)];
    let mut path = BezPath::new();
    add_outline(&mut path, outer, radii.map(|radius| Vec2::new(radius, radius)));
    if !inner.is_empty() {
        let corners = [0, 1, 2, 3]
            .map(|at| Vec2::new((radii[at] - cut[at].0).max(0.0), (radii[at] - cut[at].1).max(0.0)));
        let mut hole = BezPath::new();
        add_outline(&mut hole, outer - kurbo::Insets::new(left, top, right, bottom), corners);
        path.extend(hole.reverse_subpaths());
    }
    let mut ring = Shape::new(path);
    ring.fill = Some(Brush::Solid(color));
    list.push(Item::Shapes { x: 0.0, y: 0.0, shapes: Rc::new([ring]) });
}

/// A box whose corners are quarters of ellipses, clockwise from the top left.
fn add_outline(path: &mut BezPath, rect: kurbo::Rect, corners: [Vec2; 4]) {
    let points = [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x1, rect.y1), (rect.x0, rect.y1)];
    let inwards = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    path.move_to((rect.x0, rect.y0 + corners[0].y));
    for (at, radii) in corners.into_iter().enumerate() {
        let centre = (points[at].0 + inwards[at].0 * radii.x, points[at].1 + inwards[at].1 * radii.y);
        let quarter = std::f64::consts::FRAC_PI_2;
        let arc = kurbo::Arc::new(centre, radii, (at + 2) as f64 * quarter, quarter, 0.0);
        path.line_to(kurbo::ParamCurve::start(&arc));
        path.extend(arc.append_iter(radii.length().max(1.0) * 1e-3));
    }
    path.close_path();
}

/// Borders that start outside the box and reach less and less far in, so that their overlaps darken as a blur does.
fn inner_shadow(list: &mut DisplayList, rect: Rect, radii: Radii, shadow: Shadow) {
    let Shadow { x, y, blur, spread, color } = shadow;
    let (deviation, roundest) = (blur.max(0.0) / 2.0, radii.0.into_iter().fold(0.0, f32::max));
    let step = (5.0 * deviation / MAX_RINGS).ceil().max(1.0);
    let rings = (2.5 * deviation / step).round().min(MAX_RINGS);
    let margin = (x.abs() + y.abs() + spread.abs() + roundest + rings * step + 2.0 * deviation).ceil() + 1.0;
    let outer = rect.translate(x, y).inflate(margin - spread);
    // Blurring rounds a corner off.
    let corners = radii.inflate(-spread).0.map(|radius| radius.hypot(1.5 * deviation));
    let corners = Radii(corners.map(|radius| if radius > 0.0 { radius + margin } else { 0.0 }));

    list.push(Item::PushClip { rect, radii });
    let mut clear = 1.0;
    for ring in (-rings as i32..=rings as i32).rev() {
        let depth = ring as f32 * step;
        // The logistic curve is within a hundredth of the normal distribution's.
        let share = 1.0 / (1.0 + (1.7 * (depth - step / 2.0) / deviation).exp());
        let wanted = f32::from(color.a) / 255.0 * if ring == -rings as i32 { 1.0 } else { share };
        let a = ((1.0 - (1.0 - wanted) / clear) * 255.0).round() as u8;
        if a > 0 {
            list.push(Item::Border {
                rect: outer,
                radii: corners,
                width: margin + depth,
                color: Color { a, ..color },
            });
            clear *= 1.0 - f32::from(a) / 255.0;
        }
    }
    list.push(Item::Pop);
}
