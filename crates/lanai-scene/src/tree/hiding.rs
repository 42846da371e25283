//! Hidden nodes. They and all in them are as if newly added and never laid out, but keep their state.

use std::iter::successors;

use super::{Flags, NodeId};
use crate::Scene;

impl Scene {
    /// Whether a node, or one around it, has [`Prop::Hidden`](crate::Prop::Hidden).
    pub fn is_hidden(&self, node: NodeId) -> bool {
        let Some(own) = self.nodes.get(node) else { return false };
        let mut around = successors(Some(node), |&id| self.nodes[id].host.some());
        !own.is(Flags::SHOWN) && around.any(|id| self.nodes[id].is_hidden())
    }

    /// Takes a box and all that is in it off the screen, and forgets their layout.
    pub(super) fn withdraw(&mut self, top: NodeId) {
        let (mut next, mut count) = (Some(top), 0);
        while let Some(id) = next {
            let node = &self.nodes[id];
            let has_boxes = node.is(Flags::SHOWN) || node.is_group();
            if node.is(Flags::SHOWN) && (id == top || node.is_overlay()) {
                self.damage_removed(id);
            }
            self.drop_index(id);
            self.nodes[id].flags &= Flags::LASTING;
            (next, count) = (self.nodes.after(id, top, has_boxes).some(), count + 1);
        }
        self.charge_later(count);
    }
}
