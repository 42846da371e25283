//! Takes subtrees out of the scene. A node with `exit` stays until its transition ends, with no input or script.

use lanai_budget::Exceeded;
use lanai_scene::NodeId;

use super::{Handle, Stage};
use crate::props::States;

impl Stage {
    /// Removes a node, but for the boxes at the top of it that have `exit`.
    pub(crate) fn remove(&mut self, node: NodeId) -> Result<(), Exceeded> {
        self.changes += 1;
        if self.motion.has_exits {
            return self.leave(node).map(drop);
        }
        self.remove_now(node);
        Ok(())
    }

    /// Whether a node has been removed, or is in one that has, and is only still shown.
    pub(crate) fn is_leaving(&self, node: NodeId) -> bool {
        let leaves = |node| self.instance(node).is_some_and(|it| it.states.includes(States::LEAVING));
        self.motion.has_exits && self.lineage(node).any(leaves)
    }

    /// Removes a node whose transition has ended, if it is the top of a subtree that is leaving.
    pub(crate) fn finish_leaving(&mut self, handle: Handle) {
        let mut node = handle.node;
        if self.resolve(handle).is_none() || !self.motion.leaving.contains(&node) {
            return;
        }
        // With it go the groups that stayed only for it.
        while let Some(parent) = self.scene.parent(node)
            && self.motion.leaving.contains(&parent)
            && self.scene.children(Some(parent)).nth(1).is_none()
        {
            node = parent;
        }
        self.changes += 1;
        self.remove_now(node);
    }

    /// Says whether any of the node stays.
    fn leave(&mut self, node: NodeId) -> Result<bool, Exceeded> {
        self.budget.charge(1)?;
        if self.motion.leaving.contains(&node) {
            return Ok(true);
        }
        let mut stays = self.instance(node).is_some_and(|it| it.own.node.template.has_exit);
        if self.is_group(node) {
            for child in self.scene.children(Some(node)).collect::<Vec<_>>() {
                stays |= self.leave(child)?;
            }
            self.freeze(node)?;
        } else if stays {
            for inner in [node].into_iter().chain(self.scene.descendants(Some(node))).collect::<Vec<_>>() {
                self.freeze(inner)?;
            }
        }
        if stays {
            self.motion.leaving.insert(node);
        } else {
            self.remove_now(node);
        }
        Ok(stays)
    }

    /// Stops a node's live props and handlers, and gives it its `exit` props.
    fn freeze(&mut self, node: NodeId) -> Result<(), Exceeded> {
        self.budget.charge(1)?;
        let Some(Some(instance)) = self.instances.get_mut(node.index()) else { return Ok(()) };
        self.live.stop(instance);
        instance.states = instance.states.with(States::LEAVING, true);
        self.rearrangements += 1;
        self.refresh(node)
    }

    #[inline]
    fn remove_now(&mut self, node: NodeId) {
        self.move_bookmarks_out_of(node);
        let (instances, live, leaving) = (&mut self.instances, &mut self.live, &mut self.motion.leaving);
        self.scene.remove(node, |node| {
            if let Some(mut instance) = instances.get_mut(node.index()).and_then(Option::take) {
                live.stop(&mut instance);
            }
            if !leaving.is_empty() {
                leaving.remove(&node);
            }
        });
        live.shrink();
    }
}
