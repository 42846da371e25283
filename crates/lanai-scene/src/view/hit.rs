//! Finds the box under a point, looking from front to back.

use peniko::kurbo::Point;

use super::Extent;
use crate::tree::{Content, Flags, NodeId};
use crate::{Radii, Rect, Scene};

impl Scene {
    /// The frontmost box at a point of the viewport.
    ///
    /// A scroll's bars count as the scroll, and all that a modal overlay dims counts as the overlay.
    pub fn hit(&self, x: f32, y: f32) -> Option<NodeId> {
        let (point, candidates) = (Point::new(x.into(), y.into()), &mut Vec::new());
        for &id in self.overlays.iter().rev().filter(|&&id| self.nodes[id].is(Flags::SHOWN)) {
            let is_modal = matches!(self.nodes[id].content, Content::Overlay { modal: true, .. });
            let hit = self.hit_box(id, point, candidates).filter(|_| self.takes_pointer(id));
            if let Some(hit) = hit.or(is_modal.then_some(id)) {
                return Some(hit);
            }
        }
        self.hit_children(NodeId::VIEWPORT, point, candidates)
    }

    fn takes_pointer(&self, id: NodeId) -> bool {
        std::iter::successors(Some(id), |&id| self.nodes[id].host.some())
            .all(|id| self.nodes[id].look().pointer)
    }

    /// `point` is in the coordinates of the node's `rect`.
    fn hit_box(&self, id: NodeId, point: Point, candidates: &mut Vec<NodeId>) -> Option<NodeId> {
        let node = &self.nodes[id];
        if !node.look().pointer || node.look().scale == 0.0 || !node.area().meets(around(point)) {
            return None;
        }
        let point = node.transform().inverse() * point;
        let (local, radii) = ([point.x as f32, point.y as f32], node.look().radii);
        let is_clipped = node.clips() && !is_inside(local, node.padding_box(), node.padding_radii());
        if !is_clipped && (!node.is_scroll() || self.bar_at(id, local).is_none()) {
            let [x, y] = self.shift(id);
            if let Some(hit) = self.hit_children(id, Point::new(point.x - x, point.y - y), candidates) {
                return Some(hit);
            }
        }
        is_inside(local, Rect::new(0.0, 0.0, node.rect.w, node.rect.h), radii)
            .then(|| self.span_at(id, local).unwrap_or(id))
    }

    fn hit_children(&self, id: NodeId, point: Point, candidates: &mut Vec<NodeId>) -> Option<NodeId> {
        let start = candidates.len();
        self.children_back_to_front(id, around(point), candidates);
        let hit =
            (start..candidates.len()).rev().find_map(|at| self.hit_box(candidates[at], point, candidates));
        candidates.truncate(start);
        hit
    }
}

fn around(point: Point) -> Extent {
    let at = [point.x as f32, point.y as f32];
    Extent::new(at, at).inflate(1.0)
}

fn is_inside([x, y]: [f32; 2], rect: Rect, radii: Radii) -> bool {
    let (left, top, right, bottom) = (x - rect.x, y - rect.y, rect.right() - x, rect.bottom() - y);
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
    let is_cut = |((x, y), radius): ((f32, f32), f32)| {
        x < radius && y < radius && (radius - x).hypot(radius - y) > radius
    };
    rect.contains(x, y) && !corners.into_iter().zip(radii.fit(rect.w, rect.h).0).any(is_cut)
}
