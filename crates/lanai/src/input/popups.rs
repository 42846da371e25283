//! Menus and dialogs: the overlays that are modal or can be dismissed. They hold focus, and give it back.

use lanai_budget::Exceeded;
use lanai_scene::{NodeId, Rect};
use rustc_hash::FxHashSet;

use super::Driver;
use super::targets::{is_reachable, listens, visible_bounds};
use crate::props::{Event, PropId};
use crate::stage::{Bookmark, Handle, Stage};

const ROLE: PropId = PropId::named("role");
const SIDE: PropId = PropId::named("side");

pub(super) struct Popup {
    overlay: Handle,
    opener: Opener,
    /// Whether the node that it is anchored to was in view at the last update.
    is_anchor_seen: bool,
}

/// Where focus was when a popup opened.
#[derive(Clone)]
pub(super) struct Opener {
    pub(super) node: Option<Handle>,
    pub(super) bounds: Option<Rect>,
    pub(super) spot: Option<Bookmark>,
    /// Then giving focus back must not undo the user's scrolling.
    pub(super) is_scrolled_away: bool,
}

fn is_popup(stage: &Stage, overlay: Handle) -> bool {
    let can_be = listens(stage, overlay, Event::Dismiss)
        || (stage.resolve(overlay).is_some() && stage.is_modal(overlay.node));
    can_be && !stage.scene.is_hidden(overlay.node)
}

/// True for one that is anchored to the viewport.
fn is_anchor_seen(stage: &Stage, overlay: Handle) -> bool {
    let is_centred = stage.resolve(overlay).is_some_and(|it| it.text(SIDE) == Some("center"));
    let anchor = stage.lineage(overlay.node).skip(1).find(|&node| !stage.is_group(node));
    is_centred || stage.is_modal(overlay.node) || anchor.is_none_or(|it| visible_bounds(stage, it).is_some())
}

impl Driver {
    /// The overlay that Tab and the arrow keys stay inside.
    pub(super) fn focus_trap(&self) -> Option<NodeId> {
        let stage = self.stage();
        let is_popup = |&node: &NodeId| stage.handle(node).is_some_and(|handle| is_popup(&stage, handle));
        self.focused().and_then(|focus| stage.lineage(focus.node).find(is_popup)).or(stage.top_modal())
    }

    fn topmost_first(&self) -> Vec<Handle> {
        self.state().popups.iter().rev().map(|popup| popup.overlay).collect()
    }

    fn ask_to_close(&self, overlays: &[Handle]) -> mlua::Result<bool> {
        overlays.iter().try_for_each(|&overlay| self.send(overlay, Event::Dismiss, ()).map(drop))?;
        Ok(!overlays.is_empty())
    }

    /// Asks the popups that `inside` is not in to close, from the top down as far as a modal one; with no node,
    /// as for Escape, only the topmost. Says whether there was any.
    pub(super) fn dismiss(&self, inside: Option<NodeId>) -> mlua::Result<bool> {
        let (stage, popups) = (self.stage(), self.topmost_first().into_iter());
        let mut outside: Vec<Handle> =
            popups.take_while(|it| inside.is_none_or(|node| !stage.contains(it.node, node))).collect();
        let last = outside.iter().position(|popup| inside.is_none() || stage.is_modal(popup.node));
        outside.truncate(last.map_or(usize::MAX, |last| last + 1));
        drop(stage);
        self.ask_to_close(&outside)
    }

    /// Asks the menus at the top to close, since the arrow keys walk a menu and Tab leaves it.
    pub(super) fn dismiss_menus(&self) -> mlua::Result<bool> {
        let is_menu = |&overlay: &Handle| {
            let stage = self.stage();
            let role = stage.resolve(overlay).and_then(|it| it.text(ROLE));
            matches!(role, Some("menu" | "listbox")) && !stage.is_modal(overlay.node)
        };
        self.ask_to_close(&self.topmost_first().into_iter().take_while(is_menu).collect::<Vec<_>>())
    }

    /// Asks those whose anchors have just been scrolled out of view to close.
    pub(crate) fn dismiss_scrolled_away(&self) -> mlua::Result<()> {
        let (stage, mut away) = (self.stage(), Vec::new());
        for popup in self.state().popups.iter_mut().rev().filter(|it| is_popup(&stage, it.overlay)) {
            let is_seen = is_anchor_seen(&stage, popup.overlay);
            if std::mem::replace(&mut popup.is_anchor_seen, is_seen) != is_seen {
                popup.opener.is_scrolled_away = !is_seen;
                away.extend((!is_seen).then_some(popup.overlay));
            }
        }
        drop(stage);
        self.ask_to_close(&away).map(drop)
    }

    /// Notes the popups that have opened and closed. If one has taken focus with it, says where that goes back to.
    pub(super) fn update_popups(&self) -> Result<Option<Opener>, Exceeded> {
        let (stage, state) = (self.stage(), &mut *self.state());
        stage.budget.charge((state.popups.len() + stage.scene.overlays().len()) as u64)?;
        let can_focus = |node: Option<Handle>| node.is_some_and(|it| is_reachable(&stage, it));
        let mut back_to = None::<Opener>;
        for closed in state.popups.iter().rev().filter(|it| !is_popup(&stage, it.overlay)) {
            if !can_focus(back_to.as_ref().map_or(state.focus, |it| it.node)) && closed.opener.node.is_some()
            {
                back_to = Some(closed.opener.clone());
            }
        }
        state.popups.retain(|it| is_popup(&stage, it.overlay));

        let here = Opener {
            node: state.focus.or(state.lost_focus),
            bounds: state.focus_bounds,
            spot: state.focus_spot.clone(),
            is_scrolled_away: false,
        };
        let known: FxHashSet<NodeId> = state.popups.iter().map(|popup| popup.overlay.node).collect();
        let unknown = stage.scene.overlays().iter().filter(|node| !known.contains(node));
        for overlay in unknown.filter_map(|&node| stage.handle(node)).filter(|&it| is_popup(&stage, it)) {
            let is_anchor_seen = is_anchor_seen(&stage, overlay);
            let opener = back_to.as_ref().unwrap_or(&here).clone();
            state.popups.push(Popup { overlay, opener, is_anchor_seen });
        }
        let opened = state.popups[known.len()..].last().map(|popup| popup.overlay.node);
        drop(stage);
        opened.map(|overlay| self.stage_mut().renew_autofocus(overlay)).transpose()?;
        Ok(back_to)
    }
}
