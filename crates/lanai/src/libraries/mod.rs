//! The modules that a script requires as `@lanai/NAME`. None costs anything until it is required.
//!
//! What is public here is for `lanai check`, and is not stable.

mod files;
mod markdown;
mod translations;

use std::cell::RefCell;
use std::rc::Rc;

use lanai_sandbox::{Resolver, Sandbox, join_path};
use mlua::{BorrowedStr, Lua, Value};

pub use files::{find, for_editors, source};
pub use translations::messages_in;

pub use crate::wording::nearest;

/// The libraries of one VM.
struct Libraries {
    files: Rc<dyn Resolver>,
    script: String,
    loaded: RefCell<Vec<(&'static str, Value)>>,
}

/// The sandbox's module loader, for the entry script `script` among `files`.
pub(crate) fn loader(
    files: Rc<dyn Resolver>,
    script: &str,
) -> impl Fn(&Lua, &str) -> mlua::Result<Option<Value>> + use<> {
    let libraries = Rc::new(Libraries { files, script: script.to_owned(), loaded: RefCell::default() });
    move |lua, request| find("", request).map(|name| libraries.load(lua, name)).transpose()
}

impl Libraries {
    fn load(self: &Rc<Self>, lua: &Lua, name: &'static str) -> mlua::Result<Value> {
        if let Some((_, value)) = self.loaded.borrow().iter().find(|(known, _)| *known == name) {
            return Ok(value.clone());
        }
        let value = match files::chunk(name) {
            Some(chunk) => {
                let libraries = self.clone();
                let require = lua.create_function(move |lua, request: BorrowedStr| {
                    let missing = || mlua::Error::runtime(format!("{name} cannot require `{}`", &*request));
                    libraries.load(lua, find(name, &request).ok_or_else(missing)?)
                })?;
                let folder = join_path(&self.script, "..");
                let native =
                    (name == files::I18N).then(|| translations::opener(lua, self.files.clone(), folder));
                Sandbox::of(lua).load_trusted(chunk, (require, native.transpose()?))?
            }
            None => Value::Table(markdown::module(lua)?),
        };
        self.loaded.borrow_mut().push((name, value.clone()));
        Ok(value)
    }
}
