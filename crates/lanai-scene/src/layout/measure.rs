//! The two questions that a box answers about its content: its widths, and its heights at a width.

use lanai_budget::Exceeded;

use super::sizing::{MAX_BOX, Ratio, Sizing, fit, greater, is_wrapping_column, lesser};
use super::stack::Space;
use crate::style::{round_up, within};
use crate::tree::{Content, Cursor, Flags, NodeId};
use crate::{Length, Scene};

/// A scroll asks for no more height than this. It is beyond any screen, and keeps flexing exact.
const MAX_SCROLL_HEIGHT: f32 = 65_536.0;

/// What a node last said about its content box. Its flags tell which parts hold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Answers {
    /// Min-content and max-content.
    pub(super) widths: [f32; 2],
    /// The width that `heights` are for.
    pub(super) at: f32,
    pub(super) heights: Heights,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Heights {
    /// With every scroll in it collapsed.
    pub least: f32,
    pub natural: f32,
}

impl Heights {
    #[inline]
    pub(super) fn exactly(height: f32) -> Self {
        Self { least: height, natural: height }
    }

    #[inline]
    pub(super) fn map(self, change: impl Fn(f32) -> f32) -> Self {
        Self { least: change(self.least), natural: change(self.natural) }
    }
}

impl Scene {
    /// The min-content and max-content widths of a node's content.
    #[inline]
    pub(super) fn content_widths(&mut self, id: NodeId) -> Result<[f32; 2], Exceeded> {
        let node = &self.nodes[id];
        if node.is(Flags::HAS_WIDTHS) { Ok(node.answers.widths) } else { self.measure_widths(id) }
    }

    fn measure_widths(&mut self, id: NodeId) -> Result<[f32; 2], Exceeded> {
        self.work.measured += 1;
        let node = &self.nodes[id];
        let [least, most] = match node.content {
            Content::Grid => self.grid_widths(id)?,
            Content::Scroll => [0.0, self.flex_widths(id)?[1]],
            Content::Column | Content::Overlay { .. } if node.layout().wrap => {
                self.wrapped_column_widths(id)?
            }
            Content::Row | Content::Column | Content::Overlay { .. } => self.flex_widths(id)?,
            _ => self.leaf_widths(id)?,
        };
        let least = tidy(least);
        let node = &mut self.nodes[id];
        node.answers.widths = [least, greater(least, tidy(most))];
        node.flags |= Flags::HAS_WIDTHS;
        Ok(node.answers.widths)
    }

    /// The heights of a node's content when it is this wide.
    #[inline(always)]
    pub(super) fn content_heights(&mut self, id: NodeId, width: f32) -> Result<Heights, Exceeded> {
        if self.keep_heights_for(id, width) {
            Ok(self.nodes[id].answers.heights)
        } else {
            self.measure_heights(id, width)
        }
    }

    /// Whether a node's heights are for this width. If not, they are dropped.
    #[inline(always)]
    pub(super) fn keep_heights_for(&mut self, id: NodeId, width: f32) -> bool {
        let node = &mut self.nodes[id];
        if !node.is(Flags::HAS_HEIGHTS) {
            return false;
        }
        let Answers { at, widths: [_, unwrapped], .. } = node.answers;
        let is_unwrapped_text = node.is(Flags::HAS_WIDTHS) && matches!(node.content, Content::Text(_));
        if at == width || (is_unwrapped_text && lesser(at, width) >= unwrapped) {
            node.answers.at = width;
            return true;
        }
        node.flags -= Flags::HAS_HEIGHTS;
        let host = node.host;
        if self.nodes[host].is(Flags::HAS_HEIGHTS) {
            self.nodes[id].flags |= Flags::VOLATILE;
        }
        false
    }

    fn measure_heights(&mut self, id: NodeId, width: f32) -> Result<Heights, Exceeded> {
        self.work.measured += 1;
        let mut heights = if self.nodes[id].content.is_container() {
            let (start, space) = (self.layout.items.len(), Space { width, height: None, is_definite: false });
            match self.line_heights(id, space)? {
                Some(heights) => heights,
                None => {
                    let heights = self.arrange(id, space)?.heights;
                    self.layout.items.truncate(start);
                    heights
                }
            }
        } else {
            Heights::exactly(self.leaf_height(id, width)?)
        };
        if self.nodes[id].is_scroll() {
            let natural = heights.natural + self.scrolls[&id].virtual_height() as f32;
            heights = Heights { least: 0.0, natural: lesser(natural, MAX_SCROLL_HEIGHT) };
        }
        Ok(self.remember_heights(id, width, heights))
    }

