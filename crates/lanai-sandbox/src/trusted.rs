//! Luau that is part of the host: compiled once for the process, and hidden from scripts' errors.

use std::sync::OnceLock;

use mlua::chunk::Compiler;
use mlua::{FromLuaMulti, Function, IntoLuaMulti};

use crate::{Result, Sandbox};

/// How the label of every trusted chunk starts.
pub(crate) const LABEL: &str = "[built in] ";

/// A chunk of the host's own Luau, for a `static`. See [`Sandbox::load_trusted`].
#[derive(Debug)]
pub struct Trusted {
    name: &'static str,
    source: &'static str,
    bytecode: OnceLock<Vec<u8>>,
}

impl Trusted {
    /// Describes a chunk. It is compiled when it is first loaded.
    pub const fn new(name: &'static str, source: &'static str) -> Self {
        Self { name, source, bytecode: OnceLock::new() }
    }

    pub(crate) fn link(&self, sandbox: &Sandbox) -> mlua::Result<Function> {
        let label = format!("{LABEL}{}", self.name);
        let bytecode = self.bytecode.get_or_init(|| {
            // Level 1 keeps the names of functions, by which a host can tell its own apart.
            let compiler = Compiler::new().set_optimization_level(2).set_debug_level(1);
            compiler.compile(self.source).unwrap_or_else(|error| panic!("{label}: {error}"))
        });
        sandbox.link(&label, bytecode, &sandbox.state.builtins.constants, false)
    }
}

impl Sandbox {
    /// Runs a trusted chunk, and gives what it returns. Its globals are the constants. Its arguments are
    /// the scheduler's `runtime` table, which `docs/runtime.md` describes, and then `args`.
    ///
    /// # Panics
    /// If the chunk does not compile.
    pub fn load_trusted<R: FromLuaMulti>(&self, chunk: &Trusted, args: impl IntoLuaMulti) -> Result<R> {
        self.enter(|_| chunk.link(self)?.call((&self.prelude().runtime, args)))
    }
}
