//! The general path: runs taffy on one container, and answers its questions from what the children keep.
//!
//! Taffy only sizes and positions the items. Their insides are laid out afterwards, as on the short path.

use std::iter::Map;
use std::ops::Range;

use lanai_budget::Exceeded;
use taffy::{
    AvailableSpace, Baselines, LayoutFlexboxContainer, LayoutGridContainer, LayoutInput, LayoutOutput,
    LayoutPartialTree, RequestedAxis, RunMode, Size, SizingMode, TraversePartialTree,
};

use super::measure::Heights;
use super::sizing::{MAX_BOX, Ratio, Sizing, fit, is_wrapping_column};
use super::stack::{Arranged, Space};
use super::taffy_style::{self, Child};
use crate::style::{unzoom, within};
use crate::tree::{Content, Flags, NodeId};
use crate::{Length, Scene};

/// About what taffy allocates for each item while it runs.
const TAFFY_ITEM_BYTES: usize = 512;
/// Unoptimised, taffy's frames are so large that nested grids need more stack than a thread has. This much
/// must be left for one of them and the deepest nest of plain boxes in it.
const LEAST_STACK: usize = 768 << 10;

/// One container, as taffy sees it: each child's id is its position on the stack of items.
struct Run<'a> {
    scene: &'a mut Scene,
    id: NodeId,
    style: taffy::Style,
    items: Range<usize>,
    has_baselines: bool,
    /// Whether children are measured with their scrolls collapsed, and whether any has one.
    collapsed: bool,
    can_collapse: bool,
    /// Taffy cannot be stopped, so after this every child is given no size, at no cost.
    failure: Option<Exceeded>,
}

impl Scene {
    pub(super) fn arrange_with_taffy(
        &mut self,
        id: NodeId,
        start: usize,
        space: Space,
        has_baselines: bool,
    ) -> Result<Arranged, Exceeded> {
        let mut run = Run::new(self, id, start, space.whole())?;
        run.has_baselines = has_baselines;
        let output = run.solve(taffy_style::request(space))?;
        let mut heights = Heights::exactly(output.size.height);
        if space.height.is_none() && run.can_collapse {
            run.collapsed = true;
            heights.least = run.solve(taffy_style::request(space))?.size.height;
        }
        drop(run);

        let is_column = !matches!(self.nodes[id].content, Content::Row | Content::Grid);
        for at in start..self.layout.items.len() {
            let item = &self.layout.items[at];
            let is_definite = match self.nodes[id].content {
                Content::Row => item.is_definite_in_row(),
                Content::Grid => {
                    item.is_definite_in_row() || self.nodes[item.id].layout().size[1] != Length::Auto
                }
                _ => self.is_definite_in_column(item, space),
            };
            if has_baselines || is_column {
                self.nodes[item.id].flags |= Flags::VOLATILE;
            }
            self.layout.items[at].is_definite = is_definite;
        }
        Ok(Arranged { heights, baseline: output.baselines.first.filter(|_| has_baselines) })
    }

    pub(super) fn grid_widths(&mut self, id: NodeId) -> Result<[f32; 2], Exceeded> {
        let height = self.fixed_content_height(id);
        let least = self.taffy_width(id, AvailableSpace::MinContent, height, height)?;
        Ok([least, self.taffy_width(id, AvailableSpace::MaxContent, height, height)?])
    }

    pub(super) fn taffy_width(
        &mut self,
        id: NodeId,
        width: AvailableSpace,
        height: Option<f32>,
        whole: Option<f32>,
    ) -> Result<f32, Exceeded> {
        let start = self.layout.items.len();
        self.gather(id, [None, whole])?;
        let output = Run::new(self, id, start, [None, whole])?.solve(LayoutInput {
            run_mode: RunMode::ComputeSize,
            axis: RequestedAxis::Horizontal,
            known_dimensions: Size { width: None, height },
            available_space: Size { width, height: AvailableSpace::MaxContent },
            ..LayoutInput::HIDDEN
        })?;
        self.layout.items.truncate(start);
        Ok(output.size.width)
    }

