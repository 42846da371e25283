//! Rules out that a child's new content widths move its siblings, so that a row or grid need not be arranged again.

use lanai_budget::Exceeded;
use rustc_hash::FxHashMap;

use super::sizing::{Sizing, greater, lesser};
use crate::tree::{Content, Cursor, Flags, Node, NodeId};
use crate::{Align, Length, Scene, Track};

/// What a grid with many cells learns about its columns. It holds until the grid is next laid out.
pub(crate) struct Columns {
    /// Widths that some cell has, by the bits of the left and width that a column gives its cells.
    widest: FxHashMap<[u32; 2], [f32; 2]>,
    /// Whether no column is wider than its share for any reason but a cell's least width.
    are_shares: bool,
}

/// What a change of one child's widths means to its host.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    None,
    /// Its children stay as they are, but it may want another width.
    Widths,
    Arrangement,
}

impl Scene {
    /// For a child whose content's widths were `before`.
    pub(super) fn effect_of_widths(&mut self, id: NodeId, before: [f32; 2]) -> Result<Effect, Exceeded> {
        let node = &self.nodes[id];
        let (style, host) = (node.layout(), &self.nodes[node.host]);
        let sizing = Sizing::new(node, [None; 2]);
        if sizing.is_unusual || style.padding.is_relative() || has_percent_width(node) {
            return Ok(Effect::Arrangement);
        }
        let [before, after] = [before, node.answers.widths].map(|it| it.map(|width| width + sizing.edges[0]));
        Ok(match host.content {
            Content::Row => {
                // Content only sets how far a child with a fixed basis can shrink.
                let basis =
                    if style.basis == Length::Auto { sizing.size[0] } else { style.basis.resolve(None) };
                let [old, new] = [before, after].map(|[least, _]| match sizing.min[0] {
                    Some(_) => 0.0,
                    None => sizing.size[0].map_or(least, |width| lesser(least, width)),
                });
                let is_loose = |basis| greater(old, new) < basis && basis <= node.rect.w;
                match basis {
                    Some(basis) if old != new && !is_loose(basis) => Effect::Arrangement,
                    Some(_) if style.basis == Length::Auto => Effect::None,
                    Some(_) => Effect::Widths,
                    None => Effect::Arrangement,
                }
            }
            Content::Grid if sizing.size[0].is_some() => Effect::None,
            Content::Grid if host.is(Flags::INDEXED) && fills_one_column(node) => {
                self.effect_in_column(id, before, after)?
            }
            _ => Effect::Arrangement,
        })
    }

    /// A column is sized by its widest cell, so it rarely cares about any other.
    fn effect_in_column(
        &mut self,
        id: NodeId,
        before: [f32; 2],
        after: [f32; 2],
    ) -> Result<Effect, Exceeded> {
        let grid = self.nodes[id].host;
        if !self.layout.columns.contains_key(&grid) {
            let columns = self.survey_columns(grid, id)?;
            self.layout.columns.insert(grid, columns);
        }
        let (node, Some(columns)) = (&self.nodes[id], self.layout.columns.get_mut(&grid)) else {
            return Ok(Effect::Arrangement);
        };
        let widest = columns.widest.get(&column_of(node)).copied().unwrap_or_default();
        let is_hidden = |end: usize| {
            before[end] == after[end] || (before[end] < widest[end] && after[end] <= widest[end])
        };
        if is_hidden(0) && is_hidden(1) {
            return Ok(Effect::None);
        }
        // This cell may have been the widest.
        columns.widest.remove(&column_of(node));
        let fits = before[0] == after[0] || greater(before[0], after[0]) < node.rect.w - 1.0;
        Ok(if columns.are_shares && fits { Effect::Widths } else { Effect::Arrangement })
    }

    /// Leaves out the cell that has `changed`.
    fn survey_columns(&self, grid: NodeId, changed: NodeId) -> Result<Columns, Exceeded> {
        let tracks = self.nodes[grid].layout().tracks[0].as_deref().map_or(&[][..], |it| it);
        let mut columns = Columns {
            widest: FxHashMap::default(),
            are_shares: !tracks.is_empty() && tracks.iter().all(is_share),
        };
        let mut cells = Cursor::new(&self.nodes, grid);
        while let Some(id) = cells.next(&self.nodes) {
            let node = &self.nodes[id];
            columns.are_shares &= node.layout().span[0] == 1 && node.layout().start == [0; 2];
            if id != changed && node.is(Flags::HAS_WIDTHS) && fills_one_column(node) {
                let edges = Sizing::new(node, [None; 2]).edges[0];
                let widest = columns.widest.entry(column_of(node)).or_default();
                *widest = [0, 1].map(|end| greater(widest[end], node.answers.widths[end] + edges));
            }
        }
        self.budget.charge(cells.steps)?;
        Ok(columns)
    }
}

fn has_percent_width(node: &Node) -> bool {
    let style = node.layout();
    [style.size[0], style.min[0], style.max[0], style.basis].iter().any(|it| matches!(it, Length::Percent(_)))
}

/// Whether a cell is as wide as one column, and asks of it just what its content does.
fn fills_one_column(node: &Node) -> bool {
    let style = node.layout();
    node.flows()
        && node.rect.w > 0.0
        && style.span[0] == 1
        && [style.size[0], style.min[0], style.max[0], style.inset[0], style.inset[2]] == [Length::Auto; 5]
        && style.justify_self.is_none_or(|it| it == Align::Stretch)
        && [0, 2].iter().all(|&side| !style.auto_margin[side] && style.margin.get(side) == Length::Px(0.0))
        && !style.padding.is_relative()
        && !Sizing::new(node, [None; 2]).is_unusual
        // A cell that its padding props open is wider than its column.
        && node.content_box().w > 0.0
}

fn column_of(node: &Node) -> [u32; 2] {
    [node.rect.x, node.rect.w].map(f32::to_bits)
}

fn is_share(track: &Track) -> bool {
    match track {
        Track::Px(_) | Track::Percent(_) | Track::Fr(_) => true,
        Track::MinMax(ends) => ends.iter().all(is_share),
        Track::AutoFill(tracks) | Track::AutoFit(tracks) => tracks.iter().all(is_share),
        _ => false,
    }
}
