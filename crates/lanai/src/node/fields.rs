//! Reads a table's props, with those of its `style`, `hovered` and like tables, into a template.

use lanai_budget::Exceeded;
use lanai_scene::Prop;
use mlua::{ExternalResult, FieldRule, StackKind, StackValue};
use smallvec::SmallVec;

use super::draft::{Draft, Mode};
use super::template::{Input, bit};
use super::{Factory, Layer, Source, Template};
use crate::element::Element;
use crate::place::Place;
use crate::props::{self, Event, Kind, PROPS, PropId, Reach, Setting, States};

const STYLE: PropId = PropId::named("style");
const DISABLED: PropId = PropId::named("disabled");
const TRANSITION: PropId = PropId::named("transition");
const ANIMATE_MOVES: PropId = PropId::named("animate_moves");
/// A node must be known to have these when it is made.
const MOTION: [PropId; 4] = [TRANSITION, ANIMATE_MOVES, PropId::named("enter"), PropId::named("exit")];
/// The most props and tables that all of one node's layers may have together.
const MAX_ENTRIES: usize = 1024;
const MAX_NESTING: usize = 16;

/// For each prop, how its value counts towards a table's shape.
pub(super) static RULES: [FieldRule; PROPS.len()] = {
    let (mut rules, mut index) = ([FieldRule::Pack; _], 0);
    while index < PROPS.len() {
        rules[index] = rule(&PROPS[index].kind);
        index += 1;
    }
    rules
};

const fn rule(kind: &Kind) -> FieldRule {
    match kind {
        Kind::Layers(_) => FieldRule::Nest,
        // An id differs from row to row, and the others stay Luau values.
        Kind::Name | Kind::Payload | Kind::Control(_) => FieldRule::Lend,
        _ => FieldRule::Pack,
    }
}

/// The way down to a table from the node's own, which sorts as the tables are laid over each other.
type Path = SmallVec<[u64; 2]>;

/// What has been read so far. Each entry has the number of the table that it came from.
#[derive(Default)]
pub(super) struct Fields {
    layers: SmallVec<[(u16, Layer); 8]>,
    handlers: Vec<(u16, Event, u16)>,
    given: Vec<(u16, PropId, u16)>,
    inputs: Vec<Input>,
    /// Of each table but the node's own, which is number 0.
    paths: Vec<Path>,
    kept: u16,
    settings: u16,
}

/// Where a table of props lies among the node's layers.
#[derive(Clone, Copy, Default)]
struct Position {
    table: u16,
    when: States,
}

impl Fields {
    pub(super) fn read(draft: &mut Draft, table: &StackValue) -> mlua::Result<Self> {
        let mut fields = Self::default();
        if draft.mode == Mode::Live {
            return fields.add_layers(draft, STYLE, table, Position::default(), 0).map(|()| fields);
        }
        table.for_each_borrowed(|key, value| {
            draft.factory.budget.charge(1).into_lua_err()?;
            if key.as_index().is_some() {
                return Ok(());
            }
            let outcome = fields.add(draft, key, value, Position::default());
            draft.tolerate(outcome)
        })?;
        Ok(fields)
    }