    /// How far below the top of a box of this size its first line of text sits.
    fn baseline(
        &mut self,
        id: NodeId,
        sizing: &Sizing,
        size: [f32; 2],
        basis: f32,
    ) -> Result<Option<f32>, Exceeded> {
        let [width, height] = [0, 1].map(|axis| sizing.own_inner(axis, size[axis]));
        let key = (id, [width, height].map(f32::to_bits));
        let inside = match self.layout.baselines.get(&key) {
            Some(&known) => known,
            None => {
                let is_container = self.nodes[id].content.is_container();
                let found = if is_container {
                    self.first_baseline(id, width, height)?
                } else {
                    self.leaf_baseline(id, width)?
                };
                self.hold_scratch(2 * size_of_val(&(key, found)))?;
                self.layout.baselines.insert(key, found);
                found
            }
        };
        let above = self.nodes[id].layout().edges(unzoom(basis, sizing.zoom))[1];
        Ok(inside.map(|inside| within((inside + above) * sizing.zoom, -MAX_BOX, MAX_BOX)))
    }

    fn first_baseline(&mut self, id: NodeId, width: f32, height: f32) -> Result<Option<f32>, Exceeded> {
        let start = self.layout.items.len();
        let is_definite = self.fixed_content_height(id).is_some();
        let aligned = self.arrange(id, Space { width, height: Some(height), is_definite })?.baseline;
        let first = self.layout.items.get(start).copied();
        self.layout.items.truncate(start);
        match first {
            Some(item) if aligned.is_none() => {
                let baseline = self.baseline(item.id, &item.sizing, item.size, width)?;
                Ok(Some(item.at[1] + baseline.unwrap_or(item.size[1])))
            }
            _ => Ok(aligned),
        }
    }
}

impl<'a> Run<'a> {
    fn new(
        scene: &'a mut Scene,
        id: NodeId,
        start: usize,
        whole: [Option<f32>; 2],
    ) -> Result<Box<Self>, Exceeded> {
        let is_grid = matches!(scene.nodes[id].content, Content::Grid);
        let tracks = if is_grid { scene.grid_tracks(id, start, whole)? } else { Default::default() };
        let (style, items) =
            (taffy_style::container(&scene.nodes[id], whole, tracks), start..scene.layout.items.len());
        let (has_baselines, collapsed, can_collapse) = (false, false, false);
        // Boxed to keep deep nests of containers within a small stack.
        Ok(Box::new(Self { scene, id, style, items, has_baselines, collapsed, can_collapse, failure: None }))
    }

    fn solve(&mut self, input: LayoutInput) -> Result<LayoutOutput, Exceeded> {
        let tracks = self.style.grid_template_columns.len() + self.style.grid_template_rows.len();
        let _held = self.scene.budget.lease((self.items.len() + tracks) * TAFFY_ITEM_BYTES)?;
        let container = taffy::NodeId::from(usize::MAX);
        let output =
            stacker::maybe_grow(LEAST_STACK, 4 * LEAST_STACK, || match self.scene.nodes[self.id].content {
                Content::Grid => taffy::compute_grid_layout(self, container, input),
                _ => taffy::compute_flexbox_layout(self, container, input),
            });
        self.failure.map_or(Ok(output), Err)
    }

    fn answer(&mut self, at: usize, input: &LayoutInput) -> Result<LayoutOutput, Exceeded> {
        self.scene.budget.charge(1)?;
        let item = &mut self.scene.layout.items[at];
        let (id, mut sizing, mut whole) = (item.id, item.sizing, item.whole);
        if matches!(self.scene.nodes[self.id].content, Content::Grid) {
            whole = [input.parent_size.width, input.parent_size.height].map(|side| side.map(tame));
            sizing = Sizing::new(&self.scene.nodes[id], whole);
            if input.run_mode == RunMode::PerformLayout {
                (item.sizing, item.whole) = (sizing, whole);
            }
        }
        // Taffy applies an item's own sizes in flex containers, and leaves that to the item in grids.
        let is_styled = input.sizing_mode == SizingMode::InherentSize;
        let styled = |axis: usize, size: f32| if is_styled { sizing.clamp(axis, size) } else { size };
        let [width, height] = [(0, input.known_dimensions.width), (1, input.known_dimensions.height)]
            .map(|(axis, known)| known.map(tame).or(sizing.fixed(axis).filter(|_| is_styled)));

        let width = match width {
            // Taffy measures a wrapping column's item as if stretched across all the lines, where CSS fits it.
            Some(width)
                if input.axis == RequestedAxis::Vertical
                    && is_wrapping_column(&self.scene.nodes[self.id]) =>
            {
                self.scene.fitted_width(id, &sizing, whole[0].unwrap_or(width))?
            }
            Some(width) => width,
            None if is_styled
                && input.available_space.width == AvailableSpace::MinContent
                && sizing.ratio != Ratio::None =>
            {
                self.scene.contribution(id, &sizing)?[0]
            }
            None => {
                let height = height.filter(|_| sizing.ratio != Ratio::None);
                let width = choose(self.scene.box_widths(id, &sizing, height)?, input.available_space.width);
                // Taffy would measure a column's item as if it had no `min_w` or `max_w`.
                let in_row = matches!(self.scene.nodes[self.id].content, Content::Row | Content::Grid);
                if in_row { styled(0, width) } else { sizing.clamp(0, width) }
            }
        };
        let height = match height {
            Some(height) => height,
            None if input.axis == RequestedAxis::Horizontal => 0.0,
            None => {
                let Heights { least, natural } = self.heights(id, &sizing, width)?;
                self.can_collapse |= least < natural;
                styled(
                    1,
                    choose(
                        [least, if self.collapsed { least } else { natural }],
                        input.available_space.height,
                    ),
                )
            }
        };
        let mut output = LayoutOutput::from_outer_size(Size { width, height });
        if self.has_baselines && input.run_mode == RunMode::PerformLayout {
            let baseline = self.scene.baseline(id, &sizing, [width, height], whole[0].unwrap_or(0.0))?;
            output.baselines = Baselines::from_first(baseline);
        }
        Ok(output)
    }

