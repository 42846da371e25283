//! One mounted interface: a scene, and what its nodes need in order to change and take input.

mod bookmarks;
mod content;
mod instance;
mod jobs;
mod leaving;
mod listing;
mod live;
mod motion;
mod mount;
mod paragraph;
mod query;
mod requests;
mod stages;
mod subscriptions;
mod update;

use std::rc::Rc;

use lanai_budget::{Budget, Exceeded};
use lanai_scene::text::{Editor, Fonts};
use lanai_scene::{Content, NodeId, Prop, Scene, Styles};

pub(crate) use bookmarks::{Bookmark, Spot};
pub(crate) use instance::{Instance, Tier};
pub(crate) use listing::{Listed, ListedValue};
pub(crate) use requests::{Requests, ScrollRequest};
pub(crate) use stages::Stages;

use crate::element::Element;
use crate::node::{Node, Template};
use crate::props::Event;
use crate::theme::Theme;

/// The size of text where no script sets one.
const TEXT_SIZE: f32 = 14.0;

/// A mounted node that has an instance. Unlike an id, it never comes to mean another node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handle {
    pub(crate) node: NodeId,
    pub(crate) serial: u64,
}

/// Where Luau has a function of a mounted node: the number of the mount that holds it, and the places of the
/// function and of its context among that mount's values.
pub(crate) type ValueKey = (u32, u32, u32);

pub(crate) struct Stage {
    /// Its place among the stages of its VM.
    number: u16,
    pub(crate) scene: Scene,
    /// Holds the script's root, and gives it the theme's text style.
    pub(crate) root: NodeId,
    pub(crate) size: [f32; 2],
    /// The host's, or the one that the script provides to its whole interface.
    pub(crate) theme: Theme,
    pub(crate) has_own_theme: bool,
    pub(crate) requests: Requests,
    pub(crate) motion: motion::Motion,
    /// Whether the host asks for transitions to be instant.
    pub(crate) reduced_motion: bool,
    /// Counts all that could move a node, or change which nodes take input.
    pub(crate) changes: u64,
    /// Counts only what could add to the nodes that take focus, or change their order.
    pub(crate) rearrangements: u64,
    pub(crate) budget: Budget,
    styles: Styles,
    /// By node index, as far as the last node that has one.
    instances: Vec<Option<Box<Instance>>>,
    serials: u64,
    live: live::Live,
    bookmarks: bookmarks::Bookmarks,
    /// Buffers that outlive a call, so that it need not allocate them.
    spare_jobs: jobs::Jobs,
    spare_props: Vec<Prop>,
}

/// A stage's number and a node's index, as the one number by which Luau knows a mounted node.
pub(crate) fn split_id(id: f64) -> (usize, NodeId) {
    let id = id as u64;
    ((id >> 32) as usize, NodeId::from_index(id as u32 as usize))
}

impl Stage {
    pub(crate) fn new(
        number: u16,
        fonts: Fonts,
        styles: Styles,
        budget: Budget,
        theme: Theme,
    ) -> Result<Self, Exceeded> {
        let mut scene = Scene::new(fonts, budget.clone());
        let root = scene.append(None, Content::Group, styles.intern(&root_style(&theme))?)?;
        let mut stage = Self {
            number,
            scene,
            root,
            size: [0.0; 2],
            theme,
            has_own_theme: false,
            requests: Requests::default(),
            motion: Default::default(),
            reduced_motion: false,
            changes: 0,
            rearrangements: 0,
            live: live::Live::new(&budget)?,
            budget,
            styles,
            instances: Vec::new(),
            serials: 0,
            bookmarks: Vec::new(),
            spare_jobs: Default::default(),
            spare_props: Vec::new(),
        };
        let region = Template::blank(Element::Region, &stage.styles, stage.budget.lease(0)?)?;
        stage.put_instance(
            root,
            Instance::new(0, Node::of(Rc::new(region)), Default::default(), &stage.budget)?,
        );
        Ok(stage)
    }

    pub(crate) fn set_host_theme(&mut self, theme: &Theme) -> Result<(), Exceeded> {
        if !self.has_own_theme {
            self.theme = theme.clone();
        }
        self.scene.set_style(self.root, self.styles.intern(&root_style(theme))?)
    }

    pub(crate) fn id_of(&self, node: NodeId) -> f64 {
        (u64::from(self.number) << 32 | node.index() as u64) as f64
    }

    /// The number by which Luau knows the stage.
    pub(crate) fn root_id(&self) -> f64 {
        self.id_of(self.root)
    }

    pub(crate) fn handler(&self, node: NodeId, event: Event, tier: Tier) -> Option<ValueKey> {
        let instance::Binding { node, values, .. } =
            self.instance(node).filter(|it| !it.is_leaving())?.binding(tier)?;
        Some(values.key(node, node.template.handler(event)?.into()))
    }

    #[inline]
    pub(crate) fn instance(&self, node: NodeId) -> Option<&Instance> {
        self.instances.get(node.index())?.as_deref()
    }

    #[inline]
    fn instance_mut(&mut self, node: NodeId) -> Option<&mut Instance> {
        self.instances.get_mut(node.index())?.as_deref_mut()
    }

    fn put_instance(&mut self, node: NodeId, instance: Box<Instance>) {
        let index = node.index();
        if index >= self.instances.len() {
            self.instances.resize_with(index + 1, || None);
        }
        self.instances[index] = Some(instance);
    }

    pub(crate) fn handle(&self, node: NodeId) -> Option<Handle> {
        self.instance(node).map(|instance| Handle { node, serial: instance.serial })
    }

    /// The instance, unless the node has been removed.
    #[inline]
    pub(crate) fn resolve(&self, handle: Handle) -> Option<&Instance> {
        self.instance(handle.node).filter(|instance| instance.serial == handle.serial)
    }

    /// Works on an input's editor.
    pub(crate) fn edit<T>(
        &mut self,
        node: NodeId,
        change: impl FnOnce(&mut Editor) -> Result<T, Exceeded>,
    ) -> Result<Option<T>, Exceeded> {
        self.changes += 1;
        self.scene.edit(node, change).transpose()
    }
}

fn root_style(theme: &Theme) -> Vec<Prop> {
    let font = theme.font.clone().map(|font| Prop::Font(font.into()));
    [Prop::Color(theme.text), Prop::TextSize(TEXT_SIZE)].into_iter().chain(font).collect()
}
