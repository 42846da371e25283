//! Which nodes an input is for.

use cursor_icon::CursorIcon;
use lanai_scene::NodeId;

use super::Driver;
use crate::element::Elements;
use crate::props::{Event, PropId};
use crate::stage::{Handle, Instance, Stage};

const CURSOR: PropId = PropId::named("cursor");
const AUTOFOCUS: PropId = PropId::named("autofocus");

const POINTER_EVENTS: [Event; 7] =
    [Event::Click, Event::DoubleClick, Event::Hover, Event::Wheel, Event::Drag, Event::Drop, Event::Payload];

impl Instance {
    /// Whether Tab and the arrow keys stop at it.
    pub(crate) fn is_tab_stop(&self) -> bool {
        Elements::CONTROLS.has(self.element)
            || [Event::Click, Event::Focus, Event::Blur].iter().any(|&it| self.listens(it))
    }

    /// Whether a press gives it focus.
    pub(crate) fn is_focusable(&self) -> bool {
        self.is_tab_stop() || self.listens(Event::Key) || self.flag(AUTOFOCUS)
    }
}

/// Whether a node is mounted, enabled, and not behind a modal overlay.
pub(crate) fn is_reachable(stage: &Stage, handle: Handle) -> bool {
    stage.resolve(handle).is_some()
        && !stage.is_disabled(handle.node)
        && stage.top_modal().is_none_or(|modal| stage.contains(modal, handle.node))
}

/// The node under a point, unless that is only the dimmed area around a modal overlay.
pub(super) fn node_at(stage: &Stage, [x, y]: [f32; 2]) -> Option<NodeId> {
    let is_scrim =
        |node| stage.is_modal(node) && !stage.scene.bounds(node).is_some_and(|it| it.contains(x, y));
    stage.scene.hit(x, y).filter(|&node| !is_scrim(node))
}

/// The path of the node under a point, less what is disabled.
pub(super) fn path_at(stage: &Stage, point: [f32; 2]) -> Vec<Handle> {
    let mut path = node_at(stage, point).map_or_else(Vec::new, |node| stage.path(node));
    let disabled = path.partition_point(|handle| stage.is_disabled(handle.node));
    path.drain(..disabled);
    path
}

/// Whether the pointer at a point is the interface's business, rather than that of what is behind it.
pub(super) fn takes_pointer_at(stage: &Stage, [x, y]: [f32; 2]) -> bool {
    let listens = |it: &Instance| {
        Elements::CONTROLS.has(it.element) || POINTER_EVENTS.iter().any(|&event| it.listens(event))
    };
    stage.scene.hit(x, y).is_some_and(|hit| {
        stage.is_modal(hit)
            || stage.scene.grab_bar(hit, x, y).is_some()
            || stage
                .containers(hit)
                .any(|node| stage.scene.has_background(node) || stage.instance(node).is_some_and(listens))
    })
}

impl Driver {
    pub(crate) fn cursor(&self) -> CursorIcon {
        let stage = self.stage();
        let name = self.state().hovered.iter().find_map(|&handle| stage.resolve(handle)?.text(CURSOR));
        name.and_then(|name| name.parse().ok()).unwrap_or_default()
    }
}
