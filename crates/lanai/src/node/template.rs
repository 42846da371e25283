//! All that the nodes from one call site have in common.

use std::rc::Rc;

use lanai_budget::{Exceeded, Held};
use lanai_scene::{StyleRef, Styles};

use super::variants::Variants;
use crate::element::Element;
use crate::place::Place;
use crate::props::{Event, PropId, Setting, States};
use crate::serial::Serial;
use crate::theme::Token;

pub(crate) struct Template {
    pub(crate) serial: Serial,
    pub(crate) element: Element,
    /// The style props that are fixed and always apply.
    pub(crate) style: StyleRef,
    /// Whether a node's style can differ from that. The layers then have those props too.
    pub(crate) restyles: bool,
    /// Whether it can before any live prop has run.
    pub(crate) starts_restyled: bool,
    pub(crate) variants: Variants,
    pub(crate) needs_instance: bool,
    /// Whether it has tokens, or a live table that may give some.
    pub(crate) uses_theme: bool,
    /// Whether a change of interaction state can change its props.
    pub(crate) has_states: bool,
    /// Whether it may have a transition, or props to come from or go to, and whether it has the last.
    pub(crate) has_motion: bool,
    pub(crate) has_exit: bool,
    /// Whether it has a handler, props for a state, or a prop such as `id` or `role`.
    pub(crate) is_named_or_interactive: bool,
    /// How many Luau values a node keeps for it, and how many of those are live props.
    pub(crate) kept: u16,
    pub(crate) slots: u16,
    /// In the order in which they are laid over each other.
    pub(crate) layers: Box<[Layer]>,
    /// With the place of each one's function among the kept values.
    pub(crate) handlers: Box<[(Event, u16)]>,
    /// Likewise, the props that a control's module reads. Of two with one name, the later counts.
    pub(crate) given: Box<[(PropId, u16)]>,
    /// A bit for each remainder of the number of a prop that its layers may set, other than those of the style.
    pub(super) settable: u64,
    /// Whether it has a live `style` or the like, which may set any.
    pub(crate) has_live_table: bool,
    /// What becomes of each value that a table's shape lends.
    pub(super) inputs: Box<[Input]>,
    pub(crate) place: Option<Place>,
    /// How the cache knows it.
    pub(super) key: Box<[u64]>,
    pub(super) held: Held,
}

/// One prop as the script gave it.
#[derive(Clone)]
pub(crate) struct Layer {
    pub(crate) prop: PropId,
    pub(crate) when: States,
    pub(crate) source: Source,
}

/// Where a layer's value comes from.
#[derive(Clone)]
pub(crate) enum Source {
    Fixed(Setting),
    /// A field of the node's theme, which needs no effect.
    Token(Token),
    /// One of the node's own settings: a value that is too large for a key, or that differs from node to node.
    Own(u16),
    /// A function among the kept values, whose latest result a mounted node holds in a slot.
    Live {
        value: u16,
        slot: u16,
        /// Whether nothing can be laid over it, so that a new result can go straight to the scene.
        is_topmost: bool,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Input {
    /// A function or a payload, which the node keeps.
    Keep,
    /// Kept too, once it is checked, for a control's module.
    Give(PropId),
    /// Nothing: the template knows which token it is.
    Token,
    /// Read into a setting of the node's own.
    Read(PropId),
}

#[inline]
pub(super) fn bit(prop: PropId) -> u64 {
    1 << (prop.index() % 64)
}

impl Template {
    /// With no props.
    pub(crate) fn blank(element: Element, styles: &Styles, held: Held) -> Result<Self, Exceeded> {
        Ok(Self::of_style(element, styles.intern(&[])?, held))
    }

    pub(super) fn of_style(element: Element, style: StyleRef, held: Held) -> Self {
        let (restyles, needs_instance, uses_theme, has_states, kept, slots, settable) = Default::default();
        let (layers, handlers, given, inputs, place, key) = Default::default();
        Self {
            serial: Serial::default(),
            element,
            style,
            restyles,
            starts_restyled: false,
            variants: Variants::default(),
            needs_instance,
            uses_theme,
            has_states,
            has_live_table: false,
            has_motion: false,
            has_exit: false,
            is_named_or_interactive: false,
            kept,
            slots,
            settable,
            layers,
            handlers,
            given,
            inputs,
            place,
            key,
            held,
        }
    }

    /// Counts it against the budget, and shares it.
    pub(super) fn share(mut self) -> Result<Rc<Self>, Exceeded> {
        let setting = |layer: &Layer| if let Source::Fixed(it) = &layer.source { it.heap_bytes() } else { 0 };
        let lists = size_of_val(&*self.layers)
            + size_of_val(&*self.handlers)
            + size_of_val(&*self.given)
            + size_of_val(&*self.inputs)
            + size_of_val(&*self.key);
        self.held.resize(
            size_of::<(Self, [usize; 4])>() + lists + self.layers.iter().map(setting).sum::<usize>(),
        )?;
        Ok(Rc::new(self))
    }

    /// Quickly rules out most of the props that its layers cannot set, of those that are not part of the style.
    #[inline]
    pub(crate) fn may_set(&self, prop: PropId) -> bool {
        self.settable & bit(prop) != 0
    }

    pub(crate) fn sets_more_than_style(&self) -> bool {
        self.settable != 0
    }

    /// The place of its function for an event among the kept values.
    #[inline]
    pub(crate) fn handler(&self, event: Event) -> Option<u16> {
        self.handlers.iter().find(|(known, _)| *known == event).map(|&(_, value)| value)
    }
}
