//! Moves scrolls, by the wheel or on request, and tells the lists among them.

use lanai_scene::NodeId;
use mlua::ExternalResult;

use super::Driver;
use super::steps::Step;
use super::targets::{node_at, path_at, takes_pointer_at};
use crate::element::Element;
use crate::props::Event;

impl Driver {
    /// Tells those of the nodes that are virtual lists that they may have scrolled.
    pub(super) fn scrolled(&self, nodes: &[NodeId], to_focus: bool) -> mlua::Result<()> {
        self.stage_mut().changes += 1;
        let lists: Vec<f64> = nodes.iter().filter_map(|&node| self.list_id(node)).collect();
        lists.into_iter().try_for_each(|list| self.call("lists", "scrolled", (list, to_focus)))
    }

    /// The number by which Luau knows a node, if that is a virtual list.
    pub(crate) fn list_id(&self, node: NodeId) -> Option<f64> {
        let stage = self.stage();
        stage.instance(node).filter(|it| it.element == Element::List).map(|_| stage.id_of(node))
    }

    /// Says whether the scroll could move.
    fn scroll_by(&self, node: NodeId, distance: [f64; 2]) -> mlua::Result<bool> {
        let has_moved = self.stage_mut().scene.scroll_by(node, distance);
        if has_moved {
            self.scrolled(&[node], false)?;
        }
        Ok(has_moved)
    }

    /// The same by a distance in the viewport, so that content stays under a finger.
    pub(super) fn pull(&self, node: NodeId, distance: [f64; 2]) -> mlua::Result<bool> {
        let zoom = f64::from(self.stage().scene.zoom(node));
        self.scroll_by(node, distance.map(|it| it / zoom))
    }

    /// Scrolls the nearest scroll from `node` up that can still move, and says which that was. `distance` is
    /// given its viewport.
    pub(crate) fn scroll_from(
        &self,
        node: NodeId,
        distance: impl Fn([f64; 2]) -> [f64; 2],
    ) -> mlua::Result<Option<NodeId>> {
        let chain: Vec<NodeId> = self.stage().containers(node).collect();
        for node in chain {
            let Some(state) = self.stage().scene.scroll_state(node) else { continue };
            if self.scroll_by(node, distance(state.viewport))? {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    /// Puts a scroll at an offset, or as near as it goes.
    pub(crate) fn scroll_to(&self, node: NodeId, offset: [f64; 2]) -> mlua::Result<()> {
        self.state().fling.take_if(|fling| fling.scroll == node);
        self.stage_mut().scene.scroll_to(node, offset);
        self.scrolled(&[node], false)
    }

    /// Scrolls a node into view.
    pub(crate) fn reveal(&self, node: NodeId) -> mlua::Result<()> {
        if self.stage_mut().scene.scroll_into_view(node) {
            let containers: Vec<NodeId> = self.stage().containers(node).collect();
            let is_focus = self.stage().is_focused(node);
            self.scrolled(&containers, is_focus)?;
        }
        Ok(())
    }

    pub(super) fn wheel(&self, dx: f32, dy: f32) -> mlua::Result<bool> {
        let Some(point) = self.state().pointer else { return Ok(false) };
        let (path, is_taken) = (path_at(&self.stage(), point), takes_pointer_at(&self.stage(), point));
        if self.bubble(&path, Event::Wheel, point, |_, _| (dx, dy))? {
            return Ok(true);
        }
        self.then(Step::Wheel([dx, dy]));
        Ok(is_taken)
    }

    pub(super) fn scroll_by_wheel(&self, [dx, dy]: [f32; 2]) -> mlua::Result<bool> {
        let pointer = self.state().pointer;
        let Some(node) = pointer.and_then(|point| node_at(&self.stage(), point)) else { return Ok(false) };
        let in_editor = self.stage_mut().edit(node, |editor| Ok(editor.scroll_by(dy))).into_lua_err()?;
        Ok(in_editor == Some(true) || self.scroll_from(node, |_| [dx.into(), dy.into()])?.is_some())
    }
}
