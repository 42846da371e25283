//! Takes a change to an instance through to the scene.

use std::rc::Rc;

use lanai_budget::Exceeded;
use lanai_scene::{NodeId, Prop, Text};
use mlua::{ExternalResult, Lua, StackKind, StackValue};

use super::instance::{Binding, Latest};
use super::requests::AUTOFOCUS;
use super::{Handle, Stage};
use crate::node::{Factory, text_of};
use crate::props::{PropId, Setting, States};
use crate::theme::Palette;
use crate::wording::describe;

const DISABLED: PropId = PropId::named("disabled");

impl Stage {
    /// Takes what a live function gave. A wrong value is an error, and leaves the last good one.
    #[inline]
    pub(crate) fn set(
        &mut self,
        lua: &Lua,
        factory: &Factory,
        node: NodeId,
        index: usize,
        value: &StackValue,
    ) -> mlua::Result<()> {
        let Some(Some(instance)) = self.instances.get_mut(node.index()) else { return Ok(()) };
        match instance.slots.get_mut(index).map(|slot| &mut slot.value) {
            Some(Latest::Text(text)) => {
                let new = live_text(value, factory)?;
                if new.as_str() == text.as_str() {
                    return Ok(());
                }
                (*text, self.changes) = (new, self.changes + 1);
                instance.recount().and_then(|()| self.refresh_content(node)).into_lua_err()
            }
            Some(Latest::Table(element, table)) => {
                let given = factory.live_layers(lua, *element, value)?;
                let tables = [&given].into_iter().chain(&*table);
                self.rearrangements += tables.filter(|it| it.template.sets_more_than_style()).count() as u64;
                (*table, self.changes) = (Some(given), self.changes + 1);
                self.refresh(node).into_lua_err()
            }
            Some(Latest::Prop { prop, setting: old, .. }) => {
                let (prop, is_nil) = (*prop, value.kind() == StackKind::Nil);
                let setting = if is_nil { None } else { Some(prop.parse(value, &factory.resources)?) };
                if setting == *old {
                    return Ok(());
                }
                self.changes += 1;
                self.rearrangements += u64::from(!prop.info().kind.may_style());
                if prop == AUTOFOCUS && setting == Some(Setting::Flag(true)) {
                    self.requests.autofocus.extend(self.handle(node));
                }
                self.set_slot(node, index, setting).into_lua_err()
            }
            None => Ok(()),
        }
    }

    /// The prop that a slot is for, unless it is for a text or a table.
    pub(crate) fn prop_at(&self, node: NodeId, index: usize) -> Option<PropId> {
        if let Latest::Prop { prop, .. } = &self.instance(node)?.slots.get(index)?.value {
            Some(*prop)
        } else {
            None
        }
    }

    /// Gives a slot a style prop. Says whether the node is still mounted.
    pub(crate) fn set_style_prop(
        &mut self,
        handle: Handle,
        index: usize,
        prop: Prop,
    ) -> Result<bool, Exceeded> {
        if self.resolve(handle).is_none() {
            return Ok(false);
        }
        self.set_slot(handle.node, index, Some(Setting::Style(prop))).map(|()| true)
    }

    /// Changes the number of a transform or an opacity in place, if a slot has one that nothing lies over.
    #[inline(always)]
    pub(crate) fn set_number(&mut self, handle: Handle, index: usize, number: f32) -> Result<bool, Exceeded> {
        if let Some(Some(instance)) = self.instances.get_mut(handle.node.index())
            && instance.serial == handle.serial
            && let Some(Latest::Prop { is_topmost: true, setting: Some(Setting::Style(prop)), .. }) =
                instance.slots.get_mut(index).map(|slot| &mut slot.value)
            && prop.set_number(number)
        {
            return self.scene.set_prop(handle.node, prop).map(|()| true);
        }
        Ok(false)
    }

    #[inline(never)]
    fn set_slot(&mut self, node: NodeId, index: usize, new: Option<Setting>) -> Result<(), Exceeded> {
        let Some(Some(instance)) = self.instances.get_mut(node.index()) else { return Ok(()) };
        let Some(Latest::Prop { prop: id, is_topmost, setting }) =
            instance.slots.get_mut(index).map(|slot| &mut slot.value)
        else {
            return Ok(());
        };
        if *setting == new {
            return Ok(());
        }
        // A first value is likely to be that of other nodes too, so its style is shared.
        match (std::mem::replace(setting, new), &*setting) {
            (Some(Setting::Style(old)), Some(Setting::Style(prop)))
                if *is_topmost && old.heap_bytes() == prop.heap_bytes() =>
            {
                self.scene.set_prop(node, prop)
            }
            (Some(Setting::Style(_)), _) | (_, Some(Setting::Style(_))) => {
                instance.recount().and_then(|()| self.refresh(node))
            }
            _ if *id == DISABLED => self.refresh(node),
            _ => instance.recount().and_then(|()| self.refresh_content(node)),
        }
    }

