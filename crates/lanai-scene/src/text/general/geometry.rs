//! Where the characters of a wrapped hard line are, for carets, selections and links.
//!
//! Each method takes `top`: how far down its paragraph the hard line starts.

use std::ops::Range;

use parley::{Affinity, BreakReason, Cluster, Cursor, Line, Selection};

use super::Shaped;
use super::build::SpanIndex;
use crate::Rect;

/// A place between characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::text) struct Place {
    pub byte: usize,
    /// Whether it is shown after the character before it, which matters where lines wrap or directions meet.
    pub upstream: bool,
}

impl Place {
    pub(in crate::text) fn before(byte: usize) -> Self {
        Self { byte, upstream: false }
    }

    pub(in crate::text) fn after(byte: usize) -> Self {
        Self { byte, upstream: true }
    }

    /// The place at a cluster's right or left edge.
    fn beside(cluster: &Cluster<'_, SpanIndex>, right: bool) -> Self {
        let range = cluster.text_range();
        if right == cluster.is_rtl() { Self::before(range.start) } else { Self::after(range.end) }
    }
}

/// Where a place is shown.
#[derive(Clone, Debug, Default)]
pub(in crate::text) struct Caret {
    /// It has no width.
    pub rect: Rect,
    /// The bytes of its line, as it is wrapped.
    pub line: Range<usize>,
    /// The top and bottom of its line, not rounded.
    pub band: Range<f64>,
}

/// The box of some text on one line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub rect: Rect,
    pub baseline: f32,
}

/// A line, and where it is.
pub(super) struct Row<'a> {
    pub line: Line<'a, SpanIndex>,
    /// Where its leftmost cluster starts.
    pub left: f32,
    top: f64,
}

impl Row<'_> {
    /// From parley's coordinates to the paragraph's.
    fn shift(&self) -> f32 {
        self.top.round() as f32 - self.line.metrics().block_min_coord
    }

    pub(super) fn baseline(&self) -> f32 {
        self.line.metrics().baseline + self.shift()
    }

    fn bottom(&self) -> f64 {
        self.top + f64::from(self.line.metrics().line_height)
    }

    fn rect(&self, left: f32, right: f32) -> Rect {
        let it = self.line.metrics();
        let (top, bottom) = (
            it.block_min_coord.min(it.content_block_min_coord),
            it.block_max_coord.max(it.content_block_max_coord),
        );
        Rect::from_edges(left, top + self.shift(), right, bottom + self.shift())
    }

    /// Its clusters from left to right, with their edges.
    pub(super) fn clusters(&self) -> impl Iterator<Item = (Cluster<'_, SpanIndex>, Range<f32>)> {
        self.line.runs().flat_map(|run| run.visual_clusters()).scan(self.left, |x, cluster| {
            let left = std::mem::replace(x, *x + cluster.advance());
            Some((cluster, left..*x))
        })
    }
}

