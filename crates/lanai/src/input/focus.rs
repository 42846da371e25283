//! Which node has focus, and how overlays take it and give it back.

use lanai_scene::NodeId;
use mlua::ExternalResult;

use super::Driver;
use crate::element::Element;
use crate::props::{Event, States};
use crate::stage::{Handle, Stage};

/// How much of the accent colour marks selected text.
const SELECTION_OPACITY: f32 = 0.3;

impl Stage {
    pub(crate) fn top_modal(&self) -> Option<NodeId> {
        self.scene.overlays().iter().rev().copied().find(|&overlay| self.is_modal(overlay))
    }

    /// Whether a node is mounted, enabled, and not behind a modal overlay.
    pub(crate) fn is_reachable(&self, handle: Handle) -> bool {
        self.resolve(handle).is_some()
            && !self.is_disabled(handle.node)
            && self.top_modal().is_none_or(|modal| self.contains(modal, handle.node))
    }

    fn is_popup(&self, overlay: Handle) -> bool {
        self.resolve(overlay).is_some_and(|it| it.listens(Event::Dismiss) || self.is_modal(overlay.node))
    }

    /// The overlay that Tab and the arrow keys stay inside.
    pub(super) fn focus_trap(&self) -> Option<NodeId> {
        let is_popup = |&node: &NodeId| self.handle(node).is_some_and(|handle| self.is_popup(handle));
        self.focused().and_then(|focus| self.lineage(focus.node).find(is_popup)).or(self.top_modal())
    }

    fn update_ring(&mut self) {
        let focus = self.focused();
        let has_caret = focus.and_then(|it| self.resolve(it)).is_some_and(|it| it.element == Element::Input);
        let is_shown =
            |focus: &Handle| !self.interaction.focus_is_quiet && !has_caret && !self.is_modal(focus.node);
        let ring = focus.filter(is_shown).map(|focus| (focus.node, self.theme.accent));
        if std::mem::replace(&mut self.interaction.ring, ring) != ring {
            self.scene.set_focus_ring(ring);
        }
        self.interaction.focus_bounds =
            focus.and_then(|it| self.scene.bounds(it.node)).or(self.interaction.focus_bounds);
    }
}

impl Driver {
    /// Moves focus, and scrolls it into view.
    pub(crate) fn focus(&self, target: Option<Handle>) -> mlua::Result<()> {
        self.move_focus(target)?;
        let Some(focus) = self.read().focused() else { return Ok(()) };
        self.write().scene.edit(focus.node, |editor| editor.reveal_caret());
        self.reveal(focus.node)
    }

    pub(super) fn focus_by_pointer(&self, path: &[Handle]) -> mlua::Result<()> {
        let stage = self.read();
        let target = path.iter().copied().find(|&it| stage.resolve(it).is_some_and(|it| it.is_focusable()));
        // A press on a menu's or dialog's own background leaves focus where it is.
        if target.is_none() && stage.focus_trap().is_some() {
            return Ok(());
        }
        drop(stage);
        self.write().interaction.focus_is_quiet = true;
        self.write().changes += 1;
        self.move_focus(target)
    }

    pub(crate) fn move_focus(&self, target: Option<Handle>) -> mlua::Result<()> {
        self.write().interaction.lost_focus = None;
        let before = std::mem::replace(&mut self.write().interaction.focus, target);
        if before == target {
            return Ok(());
        }
        self.write().changes += 1;
        for (handle, has_focus, event) in [(before, false, Event::Blur), (target, true, Event::Focus)] {
            let mut stage = self.write();
            let Some(handle) = handle.filter(|&handle| stage.resolve(handle).is_some()) else { continue };
            let selection = stage.theme.accent.faded(SELECTION_OPACITY);
            stage.set_state(handle, States::FOCUSED, has_focus).into_lua_err()?;
            let edited = stage.edit(handle.node, |editor| {
                editor.set_selection_color(selection);
                editor.set_focused(has_focus)
            });
            edited.into_lua_err()?;
            drop(stage);
            self.send(handle, event, ())?;
        }
        Ok(())
    }

    /// Asks the menus and dialogs that `inside` is not in to close, from the top down as far as a modal
    /// one; with no node, as for Escape, only the topmost. Says whether there was any.
    pub(super) fn dismiss(&self, inside: Option<NodeId>) -> mlua::Result<bool> {
        let stage = self.read();
        let popups = stage.interaction.popups.iter().rev().map(|(popup, _)| *popup);
        let mut outside: Vec<Handle> =
            popups.take_while(|it| inside.is_none_or(|node| !stage.contains(it.node, node))).collect();
        let last = outside.iter().position(|popup| inside.is_none() || stage.is_modal(popup.node));
        outside.truncate(last.map_or(usize::MAX, |last| last + 1));
        drop(stage);
        outside.iter().try_for_each(|&popup| self.send(popup, Event::Dismiss, ()).map(drop))?;
        Ok(!outside.is_empty())
    }

    /// Acts on what has been mounted, removed, disabled or asked for since the stage last settled.
    pub(super) fn update_focus(&self) -> mlua::Result<()> {
        let mut stage = self.write();
        let before = stage.focused();
        let mut target = before;

        let mut popups = std::mem::take(&mut stage.interaction.popups);
        stage.budget.charge((popups.len() + stage.scene.overlays().len()) as u64).into_lua_err()?;
        for (_, had_focus) in popups.iter().rev().filter(|(popup, _)| !stage.is_popup(*popup)) {
            target = target.filter(|&it| stage.is_reachable(it)).or(*had_focus);
        }
        popups.retain(|(popup, _)| stage.is_popup(*popup));
        let known: rustc_hash::FxHashSet<NodeId> = popups.iter().map(|(popup, _)| popup.node).collect();
        let opened = stage
            .scene
            .overlays()
            .iter()
            .filter(|node| !known.contains(node))
            .filter_map(|&node| stage.handle(node));
        popups.extend(opened.filter(|&overlay| stage.is_popup(overlay)).map(|popup| (popup, target)));
        stage.interaction.popups = popups;

        let autofocus = std::mem::take(&mut stage.interaction.autofocus);
        stage.budget.charge(autofocus.len() as u64).into_lua_err()?;
        target = autofocus.into_iter().find(|&it| stage.is_reachable(it)).or(target);
        match stage.interaction.wanted_focus.take() {
            Some(Some(id)) => {
                let wanted = stage.find_id(&id).into_lua_err()?.and_then(|node| stage.handle(node));
                target = wanted.filter(|&it| stage.is_reachable(it)).or(target);
            }
            Some(None) => target = None,
            None => {}
        }
        target = target.filter(|&it| stage.is_reachable(it));
        if let (None, Some(modal)) = (target, stage.top_modal()) {
            target = stage.tab_stops(Some(modal)).into_lua_err()?.first().copied().or(stage.handle(modal));
        }
        let lost = stage.interaction.focus.filter(|&it| target.is_none() && !stage.is_reachable(it));
        drop(stage);

        if target != before || lost.is_some() {
            self.focus(target)?;
            self.write().interaction.lost_focus = lost;
        }
        self.write().update_ring();
        Ok(())
    }
}
