//! The sizes of what is not a container: text, images, canvases, editors and the host's elements.

use lanai_budget::{Budget, Exceeded};
use peniko::kurbo::Shape as _;

use super::measure::Heights;
use super::sizing::{MAX_BOX, greater};
use crate::style::round_up;
use crate::text::{Available, Editor, Paragraph, TextStyle};
use crate::tree::{Content, Flags, Node, NodeId, Text};
use crate::view::Extent;
use crate::{Length, Scene};

/// Calls `then` with a text node's paragraph, its spans resolved.
#[inline]
pub(crate) fn with_paragraph<T>(
    node: &Node,
    text: &Text,
    budget: &Budget,
    then: impl FnOnce(Paragraph) -> Result<T, Exceeded>,
) -> Result<T, Exceeded> {
    let style = &node.inherited.style;
    let paragraph = Paragraph { max_lines: node.layout().max_lines, ..Paragraph::new(text.as_str(), style) };
    if text.spans().is_empty() {
        return then(paragraph);
    }
    budget.charge(text.spans().len() as u64)?;
    let _held = budget.lease(text.spans().len() * size_of::<(std::ops::Range<usize>, TextStyle)>())?;
    let spans: Vec<_> =
        text.spans().iter().map(|it| (it.range.clone(), it.style.get().text.over(style))).collect();
    then(Paragraph { spans: &spans, ..paragraph })
}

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
        let found = with_paragraph(node, text, &self.budget, |it| self.fonts.intrinsic(it, &self.budget))?;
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
        let [width, height] = match &node.content {
            Content::Text(text) => {
                let found = with_paragraph(node, text, &self.budget, |it| {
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
                let style = &node.inherited.style;
                let spans = text.spans().iter().map(|span| overhang(&span.style.get().text.over(style)));
                let overhang = spans.fold(overhang(style), greater);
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
}

/// How far glyphs may stick out of their lines.
#[inline]
fn overhang(style: &TextStyle) -> f32 {
    style.size * style.line_height.map_or(0.5, |multiple| greater(1.1 - multiple / 2.0, 0.5))
}
