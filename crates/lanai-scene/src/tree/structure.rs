//! Adding, moving and removing nodes.

use lanai_budget::{Exceeded, Limit};

use super::{Content, Cursor, Flags, Node, NodeId};
use crate::view::Scrolled;
use crate::{Scene, StyleRef};

impl Scene {
    /// Adds a node after a parent's children, or with `None` at the top of the tree.
    ///
    /// Each box at the top fills the viewport on the axes where it sets no size.
    #[inline]
    pub fn append(
        &mut self,
        parent: Option<NodeId>,
        content: Content,
        style: StyleRef,
    ) -> Result<NodeId, Exceeded> {
        if parent.is_some_and(|parent| self.nodes.get(parent).is_none()) {
            return Ok(NodeId::from_index(usize::MAX));
        }
        self.insert(parent.unwrap_or(NodeId::VIEWPORT), NodeId::NONE, content, style)
    }

    /// Adds a node just before another.
    pub fn insert_before(
        &mut self,
        sibling: NodeId,
        content: Content,
        style: StyleRef,
    ) -> Result<NodeId, Exceeded> {
        match self.nodes.get(sibling) {
            Some(node) => self.insert(node.parent, sibling, content, style),
            None => Ok(NodeId::from_index(usize::MAX)),
        }
    }

    #[inline(always)]
    fn insert(
        &mut self,
        parent: NodeId,
        before: NodeId,
        content: Content,
        style: StyleRef,
    ) -> Result<NodeId, Exceeded> {
        let (above, limits) = (&self.nodes[parent], self.budget.limits());
        let host = if above.is_group() { above.host } else { parent };
        let depth = usize::from(above.depth) + usize::from(!matches!(content, Content::Group));
        self.budget.charge(1)?;
        self.budget.at_most(Limit::TreeDepth, depth, limits.tree_depth.min(u16::MAX.into()))?;
        self.budget.at_most(
            Limit::NodeCount,
            self.nodes.count() + 1,
            limits.node_count.min(i32::MAX as usize),
        )?;

        let inherited = style.inherit(&above.inherited, &self.budget)?;
        let bytes = content.heap_bytes();
        let node = move || Node { parent, host, depth: depth as u16, ..Node::new(content, style, inherited) };
        let id = self.nodes.insert(bytes, node, before)?;
        match self.nodes[id].content {
            Content::Scroll => drop(self.scrolls.insert(id, Scrolled::default())),
            Content::Overlay { .. } => self.overlays.push(id),
            _ => {}
        }
        self.invalidate(host, Flags::STALE);
        Ok(id)
    }

    /// Moves a node to just before one of its siblings, or with `None` to after them all.
    pub fn move_before(&mut self, node: NodeId, sibling: Option<NodeId>) {
        let Some(&Node { parent, host, next, .. }) = self.nodes.get(node) else { return };
        let is_sibling = |id| id != node && self.nodes.get(id).is_some_and(|other| other.parent == parent);
        if sibling == next.some() || !sibling.is_none_or(is_sibling) {
            return;
        }
        self.nodes.unlink(node);
        self.nodes.link(node, sibling.unwrap_or(NodeId::NONE));
        self.invalidate(host, Flags::STALE);

        // What covers what may change even if nothing moves.
        if self.nodes[node].is_group() {
            let mut boxes = Cursor::new(&self.nodes, node);
            while let Some(id) = boxes.next(&self.nodes) {
                self.touch(id);
            }
            self.charge_later(boxes.steps);
        } else {
            self.touch(node);
        }
    }

    /// Removes a node and all that is in it, and tells `removed` each id, children before their parents.
    pub fn remove(&mut self, node: NodeId, mut removed: impl FnMut(NodeId)) {
        let Some(&Node { host, .. }) = self.nodes.get(node) else { return };
        self.nodes.unlink(node);
        self.note_gap_in_index(host);
        self.invalidate(host, Flags::STALE);

        let mut had_overlays = false;
        let mut id = node;
        loop {
            while let Some(child) = self.nodes[id].first_child.some() {
                id = child;
            }
            let Node { parent, next, .. } = self.nodes[id];
            had_overlays |= self.nodes[id].is_overlay();
            self.retire(id, host);
            removed(id);
            if id == node {
                break;
            }
            id = next.some().unwrap_or_else(|| {
                self.nodes[parent].first_child = NodeId::NONE;
                parent
            });
        }
        if had_overlays {
            self.charge_later(self.overlays.len() as u64 / 16);
            self.overlays.retain(|&id| self.nodes.get(id).is_some());
        }
        self.nodes.trim();
    }

    /// Frees one node of a subtree that is being removed from `host`.
    #[inline(always)]
    fn retire(&mut self, id: NodeId, host: NodeId) {
        let node = &self.nodes[id];
        let is_listed = node.is_scroll() || node.is(Flags::RINGED | Flags::WATCHED | Flags::INDEXED);
        if (node.host == host || node.is_overlay()) && node.is(Flags::SHOWN) {
            self.damage_removed(id);
        }
        if is_listed {
            self.scrolls.remove(&id);
            self.ring = self.ring.filter(|&(ringed, _)| ringed != id);
            self.layout.watched.forget(id);
            self.drop_index(id);
        }
        self.nodes.vacate(id);
    }

    /// Pays for work in a call that cannot fail. A limit stays reached, so the next pass reports it.
    pub(crate) fn charge_later(&self, steps: u64) {
        self.budget.charge(steps).ok();
    }
}
