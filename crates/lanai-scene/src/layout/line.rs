//! The shortest path: a row or column of plain boxes, of which none shrinks or grows into a limit.
//!
//! Each child's size then follows from its own answers and from one sum over them all, so two walks arrange the
//! line, and nothing is stored between them. `MAIN` is the axis that the line runs along.

use lanai_budget::Exceeded;

use super::flexing::spread;
use super::measure::Heights;
use super::place::Placement;
use super::sizing::{fit, greater, lean, lesser};
use super::stack::Space;
use crate::style::{MAX_BOX, PlainBox, within};
use crate::tree::{Content, Cursor, Node, NodeId};
use crate::{Align, Justify, Scene};

/// A line whose lengths have been added up.
#[derive(Clone, Copy)]
pub(super) struct Line {
    space: Space,
    align: Align,
    /// Its length, with gaps, before any child grows, and how much less that is with every scroll collapsed.
    length: f64,
    collapsible: f64,
    /// What a child gains for each unit of its `grow`.
    growth: f64,
    /// Where the next child's margin starts, and the space after it.
    cursor: f64,
    spacing: f64,
}

/// What a line reads of one child.
#[derive(Clone, Copy)]
struct Child {
    id: NodeId,
    plain: PlainBox,
    align: Align,
    grow: f32,
}

impl Child {
    #[inline(always)]
    fn new(id: NodeId, node: &Node, align: Align) -> Option<Self> {
        let style = node.layout();
        let plain =
            style.plain.filter(|_| !matches!(node.content, Content::Image(_) | Content::Overlay { .. }))?;
        Some(Self { id, plain, align: style.align_self.unwrap_or(align), grow: style.grow })
    }

    #[inline(always)]
    fn clamp(&self, axis: usize, size: f32) -> f32 {
        greater(lesser(size, self.plain.ceiling[axis]), self.plain.floor[axis])
    }

    /// Its length along the line, from the one that it has before it grows.
    #[inline(always)]
    fn grown(&self, length: f32, line: &Line) -> f32 {
        if line.growth > 0.0 {
            (f64::from(length) + line.growth * f64::from(self.grow)) as f32
        } else {
            length
        }
    }
}

impl Scene {
    /// The axis that a container's line runs along, if its own style lets it take this path.
    #[inline(always)]
    pub(super) fn line_axis(&self, id: NodeId) -> Option<usize> {
        let node = &self.nodes[id];
        let style = node.layout();
        if style.wrap || style.align == Some(Align::Baseline) || node.is_rtl() || !self.layout.short_paths {
            return None;
        }
        match node.content {
            Content::Row => Some(0),
            Content::Grid => None,
            _ => Some(1),
        }
    }

    /// The first walk. It gives up on a child that is not plain, or on a line that needs more than simple growth.
    #[inline(always)]
    pub(super) fn line<const MAIN: usize>(
        &mut self,
        id: NodeId,
        space: Space,
    ) -> Result<Option<Line>, Exceeded> {
        let node = &self.nodes[id];
        let (align, justify, is_scroll) =
            (node.layout().align.unwrap_or_default(), node.layout().justify, node.is_scroll());
        let (mut length, mut collapsible, mut shares, mut count) = (0.0, 0.0, 0.0, 0_usize);
        let (mut may_shrink, mut has_limits) = (false, false);
        let mut children = Cursor::new(&self.nodes, id);
        while let Some(id) = children.next(&self.nodes) {
            let node = &self.nodes[id];
            let Some(child) = Child::new(id, node, align) else {
                if node.flows() {
                    return self.budget.charge(children.steps).map(|()| None);
                }
                continue;
            };
            let (shrinks, plain) = (node.layout().shrink > 0.0, &child.plain);
            let size = if MAIN == 0 {
                may_shrink |= shrinks;
                self.natural_width(&child)?
            } else {
                let width = self.width_across(&child, space.width)?;
                let Heights { least, natural } = self.plain_heights(&child, width)?;
                if least != natural {
                    collapsible += f64::from(natural - least);
                }
                // With no limits of its own, a child shrinks no further than its content can.
                may_shrink |= shrinks && (least != natural || self.nodes[id].layout().is_sized);
                natural
            };
            if child.grow > 0.0 {
                shares += f64::from(child.grow);
                has_limits |= plain.floor[MAIN] > plain.edges[MAIN] || plain.ceiling[MAIN] < MAX_BOX;
            }
            (length, count) = (length + f64::from(size + plain.margins[MAIN]), count + 1);
        }
        self.budget.charge(children.steps)?;

        let spacing = f64::from(self.gap(id, MAIN, space));
        length += spacing * count.saturating_sub(1) as f64;
        let mut line = Line { space, align, length, collapsible, growth: 0.0, cursor: 0.0, spacing };
        let Some(room) = (if MAIN == 0 { Some(space.width) } else { space.height }) else {
            return Ok(Some(line));
        };
        let spare = f64::from(room) - length;
        if spare.abs() <= f64::from(room * f32::EPSILON) {
            return Ok(Some(line));
        }
        if spare > 0.0 && shares > 0.0 {
            line.growth = spare / shares;
            return Ok((shares >= 1.0 && !has_limits).then_some(line));
        }
        if spare < 0.0 && may_shrink && !is_scroll {
            return Ok(None);
        }
        if let Some(justify) = justify.filter(|&it| it != Justify::Start && (spare > 0.0 || !is_scroll)) {
            let (first, between) = spread(justify, spare, count);
            (line.cursor, line.spacing) = (first, spacing + between);
        }
        Ok(Some(line))
    }

