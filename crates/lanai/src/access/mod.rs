//! The interface as a screen reader knows it, through AccessKit.

mod actions;
mod roles;
mod text_runs;
mod tree;

use lanai_scene::NodeId;

pub(crate) use tree::describe;

use crate::stage::Stage;

/// An AccessKit id holds a node's index, then enough of its serial to tell it from the next with that index,
/// and then, for a run of an input's text, that run's number.
const SERIAL_SHIFT: u32 = 32;
const RUN_SHIFT: u32 = 48;

impl Stage {
    fn access_id(&self, node: NodeId) -> accesskit::NodeId {
        let serial = self.handle(node).map_or(0, |handle| handle.serial as u16);
        accesskit::NodeId(u64::from(serial) << SERIAL_SHIFT | node.index() as u64)
    }

    fn node_of(&self, id: accesskit::NodeId) -> Option<NodeId> {
        let node = NodeId::from_index(id.0 as u32 as usize);
        (self.scene.content(node).is_some() && self.access_id(node) == id).then_some(node)
    }
}
