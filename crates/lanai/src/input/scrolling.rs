//! Moves scrolls, and tells the lists among them.

use lanai_scene::NodeId;

use super::Driver;
use crate::props::Event;
use crate::stage::Handle;

impl Driver {
    /// Tells those of the nodes that are virtual lists that they may have scrolled.
    pub(super) fn scrolled(&self, lists: Vec<Handle>, to_focus: bool) -> mlua::Result<()> {
        self.stage_mut().changes += 1;
        lists.into_iter().try_for_each(|list| self.send(list, Event::Scroll, to_focus).map(drop))
    }

    /// Scrolls the nearest scroll from `node` up that can still move. `distance` is given its viewport.
    pub(super) fn scroll_from(
        &self,
        node: NodeId,
        distance: impl Fn([f64; 2]) -> [f64; 2],
    ) -> mlua::Result<bool> {
        let chain: Vec<NodeId> = self.stage().containers(node).collect();
        for node in chain {
            let Some(state) = self.stage().scene.scroll_state(node) else { continue };
            if self.stage_mut().scene.scroll_by(node, distance(state.viewport)) {
                let list = self.stage().handle(node);
                return self.scrolled(list.into_iter().collect(), false).map(|()| true);
            }
        }
        Ok(false)
    }

    /// Puts a scroll at an offset, or as near as it goes.
    pub(crate) fn scroll_to(&self, node: NodeId, offset: [f64; 2]) -> mlua::Result<()> {
        self.stage_mut().scene.scroll_to(node, offset);
        let list = self.stage().handle(node);
        self.scrolled(list.into_iter().collect(), false)
    }

    /// Scrolls a node into view.
    pub(crate) fn reveal(&self, node: NodeId) -> mlua::Result<()> {
        if self.stage_mut().scene.scroll_into_view(node) {
            let path = self.stage().path(node);
            self.scrolled(path, true)?;
        }
        Ok(())
    }
}
