//! Scrolling, which moves a box's children without laying them out.
//!
//! Offsets are `f64`, and a virtual list's missing rows are only ever added to the offset. So its real
//! rows have small coordinates, and are exact however far down they are.

use super::Extent;
use crate::tree::{Flags, NodeId};
use crate::{Rect, Scene};

/// The most empty space that a virtual list can have on either side of its rows.
const MAX_VIRTUAL: f64 = 1e12;

/// What a scroll keeps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scrolled {
    offset: [f64; 2],
    before: f64,
    after: f64,
    /// The size of the content when its bars were last drawn.
    content: [f64; 2],
}

impl Scrolled {
    pub(crate) fn virtual_height(&self) -> f64 {
        self.before + self.after
    }
}

/// Where a scroll is in its content. Pairs are horizontal, then vertical.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScrollState {
    /// How much content is off the top, and off the side that the scroll starts at.
    pub offset: [f64; 2],
    /// The size of the part that shows.
    pub viewport: [f64; 2],
    /// The size of the whole, padding included. It is never less than `viewport`.
    pub content: [f64; 2],
}

impl ScrollState {
    /// The greatest offset on each axis.
    pub fn range(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.content[axis] - self.viewport[axis])
    }
}

impl Scene {
    /// Where a scroll is, or `None` for any other node.
    pub fn scroll_state(&self, node: NodeId) -> Option<ScrollState> {
        let (scrolled, node) = (self.scrolls.get(&node)?, &self.nodes[node]);
        let area = node.padding_box();
        let viewport = [area.w, area.h].map(|side| f64::from(side.max(0.0)));
        let content = [(0, 0.0), (1, scrolled.virtual_height())].map(|(axis, missing)| {
            let start = node.layout().border[if axis == 0 && node.is_rtl() { 2 } else { axis }];
            let content = f64::from((node.reach[axis] - start).max(0.0)) + missing;
            // Flexing leaves crumbs, which are no reason for a bar.
            if content > viewport[axis] + 0.25 { content } else { viewport[axis] }
        });
        Some(ScrollState { offset: scrolled.offset, viewport, content })
    }

    /// Scrolls as near to an offset as the content allows, and says whether that moved anything.
    pub fn scroll_to(&mut self, node: NodeId, offset: [f64; 2]) -> bool {
        let Some(state) = self.scroll_state(node) else { return false };
        let offset = [0, 1].map(|axis| offset[axis].max(0.0).min(state.range()[axis]));
        if offset != state.offset {
            self.touch(node);
            self.layout.has_moved = true;
            self.scrolls.entry(node).and_modify(|scrolled| scrolled.offset = offset);
        }
        offset != state.offset
    }

    /// Like [`scroll_to`](Self::scroll_to), but rightwards and downwards from where it is now.
    pub fn scroll_by(&mut self, node: NodeId, delta: [f64; 2]) -> bool {
        let from = self.scrolls.get(&node).map_or([0.0; 2], |scrolled| scrolled.offset);
        let across = if self.nodes.get(node).is_some_and(|it| it.is_rtl()) { -delta[0] } else { delta[0] };
        self.scroll_to(node, [from[0] + across, from[1] + delta[1]])
    }

    /// The part of a box in which something inside it can show: in a scroll, that is below any sticky header.
    /// It is measured from the box's own corner.
    pub fn window(&self, host: NodeId, inside: NodeId) -> Rect {
        let Some(node) = self.nodes.get(host).filter(|_| self.nodes.get(inside).is_some()) else {
            return Rect::default();
        };
        let (whole, covered) =
            (node.padding_box(), if node.is_scroll() { self.covered_by_sticky(host, inside) } else { 0.0 });
        Rect::from_edges(whole.x, whole.y.max(covered.min(whole.bottom())), whole.right(), whole.bottom())
    }

    /// Moves every scroll around a node as little as shows it, and says whether any moved.
    pub fn scroll_into_view(&mut self, node: NodeId) -> bool {
        let Some(target) = self.nodes.get(node).filter(|node| node.is(Flags::SHOWN)) else { return false };
        let mut area = target.own_extent().transformed(target.transform());
        let (mut id, mut moved) = (node, false);
        while let Some(host) = self.container(id) {
            let (window, shift) = (Extent::from(self.window(host, node)), self.shift(host));
            let delta = [0, 1].map(|axis| {
                let past = |edge: f32, limit: f32| f64::from(edge) + shift[axis] - f64::from(limit);
                let (start, end) =
                    (past(area.min()[axis], window.min()[axis]), past(area.max()[axis], window.max()[axis]));
                // Anywhere between these shows all of it, or as much of it as fits.
                0.0_f64.max(start.min(end)).min(start.max(end))
            });
            moved |= self.scroll_by(host, delta);
            area = area
                .translate(self.shift(host).map(|by| by as f32))
                .transformed(self.nodes[host].transform());
            id = host;
        }
        moved
    }

    /// Puts empty space above and below a scroll's children, where a virtual list's other rows would be.
    pub fn set_virtual_extent(&mut self, node: NodeId, before: f64, after: f64) {
        let Some(scrolled) = self.scrolls.get_mut(&node) else { return };
        let [before, after] =
            [before, after].map(|space| if space > 0.0 { space.min(MAX_VIRTUAL) } else { 0.0 });
        if [scrolled.before, scrolled.after] != [before, after] {
            (scrolled.before, scrolled.after) = (before, after);
            self.touch(node);
            self.invalidate(node, Flags::STALE_BODY);
        }
    }

    /// The empty space above and below a scroll's children.
    pub fn virtual_extent(&self, node: NodeId) -> [f64; 2] {
        self.scrolls.get(&node).map_or([0.0; 2], |scrolled| [scrolled.before, scrolled.after])
    }

    /// Keeps a scroll's offset and bars true to content that layout may have resized.
    pub(crate) fn fit_scroll_to_content(&mut self, id: NodeId) {
        let Some(state) = self.scroll_state(id) else { return };
        self.scroll_to(id, state.offset);
        if self
            .scrolls
            .get_mut(&id)
            .is_some_and(|it| std::mem::replace(&mut it.content, state.content) != state.content)
        {
            self.touch(id);
        }
    }

    /// How far a node's scrolling moves its children.
    #[inline]
    pub(crate) fn shift(&self, id: NodeId) -> [f64; 2] {
        match self.nodes[id].is_scroll().then(|| &self.scrolls[&id]) {
            Some(Scrolled { offset, before, .. }) => {
                [if self.nodes[id].is_rtl() { offset[0] } else { -offset[0] }, before - offset[1]]
            }
            None => [0.0; 2],
        }
    }
}
