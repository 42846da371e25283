//! The scene: one script's retained tree, and the state that its passes share.
//!
//! `tree` changes it, `layout` gives its boxes their places, and `view` draws and hit-tests them.

use std::fmt;
use std::rc::Rc;

use lanai_budget::Budget;
use rustc_hash::FxHashMap;

use crate::image::ImageCache;
use crate::layout::Layout;
use crate::text::Fonts;
use crate::tree::{Content, NodeId, Nodes};
use crate::view::{ChildIndex, Damage, Scrolled, Selection};
use crate::{Color, Fill, StyleRef};

/// A tree of boxes that is changed in place, and laid out and drawn only where it has changed.
///
/// A frame is [`layout`](Self::layout), [`take_damage`](Self::take_damage), then [`paint`](Self::paint).
/// Places and sizes are as of the latest layout. An id that names no node is ignored.
pub struct Scene {
    pub(crate) nodes: Nodes,
    pub(crate) fonts: Fonts,
    pub(crate) budget: Budget,
    pub(crate) layout: Layout,
    pub(crate) damage: Damage,
    /// From back to front.
    pub(crate) overlays: Vec<NodeId>,
    pub(crate) scrolls: FxHashMap<NodeId, Scrolled>,
    pub(crate) indexes: FxHashMap<NodeId, ChildIndex>,
    pub(crate) ring: Option<(NodeId, Color)>,
    pub(crate) images: ImageCache,
    pub(crate) selection: Selection,
    pub(crate) work: Work,
}

/// Running totals of what a [`Scene`] has done, for tests and profiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Widths and heights that were worked out rather than remembered.
    pub measured: u64,
    /// Boxes whose insides were laid out.
    pub laid_out: u64,
    /// Boxes that painting looked at, whether it drew them or not.
    pub visited: u64,
}

impl Scene {
    /// An empty scene, whose work and memory count against `budget`.
    pub fn new(fonts: Fonts, budget: Budget) -> Self {
        Self {
            nodes: Nodes::new(budget.clone(), StyleRef::blank(), Rc::default()),
            layout: Layout::new(fonts.generation()),
            fonts,
            budget,
            damage: Damage::default(),
            overlays: Vec::new(),
            scrolls: FxHashMap::default(),
            indexes: FxHashMap::default(),
            ring: None,
            images: ImageCache::default(),
            selection: Selection::default(),
            work: Work::default(),
        }
    }

    /// The fonts that its text is set in.
    pub fn fonts(&self) -> &Fonts {
        &self.fonts
    }

    /// How much it has done so far.
    pub fn work(&self) -> Work {
        self.work
    }

    /// How many nodes it has, groups included.
    pub fn node_count(&self) -> usize {
        self.nodes.count()
    }

    /// What a node is.
    pub fn content(&self, node: NodeId) -> Option<&Content> {
        Some(&self.nodes.get(node)?.content)
    }

    /// A node's own style.
    pub fn style(&self, node: NodeId) -> Option<&StyleRef> {
        Some(&self.nodes.get(node)?.style)
    }

    /// Whether a node paints a background that is not wholly transparent.
    pub fn has_background(&self, node: NodeId) -> bool {
        self.nodes.get(node).is_some_and(
            |node| !matches!(node.look().bg, Fill::Color(color) if color.a == 0 && color != Color::CURRENT),
        )
    }

    /// Every overlay, from back to front: the order in which they were added.
    pub fn overlays(&self) -> &[NodeId] {
        &self.overlays
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("node_count", &self.node_count()).finish_non_exhaustive()
    }
}
