//! What a mounted node has besides its place in the scene. A node that is fixed and anonymous has no instance.

use lanai_budget::{Budget, Exceeded, Held};
use lanai_scene::{Prop, Text};
use smallvec::SmallVec;

use super::ValueKey;
use super::subscriptions::Reads;
use crate::element::Element;
use crate::node::{Layer, Node, Source, VariantKey};
use crate::place::Place;
use crate::props::{Event, Kind, PropId, Setting, States};

pub(crate) struct Instance {
    /// Tells it from later nodes with the same id.
    pub(super) serial: u64,
    pub(crate) element: Element,
    pub(super) states: States,
    /// How many regions it lies in.
    pub(super) nesting: u32,
    /// For an inline node, how many others it lies in.
    pub(super) spans_around: u16,
    pub(super) own: Binding,
    /// A control's skin, or a paragraph's spans in the order that they open.
    pub(super) others: Vec<Binding>,
    /// What the live props and texts of all of those last gave.
    pub(super) slots: Vec<Slot>,
    held: Held,
}

/// A node as part of an instance.
pub(super) struct Binding {
    pub(super) node: Node,
    pub(super) first_slot: u32,
    pub(super) values: Values,
}

/// Where a mounted node's Luau values are: the number by which `luau/mount.luau` knows their array, and the
/// place of the node's first one in that.
#[derive(Clone, Copy, Default)]
pub(super) struct Values {
    pub(super) mount: u32,
    pub(super) first: u32,
}

impl Values {
    /// Of the node's value at this place in its run. The context is the last of the run.
    #[inline]
    pub(super) fn key(self, node: &Node, value: u32) -> ValueKey {
        (self.mount, self.first + value + 1, self.first + node.value_count())
    }
}

/// A live prop or text.
pub(super) struct Slot {
    pub(super) value: Latest,
    pub(super) function: ValueKey,
    pub(super) reads: Reads,
    pub(super) is_stale: bool,
    /// Whether it has run, and has no observer in Luau.
    pub(super) is_plain: bool,
}

/// What one last gave.
pub(super) enum Latest {
    Prop {
        prop: PropId,
        is_topmost: bool,
        setting: Option<Setting>,
    },
    /// Of a live `style` or the like, on a node or span of this element.
    Table(Element, Option<Node>),
    Text(Text),
}

impl Slot {
    pub(super) fn new(value: Latest, function: ValueKey) -> Self {
        Self { value, function, reads: Reads::NONE, is_stale: true, is_plain: false }
    }
}

/// Whose a prop or handler is. The script's are laid over the skin's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tier {
    Skin,
    Own,
}

impl Instance {
    pub(super) fn new(
        serial: u64,
        node: Node,
        values: Values,
        budget: &Budget,
    ) -> Result<Box<Self>, Exceeded> {
        Ok(Box::new(Self {
            serial,
            element: node.element(),
            states: States::NONE,
            nesting: 0,
            spans_around: 0,
            own: Binding { node, first_slot: 0, values },
            others: Vec::new(),
            slots: Vec::new(),
            held: budget.lease(size_of::<Self>())?,
        }))
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.own.node.template.place.as_ref()
    }

    #[inline]
    pub(super) fn binding(&self, tier: Tier) -> Option<&Binding> {
        match tier {
            Tier::Own => Some(&self.own),
            Tier::Skin => self.others.first().filter(|it| it.node.element() == Element::Skin),
        }
    }

    /// Those that style the node itself, the lower first.
    #[inline]
    pub(super) fn tiers(&self) -> impl DoubleEndedIterator<Item = &Binding> {
        self.binding(Tier::Skin).into_iter().chain([&self.own])
    }

    pub(crate) fn listens_as(&self, event: Event, tier: Tier) -> bool {
        self.binding(tier).is_some_and(|it| it.node.template.handler(event).is_some()) && !self.is_leaving()
    }

    pub(crate) fn listens(&self, event: Event) -> bool {
        self.listens_as(event, Tier::Own) || self.listens_as(event, Tier::Skin)
    }

    /// Brings its count against the budget up to date.
    pub(super) fn recount(&mut self) -> Result<(), Exceeded> {
        let slots = self.slots.iter().map(|slot| match &slot.value {
            Latest::Prop { setting, .. } => setting.as_ref().map_or(0, Setting::heap_bytes),
            Latest::Table(..) => 0,
            Latest::Text(text) => text.heap_bytes(),
        });
        self.held.resize(self.list_bytes() + slots.sum::<usize>())
    }

    /// The same while its slots are still empty, with no walk through them.
    pub(super) fn recount_lists(&mut self) -> Result<(), Exceeded> {
        self.held.resize(self.list_bytes())
    }

    fn list_bytes(&self) -> usize {
        size_of::<Self>()
            + self.slots.capacity() * size_of::<Slot>()
            + self.others.capacity() * size_of::<Binding>()
    }

