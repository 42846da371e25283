//! Mounting, moving, removing and updating nodes.

use lanai_scene::NodeId;
use mlua::Function;

use super::{Natives, number};
use crate::place::{Place, error_at, relocate};
use crate::stage::{LiveSlot, Stage, split_id};
use crate::{Pass, Theme};

/// Where the node was made, or else the nearest node above it that knows.
pub(super) fn place_of(stage: &Stage, node: NodeId) -> Option<Place> {
    stage.lineage(node).find_map(|node| stage.instance(node)?.place().cloned())
}

pub(super) fn add(natives: &Natives) -> mlua::Result<()> {
    natives.add("region", |kernel, lua, args| {
        Ok(kernel.factory.wrap(kernel.factory.region(lua, &args.get(0), &args.get(1))?))
    })?;
    natives.add("mount", |kernel, lua, args| {
        let before = args.get(2).as_number().map(|id| split_id(id).1);
        kernel.with_node(number(args, 1), |stage, parent| {
            let built = kernel.factory.child(lua, &args.get(0));
            let built = built.map_err(|error| relocate(error, || place_of(stage, parent)))?;
            let (node, jobs) = kernel
                .trace
                .during(lua, Pass::Mount, || stage.mount(lua, &kernel.fonts, built, parent, before))?;
            Ok((stage.id_of(node), jobs))
        })
    })?;
    natives.add("dress", |kernel, lua, args| {
        let skin = kernel.factory.child(lua, &args.get(1))?;
        kernel.with_node(number(args, 0), |stage, node| stage.dress(lua, &kernel.fonts, node, skin))
    })?;
    natives.add("move", |kernel, _, args| {
        let before = args.get(1).as_number().map(|id| split_id(id).1);
        kernel.with_node(number(args, 0), |stage, node| {
            stage.changes += 1;
            stage.scene.move_before(node, before);
            Ok(())
        })
    })?;
    natives.add("remove", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| {
            stage.remove(node);
            Ok(())
        })
    })?;
    natives.add("set", |kernel, lua, args| {
        kernel.with_node(number(args, 0), |stage, node| {
            let outcome =
                stage.set(lua, &kernel.factory, node, LiveSlot::from_number(number(args, 1)), &args.get(2));
            let source = || args.get(3).get::<Function>().ok().as_ref().and_then(Place::of_function);
            outcome.map_err(|error| relocate(error, || source().or_else(|| place_of(stage, node))))
        })
    })?;
    natives.add("fail", |kernel, _, args| -> mlua::Result<()> {
        let message = String::from_utf8_lossy(args.get(1).as_bytes().unwrap_or_default()).into_owned();
        kernel
            .with_node(number(args, 0), |stage, node| Err(error_at(place_of(stage, node).as_ref(), message)))
    })?;

    natives.add("host_theme", |kernel, lua, _| kernel.theme.borrow().to_table(lua))?;
    natives.add("check_theme", |_, _, args| Theme::default().change(&args.get(0)))?;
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
