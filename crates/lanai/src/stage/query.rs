//! Questions about the mounted tree.

use lanai_budget::Exceeded;
use lanai_scene::text::Editor;
use lanai_scene::{Content, NodeId, Rect};

use super::{Handle, Stage};
use crate::props::{PropId, States};

const ID: PropId = PropId::named("id");
const DISABLED: PropId = PropId::named("disabled");

impl Stage {
    /// A node, its parent, and so on up to the root.
    pub(crate) fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.scene.parent(node))
    }

    /// A node and its ancestors, as far as the first for which `is_last` holds.
    pub(crate) fn lineage_to(
        &self,
        node: NodeId,
        is_last: impl Fn(NodeId) -> bool,
    ) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), move |&node| self.scene.parent(node).filter(|_| !is_last(node)))
    }

    /// A node and the ancestors that it is drawn inside. An overlay is apart from its own.
    pub(crate) fn containers(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.lineage_to(node, |node| matches!(self.scene.content(node), Some(Content::Overlay { .. })))
    }

    /// Those of a node's [containers](Self::containers) that have instances, and of the spans around it.
    pub(crate) fn path(&self, node: NodeId) -> Vec<Handle> {
        let with_spans = |node| std::iter::successors(Some(node), |&node| self.span_around(node));
        self.containers(node).flat_map(with_spans).filter_map(|node| self.handle(node)).collect()
    }

    /// A paragraph's inline nodes are all its children, each after the span that it is in.
    fn span_around(&self, node: NodeId) -> Option<NodeId> {
        let outer = self.instance(node)?.spans_around.checked_sub(1)?;
        std::iter::successors(Some(node), |&node| self.scene.previous_sibling(node))
            .find(|&node| self.instance(node).is_some_and(|it| it.spans_around == outer))
    }

    pub(crate) fn contains(&self, ancestor: NodeId, node: NodeId) -> bool {
        self.lineage(node).any(|node| node == ancestor)
    }

    /// The script's root: the first node that has a box. One that is leaving gives way to its successor.
    pub(crate) fn root_box(&self) -> Option<NodeId> {
        let staying = self.scene.child_boxes(Some(self.root)).find(|&node| !self.is_leaving(node));
        staying.or_else(|| self.boxes().next())
    }

    /// The nodes that have boxes, in tree order. A recording names one by its place here, since its id is the engine's own.
    pub(crate) fn boxes(&self) -> impl Iterator<Item = NodeId> {
        self.scene.descendants(Some(self.root)).filter(|&node| !self.is_group(node))
    }

    /// The first node in tree order with this id, of those that are not hidden. One that is leaving comes last.
    pub(crate) fn find_id(&self, id: &str) -> Result<Option<NodeId>, Exceeded> {
        let mut leaving = None;
        for node in self.scene.unhidden_descendants(None) {
            self.budget.charge(1)?;
            match self.instance(node).filter(|it| it.text(ID) == Some(id)) {
                Some(it) if it.is_leaving() => leaving = leaving.or(Some(node)),
                Some(_) => return Ok(Some(node)),
                None => {}
            }
        }
        Ok(leaving)
    }

    pub(crate) fn top_modal(&self) -> Option<NodeId> {
        self.scene
            .overlays()
            .iter()
            .rev()
            .copied()
            .find(|&overlay| self.is_modal(overlay) && !self.scene.is_hidden(overlay))
    }

    pub(crate) fn is_group(&self, node: NodeId) -> bool {
        matches!(self.scene.content(node), Some(Content::Group))
    }

    pub(crate) fn is_modal(&self, node: NodeId) -> bool {
        matches!(self.scene.content(node), Some(Content::Overlay { modal: true, .. }))
    }

    pub(crate) fn is_disabled(&self, node: NodeId) -> bool {
        self.lineage(node)
            .any(|node| self.instance(node).is_some_and(|it| it.flag(DISABLED) || it.is_leaving()))
    }

    pub(crate) fn is_focused(&self, node: NodeId) -> bool {
        self.instance(node).is_some_and(|instance| instance.states.includes(States::FOCUSED))
    }

    pub(crate) fn editor(&self, node: NodeId) -> Option<&Editor> {
        if let Content::Editor(editor) = self.scene.content(node)? { Some(editor) } else { None }
    }

    /// Where in the viewport a part of a node is, given in its own units from its corner.
    pub(crate) fn in_viewport(&self, node: NodeId, part: Rect) -> Option<Rect> {
        let (bounds, size) = (self.scene.bounds(node)?, self.scene.size(node)?);
        let [across, down] =
            [bounds.w / size[0], bounds.h / size[1]].map(|it| if it.is_finite() { it } else { 1.0 });
        Some(Rect::new(bounds.x + part.x * across, bounds.y + part.y * down, part.w * across, part.h * down))
    }

    /// Where an input's caret is in the viewport.
    pub(crate) fn caret(&self, node: NodeId) -> Option<Rect> {
        let content = self.scene.content_box(node)?;
        self.in_viewport(node, self.editor(node)?.caret_rect().translate(content.x, content.y))
    }

    /// What a text or an input shows.
    pub(crate) fn text_at(&self, node: NodeId) -> Option<&str> {
        match self.scene.content(node)? {
            Content::Text(text) => Some(text.as_str()),
            Content::Editor(editor) => Some(editor.shown_text()),
            _ => None,
        }
    }
}
