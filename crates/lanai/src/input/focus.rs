//! Which node has focus, and how overlays take it and give it back.

use lanai_scene::NodeId;
use mlua::ExternalResult;

use super::Driver;
use super::navigation::tab_stops;
use super::targets::is_reachable;
use crate::element::Element;
use crate::props::{Event, States};
use crate::stage::{Handle, Stage};

/// How much of the accent colour marks selected text.
const SELECTION_OPACITY: f32 = 0.3;

fn is_popup(stage: &Stage, overlay: Handle) -> bool {
    stage.resolve(overlay).is_some_and(|it| it.listens(Event::Dismiss) || stage.is_modal(overlay.node))
}

impl Driver {
    pub(crate) fn focused(&self) -> Option<Handle> {
        self.focused_in(&self.stage())
    }

    /// For a caller that has borrowed the stage.
    pub(crate) fn focused_in(&self, stage: &Stage) -> Option<Handle> {
        self.state().focus.filter(|&focus| stage.resolve(focus).is_some())
    }

    /// The overlay that Tab and the arrow keys stay inside.
    pub(super) fn focus_trap(&self) -> Option<NodeId> {
        let stage = self.stage();
        let is_popup = |&node: &NodeId| stage.handle(node).is_some_and(|handle| is_popup(&stage, handle));
        self.focused().and_then(|focus| stage.lineage(focus.node).find(is_popup)).or(stage.top_modal())
    }

    fn update_ring(&self) {
        let focus = self.focused();
        let (mut stage, mut state) = (self.stage_mut(), self.state());
        let has_caret = focus.and_then(|it| stage.resolve(it)).is_some_and(|it| it.element == Element::Input);
        let is_shown = |focus: &Handle| !state.focus_is_quiet && !has_caret && !stage.is_modal(focus.node);
        let ring = focus.filter(is_shown).map(|focus| (focus.node, stage.theme.accent));
        if std::mem::replace(&mut state.ring, ring) != ring {
            stage.scene.set_focus_ring(ring);
        }
        state.focus_bounds = focus.and_then(|it| stage.scene.bounds(it.node)).or(state.focus_bounds);
    }

    /// Moves focus, and scrolls it into view.
    pub(crate) fn focus(&self, target: Option<Handle>) -> mlua::Result<()> {
        self.move_focus(target)?;
        let Some(focus) = self.focused() else { return Ok(()) };
        self.stage_mut().scene.edit(focus.node, |editor| editor.reveal_caret());
        self.reveal(focus.node)
    }

    pub(super) fn focus_by_pointer(&self, path: &[Handle]) -> mlua::Result<()> {
        let stage = self.stage();
        let target = path.iter().copied().find(|&it| stage.resolve(it).is_some_and(|it| it.is_focusable()));
        // A press on a menu's or dialog's own background leaves focus where it is.
        if target.is_none() && self.focus_trap().is_some() {
            return Ok(());
        }
        drop(stage);
        self.state().focus_is_quiet = true;
        self.stage_mut().changes += 1;
        self.move_focus(target)
    }

    pub(crate) fn move_focus(&self, target: Option<Handle>) -> mlua::Result<()> {
        self.state().lost_focus = None;
        let before = std::mem::replace(&mut self.state().focus, target);
        if before == target {
            return Ok(());
        }
        self.stage_mut().changes += 1;
        for (handle, has_focus, event) in [(before, false, Event::Blur), (target, true, Event::Focus)] {
            let mut stage = self.stage_mut();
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
        let stage = self.stage();
        let popups: Vec<Handle> = self.state().popups.iter().rev().map(|(popup, _)| *popup).collect();
        let mut outside: Vec<Handle> = popups
            .into_iter()
            .take_while(|it| inside.is_none_or(|node| !stage.contains(it.node, node)))
            .collect();
        let last = outside.iter().position(|popup| inside.is_none() || stage.is_modal(popup.node));
        outside.truncate(last.map_or(usize::MAX, |last| last + 1));
        drop(stage);
        outside.iter().try_for_each(|&popup| self.send(popup, Event::Dismiss, ()).map(drop))?;
        Ok(!outside.is_empty())
    }

    /// Acts on what has been mounted, removed, disabled or asked for since the last update.
    pub(crate) fn update_focus(&self) -> mlua::Result<()> {
        let mut stage = self.stage_mut();
        let before = self.focused_in(&stage);
        let mut target = before;

        let mut popups = std::mem::take(&mut self.state().popups);
        stage.budget.charge((popups.len() + stage.scene.overlays().len()) as u64).into_lua_err()?;
        for (_, had_focus) in popups.iter().rev().filter(|(popup, _)| !is_popup(&stage, *popup)) {
            target = target.filter(|&it| is_reachable(&stage, it)).or(*had_focus);
        }
        popups.retain(|(popup, _)| is_popup(&stage, *popup));
        let known: rustc_hash::FxHashSet<NodeId> = popups.iter().map(|(popup, _)| popup.node).collect();
        let opened = stage
            .scene
            .overlays()
            .iter()
            .filter(|node| !known.contains(node))
            .filter_map(|&node| stage.handle(node));
        popups.extend(opened.filter(|&overlay| is_popup(&stage, overlay)).map(|popup| (popup, target)));
        self.state().popups = popups;

        let autofocus = std::mem::take(&mut stage.requests.autofocus);
        stage.budget.charge(autofocus.len() as u64).into_lua_err()?;
        target = autofocus.into_iter().find(|&it| is_reachable(&stage, it)).or(target);
        match stage.requests.focus.take() {
            Some(Some(id)) => {
                let wanted = stage.find_id(&id).into_lua_err()?.and_then(|node| stage.handle(node));
                target = wanted.filter(|&it| is_reachable(&stage, it)).or(target);
            }
            Some(None) => target = None,
            None => {}
        }
        target = target.filter(|&it| is_reachable(&stage, it));
        if let (None, Some(modal)) = (target, stage.top_modal()) {
            target = tab_stops(&stage, Some(modal)).into_lua_err()?.first().copied().or(stage.handle(modal));
        }
        let lost = self.state().focus.filter(|&it| target.is_none() && !is_reachable(&stage, it));
        drop(stage);

        if target != before || lost.is_some() {
            self.focus(target)?;
            self.state().lost_focus = lost;
        }
        self.update_ring();
        Ok(())
    }
}
