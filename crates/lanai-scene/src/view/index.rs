//! Finds the children in some area without looking at them all.
//!
//! A box with many children keeps a pyramid over them: each level holds the bounds of runs of the level
//! below. Layout puts neighbours next to each other, so the runs are tight in stacks and grids alike.

use super::Extent;
use crate::tree::{Cursor, Flags, NodeId};
use crate::{Rect, Scene};

/// How many entries of one level an entry of the next covers.
const RUN: usize = 8;

pub(crate) struct ChildIndex {
    children: Vec<NodeId>,
    /// From the lowest. The last has a single run at most.
    levels: Vec<Vec<Extent>>,
    /// Whether any of them has been removed since.
    has_gaps: bool,
}

impl ChildIndex {
    /// With no more children than this, a plain walk is as quick.
    pub(crate) const WORTHWHILE: u64 = 32;

    /// Makes room for a child that draws somewhere new. Bounds shrink again when the host is next laid out.
    #[inline]
    pub(super) fn grow(&mut self, ordinal: u32, area: Extent) {
        let mut at = ordinal as usize;
        for level in &mut self.levels {
            at /= RUN;
            let Some(bounds) = level.get_mut(at) else { return };
            if bounds.contains(area) {
                return;
            }
            *bounds = bounds.union(area);
        }
    }

    /// Pushes the children under one run of a level, if they may meet `region`.
    fn search(&self, level: usize, run: usize, region: Extent, found: &mut Vec<NodeId>) {
        for (at, bounds) in self.levels[level].iter().enumerate().skip(run * RUN).take(RUN) {
            match level {
                _ if !bounds.meets(region) => {}
                0 => {
                    found.extend_from_slice(&self.children[at * RUN..self.children.len().min((at + 1) * RUN)])
                }
                _ => self.search(level - 1, at, region, found),
            }
        }
    }
}

impl Scene {
    pub(crate) fn build_index(&mut self, id: NodeId) {
        let (mut children, mut lowest) = (Vec::new(), Vec::<Extent>::new());
        let mut boxes = Cursor::new(&self.nodes, id);
        while let Some(child) = boxes.next(&self.nodes) {
            let node = &mut self.nodes[child];
            if node.is_overlay() {
                continue;
            }
            node.ordinal = children.len() as u32;
            match lowest.get_mut(children.len() / RUN) {
                Some(bounds) => *bounds = bounds.union(node.area()),
                None => lowest.push(node.area()),
            }
            children.push(child);
        }
        let above = |level: &Vec<Extent>| {
            let runs = level.chunks(RUN).map(|run| run.iter().copied().fold(Extent::EMPTY, Extent::union));
            (level.len() > RUN).then(|| runs.collect())
        };
        self.indexes.insert(
            id,
            ChildIndex {
                children,
                has_gaps: false,
                levels: std::iter::successors(Some(lowest), above).collect(),
            },
        );
        self.nodes[id].flags |= Flags::INDEXED;
    }

    /// Keeps an index usable, until the next layout, when a child is removed.
    pub(crate) fn note_gap_in_index(&mut self, id: NodeId) {
        if self.nodes[id].is(Flags::INDEXED)
            && let Some(index) = self.indexes.get_mut(&id)
        {
            index.has_gaps = true;
        }
    }

    #[inline(always)]
    pub(crate) fn drop_index(&mut self, id: NodeId) {
        if self.nodes[id].is(Flags::INDEXED) {
            self.nodes[id].flags -= Flags::INDEXED;
            self.indexes.remove(&id);
            self.layout.columns.remove(&id);
        }
    }

    /// Pushes, in order, the boxes in a node that draw on an area of the viewport, or would if it did not clip them.
    ///
    /// Overlays are left out. With `None`, they are the boxes at the top of the tree.
    pub fn child_boxes_near(&self, parent: Option<NodeId>, area: Rect, found: &mut Vec<NodeId>) {
        let Some(mut id) = self.top(parent) else { return };
        let (top, start) = (id, found.len());
        if self.nodes[id].is_group() {
            id = self.nodes[id].host;
        }
        let to_viewport =
            self.transform_to_viewport(id).pre_translate(<(f64, f64)>::from(self.shift(id)).into());
        let region = Extent::from(area).transformed(to_viewport.inverse());
        self.children_near(top, region, found);
        let near = found.split_off(start);
        found.extend(near.into_iter().filter(|&child| self.nodes[child].area().meets(region)));
    }

    /// Like [`children_near`](Self::children_near), in the order that they are drawn.
    #[inline]
    pub(super) fn children_back_to_front(&self, id: NodeId, region: Extent, found: &mut Vec<NodeId>) {
        let start = found.len();
        self.children_near(id, region, found);
        if self.nodes[id].is(Flags::REORDERS) {
            found[start..].sort_by(|&a, &b| {
                let (a, b) = (&self.nodes[a], &self.nodes[b]);
                a.look().z().total_cmp(&b.look().z()).then(a.layout().sticky.cmp(&b.layout().sticky))
            });
        }
    }

    /// Pushes, in order, at least those of a node's children that meet `region`. Overlays are left out.
    fn children_near(&self, id: NodeId, region: Extent, found: &mut Vec<NodeId>) {
        if self.nodes[id].is(Flags::INDEXED) {
            let (index, start) = (&self.indexes[&id], found.len());
            index.search(index.levels.len() - 1, 0, region, found);
            if index.has_gaps {
                let is_child = |&child: &NodeId| {
                    self.nodes.get(child).is_some_and(|it| it.host == id && !it.is_overlay())
                };
                let near = found.split_off(start);
                found.extend(near.into_iter().filter(is_child));
            }
            return;
        }
        let mut boxes = Cursor::new(&self.nodes, id);
        while let Some(child) = boxes.next(&self.nodes) {
            if !self.nodes[child].is_overlay() {
                found.push(child);
            }
        }
    }
}
