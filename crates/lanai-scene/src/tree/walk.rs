//! Finding a node's relatives. Groups are nodes like any other here, unless a method speaks of boxes.

use std::iter::{from_fn, successors};

use super::{Cursor, NodeId};
use crate::Scene;

impl Scene {
    /// The first box at the top of the tree.
    pub fn root(&self) -> Option<NodeId> {
        self.child_boxes(None).next()
    }

    /// The node that holds this one.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes.get(node)?.parent.some()
    }

    /// The node after this one among its parent's children.
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.nodes.get(node)?.next.some()
    }

    /// The node before this one among its parent's children.
    pub fn previous_sibling(&self, node: NodeId) -> Option<NodeId> {
        let own = self.nodes.get(node)?;
        (self.nodes[own.parent].first_child != node).then_some(own.previous)
    }

    /// The last of a node's children, or with `None` of the nodes at the top of the tree.
    pub fn last_child(&self, parent: impl Into<Option<NodeId>>) -> Option<NodeId> {
        self.children(parent.into()).next().map(|first| self.nodes[first].previous)
    }

    /// A node's children, or with `None` the nodes at the top of the tree.
    pub fn children(&self, parent: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        let first = self.top(parent).and_then(|top| self.nodes[top].first_child.some());
        successors(first, |&id| self.nodes[id].next.some())
    }

    /// Like [`children`](Self::children), with each group replaced by what is in it, and none that is hidden.
    pub fn child_boxes(&self, parent: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        let mut boxes = self.top(parent).map(|top| Cursor::new(&self.nodes, top));
        from_fn(move || boxes.as_mut()?.next(&self.nodes)).filter(|&id| !self.nodes[id].is_hidden())
    }

    /// All that is in a node, or with `None` the whole tree, parents before their children.
    pub fn descendants(&self, parent: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        let top = parent.unwrap_or(NodeId::VIEWPORT);
        successors(self.children(parent).next(), move |&id| self.nodes.after(id, top, true).some())
    }

    /// Like [`descendants`](Self::descendants), without those that are hidden or in one that is.
    pub fn unhidden_descendants(&self, parent: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        let (top, is_shown) =
            (parent.unwrap_or(NodeId::VIEWPORT), |id: &NodeId| !self.nodes[*id].is_hidden());
        let after = move |id: &NodeId| self.nodes.after(*id, top, is_shown(id)).some();
        successors(self.children(parent).next(), after).filter(is_shown)
    }

    pub(crate) fn top(&self, parent: Option<NodeId>) -> Option<NodeId> {
        parent.map_or(Some(NodeId::VIEWPORT), |id| self.nodes.get(id).map(|_| id))
    }
}