    /// A child keeps its heights for one width, but a grid finds baselines at another.
    fn heights(&mut self, id: NodeId, sizing: &Sizing, width: f32) -> Result<Heights, Exceeded> {
        if !self.has_baselines {
            return self.scene.box_heights(id, sizing, width);
        }
        let key = (id, [width, sizing.edges[0], sizing.edges[1]].map(f32::to_bits));
        if let Some(&known) = self.scene.layout.heights.get(&key) {
            return Ok(known);
        }
        let found = self.scene.box_heights(id, sizing, width)?;
        self.scene.hold_scratch(2 * size_of_val(&(key, found)))?;
        self.scene.layout.heights.insert(key, found);
        Ok(found)
    }

    fn child(&self, id: taffy::NodeId) -> Child<'_> {
        let item = &self.scene.layout.items[usize::from(id)];
        Child { node: &self.scene.nodes[item.id], item, host: &self.scene.nodes[self.id] }
    }
}

fn choose([least, most]: [f32; 2], available: AvailableSpace) -> f32 {
    match available {
        AvailableSpace::MinContent => least,
        AvailableSpace::MaxContent => most,
        AvailableSpace::Definite(room) => fit([least, most], tame(room)),
    }
}

fn tame(size: f32) -> f32 {
    within(size, 0.0, MAX_BOX)
}

impl TraversePartialTree for Run<'_> {
    type ChildIter<'a>
        = Map<Range<usize>, fn(usize) -> taffy::NodeId>
    where
        Self: 'a;

    fn child_ids(&self, _: taffy::NodeId) -> Self::ChildIter<'_> {
        self.items.clone().map(taffy::NodeId::from)
    }

    fn child_count(&self, _: taffy::NodeId) -> usize {
        self.items.len()
    }

    fn get_child_id(&self, _: taffy::NodeId, index: usize) -> taffy::NodeId {
        (self.items.start + index).into()
    }
}

impl LayoutPartialTree for Run<'_> {
    type CoreContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, _: taffy::NodeId) -> &taffy::Style {
        &self.style
    }

    fn set_unrounded_layout(&mut self, id: taffy::NodeId, layout: &taffy::Layout) {
        let item = &mut self.scene.layout.items[usize::from(id)];
        item.at = [layout.location.x, layout.location.y].map(|at| within(at, -MAX_BOX, MAX_BOX));
        item.size = [layout.size.width, layout.size.height].map(tame);
    }

    fn compute_child_layout(&mut self, id: taffy::NodeId, input: LayoutInput) -> LayoutOutput {
        if self.failure.is_none() {
            match self.answer(id.into(), &input) {
                Ok(output) => return output,
                Err(exceeded) => self.failure = Some(exceeded),
            }
        }
        LayoutOutput::DEFAULT
    }
}

impl LayoutFlexboxContainer for Run<'_> {
    type FlexboxContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = Child<'a>
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, _: taffy::NodeId) -> &taffy::Style {
        &self.style
    }

    fn get_flexbox_child_style(&self, id: taffy::NodeId) -> Child<'_> {
        self.child(id)
    }
}

impl LayoutGridContainer for Run<'_> {
    type GridContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type GridItemStyle<'a>
        = Child<'a>
    where
        Self: 'a;

    fn get_grid_container_style(&self, _: taffy::NodeId) -> &taffy::Style {
        &self.style
    }

    fn get_grid_child_style(&self, id: taffy::NodeId) -> Child<'_> {
        self.child(id)
    }
}
