//! Coordinates: from a node's own corner, through scrolling and transforms, to the viewport's.

use std::iter::successors;

use peniko::kurbo::{self, Affine, Point};

use super::Extent;
use crate::style::{MAX_FACTOR, within};
use crate::tree::{Flags, Node, NodeId};
use crate::{Length, Rect, Scene};

/// How far outside its node the focus ring ends.
pub(super) const RING_OUTSET: f32 = 3.0;
/// Bounds are cut off here, so that they are finite whatever the transforms.
const FAR: f32 = 1e12;

impl Node {
    /// Whether it takes more than moving to its [`corner`](Self::corner) to get into its own coordinates.
    #[inline]
    pub(super) fn is_transformed(&self) -> bool {
        self.is(Flags::ADJUSTED)
            || self.style.get().is_elaborate
                && (self.look().is_scaled_or_rotated() || self.layout().zoom != 1.0)
    }

    /// The zoom that the boxes around an overlay give it. Any other box is drawn inside them.
    pub(crate) fn inherited_zoom(&self) -> f32 {
        if self.is_overlay() && self.is(Flags::ADJUSTED) { self.adjustment } else { 1.0 }
    }

    /// Its box, measured from its own corner.
    #[inline]
    pub(super) fn own_extent(&self) -> Extent {
        Extent::new([0.0; 2], self.size())
    }

    /// Where its corner is, if it is not transformed.
    #[inline]
    pub(super) fn corner(&self) -> [f32; 2] {
        [self.rect.x + self.look().translate[0], self.rect.y + self.look().translate[1]]
    }

    /// From its own coordinates to those of its `rect`.
    pub(super) fn transform(&self) -> Affine {
        if !self.is_transformed() {
            let [x, y] = self.corner().map(f64::from);
            return Affine::translate((x, y));
        }
        let (look, zoom) = (self.look(), self.layout().zoom * self.inherited_zoom());
        let held = if self.is_overlay() { 0.0 } else { self.adjustment };
        let corner = kurbo::Vec2::new(
            (self.rect.x + look.translate[0] * zoom).into(),
            f64::from(self.rect.y + look.translate[1] * zoom) + f64::from(held),
        );
        let mut transform = Affine::IDENTITY;
        if look.is_scaled_or_rotated() {
            let [x, y] = [0, 1].map(|axis| match look.origin()[axis] {
                Length::Px(px) => f64::from(px),
                Length::Percent(percent) => f64::from(self.size()[axis]) * (f64::from(percent) / 100.0),
                Length::Auto => 0.0,
            });
            transform = Affine::rotate(f64::from(look.rotate % 360.0).to_radians())
                * Affine::scale(look.scale.into());
            transform = transform.pre_translate((-x, -y).into()).then_translate((x, y).into());
        }
        transform.then_scale(zoom.into()).then_translate(corner)
    }

    /// An area in its own coordinates, in those of its `rect`.
    #[inline(always)]
    fn outwards(&self, extent: Extent) -> Extent {
        if self.is_transformed() { self.transform_extent(extent) } else { extent.translate(self.corner()) }
    }

    #[cold]
    fn transform_extent(&self, extent: Extent) -> Extent {
        extent.transformed(self.transform())
    }

    /// All that it and its children may draw on or be hit in, in the coordinates of its `rect`.
    #[inline(always)]
    pub(crate) fn area(&self) -> Extent {
        if self.is_plain() {
            self.with_ink(self.own_extent()).translate(self.corner())
        } else {
            self.decorated_area()
        }
    }

