//! Reads a script's stack. A frame counts only if its chunk came through `load`, which is what hides
//! Rust functions and trusted chunks.

use mlua::{LuaString, Thread};

use super::{Frame, Place, clip};
use crate::Sandbox;

/// The most frames that an error keeps.
const FRAMES: usize = 32;
const NAME_BYTES: usize = 80;

impl Sandbox {
    /// The script frames of the running coroutine, innermost first.
    pub(crate) fn frames(&self) -> impl Iterator<Item = Frame> {
        let read = |debug: &mlua::debug::Debug| {
            let name = debug.names().name.unwrap_or_default();
            self.frame(&debug.source().short_src?, debug.current_line()?, name.as_bytes())
        };
        (0..).map_while(move |level| self.lua.inspect_stack(level, read)).flatten()
    }

    /// The script frames of a waiting or failed coroutine, innermost first.
    fn frames_of(&self, thread: &Thread) -> impl Iterator<Item = Frame> {
        let read = move |level: usize| {
            let (label, line, name): (LuaString, isize, LuaString) =
                self.state.builtins.debug_info.call((thread, level, "sln")).ok()?;
            let line = usize::try_from(line).ok();
            Some(line.and_then(|line| self.frame(&label.to_string_lossy(), line, &name.as_bytes())))
        };
        (0..).map_while(read).flatten()
    }

    /// The script frames in a traceback that mlua wrote: one `label:line: in function 'name'` a line.
    pub(super) fn frames_in(&self, traceback: &str) -> Vec<Frame> {
        let read = |line: &str| {
            let (label, line, rest) = self.split_place(line.strip_prefix('\t')?)?;
            let name = rest.strip_prefix("in function '").and_then(|name| name.strip_suffix('\''));
            self.frame(label, line as usize, name.unwrap_or_default().as_bytes())
        };
        traceback.lines().filter_map(read).take(FRAMES).collect()
    }

    fn frame(&self, label: &str, line: usize, name: &[u8]) -> Option<Frame> {
        Some(Frame {
            file: self.state.sources.name(label)?,
            line: line.try_into().ok()?,
            function: (!name.is_empty()).then(|| clip(name, NAME_BYTES)),
        })
    }

    /// The stack of `thread`, or of the running coroutine.
    pub(crate) fn stack(&self, thread: Option<&Thread>) -> Vec<Frame> {
        match thread {
            Some(thread) => self.frames_of(thread).take(FRAMES).collect(),
            None => self.frames().take(FRAMES).collect(),
        }
    }

    /// The place of the innermost of `frames`.
    pub(crate) fn place_of(&self, frames: Vec<Frame>) -> Place {
        let place = frames.first().map(|frame| self.state.sources.place(&frame.file, frame.line));
        Place { frames, ..place.unwrap_or_default() }
    }

    /// Splits off the `label:line: ` that Luau puts before a message, if the label is one of our chunks'.
    pub(super) fn split_place<'a>(&self, text: &'a str) -> Option<(&'a str, u32, &'a str)> {
        text.match_indices(": ").take(8).find_map(|(end, _)| {
            let (label, line) = text[..end].rsplit_once(':')?;
            let ours = label.starts_with(crate::trusted::LABEL) || self.state.sources.name(label).is_some();
            Some((label, line.parse().ok()?, &text[end + 2..])).filter(|_| ours)
        })
    }
}
