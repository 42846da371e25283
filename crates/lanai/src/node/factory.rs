//! The constructors: from a script's table to a node, in one walk and one allocation.

use std::cell::Cell;
use std::rc::Rc;

use lanai_budget::{Budget, Limit};
use lanai_sandbox::Sandbox;
use lanai_scene::{StyleRef, Styles};
use mlua::{ExternalResult, IntoLua, Lua, StackKind, StackValue, Table, Tag, Tagged};

use super::children::Children;
use super::known_styles::KnownStyles;
use super::layers::Layers;
use super::{Body, CONTEXT_SLOT, Description, Entry, Extras, Node, Slot};
use crate::assets::{Customs, Images};
use crate::element::Element;
use crate::place::Places;
use crate::props::{self, PropId, Resources};

/// What the constructors of one VM share.
pub(crate) struct Factory {
    pub(crate) budget: Budget,
    pub(crate) styles: Styles,
    pub(crate) resources: Resources,
    /// Whether a wrong prop or child is reported and left out, rather than raised.
    pub(crate) keeps_going: bool,
    pub(crate) places: Places,
    pub(crate) tag: Tag<Node>,
    /// The kernel's record of what is running, whose `context` a node with functions remembers.
    pub(crate) current: Table,
    pub(crate) no_style: StyleRef,
    /// Buffers that outlive a call, so that it need not allocate them.
    spare: Cell<Option<Box<Buffers>>>,
}

#[derive(Default)]
struct Buffers {
    layers: Layers,
    children: Children,
    known_styles: KnownStyles,
}

/// What the parts of a node in the making share.
pub(super) struct Draft<'a> {
    pub(super) factory: &'a Factory,
    pub(super) lua: &'a Lua,
    pub(super) element: Element,
    values: Option<(Table, Slot)>,
    /// Whether the node has functions of its own, which run in the context where it was made.
    pub(super) has_functions: bool,
}

impl Draft<'_> {
    /// Puts a Luau value in the node's table.
    pub(super) fn keep(&mut self, value: impl IntoLua) -> mlua::Result<Slot> {
        let (table, last) = match &mut self.values {
            Some(values) => values,
            none => none.insert((self.lua.create_table_with_capacity(2, 0)?, CONTEXT_SLOT)),
        };
        *last += 1;
        table.raw_set(*last, value)?;
        Ok(*last)
    }

    pub(super) fn keep_function(&mut self, value: impl IntoLua) -> mlua::Result<Slot> {
        self.has_functions = true;
        self.keep(value)
    }
}

impl std::ops::Deref for Factory {
    type Target = Resources;

    fn deref(&self) -> &Resources {
        &self.resources
    }
}

/// A node and its table of Luau values.
pub(crate) struct Built {
    pub(crate) description: Rc<Description>,
    pub(crate) values: Option<Table>,
}

impl Factory {
    pub(crate) fn new(lua: &Lua, budget: Budget, images: Images, customs: Customs) -> mlua::Result<Self> {
        let styles = Styles::new(budget.clone());
        Ok(Self {
            no_style: styles.intern(&[]).into_lua_err()?,
            tag: lua.register_tag("Node")?,
            current: lua.create_table()?,
            places: Places::default(),
            spare: Cell::new(None),
            resources: Resources { budget: budget.clone(), images, customs },
            budget,
            styles,
            keeps_going: false,
        })
    }

    #[inline]
    pub(crate) fn wrap(&self, built: Built) -> Tagged<Node> {
        let node = self.tag.wrap(Node(built.description));
        match built.values {
            Some(values) => node.holding(values),
            None => node,
        }
    }

    /// `ui.row { ... }` and its like.
    #[inline(always)]
    pub(crate) fn construct(&self, lua: &Lua, element: Element, table: &StackValue) -> mlua::Result<Built> {
        if self.keeps_going {
            return self.construct_leniently(lua, element, table);
        }
        self.assemble(lua, element, |draft, buffers, extras| {
            match buffers.known_styles.look_up(element, table) {
                Some(style) => buffers.children.add_array_part(draft, table).map(|()| style),
                None => read_unknown(draft, buffers, table, extras),
            }
        })
    }

    #[cold]
    fn construct_leniently(&self, lua: &Lua, element: Element, table: &StackValue) -> mlua::Result<Built> {
        let sandbox = Sandbox::of(lua);
        let report = |error| {
            sandbox.enter(|_| Err(error)).unwrap_or_else(|error| sandbox.report(error));
            self.budget.check().into_lua_err()
        };
        self.build(lua, element, |draft, buffers| read_table(draft, buffers, table, report))
    }

    /// A node with no box, which `fill` gives children once it is mounted.
    pub(crate) fn region(&self, lua: &Lua, fill: &StackValue, table: &StackValue) -> mlua::Result<Built> {
        self.build(lua, Element::Region, |draft, buffers| {
            buffers.layers.behaviour = Some(draft.keep_function(fill)?);
            if table.kind() == StackKind::Table { read_table(draft, buffers, table, Err) } else { Ok(()) }
        })
    }

    /// One node that stands for a child of any form.
    pub(crate) fn child(&self, lua: &Lua, child: &StackValue) -> mlua::Result<Built> {
        match child.as_tagged(self.tag) {
            Some(Node(description)) => {
                let values = if description.has_values { child.held(self.tag)? } else { None };
                Ok(Built { description: description.clone(), values })
            }
            None => self.build(lua, Element::Region, |draft, buffers| buffers.children.add(draft, child, 0)),
        }
    }

