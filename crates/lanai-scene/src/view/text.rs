//! Drawing a text node, and finding the span under a point.

use lanai_budget::Exceeded;

use crate::layout::with_paragraph;
use crate::text::{Paragraph, SELECTION_COLOR};
use crate::tree::{Content, Flags, NodeId};
use crate::{DisplayList, Item, Radii, Rect, Scene};

impl Scene {
    /// Draws what is `visible` of a text whose content box is `rect`.
    pub(super) fn draw_text(
        &self,
        id: NodeId,
        rect: Rect,
        visible: Rect,
        list: &mut DisplayList,
    ) -> Result<(), Exceeded> {
        let Content::Text(text) = &self.nodes[id].content else { return Ok(()) };
        let highlight = |paragraph: Paragraph<'_>, list: &mut DisplayList| {
            let Some(range) = self.selection.range_in(id, paragraph.text) else { return Ok(()) };
            let band = visible.y - rect.y..visible.bottom() - rect.y;
            self.fonts.areas(paragraph, (rect.w, band), &[range], &self.budget, |_, area| {
                let rect = area.rect.translate(rect.x, rect.y);
                if rect.intersects(visible) {
                    list.push(Item::Fill { rect, radii: Radii::ZERO, color: SELECTION_COLOR });
                }
            })
        };
        with_paragraph(&self.nodes, (id, text), &self.budget, |paragraph| {
            // A span's background would hide a highlight that was behind the text.
            if paragraph.spans.iter().any(|(_, style)| style.inline.is_some()) {
                self.fonts.draw(paragraph, rect, visible, list, &self.budget)?;
                highlight(paragraph, list)
            } else {
                highlight(paragraph, list)?;
                self.fonts.draw(paragraph, rect, visible, list, &self.budget)
            }
        })
    }

    /// The innermost span of a text at a point, on whichever of its lines.
    pub(super) fn span_at(&self, id: NodeId, [x, y]: [f32; 2]) -> Option<NodeId> {
        let Content::Text(text) = &self.nodes[id].content else { return None };
        let is_target = |child| {
            let node = self.nodes.get(child).filter(|node| node.host == id && node.is(Flags::SHOWN));
            node.is_some_and(|node| matches!(node.content, Content::Span) && node.look().pointer)
        };
        text.with_boxes(|boxes| {
            let under = boxes.iter().filter(|(child, rect)| rect.contains(x, y) && is_target(*child));
            under.min_by(|a, b| a.1.w.total_cmp(&b.1.w)).map(|&(child, _)| child)
        })
    }
}
