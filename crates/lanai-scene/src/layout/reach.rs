//! How far a box's content is laid out, which is how far a scroll around it must go.

use lanai_budget::Exceeded;

use super::sizing::{MAX_BOX, greater};
use crate::Scene;
use crate::style::within;
use crate::tree::{Cursor, Flags, Node, NodeId};

/// The sides that a host's content runs towards.
pub(super) struct Ends {
    /// Its width, if it runs from right to left.
    mirror: Option<f32>,
    /// Its padding there, if it is a scroll, which reaches past its children by that and by their margins.
    padding: Option<[f32; 2]>,
}

impl Ends {
    #[inline(always)]
    pub(super) fn of(host: &Node) -> Self {
        let is_rtl = host.is_rtl();
        let padding = host.is_scroll().then(|| far_sides(host.layout().padding.resolve(host.basis), is_rtl));
        Self { mirror: is_rtl.then_some(host.rect.w), padding }
    }

    #[inline(always)]
    pub(super) fn reach_of(&self, child: &Node) -> [f32; 2] {
        let (style, Node { rect, .. }) = (child.layout(), child);
        let mut reach = if child.clips() { child.size() } else { child.reach };
        if self.mirror.is_some() || style.zoom != 1.0 || (reach[0] > rect.w && child.is_rtl()) {
            return self.mirrored_or_zoomed_reach(child, reach);
        }
        if let Some(padding) = self.padding.filter(|_| style.takes_room) {
            let margin = far_sides(style.margin.resolve(child.basis), false);
            reach = farther(reach, [rect.w + margin[0] + padding[0], rect.h + margin[1] + padding[1]]);
        }
        [rect.x + reach[0], rect.y + reach[1]]
    }

    #[cold]
    fn mirrored_or_zoomed_reach(&self, child: &Node, own: [f32; 2]) -> [f32; 2] {
        let (style, size) = (child.layout(), child.outer_size());
        let mut reach = own.map(|it| it * style.zoom);
        // What sticks out of a child that runs the other way is off the start, where no scrolling goes.
        if child.is_rtl() != self.mirror.is_some() {
            reach[0] = size[0];
        }
        if let Some(padding) = self.padding.filter(|_| style.takes_room) {
            let margin = far_sides(style.margin.resolve(child.outer_basis()), self.mirror.is_some());
            reach = farther(reach, [0, 1].map(|axis| size[axis] + margin[axis] + padding[axis]));
        }
        let start = self.mirror.map_or(child.rect.x, |width| width - child.rect.x - size[0]);
        [start + reach[0], child.rect.y + reach[1]].map(|it| within(it, -MAX_BOX, 4.0 * MAX_BOX))
    }
}

#[inline(always)]
fn far_sides([left, _, right, bottom]: [f32; 4], is_rtl: bool) -> [f32; 2] {
    [if is_rtl { left } else { right }, bottom]
}

impl Scene {
    /// How far a child makes its host's content reach, down and from the side that it starts at.
    pub(super) fn reach_in_host(&self, id: NodeId) -> [f32; 2] {
        let node = &self.nodes[id];
        Ends::of(&self.nodes[node.host]).reach_of(node)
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

#[inline]
pub(super) fn farther(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [greater(a[0], b[0]), greater(a[1], b[1])]
}
