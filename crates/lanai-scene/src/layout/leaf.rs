//! The sizes of what is not a container: text, images, canvases, editors and the host's elements.

use lanai_budget::Exceeded;
use peniko::kurbo::Shape as _;

use super::measure::Heights;
use super::paragraph::with_paragraph;
use super::sizing::{MAX_BOX, greater};
use crate::style::round_up;
use crate::text::{Available, Editor, TextStyle};
use crate::tree::{Content, Flags, NodeId};
use crate::view::Extent;
use crate::{Length, Scene};

impl Scene {
    pub(super) fn leaf_widths(&mut self, id: NodeId) -> Result<[f32; 2], Exceeded> {
        let node = &self.nodes[id];
        let Content::Text(text) = &node.content else {
            if matches!(node.content, Content::Editor(_)) {
                return Ok(Editor::widths(&node.inherited.style));
            }
            return Ok([
                self.leaf_size(id, Available::MinContent)?[0],
                self.leaf_size(id, Available::MaxContent)?[0],
            ]);
        };
        let found = with_paragraph(&self.nodes, (id, text), &self.budget, |it| {
            self.fonts.intrinsic(it, &self.budget)
        })?;
        // Most text never wraps, so this is the only time that it is shaped.
        if !node.is(Flags::HAS_HEIGHTS) {
            self.remember_heights(
                id,
                round_up(found.unwrapped.width),
                Heights::exactly(found.unwrapped.height),
            );
            self.nodes[id].flags -= Flags::OVERFLOWS;
        }
        Ok([found.min_width, found.unwrapped.width])
    }

    pub(super) fn leaf_height(&mut self, id: NodeId, width: f32) -> Result<f32, Exceeded> {
        let [widest, height, _] = self.leaf_size(id, Available::Definite(width))?;
        self.nodes[id].flags.set(Flags::OVERFLOWS, widest > width);
        Ok(height)
    }

    /// How far below the top of its content the first line of a leaf's text sits.
    pub(super) fn leaf_baseline(&mut self, id: NodeId, width: f32) -> Result<Option<f32>, Exceeded> {
        let has_text = matches!(self.nodes[id].content, Content::Text(_) | Content::Editor(_));
        has_text.then(|| Ok(self.leaf_size(id, Available::Definite(width))?[2])).transpose()
    }

    /// Width, height and baseline.
    fn leaf_size(&mut self, id: NodeId, width: Available) -> Result<[f32; 3], Exceeded> {
        let node = &mut self.nodes[id];
        let has_no_min_h = node.layout().min[1] == Length::Auto;
        if let Content::Editor(editor) = &mut node.content {
            let found = editor.measure_with(&node.inherited.style, width, has_no_min_h)?;
            return Ok([found.width, found.height, found.baseline]);
        }
        let node = &self.nodes[id];
        let [width, height] = match &node.content {
            Content::Text(text) => {
                let found = with_paragraph(&self.nodes, (id, text), &self.budget, |it| {
                    self.fonts.measure(it, width, &self.budget)
                })?;
                return Ok([found.width, found.height, found.baseline]);
            }
            Content::Image(image) => node.natural_size(image),
            Content::Canvas(shapes) => {
                let mut corner = [0.0; 2];
                for shape in shapes.iter() {
                    self.budget.charge(shape.path.elements().len() as u64 + 1)?;
                    let bounds = shape.path.bounding_box();
                    corner = [greater(bounds.x1 as f32, corner[0]), greater(bounds.y1 as f32, corner[1])];
                }
                corner
            }
            Content::Custom(custom) => custom.measure(width),
            _ => [0.0; 2],
        };
        Ok([width, height, 0.0])
    }

    /// Fits a leaf's content to its box. Returns what it may draw on, and how far it is laid out.
    #[inline(always)]
    pub(super) fn place_leaf(&mut self, id: NodeId) -> Result<(Extent, [f32; 2]), Exceeded> {
        let node = &mut self.nodes[id];
        let inner = node.content_box();
        let mut area = Extent::from(inner);
        match &mut node.content {
            Content::Text(text) => {
                let overhang =
                    if text.is_plain() { overhang(&node.inherited.style) } else { self.place_spans(id)? };
                let bottom = inner.y + self.content_heights(id, inner.w)?.natural;
                let mut spill = 0.0;
                if self.nodes[id].is(Flags::OVERFLOWS) {
                    spill = greater(self.leaf_size(id, Available::Definite(inner.w))?[0] - inner.w, 0.0);
                }
                // A long word sticks out on the side that it reads towards.
                let reach = [inner.right() + spill, bottom];
                return Ok((Extent::new([inner.x - spill, inner.y], reach).inflate(overhang), reach));
            }
            Content::Editor(editor) => {
                editor.set_box(&node.inherited.style, inner.w, inner.h)?;
                area = area.inflate(overhang(&node.inherited.style));
            }
            Content::Canvas(shapes) => {
                for shape in shapes.iter() {
                    self.budget.charge(shape.path.elements().len() as u64 + 1)?;
                    area = area.union(Extent::from(shape.bounds()).translate([inner.x, inner.y]));
                }
                area = area.within(MAX_BOX);
            }
            _ => {}
        }
        Ok((area, [0.0; 2]))
    }

    /// Finds the places of any nodes that stand in a text, and returns the greatest [`overhang`] of its styles.
    fn place_spans(&self, id: NodeId) -> Result<f32, Exceeded> {
        let node = &self.nodes[id];
        let (Content::Text(text), style) = (&node.content, &node.inherited.style) else { return Ok(0.0) };
        if text.inlines().is_empty() {
            let spans = text.spans().iter().map(|span| overhang(&span.style.get().text.over(style)));
            return Ok(spans.fold(overhang(style), greater));
        }
        with_paragraph(&self.nodes, (id, text), &self.budget, |paragraph| {
            self.locate_inlines(id, text, paragraph)?;
            Ok(paragraph.spans.iter().map(|(_, style)| overhang(style)).fold(overhang(style), greater))
        })
    }
}

/// How far glyphs and their effects may stick out of their lines.
#[inline]
fn overhang(style: &TextStyle) -> f32 {
    style.size * style.line_height.map_or(0.5, |multiple| greater(1.1 - multiple / 2.0, 0.5))
        + style.effects_reach()
}
