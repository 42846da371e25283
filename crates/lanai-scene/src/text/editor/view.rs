//! An editor in its box: its size, scrolling to the caret, and drawing.

use lanai_budget::Exceeded;
use parley::{Affinity, BoundingBox, BreakReason, Cluster, Cursor, Selection};

use super::Editor;
use crate::text::block::{Block, wrap_width};
use crate::text::{Available, Measured, Paragraph, TextStyle};
use crate::{Color, DisplayList, Item, Radii, Rect};

const CARET_WIDTH: f32 = 1.0;
const NATURAL_EMS: f32 = 12.0;
const MIN_EMS: f32 = 2.0;
const MULTILINE_ROWS: f32 = 3.0;
const PLACEHOLDER_OPACITY: f32 = 0.5;

impl Editor {
    /// Its natural size. The width never depends on the text; the height does if it is multiline.
    pub fn measure(&mut self, style: &TextStyle, available: Available) -> Result<Measured, Exceeded> {
        let line = self.fonts.measure(Paragraph::new("", style), Available::MaxContent, &self.budget)?;
        let (least, natural) = (MIN_EMS * style.used_size(), NATURAL_EMS * style.used_size());
        let room = match available {
            Available::MinContent => least,
            Available::MaxContent => natural,
            Available::Definite(width) => width,
        };
        let width = room.max(least).min(natural);
        if !self.options.multiline {
            return Ok(Measured { width, ..line });
        }
        self.set_style(style)?;
        self.budget.charge(self.shown.len() as u64)?;
        let height =
            self.shaped.wrap(wrap_width(room - CARET_WIDTH)).height.max(MULTILINE_ROWS * line.height);
        self.wrap();
        Ok(Measured { width, height, ..line })
    }

    /// Gives it the style and the size of content box that layout settled on.
    pub fn set_box(&mut self, style: &TextStyle, w: f32, h: f32) -> Result<(), Exceeded> {
        self.set_style(style)?;
        if self.size != [w, h] {
            self.budget.charge(self.shown.len() as u64)?;
            self.size = [w, h];
            self.wrap();
            // Scrolling that an earlier box needed may hide text for no reason in this one.
            self.scroll = [0.0; 2];
            self.select(self.selection);
        }
        Ok(())
    }

    /// Scrolls down by `dy` as far as there is text, and returns whether it moved.
    pub fn scroll_by(&mut self, dy: f32) -> bool {
        let before = self.scroll;
        self.scroll_to(before[0], before[1] + dy);
        self.scroll != before
    }

    /// Where the caret is, for an input method to put its window by.
    pub fn caret_rect(&self) -> Rect {
        let [x, y] = self.origin();
        self.caret_in_text().translate(x, y)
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
        self.budget.charge(1 + self.shown.len() as u64)?;
        // Accents and the caret of a tightly fitted line reach a little past its box.
        let clip = content_box.inflate(CARET_WIDTH);
        let visible = visible.intersection(clip);
        let [x, y] = self.origin();
        let (x, y) = (content_box.x + x, content_box.y + y);
        let fill = |list: &mut DisplayList, rect: Rect, color: Color| {
            let rect = rect.translate(x, y);
            if rect.intersects(visible) {
                list.push(Item::Fill { rect, radii: Radii::ZERO, color });
            }
        };

        list.push(Item::PushClip { rect: clip, radii: Radii::ZERO });
        let layout = self.shaped.layout();
        if self.focused {
            self.each_area(self.selection, |area| fill(list, to_rect(area), self.selection_color));
        }
        if let Some(preedit) = &self.preedit {
            let [start, end] = [preedit.at, preedit.at + preedit.text.len()]
                .map(|at| Cursor::from_byte_index(layout, at, Affinity::Downstream));
            self.each_area(Selection::new(start, end), |area| {
                fill(list, Rect { y: area.y1 as f32 - 1.0, h: 1.0, ..to_rect(area) }, style.color);
            });
        }
        let mut drawn = Ok(());
        if self.shown.is_empty() {
            let faint = TextStyle { color: style.color.faded(PLACEHOLDER_OPACITY), ..style.clone() };
            let max_lines = u32::from(!self.options.multiline);
            let hint = Paragraph { max_lines, ..Paragraph::new(&self.placeholder, &faint) };
            drawn = self.fonts.draw(hint, Rect { y, ..content_box }, visible, list, &self.budget);
        } else {
            let paragraph = Paragraph::new(&self.shown, style);
            self.fonts.with_page(x, y, visible, list, |page| self.shaped.draw(paragraph, page));
        }
        if self.focused && self.selection.is_collapsed() {
            let caret = self.caret_in_text();
            // On a whole pixel, it is sharp.
            fill(list, Rect { x: (x + caret.x).round() - x, ..caret }, style.color);
        }
        list.push(Item::Pop);
        drawn
    }

