//! Tells which of the watched boxes layout has given a new size.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::Scene;
use crate::tree::{Flags, NodeId};

#[derive(Default)]
pub(crate) struct Watched {
    /// The sizes that were last given out.
    reported: FxHashMap<NodeId, [f32; 2]>,
    /// Those that have been laid out since.
    pub(super) laid_out: BTreeSet<NodeId>,
}

impl Watched {
    pub(crate) fn forget(&mut self, id: NodeId) {
        self.reported.remove(&id);
        self.laid_out.remove(&id);
    }
}

impl Scene {
    /// Starts or stops reporting a node in [`take_resized`](Self::take_resized). Its first size counts as new.
    pub fn watch_size(&mut self, node: NodeId, is_watched: bool) {
        let Some(target) = self.nodes.get_mut(node) else { return };
        target.flags.set(Flags::WATCHED, is_watched);
        if is_watched {
            self.layout.watched.laid_out.insert(node);
        } else {
            self.layout.watched.forget(node);
        }
    }

    /// The watched nodes whose [`size`](Self::size) is not the one that this last gave, with their sizes.
    pub fn take_resized(&mut self) -> Vec<(NodeId, [f32; 2])> {
        let laid_out = std::mem::take(&mut self.layout.watched.laid_out);
        let resized = laid_out.into_iter().filter_map(|id| {
            let size = self.size(id)?;
            (self.layout.watched.reported.insert(id, size) != Some(size)).then_some((id, size))
        });
        resized.collect()
    }
}
