//! The constructors: from a script's table to a node.

use std::cell::Cell;
use std::rc::Rc;

use lanai_budget::Budget;
use lanai_scene::Styles;
use mlua::{Carried, Carrier, Lua, LuaString, ShapeReader, StackKind, StackValue, Table, Tag, ValueList};

use super::cache::Cache;
use super::draft::{Draft, Mode};
use super::{Node, children, fields, plain};
use crate::assets::{Customs, Images};
use crate::element::Element;
use crate::place::Places;
use crate::props::Resources;
use crate::theme::{Palette, Tokens};
use crate::wording::describe;

/// What the constructors of one VM share.
pub(crate) struct Factory {
    pub(crate) budget: Budget,
    pub(crate) styles: Styles,
    pub(crate) resources: Resources,
    /// Whether a wrong prop or child is reported and left out, rather than raised.
    pub(crate) keeps_going: bool,
    pub(crate) places: Places,
    pub(crate) tag: Tag<Node>,
    pub(crate) palette_tag: Tag<Rc<Palette>>,
    /// The theme of a node whose context provides none.
    pub(crate) host_palette: Rc<Palette>,
    pub(crate) tokens: Tokens,
    /// The kernel's record of what is running, and the name of the field that has the context.
    pub(crate) current: Table,
    pub(super) context_field: LuaString,
    /// After an error it is dropped, with whatever is in it.
    scratch: Cell<Option<Box<Scratch>>>,
}

/// What outlives a call, so that the next need not make it.
struct Scratch {
    reader: ShapeReader,
    cache: Cache,
    values: ValueList,
}

/// A node and its Luau values.
pub(crate) struct Built {
    pub(crate) node: Node,
    pub(crate) values: Option<Carried>,
}

impl Factory {
    pub(crate) fn new(lua: &Lua, budget: Budget, images: Images, customs: Customs) -> mlua::Result<Self> {
        Ok(Self {
            styles: Styles::new(budget.clone()),
            keeps_going: false,
            places: Places::default(),
            tag: lua.register_tag("Node")?,
            palette_tag: lua.register_tag("Palette")?,
            host_palette: Rc::default(),
            tokens: Tokens::default(),
            current: lua.create_table_from([("context", lua.create_table()?)])?,
            context_field: lua.create_string("context")?,
            scratch: Cell::new(None),
            resources: Resources { budget: budget.clone(), images, customs, easings: Default::default() },
            budget,
        })
    }

    #[inline(always)]
    pub(crate) fn wrap(&self, built: Built) -> Carrier<Node> {
        self.tag.wrap(built.node).carrying(built.values)
    }

    /// `ui.row { ... }` and its like.
    #[inline(always)]
    pub(crate) fn construct(&self, lua: &Lua, element: Element, table: &StackValue) -> mlua::Result<Built> {
        if table.kind() != StackKind::Table {
            return Err(not_a_table(element, table));
        }
        let mut scratch = self.take_scratch(lua)?;
        let Scratch { reader, cache, values } = &mut *scratch;
        let node = table.with_shape(
            reader,
            #[inline(always)]
            |shape| {
                if let Some(shape) = shape.filter(|_| !self.keeps_going && !self.places.records_all())
                    && let Some(node) = plain::node(self, cache, element, shape)
                {
                    return Ok(node);
                }
                let mode = if self.keeps_going { Mode::Lenient } else { Mode::Strict };
                Draft::new(self, lua, element, mode, cache, values).read_table(table, shape)
            },
        )?;
        self.finish(lua, node, scratch)
    }

    /// A node with no box, which `fill` gives children once it is mounted. `props` may be nil.
    pub(crate) fn region(&self, lua: &Lua, fill: &StackValue, props: &StackValue) -> mlua::Result<Built> {
        self.drafting(lua, Element::Region, Mode::Strict, |draft, reader| {
            let template = match props.kind() {
                StackKind::Table => props.with_shape(reader, |shape| draft.template_of(props, shape))?,
                _ => draft.blank_template(Element::Region, true)?,
            };
            draft.keep_fill(fill)?;
            draft.finish(template, children::none())
        })
    }

    /// A node that stands for a child which is no node: a string, a function, an array or nothing.
    pub(crate) fn group(&self, lua: &Lua, child: &StackValue) -> mlua::Result<Built> {
        self.drafting(lua, Element::Region, Mode::Strict, |draft, _| {
            let template = draft.blank_template(Element::Region, false)?;
            let inside = children::of_value(draft, child)?;
            draft.finish(template, inside)
        })
    }

    /// The props in what a live `style`, `hovered` or the like has given, as a node that is never mounted.
    pub(crate) fn live_layers(&self, lua: &Lua, element: Element, value: &StackValue) -> mlua::Result<Node> {
        let built = self.drafting(lua, element, Mode::Live, |draft, reader| {
            let template = match value.kind() {
                // An array's entries are layers here, and the shape does not cover them.
                StackKind::Table => value.with_shape(reader, |shape| {
                    draft.template_of(value, shape.filter(|it| it.entries().is_some_and(|it| it.len() == 0)))
                })?,
                _ => draft.template_of(value, None)?,
            };
            draft.finish(template, children::none())
        });
        Ok(built?.node)
    }

    #[inline(always)]
    fn drafting(
        &self,
        lua: &Lua,
        element: Element,
        mode: Mode,
        make: impl FnOnce(&mut Draft, &mut ShapeReader) -> mlua::Result<Node>,
    ) -> mlua::Result<Built> {
        let mut scratch = self.take_scratch(lua)?;
        let Scratch { reader, cache, values } = &mut *scratch;
        let node = make(&mut Draft::new(self, lua, element, mode, cache, values), reader)?;
        self.finish(lua, node, scratch)
    }

    #[inline(always)]
    fn take_scratch(&self, lua: &Lua) -> mlua::Result<Box<Scratch>> {
        self.scratch.take().map_or_else(|| Scratch::new(lua), Ok)
    }

    #[inline(always)]
    fn finish(&self, lua: &Lua, node: Node, mut scratch: Box<Scratch>) -> mlua::Result<Built> {
        let values = if scratch.values.is_empty() { None } else { Some(scratch.values.take(lua, self.tag)?) };
        self.scratch.set(Some(scratch));
        Ok(Built { node, values })
    }
}

impl Scratch {
    #[cold]
    fn new(lua: &Lua) -> mlua::Result<Box<Self>> {
        let (reader, values) = (ShapeReader::new(&fields::RULES), lua.create_value_list()?);
        Ok(Box::new(Self { reader, cache: Cache::new(), values }))
    }
}

#[cold]
fn not_a_table(element: Element, value: &StackValue) -> mlua::Error {
    let (name, got) = (element.name(), describe(value));
    mlua::Error::runtime(format!(
        "ui.{name} takes a table of props and children, as in ui.{name} {{ ... }}, not {got}"
    ))
}
