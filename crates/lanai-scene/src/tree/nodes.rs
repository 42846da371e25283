//! The arena that nodes live in, the links between them, and the bytes that they hold.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use lanai_budget::{Budget, Exceeded};

use super::{Content, Flags, Node, NodeId};
use crate::StyleRef;
use crate::style::Inherited;

/// A slot, and the node's share of the scene's queues and indexes, in which it is at most once.
const SLOT_BYTES: usize = size_of::<Node>() + 32;

pub(crate) struct Nodes {
    /// The viewport is first, and the last is never vacant.
    slots: Vec<Node>,
    /// The head of a list of vacant slots, linked both ways so that the tail of `slots` can be cut off.
    vacant: NodeId,
    count: usize,
    budget: Budget,
    held: usize,
}

impl Nodes {
    pub(crate) fn new(budget: Budget, blank: StyleRef, inherited: Rc<Inherited>) -> Self {
        let mut viewport = Node::new(Content::Column, blank, inherited);
        viewport.flags = Flags::SHOWN;
        Self { slots: vec![viewport], vacant: NodeId::NONE, count: 0, budget, held: 0 }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The node that an id from outside names, if any.
    #[inline]
    pub(crate) fn get(&self, id: NodeId) -> Option<&Node> {
        self.slots.get(id.some()?.index()).filter(|node| !node.is(Flags::VACANT))
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        self.slots.get_mut(id.some()?.index()).filter(|node| !node.is(Flags::VACANT))
    }

    /// Stores a node as a child of its `parent`, before one of that parent's children or else last.
    /// `bytes` is what its content keeps on the heap.
    #[inline(always)]
    pub(crate) fn insert(
        &mut self,
        bytes: usize,
        make: impl FnOnce() -> Node,
        before: NodeId,
    ) -> Result<NodeId, Exceeded> {
        let slot = if self.vacant == NodeId::NONE { SLOT_BYTES } else { 0 };
        self.hold(slot + bytes)?;
        let id = if let Some(id) = self.vacant.some() {
            self.claim(id);
            self[id] = make();
            id
        } else {
            // Unlike `push`, this builds the node where it is to stay.
            self.slots.extend(std::iter::once_with(make));
            NodeId::from_index(self.slots.len() - 1)
        };
        self.count += 1;
        self.link(id, before);
        Ok(id)
    }

    pub(crate) fn replace_content(&mut self, id: NodeId, content: Content) -> Result<(), Exceeded> {
        self.hold(content.heap_bytes())?;
        let old = std::mem::replace(&mut self[id].content, content);
        self.release(old.heap_bytes());
        Ok(())
    }

    /// Empties a slot. Whoever calls this sees to the links that lead to it.
    #[inline(always)]
    pub(crate) fn vacate(&mut self, id: NodeId) {
        self.count -= 1;
        let next = std::mem::replace(&mut self.vacant, id);
        // The viewport stands in for the end of the list. Its own link is never read.
        self[next].previous = id;
        let viewport = &self[NodeId::VIEWPORT];
        let (style, inherited) = (viewport.style.clone(), viewport.inherited.clone());
        let node = &mut self[id];
        let bytes = node.content.heap_bytes();
        (node.flags, node.previous, node.next) = (Flags::VACANT, NodeId::NONE, next);
        (node.content, node.style, node.inherited) = (Content::Group, style, inherited);
        if bytes > 0 {
            self.release(bytes);
        }
    }

    /// Gives back the vacant slots at the end.
    pub(crate) fn trim(&mut self) {
        let spare = self.slots.iter().rev().take_while(|node| node.is(Flags::VACANT)).count();
        if spare == 0 {
            return;
        }
        let kept = self.slots.len() - spare;
        if kept == self.count + 1 {
            self.vacant = NodeId::NONE;
        } else {
            (kept..kept + spare).for_each(|index| self.claim(NodeId::from_index(index)));
        }
        self.slots.truncate(kept);
        self.release(spare * SLOT_BYTES);
        if self.slots.capacity() > 4 * self.slots.len().max(256) {
            self.slots.shrink_to(2 * self.slots.len());
        }
    }

    /// Takes a slot off the vacant list.
    fn claim(&mut self, id: NodeId) {
        let Node { previous, next, .. } = self[id];
        match previous.some() {
            Some(previous) => self[previous].next = next,
            None => self.vacant = next,
        }
        if let Some(next) = next.some() {
            self[next].previous = previous;
        }
    }

    #[inline(always)]
    pub(crate) fn link(&mut self, id: NodeId, before: NodeId) {
        let parent = self[id].parent;
        let first = self[parent].first_child;
        let follower = before.some().or(first.some()).unwrap_or(id);
        let previous = std::mem::replace(&mut self[follower].previous, id);
        if before == first {
            self[parent].first_child = id;
        } else {
            self[previous].next = id;
        }
        let node = &mut self[id];
        node.previous = if first == NodeId::NONE { id } else { previous };
        node.next = before;
    }

    pub(crate) fn unlink(&mut self, id: NodeId) {
        let Node { parent, previous, next, .. } = self[id];
        let first = self[parent].first_child;
        self[next.some().unwrap_or(first)].previous = previous;
        if id == first {
            self[parent].first_child = next;
        } else {
            self[previous].next = next;
        }
    }

    /// The node after `id` in tree order, inside `top`. Without `enter`, it passes over `id`'s children.
    #[inline]
    pub(crate) fn after(&self, mut id: NodeId, top: NodeId, enter: bool) -> NodeId {
        if enter && let Some(child) = self[id].first_child.some() {
            return child;
        }
        while id != top {
            let node = &self[id];
            if node.next != NodeId::NONE {
                return node.next;
            }
            id = node.parent;
        }
        NodeId::NONE
    }

    #[inline]
    fn hold(&mut self, bytes: usize) -> Result<(), Exceeded> {
        self.budget.hold(bytes)?;
        self.held += bytes;
        Ok(())
    }

    #[inline]
    fn release(&mut self, bytes: usize) {
        self.budget.release(bytes);
        self.held -= bytes;
    }
}

impl Drop for Nodes {
    fn drop(&mut self) {
        self.budget.release(self.held);
    }
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.slots[id.index()]
    }
}

impl IndexMut<NodeId> for Nodes {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.slots[id.index()]
    }
}

/// Walks the boxes directly inside a node, through any groups, and borrows nothing between steps.
pub(crate) struct Cursor {
    top: NodeId,
    at: NodeId,
    /// Nodes passed so far, groups included.
    pub steps: u64,
}

impl Cursor {
    #[inline]
    pub(crate) fn new(nodes: &Nodes, top: NodeId) -> Self {
        Self { top, at: nodes[top].first_child, steps: 0 }
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, nodes: &Nodes) -> Option<NodeId> {
        loop {
            let id = self.at.some()?;
            let node = &nodes[id];
            let is_group = node.is_group();
            let has_next = !is_group && (node.next != NodeId::NONE || node.parent == self.top);
            self.at = if has_next { node.next } else { nodes.after(id, self.top, is_group) };
            self.steps += 1;
            if !is_group {
                return Some(id);
            }
        }
    }
}
