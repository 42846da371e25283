//! A laid-out tree as plain data.

use lanai_scene::{Content, NodeId, Rect};

use crate::props::PropId;
use crate::stage::Stage;

const ID: PropId = PropId::named("id");
const LABEL: PropId = PropId::named("label");

/// One box of the tree. `ui.show` and its like have none, and their children stand in their place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodeInfo {
    /// The element, as scripts name it: `"row"`, `"text"`, `"button"`.
    pub kind: &'static str,
    /// Where it is in the viewport.
    pub bounds: Rect,
    /// Its `id` prop.
    pub id: Option<String>,
    /// Its `label` prop or, for an input with none, its placeholder.
    pub label: Option<String>,
    /// What a text or an input shows.
    pub text: Option<String>,
    /// The file and line that made it, if [lines are recorded](crate::Builder::record_lines).
    pub origin: Option<(String, usize)>,
    /// The boxes in it.
    pub children: Vec<NodeInfo>,
}

pub(super) fn kind_of(stage: &Stage, node: NodeId) -> &'static str {
    match (stage.instance(node), stage.scene.content(node)) {
        (_, Some(Content::Text(_))) => "text",
        (Some(instance), _) => instance.element.name(),
        (_, Some(Content::Column)) => "column",
        (_, Some(Content::Grid)) => "grid",
        (_, Some(Content::Scroll)) => "scroll",
        _ => "row",
    }
}

impl NodeInfo {
    pub(super) fn of(stage: &Stage, node: NodeId) -> Self {
        let (instance, kind) = (stage.instance(node), kind_of(stage, node));
        let placeholder =
            stage.editor(node).map(|editor| editor.placeholder()).filter(|text| !text.is_empty());
        Self {
            kind,
            bounds: stage.scene.bounds(node).unwrap_or_default(),
            id: instance.and_then(|instance| instance.text(ID)).map(str::to_owned),
            label: instance.and_then(|instance| instance.text(LABEL)).or(placeholder).map(str::to_owned),
            text: stage.text_at(node).map(str::to_owned),
            origin: instance
                .and_then(|instance| instance.place())
                .map(|place| (place.file.to_string(), place.line)),
            children: stage.scene.child_boxes(Some(node)).map(|child| Self::of(stage, child)).collect(),
        }
    }
}
