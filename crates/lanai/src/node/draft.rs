//! A node in the making: finds its template, and gathers what is its own.

use std::rc::Rc;

use lanai_budget::Limit;
use lanai_sandbox::Sandbox;
use mlua::{CallSite, ExternalResult, Lua, Shape, StackKind, StackValue, ValueList};

use super::cache::{Cache, Key};
use super::children::{self, Contents};
use super::fields::Fields;
use super::template::Input;
use super::{Body, Detail, Factory, Inside, Node, Template};
use crate::element::Element;
use crate::props::{Kind, Setting};
use crate::theme::Palette;

/// Where a context has the palette of the theme that it provides. `luau/theming.luau` puts it there.
const PALETTE: usize = 1;
/// Copying this many Luau values costs one step.
const VALUES_PER_STEP: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Strict,
    /// A wrong prop or child is reported and left out, so every table is read afresh.
    Lenient,
    /// The table is what a live prop gave, where a function would have nothing to run it.
    Live,
}

pub(super) struct Draft<'a> {
    pub(super) factory: &'a Factory,
    pub(super) lua: &'a Lua,
    pub(super) element: Element,
    pub(super) mode: Mode,
    cache: &'a mut Cache,
    pub(super) values: &'a mut ValueList,
    /// Where in `values` the node's own run starts.
    first_value: usize,
    settings: Vec<Setting>,
    /// Whether the node has functions of its own, which run in the context where it was made.
    has_functions: bool,
    has_fill: bool,
}

impl<'a> Draft<'a> {
    #[inline(always)]
    pub(super) fn new(
        factory: &'a Factory,
        lua: &'a Lua,
        element: Element,
        mode: Mode,
        cache: &'a mut Cache,
        values: &'a mut ValueList,
    ) -> Self {
        let (settings, has_functions, has_fill) = Default::default();
        Self {
            factory,
            lua,
            element,
            mode,
            cache,
            first_value: values.len(),
            values,
            settings,
            has_functions,
            has_fill,
        }
    }

    /// The node that a constructor's table describes.
    #[inline(never)]
    pub(super) fn read_table(&mut self, table: &StackValue, shape: Option<Shape>) -> mlua::Result<Node> {
        let template = self.template_of(table, shape)?;
        let contents = children::of_table(self, table, shape)?;
        self.finish(template, contents)
    }

    /// Finds the template of a table's fields or else reads them, and takes the values that are the node's own.
    #[inline(always)]
    pub(super) fn template_of(
        &mut self,
        table: &StackValue,
        shape: Option<Shape>,
    ) -> mlua::Result<Rc<Template>> {
        let Some(shape) = shape.filter(|_| self.mode != Mode::Lenient) else { return self.read(table, None) };
        let mut key = self.key(self.element, shape.words());
        let lends = shape.lent().len() > 0;
        if lends || shape.has_function_entry() || self.always_has_place(self.element) {
            let Some(tokens) = self.factory.tokens.among(shape.lent()) else { return self.read(table, None) };
            (key.site, key.tokens) = (self.site().map_or(0, packed), tokens);
        }
        let Some(template) = self.cache.find(&key) else { return self.read(table, Some(&key)) };
        if lends {
            self.take_inputs(&template, shape)?;
        }
        Ok(template)
    }

    /// The template of a node with no props.
    pub(super) fn blank_template(&mut self, element: Element, may_fail: bool) -> mlua::Result<Rc<Template>> {
        let site = if may_fail || self.always_has_place(element) { self.site() } else { None };
        let key = Key { site: site.map_or(0, packed), ..self.key(element, &[]) };
        match self.cache.find(&key) {
            Some(template) => Ok(template),
            None => self.share(Fields::default(), element, site, Some(&key)),
        }
    }