impl Shaped {
    pub(super) fn rows(&self, top: f64) -> impl Iterator<Item = Row<'_>> {
        self.layout.lines().scan(top, |next, line| {
            let top = std::mem::replace(next, *next + f64::from(line.metrics().line_height));
            let hyphen = self.hyphen(&line).filter(|_| self.layout.is_rtl());
            let left = line.metrics().offset + hyphen.map_or(0.0, |(hyphen, _)| hyphen.advance);
            Some(Row { line, left, top })
        })
    }

    /// A point in parley's coordinates, in the middle of the line that is nearest.
    fn to_parley(&self, top: f64, x: f32, y: f64) -> (f32, f32) {
        let row = self.rows(top).enumerate().take_while(|(index, row)| *index == 0 || row.top <= y).last();
        row.map_or((x, 0.0), |(_, Row { line, left, .. })| {
            let metrics = line.metrics();
            (x - left + metrics.offset, (metrics.block_min_coord + metrics.block_max_coord) / 2.0)
        })
    }

    /// The place that is nearest to a point.
    pub(in crate::text) fn place_at(&self, top: f64, x: f32, y: f64) -> Place {
        let (x, y) = self.to_parley(top, x, y);
        let cursor = Cursor::from_point(&self.layout, x, y);
        // A point past the end of a line is before its line break, in either direction.
        match cursor.upstream_cluster(&self.layout) {
            Some(last) if cursor.affinity() == Affinity::Upstream && last.is_hard_line_break() => {
                Place::before(last.text_range().start)
            }
            _ => Place { byte: cursor.index(), upstream: cursor.affinity() == Affinity::Upstream },
        }
    }

    /// The word, or the gap between two, that is nearest to a point.
    pub(in crate::text) fn word_at(&self, top: f64, x: f32, y: f64) -> Range<usize> {
        let (x, y) = self.to_parley(top, x, y);
        Selection::word_from_point(&self.layout, x, y).text_range()
    }

    /// The cluster that a place is shown beside, and whether at its right edge.
    fn anchor(&self, place: Place) -> Option<(Cluster<'_, SpanIndex>, bool)> {
        let before = || Some((Cluster::from_byte_index(&self.layout, place.byte.checked_sub(1)?)?, true));
        let after = || Some((Cluster::from_byte_index(&self.layout, place.byte)?, false));
        let (cluster, at_end) =
            if place.upstream { before().or_else(after) } else { after().or_else(before) }?;
        Some((cluster, at_end != cluster.is_rtl()))
    }

    pub(in crate::text) fn caret(&self, top: f64, place: Place) -> Caret {
        let anchor = self.anchor(place);
        let index = anchor.map_or(0, |(cluster, _)| cluster.path().line_index());
        let Some(row) = self.rows(top).nth(index) else { return Caret::default() };
        let x = anchor.and_then(|(cluster, right)| {
            let (_, edges) = row.clusters().find(|(it, _)| it.path() == cluster.path())?;
            Some(if right { edges.end } else { edges.start })
        });
        let x = x.unwrap_or(row.left);
        Caret { rect: row.rect(x, x), line: row.line.text_range(), band: row.top..row.bottom() }
    }

    /// The place one cluster to the right or left, unless the line ends there.
    pub(in crate::text) fn step(&self, place: Place, right: bool) -> Option<Place> {
        let (cluster, at_right) = self.anchor(place)?;
        let passed = match (at_right == right, right) {
            (false, _) => cluster,
            (true, true) => cluster.next_visual()?,
            (true, false) => cluster.previous_visual()?,
        };
        (passed.path().line_index() == cluster.path().line_index()).then(|| Place::beside(&passed, right))
    }

    /// Visits the boxes of a range of bytes: one for each stretch of a line. A line break takes a little room.
    ///
    /// A range that goes past the text takes in a line break there.
    pub(in crate::text) fn areas(&self, top: f64, range: Range<usize>, mut visit: impl FnMut(Area)) {
        for row in self.rows(top) {
            let line = row.line.text_range();
            if line.end < range.start || line.start >= range.end {
                continue;
            }
            let (mut stretches, mut edges) = (Vec::<Range<f32>>::new(), row.left..row.left);
            let mut has_break = row.line.break_reason() == BreakReason::None && range.end > line.end;
            for (cluster, x) in row.clusters() {
                edges.end = x.end;
                if range.contains(&cluster.text_range().start) {
                    has_break |= cluster.is_hard_line_break();
                    match stretches.last_mut() {
                        Some(last) if last.end == x.start => last.end = x.end,
                        _ => stretches.push(x),
                    }
                }
            }
            if has_break {
                let metrics = row.line.metrics();
                let width = (metrics.content_block_max_coord - metrics.content_block_min_coord) / 4.0;
                match (self.layout.is_rtl(), &mut stretches[..]) {
                    (false, [.., last]) if last.end == edges.end => last.end += width,
                    (true, [first, ..]) if first.start == edges.start => first.start -= width,
                    (false, _) => stretches.push(edges.end..edges.end + width),
                    (true, _) => stretches.push(edges.start - width..edges.start),
                }
            }
            stretches
                .into_iter()
                .filter(|x| x.end > x.start)
                .for_each(|x| visit(Area { rect: row.rect(x.start, x.end), baseline: row.baseline() }));
        }
    }

    /// The left and right ends of the first line.
    pub(in crate::text) fn first_line(&self) -> Range<f32> {
        self.rows(0.0).next().map_or(0.0..0.0, |row| row.left..row.left + row.line.metrics().advance)
    }
}
