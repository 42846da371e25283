//! Soft hyphens. parley breaks lines at them, but neither leaves room for a hyphen nor draws one.

use parley::{BreakReason, Layout, Line, Run, YieldData};
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::{FontRef, MetadataProvider};

use super::Shaped;
use super::build::SpanIndex;

const SOFT_HYPHEN: char = '\u{ad}';
/// How far two sums of the same advances may differ.
const ROUNDING: f64 = 0.05;

/// The hyphen that is shown if a line ends at a soft hyphen.
#[derive(Clone, Copy)]
pub(super) struct Hyphen {
    /// The byte after the soft hyphen.
    end: usize,
    /// The sum of all advances before it.
    x: f64,
    pub glyph: u32,
    pub advance: f32,
}

impl Shaped {
    pub(super) fn find_soft_hyphens(&mut self, text: &str) {
        if !text.contains(SOFT_HYPHEN) {
            return;
        }
        let (mut x, mut hyphens) = (0.0, Vec::new());
        for cluster in self.unwrapped_clusters() {
            x += f64::from(cluster.advance());
            if text[cluster.text_range()].ends_with(SOFT_HYPHEN)
                && let Some((glyph, advance)) = hyphen_of(&cluster.run())
            {
                hyphens.push(Hyphen { end: cluster.text_range().end, x, glyph, advance });
            }
        }
        self.hyphens = hyphens;
        self.wrapped_at = None;
    }

    /// The hyphen that a line ends in, and the byte after its place.
    pub(super) fn hyphen(&self, line: &Line<'_, SpanIndex>) -> Option<(Hyphen, usize)> {
        let index = self.hyphens.binary_search_by_key(&line.text_range().end, |hyphen| hyphen.end).ok()?;
        (line.break_reason() == BreakReason::Regular).then_some((self.hyphens[index], line.text_range().end))
    }
}

fn hyphen_of(run: &Run<'_, SpanIndex>) -> Option<(u32, f32)> {
    let font = FontRef::from_index(run.font().data.data(), run.font().index).ok()?;
    let glyph = font.charmap().map('\u{2010}').or_else(|| font.charmap().map('-'))?;
    let coords: Vec<_> =
        run.normalized_coords().iter().map(|it| NormalizedCoord::from_bits(it.to_bits())).collect();
    let advance = font.glyph_metrics(Size::unscaled(), &coords[..]).advance_width(glyph)?;
    let units = font.metrics(Size::unscaled(), &coords[..]).units_per_em.max(1);
    Some((glyph.to_u32(), advance * run.font_size() / f32::from(units)))
}

/// Breaks lines so that the hyphen at the end of each fits, if the line can end any earlier.
///
/// While it breaks, parley tells only how wide a line is, so hyphens are known by the sum of those widths.
pub(super) fn break_lines(layout: &mut Layout<SpanIndex>, hyphens: &[Hyphen], width: f32) {
    let mut breaker = layout.break_lines();
    breaker.state_mut().set_layout_max_advance(width);
    let (mut start, mut room) = (0.0, width);
    loop {
        breaker.state_mut().set_line_max_advance(room);
        let Some(YieldData::LineBreak(line)) = breaker.break_next() else { return };
        let end = start + f64::from(line.metrics.advance);
        let hyphen = (hyphens.get(hyphens.partition_point(|hyphen| hyphen.x < end - ROUNDING)))
            .filter(|hyphen| hyphen.x < end + ROUNDING && line.reason == BreakReason::Regular);
        let needed = hyphen.map_or(0.0, |hyphen| hyphen.advance);
        if room == width && needed > 0.0 && line.metrics.advance + needed > width && width - needed < width {
            room = width - needed;
            breaker.revert();
            continue;
        }
        breaker.set_prior_line_width(width - needed);
        (start, room) = (hyphen.map_or(end, |hyphen| hyphen.x), width);
    }
}
