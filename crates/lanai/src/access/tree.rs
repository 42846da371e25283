//! Describes the mounted tree. Boxes that only arrange others are left out, and their children stand in.

use accesskit::{Action, Live, Node, Role, TextSelection, TreeId, TreeInfo, TreeUpdate};
use lanai_budget::{Exceeded, Held};
use lanai_sandbox::Error;
use lanai_scene::{Content, NodeId, Rect};

use super::properties::{describe_actions, describe_scrolling, describe_settings, is_described};
use super::roles::{is_named_by_content, role};
use super::{access_id, label_id, run_id, text_runs};
use crate::element::Element;
use crate::input::active_descendant;
use crate::props::Event;
use crate::stage::Stage;

const ROOT: accesskit::NodeId = accesskit::NodeId(0);
const ALERT: accesskit::NodeId = accesskit::NodeId(u64::MAX);
/// The most bytes of content that make a name.
const MAX_NAME: usize = 1024;
/// About what AccessKit keeps for a node, besides its text.
const NODE_BYTES: usize = 512;

/// The script's part of the tree.
#[derive(Default)]
pub(crate) struct Described {
    nodes: Vec<(accesskit::NodeId, Node)>,
    top: Vec<accesskit::NodeId>,
    focus: Option<accesskit::NodeId>,
}

impl Described {
    /// What is told of a node. For a text that is the name of a control, that is the control.
    pub(crate) fn of(&self, stage: &Stage, node: NodeId) -> Option<&Node> {
        let find = |wanted| self.nodes.iter().find(|(id, _)| *id == wanted).map(|(_, node)| node);
        let own = find(access_id(stage, node)).or_else(|| find(label_id(access_id(stage, node))));
        own.or_else(|| {
            stage.text_at(node).and_then(|_| stage.lineage(node).find_map(|it| find(access_id(stage, it))))
        })
    }

    pub(crate) fn into_tree(
        mut self,
        name: &str,
        [width, height]: [f32; 2],
        error: Option<&Error>,
    ) -> TreeUpdate {
        if let Some(error) = error {
            let mut alert = Node::new(Role::Alert);
            alert.set_label(error.to_string());
            alert.set_live(Live::Assertive);
            self.nodes.push((ALERT, alert));
            self.top.push(ALERT);
        }
        let mut root = Node::new(Role::Window);
        root.set_bounds(bounds(Rect::new(0.0, 0.0, width, height)));
        root.set_label(name);
        root.set_children(self.top);
        self.nodes.push((ROOT, root));
        let tree = TreeInfo { toolkit_name: Some("Lanai".into()), ..TreeInfo::new(ROOT) };
        TreeUpdate {
            nodes: self.nodes,
            tree: Some(tree),
            tree_id: TreeId::ROOT,
            focus: self.focus.unwrap_or(ROOT),
        }
    }
}

pub(crate) fn describe(stage: &Stage) -> Result<Described, Exceeded> {
    let mut walk = Walk {
        stage,
        found: Described::default(),
        pieces: Vec::new(),
        active_descendants: Vec::new(),
        held: stage.budget.lease(0)?,
        bytes: 0,
    };
    stage.scene.child_boxes(None).try_for_each(|node| walk.visit(node))?;
    for (at, active) in std::mem::take(&mut walk.active_descendants) {
        let (own, nodes) = (access_id(stage, active), &mut walk.found.nodes);
        stage.budget.charge(nodes.len() as u64 / 16)?;
        if nodes.iter().any(|(id, _)| *id == own) {
            nodes[at].1.set_active_descendant(own);
        }
    }
    walk.found.top = walk.children_from(0, true)?;
    Ok(walk.found)
}

/// What a box has contributed, until an ancestor takes it.
#[derive(Clone, Copy)]
enum Piece {
    /// It may yet be part of a name.
    Text(NodeId),
    Node(accesskit::NodeId),
}

struct Walk<'a> {
    stage: &'a Stage,
    found: Described,
    pieces: Vec<Piece>,
    /// Each with the place in `found` of the node that names it.
    active_descendants: Vec<(usize, NodeId)>,
    held: Held,
    bytes: usize,
}