    /// After a line of mixed direction, parley joins a mark that starts the next line to the line break, and then
    /// fails an assertion here in a debug build. Such a text goes without its highlight.
    fn each_area(&self, selection: Selection, mut visit: impl FnMut(BoundingBox)) {
        let layout = self.shaped.layout();
        let ends_in_a_mark = |line: parley::Line<'_, _>| {
            line.break_reason() == BreakReason::Explicit
                && Cluster::from_byte_index(layout, line.text_range().end.saturating_sub(1))
                    .is_some_and(|last| !last.is_hard_line_break())
        };
        if !selection.is_collapsed() && !layout.lines().any(ends_in_a_mark) {
            selection.geometry_with(layout, |area, _| visit(area));
        }
    }

    fn set_style(&mut self, style: &TextStyle) -> Result<(), Exceeded> {
        let old = std::mem::replace(&mut self.style, style.clone());
        if old.shape_key() != style.shape_key() || self.font_generation != self.fonts.generation() {
            let selection = self.selection;
            self.show(self.text.clone(), self.preedit.clone(), self.ends())
                .inspect_err(|_| self.style = old.clone())?;
            self.select(selection);
        }
        self.shaped.align(style.align);
        Ok(())
    }

    /// Breaks lines for the box, leaving room for a caret at the end of each.
    pub(super) fn wrap(&mut self) {
        // Until it is given a box, every letter would have a line of its own.
        let width = if self.size[0] > 0.0 {
            self.size[0] - CARET_WIDTH
        } else {
            NATURAL_EMS * self.style.used_size()
        };
        self.shaped.wrap(wrap_width(width));
        self.shaped.align(self.style.align);
    }

    /// Sets the selection. Only with focus does the view follow the caret, so a filled-in form shows each start.
    pub(super) fn select(&mut self, selection: Selection) {
        self.selection = selection;
        if self.focused { self.reveal_caret() } else { self.scroll_to(self.scroll[0], self.scroll[1]) }
    }

    /// Scrolls as little as brings the caret into view.
    pub fn reveal_caret(&mut self) {
        let (caret, [w, h], [x, y]) = (self.caret_in_text(), self.size, self.scroll);
        self.scroll_to(x.max(caret.right() - w).min(caret.x), y.max(caret.bottom() - h).min(caret.y));
    }

    fn scroll_to(&mut self, x: f32, y: f32) {
        let (layout, [w, h]) = (self.shaped.layout(), self.size);
        self.scroll = match layout.get(0) {
            Some(line) if !self.options.multiline => {
                // Right-to-left text overflows to the left.
                let (left, width) = (line.metrics().offset, line.metrics().advance + CARET_WIDTH);
                let fits = width <= w;
                [if fits { 0.0 } else { x.min(left + width - w).max(left) }, 0.0]
            }
            _ => [0.0, y.min(layout.height() - h).max(0.0)],
        };
    }

    /// Where the text's top left corner is in the box. A single line is centred in its height.
    pub(super) fn origin(&self) -> [f32; 2] {
        let centred = ((self.size[1] - self.line_height()) / 2.0).round();
        [-self.scroll[0], if self.options.multiline { -self.scroll[1] } else { centred }]
    }

    pub(super) fn line_height(&self) -> f32 {
        self.shaped.layout().get(0).map_or(0.0, |line| line.metrics().line_height).max(1.0)
    }

    fn caret_in_text(&self) -> Rect {
        let caret = to_rect(self.selection.focus().geometry(self.shaped.layout(), CARET_WIDTH));
        // Spaces hang out of a wrapped line, but the caret must not follow them.
        let x =
            if self.options.multiline { caret.x.min(self.size[0] - CARET_WIDTH).max(0.0) } else { caret.x };
        Rect { x, w: CARET_WIDTH, ..caret }
    }
}

fn to_rect(area: BoundingBox) -> Rect {
    Rect::from_edges(area.x0 as f32, area.y0 as f32, area.x1 as f32, area.y1 as f32)
}
