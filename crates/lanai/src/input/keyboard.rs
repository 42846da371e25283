//! Routes a key: to the focused node, up through its ancestors, to shortcuts, and then to what keys do by default.

use lanai_scene::{NodeId, TextSelect};
use mlua::ExternalResult;

use super::arrows::{Direction, Landing};
use super::steps::Step;
use super::targets::still_active;
use super::{Driver, Key};
use crate::element::Element;
use crate::props::Event;
use crate::stage::{Handle, Instance, Tier};

/// How far an arrow key scrolls when focus has nowhere to go, in pixels.
const LINE: f64 = 40.0;
/// How much of its height a scroll moves by for a page.
const PAGE: f64 = 0.9;

/// A host sends one keystroke as a physical key, a key and its text. This is what each leaves for the next.
#[derive(Default)]
pub(super) enum Keystroke {
    #[default]
    Over,
    Pressed(String),
    /// A handler has stopped the physical key.
    Stopped,
    /// The key has been used, so its text must not be typed.
    Used,
}

impl Driver {
    /// The nodes that keys bubble through: from focus, or else from the top dialog or the script's root.
    pub(crate) fn key_path(&self) -> Vec<Handle> {
        let stage = self.stage();
        let target = self.focused().map(|it| it.node).or(stage.top_modal()).or_else(|| stage.root_box());
        let nodes =
            target.into_iter().flat_map(|target| stage.lineage_to(target, |node| stage.is_modal(node)));
        still_active(&stage, &nodes.filter_map(|node| stage.handle(node)).collect::<Vec<_>>()).to_vec()
    }

    /// What a key that comes now will count as.
    pub(crate) fn as_pressed(&self, key: &Key) -> Key {
        match &self.state().keystroke {
            Keystroke::Pressed(code) => key.with_latin_letter(code, self.kernel.is_mac.get()),
            _ => key.clone(),
        }
    }

    /// `code` is that of the physical key, if the host has sent one.
    pub(super) fn key(&self, key: &Key, code: Option<&str>) -> mlua::Result<bool> {
        let (focus, name) = (self.focused(), key.to_string());
        if key.name == "Escape" && self.cancel_drag()? {
            return Ok(true);
        }
        self.show_active_descendant();
        let is_trapped = self.stage().top_modal().is_some();
        let input = focus.filter(|focus| self.stage().editor(focus.node).is_some());
        let used = || {
            self.state().keystroke = if key.may_type() { Keystroke::Used } else { Keystroke::Over };
            Ok(true)
        };
        for handle in self.key_path() {
            if self.stage().is_disabled(handle.node) {
                continue;
            }
            if self.send_as(handle, Event::Key, Tier::Own, &*name)?
                || self.send_as(handle, Event::Key, Tier::Skin, &*name)?
            {
                return used();
            }
            // What an input uses is no shortcut for its ancestors.
            if Some(handle) == input && self.edit_by_key(handle, key)? {
                return Ok(true);
            }
        }
        let unshifted = code.and_then(|code| key.unshifted(code));
        if self.run_shortcut(&name)?
            || unshifted.map_or(Ok(false), |it| self.run_shortcut(&it.to_string()))?
        {
            return used();
        }
        self.then(Step::Key(key.clone(), focus));
        Ok(is_trapped)
    }

    fn run_shortcut(&self, name: &str) -> mlua::Result<bool> {
        if !self.kernel.has_loaded("shortcuts") {
            return Ok(false);
        }
        self.note_handlers_ran();
        let root = self.stage().root_id();
        self.call("shortcuts", "run", (root, name))
    }

    pub(super) fn key_by_default(&self, key: &Key, focus: Option<Handle>) -> mlua::Result<bool> {
        let (name, mut is_taken) = (key.to_string(), false);
        let step = match &*name {
            "Tab" | "Shift+Tab" => {
                is_taken = self.dismiss_menus()?;
                Step::Tab { backwards: key.modifiers.shift }
            }
            "Escape" => return self.dismiss(None),
            "Enter" | "Space" => {
                let has_clicked = focus.map_or(Ok(false), |focus| self.activate(focus))?;
                // The click may have put focus in an input, which must not get the space.
                if has_clicked && name == "Space" {
                    self.state().keystroke = Keystroke::Used;
                }
                return Ok(has_clicked);
            }
            "Ctrl+C" | "Meta+C" | "Ctrl+Insert" => return self.copy_selected_text(),
            "Ctrl+A" | "Meta+A" => return self.select_text(TextSelect::All),
            "ContextMenu" | "Shift+F10" => return self.ask_for_menu_by_key(&self.key_path()),
            "PageUp" => return self.page(focus, -PAGE, Landing::Nearest),
            "PageDown" => return self.page(focus, PAGE, Landing::Nearest),
            "Home" | "Ctrl+Home" => return self.page(focus, f64::NEG_INFINITY, Landing::First),
            "End" | "Ctrl+End" => return self.page(focus, f64::INFINITY, Landing::Last),
            "ArrowUp" => Step::Arrow(Direction::Up),
            "ArrowRight" => Step::Arrow(Direction::Right),
            "ArrowDown" => Step::Arrow(Direction::Down),
            "ArrowLeft" => Step::Arrow(Direction::Left),
            _ => return Ok(false),
        };
        self.return_to_focused_row()?;
        self.then(step);
        Ok(is_taken)
    }

    /// Goes back to a focused row that a list has scrolled away from, since its neighbours are not mounted.
    fn return_to_focused_row(&self) -> mlua::Result<()> {
        let (stage, Some(focus)) = (self.stage(), self.focused()) else { return Ok(()) };
        let list = stage.containers(focus.node).skip(1).find(|&node| self.list_id(node).is_some());
        let both = list.and_then(|list| stage.scene.bounds(list)).zip(stage.scene.bounds(focus.node));
        drop(stage);
        if both.is_some_and(|(list, row)| !list.intersects(row)) { self.reveal(focus.node) } else { Ok(()) }
    }

    /// Scrolls by so many viewports, and has focus follow.
    fn page(&self, focus: Option<Handle>, pages: f64, landing: Landing) -> mlua::Result<bool> {
        let Some(origin) = self.scroll_origin(focus)? else { return Ok(false) };
        let was_at = self.state().focus_bounds;
        let moved = self.scroll_from(origin, |[_, height]| [0.0, pages * height.max(1.0)])?;
        self.then(Step::Land { scroll: moved.unwrap_or(origin), landing, was_at });
        Ok(moved.is_some())
    }

    /// Moves focus or, if it has nowhere to go, scrolls.
    pub(super) fn arrow(&self, direction: Direction) -> mlua::Result<bool> {
        if self.focus_by_key(self.stop_towards(direction).into_lua_err()?)? {
            return Ok(true);
        }
        let Some(origin) = self.scroll_origin(self.focused())? else { return Ok(false) };
        Ok(self.scroll_from(origin, |_| direction.unit().map(|sign| f64::from(sign) * LINE))?.is_some())
    }

    /// Keys scroll what is around the focused node, or else the first scroll that there is.
    pub(super) fn scroll_origin(&self, focus: Option<Handle>) -> mlua::Result<Option<NodeId>> {
        let stage = self.stage();
        let is_scroll = |node: &NodeId| stage.scene.scroll_state(*node).is_some();
        match focus.and_then(|focus| stage.containers(focus.node).find(is_scroll)) {
            None => self.first_scroll(stage.top_modal()).into_lua_err(),
            around => Ok(around),
        }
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
