//! A text node as a paragraph: the styles of its spans, and the places of the nodes that stand in it.

use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

use lanai_budget::{Budget, Exceeded};

use super::place::Placement;
use super::sizing::Sizing;
use crate::style::Style;
use crate::text::{Area, Inline, Paragraph, TextStyle};
use crate::tree::{Content, Flags, Node, NodeId, Nodes, Text};
use crate::{Color, Fill, Rect, Scene};

type Spans = Vec<(Range<usize>, TextStyle)>;

/// Calls `then` with a text node's paragraph, its spans resolved.
#[inline]
pub(crate) fn with_paragraph<T>(
    nodes: &Nodes,
    (id, text): (NodeId, &Text),
    budget: &Budget,
    then: impl FnOnce(Paragraph) -> Result<T, Exceeded>,
) -> Result<T, Exceeded> {
    let node = &nodes[id];
    let style = &node.inherited.style;
    let paragraph = Paragraph { max_lines: node.layout().max_lines, ..Paragraph::new(text.as_str(), style) };
    if text.is_plain() {
        return then(paragraph);
    }
    let count = text.spans().len() + text.inlines().len();
    budget.charge(count as u64)?;
    let _held = budget.lease(count * (size_of::<(Range<usize>, TextStyle)>() + size_of::<Inline>()))?;
    let spans = match text.inlines() {
        [] => text.spans().iter().map(|it| (it.range.clone(), span_style(it.style.get(), style))).collect(),
        _ => nested_spans(nodes, id, text),
    };
    then(Paragraph { spans: &spans, ..paragraph })
}

#[inline]
fn span_style(span: &Style, around: &TextStyle) -> TextStyle {
    let mut style = span.text.over(around);
    if !matches!(span.look.bg, Fill::Color(color) if color == Color::TRANSPARENT) {
        style.inline =
            Some(Rc::new(Inline { bg: span.look.bg.clone(), radii: span.look.radii, object: None }));
    }
    style
}

/// The nodes that stand in a text and are still its children.
fn inlines<'a>(
    nodes: &'a Nodes,
    id: NodeId,
    text: &'a Text,
) -> impl Iterator<Item = (&'a Range<usize>, NodeId, &'a Node)> {
    let found = text.inlines().iter().filter_map(|(range, child)| Some((range, *child, nodes.get(*child)?)));
    found.filter(move |(.., node)| node.host == id && node.is_inline())
}

/// Spans and inline nodes together, each laid over those that it is within.
fn nested_spans(nodes: &Nodes, id: NodeId, text: &Text) -> Spans {
    let plain = text.spans().iter().map(|span| (&span.range, span.style.get(), None));
    let own = inlines(nodes, id, text).map(|(range, _, node)| (range, node.style.get(), Some(node)));
    let mut parts: Vec<_> = plain.chain(own).collect();
    parts.sort_by_key(|(range, ..)| (range.start, Reverse(range.end)));

    let (mut spans, mut open) = (Spans::new(), Vec::<usize>::new());
    for (range, style, node) in parts {
        while open.pop_if(|&mut index| spans[index].0.end < range.end).is_some() {}
        let around = open.last().map_or(&nodes[id].inherited.style, |&index| &spans[index].1);
        let style = match node.and_then(image_box) {
            Some(([w, h], [left, top, right, bottom])) => {
                let (bg, radii) =
                    around.inline.as_ref().map_or_else(Default::default, |it| (it.bg.clone(), it.radii));
                let object = Some([w + left + right, h + top + bottom]);
                TextStyle { inline: Some(Rc::new(Inline { bg, radii, object })), ..around.clone() }
            }
            None => span_style(style, around),
        };
        open.push(spans.len());
        spans.push((range.clone(), style));
    }
    spans
}