    /// The value that a layer has now, unless it is a token or a table.
    #[inline]
    fn value<'a>(&'a self, node: &'a Node, first_slot: u32, layer: &'a Layer) -> Option<&'a Setting> {
        match &layer.source {
            Source::Fixed(setting) => Some(setting),
            Source::Token(_) => None,
            Source::Own(index) => node.settings().get(usize::from(*index)),
            Source::Live { slot, .. } => match &self.slots[first_slot as usize + usize::from(*slot)].value {
                Latest::Prop { setting, .. } => setting.as_ref(),
                _ => None,
            },
        }
    }

    /// Visits the layers of a binding that apply now, in order, with the node that each is of and the states that
    /// it applies in.
    #[inline(always)]
    fn each_layer<'a>(&'a self, binding: &'a Binding, mut visit: impl FnMut(&'a Node, &'a Layer, States)) {
        let applying =
            |node: &'a Node| node.template.layers.iter().filter(|it| self.states.includes(it.when));
        for layer in applying(&binding.node) {
            let (Source::Live { slot, .. }, Kind::Layers(_)) = (&layer.source, &layer.prop.info().kind)
            else {
                visit(&binding.node, layer, layer.when);
                continue;
            };
            if let Latest::Table(_, Some(table)) =
                &self.slots[binding.first_slot as usize + usize::from(*slot)].value
            {
                applying(table).for_each(|inner| visit(table, inner, layer.when.with(inner.when, true)));
            }
        }
    }

    /// Appends the style props of a binding that apply now, each after those that it is laid over.
    pub(super) fn style_props(&self, binding: &Binding, props: &mut Vec<Prop>) {
        let template = &binding.node.template;
        if !template.restyles {
            return props.extend_from_slice(template.style.props());
        }
        let mut in_states = SmallVec::<[(States, Prop); 4]>::new();
        self.each_layer(binding, |node, layer, when| {
            let prop = match (&layer.source, self.value(node, binding.first_slot, layer)) {
                (_, Some(Setting::Style(prop))) => Some(prop.clone()),
                (Source::Token(token), _) => {
                    node.palette().and_then(|it| token.prop(&layer.prop.info().kind, &it.theme()))
                }
                _ => None,
            };
            match prop {
                Some(prop) if when == States::NONE => props.push(prop),
                Some(prop) => in_states.push((when, prop)),
                None => {}
            }
        });
        if !in_states.is_empty() {
            in_states.sort_by_key(|(when, _)| *when);
            props.extend(in_states.into_iter().map(|(_, prop)| prop));
        }
    }

    /// What its style depends on, unless that includes values of its own.
    #[inline]
    pub(super) fn variant_key(&self) -> Option<VariantKey> {
        let is_style = |setting: &Setting| matches!(setting, Setting::Style(_));
        let palette = |node: &Node| match node.settings().iter().any(is_style) {
            true => None,
            false => Some(node.palette().map_or(0, |it| it.serial().0)),
        };
        let (mut key, mut len) = ([self.states.bits().into(), palette(&self.own.node)?, 0, 0, 0, 0], 2);
        let mut add = |node: Option<&Node>| {
            if let Some(node) = node {
                key.get_mut(len..len + 2)?.copy_from_slice(&[node.template.serial.0, palette(node)?]);
            }
            len += 2;
            Some(())
        };
        if let Some(skin) = self.binding(Tier::Skin) {
            add(Some(&skin.node))?;
        }
        for slot in &self.slots {
            match &slot.value {
                Latest::Prop { setting: Some(Setting::Style(_)), .. } => return None,
                Latest::Table(_, table) => add(table.as_ref())?,
                _ => {}
            }
        }
        Some(key)
    }

    /// The present value of a prop that is not part of the style.
    #[inline]
    pub(crate) fn setting(&self, prop: PropId) -> Option<&Setting> {
        self.setting_of(&self.own, prop).or_else(|| self.setting_of(self.binding(Tier::Skin)?, prop))
    }

    #[inline(always)]
    pub(super) fn setting_of<'a>(&'a self, binding: &'a Binding, prop: PropId) -> Option<&'a Setting> {
        let template = &binding.node.template;
        let may_set =
            template.may_set(prop) || template.has_live_table && self.a_table_may_set(binding, prop);
        if may_set { self.topmost(binding, prop) } else { None }
    }

    fn a_table_may_set(&self, binding: &Binding, prop: PropId) -> bool {
        let mut slots =
            self.slots.iter().skip(binding.first_slot as usize).take(binding.node.template.slots.into());
        slots.any(|slot| matches!(&slot.value, Latest::Table(_, Some(table)) if table.template.may_set(prop)))
    }

    #[inline(never)]
    fn topmost<'a>(&'a self, binding: &'a Binding, prop: PropId) -> Option<&'a Setting> {
        let mut top: Option<(States, &Setting)> = None;
        self.each_layer(binding, |node, layer, when| {
            if layer.prop == prop && top.is_none_or(|(under, _)| under <= when) {
                top = self.value(node, binding.first_slot, layer).map(|it| (when, it)).or(top);
            }
        });
        top.map(|(_, setting)| setting)
    }

    /// Whether it has a prop that is not part of the style, or may come to.
    pub(crate) fn may_set(&self, prop: PropId) -> bool {
        self.tiers().any(|it| it.node.template.may_set(prop) || it.node.template.has_live_table)
    }

    pub(crate) fn flag(&self, prop: PropId) -> bool {
        matches!(self.setting(prop), Some(Setting::Flag(true)))
    }

    pub(crate) fn text(&self, prop: PropId) -> Option<&str> {
        match self.setting(prop)? {
            Setting::Word(word) => Some(word),
            Setting::Name(name) => Some(name),
            _ => None,
        }
    }
}

#[cfg(test)]
#[test]
fn an_instance_stays_small() {
    assert_eq!([size_of::<Instance>(), size_of::<Slot>()], [128, 64]);
}
