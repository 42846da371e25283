//! Mounting, moving, removing and updating nodes.

use lanai_scene::NodeId;
use mlua::{ExternalResult, StackValue, Table};

use super::{Natives, number};
use crate::element::Element;
use crate::kernel::{Kernel, Pass};
use crate::node::{Built, Node};
use crate::place::{Place, error_at, relocate};
use crate::props::PROPS;
use crate::stage::{Stage, split_id};

/// Where the node was made, or else the nearest node above it that knows.
pub(super) fn place_of(stage: &Stage, node: NodeId) -> Option<Place> {
    stage.lineage(node).find_map(|node| stage.instance(node)?.place().cloned())
}

/// The node in a userdata, and its Luau values.
fn opened<'a>(kernel: &Kernel, value: &StackValue<'a>) -> mlua::Result<Option<(&'a Node, Option<Table>)>> {
    let tag = kernel.factory.tag;
    let Some(node) = value.as_tagged(tag) else { return Ok(None) };
    Ok(Some((node, (node.value_count() > 0).then(|| value.carried(tag)).transpose()?)))
}

pub(super) fn add(natives: &Natives) -> mlua::Result<()> {
    natives.add("region", |kernel, lua, args| {
        Ok(kernel.factory.wrap(kernel.factory.region(lua, &args.get(0), &args.get(1))?))
    })?;
    natives.add("mount", |kernel, lua, args| {
        let (child, key) = (args.get(0), number(args, 1) as u32);
        let before = args.get(3).as_number().map(|id| split_id(id).1);
        kernel.with_node(number(args, 2), |stage, parent| {
            let group;
            let (node, values) = match opened(kernel, &child)? {
                Some(opened) => opened,
                None => {
                    let built = kernel.factory.group(lua, &child);
                    let Built { node, values } =
                        built.map_err(|error| relocate(error, || place_of(stage, parent)))?;
                    group = node;
                    (&group, values.map(|values| values.into_table()))
                }
            };
            let (node, jobs) =
                kernel.trace.during(lua, Pass::Mount, || stage.mount(lua, node, key, parent, before))?;
            Ok((stage.id_of(node), values, jobs))
        })
    })?;
    natives.add("apply_skin", |kernel, lua, args| {
        let Built { node: skin, values } = kernel.factory.construct(lua, Element::Skin, &args.get(0))?;
        let (key, values) = (number(args, 1) as u32, values.map(|values| values.into_table()));
        kernel
            .with_node(number(args, 2), |stage, node| Ok((values, stage.apply_skin(lua, &skin, key, node)?)))
    })?;
    natives.add("move", |kernel, _, args| {
        let before = args.get(1).as_number().map(|id| split_id(id).1);
        kernel.with_node(number(args, 0), |stage, node| {
            stage.move_before(node, before);
            Ok(())
        })
    })?;
    natives.add("remove", |kernel, _, args| {
        kernel.with_node(number(args, 0), |stage, node| stage.remove(node).into_lua_err())
    })?;
    natives.add("fail", |kernel, _, args| -> mlua::Result<()> {
        let message = String::from_utf8_lossy(args.get(1).as_bytes().unwrap_or_default()).into_owned();
        kernel
            .with_node(number(args, 0), |stage, node| Err(error_at(place_of(stage, node).as_ref(), message)))
    })?;
    natives.add("prop_name", |_, _, args| Ok(PROPS.get(number(args, 0) as usize).map(|prop| prop.name)))?;
    natives
        .add("element_name", |_, _, args| Ok(Element::ALL.get(number(args, 0) as usize).map(|it| it.name())))
}
