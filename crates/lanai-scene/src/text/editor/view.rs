//! An editor in its box: its size, scrolling to the caret, and drawing.

use std::ops::Range;

use lanai_budget::Exceeded;

use super::Editor;
use super::motion::Selection;
use crate::text::block::{Lines, wrap_width};
use crate::text::engine::admit;
use crate::text::general::{Caret, Place, Shaped};
use crate::text::{Available, Measured, Paragraph, TextStyle};
use crate::{Color, DisplayList, Item, Radii, Rect};

const CARET_WIDTH: f32 = 1.0;
const NATURAL_EMS: f32 = 12.0;
const MIN_EMS: f32 = 2.0;
const MULTILINE_ROWS: f32 = 3.0;
const PLACEHOLDER_OPACITY: f32 = 0.5;

impl Editor {
    /// Its least and its natural width, which never depend on the text.
    pub(crate) fn widths(style: &TextStyle) -> [f32; 2] {
        [MIN_EMS, NATURAL_EMS].map(|ems| ems * style.used_size())
    }

    /// Its natural size. If it is multiline, the height is that of its text, but at least three lines.
    pub fn measure(&mut self, style: &TextStyle, available: Available) -> Result<Measured, Exceeded> {
        self.measure_with(style, available, true)
    }

    /// Like [`measure`](Self::measure), where the three lines may be left to a least height of its box.
    pub(crate) fn measure_with(
        &mut self,
        style: &TextStyle,
        available: Available,
        has_least_rows: bool,
    ) -> Result<Measured, Exceeded> {
        let line = self.fonts.intrinsic(Paragraph::new("", style), &self.budget)?.unwrapped;
        let [least, natural] = Self::widths(style);
        let room = match available {
            Available::MinContent => least,
            Available::MaxContent => natural,
            Available::Definite(width) => width,
        };
        let width = room.max(least).min(natural);
        if !self.options.multiline {
            return Ok(Measured { width, ..line });
        }
        self.set_style(style);
        let height = self.with_tops(room - CARET_WIDTH, |tops| tops[tops.len() - 1])? as f32;
        let rows = if has_least_rows { MULTILINE_ROWS } else { 1.0 };
        Ok(Measured { width, height: height.max(rows * line.height), ..line })
    }

    /// Gives it the style and the size of content box that layout settled on.
    pub fn set_box(&mut self, style: &TextStyle, w: f32, h: f32) -> Result<(), Exceeded> {
        self.set_style(style);
        if self.size != [w, h] {
            self.size = [w, h];
            // Scrolling that an earlier box needed may hide text for no reason in this one.
            self.scroll = [0.0; 2];
            self.select(self.selection.clone());
        }
        self.budget.check()
    }

    /// Scrolls down by `dy` as far as there is text, and returns whether it moved.
    pub fn scroll_by(&mut self, dy: f32) -> bool {
        let before = self.scroll;
        self.scroll_to(before[0], before[1] + dy);
        self.scroll != before
    }

    /// Where the caret is, for an input method to put its window by.
    pub fn caret_rect(&self) -> Rect {
        let [x, y] = self.origin().unwrap_or_default();
        self.caret_in_text().unwrap_or_default().translate(x, y)
    }

    /// Draws it, clipped to its box.
    pub fn draw(
        &mut self,
        style: &TextStyle,
        content_box: Rect,
        visible: Rect,
        list: &mut DisplayList,
    ) -> Result<(), Exceeded> {
        self.set_box(style, content_box.w, content_box.h)?;
        // Accents and the caret of a tightly fitted line reach a little past its box.
        let clip = content_box.inflate(CARET_WIDTH);
        list.push(Item::PushClip { rect: clip, radii: Radii::ZERO });
        let drawn = self.draw_inside(style, content_box, visible.intersection(clip), list);
        list.push(Item::Pop);
        drawn
    }

