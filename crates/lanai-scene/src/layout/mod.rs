//! Layout: gives every box its place, by CSS's rules.
//!
//! A box is only ever asked three things about its content: how wide it would like to be, how high it
//! is at some width (`measure`), and to lay it out at some size (`place`). Each node keeps one answer
//! to each, which is what keeps nodes small and nested layout linear. Most rows and columns are
//! arranged by `line`, and those that flex by `stack`; wrapping, baselines and grids go to taffy (`general`).

mod absolute;
mod flexing;
mod general;
mod grid;
mod leaf;
mod line;
mod measure;
mod overlay;
mod paragraph;
mod place;
mod reach;
mod refresh;
mod siblings;
mod sizing;
mod stack;
mod sticky;
mod taffy_style;
mod watch;
mod wrapping;

use std::collections::{BTreeSet, BinaryHeap};

use lanai_budget::Exceeded;
use rustc_hash::FxHashMap;

pub(crate) use measure::Answers;
use measure::Heights;
pub(crate) use paragraph::with_paragraph;
pub(crate) use sizing::{greater, lesser};
use stack::Item;

use crate::style::{MAX_LENGTH, within};
use crate::tree::{Flags, NodeId};
use crate::{Rect, Scene};

/// How much scratch space stays allocated between layouts, in entries.
const KEPT_SCRATCH: usize = 32;

/// What layout keeps besides each node's own answers.
pub(crate) struct Layout {
    /// Changed nodes, deepest first.
    stale: BinaryHeap<(u16, NodeId)>,
    /// The children of every container that is being arranged, innermost last.
    items: Vec<Item>,
    /// The bytes held for `items` and the two tables below, until this layout ends.
    scratch_bytes: usize,
    /// Answers for boxes that taffy asks at several sizes, by the bits of the size.
    heights: FxHashMap<(NodeId, [u32; 3]), Heights>,
    baselines: FxHashMap<(NodeId, [u32; 2]), Option<f32>>,
    /// Scrolls whose extents may have changed.
    resized_scrolls: Vec<NodeId>,
    /// The boxes that are sticky or were at the last layout, by depth.
    sticky: BTreeSet<(u16, NodeId)>,
    /// Whether anything has been laid out or scrolled since those were placed.
    pub(crate) has_moved: bool,
    pub(crate) watched: watch::Watched,
    /// Only for grids that have an index of their children, and dropped with that.
    pub(crate) columns: FxHashMap<NodeId, siblings::Columns>,
    font_generation: u32,
    /// False after a pass was cut short, until everything has been worked out again.
    trusted: bool,
    short_paths: bool,
}

impl Layout {
    pub(crate) fn new(font_generation: u32) -> Self {
        Self {
            stale: BinaryHeap::new(),
            items: Vec::new(),
            scratch_bytes: 0,
            heights: FxHashMap::default(),
            baselines: FxHashMap::default(),
            resized_scrolls: Vec::new(),
            sticky: BTreeSet::new(),
            has_moved: false,
            watched: watch::Watched::default(),
            columns: FxHashMap::default(),
            font_generation,
            trusted: true,
            short_paths: true,
        }
    }

    pub(crate) fn distrust(&mut self) {
        self.trusted = false;
    }
}

impl Scene {
    /// Brings every box up to date for a viewport of this width and height. With no changes it is free.
    ///
    /// If it fails, boxes may be out of place until a later call succeeds.
    pub fn layout(&mut self, viewport: [f32; 2]) -> Result<(), Exceeded> {
        let result = self.update(viewport.map(|side| within(side, 0.0, MAX_LENGTH)));
        self.finish(result)
    }

