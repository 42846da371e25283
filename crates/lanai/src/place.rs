//! Where in a script a node was made, for errors that come long after its constructor has returned.

use std::cell::{Cell, RefCell};
use std::collections::hash_map::Entry;
use std::fmt;
use std::rc::Rc;

use mlua::{CallSite, Function, Lua};
use rustc_hash::FxHashMap;

/// How many frames of our own may lie above the script's.
const SEARCHED_FRAMES: u8 = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) file: Rc<str>,
    pub(crate) line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Whether a chunk's label is a script's, rather than Rust's or a trusted chunk's.
pub(crate) fn is_script(label: &str) -> bool {
    label != "[C]" && !label.starts_with("[built in]")
}

impl Place {
    /// Where a script's function was written.
    pub(crate) fn of_function(function: &Function) -> Option<Self> {
        let info = function.info();
        Some(Self { file: info.short_src.filter(|label| is_script(label))?.into(), line: info.line_defined? })
    }
}

/// An error that the sandbox will report at `place`.
pub(crate) fn error_at(place: Option<&Place>, message: impl fmt::Display) -> mlua::Error {
    mlua::Error::runtime(place.map_or_else(|| message.to_string(), |place| format!("{place}: {message}")))
}

/// Moves an error about a value to the place that gave the value.
pub(crate) fn relocate(error: mlua::Error, place: impl FnOnce() -> Option<Place>) -> mlua::Error {
    match error {
        mlua::Error::RuntimeError(message) => error_at(place().as_ref(), message),
        other => other,
    }
}

#[derive(Default)]
pub(crate) struct Places {
    records_all: Cell<bool>,
    /// By the hash of each one's name.
    files: RefCell<FxHashMap<u32, Rc<str>>>,
}

impl Places {
    /// Whether nodes that cannot fail later have their place recorded too.
    #[inline]
    pub(crate) fn records_all(&self) -> bool {
        self.records_all.get()
    }

    pub(crate) fn record_all(&self, on: bool) {
        self.records_all.set(on);
    }

    /// The line of the script that has called into Rust.
    #[inline]
    pub(crate) fn site(&self, lua: &Lua) -> Option<CallSite> {
        lua.call_site("=[built in]", SEARCHED_FRAMES)
    }

    /// Names the [site](Self::site) of the running call.
    pub(crate) fn of_site(&self, lua: &Lua, site: CallSite) -> Option<Place> {
        let mut files = self.files.borrow_mut();
        let file = match files.entry(site.chunk) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let name = |frame: &mlua::debug::Debug| {
                    frame.source().short_src.filter(|it| is_script(it)).map(Rc::from)
                };
                let levels = 1..=usize::from(SEARCHED_FRAMES);
                unknown.insert(levels.map_while(|level| lua.inspect_stack(level, name)).flatten().next()?)
            }
        };
        Some(Place { file: file.clone(), line: site.line as usize })
    }
}
