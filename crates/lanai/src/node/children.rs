//! Flattens a table's array entries into children, or into the parts of a paragraph.

use lanai_budget::Limit;
use mlua::{ExternalResult, Shape, StackKind, StackValue};
use smallvec::SmallVec;

use super::draft::Draft;
use super::paragraph::{Paragraph, text_of};
use super::{Inside, Node, Part};
use crate::element::{Element, Elements};
use crate::wording::describe;

/// What is in a node, with the depth of the deepest of it and the nodes in all of it.
pub(super) struct Contents {
    pub(super) inside: Inside,
    pub(super) depth: usize,
    pub(super) count: usize,
}

/// What the entries are added to.
pub(super) trait Collector: Default {
    /// Takes any entry but an array, `false` or `nil`.
    fn add(&mut self, draft: &mut Draft, value: &StackValue) -> mlua::Result<()>;

    fn finish(self) -> Contents;
}

pub(super) fn none() -> Contents {
    Children::default().finish()
}

/// What is in a constructor's table.
#[inline(always)]
pub(super) fn of_table(
    draft: &mut Draft,
    table: &StackValue,
    shape: Option<Shape>,
) -> mlua::Result<Contents> {
    if Elements::TEXTS.has(draft.element) {
        collect::<Paragraph>(draft, table, shape)
    } else {
        collect::<Children>(draft, table, shape)
    }
}

/// The children that one value stands for.
pub(super) fn of_value(draft: &mut Draft, value: &StackValue) -> mlua::Result<Contents> {
    let mut children = Children::default();
    add_entry(&mut children, draft, value, 0).map(|()| children.finish())
}

#[inline(always)]
fn collect<C: Collector>(
    draft: &mut Draft,
    table: &StackValue,
    shape: Option<Shape>,
) -> mlua::Result<Contents> {
    let mut collector = C::default();
    match shape.and_then(|shape| shape.entries()) {
        Some(entries) => {
            draft.factory.budget.charge(entries.len() as u64).into_lua_err()?;
            for entry in entries {
                let outcome = add_entry(&mut collector, draft, &entry, 0);
                draft.tolerate(outcome)?;
            }
        }
        None => add_array(&mut collector, draft, table, 0)?,
    }
    Ok(collector.finish())
}

#[inline(always)]
fn add_entry(
    into: &mut impl Collector,
    draft: &mut Draft,
    value: &StackValue,
    nesting: usize,
) -> mlua::Result<()> {
    match value.kind() {
        StackKind::Nil | StackKind::Boolean(false) => Ok(()),
        StackKind::Table => add_array(into, draft, value, nesting + 1),
        _ => into.add(draft, value),
    }
}

/// Adds an array's entries in index order. At `nesting` 0 it is the constructor's table, which has props too.
#[inline(never)]
fn add_array(
    into: &mut impl Collector,
    draft: &mut Draft,
    array: &StackValue,
    nesting: usize,
) -> mlua::Result<()> {
    let budget = &draft.factory.budget;
    budget.at_most(Limit::TreeDepth, nesting, budget.limits().tree_depth).into_lua_err()?;
    let mut add = |value: &StackValue| {
        let outcome = add_entry(into, draft, value, nesting);
        if nesting == 0 { draft.tolerate(outcome) } else { outcome }
    };
    // A raw walk gives a run from 1 first, then the rest in any order.
    let (mut next, mut late) = (1, Vec::new());
    array.for_each_borrowed(|key, value| {
        budget.charge(1).into_lua_err()?;
        match key.as_index() {
            Some(index) if index == next && late.is_empty() => {
                next += 1;
                return add(value);
            }
            Some(index) => late.push(index),
            None if nesting == 0 => {}
            None => return Err(keyed_array(key)),
        }
        Ok(())
    })?;
    late.sort_unstable();
    late.into_iter().try_for_each(|index| array.with_entry(index, &mut add))
}

#[derive(Default)]
struct Children {
    nodes: SmallVec<[Node; 2]>,
    depth: usize,
    count: usize,
}

impl Collector for Children {
    #[inline(always)]
    fn add(&mut self, draft: &mut Draft, value: &StackValue) -> mlua::Result<()> {
        let (factory, is_leaf) = (draft.factory, Elements::LEAVES.has(draft.element));
        let child = match value.as_tagged(factory.tag) {
            Some(child) if !is_leaf => take_node(draft, child, value)?,
            _ => bare_text(draft, value)?,
        };
        let (depth, count) = child.size();
        (self.depth, self.count) = (self.depth.max(depth), self.count + count);
        self.nodes.push(child);
        factory
            .budget
            .at_most(Limit::NodeCount, self.count, factory.budget.limits().node_count)
            .into_lua_err()
    }

    #[inline(always)]
    fn finish(self) -> Contents {
        Contents { inside: Inside::Children(self.nodes), depth: self.depth, count: self.count }
    }
}

/// Gives the draft the Luau values of a child or span.
#[inline(always)]
pub(super) fn take_node(draft: &mut Draft, node: &Node, userdata: &StackValue) -> mlua::Result<Node> {
    if node.value_count() > 0 {
        draft.factory.budget.check().into_lua_err()?;
        draft.values.extend_from(userdata, draft.factory.tag)?;
    }
    Ok(node.clone())
}

#[inline(never)]
fn bare_text(draft: &mut Draft, value: &StackValue) -> mlua::Result<Node> {
    let (text, is_live) = (text_of(value, &draft.factory.budget)?, value.kind() == StackKind::Function);
    if text.is_none() && !is_live && value.as_tagged(draft.factory.tag).is_none() {
        return Err(bad_child(draft.element, value));
    }
    if Elements::LEAVES.has(draft.element) {
        return Err(mlua::Error::runtime(format!("ui.{} takes no children", draft.element.name())));
    }
    draft.bare_text(is_live, |draft| {
        let inside = match text {
            Some(text) => Inside::Text(text),
            None => draft.keep(value).map(|()| Inside::Parts([Part::Live].into()))?,
        };
        Ok(Contents { inside, depth: 0, count: 0 })
    })
}

#[cold]
fn keyed_array(key: &StackValue) -> mlua::Error {
    mlua::Error::runtime(format!(
        "an array of children has the key {}; to pass a table of props, use style = {{ ... }}",
        describe(key)
    ))
}

#[cold]
pub(super) fn bad_child(parent: Element, value: &StackValue) -> mlua::Error {
    mlua::Error::runtime(format!(
        "bad child of ui.{}: expected a node, string, number, function, array or false, got {}",
        parent.name(),
        describe(value)
    ))
}
