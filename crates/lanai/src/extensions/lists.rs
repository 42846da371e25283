//! `ui.list`'s modules, and what they ask of the scene.

use crate::input::Driver;
use crate::kernel::{Extension, Module, Natives, luau_module, number};

pub(super) static EXTENSION: Extension =
    Extension { members: &[], modules: &[&LISTS, &LIST, &ANCHOR, &VIEWPORT] };

static LISTS: Module = luau_module!("lists");
static LIST: Module = luau_module!("controls/list");
static ANCHOR: Module = luau_module!("controls/list_anchor");
static VIEWPORT: Module = luau_module!("controls/list_viewport", Some(add_natives));

fn add_natives(natives: &Natives) -> mlua::Result<()> {
    natives.add("is_hidden", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| Ok(stage.scene.is_hidden(node)))
    })?;
    natives.add("scroll_state", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| {
            Ok(stage
                .scene
                .scroll_state(node)
                .map_or((0.0, 0.0, 0.0), |it| (it.offset[1], it.viewport[1], it.content[1])))
        })
    })?;
    natives.add("scroll_to", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| {
            let x = stage.scene.scroll_state(node).map_or(0.0, |state| state.offset[0]);
            stage.changes += u64::from(stage.scene.scroll_to(node, [x, number(args, 1)]));
            Ok(stage.scene.scroll_state(node).map_or(0.0, |state| state.offset[1]))
        })
    })?;
    natives.add("set_virtual_extent", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| {
            let before = stage.scene.virtual_extent(node);
            stage.scene.set_virtual_extent(node, number(args, 1), number(args, 2));
            let has_changed = stage.scene.virtual_extent(node) != before;
            stage.changes += u64::from(has_changed);
            Ok(has_changed)
        })
    })?;
    natives.add("row_extent", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, row| {
            let bounds = stage.scene.layout_box(row).unwrap_or_default();
            let before = stage.scene.parent(row).map_or(0.0, |list| stage.scene.virtual_extent(list)[0]);
            Ok((before + f64::from(bounds.y), bounds.h, bounds.bottom()))
        })
    })?;
    natives.add("focused_child", |kernel, lua, args| {
        kernel.with_node(number(args, 0), |stage, parent| {
            let child_of =
                |focus| stage.lineage(focus).find(|&node| stage.scene.parent(node) == Some(parent));
            let focus = Driver::of(lua, stage.root_id()).and_then(|driver| driver.focused_in(stage));
            Ok(focus.and_then(|focus| child_of(focus.node)).map(|child| stage.id_of(child)))
        })
    })
}