impl Walk<'_> {
    /// Recurses no deeper than the tree's limit.
    fn visit(&mut self, id: NodeId) -> Result<(), Exceeded> {
        let (stage, start) = (self.stage, self.pieces.len());
        stage.budget.charge(1)?;
        if stage.is_leaving(id) {
            return Ok(());
        }
        if matches!(stage.scene.content(id), Some(Content::Text(text)) if !text.as_str().is_empty()) {
            self.pieces.push(Piece::Text(id));
        }
        stage.scene.child_boxes(Some(id)).try_for_each(|child| self.visit(child))?;
        match role(stage, id).or_else(|| self.implied_role(id, start)) {
            Some(role) => self.add_box(id, role, start),
            None => Ok(()),
        }
    }

    /// The role of a plain box that the user can act on, or that has a label.
    fn implied_role(&self, id: NodeId, start: usize) -> Option<Role> {
        let instance = self.stage.instance(id)?;
        let is_picture = matches!(instance.element, Element::Image | Element::Canvas | Element::Custom);
        if instance.listens(Event::Click) && self.stage.scene.span_text(id).is_some() {
            Some(Role::Link)
        } else if instance.listens(Event::Click)
            && self.pieces[start..].iter().all(|piece| matches!(piece, Piece::Text(_)))
        {
            Some(Role::Button)
        } else if is_described(instance) || instance.is_focusable() || self.is_focused(id) {
            Some(if is_picture { Role::Image } else { Role::Group })
        } else {
            None
        }
    }

    fn is_focused(&self, id: NodeId) -> bool {
        self.stage.is_focused(id)
    }

    #[inline(never)]
    fn add_box(&mut self, id: NodeId, role: Role, start: usize) -> Result<(), Exceeded> {
        let (stage, own_id) = (self.stage, access_id(self.stage, id));
        let mut node = Node::new(role);
        let absorbs_texts = is_named_by_content(role) || role == Role::ComboBox;
        match role {
            Role::ComboBox => node.set_value(self.text_from(start)),
            _ if absorbs_texts => node.set_label(self.text_from(start)),
            Role::Alert => node.set_live(Live::Assertive),
            Role::Status | Role::Log => node.set_live(Live::Polite),
            _ => {}
        }
        stage.scene.span_text(id).inspect(|text| node.set_label(&text[..text.floor_char_boundary(MAX_NAME)]));
        node.set_children(self.children_from(start, !absorbs_texts)?);
        describe_scrolling(stage, id, &mut node);
        if let Some(instance) = stage.instance(id) {
            describe_settings(instance, &mut node);
            describe_actions(stage, id, instance, &mut node);
        }
        if stage.editor(id).is_some() {
            self.add_text(id, &mut node)?;
        }
        if self.is_focused(id) {
            self.found.focus = Some(own_id);
        }
        self.active_descendants
            .extend(active_descendant(stage, id)?.map(|active| (self.found.nodes.len(), active)));
        self.pieces.push(Piece::Node(own_id));
        self.place(id, own_id, node)
    }

    fn text_from(&self, start: usize) -> String {
        let mut joined = String::new();
        for &piece in &self.pieces[start..] {
            let Piece::Text(id) = piece else { continue };
            let text = self.stage.text_at(id).unwrap_or_default();
            if joined.len() < MAX_NAME {
                joined.extend([
                    if joined.is_empty() { "" } else { " " },
                    &text[..text.floor_char_boundary(MAX_NAME)],
                ]);
            }
        }
        joined
    }

    fn children_from(&mut self, start: usize, with_texts: bool) -> Result<Vec<accesskit::NodeId>, Exceeded> {
        let mut children = Vec::new();
        for piece in self.pieces.split_off(start) {
            match piece {
                Piece::Node(child) => children.push(child),
                Piece::Text(id) if with_texts => {
                    let mut label = Node::new(Role::Label);
                    self.add_text(id, &mut label)?;
                    let own_id = label_id(access_id(self.stage, id));
                    self.place(id, own_id, label)?;
                    children.push(own_id);
                }
                Piece::Text(_) => {}
            }
        }
        Ok(children)
    }

    fn place(&mut self, id: NodeId, own_id: accesskit::NodeId, mut node: Node) -> Result<(), Exceeded> {
        node.set_bounds(bounds(self.stage.scene.bounds(id).unwrap_or_default()));
        node.add_action(Action::ScrollIntoView);
        self.push(own_id, node)
    }

    /// Gives a label or an input its text, and the runs that make it up.
    fn add_text(&mut self, id: NodeId, node: &mut Node) -> Result<(), Exceeded> {
        let (stage, owner) = (self.stage, access_id(self.stage, id));
        let text = stage.text_at(id).unwrap_or_default();
        let runs = text_runs::split(text, &stage.budget)?;
        node.set_value(text);
        for (index, run) in runs.iter().enumerate() {
            node.push_child(run_id(owner, index));
            self.push(run_id(owner, index), run.node(text))?;
        }
        let Some(editor) = stage.editor(id) else { return Ok(()) };
        if !editor.placeholder().is_empty() {
            node.set_placeholder(editor.placeholder());
        }
        // A password's selection is in its real text, which the reader does not get.
        let ends = if editor.is_password() { [text.len(); 2] } else { editor.anchor_and_focus() };
        if let [Some(anchor), Some(focus)] = ends.map(|offset| text_runs::position_of(&runs, owner, offset)) {
            node.set_text_selection(TextSelection { anchor, focus });
        }
        Ok(())
    }

    fn push(&mut self, id: accesskit::NodeId, node: Node) -> Result<(), Exceeded> {
        self.bytes += NODE_BYTES
            + [node.label(), node.value(), node.description()]
                .iter()
                .flatten()
                .map(|text| 2 * text.len())
                .sum::<usize>();
        self.held.resize(self.bytes)?;
        self.found.nodes.push((id, node));
        Ok(())
    }
}

fn bounds(rect: Rect) -> accesskit::Rect {
    accesskit::Rect::new(rect.x.into(), rect.y.into(), rect.right().into(), rect.bottom().into())
}