    #[inline]
    fn add(
        &mut self,
        draft: &mut Draft,
        key: &StackValue,
        value: &StackValue,
        at: Position,
    ) -> mlua::Result<()> {
        let prop =
            key.atom().and_then(PropId::from_atom).filter(|prop| prop.info().elements.has(draft.element));
        let prop = prop.ok_or_else(|| props::unknown_prop(draft.element, key))?;
        if self.layers.len() + self.handlers.len() + self.given.len() + self.paths.len() >= MAX_ENTRIES {
            return Err(mlua::Error::runtime(format!(
                "a node can have at most {MAX_ENTRIES} props and layers"
            )));
        }
        let (info, is_function) = (prop.info(), value.kind() == StackKind::Function);
        let is_behaviour = matches!(info.kind, Kind::Handler(..) | Kind::Payload | Kind::Control(_))
            || draft.mode == Mode::Live && MOTION.contains(&prop);
        let is_live = draft.mode == Mode::Live;
        let token = draft.factory.tokens.of(value).filter(|token| token.fits(prop));
        if is_live && (is_function && token.is_none() || is_behaviour)
            || is_behaviour && at.when != States::NONE
        {
            let place =
                if is_live { "a table that a live prop gives" } else { "hovered, pressed or focused" };
            let what = if is_behaviour { "be" } else { "be a function" };
            return Err(mlua::Error::runtime(format!("'{}' cannot {what} in {place}", info.name)));
        }
        let source = match info.kind {
            Kind::Handler(event, _) if is_function => return self.listen(draft, event, value, at),
            Kind::Payload if value.kind() == StackKind::Boolean(false) => {
                return self.keep(draft, Input::Keep, value).map(drop);
            }
            Kind::Payload => {
                // What is dragged along under the pointer must not hide where it will be dropped.
                let source = Source::Fixed(Setting::Style(Prop::Pointer(false)));
                self.layers.push((at.table, Layer { prop, when: States::DRAGGED, source }));
                return self.listen(draft, Event::Payload, value, at);
            }
            Kind::Control(_) => {
                let kept = self.keep(draft, Input::Give(prop), value)?;
                self.given.push((at.table, prop, kept));
                return Ok(());
            }
            Kind::Layers(when) => {
                if when == States::LEAVING && value.kind() != StackKind::Boolean(false) {
                    let source = Source::Fixed(Setting::Style(Prop::Pointer(false)));
                    self.layers.push((at.table, Layer { prop, when, source }));
                }
                let (at, turn) = (Position { when: at.when.with(when, true), ..at }, self.paths.len());
                return self.add_layers(draft, prop, value, at, turn as u64);
            }
            _ if is_function => match token {
                Some(token) => {
                    self.inputs.push(Input::Token);
                    Source::Token(token)
                }
                None => self.live(draft, value)?,
            },
            _ if rule(&info.kind).lends(value) => {
                draft.take(Input::Read(prop), value)?;
                self.inputs.push(Input::Read(prop));
                self.settings += 1;
                Source::Own(self.settings - 1)
            }
            _ => Source::Fixed(prop.parse(value, &draft.factory.resources)?),
        };
        self.layers.push((at.table, Layer { prop, when: at.when, source }));
        Ok(())
    }

    /// Has the node keep a value, and gives its place among those.
    fn keep(&mut self, draft: &mut Draft, input: Input, value: &StackValue) -> mlua::Result<u16> {
        draft.take(input, value)?;
        self.inputs.push(input);
        self.kept += 1;
        Ok(self.kept - 1)
    }

    fn listen(
        &mut self,
        draft: &mut Draft,
        event: Event,
        value: &StackValue,
        at: Position,
    ) -> mlua::Result<()> {
        let kept = self.keep(draft, Input::Keep, value)?;
        self.handlers.push((at.table, event, kept));
        Ok(())
    }

    /// Its slot and rank are known once all the layers are.
    fn live(&mut self, draft: &mut Draft, function: &StackValue) -> mlua::Result<Source> {
        Ok(Source::Live { value: self.keep(draft, Input::Keep, function)?, slot: 0, is_topmost: false })
    }

    /// Reads a table of props, an array of such tables, or a function that gives either. `turn` orders it among
    /// the tables in the one at `outer`.
    fn add_layers(
        &mut self,
        draft: &mut Draft,
        prop: PropId,
        value: &StackValue,
        outer: Position,
        turn: u64,
    ) -> mlua::Result<()> {
        let path: Path = self.path(outer.table).iter().copied().chain([turn]).collect();
        if path.len() > MAX_NESTING || self.paths.len() >= MAX_ENTRIES {
            return Err(mlua::Error::runtime(format!(
                "'{}' has tables nested more than {MAX_NESTING} deep, or more than {MAX_ENTRIES} of them",
                prop.info().name
            )));
        }
        self.paths.push(path);
        let at = Position { table: self.paths.len() as u16, ..outer };
        match value.kind() {
            StackKind::Nil | StackKind::Boolean(false) => Ok(()),
            StackKind::Function if draft.mode != Mode::Live => {
                let source = self.live(draft, value)?;
                self.layers.push((at.table, Layer { prop: STYLE, when: at.when, source }));
                Ok(())
            }
            StackKind::Table => value.for_each_borrowed(|key, value| {
                draft.factory.budget.charge(1).into_lua_err()?;
                match key.as_index() {
                    // An array's entries are laid over the tables that its fields have.
                    Some(index) => self.add_layers(draft, prop, value, at, (MAX_ENTRIES + index) as u64),
                    None => self.add(draft, key, value, at),
                }
            }),
            _ => Err(prop.refuse(value)),
        }
    }

    fn path(&self, table: u16) -> &[u64] {
        table.checked_sub(1).map_or(&[], |index| &self.paths[usize::from(index)])
    }

