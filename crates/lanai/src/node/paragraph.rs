//! Gathers the parts of a text or span, and joins them at once if none can change.

use lanai_budget::{Budget, Limit};
use lanai_scene::{Span, Text};
use mlua::{ExternalResult, StackKind, StackValue};
use smallvec::SmallVec;

use super::children::{Collector, Contents, bad_child, take_node};
use super::draft::Draft;
use super::{Inside, Part};
use crate::element::Element;

/// Copying this many bytes of text costs one step.
pub(crate) const BYTES_PER_STEP: usize = 64;

/// The text that a string or number stands for.
#[inline(always)]
pub(crate) fn text_of(value: &StackValue, budget: &Budget) -> mlua::Result<Option<Text>> {
    match value.kind() {
        StackKind::String(bytes) => {
            budget
                .at_most(Limit::ParagraphSize, bytes.len(), budget.limits().paragraph_size)
                .into_lua_err()?;
            if bytes.len() >= BYTES_PER_STEP {
                budget.charge((bytes.len() / BYTES_PER_STEP) as u64).into_lua_err()?;
            }
            Ok(Some(match value.as_str() {
                Some(text) => Text::from(text),
                None => Text::from(&*String::from_utf8_lossy(bytes)),
            }))
        }
        StackKind::Number(_) => text_of_number(value).map(Some),
        _ => Ok(None),
    }
}

/// As `tostring` would give it.
#[inline(never)]
fn text_of_number(value: &StackValue) -> mlua::Result<Text> {
    Ok(match value.as_index() {
        Some(whole) => Text::from(itoa::Buffer::new().format(whole)),
        None => Text::from(&*value.get::<mlua::LuaString>()?.to_str()?),
    })
}

#[derive(Default)]
pub(super) struct Paragraph {
    /// The first part, if it is text. Most paragraphs have no other.
    start: Option<Text>,
    rest: SmallVec<[Part; 1]>,
    bytes: usize,
    depth: usize,
    count: usize,
}

impl Collector for Paragraph {
    #[inline(always)]
    fn add(&mut self, draft: &mut Draft, value: &StackValue) -> mlua::Result<()> {
        match text_of(value, &draft.factory.budget)? {
            Some(text) if self.start.is_none() && self.rest.is_empty() => {
                self.start = Some(text);
                Ok(())
            }
            text => self.add_other(draft, value, text),
        }
    }

    #[inline(always)]
    fn finish(self) -> Contents {
        let inside = match self.rest.is_empty() {
            true => Inside::Text(self.start.unwrap_or_default()),
            false => joined(self.start, self.rest),
        };
        Contents { inside, depth: self.depth, count: self.count }
    }
}

impl Paragraph {
    #[inline(never)]
    fn add_other(&mut self, draft: &mut Draft, value: &StackValue, text: Option<Text>) -> mlua::Result<()> {
        let (budget, limits) = (&draft.factory.budget, draft.factory.budget.limits());
        let part = match (text, value.as_tagged(draft.factory.tag)) {
            (Some(text), _) => Part::Text(text),
            (_, Some(span)) if matches!(span.element(), Element::Span | Element::Image) => {
                Part::Span(take_node(draft, span, value)?)
            }
            (_, Some(other)) => return Err(misplaced(draft.element, other.element())),
            _ if value.kind() == StackKind::Function => draft.keep(value).map(|()| Part::Live)?,
            _ => return Err(bad_child(draft.element, value)),
        };
        let (text, (depth, count)) = match &part {
            Part::Text(text) => (Some(text), (0, 0)),
            Part::Live => (None, (0, 1)),
            Part::Span(span) => (span.text(), span.size()),
        };
        self.bytes += text.map_or(0, |text| text.as_str().len());
        (self.depth, self.count) = (self.depth.max(depth), self.count + count);
        budget.charge((text.map_or(0, |text| text.as_str().len()) / BYTES_PER_STEP) as u64).into_lua_err()?;
        self.rest.push(part);
        let bytes = self.bytes + self.start.as_ref().map_or(0, |text| text.as_str().len());
        budget.at_most(Limit::ParagraphSize, bytes, limits.paragraph_size).into_lua_err()?;
        budget.at_most(Limit::NodeCount, self.count.max(self.rest.len()), limits.node_count).into_lua_err()
    }
}

#[inline(never)]
fn joined(start: Option<Text>, rest: SmallVec<[Part; 1]>) -> Inside {
    if start.is_none() && matches!(rest[..], [Part::Live]) {
        return Inside::Parts([Part::Live].into());
    }
    match fixed_text(start.as_ref(), &rest) {
        Some(text) => Inside::Text(text),
        None => Inside::Parts(start.map(Part::Text).into_iter().chain(rest).collect()),
    }
}

/// The whole paragraph, if it has only text, and spans that are a fixed text in a fixed style.
fn fixed_text(start: Option<&Text>, rest: &[Part]) -> Option<Text> {
    let (mut joined, mut spans) = (String::new(), Vec::new());
    if matches!(rest, [Part::Live, ..]) {
        return None;
    }
    joined.push_str(start.map_or("", Text::as_str));
    for part in rest {
        match part {
            Part::Text(text) => joined.push_str(text.as_str()),
            Part::Span(span) if !span.needs_instance() => {
                let text = span.text().filter(|text| text.spans().is_empty())?.as_str();
                let (range, style) = (joined.len()..joined.len() + text.len(), &span.template.style);
                if !range.is_empty() && !style.props().is_empty() {
                    spans.push(Span { range, style: style.clone() });
                }
                joined.push_str(text);
            }
            _ => return None,
        }
    }
    Some(Text::with_spans(&joined, spans))
}

#[cold]
fn misplaced(parent: Element, child: Element) -> mlua::Error {
    let child = if child.is_public() { format!("ui.{}", child.name()) } else { "ui.show or ui.each".into() };
    mlua::Error::runtime(format!(
        "ui.{} can hold strings, numbers, functions, ui.span and ui.image, but not {child}",
        parent.name()
    ))
}
