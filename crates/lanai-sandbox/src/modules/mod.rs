//! `require`: each module runs once, and gives the same value, or the same error, ever after.

mod luaurc;
mod path;
mod resolver;

use std::cell::RefCell;
use std::collections::HashMap;

use lanai_budget::{Budget, Held};
use mlua::{ExternalResult, IntoLua, Lua, LuaString, Value};

pub use luaurc::parse as parse_luaurc;
pub use path::join as join_path;
pub use resolver::{FileResolver, Resolver};

use crate::error::clip;
use crate::globals::layer_over;
use crate::{Error, ErrorKind, Result, Sandbox};

const PATH_BYTES: usize = 1024;
/// Each module takes one of mlua's references, and a resolver may have no end of files.
const MODULES: usize = 20_000;
/// Modules that load one another nest on the native stack.
const NESTING: usize = 48;

/// A module's value, or what it threw.
type Loaded = Result<Value, (Value, Error)>;

pub(crate) type Loader = Box<dyn Fn(&Lua, &str) -> mlua::Result<Option<Value>>>;

pub(crate) struct Modules {
    loader: Option<Loader>,
    resolver: Option<Box<dyn Resolver>>,
    /// By id: a defined name, or `./` and a file's [identity](Resolver::identity).
    cache: RefCell<HashMap<String, (Loaded, Held)>>,
    /// The id that each module path has led to. Several can lead to one file.
    ids: RefCell<HashMap<String, (String, Held)>>,
    /// The id and file of each module whose body is running, outermost first.
    loading: RefCell<Vec<(String, String)>>,
}

impl Modules {
    pub(crate) fn new(resolver: Option<Box<dyn Resolver>>, loader: Option<Loader>) -> Self {
        let (cache, ids, loading) = Default::default();
        Self { loader, resolver, cache, ids, loading }
    }

    fn finder<'a>(&'a self, budget: &'a Budget) -> Result<path::Finder<'a>, String> {
        Ok(path::Finder {
            resolver: self.resolver.as_deref().ok_or("the host gives no such module")?,
            budget,
        })
    }

    fn cached(&self, id: &str) -> Option<Loaded> {
        self.cache.borrow().get(id).map(|(loaded, _)| loaded.clone())
    }
}

fn cannot_require(request: &[u8], cause: String) -> String {
    format!("cannot require `{}`: {cause}", clip(request, 200))
}

pub(crate) fn require(lua: &Lua, request: Value) -> mlua::Result<Value> {
    let sandbox = Sandbox::of(lua);
    let Value::String(request) = request else {
        return Err(mlua::Error::runtime(format!("require needs a path, not a {}", request.type_name())));
    };
    sandbox.require(&request)?.map_err(|thrown| sandbox.rethrow(thrown))
}

impl Sandbox {
    /// Makes `require(name)` give `value`. The name is an alias, such as `@host`.
    pub fn define_module(&self, name: &str, value: impl IntoLua) -> Result<()> {
        if !name.starts_with('@') {
            return Err(Error::new(
                ErrorKind::Runtime,
                format!("the module name `{name}` must start with `@`"),
            ));
        }
        self.outside(|lua| self.cache_module(name.to_owned(), Ok(value.into_lua(lua)?)))
    }

    /// The name of the file that `require(request)` would load if the script `caller` called it.
    pub fn find_module(&self, caller: &str, request: &str) -> Result<String> {
        let found = self
            .state
            .modules
            .finder(self.budget())
            .and_then(|finder| finder.read(&finder.locate(caller, request)?));
        let refusal = |cause| Error::new(ErrorKind::Runtime, cannot_require(request.as_bytes(), cause));
        found.map(|(file, _)| file).map_err(refusal)
    }

    fn require(&self, request: &LuaString) -> mlua::Result<Loaded> {
        let modules = &self.state.modules;
        let request = request.as_bytes();
        let refuse = |cause: String| mlua::Error::runtime(cannot_require(&request, cause));
        let text = Some(&*request)
            .filter(|bytes| bytes.len() <= PATH_BYTES)
            .and_then(|bytes| str::from_utf8(bytes).ok());
        let text = text.ok_or_else(|| refuse(format!("a path is at most {PATH_BYTES} bytes of UTF-8")))?;
        if let Some(defined) = text.starts_with('@').then(|| modules.cached(text)).flatten() {
            return Ok(defined);
        }
        if let Some(load) = modules.loader.as_ref().filter(|_| text.starts_with('@'))
            && let Some(value) = load(&self.lua, text)?
        {
            self.cache_module(text.to_owned(), Ok(value.clone()))?;
            return Ok(Ok(value));
        }

        let finder = modules.finder(self.budget()).map_err(refuse)?;
        let caller = self.frames().next().ok_or_else(|| refuse("no script is calling".into()))?;
        let module = finder.locate(&caller.file, text).map_err(refuse)?;
        if let Some(loaded) = modules.ids.borrow().get(&module).and_then(|(id, _)| modules.cached(id)) {
            return Ok(loaded);
        }
        let (file, source) = finder.read(&module).map_err(refuse)?;
        // The slash keeps a file's id apart from every defined name.
        let id = format!("./{}", finder.resolver.identity(&file));
        let held = self.budget().lease(size_of::<(String, String, Held)>() + module.len() + id.len());
        modules.ids.borrow_mut().insert(module, (id.clone(), held.into_lua_err()?));
        if let Some(loaded) = modules.cached(&id) {
            return Ok(loaded);
        }
        self.check_chain(&id, &file).map_err(refuse)?;

        modules.loading.borrow_mut().push((id.clone(), file.clone()));
        let loaded = self.run_module(&file, &source);
        modules.loading.borrow_mut().pop();
        // A limit is no fault of the module's, which may fit in a later entry.
        self.budget().check().into_lua_err()?;
        let loaded = loaded?;
        if !self.state.guard.is_stopped() {
            self.cache_module(id, loaded.clone())?;
        }
        Ok(loaded)
    }

    fn check_chain(&self, id: &str, file: &str) -> Result<(), String> {
        let loading = self.state.modules.loading.borrow();
        match loading.iter().position(|(other, _)| other == id) {
            Some(start) => {
                let chain: String = loading[start..].iter().map(|(_, file)| format!("{file} -> ")).collect();
                Err(format!("modules form a cycle: {chain}{file}"))
            }
            None if loading.len() >= NESTING => Err(format!("modules nest more than {NESTING} deep")),
            None if self.state.modules.cache.borrow().len() >= MODULES => {
                Err(format!("a script may load at most {MODULES} modules"))
            }
            None => Ok(()),
        }
    }

    fn run_module(&self, file: &str, source: &[u8]) -> mlua::Result<Loaded> {
        let env = layer_over(&self.lua, &self.state.builtins.variables)?;
        let error = match self.compile(file, source, "", &env) {
            Ok(body) => match self.try_call(&body, ())?.map(|mut values| values.pop_front()).transpose() {
                Some(loaded) => return Ok(loaded),
                None => Error::new(ErrorKind::Runtime, "a module must return a value").in_file(file),
            },
            Err(error) => error,
        };
        Ok(Err((error.summary().into_lua(&self.lua)?, error)))
    }

    fn cache_module(&self, id: String, loaded: Loaded) -> mlua::Result<()> {
        let error = loaded.as_ref().err().map_or(0, |(_, error)| error.bytes());
        let held =
            self.budget().lease(size_of::<(String, Loaded, Held)>() + id.len() + error).into_lua_err()?;
        self.state.modules.cache.borrow_mut().insert(id, (loaded, held));
        Ok(())
    }
}
