//! Lists what a mounted node was given, for the inspector.

use lanai_scene::{NodeId, Prop, Text};

use super::instance::{Binding, Latest, Slot};
use super::{Instance, Stage, ValueKey};
use crate::element::Element;
use crate::node::{Layer, Node, Source};
use crate::props::{Event, Kind, PROPS, Setting, States};
use crate::theme::Token;

/// One prop, handler or live text.
pub(crate) struct Listed {
    /// A fixed style prop has none, since its value says which it is.
    pub(crate) name: Option<&'static str>,
    /// A skin, a span, or the node's own element.
    pub(crate) giver: Element,
    pub(crate) when: States,
    pub(crate) value: ListedValue,
    /// If it is live: its function, and the numbers of the states that this has read.
    pub(crate) live: Option<(ValueKey, Vec<u64>)>,
}

pub(crate) enum ListedValue {
    Unset,
    Setting(Setting),
    Token(Token),
    Text(Text),
    /// What a live `style` or the like has given.
    Table(Vec<Listed>),
    /// A value that stays in Luau: a handler, or a prop of a control.
    Kept(ValueKey),
}

impl Listed {
    fn new(name: Option<&'static str>, giver: Element, value: ListedValue) -> Self {
        Self { name, giver, when: States::NONE, value, live: None }
    }

    fn of_style(giver: Element, props: &[Prop]) -> impl Iterator<Item = Self> {
        props
            .iter()
            .map(move |prop| Self::new(None, giver, ListedValue::Setting(Setting::Style(prop.clone()))))
    }

    /// `None` for a live layer, and for one that no script wrote.
    fn of_fixed(node: &Node, layer: &Layer) -> Option<Self> {
        let value = match (&layer.source, layer.prop.info().kind) {
            (Source::Live { .. }, _) | (_, Kind::Layers(_) | Kind::Payload) => return None,
            (Source::Fixed(setting), _) => ListedValue::Setting(setting.clone()),
            (Source::Own(index), _) => {
                ListedValue::Setting(node.settings().get(usize::from(*index))?.clone())
            }
            (Source::Token(token), _) => ListedValue::Token(*token),
        };
        Some(Self { when: layer.when, ..Self::new(Some(layer.prop.info().name), node.element(), value) })
    }
}

fn name_of_event(event: Event) -> &'static str {
    let prop = PROPS.iter().find(|prop| matches!(prop.kind, Kind::Handler(known, _) if known == event));
    prop.map_or("drag", |prop| prop.name)
}

impl Stage {
    pub(crate) fn listing(&self, node: NodeId) -> Vec<Listed> {
        let Some(instance) = self.instance(node) else {
            let props = self.scene.style(node).map_or(&[][..], |style| style.props());
            return Listed::of_style(Element::Row, props).collect();
        };
        let texts = instance.slots.iter().filter(|slot| matches!(slot.value, Latest::Text(_)));
        let mut all: Vec<_> = texts.map(|slot| self.list_slot("text", instance.element, slot)).collect();
        // A span that is a node of its own has its props listed there.
        let is_apart = |it: &&Binding| it.node.element() != Element::Skin && it.node.is_inline();
        for binding in [&instance.own].into_iter().chain(instance.others.iter().filter(|it| !is_apart(it))) {
            self.list_binding(instance, binding, &mut all);
        }
        all
    }

    fn list_binding(&self, instance: &Instance, binding: &Binding, all: &mut Vec<Listed>) {
        let Binding { node, first_slot, values } = binding;
        let (template, giver) = (&node.template, node.element());
        if !template.restyles {
            all.extend(Listed::of_style(giver, template.style.props()));
        }
        all.extend(template.layers.iter().filter_map(|layer| match layer.source {
            Source::Live { slot, .. } => {
                let slot = instance.slots.get(*first_slot as usize + usize::from(slot))?;
                Some(Listed { when: layer.when, ..self.list_slot(layer.prop.info().name, giver, slot) })
            }
            _ => Listed::of_fixed(node, layer),
        }));
        let given = template.given.iter().map(|&(prop, value)| (prop.info().name, value));
        let handlers = template.handlers.iter().map(|&(event, value)| (name_of_event(event), value));
        all.extend(given.chain(handlers).filter(|_| giver != Element::Skin).map(|(name, value)| {
            Listed::new(Some(name), giver, ListedValue::Kept(values.key(node, value.into())))
        }));
    }

    fn list_slot(&self, name: &'static str, giver: Element, slot: &Slot) -> Listed {
        let value = match &slot.value {
            Latest::Prop { setting: Some(setting), .. } => ListedValue::Setting(setting.clone()),
            Latest::Table(_, Some(table)) => ListedValue::Table(
                table.template.layers.iter().filter_map(|layer| Listed::of_fixed(table, layer)).collect(),
            ),
            Latest::Text(text) => ListedValue::Text(text.clone()),
            _ => ListedValue::Unset,
        };
        let reads = self.live.subscriptions.states(slot.reads).collect();
        Listed { live: Some((slot.function, reads)), ..Listed::new(Some(name), giver, value) }
    }
}
