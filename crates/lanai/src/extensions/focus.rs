//! `ui.focus`.

use std::rc::Rc;

use mlua::{Function, Lua};

use super::read_id;
use crate::kernel::{Extension, Kernel, Member};

pub(super) static EXTENSION: Extension =
    Extension { members: &[("focus", Member::Rust(focus))], modules: &[] };

fn focus(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Function> {
    let kernel = kernel.clone();
    lua.create_borrowed_function(move |_, args| {
        let given = args.get(0);
        let id = read_id(&given, "ui.focus takes a node's id, or nil to leave nothing focused")?;
        for stage in kernel.stages.all().iter().flatten() {
            let mut stage = stage.borrow_mut();
            stage.requests.focus = Some(id.map(str::to_owned));
            stage.changes += 1;
        }
        Ok(())
    })
}