    fn draw_inside(
        &self,
        style: &TextStyle,
        content_box: Rect,
        visible: Rect,
        list: &mut DisplayList,
    ) -> Result<(), Exceeded> {
        let [x, y] = self.origin()?;
        let (x, y) = (content_box.x + x, content_box.y + y);
        let fill = |list: &mut DisplayList, rect: Rect, color: Color| {
            let rect = rect.translate(x, y);
            if rect.intersects(visible) {
                list.push(Item::Fill { rect, radii: Radii::ZERO, color });
            }
        };
        let reach = style.ink_reach() + style.effects_reach();
        let rows = self.row_at((visible.y - y - reach).into())?
            ..self.row_at((visible.bottom() - y + reach).into())? + 1;

        if self.focused {
            self.each_area(rows.clone(), self.selection.range(), |area| {
                fill(list, area, self.selection_color)
            })?;
        }
        self.each_area(rows.clone(), self.preedit.clone().unwrap_or_default(), |area| {
            fill(list, Rect { y: area.bottom() - 1.0, h: 1.0, ..area }, style.color);
        })?;
        if self.shown_text().is_empty() {
            let faint = TextStyle { color: style.color.faded(PLACEHOLDER_OPACITY), ..style.clone() };
            let max_lines = u32::from(!self.options.multiline);
            let hint = Paragraph { max_lines, ..Paragraph::new(&self.placeholder, &faint) };
            self.fonts.draw(hint, Rect { y, ..content_box }, visible, list, &self.budget)?;
        }
        for row in rows {
            let top = self.top(row)?;
            self.fonts.with_page(x, y, visible, list, |page| {
                page.top = top;
                self.fonts
                    .with_engine(|engine| engine.draw(self.paragraph(row), self.width(), page, &self.budget))
            })?;
        }
        if self.focused && self.selection.range().is_empty() {
            let caret = self.caret_in_text()?;
            // On a whole pixel, it is sharp.
            fill(list, Rect { x: (x + caret.x).round() - x, ..caret }, style.color);
        }
        Ok(())
    }

    /// Visits the boxes of a range of the shown text, as far as it is in some hard lines.
    fn each_area(
        &self,
        rows: Range<usize>,
        range: Range<usize>,
        mut visit: impl FnMut(Rect),
    ) -> Result<(), Exceeded> {
        for (row, line) in rows.map(|row| (row, self.line(row))) {
            if !range.is_empty() && range.start <= line.end && range.end > line.start {
                let local = range.start.saturating_sub(line.start)..range.end - line.start;
                self.with_line(row, |shaped, top| shaped.areas(top, local, |area| visit(area.rect)))?;
            }
        }
        Ok(())
    }

    fn set_style(&mut self, given: &TextStyle) {
        let TextStyle { nowrap, break_words, rtl, .. } = self.style;
        let old = std::mem::replace(&mut self.style, TextStyle { nowrap, break_words, rtl, ..given.clone() });
        let generation = self.fonts.generation();
        if old.shape_key() != self.style.shape_key()
            || (self.rtl, self.font_generation) != (given.rtl, generation)
        {
            (self.rtl, self.font_generation) = (given.rtl, generation);
            self.heights.take();
            self.find_direction();
            self.select(self.selection.clone());
        }
    }

    /// The width that lines are broken for, which leaves room for a caret at the end of each.
    fn width(&self) -> f32 {
        // Until it is given a box, every letter would have a line of its own.
        if self.size[0] > 0.0 { self.size[0] - CARET_WIDTH } else { Self::widths(&self.style)[1] }
    }

    /// The bytes of a hard line of the shown text, without its newline.
    pub(super) fn line(&self, row: usize) -> Range<usize> {
        self.starts.range(row, self.shown_text().len())
    }

