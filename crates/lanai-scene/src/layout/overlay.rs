//! Overlays: sized with the rest of the tree, then anchored once their parents have stopped moving.

use lanai_budget::Exceeded;

use super::place::Placement;
use super::sizing::{MAX_BOX, Sizing, greater, lean, lesser};
use crate::tree::{Content, Flags, NodeId, Side};
use crate::view::Extent;
use crate::{Rect, Scene};

impl Scene {
    /// An overlay fits its content to the viewport. Its percentages are of what it is anchored to.
    pub(super) fn size_overlay(&mut self, id: NodeId) -> Result<Placement, Exceeded> {
        let zoom = self.inherit_zoom(id)?;
        let (node, room) = (&self.nodes[id], self.nodes[NodeId::VIEWPORT].size().map(|side| side / zoom));
        let is_centred = matches!(node.content, Content::Overlay { side: Side::Center, .. });
        let whole = if is_centred || node.layout().rare().is_some_and(|rare| rare.at.is_some()) {
            room
        } else {
            self.nodes[node.host].size()
        };
        let sizing = Sizing::new(node, whole.map(Some));
        // Until it is anchored, a new one is out of sight, where it damages nothing.
        let at = if node.is(Flags::SHOWN) { [node.rect.x, node.rect.y] } else { [-MAX_BOX; 2] };
        if !node.is(Flags::SHOWN) && matches!(node.content, Content::Overlay { modal: true, .. }) {
            self.damage.everything();
        }
        let width = self.fitted_width(id, &sizing, room[0])?;
        let size = [width, self.fitted_height(id, &sizing, width, room[1])?];
        Ok(Placement { at, size, basis: whole[0], is_definite: sizing.size[1].is_some() })
    }

    /// Gives an overlay the zoom of the boxes around it, since it is drawn outside them.
    fn inherit_zoom(&mut self, id: NodeId) -> Result<f32, Exceeded> {
        self.budget.charge(self.nodes[id].depth.into())?;
        let zoom = self.zoom(self.nodes[id].host);
        if zoom != self.nodes[id].inherited_zoom() {
            self.touch(id);
            self.nodes[id].adjustment = zoom;
            self.nodes[id].flags |= Flags::ADJUSTED;
        }
        Ok(zoom)
    }

    pub(super) fn anchor_overlays(&mut self) -> Result<(), Exceeded> {
        for at in 0..self.overlays.len() {
            let id = self.overlays[at];
            self.budget.charge(self.nodes[id].depth.into())?;
            if !self.nodes[id].is(Flags::SHOWN) {
                continue;
            }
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
        let (style, zoom) = (node.layout(), node.inherited_zoom());
        let size = node.outer_size().map(|side| side * zoom);
        let margin = style.margin.resolve(node.outer_basis()).map(|side| side * zoom);
        let (point, anchor, offset) =
            style.rare().map_or((None, None, 0.0), |it| (it.at, it.anchor, it.offset));
        let point = point.map(|[x, y]| Rect::new(x, y, 0.0, 0.0));
        let (target, facing) = match (&node.content, point.or_else(|| self.bounds(node.host))) {
            (Content::Overlay { side: Side::Left, .. }, Some(target)) => (target, Some(0)),
            (Content::Overlay { side: Side::Top, .. }, Some(target)) => (target, Some(1)),
            (Content::Overlay { side: Side::Right, .. }, Some(target)) => (target, Some(2)),
            (Content::Overlay { side: Side::Bottom, .. }, Some(target)) => (target, Some(3)),
            _ => (point.unwrap_or(self.nodes[NodeId::VIEWPORT].rect), None),
        };
        let target = Extent::from(target).within(MAX_BOX);
        let (min, max) = (target.min(), target.max());
        [0, 1].map(|axis| {
            let at = match facing {
                Some(side) if side % 2 == axis => {
                    // The margin that faces the parent keeps them apart on whichever side it ends up.
                    let gap = margin[(side + 2) % 4] + offset * style.zoom * zoom;
                    let (before, after) = (min[axis] - gap - size[axis], max[axis] + gap);
                    let spare = [before, room[axis] - after - size[axis]];
                    let (wanted, other) = (side / 2, 1 - side / 2);
                    [before, after]
                        [if spare[wanted] < 0.0 && spare[other] > spare[wanted] { other } else { wanted }]
                }
                _ => {
                    let lean =
                        if facing.is_some() { anchor.or(style.align_self).map_or(0.0, lean) } else { 0.5 };
                    let lean = if axis == 0 && node.is_rtl() { 1.0 - lean } else { lean };
                    let spare = max[axis] - min[axis] - size[axis] - margin[axis] - margin[axis + 2];
                    min[axis] + margin[axis] + spare * lean
                }
            };
            greater(lesser(at, room[axis] - size[axis]), 0.0)
        })
    }
}