    /// Whether it is shown, upright, and has nothing drawn around it.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.flags & (Flags::SHOWN | Flags::RINGED | Flags::ADJUSTED) == Flags::SHOWN
            && !self.style.get().is_elaborate
    }

    #[inline(always)]
    fn with_ink(&self, own: Extent) -> Extent {
        if self.clips() { own } else { own.union(self.ink) }
    }

    #[cold]
    #[inline(never)]
    fn decorated_area(&self) -> Extent {
        if !self.is(Flags::SHOWN) {
            return Extent::EMPTY;
        }
        let own = self.own_extent();
        let shadows = self.look().shadows().iter().filter(|it| !it.inset);
        let shadows = shadows.map(|it| Extent::from(it.shadow.bounds(own.rect())).within(FAR));
        let ring = own.inflate(if self.is(Flags::RINGED) { RING_OUTSET } else { 0.0 });
        self.outwards(self.with_ink(shadows.fold(ring, Extent::union)))
    }

    /// How far its content reaches with nothing in it.
    #[inline]
    pub(crate) fn least_reach(&self) -> [f32; 2] {
        if self.is_scroll() { [0.0; 2] } else { self.size() }
    }
}

impl Scene {
    /// The smallest rectangle of the viewport that holds a node's box. A group, or a new node, has none.
    pub fn bounds(&self, node: NodeId) -> Option<Rect> {
        let shown = self.nodes.get(node).filter(|node| node.is(Flags::SHOWN))?;
        let transform = self.transform_to_viewport(node);
        if let [1.0, 0.0, 0.0, 1.0, x, y] = transform.as_coeffs() {
            return Some(Rect::new(x as f32, y as f32, shown.rect.w, shown.rect.h));
        }
        Some(shown.own_extent().transformed(transform).within(FAR).rect())
    }

    /// A point of the viewport, measured from a node's own corner.
    pub fn to_local(&self, node: NodeId, x: f32, y: f32) -> [f32; 2] {
        let transform = self.nodes.get(node).map_or(Affine::IDENTITY, |_| self.transform_to_viewport(node));
        let point = transform.inverse() * Point::new(x.into(), y.into());
        [point.x as f32, point.y as f32].map(|at| if at.is_finite() { at } else { 0.0 })
    }

    /// How many of the viewport's pixels each of a node's own takes by `zoom`: its own, and that of the boxes around it.
    pub fn zoom(&self, node: NodeId) -> f32 {
        let boxes = successors(self.nodes.get(node), |node| node.host.some().map(|host| &self.nodes[host]));
        within(boxes.map(|node| node.layout().zoom).product(), 1.0 / MAX_FACTOR, MAX_FACTOR)
    }

    /// The width and height that layout gave a node, before any transform or zoom.
    pub fn size(&self, node: NodeId) -> Option<[f32; 2]> {
        self.nodes.get(node).filter(|node| node.is(Flags::SHOWN)).map(Node::size)
    }

    /// Where layout put a node in its parent's box, before any transform or scrolling.
    pub fn layout_box(&self, node: NodeId) -> Option<Rect> {
        self.nodes.get(node).filter(|node| node.is(Flags::SHOWN)).map(|node| {
            let [w, h] = node.outer_size();
            Rect { w, h, ..node.rect }
        })
    }

    /// Where a node's content is, inside its padding, measured from its own corner.
    pub fn content_box(&self, node: NodeId) -> Option<Rect> {
        self.nodes.get(node).filter(|node| node.is(Flags::SHOWN)).map(Node::content_box)
    }

    pub(super) fn transform_to_viewport(&self, mut id: NodeId) -> Affine {
        let mut transform = self.nodes[id].transform();
        while let Some(host) = self.container(id) {
            transform = self.nodes[host].transform()
                * transform.then_translate(<(f64, f64)>::from(self.shift(host)).into());
            id = host;
        }
        transform
    }

    /// The box whose coordinates a node's `rect` is in, unless they are the viewport's.
    #[inline]
    pub(crate) fn container(&self, id: NodeId) -> Option<NodeId> {
        let node = &self.nodes[id];
        node.host.some().filter(|_| !node.is_overlay())
    }

    /// What shows of an area among a node's children, in the coordinates of the node's `rect`.
    #[inline]
    pub(crate) fn seen_from_host(&self, id: NodeId, mut extent: Extent) -> Extent {
        let node = &self.nodes[id];
        if node.clips() {
            extent =
                extent.translate(self.shift(id).map(|by| by as f32)).intersection(node.padding_box().into());
        }
        node.outwards(extent)
    }
}
