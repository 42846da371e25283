//! Puts nodes into the scene. No Luau runs meanwhile: what it must do is left as
//! [jobs](super::jobs).

use std::rc::Rc;

use lanai_budget::{Exceeded, Limit};
use lanai_scene::{Content, NodeId};
use mlua::{ExternalResult, Lua, Table};

use super::instance::{Binding, Latest, Slot, Values};
use super::jobs::{Job, Jobs};
use super::requests::AUTOFOCUS;
use super::{Handle, Instance, Stage, content};
use crate::element::Element;
use crate::node::{Node, Part, Source};
use crate::props::{Kind, States};
use crate::theme::Palette;

/// One call's worth of mounting.
struct Mounting {
    jobs: Jobs,
    /// How many regions lie above.
    nesting: u32,
    /// How many inline nodes are open.
    open_spans: u16,
    /// The last palette for which a job was left.
    followed: *const Palette,
}

impl Stage {
    /// Mounts a subtree, whose values Luau keeps under the number `mount`. Gives its root, and the jobs.
    pub(crate) fn mount(
        &mut self,
        lua: &Lua,
        node: &Node,
        mount: u32,
        parent: NodeId,
        before: Option<NodeId>,
    ) -> mlua::Result<(NodeId, Option<Table>)> {
        self.mounting(lua, parent, |stage, mounting| {
            stage.mount_subtree(mounting, node, Values { mount, first: 0 }, parent, before)
        })
    }

    /// Lays a skin's props under a control's own, and puts the skin's children before its own. Gives the jobs.
    pub(crate) fn apply_skin(
        &mut self,
        lua: &Lua,
        skin: &Node,
        mount: u32,
        control: NodeId,
    ) -> mlua::Result<Option<Table>> {
        let (values, id) = (Values { mount, first: 0 }, self.id_of(control));
        let applied = self.mounting(lua, control, |stage, mounting| {
            let Some(Some(instance)) = stage.instances.get_mut(control.index()) else { return Ok(()) };
            instance.others.reserve_exact(1);
            let (first_slot, was_watched) = (instance.slots.len(), instance.is_watched());
            mounting.add_binding(instance, id, skin, values);
            stage.live.start(control, instance, first_slot);
            instance.recount()?;
            if instance.is_watched() && !was_watched {
                stage.requests.watched.push(Handle { node: control, serial: instance.serial });
            }
            stage.refresh(control)?;
            let before = stage.scene.children(Some(control)).next();
            stage.mount_children(mounting, skin, values, control, before)
        });
        Ok(applied?.1)
    }

    /// Moves a node to just before one of its siblings, or to after them all.
    pub(crate) fn move_before(&mut self, node: NodeId, sibling: Option<NodeId>) {
        self.changes += 1;
        self.rearrangements += 1;
        self.scene.move_before(node, sibling);
    }

    #[inline]
    fn mounting<T>(
        &mut self,
        lua: &Lua,
        parent: NodeId,
        work: impl FnOnce(&mut Self, &mut Mounting) -> Result<T, Exceeded>,
    ) -> mlua::Result<(T, Option<Table>)> {
        self.changes += 1;
        self.rearrangements += 1;
        // Regions have no box, so the scene's own depth limit would not stop one that mounts itself.
        let nesting = self.instance(parent).map_or(0, |parent| parent.nesting) + 1;
        let allowed = self.budget.limits().tree_depth;
        self.budget.at_most(Limit::TreeDepth, nesting as usize / 3, allowed).into_lua_err()?;

        let mut mounting = Mounting {
            jobs: std::mem::take(&mut self.spare_jobs),
            nesting,
            open_spans: 0,
            followed: std::ptr::null(),
        };
        let result = work(self, &mut mounting).into_lua_err()?;
        let jobs = mounting.jobs.to_table(lua)?;
        mounting.jobs.clear();
        self.spare_jobs = mounting.jobs;
        Ok((result, jobs))
    }

    #[inline(always)]
    fn mount_subtree(
        &mut self,
        mounting: &mut Mounting,
        node: &Node,
        values: Values,
        parent: NodeId,
        before: Option<NodeId>,
    ) -> Result<NodeId, Exceeded> {
        let (content, style) = (content::initial(node, self)?, node.template.style.clone());
        let mounted = match before {
            Some(sibling) => self.scene.insert_before(sibling, content, style)?,
            None => self.scene.append(Some(parent), content, style)?,
        };
        if node.needs_instance() {
            self.instantiate(mounting, mounted, node, node.parts(), values)?;
        }
        if !node.children().is_empty() {
            self.mount_children(mounting, node, values, mounted, None)?;
        }
        Ok(mounted)
    }

    fn mount_children(
        &mut self,
        mounting: &mut Mounting,
        node: &Node,
        mut values: Values,
        parent: NodeId,
        before: Option<NodeId>,
    ) -> Result<(), Exceeded> {
        values.first += u32::from(node.template.kept);
        for child in node.children() {
            self.mount_subtree(mounting, child, values, parent, before)?;
            values.first += child.value_count();
        }
        Ok(())
    }