    #[inline(always)]
    fn key<'w>(&self, element: Element, words: &'w [u64]) -> Key<'w> {
        Key::new(element, self.mode == Mode::Live, words)
    }

    #[inline(always)]
    fn always_has_place(&self, element: Element) -> bool {
        self.factory.places.records_all() || element.has_skin()
    }

    fn site(&self) -> Option<CallSite> {
        if self.mode == Mode::Live { None } else { self.factory.places.site(self.lua) }
    }

    #[inline(never)]
    fn read(&mut self, table: &StackValue, key: Option<&Key>) -> mlua::Result<Rc<Template>> {
        let fields = Fields::read(self, table)?;
        let site = if key.is_none_or(|key| key.site != 0) { self.site() } else { None };
        self.share(fields, self.element, site, key)
    }

    fn share(
        &mut self,
        fields: Fields,
        element: Element,
        site: Option<CallSite>,
        key: Option<&Key>,
    ) -> mlua::Result<Rc<Template>> {
        let place = site.and_then(|site| self.factory.places.of_site(self.lua, site));
        let mut template =
            fields.into_template(self.factory, element, place, self.mode == Mode::Live).into_lua_err()?;
        template.key = key.map(|key| key.to_stored()).unwrap_or_default();
        let template = template.share().into_lua_err()?;
        key.inspect(|key| self.cache.remember(key, &template));
        Ok(template)
    }

    #[inline(never)]
    fn take_inputs(&mut self, template: &Template, shape: Shape) -> mlua::Result<()> {
        debug_assert_eq!(template.inputs.len(), shape.lent().len());
        template.inputs.iter().zip(shape.lent()).try_for_each(|(&input, value)| self.take(input, &value))
    }

    /// Takes a value that is the node's own.
    #[inline]
    pub(super) fn take(&mut self, input: Input, value: &StackValue) -> mlua::Result<()> {
        match input {
            Input::Keep => self.keep(value),
            Input::Give(prop) => {
                if let (Kind::Control(expect), false) =
                    (prop.info().kind, value.kind() == StackKind::Function)
                {
                    expect.check(prop, self.element, value, &self.factory.budget)?;
                }
                self.keep(value)
            }
            Input::Token => Ok(()),
            Input::Read(prop) => prop.parse(value, &self.factory.resources).map(|it| self.settings.push(it)),
        }
    }

    #[inline]
    pub(super) fn keep(&mut self, value: &StackValue) -> mlua::Result<()> {
        self.has_functions = true;
        self.values.push(value)
    }

    pub(super) fn keep_fill(&mut self, fill: &StackValue) -> mlua::Result<()> {
        self.has_fill = true;
        self.keep(fill)
    }

    /// Passes an error on, unless wrong props and children are only reported.
    #[inline]
    pub(super) fn tolerate(&self, outcome: mlua::Result<()>) -> mlua::Result<()> {
        outcome.or_else(|error| if self.mode == Mode::Lenient { self.report(error) } else { Err(error) })
    }

    #[cold]
    fn report(&self, error: mlua::Error) -> mlua::Result<()> {
        let sandbox = Sandbox::of(self.lua);
        sandbox.enter(|_| Err(error)).unwrap_or_else(|error| sandbox.report(error));
        self.factory.budget.check().into_lua_err()
    }

    /// The text node that a string or function stands for among children.
    pub(super) fn bare_text(
        &mut self,
        may_fail: bool,
        fill: impl FnOnce(&mut Draft) -> mlua::Result<Contents>,
    ) -> mlua::Result<Node> {
        let template = self.blank_template(Element::Text, may_fail)?;
        let mut inner = Draft::new(self.factory, self.lua, Element::Text, self.mode, self.cache, self.values);
        let contents = fill(&mut inner)?;
        inner.finish(template, contents)
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, template: Rc<Template>, contents: Contents) -> mlua::Result<Node> {
        let (budget, Contents { inside, depth, count }) = (&self.factory.budget, contents);
        let is_simple = template.inputs.is_empty() && !self.has_functions && !template.element.has_skin();
        let inside = match inside {
            Inside::Text(text) if is_simple && text.heap_bytes() == 0 => {
                return Ok(Node { template, body: Body::Short(text) });
            }
            Inside::Children(children) if is_simple && children.is_empty() => return Ok(Node::of(template)),
            inside => inside,
        };
        let (limits, depth, count) = (budget.limits(), depth + 1, count + 1);
        budget.at_most(Limit::TreeDepth, depth, limits.tree_depth.min(u16::MAX.into())).into_lua_err()?;
        budget.at_most(Limit::NodeCount, count, limits.node_count.min(u32::MAX as usize)).into_lua_err()?;
        let mut bytes = Detail::BYTES + inside.heap_bytes();
        let (mut settings, mut palette) = Default::default();
        if !is_simple {
            palette = self.remember_context(&template)?;
            settings = std::mem::take(&mut self.settings).into_boxed_slice();
            bytes += size_of_val::<[_]>(&settings) + settings.iter().map(Setting::heap_bytes).sum::<usize>();
        }
        let values = self.values.len() - self.first_value;
        budget.charge((1 + values / VALUES_PER_STEP) as u64).into_lua_err()?;
        let detail = Detail {
            _held: budget.lease(bytes).into_lua_err()?,
            inside,
            depth: depth as u16,
            count: count as u32,
            values: values as u32,
            has_fill: self.has_fill,
            settings,
            palette,
        };
        Ok(Node { template, body: Body::Detailed(Rc::new(detail)) })
    }

    /// Keeps the present context if the node will need it, and gives the palette if it needs that.
    #[inline(never)]
    fn remember_context(&mut self, template: &Template) -> mlua::Result<Option<Rc<Palette>>> {
        let Factory { current, context_field, palette_tag, host_palette, .. } = self.factory;
        let runs_luau = self.has_functions || template.element.has_skin() && self.mode != Mode::Live;
        if !runs_luau && !template.uses_theme {
            return Ok(None);
        }
        current.with_field(context_field, |context| {
            let mut provided = None;
            if template.uses_theme {
                provided = context.with_entry(PALETTE, |it| Ok(it.as_tagged(*palette_tag).cloned()))?;
            }
            if runs_luau || provided.is_some() {
                self.values.push(context)?;
            }
            Ok(template.uses_theme.then(|| provided.unwrap_or_else(|| host_palette.clone())))
        })
    }
}

fn packed(site: CallSite) -> u64 {
    u64::from(site.chunk) << 32 | u64::from(site.line)
}
