//! Nodes: the immutable descriptions that scripts build.
//!
//! A description holds no Luau value. Its functions are in a table that its userdata holds through an
//! edge that the collector traces, and it names them by their slots there. That table also holds the
//! tables of those children that have any, so a subtree with no functions has nothing in the VM.

mod children;
mod factory;
mod known_styles;
mod layers;

use std::rc::Rc;

use lanai_budget::Budget;
use lanai_scene::{StyleRef, Text};
use smallvec::SmallVec;

pub(crate) use children::text_of;
pub(crate) use factory::{Built, Factory};

use crate::element::Element;
use crate::place::Place;
use crate::props::{Event, PropId, Reach, Setting, States};

/// A place in a node's table of Luau values.
pub(crate) type Slot = u32;

/// Holds the context in which the node was made.
pub(crate) const CONTEXT_SLOT: Slot = 1;

/// Not a slot: says that a child keeps its values in its parent's table.
pub(crate) const SHARED_SLOT: Slot = 0;

/// What a script holds.
#[derive(Clone)]
pub(crate) struct Node(pub(crate) Rc<Description>);

pub(crate) struct Description {
    pub(crate) element: Element,
    /// Whether it has a table of Luau values.
    pub(crate) has_values: bool,
    /// Levels and nodes in the subtree. They are bounded as it is built, so dropping it may recurse.
    depth: u16,
    count: u32,
    /// The style props that are fixed and always apply.
    pub(crate) style: StyleRef,
    pub(crate) body: Body,
    pub(crate) extras: Option<Box<Extras>>,
    budget: Budget,
}

pub(crate) enum Body {
    Children(SmallVec<[Rc<Description>; 2]>),
    /// A paragraph that is fixed and in one style.
    Text(Text),
    Parts(Box<[Part]>),
}

/// A child, or a part of a paragraph.
#[derive(Clone)]
pub(crate) enum Part {
    Text(Text),
    Live(Slot),
    /// With the slot of its own table, if it has one.
    Node(Rc<Description>, Option<Slot>),
}

/// All that most nodes lack.
#[derive(Default)]
pub(crate) struct Extras {
    /// In the order in which they are laid over each other.
    pub(crate) entries: Vec<Entry>,
    /// Whether the fixed style props are among them. They are left out if no prop can change.
    pub(crate) has_style: bool,
    pub(crate) handlers: Vec<(Event, Slot)>,
    /// The tables of the children that have values, in order.
    pub(crate) child_slots: Vec<Slot>,
    /// A region's function, or the table of props that a control's module reads.
    pub(crate) behaviour: Option<Slot>,
    pub(crate) place: Option<Place>,
}

/// One prop as the script gave it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) prop: PropId,
    pub(crate) when: States,
    /// Which table it came from, the node's own being 0, and its reach in that table.
    order: (u16, Reach),
    pub(crate) value: EntryValue,
}

#[derive(Clone, Debug)]
pub(crate) enum EntryValue {
    Fixed(Setting),
    Live(Slot),
}

impl Entry {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + if let EntryValue::Fixed(setting) = &self.value { setting.heap_bytes() } else { 0 }
    }
}

impl Description {
    /// Whether, once mounted, it is more than a box in the scene.
    #[inline]
    pub(crate) fn needs_instance(&self) -> bool {
        let own = |it: &Extras| {
            !it.entries.is_empty() || !it.handlers.is_empty() || it.behaviour.is_some() || it.place.is_some()
        };
        self.extras.as_deref().is_some_and(own)
            || matches!(self.body, Body::Parts(_))
            || matches!(self.element, Element::Image | Element::Canvas | Element::Custom)
    }

    /// What it counts for against the budget.
    #[inline(always)]
    fn bytes(body: &Body, extras: &Option<Box<Extras>>) -> usize {
        // The reference counts, and the allocator's own header.
        const OWN: usize = size_of::<Description>() + 3 * size_of::<usize>();
        let body = match body {
            Body::Children(children) if children.spilled() => size_of_val(&children[..]),
            Body::Children(_) => 0,
            Body::Text(text) => text.heap_bytes(),
            Body::Parts(parts) => parts.iter().map(Part::bytes).sum(),
        };
        OWN + body + extras.as_deref().map_or(0, Extras::bytes)
    }
}

impl Part {
    fn bytes(&self) -> usize {
        size_of::<Self>() + if let Self::Text(text) = self { text.heap_bytes() } else { 0 }
    }
}

impl Extras {
    fn bytes(&self) -> usize {
        let entries: usize = self.entries.iter().map(Entry::bytes).sum();
        size_of::<Self>() + entries + size_of_val(&self.handlers[..]) + size_of_val(&self.child_slots[..])
    }
}

/// Runs inside the collector, and so inside constructors: it must borrow nothing.
impl Drop for Description {
    #[inline]
    fn drop(&mut self) {
        self.budget.release(Self::bytes(&self.body, &self.extras));
    }
}

#[cfg(test)]
#[test]
fn a_description_stays_small() {
    assert_eq!(size_of::<Description>(), 64);
}