    /// The size that a box would like, with its margins, in a viewport that is at most so wide. Call it after a layout.
    pub fn natural_size(&mut self, id: NodeId, max_width: f32) -> Result<[f32; 2], Exceeded> {
        let sizing = sizing::Sizing::new(&self.nodes[id], [None; 2]);
        let size = self.fitted_width(id, &sizing, within(max_width, 0.0, MAX_LENGTH)).and_then(|width| {
            let height = self.fitted_height(id, &sizing, width, MAX_LENGTH)?;
            Ok([width + sizing.margins(0), height + sizing.margins(1)])
        });
        let size = self.finish(size);
        // Each box keeps one answer, and those are now for another width than it has.
        self.layout.distrust();
        size
    }

    /// Frees what a pass has used.
    #[inline]
    fn finish<T>(&mut self, result: Result<T, Exceeded>) -> Result<T, Exceeded> {
        let layout = &mut self.layout;
        layout.trusted = result.is_ok();
        layout.items.clear();
        layout.items.shrink_to(KEPT_SCRATCH);
        layout.stale.shrink_to(KEPT_SCRATCH);
        (layout.heights, layout.baselines) = Default::default();
        self.budget.release(std::mem::take(&mut layout.scratch_bytes));
        result
    }

    /// Sends every row and column to taffy, so that tests can compare it with the short path.
    #[doc(hidden)]
    pub fn disable_short_paths(&mut self) {
        self.layout.short_paths = false;
    }

    fn update(&mut self, [width, height]: [f32; 2]) -> Result<(), Exceeded> {
        self.budget.check()?;
        // Looks that changed are placed with the geometry that they were last drawn in.
        self.damage_touched()?;
        if !self.layout.trusted || self.layout.font_generation != self.fonts.generation() {
            self.forget_everything()?;
        }
        if self.nodes[NodeId::VIEWPORT].size() != [width, height] {
            self.nodes[NodeId::VIEWPORT].rect = Rect::new(0.0, 0.0, width, height);
            self.damage.everything();
            self.invalidate(NodeId::VIEWPORT, Flags::STALE);
            self.invalidate_overlays();
        }
        self.layout.has_moved |= !self.layout.stale.is_empty();
        while let Some((depth, id)) = self.layout.stale.pop() {
            // The node may have been removed since.
            let node = if depth == 0 { Some(&self.nodes[id]) } else { self.nodes.get(id) };
            if node.is_some_and(|node| node.is(Flags::STALE)) {
                self.refresh(id)?;
            }
        }
        for id in std::mem::take(&mut self.layout.resized_scrolls) {
            self.fit_scroll_to_content(id);
        }
        self.hold_sticky_boxes()?;
        self.damage_touched()?;
        self.anchor_overlays()
    }

    #[cold]
    fn forget_everything(&mut self) -> Result<(), Exceeded> {
        self.damage.everything();
        self.layout.font_generation = self.fonts.generation();
        self.inherit(NodeId::VIEWPORT, true)?;
        self.layout.stale.clear();
        let mut id = Some(NodeId::VIEWPORT);
        while let Some(at) = id {
            self.nodes[at].flags &= Flags::SHOWN | Flags::TOUCHED | Flags::INDEXED | Flags::LASTING;
            id = self.nodes.after(at, NodeId::VIEWPORT, true).some();
        }
        self.invalidate(NodeId::VIEWPORT, Flags::STALE);
        Ok(())
    }

    /// Queues a node whose answers may no longer hold. One that has no place yet has none to lose.
    #[inline]
    pub(crate) fn invalidate(&mut self, id: NodeId, stale: Flags) {
        let node = &mut self.nodes[id];
        if node.is(Flags::SHOWN) {
            if !node.is(Flags::STALE) {
                self.layout.stale.push((node.depth, id));
            }
            node.flags |= stale;
        }
    }

    pub(crate) fn invalidate_overlays(&mut self) {
        self.charge_later(self.overlays.len() as u64);
        for at in 0..self.overlays.len() {
            self.invalidate(self.overlays[at], Flags::STALE);
        }
    }

    /// Counts bytes until the end of this layout.
    fn hold_scratch(&mut self, bytes: usize) -> Result<(), Exceeded> {
        self.budget.hold(bytes)?;
        self.layout.scratch_bytes += bytes;
        Ok(())
    }
}
