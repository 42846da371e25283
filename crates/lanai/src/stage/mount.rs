//! Puts descriptions into the scene, and takes subtrees out again.
//!
//! No Luau runs meanwhile. Each function that is met becomes a job, which `luau/mount.luau` starts.

use std::rc::Rc;

use lanai_budget::Limit;
use lanai_scene::text::{Editor, EditorOptions, Fonts};
use lanai_scene::{Content, NodeId, Side, Text};
use mlua::{ExternalResult, IntoLua, Lua, Table, Value};

use super::instance::Piece;
use super::{Instance, LiveSlot, Stage, Tier};
use crate::element::Element;
use crate::node::{Body, Built, CONTEXT_SLOT, Description, EntryValue, Part, SHARED_SLOT, Slot};
use crate::props::PropId;

const AUTOFOCUS: PropId = PropId::named("autofocus");

#[derive(Clone, Copy)]
enum Job {
    Live = 1,
    Handler,
    Region,
    Control,
}

/// One call's worth of mounting.
struct Mounting<'a> {
    lua: &'a Lua,
    fonts: &'a Fonts,
    jobs: Option<Table>,
    entries: usize,
    /// How many regions lie above.
    nesting: usize,
}

/// A node whose children are being mounted.
struct Parent<'a> {
    node: NodeId,
    before: Option<NodeId>,
    children: std::slice::Iter<'a, Rc<Description>>,
    slots: std::slice::Iter<'a, Slot>,
    values: Option<Table>,
}

impl<'a> Parent<'a> {
    #[inline(always)]
    fn of(description: &'a Description, node: NodeId, values: Option<Table>) -> Option<Self> {
        let Body::Children(children) = &description.body else { return None };
        let slots = description.extras.as_deref().map_or(&[][..], |extras| &extras.child_slots).iter();
        (!children.is_empty()).then(|| Self { node, before: None, children: children.iter(), slots, values })
    }

    fn values_of_next(&mut self) -> mlua::Result<Option<Table>> {
        match (self.slots.next(), &self.values) {
            (Some(&SHARED_SLOT), values) => Ok(values.clone()),
            (Some(&slot), Some(values)) => values.raw_get(slot),
            _ => Ok(None),
        }
    }
}

