//! What a mounted node has besides its place in the scene: props that can change, and handlers.
//! A node that is fixed and anonymous has no instance.

use std::rc::Rc;

use lanai_budget::{Budget, Exceeded, Held};
use lanai_scene::{Prop, Text};
use smallvec::SmallVec;

use crate::element::Element;
use crate::node::{Description, Entry, EntryValue};
use crate::place::Place;
use crate::props::{Event, Kind, PropId, Reach, Setting, States};

pub(crate) struct Instance {
    /// Tells it from later nodes with the same id.
    pub(super) serial: u64,
    pub(crate) element: Element,
    /// Keeps images in the cache, and knows the place.
    description: Option<Rc<Description>>,
    pub(super) layers: Vec<Layer>,
    /// A paragraph that is live or has spans.
    pub(super) pieces: Vec<Piece>,
    pub(super) states: States,
    /// The events that the script, and the skin, have functions for.
    listens: [u32; 2],
    /// How many regions it lies in.
    pub(super) nesting: usize,
    held: Held,
}

/// Whose a prop or handler is. The script's are laid over the skin's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Skin,
    Own,
}

pub(super) struct Layer {
    pub(super) prop: PropId,
    pub(super) when: States,
    pub(super) tier: Tier,
    /// The span that it styles, counted from 1, or 0 for the node itself.
    pub(super) span: u32,
    pub(super) value: LayerValue,
    /// Whether nothing can be laid over it, once that has been asked.
    is_topmost: Option<bool>,
}

pub(super) enum LayerValue {
    One(Option<Setting>),
    /// What a live `style` or the like last gave.
    Many(Vec<Entry>),
}

pub(super) enum Piece {
    Text(Text),
    Open(u32),
    Close,
}

/// A setting that applies now, with what decides its rank.
type Active<'a> = ((Tier, States), PropId, &'a Setting);

impl Instance {
    pub(super) fn new(
        serial: u64,
        description: Option<&Rc<Description>>,
        budget: &Budget,
    ) -> Result<Self, Exceeded> {
        Ok(Self {
            serial,
            element: description.map_or(Element::Region, |description| description.element),
            description: description.cloned(),
            layers: Vec::new(),
            pieces: Vec::new(),
            states: States::NONE,
            listens: [0; 2],
            nesting: 0,
            held: budget.lease(size_of::<Self>())?,
        })
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.description.as_ref()?.extras.as_ref()?.place.as_ref()
    }

    pub(super) fn push_layer(&mut self, entry: &Entry, tier: Tier, span: u32) {
        let value = match (&entry.value, entry.prop.info().kind) {
            (EntryValue::Fixed(setting), _) => LayerValue::One(Some(setting.clone())),
            (EntryValue::Live(_), Kind::Layers(_)) => LayerValue::Many(Vec::new()),
            (EntryValue::Live(_), _) => LayerValue::One(None),
        };
        self.layers.push(Layer { prop: entry.prop, when: entry.when, tier, span, value, is_topmost: None });
    }

    pub(super) fn listen(&mut self, event: Event, tier: Tier) {
        self.listens[tier as usize] |= 1 << event as u32;
    }

    pub(crate) fn listens_as(&self, event: Event, tier: Tier) -> bool {
        self.listens[tier as usize] & (1 << event as u32) != 0
    }

    pub(crate) fn listens(&self, event: Event) -> bool {
        self.listens_as(event, Tier::Own) || self.listens_as(event, Tier::Skin)
    }

    /// Brings its count against the budget up to date.
    pub(super) fn recount(&mut self) -> Result<(), Exceeded> {
        let layers = self.layers.iter().map(|layer| match &layer.value {
            LayerValue::One(setting) => setting.as_ref().map_or(0, Setting::heap_bytes),
            LayerValue::Many(entries) => entries.iter().map(Entry::bytes).sum(),
        });
        let pieces =
            self.pieces.iter().map(|piece| if let Piece::Text(text) = piece { text.heap_bytes() } else { 0 });
        let lists = self.layers.capacity() * size_of::<Layer>() + self.pieces.capacity() * size_of::<Piece>();
        self.held.resize(size_of::<Self>() + lists + layers.chain(pieces).sum::<usize>())
    }

