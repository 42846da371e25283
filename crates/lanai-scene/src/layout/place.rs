//! Puts a box in its place and lays out its insides, noting what they draw on and what that damages.

use lanai_budget::Exceeded;

use super::sizing::{MAX_BOX, greater};
use super::stack::{Item, Space};
use crate::style::{unzoom, within};
use crate::tree::{Cursor, Flags, Node, NodeId};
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
    pub(super) fn place(&mut self, id: NodeId, mut placement: Placement) -> Result<Extent, Exceeded> {
        let zoom = self.nodes[id].layout().zoom;
        if zoom != 1.0 {
            (placement.size, placement.basis) =
                (placement.size.map(|it| unzoom(it, zoom)), unzoom(placement.basis, zoom));
        }
        let [x, y] = placement.at.map(|at| within(at, -MAX_BOX, MAX_BOX));
        let [w, h] = placement.size.map(|size| within(size, 0.0, MAX_BOX));
        let rect = Rect::new(x, y, w, h);
        let node = &mut self.nodes[id];
        let is_padded_alike = node.basis == placement.basis || !node.layout().padding.is_relative();
        let is_laid_out = node.is(Flags::LAID_OUT)
            && node.size() == [w, h]
            && node.is(Flags::DEFINITE) == placement.is_definite
            && is_padded_alike;
        let stays = node.rect == rect && node.is(Flags::SHOWN);
        node.basis = placement.basis;
        if is_laid_out && stays {
            return Ok(Extent::EMPTY);
        }
        let before = node.area();
        node.rect = rect;
        if !is_laid_out {
            node.flags.set(Flags::DEFINITE, placement.is_definite);
            let inside = self.lay_out(id)?;
            if stays && self.nodes[id].content.is_container() {
                return Ok(self.seen_from_host(id, inside));
            }
        }
        Ok(before.union(self.nodes[id].area()))
    }

    /// The placement of an arranged item, whose host has its content box at `corner`.
    #[inline(always)]
    pub(super) fn placement(&self, item: &Item, corner: [f32; 2]) -> Placement {
        let at =
            self.nodes[item.id].layout().nudge([corner[0] + item.at[0], corner[1] + item.at[1]], item.whole);
        Placement { at, size: item.size, basis: item.whole[0].unwrap_or(0.0), is_definite: item.is_definite }
    }

    /// Lays out a node's insides for its size. Returns the damage among its children.
    pub(super) fn lay_out(&mut self, id: NodeId) -> Result<Extent, Exceeded> {
        self.work.laid_out += 1;
        let node = &self.nodes[id];
        let (start, inner) = (self.layout.items.len(), node.content_box());
        let (mut ink, mut reach) = (Extent::EMPTY, [0.0; 2]);
        if !node.content.is_container() {
            (ink, reach) = self.place_leaf(id)?;
        } else if id != NodeId::VIEWPORT && node.first_child != NodeId::NONE {
            let space =
                Space { width: inner.w, height: Some(inner.h), is_definite: node.is(Flags::DEFINITE) };
            self.keep_heights_for(id, inner.w);
            self.arrange(id, space)?;
            if self.nodes[id].is_rtl() {
                self.layout.items[start..].iter_mut().for_each(|item| item.mirror(inner.w));
            }
        }
        let node = &mut self.nodes[id];
        (node.ink, node.reach) = (ink, farther(reach, node.least_reach()));
        let mut damage = Extent::EMPTY;
        if node.first_child != NodeId::NONE {
            damage = self.place_children(id, start, [inner.x, inner.y])?;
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

    /// Places every child: those in flow as the items from `start` say.
    fn place_children(&mut self, id: NodeId, start: usize, corner: [f32; 2]) -> Result<Extent, Exceeded> {
        let (mut ink, mut reach, mut damage) = (self.nodes[id].ink, self.nodes[id].reach, Extent::EMPTY);
        let (mut next, end) = (start, self.layout.items.len());
        let mut children = Cursor::new(&self.nodes, id);
        while let Some(child) = children.next(&self.nodes) {
            let placement = if next < end && self.layout.items[next].id == child {
                next += 1;
                self.placement(&self.layout.items[next - 1], corner)
            } else if self.nodes[child].is_hidden() {
                continue;
            } else {
                self.out_of_flow(child)?
            };
            let damaged = self.place(child, placement)?;
            if self.nodes[child].is_overlay() {
                self.add_damage(damaged);
                continue;
            }
            damage = damage.union(damaged);
            ink = ink.union(self.nodes[child].area());
            reach = farther(reach, self.reach_in_host(child));
        }
        self.layout.items.truncate(start);
        (self.nodes[id].ink, self.nodes[id].reach) = (ink, reach);
        self.drop_index(id);
        if children.steps > ChildIndex::WORTHWHILE {
            self.build_index(id);
        }
        self.budget.charge(children.steps)?;
        Ok(damage)
    }

    /// How far a child makes its host's content reach, down and from the side that it starts at.
    #[inline(always)]
    pub(super) fn reach_in_host(&self, id: NodeId) -> [f32; 2] {
        let node = &self.nodes[id];
        let host = &self.nodes[node.host];
        let reach = if node.clips() { node.size() } else { node.reach };
        if host.is_scroll() || host.is_rtl() || node.is_rtl() || node.layout().zoom != 1.0 {
            return any_reach_in_host(node, host, reach);
        }
        [node.rect.x + reach[0], node.rect.y + reach[1]]
    }

    /// Tells a node's ancestors that its reach in its host is no longer `before`.
    pub(super) fn spread_reach(&mut self, mut id: NodeId, mut before: [f32; 2]) -> Result<(), Exceeded> {
        loop {
            let (after, host) = (self.reach_in_host(id), self.nodes[id].host);
            if after == before || host == NodeId::VIEWPORT || self.nodes[id].is_overlay() {
                return Ok(());
            }
            let (host_before, reach, least) =
                (self.reach_in_host(host), self.nodes[host].reach, self.nodes[host].least_reach());
            let was_farthest = |axis: usize| {
                after[axis] < before[axis] && before[axis] >= reach[axis] && reach[axis] > least[axis]
            };
            self.nodes[host].reach = if was_farthest(0) || was_farthest(1) {
                self.find_reach(host)?
            } else {
                farther(reach, after)
            };
            if self.nodes[host].is_scroll() {
                self.layout.resized_scrolls.push(host);
            }
            (id, before) = (host, host_before);
        }
    }

    fn find_reach(&mut self, id: NodeId) -> Result<[f32; 2], Exceeded> {
        let own = if self.nodes[id].content.is_container() { [0.0; 2] } else { self.place_leaf(id)?.1 };
        let mut reach = farther(own, self.nodes[id].least_reach());
        let mut children = Cursor::new(&self.nodes, id);
        while let Some(child) = children.next(&self.nodes) {
            if self.nodes[child].is(Flags::SHOWN) && !self.nodes[child].is_overlay() {
                reach = farther(reach, self.reach_in_host(child));
            }
        }
        self.budget.charge(children.steps)?;
        Ok(reach)
    }
}

fn any_reach_in_host(node: &Node, host: &Node, own: [f32; 2]) -> [f32; 2] {
    let (size, is_rtl) = (node.outer_size(), host.is_rtl());
    let mut reach = own.map(|it| it * node.layout().zoom);
    // What sticks out of a child that runs the other way is off the start, where no scrolling goes.
    if node.is_rtl() != is_rtl {
        reach[0] = size[0];
    }
    if host.is_scroll() && node.flows() {
        let (margin, padding) =
            (node.layout().margin.resolve(node.outer_basis()), host.layout().padding.resolve(host.basis));
        let ends = [if is_rtl { 0 } else { 2 }, 3];
        reach = farther(reach, [0, 1].map(|axis| size[axis] + margin[ends[axis]] + padding[ends[axis]]));
    }
    let start = if is_rtl { host.rect.w - node.rect.x - size[0] } else { node.rect.x };
    [start + reach[0], node.rect.y + reach[1]].map(|it| within(it, -MAX_BOX, 4.0 * MAX_BOX))
}

#[inline]
fn farther(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [greater(a[0], b[0]), greater(a[1], b[1])]
}
