//! An input's `selection`.

use lanai_scene::text::Command;
use mlua::ExternalResult;

use crate::kernel::{Extension, Module, Natives, luau_module, number};
use crate::props::{bad_field, fields};

pub(super) static EXTENSION: Extension = Extension { members: &[], modules: &[&SELECTION] };
static SELECTION: Module = luau_module!("controls/input_selection", Some(add_natives));

fn add_natives(natives: &Natives) -> mlua::Result<()> {
    natives.add("read", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| {
            let [anchor, focus] = stage.editor(node).map_or([0; 2], |editor| editor.anchor_and_focus());
            Ok((anchor, focus))
        })
    })?;
    natives.add("write", |kernel, _, args| {
        let mut ends = [None; 2];
        fields(&args.get(1), "a selection", &["anchor", "focus"], |name, value| {
            let offset = value.as_number().filter(|offset| *offset >= 0.0);
            ends[usize::from(name == "focus")] =
                Some(offset.ok_or_else(|| bad_field("a selection", name, "a number from 0 up", value))?
                    as usize);
            Ok(())
        })?;
        let [Some(anchor), Some(focus)] = ends else {
            return Err(mlua::Error::runtime("a selection needs both 'anchor' and 'focus'"));
        };
        kernel.with_node(number(args, 0), |stage, node| {
            stage
                .edit(node, |editor| editor.apply(Command::Select { anchor, focus }))
                .map(drop)
                .into_lua_err()
        })
    })
}
