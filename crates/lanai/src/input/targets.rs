//! Which nodes an input is for.

use cursor_icon::CursorIcon;
use lanai_scene::{NodeId, Rect};

use super::Driver;
use crate::element::Elements;
use crate::props::{Event, PropId, Setting};
use crate::stage::{Handle, Instance, Stage};

const CURSOR: PropId = PropId::named("cursor");
const FOCUSABLE: PropId = PropId::named("focusable");
const AUTOFOCUS: PropId = PropId::named("autofocus");

pub(crate) const POINTER_EVENTS: &[Event] = {
    use Event::*;
    &[Click, DoubleClick, Hover, Wheel, Drag, Drop, Payload, Press, Release, Move, ContextMenu]
};

impl Instance {
    /// Whether Tab and the arrow keys stop at it.
    pub(crate) fn is_tab_stop(&self) -> bool {
        match self.setting(FOCUSABLE) {
            Some(&Setting::Flag(is_stop)) => is_stop,
            _ => self.is_control(),
        }
    }

    pub(crate) fn is_control(&self) -> bool {
        Elements::CONTROLS.has(self.element)
            || [Event::Click, Event::Focus, Event::Blur].iter().any(|&it| self.listens(it))
    }

    /// Whether a press gives it focus.
    pub(crate) fn is_focusable(&self) -> bool {
        self.is_control()
            || [Event::Key, Event::KeyDown, Event::KeyUp].iter().any(|&it| self.listens(it))
            || self.flag(FOCUSABLE)
            || self.flag(AUTOFOCUS)
    }
}

/// Whether a node takes no input, though it is mounted.
pub(super) fn is_inert(stage: &Stage, node: NodeId) -> bool {
    stage.is_disabled(node) || stage.scene.is_hidden(node)
}

/// Whether a node is mounted, not inert, and not behind a modal overlay.
pub(crate) fn is_reachable(stage: &Stage, handle: Handle) -> bool {
    stage.resolve(handle).is_some()
        && !is_inert(stage, handle.node)
        && stage.top_modal().is_none_or(|modal| stage.contains(modal, handle.node))
}

/// As much of a node as shows through some areas of the viewport, if any.
pub(super) fn bounds_within(
    stage: &Stage,
    node: NodeId,
    mut views: impl Iterator<Item = Rect>,
) -> Option<Rect> {
    views.try_fold(stage.scene.bounds(node)?, |seen, view| {
        view.intersects(seen).then(|| seen.intersection(view))
    })
}

/// As much of a node as the scrolls around it show, if any.
pub(crate) fn visible_bounds(stage: &Stage, node: NodeId) -> Option<Rect> {
    let scrolls = stage.containers(node).skip(1).filter(|&node| stage.scene.scroll_state(node).is_some());
    bounds_within(stage, node, scrolls.filter_map(|it| stage.in_viewport(it, stage.scene.window(it, node))))
}

pub(super) fn listens(stage: &Stage, handle: Handle, event: Event) -> bool {
    stage.resolve(handle).is_some_and(|instance| instance.listens(event))
}

/// The node under a point, unless that is only the dimmed area around a modal overlay.
pub(super) fn node_at(stage: &Stage, [x, y]: [f32; 2]) -> Option<NodeId> {
    let is_scrim =
        |node| stage.is_modal(node) && !stage.scene.bounds(node).is_some_and(|it| it.contains(x, y));
    stage.scene.hit(x, y).filter(|&node| !is_scrim(node))
}

/// The path of the node under a point, less what is disabled.
pub(super) fn path_at(stage: &Stage, point: [f32; 2]) -> Vec<Handle> {
    path_of(stage, node_at(stage, point))
}

pub(super) fn path_of(stage: &Stage, node: Option<NodeId>) -> Vec<Handle> {
    let mut path = node.map_or_else(Vec::new, |node| stage.path(node));
    let disabled = path.partition_point(|handle| stage.is_disabled(handle.node));
    path.drain(..disabled);
    path
}

/// A path that was stored earlier, less what has since been removed or has become inert.
pub(super) fn still_active<'a>(stage: &Stage, path: &'a [Handle]) -> &'a [Handle] {
    &path[path.partition_point(|&it| stage.resolve(it).is_none() || is_inert(stage, it.node))..]
}

/// Whether the pointer at a point is the interface's business, rather than that of what is behind it.
pub(super) fn takes_pointer_at(stage: &Stage, [x, y]: [f32; 2]) -> bool {
    let takes = |it: &Instance| {
        Elements::CONTROLS.has(it.element) || POINTER_EVENTS.iter().any(|&event| it.listens(event))
    };
    stage.scene.hit(x, y).is_some_and(|hit| {
        stage.is_modal(hit)
            || stage.scene.is_selectable(hit)
            || stage.scene.grab_bar(hit, x, y).is_some()
            || stage.containers(hit).any(|node| stage.scene.has_background(node))
            || stage.path(hit).into_iter().any(|it| stage.resolve(it).is_some_and(takes))
    })
}

impl Driver {
    pub(crate) fn cursor(&self) -> CursorIcon {
        let stage = self.stage();
        let name = self.state().hovered.iter().find_map(|&handle| stage.resolve(handle)?.text(CURSOR));
        let plain = if self.state().is_over_selectable { CursorIcon::Text } else { CursorIcon::Default };
        name.and_then(|name| name.parse().ok()).unwrap_or(plain)
    }
}

impl Driver {
    /// A guess at whether an input would be taken, which runs nothing of the script's.
    pub(crate) fn would_take(&self, input: &super::Input, pointer: [f32; 2]) -> bool {
        use super::Input::*;
        match input {
            PointerMoved { .. } | PointerDown(..) | PointerUp(_) | Wheel { .. } | Touch { .. } => {
                self.state().press.is_some() || takes_pointer_at(&self.stage(), pointer)
            }
            PointerLeft | Modifiers(_) | Cancel | Blur => false,
            _ => self.focused().is_some(),
        }
    }
}
