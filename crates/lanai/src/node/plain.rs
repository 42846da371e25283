//! The short path of a constructor, for a node that adds to a known template only a short text or a count, or children with no
//! Luau values. It raises nothing: whatever it cannot make is left to the general path.

use std::rc::Rc;

use lanai_scene::Text;
use mlua::Shape;
use smallvec::SmallVec;

use super::cache::{Cache, Key};
use super::{Body, Detail, Factory, Inside, Node};
use crate::element::{Element, Elements};

/// The longest text that keeps nothing on the heap.
const INLINE_BYTES: usize = 23;

#[inline(always)]
pub(super) fn node(factory: &Factory, cache: &Cache, element: Element, shape: Shape) -> Option<Node> {
    let mut entries = shape.entries().filter(|_| shape.lent().len() == 0 && !element.has_skin())?;
    let (budget, limits) = (&factory.budget, factory.budget.limits());
    let key = Key::new(element, false, shape.words());
    if Elements::TEXTS.has(element) {
        let (entry, mut digits) = (entries.next().filter(|_| entries.len() == 0)?, itoa::Buffer::new());
        let string = match entry.as_str() {
            Some(string) => string,
            None => digits.format(entry.as_index()?),
        };
        if string.len() > INLINE_BYTES.min(limits.paragraph_size) {
            return None;
        }
        budget.charge(1).ok()?;
        return Some(Node { template: cache.find(&key)?, body: Body::Short(Text::from(string)) });
    }
    if entries.len() == 0 || Elements::LEAVES.has(element) {
        return None;
    }
    let (mut children, mut depth, mut count) = (SmallVec::new(), 0, 0);
    if entries.len() > children.inline_size() {
        children.grow(entries.len());
    }
    for entry in entries {
        let child = entry.as_tagged(factory.tag).filter(|child| child.value_count() == 0)?;
        (depth, count) = (depth.max(child.size().0), count + child.size().1);
        children.push(child.clone());
    }
    let (depth, count) = (u16::try_from(depth + 1).ok()?, u32::try_from(count + 1).ok()?);
    if usize::from(depth) > limits.tree_depth || count as usize > limits.node_count {
        return None;
    }
    budget.charge(1 + children.len() as u64).ok()?;
    let (template, inside) = (cache.find(&key)?, Inside::Children(children));
    let _held = budget.lease(Detail::BYTES + inside.heap_bytes()).ok()?;
    let (values, has_fill, settings, palette) = Default::default();
    let detail = Detail { inside, depth, count, values, has_fill, settings, palette, _held };
    Some(Node { template, body: Body::Detailed(Rc::new(detail)) })
}

#[cfg(test)]
#[test]
fn a_short_text_keeps_nothing_on_the_heap() {
    assert_eq!(Text::from(&*"a".repeat(INLINE_BYTES)).heap_bytes(), 0);
}