    /// Whether its layers hold its whole style. They hold none of one that is all fixed.
    pub(super) fn restyles(&self) -> bool {
        self.description.as_ref().and_then(|it| it.extras.as_ref()).is_some_and(|extras| extras.has_style)
    }

    pub(super) fn has_state_styles(&self) -> bool {
        self.layers
            .iter()
            .any(|layer| layer.when != States::NONE || matches!(layer.value, LayerValue::Many(_)))
    }

    /// Whether a new value for this layer can go straight to the scene.
    pub(super) fn is_topmost(&mut self, index: usize) -> bool {
        let layer = &self.layers[index];
        let answer = layer.is_topmost.unwrap_or_else(|| {
            let covers = |(at, other): (usize, &Layer)| {
                let overlaps = other.prop == layer.prop
                    || other.prop.info().reach != Reach::Exact
                    || matches!(other.value, LayerValue::Many(_));
                other.tier == Tier::Own && (at > index || other.when != States::NONE) && overlaps
            };
            (layer.tier, layer.when, layer.span, layer.prop.info().reach)
                == (Tier::Own, States::NONE, 0, Reach::Exact)
                && !self.layers.iter().enumerate().any(covers)
        });
        self.layers[index].is_topmost = Some(answer);
        answer
    }

    fn each_active<'a>(&self, layers: impl Iterator<Item = &'a Layer>, mut visit: impl FnMut(Active<'a>)) {
        for layer in layers.filter(|layer| self.states.includes(layer.when)) {
            match &layer.value {
                LayerValue::One(None) => {}
                LayerValue::One(Some(setting)) => visit(((layer.tier, layer.when), layer.prop, setting)),
                LayerValue::Many(entries) => {
                    for entry in entries.iter().filter(|entry| self.states.includes(entry.when)) {
                        if let EntryValue::Fixed(setting) = &entry.value {
                            visit(((layer.tier, layer.when.with(entry.when, true)), entry.prop, setting));
                        }
                    }
                }
            }
        }
    }

    /// The layers of a span, or of the node itself. Those of one span lie together, in order of spans.
    fn layers_of(&self, span: u32) -> impl Iterator<Item = &Layer> {
        let start = self.layers.partition_point(|layer| layer.span < span);
        self.layers[start..].iter().take_while(move |layer| layer.span == span)
    }

    /// Appends the style props that apply now, each after those that it is laid over.
    pub(super) fn style_props(&self, span: u32, props: &mut Vec<Prop>) {
        let mut active = SmallVec::<[Active; 24]>::new();
        self.each_active(self.layers_of(span), |it| active.push(it));
        active.sort_by_key(|(rank, ..)| *rank);
        props.extend(
            active
                .iter()
                .filter_map(|(.., it)| if let Setting::Style(prop) = it { Some(prop.clone()) } else { None }),
        );
    }

    /// The present value of a prop that is not part of the style.
    pub(crate) fn setting(&self, prop: PropId) -> Option<&Setting> {
        let mut top: Option<Active> = None;
        self.each_active(self.layers_of(0), |it| {
            if it.1 == prop && top.is_none_or(|top| top.0 <= it.0) {
                top = Some(it);
            }
        });
        top.map(|(.., setting)| setting)
    }

    pub(crate) fn flag(&self, prop: PropId) -> bool {
        self.setting(prop) == Some(&Setting::Flag(true))
    }

    pub(crate) fn text(&self, prop: PropId) -> Option<&str> {
        match self.setting(prop)? {
            Setting::Word(word) => Some(word),
            Setting::Name(name) => Some(name),
            _ => None,
        }
    }
}
