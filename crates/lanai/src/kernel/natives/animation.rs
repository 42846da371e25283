//! Making, steering and reading animations.

use lanai_sandbox::Sandbox;
use mlua::{ExternalResult, Lua, StackArgs, Tag};

use super::Natives;
use super::live::with_running;
use crate::animation::{Animated, Animation, Follower};
use crate::stage::split_id;

fn now(lua: &Lua) -> f64 {
    Sandbox::of(lua).now().as_secs_f64()
}

fn animation(args: &StackArgs, position: usize, tag: Tag<Animation>) -> mlua::Result<Animation> {
    args.get(position).as_tagged(tag).cloned().ok_or(mlua::Error::UserDataTypeMismatch)
}

pub(super) fn add(natives: &Natives) -> mlua::Result<()> {
    let tag = natives.lua.register_tag::<Animation>("Animation")?;
    natives.add("animation", move |kernel, lua, args| {
        let is_spring = args.get(0).as_bytes() == Some(b"spring");
        Ok(tag.wrap(kernel.animations.create(
            is_spring,
            &args.get(1),
            &args.get(2),
            now(lua),
            &kernel.factory.resources,
        )?))
    })?;
    natives.add("retarget", move |kernel, lua, args| {
        kernel.animations.retarget(&animation(args, 0, tag)?, Animated::read(&args.get(1))?, now(lua))
    })?;
    natives.add("sample", move |kernel, lua, args| {
        Ok(kernel.animations.read(&animation(args, 0, tag)?, now(lua)))
    })?;
    natives.add("stop", move |kernel, lua, args| {
        kernel.animations.stop(&animation(args, 0, tag)?, now(lua));
        Ok(())
    })?;
    natives.add("follow", move |kernel, lua, args| {
        let follower = with_running(kernel, |stage| {
            let (handle, slot) = stage.running_prop().map(|(handle, slot)| (handle, slot as usize))?;
            let (kind, stage) = (&stage.prop_at(handle.node, slot)?.info().kind, split_id(stage.root_id()).0);
            Some(Follower { stage, handle, slot, kind })
        });
        let Some(follower) = follower.flatten() else { return Ok(false) };
        kernel.animations.follow(&animation(args, 0, tag)?, follower, &kernel.stages, now(lua)).into_lua_err()
    })
}
