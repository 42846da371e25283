//! A grid's tracks, and the refusal of one that taffy would silently cut short or take too long over.

use lanai_budget::{Budget, Exceeded, Limit};
use rustc_hash::FxHashSet;

use super::sizing::greater;
use crate::tree::NodeId;
use crate::{Scene, Track};

/// The most columns, or rows, that taffy lays out.
const MAX_TRACKS: usize = 10_000;
/// Taffy may take the square of an item's span to share its size among tracks.
const MAX_SQUARED_SPANS: usize = 2 * MAX_TRACKS * MAX_TRACKS;
/// Taffy visits every track once for each different `minmax` on its axis.
const MAX_RANGES: usize = 1000;

/// Which tracks a child covers, by axis.
#[derive(Clone, Copy)]
struct Cell {
    start: [Option<usize>; 2],
    span: [usize; 2],
}

impl Scene {
    /// The columns and rows of a grid whose content box is `whole`, with any repeat written out.
    pub(super) fn grid_tracks(
        &self,
        id: NodeId,
        first_item: usize,
        whole: [Option<f32>; 2],
    ) -> Result<[Vec<Track>; 2], Exceeded> {
        let cells = self.layout.items[first_item..].iter().map(|item| {
            let style = self.nodes[item.id].layout();
            Cell {
                start: style.start.map(|line| usize::from(line).checked_sub(1)),
                span: style.span.map(|span| span as usize),
            }
        });
        let style = self.nodes[id].layout();
        let mut tracks = [Vec::new(), Vec::new()];
        for (axis, given) in style.tracks.iter().enumerate() {
            let gap = style.gap[axis].resolve(whole[axis]).unwrap_or(0.0);
            let wanted = || {
                let spans = cells.clone().fold(0_usize, |sum, cell| sum.saturating_add(cell.span[axis]));
                cells.clone().map(|cell| cell.end(axis)).fold(spans, usize::max)
            };
            tracks[axis] =
                write_out(given.as_deref().map_or(&[], |it| it), whole[axis], gap, wanted, &self.budget)?;
            pay_for_ranges(&tracks[axis], whole[axis], &self.budget)?;
        }
        check(tracks.each_ref().map(Vec::len), cells, &self.budget)?;
        Ok(tracks)
    }
}

impl Cell {
    /// How many tracks the grid must have for it.
    fn end(&self, axis: usize) -> usize {
        self.start[axis].unwrap_or(0).saturating_add(self.span[axis])
    }
}

/// Repeats as often as fits in `room`, but for `AutoFit` no more often than gives the tracks that are `wanted`.
fn write_out(
    given: &[Track],
    room: Option<f32>,
    gap: f32,
    wanted: impl Fn() -> usize,
    budget: &Budget,
) -> Result<Vec<Track>, Exceeded> {
    let found = given.iter().enumerate().find_map(|(at, track)| match track {
        Track::AutoFill(repeated) | Track::AutoFit(repeated) if !repeated.is_empty() => Some((at, repeated)),
        _ => None,
    });
    let Some((at, repeated)) = found else { return Ok(given.to_vec()) };
    let (before, after) = (&given[..at], &given[at + 1..]);
    let length =
        |tracks: &[Track]| tracks.iter().map(|it| it.fixed_length(room).unwrap_or(0.0) + gap).sum::<f32>();
    let spare = room.map_or(0.0, |room| room + gap - length(before) - length(after));
    let mut times = (spare / greater(length(repeated), 1.0)) as usize;
    if matches!(given[at], Track::AutoFit(_)) {
        times = times.min(wanted().saturating_sub(at).div_ceil(repeated.len()));
    }
    let count = times.max(1).saturating_mul(repeated.len());
    budget.at_most(Limit::GridTracks, count, MAX_TRACKS)?;
    Ok(before.iter().chain(repeated.iter().cycle().take(count)).chain(after).cloned().collect())
}

fn pay_for_ranges(tracks: &[Track], room: Option<f32>, budget: &Budget) -> Result<(), Exceeded> {
    let range = |track: &Track| match track {
        Track::MinMax(ends) => Some(ends.each_ref().map(|end| end.fixed_length(room).map(f32::to_bits))),
        _ => None,
    };
    let ranges = tracks.iter().filter_map(range).collect::<FxHashSet<_>>().len();
    budget.at_most(Limit::GridTracks, ranges, MAX_RANGES)?;
    budget.charge((ranges * tracks.len() / 16) as u64)
}

/// Fills a grid as taffy is about to, but paying as it goes, to learn how many tracks that takes.
fn check(
    mut tracks: [usize; 2],
    cells: impl Iterator<Item = Cell> + Clone,
    budget: &Budget,
) -> Result<(), Exceeded> {
    let (mut squared, mut has_starts) = (0_usize, false);
    for cell in cells.clone() {
        tracks = [0, 1].map(|axis| tracks[axis].max(cell.end(axis)));
        squared = cell.span.iter().fold(squared, |sum, &n| sum.saturating_add(n.saturating_mul(n)));
        has_starts |= cell.start != [None; 2];
    }
    let [columns, rows] = tracks;
    budget.at_most(Limit::GridTracks, columns.max(rows), MAX_TRACKS)?;
    budget.at_most(Limit::GridSpans, squared, MAX_SQUARED_SPANS)?;
    budget.charge((columns + rows) as u64)?;
    if has_starts {
        fill_around_starts(columns, cells, budget)
    } else {
        fill_in_order(columns, cells, budget)
    }
}

/// Items go in order and never back up, so a column is free from some row down.
fn fill_in_order(columns: usize, cells: impl Iterator<Item = Cell>, budget: &Budget) -> Result<(), Exceeded> {
    let mut free_from = vec![0; columns];
    let (mut row, mut column) = (0, 0);
    for Cell { span: [across, down], .. } in cells {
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

/// CSS places the items that name a row and a column, then those that name a row, and then the rest in order.
fn fill_around_starts(
    mut columns: usize,
    cells: impl Iterator<Item = Cell> + Clone,
    budget: &Budget,
) -> Result<(), Exceeded> {
    let (mut taken, mut held) = (FxHashSet::<[u16; 2]>::default(), budget.lease(0)?);
    let turn = |cell: &Cell| match cell.start {
        [Some(_), Some(_)] => 0,
        [None, Some(_)] => 1,
        [_, None] => 2,
    };
    let mut cursor = [0, 0];
    for cell in (0..3).flat_map(|now| cells.clone().filter(move |cell| turn(cell) == now)) {
        let Cell { start, span: [across, down] } = cell;
        let covered = |[x, y]: [usize; 2]| {
            (y..y + down).flat_map(move |y| (x..x + across).map(move |x| [x as u16, y as u16]))
        };
        let mut at = match start {
            [column, Some(row)] => [column.unwrap_or(0), row],
            [Some(column), None] => [column, cursor[1] + usize::from(column < cursor[0])],
            [None, None] => cursor,
        };
        loop {
            if start == [None; 2] && at[0] + across > columns {
                at = [0, at[1] + 1];
            }
            budget.at_most(Limit::GridTracks, (at[0] + across).max(at[1] + down), MAX_TRACKS)?;
            budget.charge((across * down) as u64)?;
            held.resize(4 * size_of::<[u16; 2]>() * (taken.len() + across * down))?;
            if turn(&cell) == 0 || !covered(at).any(|it| taken.contains(&it)) {
                break;
            }
            at[usize::from(start[0].is_some())] += 1;
        }
        taken.extend(covered(at));
        columns = columns.max(at[0] + across);
        if start[1].is_none() {
            cursor = [at[0] + across, at[1]];
        }
    }
    Ok(())
}
