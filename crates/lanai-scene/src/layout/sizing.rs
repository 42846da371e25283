//! A box's style, resolved against the box that contains it.

use super::measure::Heights;
use crate::Align;
pub(super) use crate::style::MAX_BOX;
use crate::style::{LayoutStyle, unzoom, within};
use crate::tree::{Content, Node};

/// Sizes are of the border box, in its host's units. Pairs are by axis, and fours by side, as in [`LayoutStyle`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Sizing {
    pub size: [Option<f32>; 2],
    pub min: [Option<f32>; 2],
    pub max: [f32; 2],
    /// Padding and border, of both sides together.
    pub edges: [f32; 2],
    pub margin: [f32; 4],
    pub ratio: Ratio,
    pub zoom: f32,
    /// Whether its size is more than its content's plus its edges: it has a ratio or a zoom, or is a column that wraps.
    pub is_unusual: bool,
}

/// A preferred shape, as width over height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ratio {
    None,
    /// From the `aspect` prop. Content may still push the box out of shape.
    Box(f32),
    /// From the `aspect` prop of an image.
    Image(f32),
    /// An image's own, which is the shape of its content box.
    Natural(f32),
}

impl Sizing {
    /// `within` is the containing box's size, on the axes where it is known.
    #[inline(always)]
    pub(super) fn new(node: &Node, within: [Option<f32>; 2]) -> Self {
        let style = node.layout();
        let basis = within[0].unwrap_or(0.0);
        let [left, top, right, bottom] = style.edges(basis);
        let mut sizing = Self {
            size: [None; 2],
            min: [None; 2],
            max: [MAX_BOX; 2],
            edges: [left + right, top + bottom],
            margin: style.margin.resolve(basis),
            ratio: Ratio::None,
            zoom: 1.0,
            is_unusual: false,
        };
        if style.is_unusual || matches!(node.content, Content::Image(_)) {
            (sizing.ratio, sizing.zoom, sizing.edges) =
                (Ratio::of(node), style.zoom, zoomed_edges(style, basis));
            sizing.is_unusual = sizing.ratio != Ratio::None || style.zoom != 1.0 || is_wrapping_column(node);
        }
        if style.is_sized {
            for (axis, whole) in within.into_iter().enumerate() {
                sizing.size[axis] = style.size[axis].resolve(whole);
                sizing.min[axis] = style.min[axis].resolve(whole);
                sizing.max[axis] = style.max[axis].resolve(whole).unwrap_or(MAX_BOX);
            }
        }
        sizing
    }

    #[inline]
    pub(super) fn margins(&self, axis: usize) -> f32 {
        self.margin[axis] + self.margin[axis + 2]
    }

    /// The least that its style allows.
    #[inline]
    pub(super) fn floor(&self, axis: usize) -> f32 {
        greater(self.min[axis].unwrap_or(0.0), self.edges[axis])
    }

    #[inline]
    pub(super) fn clamp(&self, axis: usize, size: f32) -> f32 {
        greater(lesser(size, self.max[axis]), self.floor(axis))
    }

    /// The size that its style sets, within its limits.
    #[inline]
    pub(super) fn fixed(&self, axis: usize) -> Option<f32> {
        self.size[axis].map(|size| self.clamp(axis, size))
    }

    /// The size that fills `room`.
    #[inline]
    pub(super) fn stretch(&self, axis: usize, room: f32) -> f32 {
        self.clamp(axis, room - self.margins(axis))
    }

    #[inline]
    pub(super) fn inner(&self, axis: usize, size: f32) -> f32 {
        within(size - self.edges[axis], 0.0, MAX_BOX)
    }

    /// The same, in its own units.
    #[inline]
    pub(super) fn own_inner(&self, axis: usize, size: f32) -> f32 {
        within(unzoom(size, self.zoom) - unzoom(self.edges[axis], self.zoom), 0.0, MAX_BOX)
    }

    /// The size on `axis` that keeps its shape, given the other.
    pub(super) fn transfer(&self, axis: usize, other: f32) -> Option<f32> {
        let scale =
            |size: f32, ratio: f32| lesser(if axis == 0 { size * ratio } else { size / ratio }, MAX_BOX);
        match self.ratio {
            Ratio::None => None,
            Ratio::Box(ratio) | Ratio::Image(ratio) => Some(scale(other, ratio)),
            Ratio::Natural(ratio) => Some(scale(self.inner(1 - axis, other), ratio) + self.edges[axis]),
        }
    }

    /// The height for content with these heights, if `room` is all that there is.
    #[inline]
    pub(super) fn fit_height(&self, heights: Heights, room: f32) -> f32 {
        self.clamp(1, fit([heights.least, heights.natural], room - self.margins(1)))
    }
}

#[cold]
fn zoomed_edges(style: &LayoutStyle, basis: f32) -> [f32; 2] {
    let [left, top, right, bottom] = style.edges(unzoom(basis, style.zoom));
    [(left + right) * style.zoom, (top + bottom) * style.zoom]
}

pub(super) fn is_wrapping_column(node: &Node) -> bool {
    node.layout().wrap && matches!(node.content, Content::Column | Content::Overlay { .. })
}

impl Ratio {
    #[cold]
    fn of(node: &Node) -> Self {
        match (&node.content, node.layout().aspect) {
            (Content::Image(_), aspect) if aspect > 0.0 => Self::Image(aspect),
            (Content::Image(image), _) => {
                let [width, height] = node.natural_size(image);
                Self::Natural(within(width / height, 1e-6, 1e6))
            }
            (_, aspect) if aspect > 0.0 => Self::Box(aspect),
            _ => Self::None,
        }
    }
}

/// How a child is aligned across its container.
#[inline]
pub(super) fn alignment(child: &LayoutStyle, container: Option<Align>) -> Align {
    child.align_self.or(container).unwrap_or_default()
}

/// The share of the spare room that goes before a box with this alignment.
#[inline]
pub(super) fn lean(align: Align) -> f32 {
    match align {
        Align::Center => 0.5,
        Align::End => 1.0,
        Align::Start | Align::Stretch | Align::Baseline => 0.0,
    }
}

/// The same, for a box with an automatic margin on this axis.
#[inline]
pub(super) fn auto_margin_lean(is_auto: [bool; 4], axis: usize) -> Option<f32> {
    match (is_auto[axis], is_auto[axis + 2]) {
        (false, false) => None,
        (false, true) => Some(0.0),
        (true, true) => Some(0.5),
        (true, false) => Some(1.0),
    }
}

/// CSS's `fit-content`: the room that there is, between the least and the most that content wants.
#[inline]
pub(super) fn fit([least, most]: [f32; 2], room: f32) -> f32 {
    greater(lesser(room, most), least)
}

// One instruction each, where `f32::min` and `f32::max` spend several on NaN, which layout never meets.
#[inline]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
