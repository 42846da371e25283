//! Joins the parts of a paragraph that can change. A nested span has the props of those around it under its own.

use std::ops::Range;

use lanai_budget::{Exceeded, Limit};
use lanai_scene::{Content, NodeId, Prop, Span, Text};

use super::instance::{Binding, Latest};
use super::{Instance, Stage};
use crate::node::{BYTES_PER_STEP, Part};

/// Stands for an image.
const OBJECT: &str = "\u{fffc}";

pub(super) fn join(stage: &Stage, node: NodeId, instance: &Instance) -> Result<Text, Exceeded> {
    if let ([Part::Live], Some(Latest::Text(text))) =
        (instance.own.node.parts(), instance.slots.last().map(|it| &it.value))
    {
        return Ok(text.clone());
    }
    let (joined, spans, inlines, props, next_span) = Default::default();
    let (next_slot, next_inline) =
        (instance.own.node.template.slots.into(), stage.scene.children(Some(node)).next());
    let mut joiner =
        Joiner { instance, stage, joined, spans, inlines, props, next_span, next_slot, next_inline };
    joiner.add_all(&instance.own)?;
    Ok(Text::with_inlines(&joiner.joined, joiner.spans, joiner.inlines))
}

struct Joiner<'a> {
    instance: &'a Instance,
    stage: &'a Stage,
    joined: String,
    spans: Vec<Span>,
    inlines: Vec<(Range<usize>, NodeId)>,
    /// Those of the spans that are open.
    props: Vec<Prop>,
    /// Bindings, slots and the paragraph's children are in the order in which this walk meets them.
    next_span: usize,
    next_slot: usize,
    next_inline: Option<NodeId>,
}

impl Joiner<'_> {
    fn add_all(&mut self, binding: &Binding) -> Result<(), Exceeded> {
        if let Some(text) = binding.node.text() {
            return self.add(text);
        }
        for part in binding.node.parts() {
            self.stage.budget.charge(1)?;
            match part {
                Part::Text(text) => self.add(text)?,
                Part::Live => {
                    self.next_slot += 1;
                    if let Latest::Text(text) = &self.instance.slots[self.next_slot - 1].value {
                        self.add(text)?;
                    }
                }
                Part::Span(_) => {
                    let (span, outer) = (&self.instance.others[self.next_span], self.props.len());
                    self.next_span += 1;
                    if let Some(inline) = self.next_inline.filter(|_| span.node.is_inline()) {
                        self.next_inline = self.stage.scene.next_sibling(inline);
                        self.add_inline(span, inline)?;
                        continue;
                    }
                    self.next_slot += usize::from(span.node.template.slots);
                    self.instance.style_props(span, &mut self.props);
                    self.add_all(span)?;
                    self.props.truncate(outer);
                }
            }
        }
        Ok(())
    }

    /// The props of the spans around an inline node lie under its own, so they mark its range as a whole.
    fn add_inline(&mut self, binding: &Binding, node: NodeId) -> Result<(), Exceeded> {
        let (start, inner_spans, outer) =
            (self.joined.len(), self.spans.len(), std::mem::take(&mut self.props));
        match self.stage.scene.content(node) {
            Some(Content::Span) => self.add_all(binding)?,
            Some(Content::Image(_)) => self.add(&OBJECT.into())?,
            _ => {}
        }
        let inner = self.spans.split_off(inner_spans);
        self.props = outer;
        self.mark(start..self.joined.len(), &[])?;
        self.spans.extend(inner);
        self.inlines.push((start..self.joined.len(), node));
        Ok(())
    }

    /// Adds a text, which has spans of its own if its node joined them when it was made.
    fn add(&mut self, text: &Text) -> Result<(), Exceeded> {
        let (start, length) = (self.joined.len(), text.as_str().len());
        self.stage.budget.at_most(
            Limit::ParagraphSize,
            start + length,
            self.stage.budget.limits().paragraph_size,
        )?;
        self.stage.budget.charge((length / BYTES_PER_STEP) as u64)?;
        self.joined.push_str(text.as_str());
        let mut done = 0;
        for Span { range, style } in text.spans() {
            self.mark(start + done..start + range.start, &[])?;
            self.mark(start + range.start..start + range.end, style.props())?;
            done = range.end;
        }
        self.mark(start + done..start + length, &[])
    }

    /// Gives some bytes the props of the open spans, and `inner` over those.
    fn mark(&mut self, range: Range<usize>, inner: &[Prop]) -> Result<(), Exceeded> {
        let outer = self.props.len();
        self.props.extend_from_slice(inner);
        self.stage.budget.charge(1 + self.props.len() as u64)?;
        if !self.props.is_empty() && !range.is_empty() {
            self.spans.push(Span { range, style: self.stage.styles.intern(&self.props)? });
        }
        self.props.truncate(outer);
        Ok(())
    }
}
