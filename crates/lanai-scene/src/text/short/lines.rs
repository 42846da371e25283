//! Composed cells as a [`Block`]. Advances are added in parley's order, so that lines break at the same places.

use std::rc::Rc;

use lanai_budget::{Budget, Exceeded};
use parley_engine::{FontInstance, FontMetrics};
use skrifa::FontRef;
use skrifa::raw::TableProvider;

use super::cell::Cell;
use crate::text::block::{Block, LineBox, Lines, Page, Stop};
use crate::text::paragraph::Wrapping;
use crate::text::{Intrinsic, Measured, Paragraph, TextAlign, TextStyle};
use crate::{Glyph, RunStyle};

/// A font at one size and line height.
pub(super) struct Strut {
    font: FontInstance,
    metrics: FontMetrics,
    size: f32,
    /// Pixels to a font unit.
    scale: f32,
    line_height: f32,
    baseline: f32,
}

impl Strut {
    pub(super) fn new(font: FontInstance, style: &TextStyle) -> Option<Self> {
        let size = style.used_size();
        let metrics = FontMetrics::from_font_instance(&font, size, &[])?;
        let units =
            FontRef::from_index(font.font.data.data(), font.font.index).ok()?.head().ok()?.units_per_em();
        let line = LineBox::new(&metrics, style);
        let (line_height, baseline) = (line.height(), line.over);
        Some(Self { font, metrics, size, scale: size / f32::from(units), line_height, baseline })
    }

    fn measured(&self, width: f32, lines: usize) -> Measured {
        Measured { width, height: lines as f32 * self.line_height, baseline: self.baseline }
    }
}

#[derive(Default)]
pub(in crate::text) struct Composed {
    pub(super) cells: Vec<Cell>,
    pub(super) strut: Option<Rc<Strut>>,
    pub(super) wrapping: Wrapping,
    lines: Vec<Line>,
    wrapped_at: f32,
}

#[derive(Clone, Copy)]
struct Line {
    /// The index of the cell after it.
    end: usize,
    /// Without the spaces that hang.
    width: f32,
}

impl Composed {
    /// The line that starts at a cell, and whether it is the last.
    #[inline]
    fn line_from(&self, start: usize, scale: f32, width: f32) -> (Line, bool) {
        let (mut x, mut spaces) = (0.0, 0.0);
        let mut last_break = None;
        let width = if self.wrapping == Wrapping::Never { f32::INFINITY } else { width };
        // Before a newline or the end, spaces hang only as far as they overflow.
        let unwrapped = |x: f32, spaces: f32| x - spaces.min(x - width).max(0.0);
        for (cell, end) in self.cells[start..].iter().zip(start + 1..) {
            let advance = f32::from(cell.advance) * scale;
            if cell.is_separator() {
                if cell.has(Cell::NEWLINE) {
                    return (Line { end, width: unwrapped(x, spaces) }, false);
                }
                spaces += advance;
            } else {
                if x + advance > width {
                    let here = (self.wrapping == Wrapping::Anywhere && x != 0.0)
                        .then_some(Line { end: end - 1, width: x - spaces });
                    if let Some(line) = last_break.or(here) {
                        return (line, false);
                    }
                }
                spaces = 0.0;
            }
            x += advance;
            if cell.has(Cell::BREAK_AFTER) {
                last_break = Some(Line { end, width: x - spaces });
            }
        }
        (Line { end: self.cells.len(), width: unwrapped(x, spaces) }, true)
    }

    fn draw_line(
        &self,
        (cells, text): (&[Cell], &str),
        line: Line,
        y: f32,
        style: &TextStyle,
        page: &mut Page<'_>,
        budget: &Budget,
    ) -> Result<(), Exceeded> {
        let Some(strut) = &self.strut else { return Ok(()) };
        let free = (self.wrapped_at - line.width).max(0.0);
        let offset = match style.align {
            TextAlign::Start | TextAlign::Left | TextAlign::Justify => 0.0,
            TextAlign::Center => free / 2.0,
            TextAlign::End | TextAlign::Right => free,
        };
        let advance = |cell: &Cell| f32::from(cell.advance) * strut.scale;
        let (mut left, mut first, mut start) = (offset, 0, 0);
        while let Some(cell) =
            cells.get(first).filter(|cell| !page.shows_glyph(left, advance(cell), strut.size))
        {
            (left, first, start) = (left + advance(cell), first + 1, start + usize::from(cell.len));
        }
        let (mut right, mut last, mut end) = (left, first, start);
        while let Some(cell) = cells.get(last)
            && !cell.has(Cell::NEWLINE)
            && page.shows_glyph(right, advance(cell), strut.size)
        {
            (right, last, end) = (right + advance(cell), last + 1, end + usize::from(cell.len));
        }
        if first == last {
            return Ok(());
        }
        let run = RunStyle {
            face: page.faces.get(&strut.font.font, &strut.font.synthesis, style),
            size: strut.size,
            color: style.color,
            x: page.x + left,
            y: page.y + y,
            width: right - left,
            rtl: false,
        };
        let mut pen = 0.0;
        let glyphs = cells[first..last].iter().map(|cell| {
            let x = pen;
            pen += advance(cell);
            Glyph { id: cell.glyph.into(), x, y: 0.0 }
        });
        page.put(
            run,
            (style, &strut.metrics, offset..offset + line.width),
            (&text[start..end], glyphs),
            budget,
        )
    }
}

