//! Selects and copies the texts that are `selectable`.

use lanai_scene::{NodeId, TextSelect};
use mlua::ExternalResult;

use super::Driver;
use crate::element::Elements;
use crate::stage::Stage;

/// Whether a press on a node starts a selection. The label of a control is not text to select.
pub(super) fn selects_text(stage: &Stage, node: NodeId) -> bool {
    let is_control = |node| stage.instance(node).is_some_and(|it| Elements::CONTROLS.has(it.element));
    stage.scene.is_selectable(node) && !stage.containers(node).any(is_control)
}

impl Driver {
    pub(super) fn select_text(&self, change: TextSelect) -> mlua::Result<bool> {
        self.stage_mut().scene.select_text(change).into_lua_err()
    }

    /// Starts or extends a selection for a press, or else clears it. Says whether dragging goes on with it.
    pub(super) fn select_by_press(
        &self,
        hit: Option<NodeId>,
        [x, y]: [f32; 2],
        clicks: u32,
        extends: bool,
    ) -> mlua::Result<bool> {
        let Some(node) = hit.filter(|&node| selects_text(&self.stage(), node)) else {
            return self.select_text(TextSelect::Clear).map(|_| false);
        };
        Ok((extends && self.select_text(TextSelect::Extend { x, y })?)
            || self.select_text(TextSelect::Begin { node, x, y, clicks })?)
    }

    pub(super) fn copy_selected_text(&self) -> mlua::Result<bool> {
        let text = self.stage_mut().scene.selected_text().into_lua_err()?.filter(|text| !text.is_empty());
        Ok(text.inspect(|text| self.clipboard.borrow_mut().set(text)).is_some())
    }
}