/// The size and margins of an image in a text.
fn image_box(node: &Node) -> Option<([f32; 2], [f32; 4])> {
    let Content::Image(image) = &node.content else { return None };
    if node.is_hidden() {
        return Some(Default::default());
    }
    let (sizing, [w, h]) = (Sizing::new(node, [None; 2]), node.natural_size(image));
    let across = |side: f32, from: f32, to: f32| if from > 0.0 { side * to / from } else { 0.0 };
    let size = match [sizing.fixed(0), sizing.fixed(1)] {
        [Some(width), Some(height)] => [width, height],
        [Some(width), None] => [width, sizing.clamp(1, across(width, w, h))],
        [None, Some(height)] => [sizing.clamp(0, across(height, h, w)), height],
        [None, None] => {
            let zoom = node.layout().zoom;
            let height = sizing.clamp(1, across(sizing.clamp(0, w * zoom), w, h));
            [sizing.clamp(0, across(height, h, w)), height]
        }
    };
    Some((size, sizing.margin))
}

impl Node {
    /// Whether it is of a kind that can stand in a text.
    #[inline]
    pub(crate) fn is_inline(&self) -> bool {
        matches!(self.content, Content::Span | Content::Image(_))
    }
}

impl Scene {
    /// Finds the boxes of the nodes that stand in a text, once the text has its own.
    pub(super) fn locate_inlines(
        &self,
        id: NodeId,
        text: &Text,
        paragraph: Paragraph<'_>,
    ) -> Result<(), Exceeded> {
        let inner = self.nodes[id].content_box();
        let (ranges, children): (Vec<_>, Vec<_>) =
            inlines(&self.nodes, id, text).map(|(range, child, _)| (range.clone(), child)).unzip();
        let (mut boxes, mut held) = (Vec::new(), self.budget.lease(0)?);
        let everywhere = (inner.w, f32::NEG_INFINITY..f32::INFINITY);
        self.fonts.areas(
            paragraph,
            everywhere,
            &ranges,
            &self.budget,
            |index, Area { mut rect, baseline }| {
                if let Some(([w, h], [left, top, _, bottom])) = image_box(&self.nodes[children[index]]) {
                    let start = ranges[index].start;
                    let before = &paragraph.spans
                        [..paragraph.spans.partition_point(|(range, _)| range.start <= start)];
                    let style = before.last().map_or(paragraph.style, |(_, style)| style);
                    rect = Rect::new(
                        rect.x + left,
                        baseline - style.object_ascent(top + h + bottom) + top,
                        w,
                        h,
                    );
                }
                // A limit that is reached stays reached, for the next charge to report.
                if held.resize(2 * size_of_val(&boxes[..])).is_ok() {
                    boxes.push((children[index], rect.translate(inner.x, inner.y)));
                }
            },
        )?;
        boxes.sort_by_key(|&(child, _)| child);
        text.set_boxes(boxes, held);
        self.budget.check()
    }

    /// Where a node that stands in a text goes: on the first line that it is in.
    pub(super) fn inline_placement(&self, id: NodeId) -> Option<Placement> {
        let Content::Text(text) = &self.nodes[self.nodes[id].host].content else { return None };
        if text.inlines().is_empty() || !self.nodes[id].is_inline() {
            return None;
        }
        let rect = text.with_boxes(|boxes| {
            let own =
                boxes[boxes.partition_point(|&(child, _)| child < id)..].iter().take_while(|it| it.0 == id);
            own.map(|it| it.1).reduce(|first, next| if next.y == first.y { first.union(next) } else { first })
        });
        let Rect { x, y, w, h } = rect.unwrap_or_default();
        Some(Placement { at: [x, y], size: [w, h], basis: 0.0, is_definite: true })
    }

    /// Has the text that a node stands in, if any, measured and drawn again.
    #[inline]
    pub(crate) fn reflow_around(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        if node.is_inline()
            && matches!(&self.nodes[node.host].content, Content::Text(text) if !text.inlines().is_empty())
        {
            let host = node.host;
            self.touch(host);
            self.invalidate(host, Flags::STALE);
        }
    }

    /// The part of its text that a [span](Content::Span) stands for.
    pub fn span_text(&self, node: NodeId) -> Option<&str> {
        let Content::Text(text) = &self.nodes[self.nodes.get(node)?.host].content else { return None };
        text.as_str().get(text.range_of(node)?)
    }
}
