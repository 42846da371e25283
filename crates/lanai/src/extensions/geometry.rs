//! `ui.bounds`, `ui.caret`, `ui.direction` and `ui.scroll_to`.

use std::rc::Rc;

use lanai_scene::{NodeId, Rect};
use mlua::{ExternalResult, Function, Lua, StackValue};

use super::read_id;
use crate::kernel::{Extension, Kernel, Member};
use crate::props::{bad_field, fields};
use crate::stage::{ScrollRequest, Stage};

pub(super) static EXTENSION: Extension = Extension {
    members: &[
        ("bounds", Member::Rust(bounds)),
        ("caret", Member::Rust(caret)),
        ("direction", Member::Rust(direction)),
        ("scroll_to", Member::Rust(scroll_to)),
    ],
    modules: &[],
};

fn required_id<'a>(given: &'a StackValue, help: &str) -> mlua::Result<&'a str> {
    read_id(given, help)?.ok_or_else(|| mlua::Error::runtime(help))
}

fn bounds(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Function> {
    box_getter(lua, kernel, "ui.bounds takes a node's id", |stage, node| stage.scene.bounds(node))
}

fn caret(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Function> {
    box_getter(lua, kernel, "ui.caret takes an input's id", Stage::caret)
}

fn box_getter(
    lua: &Lua,
    kernel: &Rc<Kernel>,
    help: &'static str,
    box_of: fn(&Stage, NodeId) -> Option<Rect>,
) -> mlua::Result<Function> {
    let kernel = kernel.clone();
    lua.create_borrowed_function(move |lua, args| {
        let (given, mut found) = (args.get(0), None);
        let id = required_id(&given, help)?;
        for stage in kernel.stages.all().iter().flatten() {
            let stage = stage.borrow();
            found = stage.find_id(id).into_lua_err()?.and_then(|node| box_of(&stage, node)).or(found);
        }
        found
            .map(|Rect { x, y, w, h }| lua.create_table_from([("x", x), ("y", y), ("w", w), ("h", h)]))
            .transpose()
    })
}

fn direction(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Function> {
    let kernel = kernel.clone();
    lua.create_borrowed_function(move |_, args| {
        let (given, mut rtl) = (args.get(0), None);
        let id = required_id(&given, "ui.direction takes a node's id")?;
        for stage in kernel.stages.all().iter().flatten() {
            let stage = stage.borrow();
            rtl = stage
                .find_id(id)
                .into_lua_err()?
                .and_then(|node| stage.scene.text_style(node))
                .map_or(rtl, |it| it.rtl);
        }
        Ok(if rtl == Some(true) { "rtl" } else { "ltr" })
    })
}

fn scroll_to(lua: &Lua, kernel: &Rc<Kernel>) -> mlua::Result<Function> {
    const WHAT: &str = "ui.scroll_to's position";
    let kernel = kernel.clone();
    lua.create_borrowed_function(move |_, args| {
        let (given, mut offset, mut index) = (args.get(0), [None; 2], None);
        let id = required_id(
            &given,
            "ui.scroll_to takes the id of a scroll or a list, and a table such as { y = 0 }",
        )?;
        fields(&args.get(1), WHAT, &["x", "y", "index"], |name, value| {
            let number = value.as_number().filter(|number| !number.is_nan());
            let number = Some(number.ok_or_else(|| bad_field(WHAT, name, "a number", value))?);
            match name {
                "index" => index = number.map(f64::floor),
                _ => offset[usize::from(name == "y")] = number,
            }
            Ok(())
        })?;
        for stage in kernel.stages.all().iter().flatten() {
            let mut stage = stage.borrow_mut();
            let held = stage.budget.lease(2 * size_of::<ScrollRequest>() + id.len()).into_lua_err()?;
            stage.requests.scrolls.push(ScrollRequest { id: id.to_owned(), offset, index, _held: held });
            stage.changes += 1;
        }
        Ok(())
    })
}
