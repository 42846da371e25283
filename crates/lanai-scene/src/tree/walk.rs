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

    /// A node's children, or with `None` the nodes at the top of the tree.
    pub fn children(&self, parent: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        let first = self.top(parent).and_then(|top| self.nodes[top].first_child.some());
        successors(first, |&id| self.nodes[id].next.some())
    }

    /// Like [`children`](Self::children), with each group replaced by what is in it.
    pub fn child_boxes(&self, parent: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        let mut boxes = self.top(parent).map(|top| Cursor::new(&self.nodes, top));
        from_fn(move || boxes.as_mut()?.next(&self.nodes))
    }

    /// All that is in a node, or with `None` the whole tree, parents before their children.
    pub fn descendants(&self, parent: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        let top = parent.unwrap_or(NodeId::VIEWPORT);
        successors(self.children(parent).next(), move |&id| self.nodes.after(id, top, true).some())
    }

    fn top(&self, parent: Option<NodeId>) -> Option<NodeId> {
        parent.map_or(Some(NodeId::VIEWPORT), |id| self.nodes.get(id).map(|_| id))
    }
}
