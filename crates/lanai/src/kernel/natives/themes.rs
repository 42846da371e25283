//! Keeping the palettes that nodes read in step with Luau's themes.

use std::rc::Rc;

use mlua::{ExternalResult, StackValue, Table};

use super::{Natives, number};
use crate::theme::{Palette, Theme};

fn read(table: &StackValue) -> mlua::Result<Theme> {
    let mut theme = Theme::default();
    theme.change(table).map(|()| theme)
}

pub(super) fn add(natives: &Natives) -> mlua::Result<()> {
    natives.add("host_theme", |kernel, lua, _| kernel.theme.borrow().to_table(lua))?;
    natives.add("check_theme", |_, _, args| read(&args.get(0)).map(drop))?;
    natives.add("register_tokens", |kernel, _, args| {
        kernel.factory.tokens.register(&args.get(0).get::<Table>()?)
    })?;
    natives.add("palette", |kernel, _, args| {
        let palette = Palette::provided(&kernel.factory.budget).into_lua_err()?;
        palette.set(read(&args.get(0))?);
        Ok(kernel.factory.palette_tag.wrap(Rc::new(palette)))
    })?;
    natives.add("set_palette", |kernel, _, args| {
        let palette =
            args.get(0).as_tagged(kernel.factory.palette_tag).unwrap_or(&kernel.factory.host_palette);
        if palette.set(read(&args.get(1))?) {
            for stage in kernel.stages.all().iter().flatten() {
                stage.borrow_mut().palette_changed(palette).into_lua_err()?;
            }
        }
        Ok(())
    })?;
    // A theme that is provided to the whole interface colours the frame's background too.
    natives.add("adopt_theme", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| {
            if !stage.lineage(node).all(|node| stage.is_group(node)) {
                return Ok(());
            }
            stage.has_own_theme = true;
            stage.theme.change(&args.get(1))
        })
    })
}
