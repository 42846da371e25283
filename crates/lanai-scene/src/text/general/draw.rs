//! Turning what is visible of a parley layout into runs of glyphs.

use std::ops::Range;

use lanai_budget::{Budget, Exceeded};
use parley::{Cluster, Line, Run};

use super::Shaped;
use super::build::SpanIndex;
use super::geometry::Row;
use crate::text::block::Page;
use crate::text::effects::Layer;
use crate::text::{Inline, Paragraph, TextStyle};
use crate::{Fill, Glyph, Item, Rect, RunStyle};

/// Neighbouring clusters of one run and one span.
struct Piece {
    span: SpanIndex,
    text: Range<usize>,
    x: Range<f32>,
    glyphs: Vec<Glyph>,
}

impl Shaped {
    pub(super) fn draw_lines(
        &self,
        paragraph: Paragraph<'_>,
        page: &mut Page<'_>,
        budget: &Budget,
    ) -> Result<(), Exceeded> {
        for row in self.rows(page.top) {
            let (line, baseline) = (&row.line, row.baseline());
            if !page.shows_line(baseline, line.runs().map(|run| run.font_size()).fold(0.0, f32::max)) {
                continue;
            }
            let mut x = row.left;
            let extent = extent(line, x, self.layout.is_rtl());
            if page.layer == Layer::Backgrounds {
                draw_backgrounds(&row, extent, paragraph, page);
                continue;
            }
            for run in line.runs() {
                for piece in pieces(&run, &mut x, page) {
                    let text = &paragraph.text[piece.text.clone()];
                    draw_piece((piece, text), &run, (baseline, extent.clone()), paragraph, page, budget)?;
                }
            }
            if let Some((hyphen, end)) = self.hyphen(line)
                && let Some(cluster) = Cluster::from_byte_index(&self.layout, end - 1)
            {
                let left = if self.layout.is_rtl() { row.left - hyphen.advance } else { x };
                let x = left..left + hyphen.advance;
                let glyphs = vec![Glyph { id: hyphen.glyph, x: 0.0, y: 0.0 }];
                let piece = Piece { span: cluster.style().brush, text: end..end, x: x.clone(), glyphs };
                draw_piece((piece, "-"), &cluster.run(), (baseline, x), paragraph, page, budget)?;
            }
        }
        Ok(())
    }
}

/// Fills behind each stretch of a line whose spans have one background, as high as its fonts are.
fn draw_backgrounds(row: &Row<'_>, extent: Range<f32>, paragraph: Paragraph<'_>, page: &mut Page<'_>) {
    let (mut stretches, mut previous) = (Vec::<(&TextStyle, Rect)>::new(), &None);
    for (cluster, x) in row.clusters() {
        let (style, font) = (paragraph.style_of(cluster.style().brush), cluster.run().font_metrics());
        let [left, right] = [x.start, x.end].map(|x| x.max(extent.start).min(extent.end));
        let rect = Rect::from_edges(left, -font.ascent.round(), right, font.descent.round());
        match stretches.last_mut() {
            _ if rect.is_empty() => continue,
            _ if style.inline.is_none() => {}
            Some((_, last)) if *previous == style.inline => *last = last.union(rect),
            _ => stretches.push((style, rect)),
        }
        previous = &style.inline;
    }
    for (style, rect) in stretches {
        let Some(Inline { bg, radii, .. }) = style.inline.as_deref() else { continue };
        let (rect, radii) = (rect.translate(page.x, page.y + row.baseline()), *radii);
        match bg {
            Fill::Color(color) if color.or_current(style.color).a > 0 => {
                page.list.push(Item::Fill { rect, radii, color: color.or_current(style.color) });
            }
            Fill::Gradient(gradient) => {
                page.list.push(Item::Gradient { rect, radii, gradient: gradient.clone() })
            }
            _ => {}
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
    (piece, text): (Piece, &str),
    run: &Run<'_, SpanIndex>,
    (baseline, extent): (f32, Range<f32>),
    paragraph: Paragraph<'_>,
    page: &mut Page<'_>,
    budget: &Budget,
) -> Result<(), Exceeded> {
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
    page.put(placed, (style, run.font_metrics(), extent), (text, piece.glyphs.into_iter()), budget)
}
