//! Running live props.

use mlua::{ExternalResult, Function, Lua, StackArgs};

use super::tree::place_of;
use super::{Natives, number};
use crate::kernel::Kernel;
use crate::place::{Place, relocate};
use crate::stage::{Stage, ValueKey};

/// Works on the stage whose prop is running.
pub(super) fn with_running<T>(kernel: &Kernel, work: impl FnOnce(&mut Stage) -> T) -> Option<T> {
    let stages = kernel.stages.all();
    let mut stages = stages.iter().flatten().map(|stage| stage.borrow_mut());
    stages.find(|stage| stage.running_prop().is_some()).map(|mut stage| work(&mut stage))
}

fn state(args: &StackArgs, position: usize) -> Option<u64> {
    args.get(position).as_number().map(|state| state as u64)
}

/// Takes the first state that the running prop read, its result and its function. Starts the next.
#[inline(always)]
fn next_prop(kernel: &Kernel, lua: &Lua, args: &StackArgs) -> mlua::Result<(f64, u32, u32)> {
    // One number says both which mount, and by its sign whether the prop is plain.
    let packed = |next: Option<(ValueKey, bool)>| {
        let ((mount, function, context), is_plain) = next.unwrap_or_default();
        (if is_plain { f64::from(mount) } else { -f64::from(mount) }, function, context)
    };
    let stages = kernel.stages.all();
    for stage in stages.iter().flatten() {
        let stage = &mut *stage.borrow_mut();
        if stage.running_prop().is_some()
            && let Some((node, slot)) = stage.finish_prop(state(args, 0)).into_lua_err()?
            && args.len() > 1
        {
            let source = || args.get(2).get::<Function>().ok().as_ref().and_then(Place::of_function);
            let outcome = stage.set(lua, &kernel.factory, node, slot, &args.get(1));
            outcome.map_err(|error| relocate(error, || source().or_else(|| place_of(stage, node))))?;
        }
        // An earlier stage may have been woken while a later one's prop was running.
        if stages.len() == 1 {
            return Ok(packed(stage.next_prop()));
        }
    }
    Ok(packed(stages.iter().flatten().find_map(|stage| stage.borrow_mut().next_prop())))
}

pub(super) fn add(natives: &Natives) -> mlua::Result<()> {
    natives.add("next_prop", next_prop)?;
    natives.add("abandon_prop", |kernel, _, args| {
        with_running(kernel, |stage| stage.finish_prop(state(args, 0))).transpose().map(drop).into_lua_err()
    })?;
    natives.add("note_read", |kernel, _, args| {
        with_running(kernel, |stage| stage.note_read(number(args, 0) as u64));
        Ok(())
    })?;
    natives.add("observe_prop", |kernel, _, _| {
        let observe = |stage: &mut Stage| {
            let ((handle, slot), (mount, function, _)) = stage.running_prop().zip(stage.observe_prop())?;
            Some((stage.id_of(handle.node), slot, mount, function))
        };
        Ok(with_running(kernel, observe).flatten().unwrap_or_default())
    })?;
    natives.add("wake_prop", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| {
            stage.wake(node, number(args, 1) as u32);
            Ok(())
        })
    })?;
    natives.add("wake_readers", |kernel, _, args| {
        let (state, mut is_read) = (number(args, 0) as u64, false);
        for stage in kernel.stages.all().iter().flatten() {
            is_read |= stage.borrow_mut().wake_readers(state).into_lua_err()?;
        }
        Ok(is_read)
    })
}
