//! The presses of the pointer's other buttons and of further fingers, and context menus.

use super::targets::{listens, node_at, path_at, still_active};
use super::{Button, Driver, Interaction};
use crate::props::Event;
use crate::stage::{Handle, Tier};

/// More are ignored.
const MAX_PRESSES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Button(Button),
    Finger(u64),
}

pub(super) struct OtherPress {
    source: Source,
    path: Vec<Handle>,
    point: [f32; 2],
}

impl Source {
    fn name(self) -> &'static str {
        match self {
            Self::Button(Button::Secondary) => "secondary",
            Self::Button(Button::Middle) => "middle",
            _ => "primary",
        }
    }
}

impl Interaction {
    pub(super) fn has_press(&self, source: Source) -> bool {
        self.other_presses.iter().any(|press| press.source == source)
    }

    pub(super) fn paths_of_other_buttons(&self) -> impl Iterator<Item = &Vec<Handle>> {
        self.other_presses.iter().filter(|it| matches!(it.source, Source::Button(_))).map(|it| &it.path)
    }
}

impl Driver {
    /// Says whether the press closed anything.
    pub(super) fn other_button_down(&self, button: Button, point: [f32; 2]) -> mlua::Result<bool> {
        let (hit, path) = (node_at(&self.stage(), point), path_at(&self.stage(), point));
        let has_dismissed = self.dismiss(hit)?;
        if button != Button::Other {
            self.begin_other_press(Source::Button(button), path.clone(), point)?;
        }
        if button == Button::Secondary && self.ask_for_menu(&path, point)? {
            // The menu takes focus because of the pointer, so it needs no ring.
            self.state().focus_is_quiet = true;
        }
        Ok(has_dismissed)
    }

    pub(super) fn begin_other_press(
        &self,
        source: Source,
        path: Vec<Handle>,
        point: [f32; 2],
    ) -> mlua::Result<()> {
        self.end_other_press(source, None, false)?;
        if path.is_empty() || self.state().other_presses.len() == MAX_PRESSES {
            return Ok(());
        }
        self.state().other_presses.push(OtherPress { source, path: path.clone(), point });
        if let Source::Finger(_) = source {
            self.set_pressed(&path, true)?;
        }
        // A control's own behaviour is for the pointer's primary button alone.
        for handle in path {
            let [x, y] = self.stage().scene.to_local(handle.node, point[0], point[1]);
            if self.send_as(handle, Event::Press, Tier::Own, (x, y, source.name()))? {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn move_other_press(&self, source: Source, point: [f32; 2]) -> mlua::Result<()> {
        let mut state = self.state();
        let Some(press) = state.other_presses.iter_mut().find(|it| it.source == source) else {
            return Ok(());
        };
        press.point = point;
        let path = still_active(&self.stage(), &press.path).to_vec();
        drop(state);
        self.bubble(&path, Event::Move, point, |x, y| (x, y)).map(drop)
    }

    /// Ends a press at a point, or where it last was.
    pub(super) fn end_other_press(
        &self,
        source: Source,
        point: Option<[f32; 2]>,
        clicks: bool,
    ) -> mlua::Result<()> {
        let press = self.state().other_presses.extract_if(.., |it| it.source == source).next();
        let Some(OtherPress { path, point: last, .. }) = press else { return Ok(()) };
        let point = point.unwrap_or(last);
        let mut under = if clicks { path_at(&self.stage(), point) } else { Vec::new() };
        under.retain(|handle| path.contains(handle));
        if let Source::Finger(_) = source {
            let still_pressed = self.pressed_path();
            self.set_pressed(
                &path.iter().copied().filter(|it| !still_pressed.contains(it)).collect::<Vec<_>>(),
                false,
            )?;
        }
        self.bubble(&path, Event::Release, point, |x, y| (x, y, source.name()))?;
        self.bubble(&under, Event::Click, point, |x, y| (x, y)).map(drop)
    }

    pub(super) fn end_other_presses(&self) -> mlua::Result<()> {
        let sources: Vec<Source> = self.state().other_presses.iter().map(|press| press.source).collect();
        sources.into_iter().try_for_each(|source| self.end_other_press(source, None, false))
    }

    /// Says whether any of the nodes has a context menu.
    pub(super) fn ask_for_menu(&self, path: &[Handle], point: [f32; 2]) -> mlua::Result<bool> {
        let has_menu = path.iter().any(|&handle| listens(&self.stage(), handle, Event::ContextMenu));
        let is_focusable =
            |&handle: &Handle| self.stage().resolve(handle).is_some_and(|it| it.is_focusable());
        // The menu gives focus back to what it is about.
        if has_menu && path.iter().find(|it| is_focusable(it)).is_some_and(|&it| self.focused() != Some(it)) {
            self.focus_by_pointer(path)?;
        }
        self.bubble(path, Event::ContextMenu, point, |x, y| (x, y)).map(|_| has_menu)
    }

    /// Asks for a context menu in the middle of the first of the nodes that has a box.
    pub(crate) fn ask_for_menu_by_key(&self, path: &[Handle]) -> mlua::Result<bool> {
        let path: Vec<Handle> =
            path.iter().copied().filter(|it| !self.stage().is_disabled(it.node)).collect();
        let Some(bounds) = path.iter().find_map(|it| self.stage().scene.bounds(it.node)) else {
            return Ok(false);
        };
        self.ask_for_menu(&path, [bounds.x + bounds.w / 2.0, bounds.y + bounds.h / 2.0])
    }
}