    fn paragraph(&self, row: usize) -> Paragraph<'_> {
        Paragraph::new(&self.shown_text()[self.line(row)], &self.style)
    }

    /// Reads the top of each hard line at a width, and then the bottom of the last.
    fn with_tops<T>(&self, width: f32, read: impl FnOnce(&[f64]) -> T) -> Result<T, Exceeded> {
        let measure = |row| {
            Ok(self.fonts.measure(self.paragraph(row), Available::Definite(width), &self.budget)?.height)
        };
        self.heights.borrow_mut().tops(width, self.starts.count(), measure).map(read)
    }

    fn top(&self, row: usize) -> Result<f64, Exceeded> {
        if row == 0 { Ok(0.0) } else { self.with_tops(self.width(), |tops| tops[row]) }
    }

    pub(super) fn height(&self) -> Result<f64, Exceeded> {
        if self.options.multiline {
            return self.top(self.starts.count());
        }
        Ok(self.fonts.intrinsic(self.paragraph(0), &self.budget)?.unwrapped.height.into())
    }

    /// The hard line that is nearest to a height in the text.
    pub(super) fn row_at(&self, y: f64) -> Result<usize, Exceeded> {
        match self.starts.count() {
            1 => Ok(0),
            count => self.with_tops(self.width(), |tops| tops[1..count].partition_point(|&top| top <= y)),
        }
    }

    /// Reads the layout of a hard line, and its top.
    pub(super) fn with_line<T>(
        &self,
        row: usize,
        read: impl FnOnce(&Shaped, f64) -> T,
    ) -> Result<T, Exceeded> {
        let (line, top) = (self.paragraph(row), self.top(row)?);
        admit(line, &self.budget)?;
        self.fonts.with_engine(|engine| {
            let shaped = engine.general.cached(line, &mut engine.library, &self.budget)?;
            shaped.wrap(wrap_width(self.width()));
            shaped.align(self.style.align);
            Ok(read(shaped, top))
        })
    }

    pub(super) fn caret_at(&self, place: Place) -> Result<Caret, Exceeded> {
        let row = self.starts.row_of(place.byte);
        let start = self.line(row).start;
        let caret = self
            .with_line(row, |shaped, top| shaped.caret(top, Place { byte: place.byte - start, ..place }))?;
        Ok(Caret { line: start + caret.line.start..start + caret.line.end, ..caret })
    }

    /// Sets the selection. Only with focus does the view follow the caret, so a filled-in form shows each start.
    pub(super) fn select(&mut self, selection: Selection) {
        self.selection = selection;
        if self.focused {
            self.reveal_caret();
        } else if self.scroll != [0.0; 2] {
            self.scroll_to(self.scroll[0], self.scroll[1]);
        }
    }

    /// Scrolls as little as brings the caret into view.
    pub fn reveal_caret(&mut self) {
        // A limit that is reached here stays reached, for the next call that can report it.
        if self.size != [0.0; 2]
            && let Ok(caret) = self.caret_in_text()
        {
            let ([w, h], [x, y]) = (self.size, self.scroll);
            self.scroll_to(x.max(caret.right() - w).min(caret.x), y.max(caret.bottom() - h).min(caret.y));
        }
    }

    fn scroll_to(&mut self, x: f32, y: f32) {
        let [w, h] = self.size;
        let scroll = match self.options.multiline {
            true => self.height().map(|height| [0.0, y.min(height as f32 - h).max(0.0)]),
            false => self.with_line(0, |shaped, _| {
                // Right-to-left text overflows to the left.
                let Range { start: left, end: right } = shaped.first_line();
                let fits = right - left + CARET_WIDTH <= w;
                [if fits { 0.0 } else { x.min(right + CARET_WIDTH - w).max(left) }, 0.0]
            }),
        };
        self.scroll = scroll.unwrap_or(self.scroll);
    }

    /// Where the text's top left corner is in the box. A single line is centred in its height.
    pub(super) fn origin(&self) -> Result<[f32; 2], Exceeded> {
        let y = match self.options.multiline {
            true => -self.scroll[1],
            false => ((self.size[1] - (self.height()? as f32).max(1.0)) / 2.0).round(),
        };
        Ok([-self.scroll[0], y])
    }

    fn caret_in_text(&self) -> Result<Rect, Exceeded> {
        let caret = self.caret_at(self.selection.caret)?.rect;
        // Spaces hang out of a wrapped line, but the caret must not follow them.
        let x =
            if self.options.multiline { caret.x.min(self.size[0] - CARET_WIDTH).max(0.0) } else { caret.x };
        Ok(Rect { x, w: CARET_WIDTH, ..caret })
    }
}
