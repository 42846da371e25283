//! Refuses a grid that taffy would silently cut short, or take too long over without a pause.

use lanai_budget::{Exceeded, Limit};

use crate::Scene;
use crate::tree::NodeId;

/// The most columns, or rows, that taffy lays out.
const MAX_TRACKS: usize = 10_000;
/// Taffy may take the square of an item's span to share its size among tracks.
const MAX_SQUARED_SPANS: usize = 2 * MAX_TRACKS * MAX_TRACKS;

impl Scene {
    /// Fills a grid as taffy is about to, but paying as it goes, to learn how many rows that takes.
    pub(super) fn check_grid(&self, id: NodeId, start: usize) -> Result<(), Exceeded> {
        let budget = &self.budget;
        let spans = || {
            self.layout.items[start..]
                .iter()
                .map(|item| self.nodes[item.id].layout().span.map(|n| n as usize))
        };
        let mut tracks =
            self.nodes[id].layout().tracks.each_ref().map(|it| it.as_ref().map_or(0, |it| it.len()));
        let mut squared = 0_usize;
        for span in spans() {
            tracks = [tracks[0].max(span[0]), tracks[1].max(span[1])];
            squared = span.iter().fold(squared, |sum, &n| sum.saturating_add(n.saturating_mul(n)));
        }
        let [columns, rows] = tracks;
        budget.at_most(Limit::GridTracks, columns.max(rows), MAX_TRACKS)?;
        budget.at_most(Limit::GridSpans, squared, MAX_SQUARED_SPANS)?;
        budget.charge((columns + rows) as u64)?;

        // Items go in order and never back up, so a column is free from some row down.
        let mut free_from = vec![0; columns];
        let (mut row, mut column) = (0, 0);
        for [across, down] in spans() {
            let mut run = 0;
            while run < across {
                if column == columns {
                    (row, column, run) = (row + 1, 0, 0);
                }
                budget.charge(1)?;
                run = if free_from[column] <= row { run + 1 } else { 0 };
                column += 1;
            }
            budget.at_most(Limit::GridTracks, row + down, MAX_TRACKS)?;
            budget.charge(down as u64)?;
            free_from[column - across..column].fill(row + down);
        }
        Ok(())
    }
}
