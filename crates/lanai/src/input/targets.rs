//! Which nodes an input is for.

use cursor_icon::CursorIcon;
use lanai_budget::Exceeded;
use lanai_scene::text::Editor;
use lanai_scene::{Content, NodeId};

use crate::element::Elements;
use crate::props::{Event, PropId};
use crate::stage::{Handle, Instance, Stage};

const ID: PropId = PropId::named("id");
const CURSOR: PropId = PropId::named("cursor");
const DISABLED: PropId = PropId::named("disabled");
const AUTOFOCUS: PropId = PropId::named("autofocus");

const POINTER_EVENTS: [Event; 7] =
    [Event::Click, Event::DoubleClick, Event::Hover, Event::Wheel, Event::Drag, Event::Drop, Event::Payload];

impl Instance {
    /// Whether Tab and the arrow keys stop at it.
    pub(crate) fn is_tab_stop(&self) -> bool {
        Elements::CONTROLS.has(self.element)
            || [Event::Click, Event::Focus, Event::Blur].iter().any(|&it| self.listens(it))
    }

    /// Whether a press gives it focus.
    pub(crate) fn is_focusable(&self) -> bool {
        self.is_tab_stop() || self.listens(Event::Key) || self.flag(AUTOFOCUS)
    }
}

impl Stage {
    pub(crate) fn focused(&self) -> Option<Handle> {
        self.interaction.focus.filter(|&focus| self.resolve(focus).is_some())
    }

    pub(crate) fn is_modal(&self, node: NodeId) -> bool {
        matches!(self.scene.content(node), Some(Content::Overlay { modal: true, .. }))
    }

    pub(crate) fn contains(&self, ancestor: NodeId, node: NodeId) -> bool {
        self.lineage(node).any(|node| node == ancestor)
    }

    pub(crate) fn is_disabled(&self, node: NodeId) -> bool {
        self.lineage(node).any(|node| self.instance(node).is_some_and(|instance| instance.flag(DISABLED)))
    }

    /// A node and its ancestors, as far as the first for which `is_last` holds.
    pub(super) fn lineage_to(
        &self,
        node: NodeId,
        is_last: impl Fn(NodeId) -> bool,
    ) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), move |&node| self.scene.parent(node).filter(|_| !is_last(node)))
    }

    /// A node and the ancestors that the pointer is over when it is over the node. An overlay is apart from its own.
    pub(crate) fn reach(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.lineage_to(node, |node| matches!(self.scene.content(node), Some(Content::Overlay { .. })))
    }

    /// Those of them that have instances.
    pub(super) fn path(&self, node: NodeId) -> Vec<Handle> {
        self.reach(node).filter_map(|node| self.handle(node)).collect()
    }

    /// The node under a point, unless that is only the dimmed area around a modal overlay.
    pub(crate) fn node_at(&self, [x, y]: [f32; 2]) -> Option<NodeId> {
        let is_scrim =
            |node| self.is_modal(node) && !self.scene.bounds(node).is_some_and(|it| it.contains(x, y));
        self.scene.hit(x, y).filter(|&node| !is_scrim(node))
    }

    /// The path of the node under a point, less what is disabled.
    pub(super) fn path_at(&self, point: [f32; 2]) -> Vec<Handle> {
        let mut path = self.node_at(point).map_or_else(Vec::new, |node| self.path(node));
        let disabled = path.partition_point(|handle| self.is_disabled(handle.node));
        path.drain(..disabled);
        path
    }

    /// Whether the pointer at a point is the interface's business, rather than that of what is behind it.
    pub(crate) fn takes_pointer_at(&self, [x, y]: [f32; 2]) -> bool {
        let listens = |it: &Instance| {
            Elements::CONTROLS.has(it.element) || POINTER_EVENTS.iter().any(|&event| it.listens(event))
        };
        self.scene.hit(x, y).is_some_and(|hit| {
            self.is_modal(hit)
                || self.scene.grab_bar(hit, x, y).is_some()
                || self
                    .reach(hit)
                    .any(|node| self.scene.has_background(node) || self.instance(node).is_some_and(listens))
        })
    }

    /// The first node in tree order with this id.
    pub(crate) fn find_id(&self, id: &str) -> Result<Option<NodeId>, Exceeded> {
        self.budget.charge(self.scene.node_count() as u64)?;
        Ok(self
            .scene
            .descendants(None)
            .find(|&node| self.instance(node).is_some_and(|it| it.text(ID) == Some(id))))
    }

    pub(crate) fn cursor(&self) -> CursorIcon {
        let name = self.interaction.hovered.iter().find_map(|&handle| self.resolve(handle)?.text(CURSOR));
        name.and_then(|name| name.parse().ok()).unwrap_or_default()
    }

    pub(crate) fn editor(&self, node: NodeId) -> Option<&Editor> {
        if let Content::Editor(editor) = self.scene.content(node)? { Some(editor) } else { None }
    }

    pub(crate) fn edit<T>(
        &mut self,
        node: NodeId,
        change: impl FnOnce(&mut Editor) -> Result<T, Exceeded>,
    ) -> Result<Option<T>, Exceeded> {
        self.changes += 1;
        self.scene.edit(node, change).transpose()
    }
}
