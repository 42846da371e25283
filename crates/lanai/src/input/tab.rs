//! Moves focus in tree order.

use lanai_budget::Exceeded;
use lanai_scene::{NodeId, Scene};
use mlua::ExternalResult;

use super::Driver;
use super::stops::is_stop;
use crate::stage::{Handle, Spot};

/// How many nodes are walked before the index is asked.
const NEARBY: usize = 128;

/// The next node in tree order that is inside `top`.
fn node_after(scene: &Scene, node: NodeId, top: NodeId) -> Option<NodeId> {
    let lineage = std::iter::successors(Some(node), |&node| scene.parent(node));
    let next_to_ancestor =
        || lineage.take_while(|&node| node != top).find_map(|node| scene.next_sibling(node));
    scene.children(Some(node)).next().or_else(next_to_ancestor)
}

fn last_in(scene: &Scene, node: NodeId) -> NodeId {
    std::iter::successors(Some(node), |&node| scene.last_child(node)).last().unwrap_or(node)
}

fn node_before(scene: &Scene, node: NodeId, top: NodeId) -> Option<NodeId> {
    let before =
        || scene.previous_sibling(node).map(|sibling| last_in(scene, sibling)).or(scene.parent(node));
    if node == top { None } else { before() }
}

impl Driver {
    /// The next stop from a node or, with none, from the edge of what it must be `within`.
    pub(super) fn stop_after(
        &self,
        from: Option<NodeId>,
        backwards: bool,
        within: Option<NodeId>,
    ) -> Result<Option<Handle>, Exceeded> {
        let stage = self.stage();
        let (scene, top) = (&stage.scene, within.unwrap_or(stage.root));
        let step = |&node: &NodeId| {
            if backwards { node_before(scene, node, top) } else { node_after(scene, node, top) }
        };
        let first =
            if from.is_none() && backwards { Some(last_in(scene, top)) } else { step(&from.unwrap_or(top)) };
        for (walked, node) in std::iter::successors(first, step).enumerate() {
            stage.budget.charge(1)?;
            match stage.handle(node).filter(|&handle| is_stop(&stage, handle, within)) {
                None if walked < NEARBY => {}
                None => return self.indexed_stop_after(node, backwards, within),
                found => return Ok(found),
            }
        }
        Ok(None)
    }

    pub(super) fn indexed_stop_after(
        &self,
        from: NodeId,
        backwards: bool,
        within: Option<NodeId>,
    ) -> Result<Option<Handle>, Exceeded> {
        let (index, stage) = (self.index()?, self.stage());
        let (before, after) = index.around(from);
        let stops: &mut dyn Iterator<Item = &Handle> =
            if backwards { &mut before.iter().rev() } else { &mut after.iter() };
        for &stop in stops {
            stage.budget.charge(1)?;
            if is_stop(&stage, stop, within) {
                return Ok(Some(stop));
            }
        }
        Ok(None)
    }

    fn next_stop(&self, backwards: bool) -> Result<Option<Handle>, Exceeded> {
        let (trap, lost) = (self.focus_trap(), self.state().lost_focus);
        let (stage, known) = (self.stage(), self.focused().or(lost));
        let is_removed = known.is_some_and(|it| stage.resolve(it).is_none());
        let from = match self.state().focus_spot.as_ref().filter(|_| is_removed).map(|spot| spot.get()) {
            Some(Spot::Start(node)) => Some(node),
            Some(Spot::End(node)) => Some(last_in(&stage.scene, node)),
            None => known.filter(|_| !is_removed).map(|it| it.node),
        };
        let from = from.filter(|&node| trap.is_none_or(|trap| trap != node && stage.contains(trap, node)));
        // What was removed came after that node.
        let just_before = from.filter(|_| is_removed && backwards).and_then(|node| stage.handle(node));
        if just_before.is_some_and(|it| is_stop(&stage, it, trap)) {
            return Ok(just_before);
        }
        match self.stop_after(from, backwards, trap)? {
            None if from.is_some() && (trap.is_some() || !self.state().tab_leaves) => {
                self.stop_after(None, backwards, trap)
            }
            found => Ok(found),
        }
    }

    pub(super) fn focus_next(&self, backwards: bool) -> mlua::Result<bool> {
        let target = self.next_stop(backwards).into_lua_err()?;
        if target.is_none() && self.focus_trap().is_none() {
            self.focus(None)?;
        }
        self.focus_by_key(target)
    }
}
