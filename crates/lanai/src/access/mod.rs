//! The interface as a screen reader knows it, through AccessKit.

mod actions;
mod properties;
mod roles;
mod text_runs;
mod tree;

use accesskit::ActionRequest;
use lanai_scene::NodeId;

pub(crate) use actions::{act, is_for_password};
pub(crate) use roles::name_of_role;
pub(crate) use tree::describe;

use crate::stage::Stage;

/// An AccessKit id holds a node's index, then enough of its serial to tell it from the next with that index,
/// and then the number of a part: a text's label, or one of its runs.
const SERIAL_SHIFT: u32 = 32;
const PART_SHIFT: u32 = 48;

pub(crate) fn access_id(stage: &Stage, node: NodeId) -> accesskit::NodeId {
    let serial = stage.handle(node).map_or(0, |handle| handle.serial as u16);
    accesskit::NodeId(u64::from(serial) << SERIAL_SHIFT | node.index() as u64)
}

/// A text with a role of its own is two nodes, of which this is the inner.
fn label_id(owner: accesskit::NodeId) -> accesskit::NodeId {
    accesskit::NodeId(owner.0 | 1 << PART_SHIFT)
}

fn run_id(owner: accesskit::NodeId, run: usize) -> accesskit::NodeId {
    accesskit::NodeId(owner.0 | (run as u64 + 2) << PART_SHIFT)
}

fn run_of(id: accesskit::NodeId) -> Option<usize> {
    ((id.0 >> PART_SHIFT) as usize).checked_sub(2)
}

/// The node that has an id, or has a part with it.
pub(crate) fn node_of(stage: &Stage, id: accesskit::NodeId) -> Option<NodeId> {
    let (node, owner) = (NodeId::from_index(id.0 as u32 as usize), id.0 & ((1 << PART_SHIFT) - 1));
    (stage.scene.content(node).is_some() && access_id(stage, node).0 == owner).then_some(node)
}

/// A request as a recording has it, with its target's [place](Stage::boxes) for an id. If that has gone, so has its data,
/// which may be a password.
pub(crate) fn by_place(stage: &Stage, request: &ActionRequest) -> ActionRequest {
    let place = node_of(stage, request.target_node).and_then(|node| stage.boxes().position(|it| it == node));
    retarget(request, place.map(|place| accesskit::NodeId(place as u64)))
}

/// The other way round.
pub(crate) fn by_id(stage: &Stage, request: &ActionRequest) -> ActionRequest {
    let node = usize::try_from(request.target_node.0).ok().and_then(|place| stage.boxes().nth(place));
    retarget(request, node.map(|node| access_id(stage, node)))
}

fn retarget(request: &ActionRequest, target: Option<accesskit::NodeId>) -> ActionRequest {
    let (target_node, data) =
        target.map_or((accesskit::NodeId(u64::MAX), None), |it| (it, request.data.clone()));
    ActionRequest { target_node, data, ..*request }
}
