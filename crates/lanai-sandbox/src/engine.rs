//! Chooses between the interpreter and native code, for each chunk.

use std::cell::RefCell;

use mlua::Lua;

use crate::{Error, ErrorKind, Result, Sandbox};

/// The code generator works outside the memory limit, so it is given no more bytecode than this at once.
const NATIVE_BYTECODE: usize = 64 << 10;

/// How scripts are executed. Limits hold on each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Luau's interpreter.
    #[default]
    Interpreter,
    /// Luau's code generator, which needs the `native` feature. Where it cannot be used, that is an error.
    Native,
    /// Native code where it can be used, and the interpreter elsewhere. See [`Sandbox::fallback`].
    Auto,
}

pub(crate) struct Selector {
    asked: Engine,
    fallback: RefCell<Option<String>>,
}

impl Selector {
    pub(crate) fn new(asked: Engine) -> Result<Self> {
        let selector = Self { asked, fallback: RefCell::default() };
        selector.is_native(0)?;
        Ok(selector)
    }

    /// Whether a chunk of this much bytecode becomes native code.
    pub(crate) fn is_native(&self, bytecode: usize) -> Result<bool> {
        if self.asked == Engine::Interpreter {
            return Ok(false);
        }
        let obstacle = if !cfg!(feature = "native") {
            "lanai-sandbox was built without its `native` feature".to_owned()
        } else if !Lua::jit_supported() {
            "Luau has no code generator for this processor".to_owned()
        } else if bytecode > NATIVE_BYTECODE {
            format!("a chunk has {bytecode} bytes of bytecode, and native code allows {NATIVE_BYTECODE}")
        } else {
            return Ok(true);
        };
        if self.asked == Engine::Native {
            return Err(Error::new(ErrorKind::Engine, obstacle));
        }
        self.fallback.replace(Some(obstacle));
        Ok(false)
    }
}

impl Sandbox {
    /// Why [`Engine::Auto`] last chose the interpreter, if it ever did.
    pub fn fallback(&self) -> Option<String> {
        self.state.engine.fallback.borrow().clone()
    }
}