fn bytes(cells: &[Cell]) -> usize {
    cells.iter().map(|cell| usize::from(cell.len)).sum()
}

impl Lines for Composed {
    fn intrinsic(&mut self) -> Intrinsic {
        let Some(strut) = &self.strut else { return Intrinsic::default() };
        let (mut min_width, mut max_width, mut lines) = (0.0_f32, 0.0_f32, 1);
        let (mut x, mut word) = (0.0, 0.0);
        for cell in &self.cells {
            let advance = f32::from(cell.advance) * strut.scale;
            if !cell.has(Cell::SPACE | Cell::NEWLINE | Cell::BREAK_AFTER) {
                (x, word) = (x + advance, word + advance);
                continue;
            }
            min_width = min_width.max(if cell.is_separator() { word } else { word + advance });
            word = 0.0;
            if cell.has(Cell::NEWLINE) {
                (max_width, x, lines) = (max_width.max(x), 0.0, lines + 1);
            } else {
                x += advance;
            }
        }
        let unwrapped = strut.measured(max_width.max(x), lines);
        let min_width = match self.wrapping {
            Wrapping::Words => min_width.max(word),
            Wrapping::Never => unwrapped.width,
            Wrapping::Anywhere => {
                let glyphs = self.cells.iter().filter(|cell| !cell.is_separator());
                f32::from(glyphs.map(|cell| cell.advance).max().unwrap_or(0)) * strut.scale
            }
        };
        Intrinsic { min_width, unwrapped }
    }

    fn wrap(&mut self, width: f32) -> Measured {
        let Some(strut) = &self.strut else { return Measured::default() };
        self.wrapped_at = width;
        self.lines.clear();
        let (mut start, mut widest) = (0, 0.0_f32);
        loop {
            let (line, is_last) = self.line_from(start, strut.scale, width);
            self.lines.push(line);
            (start, widest) = (line.end, widest.max(line.width));
            if is_last {
                return strut.measured(widest, self.lines.len());
            }
        }
    }

    fn line_count(&self) -> usize {
        self.lines.len()
    }

    fn last_line_height(&self) -> f32 {
        self.strut.as_ref().map_or(0.0, |strut| strut.line_height)
    }
}

impl Block for Composed {
    fn stops(&self, line: usize, width: f32) -> Vec<Stop> {
        let scale = self.strut.as_ref().map_or(0.0, |strut| strut.scale);
        let (before, rest) = self.cells.split_at(self.lines[..line].last().map_or(0, |line| line.end));
        let mut stop = Stop { byte: bytes(before), x: 0.0 };
        let mut stops = vec![stop];
        for cell in rest {
            if cell.has(Cell::NEWLINE) || stop.x > width {
                break;
            }
            stop =
                Stop { byte: stop.byte + usize::from(cell.len), x: stop.x + f32::from(cell.advance) * scale };
            stops.push(stop);
        }
        stops
    }

    fn draw(
        &mut self,
        paragraph: Paragraph<'_>,
        page: &mut Page<'_>,
        budget: &Budget,
    ) -> Result<(), Exceeded> {
        let Some(strut) = &self.strut else { return Ok(()) };
        let (mut start, mut text) = (0, paragraph.text);
        for (index, &line) in self.lines.iter().enumerate() {
            let cells = &self.cells[start..line.end];
            let baseline =
                (page.top + index as f64 * f64::from(strut.line_height)).round() as f32 + strut.baseline;
            if page.shows_line(baseline, strut.size) {
                self.draw_line((cells, text), line, baseline, paragraph.style, page, budget)?;
            }
            (start, text) = (line.end, &text[bytes(cells)..]);
        }
        Ok(())
    }
}
