//! Scroll bars. They lie over the content and take no room, so their coming and going causes no layout.

use crate::tree::NodeId;
use crate::{Rect, Scene};

const THICKNESS: f32 = 6.0;
/// Between a thumb and the edges of its scroll.
const MARGIN: f32 = 2.0;
const MIN_THUMB: f32 = 24.0;
/// The strip along the edge in which the pointer takes the bar.
const GRAB_WIDTH: f32 = 12.0;

/// A hold on a scroll bar, for as long as it is dragged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BarGrip {
    scroll: NodeId,
    axis: usize,
    /// How far along the thumb it is held.
    along: f32,
}

/// One bar, measured from the top corner that its scroll starts at.
pub(super) struct Bar {
    axis: usize,
    /// Where the thumb starts when nothing is scrolled, and how far it can go from there.
    track_start: f32,
    travel: f32,
    thumb_start: f32,
    thumb_length: f32,
    /// The edge that it runs along.
    edge: f32,
    /// The width of a scroll that runs from right to left.
    mirror: Option<f32>,
}

impl Bar {
    pub(super) fn thumb(&self) -> Rect {
        let across = self.edge - MARGIN - THICKNESS;
        let thumb = match self.axis {
            0 => Rect::new(self.thumb_start, across, self.thumb_length, THICKNESS),
            _ => Rect::new(across, self.thumb_start, THICKNESS, self.thumb_length),
        };
        self.mirror.map_or(thumb, |width| Rect { x: width - thumb.right(), ..thumb })
    }

    /// A point that is measured from its scroll's top left corner, as the bar measures.
    fn measure(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.mirror.map_or(x, |width| width - x), y]
    }
}

impl Scene {
    /// Takes hold of a scroll's bar, if one is at this point of the viewport.
    ///
    /// Beside the thumb, it is held by its middle, so that the first drag brings it there.
    pub fn grab_bar(&self, scroll: NodeId, x: f32, y: f32) -> Option<BarGrip> {
        let point = self.to_local(scroll, x, y);
        let bar = self.bar_at(scroll, point)?;
        let along = bar.measure(point)[bar.axis] - bar.thumb_start;
        let along = if (0.0..=bar.thumb_length).contains(&along) { along } else { bar.thumb_length / 2.0 };
        Some(BarGrip { scroll, axis: bar.axis, along })
    }

    /// Drags a held bar to a point of the viewport, and says whether its scroll moved.
    pub fn drag_bar(&mut self, grip: BarGrip, x: f32, y: f32) -> bool {
        let BarGrip { scroll, axis, along } = grip;
        let Some((bar, state)) = self.bar(scroll, axis).zip(self.scroll_state(scroll)) else { return false };
        let mut offset = state.offset;
        let moved = bar.measure(self.to_local(scroll, x, y))[axis] - along - bar.track_start;
        offset[axis] = f64::from(moved) / f64::from(bar.travel) * state.range()[axis];
        self.scroll_to(scroll, offset)
    }

    /// The bar under a point that is measured from a scroll's corner.
    pub(super) fn bar_at(&self, scroll: NodeId, point: [f32; 2]) -> Option<Bar> {
        let mut bars = [1, 0].into_iter().filter_map(|axis| self.bar(scroll, axis));
        let bar = bars.find(|bar| bar.measure(point)[1 - bar.axis] >= bar.edge - GRAB_WIDTH)?;
        self.nodes[scroll].padding_box().contains(point[0], point[1]).then_some(bar)
    }

    /// A scroll's bar on one axis, if it has more content than room there.
    pub(super) fn bar(&self, scroll: NodeId, axis: usize) -> Option<Bar> {
        let state = self.scroll_state(scroll)?;
        let (range, node) = (state.range()[axis], &self.nodes[scroll]);
        let border = [node.layout().border[if node.is_rtl() { 2 } else { 0 }], node.layout().border[1]];
        let track = state.viewport[axis] as f32 - 2.0 * MARGIN;
        if range <= 0.0 || track <= 0.0 || (state.viewport[1 - axis] as f32) < THICKNESS + MARGIN {
            return None;
        }
        let shown = (state.viewport[axis] / state.content[axis]) as f32;
        let thumb_length = (track * shown).max(MIN_THUMB.min(track / 2.0));
        let (track_start, travel) = (border[axis] + MARGIN, track - thumb_length);
        let thumb_start = track_start + travel * (state.offset[axis] / range).min(1.0) as f32;
        Some(Bar {
            axis,
            track_start,
            travel,
            thumb_start,
            thumb_length,
            edge: border[1 - axis] + state.viewport[1 - axis] as f32,
            mirror: node.is_rtl().then_some(node.rect.w),
        })
    }
}
