//! Collects a node's props, with those of its `style`, `hovered` and like tables, in the order in which
//! they are laid over each other.

use std::mem;

use lanai_scene::{Prop, StyleRef};
use mlua::{ExternalResult, Lua, StackKind, StackValue, Table};

use super::factory::Draft;
use super::{Entry, EntryValue, Extras, Slot};
use crate::element::Element;
use crate::props::{self, Event, Expect, Kind, PropId, Reach, Setting, States};

const STYLE: PropId = PropId::named("style");
/// The most props and tables that all of one node's layers may have together.
const MAX_ENTRIES: usize = 1024;
const MAX_NESTING: usize = 16;

#[derive(Default)]
pub(super) struct Layers {
    /// The node's own fixed style props, the widest first. For most nodes there is nothing else.
    plain: Vec<Prop>,
    /// Where in `plain` those of one axis begin, and where the exact ones do.
    axes_from: usize,
    exact_from: usize,
    entries: Vec<Entry>,
    /// With the layer that each came from.
    handlers: Vec<(Event, u16, Slot)>,
    /// The props that a control's module reads, with the layer that each came from.
    given: Vec<(PropId, u16, mlua::Value)>,
    pub(super) behaviour: Option<Slot>,
    /// Tables read so far.
    tables: u16,
}

/// Where a table of props lies among the node's layers.
#[derive(Clone, Copy)]
struct Position {
    layer: u16,
    when: States,
    nesting: usize,
    /// Within what a live prop gave, where a function would have nothing to run it.
    is_live: bool,
}

const OWN: Position = Position { layer: 0, when: States::NONE, nesting: 0, is_live: false };

impl Layers {
    #[inline(always)]
    pub(super) fn add_own(
        &mut self,
        draft: &mut Draft,
        prop: PropId,
        value: &StackValue,
    ) -> mlua::Result<()> {
        let info = prop.info();
        let Some(plain) = info.kind.plain(value) else { return self.add(draft, prop, value, OWN) };
        self.plain.push(plain);
        if info.reach != Reach::Exact {
            // Props of one reach never set the same side, so their order among themselves is free.
            let last = self.plain.len() - 1;
            self.plain.swap(self.exact_from, last);
            if info.reach == Reach::AllSides {
                self.plain.swap(self.axes_from, self.exact_from);
                self.axes_from += 1;
            }
            self.exact_from += 1;
        }
        Ok(())
    }

    #[inline(never)]
    fn add(&mut self, draft: &mut Draft, prop: PropId, value: &StackValue, at: Position) -> mlua::Result<()> {
        draft.factory.budget.charge(1).into_lua_err()?;
        if self.entries.len() + self.handlers.len() + self.given.len() + usize::from(self.tables)
            >= MAX_ENTRIES
        {
            return Err(mlua::Error::runtime(format!(
                "a node can have at most {MAX_ENTRIES} props and layers"
            )));
        }
        let info = prop.info();
        let is_function = value.kind() == StackKind::Function;
        let is_behaviour = matches!(info.kind, Kind::Handler(..) | Kind::Payload | Kind::Control(_));
        if at.is_live && (is_function || is_behaviour) || is_behaviour && at.when != States::NONE {
            let place =
                if at.is_live { "a table that a live prop gives" } else { "hovered, pressed or focused" };
            let what = if is_behaviour { "be" } else { "be a function" };
            return Err(mlua::Error::runtime(format!("'{}' cannot {what} in {place}", info.name)));
        }
        let order = (at.layer, info.reach);
        let value = match info.kind {
            Kind::Handler(event, _) if is_function => {
                self.handlers.push((event, at.layer, draft.keep_function(value)?));
                return Ok(());
            }
            Kind::Payload => {
                if value.kind() != StackKind::Boolean(false) {
                    self.handlers.push((Event::Payload, at.layer, draft.keep_function(value)?));
                    // What is dragged along under the pointer must not hide where it will be dropped.
                    let value = EntryValue::Fixed(Setting::Style(Prop::Pointer(false)));
                    self.entries.push(Entry { prop, when: States::DRAGGED, order, value });
                }
                return Ok(());
            }
            Kind::Control(expect) => return self.give(draft, prop, expect, value, at),
            Kind::Layers(when) => {
                let when = at.when.with(when, true);
                return self.add_layers(draft, prop, value, Position { when, nesting: at.nesting + 1, ..at });
            }
            _ if is_function => EntryValue::Live(draft.keep_function(value)?),
            _ => EntryValue::Fixed(prop.parse(value, draft.factory)?),
        };
        self.entries.push(Entry { prop, when: at.when, order, value });
        Ok(())
    }

    fn give(
        &mut self,
        draft: &Draft,
        prop: PropId,
        expect: Expect,
        value: &StackValue,
        at: Position,
    ) -> mlua::Result<()> {
        if value.kind() != StackKind::Function {
            expect.check(prop, draft.element, value, &draft.factory.budget)?;
        }
        self.given.push((prop, at.layer, value.to_value()?));
        Ok(())
    }

