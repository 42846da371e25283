//! `ui.copy` and `ui.open_url`. They reach outside the interface, so each needs both the host's grant and an
//! act of the user's.

use std::rc::Rc;

use mlua::{ExternalResult, Function, Lua, StackValue};

use crate::input::Driver;
use crate::kernel::{Extension, Kernel, Member};
use crate::wording::describe;

pub(super) static EXTENSION: Extension = Extension {
    members: &[("copy", Member::Rust(copy)), ("open_url", Member::Rust(open_url))],
    modules: &[],
};

const MAX_URL: usize = 8 << 10;

type OpenUrl = Rc<dyn Fn(&str)>;

/// What the host has granted. It is kept with the VM.
#[derive(Clone, Default)]
pub(crate) struct Permissions {
    pub(crate) copy: bool,
    pub(crate) open_url: Option<OpenUrl>,
}

/// The interface that is handling the user's click or key, and what its script may do.
fn acting(lua: &Lua) -> Option<(Rc<Driver>, Permissions)> {
    let driver = Driver::all(lua).into_iter().find(|driver| driver.state().act.is_some())?;
    Some((driver, lua.app_data_ref::<Permissions>()?.clone()))
}

fn read_text<'a>(given: &'a StackValue, function: &str) -> mlua::Result<&'a str> {
    let text = given.as_bytes().and_then(|text| str::from_utf8(text).ok());
    text.ok_or_else(|| {
        mlua::Error::runtime(format!("{function} takes a string of UTF-8, not {}", describe(given)))
    })
}

fn copy(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Function> {
    let budget = kernel.factory.budget.clone();
    lua.create_borrowed_function(move |lua, args| {
        let given = args.get(0);
        budget.charge(given.as_bytes().map_or(0, <[u8]>::len) as u64 / 64).into_lua_err()?;
        let text = read_text(&given, "ui.copy")?;
        let Some((driver, Permissions { copy: true, .. })) = acting(lua) else { return Ok(false) };
        // The clipboard takes a copy.
        let _held = budget.lease(text.len()).into_lua_err()?;
        driver.clipboard.borrow_mut().set(text);
        Ok(true)
    })
}

fn open_url(lua: &Lua, _: &Rc<Kernel>) -> mlua::Result<Function> {
    lua.create_borrowed_function(|lua, args| {
        let given = args.get(0);
        if given.as_bytes().is_some_and(|url| url.len() > MAX_URL) {
            return Err(mlua::Error::runtime(format!("a URL can have at most {MAX_URL} bytes")));
        }
        let url = read_text(&given, "ui.open_url")?;
        let Some((driver, Permissions { open_url: Some(open), .. })) = acting(lua) else { return Ok(false) };
        let is_first =
            driver.state().act.as_mut().is_some_and(|act| !std::mem::replace(&mut act.has_opened_url, true));
        if is_first {
            open(url);
        }
        Ok(is_first)
    })
}
