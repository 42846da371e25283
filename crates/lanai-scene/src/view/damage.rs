//! Damage: the part of the viewport that may look different since it was last asked for.
//!
//! Changing a node's look only notes where it was. Later, that and where it now is are carried up to the
//! viewport, once for each run of siblings, and the ink of each ancestor grows to hold them.

use lanai_budget::Exceeded;

use super::Extent;
use crate::tree::{Content, Flags, Node, NodeId};
use crate::{Color, Rect, Scene};

pub(crate) struct Damage {
    /// Nodes whose look has changed, and the areas that they had before.
    touched: Vec<(NodeId, Extent)>,
    /// What removed nodes drew on, among the children of the host that last lost any.
    vacated: Option<(NodeId, Extent)>,
    total: Extent,
}

impl Default for Damage {
    fn default() -> Self {
        Self { touched: Vec::new(), vacated: None, total: Extent::EMPTY }
    }
}

impl Damage {
    /// Call before changing how a node looks.
    #[inline(always)]
    pub(crate) fn touch(&mut self, id: NodeId, node: &mut Node) {
        if node.flags & (Flags::SHOWN | Flags::TOUCHED) == Flags::SHOWN {
            node.flags |= Flags::TOUCHED;
            self.touched.push((id, node.area()));
        }
    }

    pub(crate) fn everything(&mut self) {
        self.total = Extent::new([0.0; 2], [f32::MAX; 2]);
    }
}

impl Scene {
    /// The part of the viewport to draw again, in whole pixels. Ask after [`layout`](Self::layout).
    pub fn take_damage(&mut self) -> Option<Rect> {
        self.damage_touched().ok();
        // Edges are smoothed and snapped, which can reach into the next pixel.
        let total = std::mem::replace(&mut self.damage.total, Extent::EMPTY).inflate(1.0);
        let damage = Extent::new(total.min().map(f32::floor), total.max().map(f32::ceil));
        let damage = damage.intersection(self.nodes[NodeId::VIEWPORT].rect.into()).rect();
        (!damage.is_empty()).then_some(damage)
    }

    /// Draws a ring of this colour around one node, or with `None` around none.
    pub fn set_focus_ring(&mut self, ring: Option<(NodeId, Color)>) {
        let ring = ring.filter(|&(id, _)| self.nodes.get(id).is_some());
        if ring == self.ring {
            return;
        }
        for (around, is_on) in [(self.ring, false), (ring, true)] {
            if let Some((id, _)) = around {
                self.touch(id);
                self.nodes[id].flags.set(Flags::RINGED, is_on);
            }
        }
        self.ring = ring;
    }

    /// Has a node drawn again, as when what the host paints in it has changed.
    pub fn touch(&mut self, node: NodeId) {
        if let Some(target) = self.nodes.get_mut(node) {
            self.damage.touch(node, target);
        }
    }

    /// Damages where a box that is being removed was last drawn.
    pub(crate) fn damage_removed(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        let mut area = node.area();
        if node.is(Flags::TOUCHED) {
            // Where it was is far down a list, but is within its host's ink.
            area = self
                .container(id)
                .map_or(self.nodes[NodeId::VIEWPORT].rect.into(), |host| self.nodes[host].ink);
        }
        if matches!(node.content, Content::Overlay { modal: true, .. }) {
            self.damage.everything();
        }
        match (self.container(id), &mut self.damage.vacated) {
            (None, _) => self.add_damage(area),
            (Some(host), Some((last, vacated))) if host == *last => *vacated = vacated.union(area),
            (Some(host), _) => {
                self.damage_vacated();
                self.damage.vacated = Some((host, area));
            }
        }
    }

    /// A host that has been removed in its turn was damaged as a whole.
    fn damage_vacated(&mut self) {
        if let Some((host, area)) = self.damage.vacated.take()
            && let Some(node) = self.nodes.get(host).filter(|node| node.is(Flags::SHOWN))
        {
            self.charge_later(node.depth.into());
            self.expose_in(Some(host), area);
        }
    }

    /// Turns the noted changes of look into damage.
    pub(crate) fn damage_touched(&mut self) -> Result<(), Exceeded> {
        self.damage_vacated();
        let mut touched = std::mem::take(&mut self.damage.touched);
        let (mut rest, mut result) = (&touched[..], Ok(()));
        while let Some(&(first, _)) = rest.first() {
            if !self.nodes.get(first).is_some_and(|node| node.is(Flags::TOUCHED)) {
                rest = &rest[1..];
                continue;
            }
            let (count, area) = self.untouch_siblings(first, rest);
            rest = &rest[count..];
            result = self.budget.charge(count as u64 + u64::from(self.nodes[first].depth));
            if result.is_ok() {
                self.expose_in(self.container(first), area);
            } else {
                self.layout.distrust();
                self.damage.everything();
            }
        }
        touched.clear();
        self.damage.touched = touched;
        result
    }

    /// Clears the mark of `first` and the siblings that follow it in the list. Returns how many, and their areas.
    fn untouch_siblings(&mut self, first: NodeId, touched: &[(NodeId, Extent)]) -> (usize, Extent) {
        let (host, is_overlay) = (self.nodes[first].host, self.nodes[first].is_overlay());
        let mut index = self.indexes.get_mut(&host).filter(|_| !is_overlay);
        let (mut count, mut total) = (0, Extent::EMPTY);
        for &(id, before) in touched {
            let is_alike = |node: &&mut Node| {
                node.is(Flags::TOUCHED) && node.host == host && node.is_overlay() == is_overlay
            };
            let Some(node) = self.nodes.get_mut(id).filter(is_alike) else { break };
            node.flags -= Flags::TOUCHED;
            let after = node.area();
            if let Some(index) = &mut index {
                index.grow(node.ordinal, after);
            }
            (count, total) = (count + 1, total.union(before).union(after));
        }
        (count, total)
    }

    /// Damages an area that a node draws or drew on, given in the coordinates of its `rect`.
    pub(crate) fn expose(&mut self, id: NodeId, area: Extent) {
        self.grow_index(id, area);
        self.expose_in(self.container(id), area);
    }

    /// Damages an area among the children of `container`, or else of the viewport.
    fn expose_in(&mut self, mut container: Option<NodeId>, mut area: Extent) {
        while let Some(id) = container.filter(|_| !area.is_empty()) {
            self.nodes[id].ink = self.nodes[id].ink.union(area);
            area = self.seen_from_host(id, area);
            self.grow_index(id, area);
            container = self.container(id);
        }
        self.add_damage(area);
    }

    fn grow_index(&mut self, id: NodeId, area: Extent) {
        let node = &self.nodes[id];
        if self.nodes[node.host].is(Flags::INDEXED)
            && !node.is_overlay()
            && let Some(index) = self.indexes.get_mut(&node.host)
        {
            index.grow(node.ordinal, area);
        }
    }

    /// Damages an area of the viewport.
    pub(crate) fn add_damage(&mut self, area: Extent) {
        let viewport = Extent::from(self.nodes[NodeId::VIEWPORT].rect).inflate(1.0);
        self.damage.total = self.damage.total.union(area.intersection(viewport));
    }
}