    /// Reads a table of props, an array of such tables, or a function that gives either.
    fn add_layers(
        &mut self,
        draft: &mut Draft,
        prop: PropId,
        value: &StackValue,
        at: Position,
    ) -> mlua::Result<()> {
        if at.nesting > MAX_NESTING || usize::from(self.tables) >= MAX_ENTRIES {
            return Err(mlua::Error::runtime(format!(
                "'{}' has tables nested more than {MAX_NESTING} deep, or more than {MAX_ENTRIES} of them",
                prop.info().name
            )));
        }
        self.tables += 1;
        let at = Position { layer: self.tables, ..at };
        match value.kind() {
            StackKind::Nil | StackKind::Boolean(false) => return Ok(()),
            StackKind::Table => {}
            StackKind::Function if !at.is_live => {
                let value = EntryValue::Live(draft.keep_function(value)?);
                self.entries.push(Entry {
                    prop: STYLE,
                    when: at.when,
                    order: (at.layer, Reach::AllSides),
                    value,
                });
                return Ok(());
            }
            _ => return Err(prop.refuse(value)),
        }

        // Layers are numbered as they are read, so an array's entries wait for their turn.
        let mut indices = Vec::new();
        value.for_each_borrowed(|key, value| {
            match (key.atom().and_then(PropId::from_atom), key.as_index()) {
                (Some(prop), _) if prop.info().elements.has(draft.element) => {
                    self.add(draft, prop, value, at)
                }
                (_, Some(index)) => {
                    indices.extend((indices.len() <= MAX_ENTRIES).then_some(index));
                    draft.factory.budget.charge(1).into_lua_err()
                }
                _ => Err(props::unknown_prop(draft.element, key)),
            }
        })?;
        let inner = Position { nesting: at.nesting + 1, ..at };
        let walks = if indices.is_sorted() { vec![None] } else { sorted(indices) };
        for wanted in walks {
            value.for_each_borrowed(|key, layer| match key.as_index() {
                Some(index) if wanted.is_none_or(|wanted| wanted == index) => {
                    self.add_layers(draft, prop, layer, inner)
                }
                _ => draft.factory.budget.charge(1).into_lua_err(),
            })?;
        }
        Ok(())
    }

    pub(super) fn read_live(
        mut self,
        draft: &mut Draft,
        prop: PropId,
        value: &StackValue,
    ) -> mlua::Result<Vec<Entry>> {
        self.add_layers(draft, prop, value, Position { is_live: true, ..OWN })?;
        self.entries.sort_by_key(|entry| entry.order);
        Ok(self.entries)
    }

    /// Gives the fixed style and puts the rest in `extras`, which leaves the buffers ready for another node.
    #[inline(always)]
    pub(super) fn finish(
        &mut self,
        draft: &mut Draft,
        extras: &mut Option<Box<Extras>>,
    ) -> mlua::Result<StyleRef> {
        let is_plain = self.entries.is_empty() && self.handlers.is_empty() && self.behaviour.is_none();
        // These have their style put together when they are mounted.
        let is_laid_over = draft.element.has_skin() || matches!(draft.element, Element::Span | Element::Skin);
        if !is_plain || is_laid_over {
            self.fill_extras(draft, extras.get_or_insert_default(), is_laid_over)?;
        }
        let factory = draft.factory;
        let style = if self.plain.is_empty() {
            factory.no_style.clone()
        } else {
            factory.styles.intern(&self.plain).into_lua_err()?
        };
        self.plain.clear();
        (self.axes_from, self.exact_from, self.tables) = (0, 0, 0);
        Ok(style)
    }

    #[inline(never)]
    fn fill_extras(
        &mut self,
        draft: &mut Draft,
        extras: &mut Extras,
        is_laid_over: bool,
    ) -> mlua::Result<()> {
        let mut entries = Vec::with_capacity(self.plain.len() + self.entries.len());
        for (index, prop) in self.plain.drain(..).enumerate() {
            let reach = match index {
                _ if index < self.axes_from => Reach::AllSides,
                _ if index < self.exact_from => Reach::OneAxis,
                _ => Reach::Exact,
            };
            let value = EntryValue::Fixed(Setting::Style(prop));
            entries.push(Entry { prop: STYLE, when: States::NONE, order: (0, reach), value });
        }
        entries.append(&mut self.entries);
        entries.sort_by_key(|entry| entry.order);

        let fixed_style = |entry: &Entry| match &entry.value {
            EntryValue::Fixed(Setting::Style(prop)) if entry.when == States::NONE => Some(prop.clone()),
            _ => None,
        };
        self.plain.extend(entries.iter().filter_map(fixed_style));
        let can_change =
            |entry: &Entry| entry.when != States::NONE || matches!(entry.value, EntryValue::Live(_));
        extras.has_style = is_laid_over || entries.iter().any(can_change);
        if !extras.has_style {
            entries.retain(|entry| fixed_style(entry).is_none());
            entries.shrink_to_fit();
        }
        extras.entries = entries;

        // Of two handlers for one event, that of the later layer stays.
        self.handlers.sort_by_key(|&(event, layer, _)| (event as u8, u16::MAX - layer));
        self.handlers.dedup_by_key(|(event, ..)| *event);
        extras.handlers = self.handlers.drain(..).map(|(event, _, slot)| (event, slot)).collect();
        extras.behaviour = self.behaviour.take();
        if draft.element.has_skin() {
            extras.behaviour =
                Some(draft.keep_function(given_table(draft.lua, mem::take(&mut self.given))?)?);
        }
        Ok(())
    }
}

fn sorted(mut indices: Vec<usize>) -> Vec<Option<usize>> {
    indices.sort_unstable();
    indices.into_iter().map(Some).collect()
}

fn given_table(lua: &Lua, mut given: Vec<(PropId, u16, mlua::Value)>) -> mlua::Result<Table> {
    given.sort_by_key(|(_, layer, _)| *layer);
    lua.create_table_from(given.into_iter().map(|(prop, _, value)| (prop.info().name, value)))
}