    /// Turns an interaction state on or off.
    pub(crate) fn set_state(&mut self, handle: Handle, state: States, on: bool) -> Result<(), Exceeded> {
        let Some(instance) = self.instance_mut(handle.node).filter(|it| it.serial == handle.serial) else {
            return Ok(());
        };
        // A node that is leaving keeps its look, though the pointer no longer finds it.
        if state == States::HOVERED && instance.is_leaving() {
            return Ok(());
        }
        let before = instance.states;
        instance.states = before.with(state, on);
        if instance.states == before || !instance.tiers().any(|it| it.node.template.has_states) {
            return Ok(());
        }
        self.changes += 1;
        self.refresh(handle.node)
    }

    /// Restyles the nodes that read a palette which has changed.
    pub(crate) fn palette_changed(&mut self, palette: &Rc<Palette>) -> Result<(), Exceeded> {
        self.changes += 1;
        self.budget.charge(self.instances.len() as u64 / 4)?;
        for node in (0..self.instances.len()).map(NodeId::from_index) {
            let Some(instance) = self.instance(node) else { continue };
            let reads_it =
                |binding: &Binding| binding.node.palette().is_some_and(|it| Rc::ptr_eq(it, palette));
            if reads_it(&instance.own) || instance.others.iter().any(reads_it) {
                self.refresh(node)?;
            }
        }
        Ok(())
    }

    /// Works a node's style and content out afresh from its layers.
    pub(super) fn refresh(&mut self, node: NodeId) -> Result<(), Exceeded> {
        self.restyle(node)?;
        self.refresh_content(node)
    }

    pub(super) fn restyle(&mut self, node: NodeId) -> Result<(), Exceeded> {
        if let Some(instance) = self.instance(node).filter(|it| it.own.node.template.has_motion) {
            let handle = Handle { node, serial: instance.serial };
            if let Some(before) = self.scene.style(node) {
                self.motion.restyled.entry(handle.serial).or_insert_with(|| (handle, before.clone()));
            }
        }
        self.apply_style(node)
    }

    /// The same, with no transition.
    pub(super) fn apply_style(&mut self, node: NodeId) -> Result<(), Exceeded> {
        let Some(Some(instance)) = self.instances.get_mut(node.index()) else { return Ok(()) };
        instance.states = instance.states.with(States::DISABLED, instance.flag(DISABLED));
        if !instance.own.node.template.restyles && instance.tiers().count() == 1 {
            return Ok(());
        }
        let (key, template) = (instance.variant_key(), &instance.own.node.template);
        self.budget.charge((template.layers.len() + instance.slots.len()) as u64)?;
        let mut from_layers = || {
            let props = &mut self.spare_props;
            instance.tiers().for_each(|binding| instance.style_props(binding, props));
            let style = self.styles.intern(props);
            props.clear();
            style
        };
        let style = match key.and_then(|key| template.variants.find(&key)) {
            Some(style) => {
                debug_assert!(from_layers().ok().is_none_or(|it| it.props() == style.props()));
                style
            }
            None => {
                let style = from_layers()?;
                self.budget.charge(style.props().len() as u64)?;
                key.map(|key| template.variants.remember(key, &style, &self.budget)).transpose()?;
                style
            }
        };
        self.scene.set_style(node, style)
    }
}

fn live_text(value: &StackValue, factory: &Factory) -> mlua::Result<Text> {
    let help = match (text_of(value, &factory.budget)?, value.kind()) {
        (Some(text), _) => return Ok(text),
        (None, StackKind::Nil | StackKind::Boolean(false)) => return Ok(Text::default()),
        (None, StackKind::UserData) => "; to choose between nodes, use ui.show",
        (None, StackKind::Function) => "; if that is a state, call it",
        (None, _) => "",
    };
    let got = describe(value);
    Err(mlua::Error::runtime(format!("live text must give a string, a number or nil, not {got}{help}")))
}
