//! Flattens a table's array entries into children, or into the parts of a paragraph.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use lanai_budget::{Budget, Limit};
use lanai_scene::Text;
use mlua::{ExternalResult, StackKind, StackValue, Table};
use smallvec::SmallVec;

use super::factory::Draft;
use super::{Body, Description, Extras, Node, Part};
use crate::element::{Element, Elements};
use crate::props::describe;

/// Copying this many bytes of text costs one step.
const BYTES_PER_STEP: usize = 64;
/// A buffer that grew past this many parts is not kept for the next call.
const KEPT_CAPACITY: usize = 256;

/// The text that a string or number stands for.
#[inline(always)]
pub(crate) fn text_of(value: &StackValue, budget: &Budget) -> mlua::Result<Option<Text>> {
    Ok(match value.kind() {
        StackKind::String(bytes) => {
            budget
                .at_most(Limit::ParagraphSize, bytes.len(), budget.limits().paragraph_size)
                .into_lua_err()?;
            budget.charge((bytes.len() / BYTES_PER_STEP) as u64).into_lua_err()?;
            let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
            Some(Text::from(&*text))
        }
        // Luau formats it, so that it reads as `tostring` would give it.
        StackKind::Number(_) => Some(Text::from(&*value.get::<mlua::LuaString>()?.to_str()?)),
        _ => None,
    })
}

#[derive(Default)]
pub(super) struct Children {
    parts: Vec<Part>,
    /// The depth of the deepest child, and the nodes in all of them.
    depth: usize,
    count: usize,
    text_bytes: usize,
}

/// Puts one array's entries in index order. A raw walk gives a run from 1 first, then the rest in any order.
pub(super) struct Order {
    next: usize,
    late: Vec<(usize, Range<usize>)>,
}

impl Children {
    #[inline]
    pub(super) fn begin_array(&self) -> Order {
        Order { next: 1, late: Vec::new() }
    }