    /// The entries of a table of props that a live `style`, `hovered` or the like has given.
    pub(crate) fn live_layers(
        &self,
        lua: &Lua,
        element: Element,
        prop: PropId,
        table: &StackValue,
    ) -> mlua::Result<Vec<Entry>> {
        let mut draft = Draft { factory: self, lua, element, values: None, has_functions: false };
        Layers::default().read_live(&mut draft, prop, table)
    }

    fn build(
        &self,
        lua: &Lua,
        element: Element,
        read: impl FnOnce(&mut Draft, &mut Buffers) -> mlua::Result<()>,
    ) -> mlua::Result<Built> {
        self.assemble(lua, element, |draft, buffers, extras| {
            read(draft, buffers)?;
            buffers.layers.finish(draft, extras)
        })
    }

    /// `read` adds the children to the buffers, and gives the style.
    #[inline(always)]
    fn assemble(
        &self,
        lua: &Lua,
        element: Element,
        read: impl FnOnce(&mut Draft, &mut Buffers, &mut Option<Box<Extras>>) -> mlua::Result<StyleRef>,
    ) -> mlua::Result<Built> {
        // After an error the buffers are dropped, with whatever is in them.
        let mut buffers = self.spare.take().unwrap_or_else(fresh_buffers);
        let (mut draft, mut extras) =
            (Draft { factory: self, lua, element, values: None, has_functions: false }, None);
        let style = read(&mut draft, &mut buffers, &mut extras)?;
        let (depth, count) = buffers.children.size();
        let body = buffers.children.finish(&draft, &mut extras)?;
        if draft.has_functions || element.has_skin() || self.places.records_all() {
            self.remember_origin(&mut draft, extras.get_or_insert_default())?;
        }
        self.spare.set(Some(buffers));

        let values = draft.values.map(|(table, _)| table);
        let description = self.describe(element, style, body, extras, values.is_some(), (depth, count))?;
        Ok(Built { description, values })
    }

    /// Notes where, and in which context, the node is made.
    #[inline(never)]
    fn remember_origin(&self, draft: &mut Draft, extras: &mut Extras) -> mlua::Result<()> {
        extras.place = self.places.of_caller(draft.lua);
        if draft.has_functions
            && let Some((values, _)) = &draft.values
        {
            values.raw_set(CONTEXT_SLOT, self.current.raw_get::<mlua::Value>("context")?)?;
        }
        Ok(())
    }

    /// `below` is the depth and count of what is under the node.
    #[inline(always)]
    pub(super) fn describe(
        &self,
        element: Element,
        style: StyleRef,
        body: Body,
        extras: Option<Box<Extras>>,
        has_values: bool,
        below: (usize, usize),
    ) -> mlua::Result<Rc<Description>> {
        let (budget, depth, count) = (&self.budget, below.0 + 1, below.1 + 1);
        let limits = budget.limits();
        budget.at_most(Limit::TreeDepth, depth, limits.tree_depth.min(u16::MAX.into())).into_lua_err()?;
        budget.at_most(Limit::NodeCount, count, limits.node_count.min(u32::MAX as usize)).into_lua_err()?;
        budget.hold(Description::bytes(&body, &extras)).into_lua_err()?;
        let (depth, count, budget) = (depth as u16, count as u32, budget.clone());
        Ok(Rc::new(Description { element, has_values, depth, count, style, body, extras, budget }))
    }
}

#[cold]
fn fresh_buffers() -> Box<Buffers> {
    Box::default()
}

#[inline(never)]
fn read_unknown(
    draft: &mut Draft,
    buffers: &mut Buffers,
    table: &StackValue,
    extras: &mut Option<Box<Extras>>,
) -> mlua::Result<StyleRef> {
    read_table(draft, buffers, table, Err)?;
    let style = buffers.layers.finish(draft, extras)?;
    if extras.is_none() {
        buffers.known_styles.remember(draft.element, &style);
    }
    Ok(style)
}

#[inline(always)]
fn read_table(
    draft: &mut Draft,
    buffers: &mut Buffers,
    table: &StackValue,
    on_error: impl Fn(mlua::Error) -> mlua::Result<()>,
) -> mlua::Result<()> {
    if table.kind() != StackKind::Table {
        return Err(not_a_table(draft.element, table));
    }
    let mut order = buffers.children.begin_array();
    let mut steps = 1;
    table.for_each_borrowed(|key, value| {
        if let Some(prop) = key.atom().and_then(PropId::from_atom)
            && prop.info().elements.has(draft.element)
        {
            steps += 1;
            return buffers.layers.add_own(draft, prop, value).or_else(&on_error);
        }
        match key.as_index() {
            Some(index) => buffers.children.add_at(draft, &mut order, index, value, 0).or_else(&on_error),
            None => on_error(props::unknown_prop(draft.element, key)),
        }
    })?;
    buffers.children.end_array(order);
    draft.factory.budget.charge(steps).into_lua_err()
}

#[cold]
fn not_a_table(element: Element, value: &StackValue) -> mlua::Error {
    let (name, got) = (element.name(), props::describe(value));
    mlua::Error::runtime(format!(
        "ui.{name} takes a table of props and children, as in ui.{name} {{ ... }}, not {got}"
    ))
}
