//! `print` and `warn`: a bounded flow of lines to the host's sink.

use std::cell::Cell;
use std::io::Write;

use mlua::{ExternalResult, Lua, MultiValue, Table};

use crate::error::clip;
use crate::{Sandbox, printable};

/// What a line costs on top of its text, since a sink that keeps lines pays for each.
const LINE_BYTES: usize = 32;

/// Which function wrote a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// `print`.
    Print,
    /// `warn`, or the sandbox itself.
    Warn,
}

type Sink = Box<dyn Fn(Level, &str)>;

pub(crate) struct Log {
    pub sink: Sink,
    pub limit: usize,
    /// Bytes that this entry may still write; `None` once it was told that there are none.
    left: Cell<Option<usize>>,
}

impl Default for Log {
    fn default() -> Self {
        let sink = |_, line: &str| drop(writeln!(std::io::stderr(), "{}", printable(line)));
        Self { sink: Box::new(sink), limit: 1 << 20, left: Cell::new(None) }
    }
}

impl Log {
    pub(crate) fn refill(&self) {
        self.left.set(Some(self.limit));
    }
}

pub(crate) fn install(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    [("print", Level::Print), ("warn", Level::Warn)].into_iter().try_for_each(|(name, level)| {
        globals
            .raw_set(name, lua.create_function(move |lua, values| write(&Sandbox::of(lua), level, values))?)
    })
}

fn write(sandbox: &Sandbox, level: Level, values: MultiValue) -> mlua::Result<()> {
    let log = &sandbox.state.log;
    let mut line = String::new();
    // A `__tostring` may print in turn, so unfinished lines can pile up.
    let mut held = sandbox.budget().lease(0).into_lua_err()?;
    for (index, value) in values.iter().enumerate() {
        let text = sandbox.tostring(value)?;
        let text = text.as_bytes();
        let room = log.left.get().unwrap_or(0).saturating_sub(line.len());
        let bytes = text.len().min(room);
        sandbox.budget().charge(1 + bytes as u64 / 64).into_lua_err()?;
        held.resize(line.len() + bytes).into_lua_err()?;
        if room > 0 {
            line.extend((index > 0).then_some('\t'));
            line.push_str(&clip(&text, room));
        }
    }
    let Some(left) = log.left.get() else { return Ok(()) };
    log.left.set(left.checked_sub(line.len() + LINE_BYTES));
    (log.sink)(level, &line);
    if log.left.get().is_none() {
        (log.sink)(
            Level::Warn,
            &format!("the script printed more than {} bytes: the rest is dropped", log.limit),
        );
    }
    Ok(())
}