    #[inline]
    pub(super) fn remember_heights(&mut self, id: NodeId, width: f32, heights: Heights) -> Heights {
        let node = &mut self.nodes[id];
        node.answers.at = width;
        node.answers.heights = heights.map(tidy);
        node.flags |= Flags::HAS_HEIGHTS;
        node.answers.heights
    }

    /// The widths of a border box whose `w` is left open, given its height if that is settled.
    #[inline]
    pub(super) fn box_widths(
        &mut self,
        id: NodeId,
        sizing: &Sizing,
        height: Option<f32>,
    ) -> Result<[f32; 2], Exceeded> {
        if sizing.is_unusual {
            return self.unusual_widths(id, sizing, height);
        }
        Ok(self.content_widths(id)?.map(|width| width + sizing.edges[0]))
    }

    #[inline(never)]
    fn unusual_widths(
        &mut self,
        id: NodeId,
        sizing: &Sizing,
        height: Option<f32>,
    ) -> Result<[f32; 2], Exceeded> {
        let mut widths = self.content_widths(id)?;
        if let Some(height) = height.filter(|_| is_wrapping_column(&self.nodes[id])) {
            widths[1] =
                greater(widths[0], tidy(self.wrapped_column_width_at(id, sizing.own_inner(1, height))?));
        }
        let widths = widths.map(|width| width * sizing.zoom + sizing.edges[0]);
        if sizing.ratio == Ratio::None {
            return Ok(widths);
        }
        let transfer = |height| sizing.transfer(0, height).unwrap_or(0.0);
        let yields_to_content = matches!(sizing.ratio, Ratio::Box(_)) && sizing.min[0].is_none();
        Ok(match height.or(sizing.fixed(1)) {
            Some(height) if yields_to_content => [greater(transfer(height), widths[0]); 2],
            Some(height) => [transfer(height); 2],
            None => widths.map(|width| fit([transfer(sizing.floor(1)), transfer(sizing.max[1])], width)),
        })
    }

    /// The heights of a border box of this width whose `h` is left open.
    #[inline(always)]
    pub(super) fn box_heights(
        &mut self,
        id: NodeId,
        sizing: &Sizing,
        width: f32,
    ) -> Result<Heights, Exceeded> {
        if sizing.is_unusual {
            return self.unusual_heights(id, sizing, width);
        }
        Ok(self.content_heights(id, sizing.inner(0, width))?.map(|height| height + sizing.edges[1]))
    }

    #[inline(never)]
    fn unusual_heights(&mut self, id: NodeId, sizing: &Sizing, width: f32) -> Result<Heights, Exceeded> {
        let heights = self.content_heights(id, sizing.own_inner(0, width))?;
        let heights = heights.map(|height| height * sizing.zoom + sizing.edges[1]);
        if sizing.ratio == Ratio::None {
            return Ok(heights);
        }
        let yields_to_content = matches!(sizing.ratio, Ratio::Box(_)) && sizing.min[1].is_none();
        // A `max_w` limits the height too, by way of the shape.
        let most =
            sizing.transfer(1, sizing.max[0]).filter(|_| sizing.max[0] < MAX_BOX && sizing.size[0].is_none());
        let least =
            if yields_to_content { lesser(heights.least, most.unwrap_or(MAX_BOX)) } else { sizing.edges[1] };
        Ok(Heights::exactly(greater(sizing.transfer(1, width).unwrap_or(0.0), least)))
    }

    /// The width of a box that does not stretch or flex, in this much room.
    #[inline]
    pub(super) fn fitted_width(&mut self, id: NodeId, sizing: &Sizing, room: f32) -> Result<f32, Exceeded> {
        match sizing.fixed(0) {
            Some(width) => Ok(width),
            None => Ok(sizing.clamp(0, fit(self.box_widths(id, sizing, None)?, room - sizing.margins(0)))),
        }
    }

    /// The height of such a box.
    #[inline]
    pub(super) fn fitted_height(
        &mut self,
        id: NodeId,
        sizing: &Sizing,
        width: f32,
        room: f32,
    ) -> Result<f32, Exceeded> {
        match sizing.fixed(1) {
            Some(height) => Ok(height),
            None => Ok(sizing.fit_height(self.box_heights(id, sizing, width)?, room)),
        }
    }

    /// The widths that a box adds to its container's, less its margins.
    pub(super) fn contribution(&mut self, id: NodeId, sizing: &Sizing) -> Result<[f32; 2], Exceeded> {
        let mut widths = match sizing.size[0] {
            Some(width) => [width; 2],
            None => self.box_widths(id, sizing, None)?,
        };
        // An image that is sized in percent can be squeezed to nothing.
        let node = &self.nodes[id];
        let is_percent = |length| matches!(length, Length::Percent(_));
        if matches!(node.content, Content::Image(_))
            && (is_percent(node.layout().size[0]) || is_percent(node.layout().max[0]))
        {
            widths[0] = 0.0;
        }
        Ok(widths.map(|width| sizing.clamp(0, width)))
    }

