//! A parley layout as a [`Block`]: wrapping it, and turning what is visible into runs of glyphs.

use std::ops::Range;

use parley::{Alignment, AlignmentOptions, Layout, Line, Run};

use super::build::{SpanIndex, style_of};
use crate::text::block::{Block, Page, Stop, wrap_width};
use crate::text::{Intrinsic, Measured, Paragraph, TextAlign};
use crate::{Glyph, RunStyle};

#[derive(Default)]
pub(in crate::text) struct Shaped {
    layout: Layout<SpanIndex>,
    wrapped_at: Option<f32>,
}

/// Neighbouring clusters of one run and one span.
struct Piece {
    span: SpanIndex,
    text: Range<usize>,
    x: Range<f32>,
    glyphs: Vec<Glyph>,
}

impl Shaped {
    pub(super) fn new(layout: Layout<SpanIndex>) -> Self {
        Self { layout, wrapped_at: None }
    }

    pub(in crate::text) fn layout(&self) -> &Layout<SpanIndex> {
        &self.layout
    }

    pub(super) fn lines_at(&mut self, box_width: f32) -> &Layout<SpanIndex> {
        self.wrap(wrap_width(box_width));
        &self.layout
    }

    pub(in crate::text) fn align(&mut self, align: TextAlign) {
        let alignment = match align {
            TextAlign::Start => Alignment::Start,
            TextAlign::Center => Alignment::Center,
            TextAlign::End => Alignment::End,
            TextAlign::Left => Alignment::Left,
            TextAlign::Right => Alignment::Right,
            TextAlign::Justify => Alignment::Justify,
        };
        if self.layout.alignment() != Some(alignment) {
            self.layout.set_alignment(alignment, AlignmentOptions::default());
            // parley aligns lines as it breaks them.
            self.layout.break_all_lines(self.wrapped_at);
        }
    }
}

impl Block for Shaped {
    fn intrinsic(&mut self) -> Intrinsic {
        let unwrapped = self.wrap(wrap_width(f32::INFINITY));
        Intrinsic { min_width: self.layout.calculate_content_widths().min, unwrapped }
    }

    fn wrap(&mut self, width: f32) -> Measured {
        if self.wrapped_at.replace(width) != Some(width) {
            self.layout.break_all_lines(Some(width));
        }
        let baseline = self.layout.first_baseline().unwrap_or(0.0);
        Measured { width: self.layout.width(), height: self.layout.height(), baseline }
    }

    fn line_count(&self) -> usize {
        self.layout.len()
    }

    fn stops(&self, line: usize, width: f32) -> Vec<Stop> {
        let (mut stops, mut x) = (Vec::new(), 0.0);
        for line in (line..).map_while(|index| self.layout.get(index)) {
            let mut runs: Vec<_> = line.runs().collect();
            runs.sort_by_key(|run| run.text_range().start);
            for cluster in runs.iter().flat_map(Run::clusters) {
                if !cluster.is_ligature_continuation() {
                    stops.push(Stop { byte: cluster.text_range().start, x });
                    if cluster.is_hard_line_break() || x > width {
                        return stops;
                    }
                }
                x += cluster.advance();
            }
        }
        stops.push(Stop { byte: self.layout.text_len(), x });
        stops
    }

    fn draw(&mut self, paragraph: Paragraph<'_>, page: &mut Page<'_>) {
        self.align(paragraph.style.align);
        for line in self.layout.lines() {
            let metrics = line.metrics();
            let size = line.runs().map(|run| run.font_size()).fold(0.0, f32::max);
            if page.shows_line(metrics.baseline, size) {
                let mut x = metrics.offset;
                let extent = extent(&line, self.layout.is_rtl());
                for run in line.runs() {
                    for piece in pieces(&run, &mut x, page) {
                        draw_piece(piece, &run, metrics.baseline, extent.clone(), paragraph, page);
                    }
                }
            }
        }
    }
}

/// The part of a line that does not hang.
fn extent(line: &Line<'_, SpanIndex>, rtl: bool) -> Range<f32> {
    let (left, hanging) = (line.metrics().offset, line.metrics().hanging_advance);
    // Unlike the line's own advance, these include the room added to justify it.
    let right = left + line.runs().map(|run| run.advance()).sum::<f32>();
    if rtl { left + hanging..right } else { left..right - hanging }
}

/// Groups the visible clusters of a run that starts at `x`, and moves `x` to its end.
fn pieces(run: &Run<'_, SpanIndex>, x: &mut f32, page: &Page<'_>) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    // A ligature's glyphs all come with one of its clusters, so they are placed by their own advances.
    let mut pen = *x;
    for cluster in run.visual_clusters().filter(|cluster| !cluster.is_hard_line_break()) {
        let (left, text, span) = (*x, cluster.text_range(), cluster.style().brush);
        *x += cluster.advance();
        if !page.shows_glyph(left, *x - left, run.font_size()) {
            pen += cluster.glyphs().map(|glyph| glyph.advance).sum::<f32>();
            continue;
        }
        if pieces.last().is_none_or(|piece| piece.span != span) {
            pieces.push(Piece { span, text: text.clone(), x: left..left, glyphs: Vec::new() });
        }
        let Some(piece) = pieces.last_mut() else { continue };
        piece.text = piece.text.start.min(text.start)..piece.text.end.max(text.end);
        piece.x.end = *x;
        for glyph in cluster.glyphs() {
            piece.glyphs.push(Glyph { id: glyph.id, x: pen - piece.x.start + glyph.x, y: glyph.y });
            pen += glyph.advance;
        }
    }
    pieces
}

fn draw_piece(
    piece: Piece,
    run: &Run<'_, SpanIndex>,
    baseline: f32,
    extent: Range<f32>,
    paragraph: Paragraph<'_>,
    page: &mut Page<'_>,
) {
    let style = style_of(paragraph, piece.span);
    let placed = RunStyle {
        face: page.faces.get(run.font(), &run.synthesis(), style),
        size: run.font_size(),
        color: style.color,
        x: page.x + piece.x.start,
        y: page.y + baseline,
        width: piece.x.end - piece.x.start,
        rtl: run.is_rtl(),
    };
    page.decorate(&placed, style, run.font_metrics(), extent);
    page.list.push_glyphs(placed, &paragraph.text[piece.text], piece.glyphs);
}