    #[inline]
    pub(super) fn add_at(
        &mut self,
        draft: &mut Draft,
        order: &mut Order,
        index: usize,
        value: &StackValue,
        nesting: usize,
    ) -> mlua::Result<()> {
        let start = self.parts.len();
        self.add(draft, value, nesting)?;
        if index == order.next && order.late.is_empty() {
            order.next += 1;
        } else if self.parts.len() > start {
            order.late.push((index, start..self.parts.len()));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn end_array(&mut self, order: Order) {
        if order.late.len() > 1 {
            self.reorder(order.late);
        }
    }

    #[inline(never)]
    fn reorder(&mut self, mut late: Vec<(usize, Range<usize>)>) {
        if !late.is_sorted_by_key(|(index, _)| *index) {
            let start = late[0].1.start;
            let walked = self.parts.split_off(start);
            late.sort_unstable_by_key(|(index, _)| *index);
            for (_, range) in late {
                self.parts.extend_from_slice(&walked[range.start - start..range.end - start]);
            }
        }
    }

    /// Adds what is in a table's array part, which is walked in order.
    #[inline(always)]
    pub(super) fn add_array_part(&mut self, draft: &mut Draft, table: &StackValue) -> mlua::Result<()> {
        table.for_each_in_array(|_, value| self.add_inline(draft, value, 0))
    }

    #[inline(never)]
    pub(super) fn add(&mut self, draft: &mut Draft, value: &StackValue, nesting: usize) -> mlua::Result<()> {
        self.add_inline(draft, value, nesting)
    }

    #[inline(always)]
    fn add_inline(&mut self, draft: &mut Draft, value: &StackValue, nesting: usize) -> mlua::Result<()> {
        let factory = draft.factory;
        let (budget, in_text) = (&factory.budget, Elements::TEXTS.has(draft.element));
        budget.charge(1).into_lua_err()?;
        let part = if let Some(Node(child)) = value.as_tagged(factory.tag) {
            if in_text && child.element != Element::Span {
                return Err(misplaced(draft.element, child.element));
            }
            let slot =
                if child.has_values { Some(draft.keep(value.held::<Table>(factory.tag)?)?) } else { None };
            Part::Node(child.clone(), slot)
        } else if let Some(text) = text_of(value, budget)? {
            if in_text { Part::Text(text) } else { Part::Node(bare_text(draft, Body::Text(text))?, None) }
        } else {
            match value.kind() {
                StackKind::Nil | StackKind::Boolean(false) => return Ok(()),
                StackKind::Table => return self.add_array(draft, value, nesting + 1),
                StackKind::Function => Part::Live(draft.keep_function(value)?),
                _ => return Err(bad_child(draft.element, value)),
            }
        };
        if Elements::LEAVES.has(draft.element) {
            return Err(childless(draft.element));
        }
        match &part {
            Part::Text(text) => {
                self.text_bytes += text.as_str().len();
                budget
                    .at_most(Limit::ParagraphSize, self.text_bytes, budget.limits().paragraph_size)
                    .into_lua_err()?;
            }
            Part::Live(_) => {
                self.depth = self.depth.max(usize::from(!in_text));
                self.count += 1;
            }
            Part::Node(child, _) => {
                self.depth = self.depth.max(child.depth.into());
                self.count += child.count as usize;
            }
        }
        self.parts.push(part);
        let count = self.count.max(self.parts.len());
        budget.at_most(Limit::NodeCount, count, budget.limits().node_count).into_lua_err()
    }

    #[inline(never)]
    fn add_array(&mut self, draft: &mut Draft, array: &StackValue, nesting: usize) -> mlua::Result<()> {
        let budget = &draft.factory.budget;
        budget.at_most(Limit::TreeDepth, nesting, budget.limits().tree_depth).into_lua_err()?;
        let mut order = self.begin_array();
        array.for_each_borrowed(|key, value| match key.as_index() {
            Some(index) => self.add_at(draft, &mut order, index, value, nesting),
            None => Err(mlua::Error::runtime(format!(
                "an array of children has the key {}; to pass a table of props, use style = {{ ... }}",
                describe(key)
            ))),
        })?;
        self.end_array(order);
        Ok(())
    }

    /// The depth and count of all that has been added.
    #[inline]
    pub(super) fn size(&self) -> (usize, usize) {
        (self.depth, self.count)
    }

    /// Takes what has been added, and leaves the buffer ready for another node.
    #[inline(always)]
    pub(super) fn finish(&mut self, draft: &Draft, extras: &mut Option<Box<Extras>>) -> mlua::Result<Body> {
        (self.depth, self.count, self.text_bytes) = (0, 0, 0);
        let body =
            if Elements::TEXTS.has(draft.element) { self.paragraph() } else { self.nodes(draft, extras)? };
        if self.parts.capacity() > KEPT_CAPACITY {
            self.parts = Vec::new();
        }
        Ok(body)
    }

    #[inline(always)]
    fn paragraph(&mut self) -> Body {
        if self.parts.len() == 1
            && let Some(Part::Text(text)) = self.parts.pop_if(|part| matches!(part, Part::Text(_)))
        {
            return Body::Text(text);
        }
        let fixed = self
            .parts
            .iter()
            .map(|part| if let Part::Text(text) = part { Some(text.as_str()) } else { None });
        match fixed.collect::<Option<String>>() {
            Some(joined) => {
                self.parts.clear();
                Body::Text(Text::from(&*joined))
            }
            None => Body::Parts(self.parts.drain(..).collect()),
        }
    }

    #[inline(always)]
    fn nodes(&mut self, draft: &Draft, extras: &mut Option<Box<Extras>>) -> mlua::Result<Body> {
        let mut children = SmallVec::with_capacity(self.parts.len());
        for part in self.parts.drain(..) {
            let (child, slot) = match part {
                Part::Node(child, slot) => (child, slot),
                // Its function stays in this node's table, which it shares.
                part => (bare_text(draft, Body::Parts([part].into()))?, Some(super::SHARED_SLOT)),
            };
            if let Some(slot) = slot {
                extras.get_or_insert_default().child_slots.push(slot);
            }
            children.push(child);
        }
        Ok(Body::Children(children))
    }
}

/// The text node that a string or function stands for among children.
fn bare_text(draft: &Draft, body: Body) -> mlua::Result<Rc<Description>> {
    let (factory, is_live) = (draft.factory, matches!(body, Body::Parts(_)));
    let wants_place = is_live || factory.places.records_all();
    let extras = wants_place
        .then(|| Box::new(Extras { place: factory.places.of_caller(draft.lua), ..Extras::default() }));
    factory.describe(Element::Text, factory.no_style.clone(), body, extras, is_live, (0, 0))
}

#[cold]
fn bad_child(parent: Element, value: &StackValue) -> mlua::Error {
    mlua::Error::runtime(format!(
        "bad child of ui.{}: expected a node, string, number, function, array or false, got {}",
        parent.name(),
        describe(value)
    ))
}

#[cold]
fn misplaced(parent: Element, child: Element) -> mlua::Error {
    let child = if child.is_public() { format!("ui.{}", child.name()) } else { "ui.show or ui.each".into() };
    mlua::Error::runtime(format!(
        "ui.{} can hold strings, numbers, functions and ui.span, but not {child}",
        parent.name()
    ))
}

#[cold]
fn childless(element: Element) -> mlua::Error {
    mlua::Error::runtime(format!("ui.{} takes no children", element.name()))
}
