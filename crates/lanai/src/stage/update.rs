//! Takes a change to an instance through to the scene.

use std::rc::Rc;

use lanai_budget::{Exceeded, Limit};
use lanai_scene::{Content, Dial, NodeId, Prop, Side, Span, Text};
use mlua::{ExternalResult, Lua, StackKind, StackValue};

use super::instance::{LayerValue, Piece};
use super::{Handle, Instance, Stage};
use crate::element::Element;
use crate::node::{Factory, text_of};
use crate::props::{Kind, PropId, Setting, States, describe};

const SRC: PropId = PropId::named("src");
const PATHS: PropId = PropId::named("paths");
const NAME: PropId = PropId::named("name");
const SIDE: PropId = PropId::named("side");
const MODAL: PropId = PropId::named("modal");
const DISABLED: PropId = PropId::named("disabled");
const AUTOFOCUS: PropId = PropId::named("autofocus");

/// What a live function gives the value of.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LiveSlot {
    Layer(usize),
    Piece(usize),
}

impl LiveSlot {
    pub(crate) fn to_number(self) -> f64 {
        match self {
            Self::Layer(index) => index as f64,
            Self::Piece(index) => -1.0 - index as f64,
        }
    }

    pub(crate) fn from_number(number: f64) -> Self {
        if number < 0.0 { Self::Piece((-1.0 - number) as usize) } else { Self::Layer(number as usize) }
    }
}

impl Stage {
    /// Takes what a live function gave. A wrong value is an error, and leaves the last good one.
    pub(crate) fn set(
        &mut self,
        lua: &Lua,
        factory: &Factory,
        node: NodeId,
        slot: LiveSlot,
        value: &StackValue,
    ) -> mlua::Result<()> {
        self.changes += 1;
        let Some(instance) = self.instance_mut(node) else { return Ok(()) };
        let index = match slot {
            LiveSlot::Layer(index) => index,
            LiveSlot::Piece(index) => return self.set_piece(node, index, value),
        };
        let Some(prop) = instance.layers.get(index).map(|layer| layer.prop) else { return Ok(()) };
        if let Kind::Layers(_) = prop.info().kind {
            let element = if instance.layers[index].span > 0 { Element::Span } else { instance.element };
            instance.layers[index].value = LayerValue::Many(factory.live_layers(lua, element, prop, value)?);
            return self.refresh(node).into_lua_err();
        }
        let setting = if value.kind() == StackKind::Nil { None } else { Some(prop.parse(value, factory)?) };
        if prop == AUTOFOCUS && setting == Some(Setting::Flag(true)) {
            self.requests.autofocus.extend(self.handle(node));
        }
        self.set_layer(node, index, setting).into_lua_err()
    }

    /// The prop that a live slot stands for, unless it is text.
    pub(crate) fn prop_at(&self, node: NodeId, slot: LiveSlot) -> Option<(usize, PropId)> {
        let LiveSlot::Layer(index) = slot else { return None };
        Some((index, self.instance(node)?.layers.get(index)?.prop))
    }

    #[inline]
    pub(crate) fn set_layer(
        &mut self,
        node: NodeId,
        index: usize,
        setting: Option<Setting>,
    ) -> Result<(), Exceeded> {
        let Some(Some(instance)) = self.instances.get_mut(node.index()) else { return Ok(()) };
        let is_topmost = instance.is_topmost(index);
        let LayerValue::One(current) = &mut instance.layers[index].value else { return Ok(()) };
        if *current == setting {
            return Ok(());
        }
        let old_bytes = current.as_ref().map_or(0, Setting::heap_bytes);
        *current = setting;
        match &*current {
            Some(Setting::Style(prop)) if is_topmost && old_bytes == prop.heap_bytes() => {
                self.scene.set_prop(node, prop)
            }
            _ => self.refresh(node),
        }
    }

    /// The dial that a layer sets, if nothing can be laid over it.
    pub(crate) fn dial(&mut self, node: NodeId, index: usize) -> Option<Dial> {
        let instance = self.instance_mut(node)?;
        let (Kind::Number(make) | Kind::Amount(make)) = instance.layers[index].prop.info().kind else {
            return None;
        };
        make(0.0).dial().filter(|_| instance.is_topmost(index)).map(|(dial, _)| dial)
    }

    /// Like [`set_layer`](Self::set_layer) for a layer with a dial, if that is quick. Says whether it was.
    #[inline(always)]
    pub(crate) fn turn(&mut self, handle: Handle, index: usize, dial: Dial, value: f32) -> bool {
        let Some(Some(instance)) = self.instances.get_mut(handle.node.index()) else { return false };
        let Some(LayerValue::One(Some(Setting::Style(prop)))) =
            instance.layers.get_mut(index).map(|layer| &mut layer.value)
        else {
            return false;
        };
        let Some((_, kept)) = prop.dial().filter(|_| instance.serial == handle.serial) else { return false };
        let is_turned = self.scene.turn(handle.node, dial, value);
        if is_turned {
            *kept = value;
        }
        is_turned
    }