    /// The content height that a node's own style sets in pixels.
    pub(super) fn fixed_content_height(&self, id: NodeId) -> Option<f32> {
        let sizing = Sizing::new(&self.nodes[id], [None; 2]);
        sizing.fixed(1).map(|height| sizing.own_inner(1, height))
    }

    /// The widths of a row, or of a column in one line, as browsers find them.
    pub(super) fn flex_widths(&mut self, id: NodeId) -> Result<[f32; 2], Exceeded> {
        let node = &self.nodes[id];
        let (is_row, wraps) = (matches!(node.content, Content::Row), node.layout().wrap);
        let gap = f64::from(node.layout().gap[0].resolve(None).unwrap_or(0.0));
        let height = self.fixed_content_height(id);
        let (mut widest, mut total) = ([0.0; 2], [-gap; 2]);
        let mut children = Cursor::new(&self.nodes, id);
        while let Some(child) = children.next(&self.nodes) {
            if !self.nodes[child].flows() {
                continue;
            }
            let sizing = Sizing::new(&self.nodes[child], [None, height]);
            let widths = if is_row {
                self.row_contribution(child, &sizing, height)?
            } else {
                self.contribution(child, &sizing)?
            };
            for (end, width) in widths.into_iter().enumerate() {
                widest[end] = greater(widest[end], width + sizing.margins(0));
                total[end] += f64::from(width + sizing.margins(0)) + gap;
            }
        }
        self.budget.charge(children.steps)?;
        Ok(match (is_row, wraps) {
            (true, false) => total.map(|width| width as f32),
            (true, true) => [widest[0], total[1] as f32],
            (false, _) => widest,
        })
    }

    /// The same as [`contribution`](Self::contribution), in a row whose content may have a fixed height.
    fn row_contribution(
        &mut self,
        id: NodeId,
        sizing: &Sizing,
        height: Option<f32>,
    ) -> Result<[f32; 2], Exceeded> {
        let (style, row) = (self.nodes[id].layout(), self.nodes[self.nodes[id].host].layout());
        let wraps = row.wrap;
        let mut sizing = *sizing;
        if sizing.is_unusual && !wraps && super::stack::stretches(style, &sizing, 1, row.align) {
            sizing.size[1] = height.map(|height| sizing.stretch(1, height));
            if sizing.size[0].is_none() && sizing.size[1].is_some() && is_wrapping_column(&self.nodes[id]) {
                let widths = self.box_widths(id, &sizing, sizing.size[1])?;
                return self.held_to_basis(id, &sizing, widths.map(|width| sizing.clamp(0, width)));
            }
        }
        let widths = self.contribution(id, &sizing)?;
        self.held_to_basis(id, &sizing, widths)
    }

    /// A child that cannot flex from its basis to its contribution stays at its basis.
    #[inline]
    fn held_to_basis(
        &mut self,
        id: NodeId,
        sizing: &Sizing,
        mut widths: [f32; 2],
    ) -> Result<[f32; 2], Exceeded> {
        let style = self.nodes[id].layout();
        if let Some(basis) = style.basis.resolve(None) {
            let (grow, shrink, wraps) =
                (style.grow, style.shrink, self.nodes[self.nodes[id].host].layout().wrap);
            let least = self.least_width(id, sizing, None)?;
            for width in &mut widths[usize::from(wraps)..] {
                if (shrink == 0.0 && basis > *width) || (grow == 0.0 && basis < *width) {
                    *width = greater(sizing.clamp(0, basis), least);
                }
            }
        }
        Ok(widths)
    }

    /// How far a row's child can shrink: its `min_w`, or else CSS's automatic minimum.
    pub(super) fn least_width(
        &mut self,
        id: NodeId,
        sizing: &Sizing,
        height: Option<f32>,
    ) -> Result<f32, Exceeded> {
        if sizing.min[0].is_some() {
            return Ok(sizing.floor(0));
        }
        let [content, _] = self.box_widths(id, sizing, height.filter(|_| sizing.ratio != Ratio::None))?;
        Ok(sizing.clamp(0, lesser(content, sizing.size[0].unwrap_or(MAX_BOX))))
    }
}

#[inline]
fn tidy(size: f32) -> f32 {
    round_up(within(size, 0.0, MAX_BOX))
}