    /// Puts the entries in the order in which they are laid over each other.
    fn sort(&mut self) {
        let (mut layers, mut handlers, mut given) = (
            std::mem::take(&mut self.layers),
            std::mem::take(&mut self.handlers),
            std::mem::take(&mut self.given),
        );
        layers.sort_by_key(|(table, layer)| (self.path(*table), layer.prop.info().reach));
        given.sort_by_key(|(table, ..)| self.path(*table));
        // Of two handlers for one event, that of the later table stays.
        handlers.sort_by_key(|&(table, event, _)| (event as usize, std::cmp::Reverse(self.path(table))));
        handlers.dedup_by_key(|(_, event, _)| *event);
        (self.layers, self.handlers, self.given) = (layers, handlers, given);
    }

    pub(super) fn into_template(
        mut self,
        factory: &Factory,
        element: Element,
        place: Option<Place>,
        is_live: bool,
    ) -> Result<Template, Exceeded> {
        self.sort();
        let all = || self.layers.iter().map(|(_, layer)| layer);
        let props: SmallVec<[Prop; 8]> = all().filter_map(fixed_style).cloned().collect();
        let style = factory.styles.intern(&props)?;
        let mut template = Template::of_style(element, style, factory.budget.lease(0)?);

        let is_table = |layer: &Layer| layer.prop == STYLE;
        template.has_live_table = all().any(is_table);
        template.has_exit = all().any(|layer| layer.when.includes(States::LEAVING));
        let moves =
            |it: &Layer| it.when.includes(States::ENTERING) || [TRANSITION, ANIMATE_MOVES].contains(&it.prop);
        template.has_motion = template.has_exit || all().any(moves);
        // What a live prop gives is read layer by layer.
        template.restyles =
            is_live || template.has_motion || all().any(|it| fixed_style(it).is_none() && may_style(it));
        template.uses_theme = all().any(|layer| matches!(layer.source, Source::Token(_)) || is_table(layer));
        template.starts_restyled = template.restyles
            && all().any(|it| matches!(it.source, Source::Token(_) | Source::Own(_)) || it.prop == DISABLED);
        template.has_states = all().any(|layer| layer.when != States::NONE || is_table(layer));
        let is_needed = |layer: &&Layer| template.restyles || fixed_style(layer).is_none();
        template.layers = all().filter(is_needed).cloned().collect();
        template.settable = all().fold(0, |bits, layer| bits | settable(layer));
        template.slots = number_slots(&mut template.layers, template.has_motion);
        template.handlers = self.handlers.iter().map(|&(_, event, value)| (event, value)).collect();
        template.given = self.given.iter().map(|&(_, prop, value)| (prop, value)).collect();
        let is_more_than_style = |it: &Layer| it.when != States::NONE || !it.prop.info().kind.may_style();
        template.is_named_or_interactive = !template.handlers.is_empty() || all().any(is_more_than_style);
        template.needs_instance = !template.layers.is_empty()
            || !template.handlers.is_empty()
            || element.has_skin()
            || matches!(element, Element::Image | Element::Canvas | Element::Custom)
            || place.is_some() && factory.places.records_all();
        (template.kept, template.inputs, template.place) = (self.kept, self.inputs.into(), place);
        Ok(template)
    }
}

/// A layer's style prop, if that is fixed and always applies.
fn fixed_style(layer: &Layer) -> Option<&Prop> {
    match &layer.source {
        Source::Fixed(Setting::Style(prop)) if layer.when == States::NONE => Some(prop),
        _ => None,
    }
}

fn may_style(layer: &Layer) -> bool {
    match &layer.source {
        Source::Fixed(setting) => matches!(setting, Setting::Style(_)),
        _ => layer.prop.info().kind.may_style(),
    }
}

/// The [bits](bit) of the props that it may set, other than those of the style.
fn settable(layer: &Layer) -> u64 {
    match (&layer.source, layer.prop.info().kind) {
        (Source::Fixed(Setting::Style(_)) | Source::Token(_), _) | (_, Kind::Layers(_)) => 0,
        _ => bit(layer.prop),
    }
}

/// Gives each live layer its slot and rank, and says how many there are. A transition lies over them all.
fn number_slots(layers: &mut [Layer], has_motion: bool) -> u16 {
    let mut count = 0;
    for index in 0..layers.len() {
        let Layer { prop, when, source: Source::Live { value, .. } } = layers[index] else { continue };
        let covers = |(at, other): (usize, &Layer)| {
            let overlaps =
                other.prop == prop || other.prop == STYLE || other.prop.info().reach != Reach::Exact;
            overlaps && (at > index || other.when != States::NONE)
        };
        let is_topmost = !has_motion
            && when == States::NONE
            && prop.info().reach == Reach::Exact
            && !layers.iter().enumerate().any(covers);
        layers[index].source = Source::Live { value, slot: count, is_topmost };
        count += 1;
    }
    count
}
