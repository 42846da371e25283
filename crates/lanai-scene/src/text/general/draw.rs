//! Turning what is visible of a parley layout into runs of glyphs.

use std::ops::Range;

use parley::{Cluster, Line, Run};

use super::Shaped;
use super::build::SpanIndex;
use crate::text::Paragraph;
use crate::text::block::Page;
use crate::{Glyph, RunStyle};

/// Neighbouring clusters of one run and one span.
struct Piece {
    span: SpanIndex,
    text: Range<usize>,
    x: Range<f32>,
    glyphs: Vec<Glyph>,
}

impl Shaped {
    pub(super) fn draw_lines(&self, paragraph: Paragraph<'_>, page: &mut Page<'_>) {
        for row in self.rows(page.top) {
            let (line, baseline) = (&row.line, row.baseline());
            if !page.shows_line(baseline, line.runs().map(|run| run.font_size()).fold(0.0, f32::max)) {
                continue;
            }
            let mut x = row.left;
            let extent = extent(line, x, self.layout.is_rtl());
            for run in line.runs() {
                for piece in pieces(&run, &mut x, page) {
                    let text = &paragraph.text[piece.text.clone()];
                    draw_piece(piece, text, &run, baseline, extent.clone(), paragraph, page);
                }
            }
            if let Some((hyphen, end)) = self.hyphen(line)
                && let Some(cluster) = Cluster::from_byte_index(&self.layout, end - 1)
            {
                let left = if self.layout.is_rtl() { row.left - hyphen.advance } else { x };
                let x = left..left + hyphen.advance;
                let glyphs = vec![Glyph { id: hyphen.glyph, x: 0.0, y: 0.0 }];
                let piece = Piece { span: cluster.style().brush, text: end..end, x: x.clone(), glyphs };
                draw_piece(piece, "-", &cluster.run(), baseline, x, paragraph, page);
            }
        }
    }
}

/// The part of a line that does not hang.
fn extent(line: &Line<'_, SpanIndex>, left: f32, rtl: bool) -> Range<f32> {
    let hanging = line.metrics().hanging_advance;
    // Unlike the line's own advance, these include the room added to justify it.
    let right = left + line.runs().map(|run| run.advance()).sum::<f32>();
    if rtl { left + hanging..right } else { left..right - hanging }
}

/// Groups the visible clusters of a run that starts at `x`, and moves `x` to its end.
fn pieces(run: &Run<'_, SpanIndex>, x: &mut f32, page: &Page<'_>) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    // A ligature's glyphs all come with one of its clusters, so they are placed by their own advances.
    let (mut pen, mut follows) = (*x, false);
    for cluster in run.visual_clusters().filter(|cluster| !cluster.is_hard_line_break()) {
        let (left, text, span) = (*x, cluster.text_range(), cluster.style().brush);
        *x += cluster.advance();
        if !cluster.is_ligature_continuation() && cluster.glyphs().next().is_none() && *x != left {
            // The room for an image parts the text on its two sides.
            (pen, follows) = (*x, false);
            continue;
        }
        if !page.shows_glyph(left, *x - left, run.font_size()) {
            pen += cluster.glyphs().map(|glyph| glyph.advance).sum::<f32>();
            continue;
        }
        if !std::mem::replace(&mut follows, true) || pieces.last().is_none_or(|piece| piece.span != span) {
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
    text: &str,
    run: &Run<'_, SpanIndex>,
    baseline: f32,
    extent: Range<f32>,
    paragraph: Paragraph<'_>,
    page: &mut Page<'_>,
) {
    let style = paragraph.style_of(piece.span);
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
    page.list.push_glyphs(placed, text, piece.glyphs);
}
