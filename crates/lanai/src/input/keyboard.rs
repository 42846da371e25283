//! Routes a key: to the focused node, up through its ancestors, and then to what keys do by default.

use lanai_scene::NodeId;

use super::navigation::Direction;
use super::steps::Step;
use super::{Driver, Key};
use crate::element::Element;
use crate::props::Event;
use crate::stage::{Handle, Instance, Tier};

/// How far an arrow key scrolls when focus has nowhere to go, in pixels.
const LINE: f64 = 40.0;
/// How much of its height a scroll moves by for a page.
const PAGE: f64 = 0.9;

impl Driver {
    pub(super) fn key(&self, key: &Key) -> mlua::Result<bool> {
        let stage = self.stage();
        let focus = self.focused();
        let Some(target) = focus.map(|it| it.node).or(stage.top_modal()).or(stage.root_box()) else {
            return Ok(false);
        };
        let path: Vec<Handle> = stage
            .lineage_to(target, |node| stage.is_modal(node))
            .filter_map(|node| stage.handle(node))
            .collect();
        let (is_trapped, is_editing) = (stage.top_modal().is_some(), stage.editor(target).is_some());
        drop(stage);

        let name = key.to_string();
        for &handle in &path {
            if self.stage().is_disabled(handle.node) {
                continue;
            }
            if self.send_as(handle, Event::Key, Tier::Own, &*name)?
                || self.send_as(handle, Event::Key, Tier::Skin, &*name)?
            {
                self.state().swallows_text = key.typed().is_some();
                return Ok(true);
            }
            // What an input uses is no shortcut for its ancestors.
            if Some(handle) == focus && is_editing && self.edit_by_key(handle, key)? {
                return Ok(true);
            }
        }
        self.then(Step::Key(key.clone(), focus));
        Ok(is_trapped)
    }

    pub(super) fn key_by_default(&self, key: &Key, focus: Option<Handle>) -> mlua::Result<bool> {
        let name = key.to_string();
        let scroll = |distance: &dyn Fn([f64; 2]) -> [f64; 2]| match self.scroll_origin(focus) {
            Some(node) => self.scroll_from(node, distance),
            None => Ok(false),
        };
        let step = match &*name {
            "Tab" | "Shift+Tab" => Step::Tab { backwards: key.modifiers.shift },
            "Escape" => return self.dismiss(None),
            "Enter" | "Space" => {
                let has_clicked = focus.map_or(Ok(false), |focus| self.activate(focus))?;
                // The click may have put focus in an input, which must not get the space.
                self.state().swallows_text = has_clicked && name == "Space";
                return Ok(has_clicked);
            }
            "PageUp" => return scroll(&|[_, height]| [0.0, -PAGE * height]),
            "PageDown" => return scroll(&|[_, height]| [0.0, PAGE * height]),
            "Home" => return scroll(&|_| [0.0, f64::MIN]),
            "End" => return scroll(&|_| [0.0, f64::MAX]),
            "ArrowLeft" => Step::Arrow(Direction([-1.0, 0.0])),
            "ArrowRight" => Step::Arrow(Direction([1.0, 0.0])),
            "ArrowUp" => Step::Arrow(Direction([0.0, -1.0])),
            "ArrowDown" => Step::Arrow(Direction([0.0, 1.0])),
            _ => return Ok(false),
        };
        self.return_to_focused_row()?;
        self.then(step);
        Ok(false)
    }

    /// Moves focus or, if it has nowhere to go, scrolls.
    pub(super) fn arrow(&self, direction: Direction) -> mlua::Result<bool> {
        if self.focus_towards(direction)? {
            return Ok(true);
        }
        let line = |_| direction.0.map(|sign| f64::from(sign) * LINE);
        self.scroll_origin(self.focused()).map_or(Ok(false), |node| self.scroll_from(node, line))
    }

    /// Keys scroll what is around the focused node, or else the first scroll that there is.
    fn scroll_origin(&self, focus: Option<Handle>) -> Option<NodeId> {
        let stage = self.stage();
        let is_scroll = |node: &NodeId| stage.scene.scroll_state(*node).is_some();
        let around = focus.and_then(|focus| stage.containers(focus.node).find(is_scroll));
        around.or_else(|| stage.scene.descendants(stage.top_modal()).find(is_scroll))
    }

    /// Clicks a node in its middle, with no pointer.
    pub(crate) fn activate(&self, handle: Handle) -> mlua::Result<bool> {
        let stage = self.stage();
        let is_clickable = |it: &Instance| it.listens(Event::Click) || it.element == Element::Button;
        let bounds =
            stage.scene.bounds(handle.node).filter(|_| stage.resolve(handle).is_some_and(is_clickable));
        let Some(bounds) = bounds.filter(|_| !stage.is_disabled(handle.node)) else { return Ok(false) };
        let path = stage.path(handle.node);
        drop(stage);
        self.bubble(&path, Event::Click, [bounds.x + bounds.w / 2.0, bounds.y + bounds.h / 2.0], |x, y| {
            (x, y)
        })
        .map(|_| true)
    }
}
