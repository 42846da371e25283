//! Puts a box in its place and lays out its insides, noting what they draw on and what that damages.

use lanai_budget::Exceeded;

use super::reach::{Ends, farther};
use super::sizing::MAX_BOX;
use super::stack::{Item, Space};
use crate::style::{unzoom, within};
use crate::tree::{Cursor, Flags, NodeId};
use crate::view::{ChildIndex, Extent};
use crate::{Rect, Scene};

/// What a host decides for a child.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub at: [f32; 2],
    pub size: [f32; 2],
    /// The width that its percentages of padding are of.
    pub basis: f32,
    pub is_definite: bool,
}

impl Scene {
    /// Returns the damage, in the coordinates of the node's `rect`.
    pub(super) fn place(&mut self, id: NodeId, placement: Placement) -> Result<Extent, Exceeded> {
        Ok(self.place_for_area(id, placement)?.0)
    }

    /// The same, with the node's area.
    #[inline(always)]
    fn place_for_area(&mut self, id: NodeId, mut placement: Placement) -> Result<(Extent, Extent), Exceeded> {
        let node = &mut self.nodes[id];
        let zoom = node.layout().zoom;
        if zoom != 1.0 {
            (placement.size, placement.basis) =
                (placement.size.map(|it| unzoom(it, zoom)), unzoom(placement.basis, zoom));
        }
        let Placement { at: [x, y], size: [w, h], .. } = placement;
        let (w, h) = (within(w, 0.0, MAX_BOX), within(h, 0.0, MAX_BOX));
        let rect = Rect::new(within(x, -MAX_BOX, MAX_BOX), within(y, -MAX_BOX, MAX_BOX), w, h);
        if !node.is(Flags::SHOWN) {
            (node.rect, node.basis) = (rect, placement.basis);
            node.flags.set(Flags::DEFINITE, placement.is_definite);
            self.lay_out(id)?;
            let area = self.nodes[id].area();
            return Ok((area, area));
        }
        let is_laid_out = node.is(Flags::LAID_OUT)
            && node.size() == [w, h]
            && node.is(Flags::DEFINITE) == placement.is_definite
            && (node.basis == placement.basis || !node.layout().padding.is_relative());
        let stays = node.rect == rect;
        node.basis = placement.basis;
        let before = node.area();
        if is_laid_out && stays {
            return Ok((Extent::EMPTY, before));
        }
        node.rect = rect;
        if !is_laid_out {
            node.flags.set(Flags::DEFINITE, placement.is_definite);
            let inside = self.lay_out(id)?;
            if stays && self.nodes[id].content.is_container() {
                return Ok((self.seen_from_host(id, inside), self.nodes[id].area()));
            }
        }
        let after = self.nodes[id].area();
        Ok((before.union(after), after))
    }

    /// The placement of an arranged item, whose host has its content box at `corner`.
    #[inline(always)]
    pub(super) fn placement(&self, item: &Item, corner: [f32; 2]) -> Placement {
        let at =
            self.nodes[item.id].layout().nudge([corner[0] + item.at[0], corner[1] + item.at[1]], item.whole);
        Placement { at, size: item.size, basis: item.whole[0].unwrap_or(0.0), is_definite: item.is_definite }
    }

    /// Lays out a node's insides for its size. Returns the damage among its children.
    #[inline(never)]
    pub(super) fn lay_out(&mut self, id: NodeId) -> Result<Extent, Exceeded> {
        self.work.laid_out += 1;
        let is_container = self.nodes[id].content.is_container();
        let (ink, reach) = if is_container { (Extent::EMPTY, [0.0; 2]) } else { self.place_leaf(id)? };
        let node = &mut self.nodes[id];
        (node.ink, node.reach) = (ink, farther(reach, node.least_reach()));
        let mut damage = Extent::EMPTY;
        if node.first_child != NodeId::NONE {
            damage = self.lay_out_children(id, is_container && id != NodeId::VIEWPORT)?;
        } else {
            self.drop_index(id);
        }
        let node = &mut self.nodes[id];
        node.flags |= Flags::SHOWN | Flags::LAID_OUT;
        if node.is_scroll() || node.is(Flags::WATCHED) || node.style.get().is_elaborate {
            self.enlist(id);
        }
        Ok(damage)
    }