    /// The heights of a container's content, unless it needs another path.
    #[inline(always)]
    pub(super) fn line_heights(&mut self, id: NodeId, space: Space) -> Result<Option<Heights>, Exceeded> {
        match self.line_axis(id) {
            Some(0) => self.row_heights(id, space),
            Some(_) => Ok(self.line::<1>(id, space)?.map(|line| Heights {
                least: (line.length - line.collapsible) as f32,
                natural: line.length as f32,
            })),
            None => Ok(None),
        }
    }

    #[inline(always)]
    fn row_heights(&mut self, id: NodeId, space: Space) -> Result<Option<Heights>, Exceeded> {
        let Some(line) = self.line::<0>(id, space)? else { return Ok(None) };
        let (mut tallest, mut children) = (Heights::default(), Cursor::new(&self.nodes, id));
        while let Some(id) = children.next(&self.nodes) {
            let Some(child) = Child::new(id, &self.nodes[id], line.align) else { continue };
            let width = child.grown(self.natural_width(&child)?, &line);
            let outer = self.plain_heights(&child, width)?.map(|height| height + child.plain.margins[1]);
            tallest = Heights {
                least: greater(outer.least, tallest.least),
                natural: greater(outer.natural, tallest.natural),
            };
        }
        Ok(Some(tallest))
    }

    /// One step of the second walk. A child that is not in flow has no place in the line.
    #[inline(always)]
    pub(super) fn next_in_line<const MAIN: usize>(
        &mut self,
        id: NodeId,
        line: &mut Line,
        corner: [f32; 2],
    ) -> Result<Option<Placement>, Exceeded> {
        let Some(child) = Child::new(id, &self.nodes[id], line.align) else { return Ok(None) };
        let (plain, space) = (&child.plain, line.space);
        let stretches = child.align == Align::Stretch;
        let (size, room, is_definite) = if MAIN == 0 {
            let (width, room) = (child.grown(self.natural_width(&child)?, line), space.height.unwrap_or(0.0));
            let mut height = room - plain.margins[1];
            if !stretches {
                let Heights { least, natural } = self.plain_heights(&child, width)?;
                height = fit([least, natural], height);
            }
            ([width, child.clamp(1, height)], room, stretches)
        } else {
            let width = self.width_across(&child, space.width)?;
            (
                [width, child.grown(self.plain_heights(&child, width)?.natural, line)],
                space.width,
                space.is_definite,
            )
        };
        let cross = 1 - MAIN;
        let along = corner[MAIN] + (line.cursor as f32 + plain.first_margin[MAIN]);
        line.cursor += f64::from(size[MAIN] + plain.margins[MAIN]) + line.spacing;
        let mut across = plain.first_margin[cross];
        if !stretches {
            across += (room - size[cross] - plain.margins[cross]) * lean(child.align);
        }
        let at = if MAIN == 0 { [along, corner[1] + across] } else { [corner[0] + across, along] };
        Ok(Some(Placement { at, size, basis: space.width, is_definite: is_definite || plain.is_fixed[1] }))
    }

    #[inline(always)]
    fn natural_width(&mut self, child: &Child) -> Result<f32, Exceeded> {
        if child.plain.is_fixed[0] {
            return Ok(child.plain.floor[0]);
        }
        Ok(child.clamp(0, self.content_widths(child.id)?[1] + child.plain.edges[0]))
    }

    /// Its width in a column.
    #[inline(always)]
    fn width_across(&mut self, child: &Child, room: f32) -> Result<f32, Exceeded> {
        let mut width = room - child.plain.margins[0];
        if child.align != Align::Stretch && !child.plain.is_fixed[0] {
            let [least, most] = self.content_widths(child.id)?;
            width = fit([least + child.plain.edges[0], most + child.plain.edges[0]], width);
        }
        Ok(child.clamp(0, width))
    }

    #[inline(always)]
    fn plain_heights(&mut self, child: &Child, width: f32) -> Result<Heights, Exceeded> {
        if child.plain.is_fixed[1] {
            return Ok(Heights::exactly(child.plain.floor[1]));
        }
        let heights = self.content_heights(child.id, within(width - child.plain.edges[0], 0.0, MAX_BOX))?;
        Ok(heights.map(|height| child.clamp(1, height + child.plain.edges[1])))
    }
}
