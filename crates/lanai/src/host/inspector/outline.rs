//! The part of the script's tree that the panel lists. It knows a node by its id for screen readers.

use lanai_budget::Exceeded;
use lanai_scene::NodeId;
use serde::Serialize;

use super::spelling::start_of;
use crate::access::{access_id, node_of};
use crate::host::inspect::kind_of;
use crate::props::PropId;
use crate::stage::Stage;

const ID: PropId = PropId::named("id");
/// Of more children than this, only those around the chosen node are listed.
const MOST_CHILDREN: usize = 200;
const MOST_ROWS: usize = 4000;
const TEXT_BYTES: usize = 60;

#[derive(Default, Serialize)]
pub(super) struct Row {
    depth: usize,
    /// With none, the row stands for `omitted` siblings.
    id: Option<u64>,
    omitted: usize,
    kind: &'static str,
    name: Option<String>,
    text: Option<String>,
    place: Option<String>,
    has_children: bool,
}

pub(super) fn id_of(stage: &Stage, node: NodeId) -> u64 {
    access_id(stage, node).0
}

/// The node with this id, if it is still there.
pub(super) fn find(stage: &Stage, id: u64) -> Option<NodeId> {
    node_of(stage, accesskit::NodeId(id)).filter(|&node| id != 0 && !stage.is_group(node))
}

pub(super) fn name_of(stage: &Stage, node: NodeId) -> Option<String> {
    Some(start_of(stage.instance(node)?.text(ID)?, TEXT_BYTES))
}

pub(super) fn node_at(stage: &Stage, x: f32, y: f32) -> Option<u64> {
    stage.scene.hit(x, y).map(|node| id_of(stage, node))
}

/// A node and the boxes around it, from the inside out.
pub(super) fn path(stage: &Stage, id: u64) -> Vec<u64> {
    let lineage = find(stage, id).into_iter().flat_map(|node| stage.lineage(node));
    lineage.filter(|&node| !stage.is_group(node)).map(|node| id_of(stage, node)).collect()
}

/// In tree order, with the children of the nodes that are `open`.
pub(super) fn rows(stage: &Stage, open: &[u64], chosen: u64) -> Result<Vec<Row>, Exceeded> {
    let mut walk = Walk { stage, open, path: path(stage, chosen), rows: Vec::new() };
    walk.add_children(None, 0).map(|()| walk.rows)
}

struct Walk<'a> {
    stage: &'a Stage,
    open: &'a [u64],
    path: Vec<u64>,
    rows: Vec<Row>,
}

impl Walk<'_> {
    /// Recurses no deeper than the tree's limit.
    fn add_children(&mut self, parent: Option<NodeId>, depth: usize) -> Result<(), Exceeded> {
        let stage = self.stage;
        let children: Vec<_> = stage.scene.child_boxes(parent).collect();
        stage.budget.charge(children.len() as u64)?;
        let chosen = children.iter().position(|&child| self.path.contains(&id_of(stage, child)));
        let first = chosen.unwrap_or(0).saturating_sub(MOST_CHILDREN / 2);
        let first = first.min(children.len().saturating_sub(MOST_CHILDREN));
        let end = children.len().min(first + MOST_CHILDREN);
        self.omit(first, depth);
        for &node in &children[first..end] {
            let id = id_of(stage, node);
            self.rows.push(Row {
                depth,
                id: Some(id),
                omitted: 0,
                kind: kind_of(stage, node),
                name: name_of(stage, node),
                text: stage.text_at(node).or(stage.scene.span_text(node)).map(|it| start_of(it, TEXT_BYTES)),
                place: stage.instance(node).and_then(|it| it.place()).map(ToString::to_string),
                has_children: stage.scene.child_boxes(Some(node)).next().is_some(),
            });
            if self.rows.len() < MOST_ROWS && self.open.contains(&id) {
                self.add_children(Some(node), depth + 1)?;
            }
        }
        self.omit(children.len() - end, depth);
        Ok(())
    }

    fn omit(&mut self, omitted: usize, depth: usize) {
        self.rows.extend((omitted > 0).then(|| Row { depth, omitted, ..Row::default() }));
    }
}