impl Mounting<'_> {
    fn job(
        &mut self,
        job: Job,
        id: f64,
        slot: impl IntoLua,
        values: Option<&Table>,
        at: Slot,
    ) -> mlua::Result<()> {
        let Some(values) = values else { return Ok(()) };
        let jobs = match &mut self.jobs {
            Some(jobs) => jobs,
            none => none.insert(self.lua.create_table_with_capacity(10, 0)?),
        };
        let context =
            values.raw_get::<Option<Table>>(CONTEXT_SLOT)?.map_or(Value::Boolean(false), Value::Table);
        let entries = [
            Value::Integer(job as _),
            Value::Number(id),
            slot.into_lua(self.lua)?,
            values.raw_get(at)?,
            context,
        ];
        for entry in entries {
            self.entries += 1;
            jobs.raw_seti(self.entries, entry)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn content(&self, stage: &Stage, description: &Description) -> mlua::Result<Content> {
        Ok(match description.element {
            Element::Text | Element::Span => match &description.body {
                Body::Text(text) => Content::Text(text.clone()),
                _ => Content::Text(Text::from("")),
            },
            Element::Column => Content::Column,
            Element::Grid => Content::Grid,
            Element::Scroll | Element::List => Content::Scroll,
            Element::Region => Content::Group,
            Element::Input => {
                let editor = Editor::new(self.fonts, &stage.budget, EditorOptions::default());
                Content::Editor(Box::new(editor.into_lua_err()?))
            }
            Element::Overlay => Content::Overlay { side: Side::Bottom, modal: false },
            // For an image, a canvas or a custom element, only until its props are read.
            _ => Content::Row,
        })
    }
}

impl Stage {
    /// Mounts a subtree. Gives its root, and the jobs that are left for Luau.
    pub(crate) fn mount(
        &mut self,
        lua: &Lua,
        fonts: &Fonts,
        built: Built,
        parent: NodeId,
        before: Option<NodeId>,
    ) -> mlua::Result<(NodeId, Option<Table>)> {
        let mut mounting = self.begin(lua, fonts, parent)?;
        let node =
            self.mount_one(&mut mounting, &built.description, built.values.as_ref(), parent, before)?;
        self.mount_children(&mut mounting, Parent::of(&built.description, node, built.values))?;
        Ok((node, mounting.jobs))
    }

    /// Lays a skin's props under a control's own, and puts the skin's children before its own.
    pub(crate) fn dress(
        &mut self,
        lua: &Lua,
        fonts: &Fonts,
        node: NodeId,
        skin: Built,
    ) -> mlua::Result<Option<Table>> {
        let mut mounting = self.begin(lua, fonts, node)?;
        let Some(mut instance) = self.instances.get_mut(node.index()).and_then(Option::take) else {
            return Ok(None);
        };
        let bound = self.bind(
            &mut mounting,
            &mut instance,
            node,
            &skin.description,
            skin.values.as_ref(),
            Tier::Skin,
            0,
        );
        self.instances[node.index()] = Some(instance);
        bound?;
        self.refresh(node).into_lua_err()?;
        let before = self.scene.children(Some(node)).next();
        let parent =
            Parent::of(&skin.description, node, skin.values).map(|parent| Parent { before, ..parent });
        self.mount_children(&mut mounting, parent)?;
        Ok(mounting.jobs)
    }

    pub(crate) fn remove(&mut self, node: NodeId) {
        self.changes += 1;
        let instances = &mut self.instances;
        self.scene.remove(node, |node| drop(instances.get_mut(node.index()).and_then(Option::take)));
    }

    fn begin<'a>(&mut self, lua: &'a Lua, fonts: &'a Fonts, parent: NodeId) -> mlua::Result<Mounting<'a>> {
        self.changes += 1;
        // Regions have no box, so the scene's own depth limit would not stop one that mounts itself.
        let nesting = self.instance(parent).map_or(0, |parent| parent.nesting) + 1;
        let allowed = self.budget.limits().tree_depth;
        self.budget.at_most(Limit::TreeDepth, nesting / 3, allowed).into_lua_err()?;
        Ok(Mounting { lua, fonts, jobs: None, entries: 0, nesting })
    }

    fn mount_children(&mut self, mounting: &mut Mounting, parent: Option<Parent>) -> mlua::Result<()> {
        let Some(mut parent) = parent else { return Ok(()) };
        let mut above = Vec::new();
        loop {
            let Some(child) = parent.children.next() else {
                match above.pop() {
                    Some(outer) => parent = outer,
                    None => return Ok(()),
                }
                continue;
            };
            let values = if child.has_values { parent.values_of_next()? } else { None };
            let node = self.mount_one(mounting, child, values.as_ref(), parent.node, parent.before)?;
            if let Some(inner) = Parent::of(child, node, values) {
                above.push(std::mem::replace(&mut parent, inner));
            }
        }
    }

    #[inline(always)]
    fn mount_one(
        &mut self,
        mounting: &mut Mounting,
        description: &Rc<Description>,
        values: Option<&Table>,
        parent: NodeId,
        before: Option<NodeId>,
    ) -> mlua::Result<NodeId> {
        let (content, style) = (mounting.content(self, description)?, description.style.clone());
        let node = match before {
            Some(sibling) => self.scene.insert_before(sibling, content, style),
            None => self.scene.append(Some(parent), content, style),
        };
        let node = node.into_lua_err()?;
        if description.needs_instance() {
            self.instantiate(mounting, node, description, values)?;
        }
        Ok(node)
    }

    #[inline(never)]
    fn instantiate(
        &mut self,
        mounting: &mut Mounting,
        node: NodeId,
        description: &Rc<Description>,
        values: Option<&Table>,
    ) -> mlua::Result<()> {
        self.serials += 1;
        let mut instance = Instance::new(self.serials, Some(description), &self.budget).into_lua_err()?;
        instance.nesting = mounting.nesting;
        self.bind(mounting, &mut instance, node, description, values, Tier::Own, 0)?;
        if let Body::Parts(parts) = &description.body {
            self.add_parts(mounting, &mut instance, node, parts, values, &mut (0, 0))?;
        }
        if let Some(slot) = description.extras.as_ref().and_then(|extras| extras.behaviour) {
            let job = if description.element == Element::Region { Job::Region } else { Job::Control };
            mounting.job(job, self.id_of(node), description.element.name(), values, slot)?;
        }
        let wants_focus = instance.flag(AUTOFOCUS);
        instance.recount().into_lua_err()?;
        let is_watched = instance.is_watched();
        self.put_instance(node, instance);
        if wants_focus {
            self.requests.autofocus.extend(self.handle(node));
        }
        if is_watched {
            self.requests.watched.extend(self.handle(node));
        }
        self.refresh_content(node).into_lua_err()
    }

    /// Gives an instance the props and handlers of a description: its own, its skin's or one of its spans'.
    #[expect(clippy::too_many_arguments)]
    fn bind(
        &self,
        mounting: &mut Mounting,
        instance: &mut Instance,
        node: NodeId,
        description: &Description,
        values: Option<&Table>,
        tier: Tier,
        span: u32,
    ) -> mlua::Result<()> {
        let Some(extras) = description.extras.as_deref() else { return Ok(()) };
        self.budget.charge(extras.entries.len() as u64).into_lua_err()?;
        let id = self.id_of(node);
        if span == 0 {
            instance.layers.reserve_exact(extras.entries.len());
        }
        for entry in &extras.entries {
            if let EntryValue::Live(slot) = entry.value {
                mounting.job(
                    Job::Live,
                    id,
                    LiveSlot::Layer(instance.layers.len()).to_number(),
                    values,
                    slot,
                )?;
            }
            instance.push_layer(entry, tier, span);
        }
        for &(event, slot) in &extras.handlers {
            instance.listen(event, tier);
            mounting.job(Job::Handler, id, self.handler_key(node, event, tier), values, slot)?;
        }
        Ok(())
    }

    /// Flattens a paragraph and the spans in it. `tally` counts its spans and bytes so far.
    fn add_parts(
        &self,
        mounting: &mut Mounting,
        instance: &mut Instance,
        node: NodeId,
        parts: &[Part],
        values: Option<&Table>,
        tally: &mut (u32, usize),
    ) -> mlua::Result<()> {
        for part in parts {
            // A span costs about as much to shape as a few words do.
            tally.1 += if let Part::Text(text) = part { text.as_str().len() } else { 16 };
            self.budget.charge(1).into_lua_err()?;
            self.budget
                .at_most(Limit::ParagraphSize, tally.1, self.budget.limits().paragraph_size)
                .into_lua_err()?;
            match part {
                Part::Text(text) => instance.pieces.push(Piece::Text(text.clone())),
                Part::Live(slot) => {
                    let piece = LiveSlot::Piece(instance.pieces.len()).to_number();
                    mounting.job(Job::Live, self.id_of(node), piece, values, *slot)?;
                    instance.pieces.push(Piece::Text(Text::from("")));
                }
                Part::Node(span, slot) => {
                    let values: Option<Table> =
                        values.zip(*slot).map(|(values, slot)| values.raw_get(slot)).transpose()?;
                    tally.0 += 1;
                    instance.pieces.push(Piece::Open(tally.0));
                    tally.1 += span.extras.as_ref().map_or(0, |extras| extras.entries.len());
                    self.bind(mounting, instance, node, span, values.as_ref(), Tier::Own, tally.0)?;
                    match &span.body {
                        Body::Parts(parts) => {
                            self.add_parts(mounting, instance, node, parts, values.as_ref(), tally)?
                        }
                        Body::Text(text) => self.add_parts(
                            mounting,
                            instance,
                            node,
                            &[Part::Text(text.clone())],
                            None,
                            tally,
                        )?,
                        Body::Children(_) => {}
                    }
                    instance.pieces.push(Piece::Close);
                }
            }
        }
        Ok(())
    }
}
