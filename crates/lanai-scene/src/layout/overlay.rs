//! Overlays: sized with the rest of the tree, then anchored once their parents have stopped moving.

use lanai_budget::Exceeded;

use super::frame::{Frame, MAX_BOX, greater, lean, lesser};
use super::place::Placement;
use crate::Scene;
use crate::tree::{Content, Flags, NodeId, Side};
use crate::view::Extent;

impl Scene {
    /// An overlay fits its content to the viewport. Its percentages are of what it is anchored to.
    pub(super) fn size_overlay(&mut self, id: NodeId) -> Result<Placement, Exceeded> {
        let (node, room) = (&self.nodes[id], self.nodes[NodeId::VIEWPORT].size());
        let is_centred = matches!(node.content, Content::Overlay { side: Side::Center, .. });
        let whole = if is_centred { room } else { self.nodes[node.host].size() };
        let frame = Frame::new(node, whole.map(Some));
        // Until it is anchored, a new one is out of sight, where it damages nothing.
        let at = if node.is(Flags::SHOWN) { [node.rect.x, node.rect.y] } else { [-MAX_BOX; 2] };
        if !node.is(Flags::SHOWN) && matches!(node.content, Content::Overlay { modal: true, .. }) {
            self.damage.everything();
        }
        let width = self.fitted_width(id, &frame, room[0])?;
        let size = [width, self.fitted_height(id, &frame, width, room[1])?];
        Ok(Placement { at, size, basis: whole[0], is_definite: frame.size[1].is_some() })
    }

    pub(super) fn anchor_overlays(&mut self) -> Result<(), Exceeded> {
        for at in 0..self.overlays.len() {
            let id = self.overlays[at];
            self.budget.charge(self.nodes[id].depth.into())?;
            let [x, y] = self.anchor(id);
            let node = &mut self.nodes[id];
            if [node.rect.x, node.rect.y] != [x, y] {
                let before = node.area();
                (node.rect.x, node.rect.y) = (x, y);
                let after = node.area();
                self.add_damage(before);
                self.add_damage(after);
            }
        }
        Ok(())
    }

    fn anchor(&self, id: NodeId) -> [f32; 2] {
        let (node, room) = (&self.nodes[id], self.nodes[NodeId::VIEWPORT].size());
        let (size, margin) = (node.size(), node.layout().margin.resolve(node.basis));
        let (target, facing) = match (&node.content, self.bounds(node.host)) {
            (Content::Overlay { side: Side::Left, .. }, Some(parent)) => (parent, Some(0)),
            (Content::Overlay { side: Side::Top, .. }, Some(parent)) => (parent, Some(1)),
            (Content::Overlay { side: Side::Right, .. }, Some(parent)) => (parent, Some(2)),
            (Content::Overlay { side: Side::Bottom, .. }, Some(parent)) => (parent, Some(3)),
            _ => (self.nodes[NodeId::VIEWPORT].rect, None),
        };
        let target = Extent::from(target).within(MAX_BOX);
        let (min, max) = (target.min(), target.max());
        [0, 1].map(|axis| {
            let at = match facing {
                Some(side) if side % 2 == axis => {
                    // The margin that faces the parent keeps them apart on whichever side it ends up.
                    let gap = margin[(side + 2) % 4];
                    let (before, after) = (min[axis] - gap - size[axis], max[axis] + gap);
                    let spare = [before, room[axis] - after - size[axis]];
                    let (wanted, other) = (side / 2, 1 - side / 2);
                    [before, after]
                        [if spare[wanted] < 0.0 && spare[other] > spare[wanted] { other } else { wanted }]
                }
                _ => {
                    let lean =
                        if facing.is_some() { node.layout().align_self.map_or(0.0, lean) } else { 0.5 };
                    let spare = max[axis] - min[axis] - size[axis] - margin[axis] - margin[axis + 2];
                    min[axis] + margin[axis] + spare * lean
                }
            };
            greater(lesser(at, room[axis] - size[axis]), 0.0)
        })
    }
}
