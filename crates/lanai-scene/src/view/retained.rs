//! A frame that remembers which box drew which of its items, so that the next can copy those that are undamaged.

use std::rc::Rc;

use super::Extent;
use super::draw::Pen;
use crate::{DisplayList, NodeId};

/// What [`Scene::redraw`](crate::Scene::redraw) fills.
#[derive(Debug, Default)]
pub struct Retained {
    pub(super) list: DisplayList,
    /// The outermost boxes.
    pub(super) drawn: Vec<Drawn>,
}

/// What one box drew. It holds wherever its items are copied to.
#[derive(Clone, Debug)]
pub(super) struct Drawn {
    pub id: NodeId,
    pub pen: Pen,
    pub area: Extent,
    /// Where its items start, from the first of its host's, and how many they are.
    pub offset: u32,
    pub len: u32,
    pub inside: Option<Rc<[Drawn]>>,
    /// How many boxes have a record, itself included.
    pub count: u32,
}

/// The last frame's records of the boxes in one host that have not been met again.
#[derive(Clone, Copy, Default)]
pub(super) struct Earlier<'a> {
    pub rest: &'a [Drawn],
    /// The place of the host's first item in that frame's list.
    pub start: usize,
}

impl<'a> Earlier<'a> {
    /// Boxes mostly come in the order that they had. One that is not found is only drawn afresh.
    #[inline]
    pub(super) fn take(&mut self, id: NodeId) -> Option<&'a Drawn> {
        const LOOKAHEAD: usize = 4;
        let at = self.rest.iter().take(LOOKAHEAD).position(|it| it.id == id)?;
        let found = &self.rest[at];
        self.rest = &self.rest[at + 1..];
        Some(found)
    }
}

impl Retained {
    /// All that is in the viewport.
    pub fn list(&self) -> &DisplayList {
        &self.list
    }

    /// The bytes that it has allocated, to count against a budget.
    pub fn bytes(&self) -> usize {
        let inside = self.drawn.iter().map(|it| it.count as usize - 1).sum::<usize>();
        self.list.bytes() + (self.drawn.capacity() + inside) * size_of::<Drawn>()
    }
}
