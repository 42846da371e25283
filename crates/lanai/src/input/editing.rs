//! Maps keys, typed text and the pointer to an input's editor.

use std::hash::BuildHasher;

use lanai_scene::Rect;
use lanai_scene::text::{Command, Motion};
use mlua::ExternalResult;
use rustc_hash::FxBuildHasher;

use super::{Driver, Key, Modifiers};
use crate::props::{Event, PropId};
use crate::stage::Handle;

const READ_ONLY: PropId = PropId::named("read_only");

fn motion(key: &Key, is_multiline: bool) -> Option<Motion> {
    let Modifiers { ctrl, alt, meta, .. } = key.modifiers;
    Some(match &*key.name {
        "ArrowLeft" if meta => Motion::LineStart,
        "ArrowRight" if meta => Motion::LineEnd,
        "ArrowLeft" if ctrl || alt => Motion::WordLeft,
        "ArrowRight" if ctrl || alt => Motion::WordRight,
        "ArrowLeft" => Motion::Left,
        "ArrowRight" => Motion::Right,
        "Home" if ctrl => Motion::TextStart,
        "End" if ctrl => Motion::TextEnd,
        "Home" => Motion::LineStart,
        "End" => Motion::LineEnd,
        "ArrowUp" if meta => Motion::TextStart,
        "ArrowDown" if meta => Motion::TextEnd,
        _ if !is_multiline => return None,
        "ArrowUp" => Motion::Up,
        "ArrowDown" => Motion::Down,
        "PageUp" => Motion::PageUp,
        "PageDown" => Motion::PageDown,
        _ => return None,
    })
}

/// A key's name, and whether it is a command. The older keys for the clipboard stand for the usual ones.
fn editing_key(key: &Key) -> (&str, bool) {
    let Modifiers { ctrl, alt, shift, meta } = key.modifiers;
    match (&*key.name, ctrl, shift) {
        ("Insert", false, true) | ("Paste", ..) => ("V", true),
        ("Insert", true, false) | ("Copy", ..) => ("C", true),
        ("Cut", ..) => ("X", true),
        // Ctrl with Alt is how some keyboards type characters.
        (name, ..) => (name, (ctrl && !alt) || meta),
    }
}

/// Stands for a text in comparisons.
pub(crate) fn fingerprint(text: &str) -> u64 {
    FxBuildHasher.hash_one(text)
}

impl Driver {
    fn focused_input(&self) -> Option<Handle> {
        self.focused().filter(|focus| self.stage().editor(focus.node).is_some())
    }

    /// Whether the focused input hides its text.
    pub(crate) fn is_typing_password(&self) -> bool {
        self.focused()
            .is_some_and(|it| self.stage().editor(it.node).is_some_and(|editor| editor.is_password()))
    }

    /// Where the caret is in the viewport, while an input has focus.
    pub(crate) fn caret(&self) -> Option<Rect> {
        let node = self.focused_input()?.node;
        self.stage().caret(node)
    }

    /// Gives an input a command, and tells the script if its text or selection has changed.
    pub(crate) fn edit(&self, input: Handle, command: Command) -> mlua::Result<()> {
        self.apply(input, command)?;
        let id = self.stage().resolve(input).map(|_| self.stage().id_of(input.node));
        if id.is_some() && self.kernel.has_loaded("input_selection") {
            self.note_handlers_ran();
            self.call::<()>("input_selection", "edited", id)?;
        }
        Ok(())
    }

    fn apply(&self, input: Handle, command: Command) -> mlua::Result<()> {
        let mut stage = self.stage_mut();
        let Some(is_read_only) = stage.resolve(input).map(|it| it.flag(READ_ONLY)) else { return Ok(()) };
        stage.scene.edit(input.node, |editor| editor.set_read_only(is_read_only));
        let is_first = !self.state().typed_in.iter().any(|(known, _)| *known == input);
        let before = stage.editor(input.node).filter(|_| is_first);
        let before = before.map(|editor| fingerprint(editor.text()));
        if stage.edit(input.node, |editor| editor.apply(command)).into_lua_err()? != Some(true) {
            return Ok(());
        }
        if let Some(before) = before {
            let typed_in = &mut self.state().typed_in;
            typed_in.retain(|(known, _)| stage.resolve(*known).is_some());
            typed_in.push((input, before));
        }
        let lua = self.sandbox.lua();
        let text = stage.editor(input.node).map(|editor| lua.create_string(editor.text())).transpose()?;
        drop(stage);
        self.send(input, Event::Set, text).map(drop)
    }

    /// Types over all of an input's text.
    pub(crate) fn retype(&self, input: Handle, text: &str) -> mlua::Result<()> {
        self.edit(input, Command::SelectAll)?;
        self.edit(input, Command::Insert(text))
    }

    pub(super) fn edit_at(
        &self,
        input: Handle,
        [x, y]: [f32; 2],
        command: impl Fn(f32, f32) -> Command<'static>,
    ) -> mlua::Result<()> {
        let [x, y] = self.stage().scene.to_local(input.node, x, y);
        let content = self.stage().scene.content_box(input.node).unwrap_or_default();
        self.edit(input, command(x - content.x, y - content.y))
    }

