//! Finds nodes by id or text, and tells what they show.

use accesskit::{Node, Role, Toggled};
use lanai_budget::{Exceeded, Held};
use lanai_sandbox::Result;
use lanai_scene::{NodeId, Rect};
use mlua::ExternalResult;

use super::{Screen, failure};
use crate::access;
use crate::input::{active_descendant, visible_bounds};
use crate::stage::Stage;
use crate::wording::excerpt;

/// How many of the texts on screen an error about a missing target lists.
const LISTED_TEXTS: usize = 12;

/// A node that [`Screen::find`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// Where it is in the viewport.
    pub bounds: Rect,
    /// The texts in it, joined by spaces.
    pub text: String,
    /// Whether it has focus or, for a text, whether the control that it labels has.
    pub focused: bool,
}

/// What a screen reader is told of a node. Fields are named for the props that set them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is explained with its prop")]
pub struct Description {
    /// A value of `role`, or `"text"`. A box that is not told of has `"none"`.
    pub role: &'static str,
    /// Its `label`, or else the text that names it.
    pub label: Option<String>,
    pub description: Option<String>,
    /// What an input or a select shows.
    pub value: Option<String>,
    /// The value of its `range`.
    pub number: Option<f64>,
    pub checked: Option<bool>,
    pub selected: Option<bool>,
    pub expanded: Option<bool>,
    pub level: Option<usize>,
    /// The label or text of its `active_descendant`.
    pub active: Option<String>,
}

impl Description {
    fn of(node: &Node) -> Self {
        let (label, value) =
            if node.role() == Role::Label { (node.value(), None) } else { (node.label(), node.value()) };
        Self {
            role: access::name_of_role(node.role()),
            label: label.map(str::to_owned),
            description: node.description().map(str::to_owned),
            value: value.map(str::to_owned),
            number: node.numeric_value(),
            checked: node.toggled().map(|toggled| toggled == Toggled::True),
            selected: node.is_selected(),
            expanded: node.is_expanded(),
            level: node.level().map(|level| level + 1),
            active: None,
        }
    }
}

pub(crate) fn texts_in(stage: &Stage, node: NodeId) -> impl Iterator<Item = &str> {
    let nodes = std::iter::once(node).chain(stage.scene.unhidden_descendants(Some(node)));
    let texts = stage.scene.span_text(node).into_iter().chain(nodes.filter_map(|node| stage.text_at(node)));
    texts.filter(|text| !text.is_empty())
}

/// Makes room for copies of those texts, since many nodes may show one long string.
fn room_for_texts(stage: &Stage, node: NodeId) -> Result<Held, Exceeded> {
    stage.budget.lease(texts_in(stage, node).map(|text| size_of::<String>() + text.len()).sum())
}

/// Without the marks that translations put around an argument.
fn seen(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|it| !matches!(it, '\u{2068}' | '\u{2069}'))
}

/// Of equal texts, the user would mean one that is not leaving, and then one in the topmost overlay.
pub(crate) fn find_text(stage: &Stage, text: &str) -> Option<NodeId> {
    let overlay = stage.scene.overlays().iter().copied().rfind(|&overlay| !stage.scene.is_hidden(overlay));
    let nodes =
        overlay.into_iter().chain([stage.root]).flat_map(|it| stage.scene.unhidden_descendants(Some(it)));
    let mut equal =
        nodes.filter(|&node| stage.text_at(node).is_some_and(|it| seen(it).eq(seen(text)))).peekable();
    let first = equal.peek().copied();
    equal.find(|&node| !stage.is_leaving(node)).or(first)
}

/// The middle of as much of a node as scrolls and the viewport show.
pub(crate) fn visible_middle(stage: &Stage, node: NodeId) -> Option<[f32; 2]> {
    let seen = visible_bounds(stage, node)?.intersection(Rect::new(0.0, 0.0, stage.size[0], stage.size[1]));
    (!seen.is_empty()).then_some([seen.x + seen.w / 2.0, seen.y + seen.h / 2.0])
}

impl Screen {
    /// Looks at the stage once it has settled, as an entry into the sandbox.
    fn read<T>(&mut self, read: impl FnOnce(&Stage) -> Result<T, Exceeded>) -> Result<T> {
        self.settle()?;
        self.ui.sandbox().enter(|_| read(&self.ui.driver.stage()).into_lua_err())
    }

    /// Every text that is not empty, and what inputs show, in tree order.
    pub fn texts(&mut self) -> Result<Vec<String>> {
        self.read(|stage| {
            room_for_texts(stage, stage.root)
                .map(|_| texts_in(stage, stage.root).map(str::to_owned).collect())
        })
    }

    fn locate(&mut self, target: &str) -> Result<Option<NodeId>> {
        self.read(|stage| Ok(stage.find_id(target)?.or_else(|| find_text(stage, target))))
    }

    fn expect(&mut self, target: &str) -> Result<NodeId> {
        self.locate(target)?.ok_or_else(|| {
            let (stage, target) = (self.ui.driver.stage(), excerpt(target.as_bytes()));
            let mut all = texts_in(&stage, stage.root);
            let texts: Vec<_> =
                all.by_ref().take(LISTED_TEXTS).map(|text| excerpt(text.as_bytes())).collect();
            let more = if all.next().is_some() { " and more" } else { "" };
            failure(format!("no node has the id or text {target:?}; the screen shows {texts:?}{more}"))
        })
    }

    /// The target, if it is mounted and not hidden.
    pub fn find(&mut self, target: &str) -> Result<Option<Found>> {
        let Some(node) = self.locate(target)? else { return Ok(None) };
        self.read(|stage| {
            let is_control =
                |&node: &NodeId| stage.instance(node).is_some_and(|it| it.is_control() || it.is_tab_stop());
            let labelled = stage.text_at(node).and_then(|_| stage.lineage(node).find(is_control));
            let _room = room_for_texts(stage, node)?;
            Ok(Some(Found {
                bounds: stage.scene.bounds(node).unwrap_or_default(),
                text: texts_in(stage, node).collect::<Vec<_>>().join(" "),
                focused: [node].into_iter().chain(labelled).any(|node| stage.is_focused(node)),
            }))
        })
    }

    /// What a screen reader is told of the target. For a text that names a control, that is the control.
    pub fn describe(&mut self, target: &str) -> Result<Description> {
        let node = self.expect(target)?;
        let untold = || Description { role: "none", ..Description::default() };
        self.read(|stage| {
            let (tree, _room) = (access::describe(stage)?, room_for_texts(stage, stage.root)?);
            let of = |node| tree.of(stage, node).map_or_else(untold, Description::of);
            let name =
                |node| of(node).label.unwrap_or_else(|| texts_in(stage, node).collect::<Vec<_>>().join(" "));
            Ok(Description { active: active_descendant(stage, node)?.map(name), ..of(node) })
        })
    }

    /// A point on the target. One that is out of sight is scrolled to first.
    pub(super) fn aim_at_name(&mut self, target: &str) -> Result<[f32; 2]> {
        let node = self.expect(target)?;
        if let Some(point) = visible_middle(&self.ui.driver.stage(), node) {
            return Ok(point);
        }
        self.ui.reveal(node);
        let node = self.locate(target)?;
        node.and_then(|node| visible_middle(&self.ui.driver.stage(), node)).ok_or_else(|| {
            let target = excerpt(target.as_bytes());
            failure(format!(
                "the pointer cannot reach {target:?}: it has no size, or is outside the viewport"
            ))
        })
    }
}
