//! A frame that remembers which box drew which of its items, so that the next can copy those that are undamaged.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Extent;
use super::draw::Pen;
use crate::{DisplayList, NodeId};

/// What [`Scene::redraw`](crate::Scene::redraw) fills.
#[derive(Debug, Default)]
pub struct Retained {
    pub(super) list: DisplayList,
    /// The boxes inside one that was copied are not here, and are drawn afresh when it next is.
    pub(super) drawn: FxHashMap<NodeId, Drawn>,
}

#[derive(Debug)]
pub(super) struct Drawn {
    pub pen: Pen,
    pub area: Extent,
    pub items: Range<usize>,
}

impl Retained {
    /// All that is in the viewport.
    pub fn list(&self) -> &DisplayList {
        &self.list
    }

    /// The bytes that it has allocated, to count against a budget.
    pub fn bytes(&self) -> usize {
        self.list.bytes() + self.drawn.capacity() * size_of::<(NodeId, Drawn)>()
    }
}