    /// Puts a box that has been laid out on the lists of the later steps that concern it.
    #[inline(never)]
    fn enlist(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        if node.is_scroll() {
            self.layout.resized_scrolls.push(id);
        }
        if node.is(Flags::WATCHED) {
            self.layout.watched.laid_out.insert(id);
        }
        if node.layout().sticky {
            self.layout.sticky.insert((node.depth, id));
        }
        self.note_order(id);
    }

    #[inline(never)]
    fn lay_out_children(&mut self, id: NodeId, has_flow: bool) -> Result<Extent, Exceeded> {
        let node = &self.nodes[id];
        let inner = node.content_box();
        let space = Space { width: inner.w, height: Some(inner.h), is_definite: node.is(Flags::DEFINITE) };
        if !has_flow {
            return self.place_items(id, self.layout.items.len(), inner);
        }
        self.keep_heights_for(id, inner.w);
        let damage = match self.line_axis(id) {
            Some(0) => self.place_line::<0>(id, space, [inner.x, inner.y])?,
            Some(_) => self.place_line::<1>(id, space, [inner.x, inner.y])?,
            None => None,
        };
        if let Some(damage) = damage {
            return Ok(damage);
        }
        let start = self.layout.items.len();
        self.arrange(id, space)?;
        self.place_items(id, start, inner)
    }

    /// Does nothing to a container that needs another path.
    #[inline]
    fn place_line<const MAIN: usize>(
        &mut self,
        id: NodeId,
        space: Space,
        corner: [f32; 2],
    ) -> Result<Option<Extent>, Exceeded> {
        let Some(mut line) = self.line::<MAIN>(id, space)? else { return Ok(None) };
        self.place_children(
            id,
            #[inline(always)]
            |scene, child| scene.next_in_line::<MAIN>(child, &mut line, corner),
        )
        .map(Some)
    }

    /// Places the children in flow as the items from `start` say, in this content box.
    #[inline(never)]
    fn place_items(&mut self, id: NodeId, start: usize, inner: Rect) -> Result<Extent, Exceeded> {
        if self.nodes[id].is_rtl() {
            self.layout.items[start..].iter_mut().for_each(|item| item.mirror(inner.w));
        }
        let (mut next, end) = (start, self.layout.items.len());
        let damage = self.place_children(id, |scene, child| {
            let item = scene.layout.items[..end].get(next).filter(|item| item.id == child);
            next += usize::from(item.is_some());
            Ok(item.map(|item| scene.placement(item, [inner.x, inner.y])))
        });
        self.layout.items.truncate(start);
        damage
    }

    /// Places every child. `in_flow` is asked about each in turn.
    #[inline(always)]
    fn place_children(
        &mut self,
        id: NodeId,
        mut in_flow: impl FnMut(&mut Self, NodeId) -> Result<Option<Placement>, Exceeded>,
    ) -> Result<Extent, Exceeded> {
        let host = &self.nodes[id];
        let (mut ink, mut damage, ends) = (host.ink, Extent::EMPTY, Ends::of(host));
        let [mut across, mut down] = host.reach;
        let mut children = Cursor::new(&self.nodes, id);
        while let Some(child) = children.next(&self.nodes) {
            let placement = match in_flow(self, child)? {
                Some(placement) => placement,
                None if self.nodes[child].is_hidden() => continue,
                None if self.nodes[child].is_overlay() => {
                    let placement = self.out_of_flow(child)?;
                    let damaged = self.place(child, placement)?;
                    self.add_damage(damaged);
                    continue;
                }
                None => self.out_of_flow(child)?,
            };
            let (damaged, area) = self.place_for_area(child, placement)?;
            (damage, ink) = (damage.union(damaged), ink.union(area));
            [across, down] = farther([across, down], ends.reach_of(&self.nodes[child]));
        }
        let host = &mut self.nodes[id];
        (host.ink, host.reach) = (ink, [across, down]);
        self.drop_index(id);
        if children.steps > ChildIndex::WORTHWHILE {
            self.build_index(id);
        }
        self.budget.charge(children.steps)?;
        Ok(damage)
    }
}