    /// Says whether the input had a use for the key.
    pub(super) fn edit_by_key(&self, input: Handle, key: &Key) -> mlua::Result<bool> {
        let selection = || self.stage().editor(input.node).map(|editor| editor.selection());
        let is_multiline = self.stage().editor(input.node).is_some_and(|editor| editor.is_multiline());
        let Modifiers { shift, meta, .. } = key.modifiers;
        if let Some(motion) = motion(key, is_multiline) {
            let before = selection();
            self.edit(input, if shift { Command::Extend(motion) } else { Command::Move(motion) })?;
            // A fresh press of an arrow at the text's edge leaves the input, so that a gamepad can.
            let may_leave =
                key.name.starts_with("Arrow") && key.modifiers == Modifiers::default() && !key.is_repeat;
            return Ok(!may_leave || selection() != before);
        }
        let pasted;
        let command = match editing_key(key) {
            ("Backspace" | "Delete", _) if meta => {
                if selection().is_some_and(|selection| selection.is_empty()) {
                    let edge = if key.name == "Delete" { Motion::LineEnd } else { Motion::LineStart };
                    self.edit(input, Command::Extend(edge))?;
                }
                if key.name == "Delete" { Command::DeleteForward } else { Command::DeleteBack }
            }
            ("Backspace", _) if key.is_shortcut() => Command::DeleteWordBack,
            ("Delete", _) if key.is_shortcut() => Command::DeleteWordForward,
            ("Backspace", _) => Command::DeleteBack,
            ("Delete", _) if shift && self.copy(input) => Command::Insert(""),
            ("Delete", _) => Command::DeleteForward,
            ("Enter", false) if is_multiline => Command::Insert("\n"),
            ("Enter", _) => return self.submit(input),
            ("A", true) => Command::SelectAll,
            ("Z", true) if !shift => Command::Undo,
            ("Z" | "Y", true) => Command::Redo,
            ("X", true) if self.copy(input) => Command::Insert(""),
            ("X", true) => return Ok(true),
            ("C", true) => return Ok(self.copy(input)),
            ("V", true) => {
                pasted = self.clipboard.borrow_mut().get().filter(|text| !text.is_empty());
                let Some(text) = &pasted else { return Ok(true) };
                Command::Insert(text)
            }
            _ => return Ok(key.typed().is_some()),
        };
        self.reveal(input.node)?;
        self.edit(input, command).map(|()| true)
    }

    fn copy(&self, input: Handle) -> bool {
        let stage = self.stage();
        let selected = stage
            .editor(input.node)
            .and_then(|editor| editor.selected_text())
            .filter(|text| !text.is_empty());
        selected.inspect(|text| self.clipboard.borrow_mut().set(text)).is_some()
    }

    /// With no `on_submit` to take it, Enter goes on to the input's ancestors.
    fn submit(&self, input: Handle) -> mlua::Result<bool> {
        let stage = self.stage();
        let text = stage.editor(input.node).map(|editor| editor.text().to_owned());
        let mut path = stage.path(input.node);
        path.retain(|&handle| stage.resolve(handle).is_some_and(|instance| instance.listens(Event::Submit)));
        drop(stage);
        self.bubble(&path, Event::Submit, [0.0; 2], |_, _| text.clone()).map(|_| !path.is_empty())
    }

    pub(super) fn type_text(&self, text: &str) -> mlua::Result<bool> {
        let Some(input) = self.focused_input() else { return Ok(false) };
        // Keys such as Enter and Backspace come with a control character, and have had their effect.
        if !text.chars().all(char::is_control) {
            self.reveal(input.node)?;
            self.edit(input, Command::Insert(text))?;
        }
        Ok(true)
    }

    pub(super) fn delete_surrounding(&self, before: usize, after: usize) -> mlua::Result<bool> {
        let Some(input) = self.focused_input() else { return Ok(false) };
        let stage = self.stage();
        let Some((text, kept)) = stage.editor(input.node).map(|it| (it.text(), it.selection())) else {
            return Ok(false);
        };
        let before: usize = text[..kept.start].chars().rev().take(before).map(char::len_utf8).sum();
        let after: usize = text[kept.end..].chars().take(after).map(char::len_utf8).sum();
        drop(stage);
        for gone in [kept.end..kept.end + after, kept.start - before..kept.start]
            .into_iter()
            .filter(|it| !it.is_empty())
        {
            self.edit(input, Command::Select { anchor: gone.start, focus: gone.end })?;
            self.edit(input, Command::Insert(""))?;
        }
        self.edit(input, Command::Select { anchor: kept.start - before, focus: kept.end - before })
            .map(|()| true)
    }

    pub(super) fn compose(&self, text: &str, caret: usize) -> mlua::Result<bool> {
        let Some(input) = self.focused_input() else { return Ok(false) };
        self.edit(input, Command::Compose { text, caret }).map(|()| true)
    }
}
