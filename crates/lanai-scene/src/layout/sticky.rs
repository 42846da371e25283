//! Sticky boxes: laid out like any other, then held down as far as keeps them at the top of their scroll.

use std::iter::successors;

use lanai_budget::Exceeded;

use super::sizing::{greater, lesser};
use crate::Scene;
use crate::tree::{Flags, NodeId};

impl Scene {
    /// Outer ones go first, since they carry the inner.
    pub(super) fn hold_sticky_boxes(&mut self) -> Result<(), Exceeded> {
        if !std::mem::take(&mut self.layout.has_moved) || self.layout.sticky.is_empty() {
            return Ok(());
        }
        for (depth, id) in self.layout.sticky.clone() {
            self.budget.charge(1 + u64::from(depth))?;
            let node = self.nodes.get(id).filter(|node| node.depth == depth && !node.is_overlay());
            let is_sticky = node.is_some_and(|it| it.layout().sticky && it.flows() && it.is(Flags::SHOWN));
            let held = if is_sticky { self.distance_to_hold(id) } else { 0.0 };
            if node.is_some_and(|node| node.adjustment != held) {
                self.touch(id);
                self.nodes[id].adjustment = held;
                self.nodes[id].flags.set(Flags::ADJUSTED, held != 0.0);
            }
            if !is_sticky {
                self.layout.sticky.remove(&(depth, id));
            }
        }
        Ok(())
    }

    /// It stays inside its host's content, unless that is the scroll.
    fn distance_to_hold(&self, id: NodeId) -> f32 {
        let (node, host) = (&self.nodes[id], &self.nodes[self.nodes[id].host]);
        let Some((scroll, top, scale)) = self.place_in_scroll(id, node.rect.y) else { return 0.0 };
        let window = self.nodes[scroll].content_box();
        let inset = node.layout().inset[1].resolve(Some(window.h)).unwrap_or(0.0);
        let mut distance = ((f64::from(window.y) - top) / scale) as f32 + inset;
        if node.host != scroll {
            let bottom =
                node.rect.y + node.outer_size()[1] + node.layout().margin.resolve(node.outer_basis())[3];
            distance = lesser(distance, host.content_box().bottom() - bottom);
        }
        greater(distance, 0.0)
    }

    /// The scroll around a box, how far below that one's top a `y` beside the box shows, and the zoom between them.
    fn place_in_scroll(&self, id: NodeId, y: f32) -> Option<(NodeId, f64, f64)> {
        let (mut y, mut scale) = (f64::from(y), 1.0);
        for id in successors(self.container(id), |&id| self.container(id)) {
            let node = &self.nodes[id];
            if node.is_scroll() {
                return Some((id, y + self.shift(id)[1], scale));
            }
            let zoom = f64::from(node.layout().zoom);
            (y, scale) = (y * zoom + f64::from(node.rect.y + node.adjustment), scale * zoom);
        }
        None
    }

    /// How far down from a scroll's top the sticky boxes reach that would lie over `target`, if it were there.
    pub(crate) fn covered_by_sticky(&self, scroll: NodeId, target: NodeId) -> f32 {
        self.charge_later(self.layout.sticky.len() as u64 * u64::from(self.nodes[target].depth));
        let around_target = || successors(Some(target), |&id| self.container(id));
        // One that is sticky itself lies over those before it.
        let Some(under) = self.bounds(target).filter(|_| !self.nodes[target].layout().sticky) else {
            return 0.0;
        };
        let reach = self.layout.sticky.iter().filter_map(|&(_, id)| {
            let node = self.nodes.get(id).filter(|node| node.layout().sticky && node.is(Flags::SHOWN))?;
            let (own_scroll, _, scale) = self.place_in_scroll(id, 0.0)?;
            let can_cover = own_scroll == scroll
                && around_target().all(|it| it != id)
                && around_target().any(|it| it == node.host)
                && self.bounds(id).is_some_and(|it| {
                    it.y - node.adjustment * scale as f32 <= under.y
                        && it.x < under.right()
                        && under.x < it.right()
                });
            let window = self.nodes[scroll].content_box();
            let inset = node.layout().inset[1].resolve(Some(window.h)).unwrap_or(0.0);
            can_cover.then_some(window.y + (inset + node.outer_size()[1]) * scale as f32)
        });
        reach.fold(0.0, greater)
    }
}
