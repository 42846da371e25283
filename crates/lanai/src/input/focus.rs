//! Which node has focus.

use lanai_budget::Exceeded;
use lanai_scene::NodeId;
use mlua::ExternalResult;

use super::Driver;
use super::targets::{is_reachable, listens};
use crate::element::Element;
use crate::props::{Event, PropId, States};
use crate::stage::{Handle, Stage};

/// How much of the accent colour marks selected text.
const SELECTION_OPACITY: f32 = 0.3;

const ACTIVE_DESCENDANT: PropId = PropId::named("active_descendant");
const FOCUS_SCOPE: PropId = PropId::named("focus_scope");

/// The node that stands in for this one while it has focus.
pub(crate) fn active_descendant(stage: &Stage, node: NodeId) -> Result<Option<NodeId>, Exceeded> {
    stage.instance(node).and_then(|it| it.text(ACTIVE_DESCENDANT)).map_or(Ok(None), |id| stage.find_id(id))
}

pub(super) fn is_scope(stage: &Stage, handle: Handle) -> bool {
    stage.resolve(handle).is_some_and(|it| it.flag(FOCUS_SCOPE))
}

impl Driver {
    pub(crate) fn focused(&self) -> Option<Handle> {
        self.focused_in(&self.stage())
    }

    /// For a caller that has borrowed the stage.
    pub(crate) fn focused_in(&self, stage: &Stage) -> Option<Handle> {
        self.state().focus.filter(|&focus| stage.resolve(focus).is_some())
    }

    fn update_ring(&self) -> Result<(), Exceeded> {
        let focus = self.focused();
        let (mut stage, mut state) = (self.stage_mut(), self.state());
        let has_caret = focus.and_then(|it| stage.resolve(it)).is_some_and(|it| it.element == Element::Input);
        let is_shown = |focus: &Handle| !state.focus_is_quiet && !has_caret && !stage.is_modal(focus.node);
        let ringed = match focus {
            Some(it) if stage.resolve(it).is_some_and(|it| it.text(ACTIVE_DESCENDANT).is_some()) => {
                active_descendant(&stage, it.node)?.filter(|_| !state.focus_is_quiet || has_caret)
            }
            _ => focus.filter(is_shown).map(|it| it.node),
        };
        let ring = ringed.map(|node| (node, stage.theme.accent));
        if std::mem::replace(&mut state.ring, ring) != ring {
            stage.scene.set_focus_ring(ring);
        }
        state.focus_bounds = focus.and_then(|it| stage.scene.bounds(it.node)).or(state.focus_bounds);
        Ok(())
    }

    /// Keys move an active descendant without moving focus, so any of them brings its ring out.
    pub(super) fn show_active_descendant(&self) {
        let has_one = |it| self.stage().resolve(it).is_some_and(|it| it.text(ACTIVE_DESCENDANT).is_some());
        if self.focused().is_some_and(has_one) {
            self.state().focus_is_quiet = false;
            self.note_change();
        }
    }

    /// Tells the subtrees that focus has left and entered, and has each scope around it remember it.
    fn tell_ancestors(&self, focus: Option<Handle>) -> mlua::Result<()> {
        let (stage, mut state) = (self.stage(), self.state());
        let mut around: Vec<Handle> =
            focus.iter().flat_map(|it| stage.lineage(it.node)).filter_map(|it| stage.handle(it)).collect();
        state.scopes.retain(|(scope, _)| is_scope(&stage, *scope) && !around.contains(scope));
        state
            .scopes
            .extend(around.iter().filter(|&&it| is_scope(&stage, it)).filter_map(|&it| Some((it, focus?))));
        around.retain(|&handle| listens(&stage, handle, Event::FocusWithin));
        let before = std::mem::replace(&mut state.around_focus, around.clone());
        drop((stage, state));
        let left = before.iter().filter(|it| !around.contains(it)).map(|&it| (it, false));
        let entered = around.iter().rev().filter(|it| !before.contains(it)).map(|&it| (it, true));
        left.chain(entered)
            .try_for_each(|(handle, is_inside)| self.send(handle, Event::FocusWithin, is_inside).map(drop))
    }

    /// Where `ui.focus` goes for a scope: to what has just asked for focus in it, had it last, or comes first.
    pub(super) fn focus_in_scope(&self, scope: Handle, asked: &[Handle]) -> Result<Handle, Exceeded> {
        let (stage, last) =
            (self.stage(), self.state().scopes.iter().find(|(it, _)| *it == scope).map(|(_, last)| *last));
        let is_fit = |it: &Handle| is_reachable(&stage, *it) && stage.contains(scope.node, it.node);
        match asked.iter().copied().chain(last).find(is_fit) {
            Some(found) => Ok(found),
            None => Ok(self.stop_after(None, false, Some(scope.node))?.unwrap_or(scope)),
        }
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
        if let Some(target) = target.filter(|&it| self.stage().resolve(it).is_some()) {
            self.state().focus_spot = Some(self.stage_mut().bookmark(target.node));
        }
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
        self.tell_ancestors(self.focused())
    }

    /// Moves focus as the keyboard does, with its ring. Says whether there was anywhere to go.
    pub(crate) fn focus_by_key(&self, target: Option<Handle>) -> mlua::Result<bool> {
        if target.is_some() {
            self.state().focus_is_quiet = false;
            self.stage_mut().changes += 1;
            self.focus(target)?;
        }
        Ok(target.is_some())
    }

    /// What has asked for focus since the last update, or else `target`.
    fn requested_focus(&self, target: Option<Handle>) -> Result<Option<Handle>, Exceeded> {
        let autofocus = std::mem::take(&mut self.stage_mut().requests.autofocus);
        let named = self.stage_mut().requests.focus.take();
        let stage = self.stage();
        stage.budget.charge(autofocus.len() as u64)?;
        let target = autofocus.iter().copied().find(|&it| is_reachable(&stage, it)).or(target);
        Ok(match named {
            Some(Some(id)) => match stage.find_id(&id)?.and_then(|node| stage.handle(node)) {
                Some(wanted) if !is_reachable(&stage, wanted) => target,
                Some(scope) if is_scope(&stage, scope) => Some(self.focus_in_scope(scope, &autofocus)?),
                wanted => wanted.or(target),
            },
            Some(None) => None,
            None => target,
        })
    }

    /// Acts on what has been mounted, removed, disabled or asked for since the last update.
    pub(crate) fn update_focus(&self) -> mlua::Result<()> {
        let before = self.state().focus;
        let opener = self.update_popups().into_lua_err()?;
        let wanted =
            self.requested_focus(opener.as_ref().and_then(|it| it.node).or(before)).into_lua_err()?;
        let mut target = wanted.filter(|&it| is_reachable(&self.stage(), it));
        let modal = self.stage().top_modal();
        if let (None, Some(modal)) = (target, modal) {
            target = self.stop_after(None, false, Some(modal)).into_lua_err()?.or(self.stage().handle(modal));
        }
        if target != before {
            let stays_put = opener.as_ref().is_some_and(|it| it.node == target && it.is_scrolled_away);
            if stays_put { self.move_focus(target)? } else { self.focus(target)? }
        }
        if target.is_none() && wanted.is_some() {
            let mut state = self.state();
            state.lost_focus = wanted;
            if let Some(opener) = opener {
                (state.focus_bounds, state.focus_spot) = (opener.bounds.or(state.focus_bounds), opener.spot);
            }
        }
        self.update_ring().into_lua_err()
    }
}