    fn set_piece(&mut self, node: NodeId, index: usize, value: &StackValue) -> mlua::Result<()> {
        let text = match (text_of(value, &self.budget)?, value.kind()) {
            (Some(text), _) => text,
            (None, StackKind::Nil | StackKind::Boolean(false)) => Text::from(""),
            (None, kind) => {
                let help = match kind {
                    StackKind::UserData => "; to choose between nodes, use ui.show",
                    StackKind::Function => "; if that is a state, call it",
                    _ => "",
                };
                let got = describe(value);
                return Err(mlua::Error::runtime(format!(
                    "live text must give a string, a number or nil, not {got}{help}"
                )));
            }
        };
        let Some(instance) = self.instance_mut(node) else { return Ok(()) };
        match instance.pieces.get_mut(index) {
            Some(Piece::Text(current)) if current.as_str() != text.as_str() => *current = text,
            _ => return Ok(()),
        }
        instance.recount().and_then(|()| self.refresh_content(node)).into_lua_err()
    }

    /// Turns an interaction state on or off.
    pub(crate) fn set_state(&mut self, handle: Handle, state: States, on: bool) -> Result<(), Exceeded> {
        let Some(instance) = self.instance_mut(handle.node).filter(|it| it.serial == handle.serial) else {
            return Ok(());
        };
        let before = instance.states;
        instance.states = before.with(state, on);
        if instance.states == before || !instance.has_state_styles() {
            return Ok(());
        }
        self.changes += 1;
        self.refresh(handle.node)
    }

    /// Works a node's style and content out afresh from its layers.
    #[inline(never)]
    pub(super) fn refresh(&mut self, node: NodeId) -> Result<(), Exceeded> {
        let Some(Some(instance)) = self.instances.get_mut(node.index()) else { return Ok(()) };
        self.budget.charge(instance.layers.len() as u64)?;
        instance.recount()?;
        instance.states = instance.states.with(States::DISABLED, instance.flag(DISABLED));
        if instance.restyles() {
            let mut props = Vec::with_capacity(instance.layers.len().min(32));
            instance.style_props(0, &mut props);
            self.scene.set_style(node, self.styles.intern(&props)?)?;
        }
        self.refresh_content(node)
    }

    pub(super) fn refresh_content(&mut self, node: NodeId) -> Result<(), Exceeded> {
        let Some(instance) = self.instance(node) else { return Ok(()) };
        let content = match (instance.element, self.scene.content(node)) {
            (Element::Text | Element::Span, _) if !instance.pieces.is_empty() => {
                Content::Text(self.paragraph(instance)?)
            }
            (Element::Image | Element::Canvas, old) => {
                match (instance.setting(SRC).or(instance.setting(PATHS)), old) {
                    (Some(Setting::Image(new)), Some(Content::Image(old))) if new.0 == *old => return Ok(()),
                    (Some(Setting::Drawing(new)), Some(Content::Canvas(old)))
                        if Rc::ptr_eq(&new.shapes, old) =>
                    {
                        return Ok(());
                    }
                    (Some(Setting::Image(image)), _) => Content::Image(image.0.clone()),
                    (Some(Setting::Drawing(drawing)), _) => Content::Canvas(drawing.shapes.clone()),
                    _ => Content::Row,
                }
            }
            (Element::Custom, _) => match instance.setting(NAME) {
                Some(Setting::Custom(custom)) => Content::Custom(custom.clone()),
                _ => Content::Row,
            },
            (Element::Overlay, _) => {
                let modal = instance.flag(MODAL);
                let side = match instance.text(SIDE) {
                    Some("top") => Side::Top,
                    Some("right") => Side::Right,
                    Some("left") => Side::Left,
                    Some("center") => Side::Center,
                    None if modal => Side::Center,
                    _ => Side::Bottom,
                };
                Content::Overlay { side, modal }
            }
            _ => return Ok(()),
        };
        self.scene.set_content(node, content)
    }

    /// Joins a paragraph's pieces. A nested span has the props of those around it under its own.
    fn paragraph(&self, instance: &Instance) -> Result<Text, Exceeded> {
        if let [Piece::Text(text)] = &instance.pieces[..] {
            return Ok(text.clone());
        }
        let (mut joined, mut spans) = (String::new(), Vec::new());
        let (mut props, mut outer) = (Vec::<Prop>::new(), Vec::new());
        for piece in &instance.pieces {
            self.budget.charge(1)?;
            match piece {
                Piece::Open(span) => {
                    outer.push(props.len());
                    instance.style_props(*span, &mut props);
                }
                Piece::Close => props.truncate(outer.pop().unwrap_or(0)),
                Piece::Text(text) => {
                    let range = joined.len()..joined.len() + text.as_str().len();
                    self.budget.at_most(
                        Limit::ParagraphSize,
                        range.end,
                        self.budget.limits().paragraph_size,
                    )?;
                    joined.push_str(text.as_str());
                    if !props.is_empty() && !range.is_empty() {
                        self.budget.charge(props.len() as u64)?;
                        spans.push(Span { range, style: self.styles.intern(&props)? });
                    }
                }
            }
        }
        Ok(if spans.is_empty() { Text::from(&*joined) } else { Text::with_spans(&joined, spans) })
    }
}
