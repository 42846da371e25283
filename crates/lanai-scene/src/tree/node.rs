//! One node: its links, what it is, where it is, and the three answers that layout keeps.

use std::rc::Rc;

use bitflags::bitflags;

use super::Content;
use crate::layout::Answers;
use crate::style::{Inherited, LayoutStyle, Look};
use crate::view::{Extent, crop_of};
use crate::{Image, Radii, Rect, StyleRef};

/// Names a node of a [`Scene`](crate::Scene). Once the node is removed, another may get the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The node above the roots, which callers never see.
    pub(crate) const VIEWPORT: Self = Self(0);
    /// The end of a list. The viewport is nobody's child or sibling, so its id is free for this.
    pub(crate) const NONE: Self = Self(0);

    /// A small number, fit to index a table of data about nodes.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The id with this [`index`](Self::index).
    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self(u32::try_from(index).unwrap_or(u32::MAX))
    }

    /// A link as an option.
    #[inline]
    pub(crate) fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Flags: u16 {
        /// The slot holds no node.
        const VACANT = 1;
        /// It has been given a place, so it is drawn, and changes to it must be tracked. Never on a group.
        const SHOWN = 1 << 1;
        /// Its insides are laid out for its present size.
        const LAID_OUT = 1 << 2;
        /// Its children's percentages resolve against its height.
        const DEFINITE = 1 << 3;
        const HAS_WIDTHS = 1 << 4;
        const HAS_HEIGHTS = 1 << 5;
        /// Its text is wider than the width that its heights are for.
        const OVERFLOWS = 1 << 6;
        /// Its parent relies on more answers than it keeps, so no change inside it can be ruled harmless.
        const VOLATILE = 1 << 7;
        const STALE_WIDTHS = 1 << 8;
        /// Its heights and its insides.
        const STALE_BODY = 1 << 9;
        const STALE = Self::STALE_WIDTHS.bits() | Self::STALE_BODY.bits();
        /// It is on the list of nodes whose look has changed.
        const TOUCHED = 1 << 10;
        /// The scene has an index of its children.
        const INDEXED = 1 << 11;
        /// The focus ring is around it.
        const RINGED = 1 << 12;
        /// Its `adjustment` counts.
        const ADJUSTED = 1 << 13;
        /// One of its children is, or was, sticky or has a `z`.
        const REORDERS = 1 << 14;
        /// Changes of its size are reported.
        const WATCHED = 1 << 15;
        /// Those that do not go with a node's layout.
        const LASTING = Self::RINGED.bits() | Self::ADJUSTED.bits() | Self::REORDERS.bits() | Self::WATCHED.bits();
    }
}

pub(crate) struct Node {
    pub parent: NodeId,
    /// The nearest ancestor that is not a group.
    pub host: NodeId,
    pub first_child: NodeId,
    /// For a first child, the last one.
    pub previous: NodeId,
    pub next: NodeId,
    /// Its position in its host's index.
    pub ordinal: u32,
    pub depth: u16,
    pub flags: Flags,
    pub content: Content,
    pub style: StyleRef,
    pub inherited: Rc<Inherited>,
    pub answers: Answers,
    /// The border box, from its host's corner. For an overlay, from the viewport's.
    ///
    /// Its size is in the node's own units, as is all below. Zoom turns those into its host's.
    pub rect: Rect,
    /// The width that its percentages of padding and margin are of.
    pub basis: f32,
    /// At least all that its content and children draw, before it scrolls or clips them.
    pub ink: Extent,
    /// How far right and down its content and children are laid out: what scrolling must reach.
    pub reach: [f32; 2],
    /// For an overlay, the zoom that it inherits. For any other box, how far it is held down for being sticky.
    pub adjustment: f32,
}

impl Node {
    #[inline(always)]
    pub(crate) fn new(content: Content, style: StyleRef, inherited: Rc<Inherited>) -> Self {
        Self {
            parent: NodeId::NONE,
            host: NodeId::NONE,
            first_child: NodeId::NONE,
            previous: NodeId::NONE,
            next: NodeId::NONE,
            ordinal: 0,
            depth: 0,
            flags: Flags::empty(),
            content,
            style,
            inherited,
            answers: Answers::default(),
            rect: Rect::default(),
            basis: 0.0,
            ink: Extent::EMPTY,
            reach: [0.0; 2],
            adjustment: 0.0,
        }
    }

    #[inline]
    pub(crate) fn is(&self, flag: Flags) -> bool {
        self.flags.intersects(flag)
    }

    #[inline]
    pub(crate) fn layout(&self) -> &LayoutStyle {
        &self.style.get().layout
    }

    #[inline]
    pub(crate) fn look(&self) -> &Look {
        &self.style.get().look
    }

    #[inline]
    pub(crate) fn size(&self) -> [f32; 2] {
        [self.rect.w, self.rect.h]
    }

    /// Its size in its host's units.
    #[inline]
    pub(crate) fn outer_size(&self) -> [f32; 2] {
        self.size().map(|side| side * self.layout().zoom)
    }

    #[inline]
    pub(crate) fn outer_basis(&self) -> f32 {
        self.basis * self.layout().zoom
    }

    /// Whether its children run from right to left.
    #[inline]
    pub(crate) fn is_rtl(&self) -> bool {
        self.inherited.style.rtl == Some(true)
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.layout().hidden && !self.is_group()
    }

    /// The size of as much of an image as it shows.
    pub(crate) fn natural_size(&self, image: &Image) -> [f32; 2] {
        let crop = self.layout().rare().and_then(|rare| rare.source).map(|source| crop_of(image, source));
        crop.map_or(image.size().into(), |[.., w, h]| [w as f32, h as f32])
    }

    #[inline]
    pub(crate) fn is_group(&self) -> bool {
        matches!(self.content, Content::Group)
    }

    #[inline]
    pub(crate) fn is_scroll(&self) -> bool {
        matches!(self.content, Content::Scroll)
    }

    #[inline]
    pub(crate) fn is_overlay(&self) -> bool {
        matches!(self.content, Content::Overlay { .. })
    }

    /// Whether it would take room in a container.
    #[inline]
    pub(crate) fn flows(&self) -> bool {
        self.layout().takes_room && !self.is_overlay()
    }

    #[inline]
    pub(crate) fn clips(&self) -> bool {
        self.layout().clip || self.is_scroll()
    }

    /// The content box, from its own corner.
    #[inline]
    pub(crate) fn content_box(&self) -> Rect {
        let [left, top, right, bottom] = self.layout().edges(self.basis);
        Rect::new(left, top, (self.rect.w - (left + right)).max(0.0), (self.rect.h - (top + bottom)).max(0.0))
    }

    /// The padding box, from its own corner.
    #[inline]
    pub(crate) fn padding_box(&self) -> Rect {
        let [left, top, right, bottom] = self.layout().border;
        Rect::new(left, top, self.rect.w - (left + right), self.rect.h - (top + bottom))
    }

    /// The corners of the padding box.
    pub(crate) fn padding_radii(&self) -> Radii {
        let (radii, border) = (self.look().radii.fit(self.rect.w, self.rect.h), self.layout().border);
        Radii([0, 1, 2, 3].map(|at| (radii.0[at] - border[at].max(border[(at + 1) % 4])).max(0.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hot_types_stay_small() {
        assert_eq!(size_of::<Node>(), 136);
        assert_eq!(size_of::<crate::Prop>(), 16);
        assert_eq!(size_of::<crate::style::Style>() - size_of::<crate::style::TextProps>(), 376);
    }
}
