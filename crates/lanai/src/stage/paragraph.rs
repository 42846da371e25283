//! Joins the parts of a paragraph that can change. A nested span has the props of those around it under its own.

use lanai_budget::{Budget, Exceeded, Limit};
use lanai_scene::{Prop, Span, Styles, Text};

use super::Instance;
use super::instance::{Binding, Latest};
use crate::node::Part;

pub(super) fn join(instance: &Instance, styles: &Styles, budget: &Budget) -> Result<Text, Exceeded> {
    if let ([Part::Live], Some(Latest::Text(text))) =
        (instance.own.node.parts(), instance.slots.last().map(|it| &it.value))
    {
        return Ok(text.clone());
    }
    let (joined, spans, props, next_span, next_slot) = Default::default();
    let mut joiner = Joiner { instance, styles, budget, joined, spans, props, next_span, next_slot };
    joiner.add_all(&instance.own)?;
    Ok(Text::with_spans(&joiner.joined, joiner.spans))
}

struct Joiner<'a> {
    instance: &'a Instance,
    styles: &'a Styles,
    budget: &'a Budget,
    joined: String,
    spans: Vec<Span>,
    /// Those of the spans that are open.
    props: Vec<Prop>,
    /// Bindings and slots are in the order in which this walk meets them.
    next_span: usize,
    next_slot: usize,
}

impl Joiner<'_> {
    fn add_all(&mut self, binding: &Binding) -> Result<(), Exceeded> {
        self.next_slot += usize::from(binding.node.template.slots);
        if let Some(text) = binding.node.text() {
            return self.add(text);
        }
        for part in binding.node.parts() {
            self.budget.charge(1)?;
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
                    self.instance.style_props(span, &mut self.props);
                    self.add_all(span)?;
                    self.props.truncate(outer);
                }
            }
        }
        Ok(())
    }

    /// Adds a text, which has spans of its own if its node joined them when it was made.
    fn add(&mut self, text: &Text) -> Result<(), Exceeded> {
        let (start, length) = (self.joined.len(), text.as_str().len());
        self.budget.at_most(Limit::ParagraphSize, start + length, self.budget.limits().paragraph_size)?;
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
    fn mark(&mut self, range: std::ops::Range<usize>, inner: &[Prop]) -> Result<(), Exceeded> {
        let outer = self.props.len();
        self.props.extend_from_slice(inner);
        self.budget.charge(1 + self.props.len() as u64)?;
        if !self.props.is_empty() && !range.is_empty() {
            self.spans.push(Span { range, style: self.styles.intern(&self.props)? });
        }
        self.props.truncate(outer);
        Ok(())
    }
}
