//! Describes the mounted tree. Boxes that only arrange others are left out, and their children stand in.

use accesskit::{Action, Live, Node, Role, TreeId, TreeInfo, TreeUpdate};
use lanai_budget::{Exceeded, Held};
use lanai_sandbox::Error;
use lanai_scene::{Content, NodeId, Rect};

use super::roles::{is_named_by_content, role};
use super::text_runs;
use crate::element::{Element, Elements};
use crate::input::access_id;
use crate::props::{Event, PropId, Setting};
use crate::stage::{Instance, Stage};

const LABEL: PropId = PropId::named("label");
const CHECKED: PropId = PropId::named("checked");
const EXPANDED: PropId = PropId::named("expanded");
const RANGE: PropId = PropId::named("range");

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
    pub(crate) fn into_tree(mut self, [width, height]: [f32; 2], error: Option<&Error>) -> TreeUpdate {
        if let Some(error) = error {
            let mut alert = Node::new(Role::Alert);
            alert.set_label(error.to_string());
            alert.set_live(Live::Assertive);
            self.nodes.push((ALERT, alert));
            self.top.push(ALERT);
        }
        let mut root = Node::new(Role::Window);
        root.set_bounds(bounds(Rect::new(0.0, 0.0, width, height)));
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
        held: stage.budget.lease(0)?,
        bytes: 0,
    };
    stage.scene.child_boxes(None).try_for_each(|node| walk.visit(node))?;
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
    held: Held,
    bytes: usize,
}

impl Walk<'_> {
    /// Recurses no deeper than the tree's limit.
    fn visit(&mut self, id: NodeId) -> Result<(), Exceeded> {
        let (stage, start) = (self.stage, self.pieces.len());
        stage.budget.charge(1)?;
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
        if instance.listens(Event::Click)
            && self.pieces[start..].iter().all(|piece| matches!(piece, Piece::Text(_)))
        {
            Some(Role::Button)
        } else if instance.text(LABEL).is_some() || instance.is_focusable() || self.is_focused(id) {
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
        node.set_children(self.children_from(start, !absorbs_texts)?);
        describe_scrolling(stage, id, &mut node);
        if let Some(instance) = stage.instance(id) {
            describe_settings(instance, &mut node);
            describe_actions(stage, id, instance, &mut node);
        }
        if let Some(editor) = stage.editor(id) {
            for (run_id, run) in text_runs::describe(editor, own_id, &mut node) {
                self.push(run_id, run)?;
            }
        }
        if self.is_focused(id) {
            self.found.focus = Some(own_id);
        }
        self.pieces.push(Piece::Node(own_id));
        self.place(id, node)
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
                    label.set_value(self.stage.text_at(id).unwrap_or_default());
                    label.set_bounds(bounds(self.stage.scene.bounds(id).unwrap_or_default()));
                    // A text with a role of its own is two nodes.
                    let label_id = text_runs::run_id(access_id(self.stage, id), 0);
                    self.push(label_id, label)?;
                    children.push(label_id);
                }
                Piece::Text(_) => {}
            }
        }
        Ok(children)
    }

    fn place(&mut self, id: NodeId, mut node: Node) -> Result<(), Exceeded> {
        node.set_bounds(bounds(self.stage.scene.bounds(id).unwrap_or_default()));
        self.push(access_id(self.stage, id), node)
    }

    fn push(&mut self, id: accesskit::NodeId, node: Node) -> Result<(), Exceeded> {
        self.bytes += NODE_BYTES
            + [node.label(), node.value()].iter().flatten().map(|text| 2 * text.len()).sum::<usize>();
        self.held.resize(self.bytes)?;
        self.found.nodes.push((id, node));
        Ok(())
    }
}

fn bounds(rect: Rect) -> accesskit::Rect {
    accesskit::Rect::new(rect.x.into(), rect.y.into(), rect.right().into(), rect.bottom().into())
}

fn describe_settings(instance: &Instance, node: &mut Node) {
    if let Some(label) = instance.text(LABEL) {
        node.set_label(label);
    }
    if let Some(&Setting::Flag(is_checked)) = instance.setting(CHECKED) {
        node.set_toggled(is_checked.into());
    }
    if let Some(&Setting::Flag(is_expanded)) = instance.setting(EXPANDED) {
        node.set_expanded(is_expanded);
    }
    if let Some(Setting::Range(range)) = instance.setting(RANGE) {
        let [value, least, most, step] = **range;
        node.set_numeric_value(value);
        node.set_min_numeric_value(least);
        node.set_max_numeric_value(most);
        if step > 0.0 {
            node.set_numeric_value_step(step);
        }
    }
}

fn describe_actions(stage: &Stage, id: NodeId, instance: &Instance, node: &mut Node) {
    if stage.is_modal(id) {
        node.set_modal();
    }
    if stage.is_disabled(id) {
        return node.set_disabled();
    }
    let own: &[Action] = match instance.element {
        Element::Input => &[Action::SetValue, Action::ReplaceSelectedText],
        Element::Slider => &[Action::SetValue, Action::Increment, Action::Decrement],
        Element::Select => &[Action::Click, Action::Expand, Action::Collapse],
        element if Elements::CONTROLS.has(element) || instance.listens(Event::Click) => &[Action::Click],
        _ => &[],
    };
    let focus: &[Action] = if instance.is_focusable() { &[Action::Focus, Action::Blur] } else { &[] };
    own.iter().chain(focus).chain(&[Action::ScrollIntoView]).for_each(|&action| node.add_action(action));
}

fn describe_scrolling(stage: &Stage, id: NodeId, node: &mut Node) {
    let Some(state) = stage.scene.scroll_state(id) else { return };
    let ([x, y], [x_max, y_max]) = (state.offset, state.range());
    node.set_clips_children();
    node.set_scroll_x(x);
    node.set_scroll_y(y);
    node.set_scroll_x_min(0.0);
    node.set_scroll_y_min(0.0);
    node.set_scroll_x_max(x_max);
    node.set_scroll_y_max(y_max);
    for action in [
        Action::ScrollUp,
        Action::ScrollDown,
        Action::ScrollLeft,
        Action::ScrollRight,
        Action::SetScrollOffset,
    ] {
        node.add_action(action);
    }
}
