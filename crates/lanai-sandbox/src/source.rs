//! Turns a script's bytes into a function, and keeps its text for error messages.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use lanai_budget::{Held, Limit};
use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Table};

use crate::error::{Place, clip};
use crate::{Error, ErrorKind, Result, Sandbox};

/// Luau cuts a longer chunk name short.
const LABEL_BYTES: usize = 250;
const LINE_BYTES: usize = 240;
/// Native code lives outside the heap, so it is charged by estimate: this many bytes for one of bytecode.
const NATIVE_GROWTH: usize = 32;

/// Every script and module that was loaded, by the label that Luau knows it by.
#[derive(Default)]
pub(crate) struct Sources(RefCell<HashMap<Box<str>, Source>>);

struct Source {
    name: Arc<str>,
    text: Box<str>,
    /// Where each line starts, so that an error costs the same in a script of any size.
    lines: Box<[usize]>,
    _held: Held,
}

fn label(name: &str) -> &str {
    &name[name.ceil_char_boundary(name.len().saturating_sub(LABEL_BYTES))..]
}

impl Sources {
    pub(crate) fn name(&self, label: &str) -> Option<Arc<str>> {
        self.0.borrow().get(label).map(|source| source.name.clone())
    }

    pub(crate) fn place(&self, file: &Arc<str>, line: u32) -> Place {
        let text = self.0.borrow().get(label(file)).and_then(|source| {
            let index = (line as usize).checked_sub(1)?;
            let end = source.lines.get(index + 1).map_or(source.text.len(), |next| next - 1);
            Some(clip(&source.text.as_bytes()[*source.lines.get(index)?..end], LINE_BYTES))
        });
        Place { file: Some(file.clone()), line: Some(line), source_line: text, frames: Vec::new() }
    }
}

impl Sandbox {
    /// Compiles a script without running it. `name` is what errors call it, and what its relative
    /// `require`s start from. The source must be UTF-8 text: bytecode is refused.
    pub fn load(&self, name: &str, source: impl AsRef<[u8]>) -> Result<Function> {
        self.enter(|_| Ok(self.compile(name, source.as_ref(), "", &self.state.builtins.variables)?))
    }

    /// Loads `source`, with `prefix` before it, to run with the globals `env`.
    pub(crate) fn compile(&self, name: &str, source: &[u8], prefix: &str, env: &Table) -> Result<Function> {
        let function = self.keep_source(name, source).and_then(|text| {
            let text = if prefix.is_empty() { text } else { format!("{prefix}{text}").into() };
            let bytecode = self.state.guard.compile(&Compiler::new(), text.as_bytes())?;
            let bytecode = bytecode.map_err(|error| self.syntax_error(name, &error))?;
            let is_native = self.state.engine.is_native(bytecode.len())?;
            if is_native {
                // Never given back, since nothing says when the last function of a chunk is collected.
                self.budget().hold(bytecode.len() * NATIVE_GROWTH)?;
            }
            self.outside(|_| self.link(label(name), &bytecode, env, is_native))
        });
        function.map_err(|error| {
            if let ErrorKind::Limit(_) = error.kind() {
                let file = || Place { file: Some(name.into()), ..Place::default() };
                self.state.journal.stopped_at.borrow_mut().get_or_insert_with(file);
            }
            error.in_file(name)
        })
    }

    /// Loads bytecode that came from our compiler.
    #[cfg_attr(not(feature = "native"), expect(unused_variables))]
    pub(crate) fn link(
        &self,
        label: &str,
        bytecode: &[u8],
        env: &Table,
        is_native: bool,
    ) -> mlua::Result<Function> {
        #[cfg(feature = "native")]
        self.lua.enable_jit(is_native);
        let chunk = self.lua.load(bytecode).set_mode(ChunkMode::Binary);
        chunk.set_name(format!("={label}")).set_environment(env.clone()).into_function()
    }

    fn keep_source<'a>(&self, name: &str, source: &'a [u8]) -> Result<Cow<'a, str>> {
        self.budget().at_most(Limit::SourceSize, source.len(), self.budget().limits().source_size)?;
        let text = source_text(name, source)?;
        let lines: Box<[usize]> =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let bytes = size_of::<Source>() + 2 * name.len() + text.len() + size_of_val(&*lines);
        let _held = self.budget().lease(bytes)?;
        let kept = Source { name: name.into(), text: text.as_ref().into(), lines, _held };
        self.state.sources.0.borrow_mut().insert(label(name).into(), kept);
        Ok(text)
    }

    /// The compiler words its errors as `line: message`.
    fn syntax_error(&self, name: &str, error: &mlua::Error) -> Error {
        let mlua::Error::SyntaxError { message, .. } = error else { return self.explain(error) };
        let placed = message.trim_start_matches(':').split_once(": ").and_then(|(line, message)| {
            let place = self.state.sources.place(&name.into(), line.parse().ok()?);
            Some(Error::new(ErrorKind::Syntax, message).at(place))
        });
        placed.unwrap_or_else(|| Error::new(ErrorKind::Syntax, message))
    }
}

/// The text of a source file, without a byte order mark, and with `\n` for every line end.
pub fn source_text<'a>(name: &str, source: &'a [u8]) -> Result<Cow<'a, str>> {
    let refuse = |at: usize, cause: &str| {
        let line = source[..at].iter().filter(|&&byte| byte == b'\n').count() + 1;
        let place = Place { file: Some(name.into()), line: line.try_into().ok(), ..Place::default() };
        let byte = source[at];
        Error::new(ErrorKind::Syntax, format!("{cause} (byte 0x{byte:02X}): save it as UTF-8")).at(place)
    };
    let text =
        str::from_utf8(source).map_err(|error| refuse(error.valid_up_to(), "the file is not UTF-8"))?;
    // Luau would take a NUL for the end of the file, and silently ignore the rest.
    if let Some(at) = text.find('\0') {
        return Err(refuse(at, "the file is not UTF-8 text"));
    }
    let text = text.trim_start_matches('\u{feff}');
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() })
}