    #[inline(never)]
    fn instantiate(
        &mut self,
        mounting: &mut Mounting,
        mounted: NodeId,
        node: &Node,
        parts: &[Part],
        values: Values,
    ) -> Result<(), Exceeded> {
        let (id, template) = (self.id_of(mounted), &node.template);
        self.serials += 1;
        let mut instance = Instance::new(self.serials, node.clone(), values, &self.budget)?;
        (instance.nesting, instance.spans_around) = (mounting.nesting, mounting.open_spans);
        instance.slots.reserve_exact(usize::from(template.slots) + usize::from(!parts.is_empty()));
        mounting.add_slots(&mut instance, id, node, values);
        if !parts.is_empty() {
            self.bind_parts(mounting, &mut instance, mounted, node, values)?;
        }
        if node.has_fill() {
            mounting.jobs.push(Job::Fill, id, node, values, node.value_count() - 2);
        }
        if node.element().has_skin() || !template.given.is_empty() {
            for &(prop, value) in &template.given {
                mounting.jobs.push(Job::Give(prop.index()), id, node, values, value.into());
            }
            mounting.jobs.push(Job::Control(node.element() as usize), id, node, values, 0);
        }
        self.budget.charge(1 + template.layers.len() as u64)?;

        let (wants_focus, is_watched) = (instance.flag(AUTOFOCUS), instance.is_watched());
        instance.recount_lists()?;
        if template.has_motion {
            instance.states = States::ENTERING;
            self.motion.mounted.push(Handle { node: mounted, serial: instance.serial });
            self.motion.has_exits |= template.has_exit;
        }
        self.live.start(mounted, &instance, 0);
        self.put_instance(mounted, instance);
        if wants_focus {
            self.requests.autofocus.extend(self.handle(mounted));
        }
        if is_watched {
            self.requests.watched.extend(self.handle(mounted));
        }
        if template.starts_restyled {
            self.restyle(mounted)?;
        }
        if matches!(parts, [Part::Live]) { Ok(()) } else { self.refresh_content(mounted) }
    }

    /// Gives an instance a slot for each function in a paragraph, and a binding for each span. A span or image
    /// that is a node of its own keeps its props, and is mounted under the paragraph.
    fn bind_parts(
        &mut self,
        mounting: &mut Mounting,
        instance: &mut Instance,
        paragraph: NodeId,
        node: &Node,
        values: Values,
    ) -> Result<(), Exceeded> {
        let mut next = u32::from(node.template.kept);
        for part in node.parts() {
            self.budget.charge(1)?;
            match part {
                Part::Text(_) => {}
                Part::Live => {
                    instance.slots.push(Slot::new(Latest::Text(Default::default()), values.key(node, next)));
                    next += 1;
                }
                Part::Span(span) => {
                    let values = Values { first: values.first + next, ..values };
                    if span.is_inline() {
                        instance.others.push(Binding { node: span.clone(), first_slot: 0, values });
                        let content =
                            if span.element() == Element::Span { Content::Span } else { Content::Row };
                        let mounted =
                            self.scene.append(Some(paragraph), content, span.template.style.clone())?;
                        self.instantiate(mounting, mounted, span, &[], values)?;
                    } else {
                        mounting.add_binding(instance, self.id_of(paragraph), span, values);
                    }
                    self.budget.charge(span.template.layers.len() as u64)?;
                    instance.recount_lists()?;
                    let outer = mounting.open_spans;
                    mounting.open_spans = outer.saturating_add(span.is_inline().into());
                    self.bind_parts(mounting, instance, paragraph, span, values)?;
                    mounting.open_spans = outer;
                    next += span.value_count();
                }
            }
        }
        Ok(())
    }
}

impl Mounting {
    fn add_binding(&mut self, instance: &mut Instance, id: f64, node: &Node, values: Values) {
        instance.others.push(Binding { node: node.clone(), first_slot: instance.slots.len() as u32, values });
        self.add_slots(instance, id, node, values);
    }

    /// Gives an instance a slot for each live prop of a node: its own, its skin or one of its spans.
    #[inline]
    fn add_slots(&mut self, instance: &mut Instance, id: f64, node: &Node, values: Values) {
        if let Some(palette) = node.palette().filter(|it| it.is_provided() && Rc::as_ptr(it) != self.followed)
        {
            self.followed = Rc::as_ptr(palette);
            self.jobs.push(Job::Theme, id, node, values, 0);
        }
        if node.template.slots == 0 {
            return;
        }
        let is_own = instance.others.is_empty();
        for layer in &node.template.layers {
            let Source::Live { value, is_topmost, .. } = layer.source else { continue };
            let latest = match layer.prop.info().kind {
                Kind::Layers(_) => Latest::Table(node.element(), None),
                _ => Latest::Prop { prop: layer.prop, is_topmost: is_topmost && is_own, setting: None },
            };
            instance.slots.push(Slot::new(latest, values.key(node, value.into())));
        }
    }
}
