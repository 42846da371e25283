//! Mirrors each interface as entities with an `AccessibilityNode`, once a screen reader has asked.

mod convert;

use bevy::a11y::{AccessibilityNode, AccessibilityRequested};
use bevy::input_focus::{FocusCause, InputFocus};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use lanai::accesskit::{ActionRequest, NodeId};

use crate::place::{self, Eye, Place};
use crate::running::Running;
use crate::{Interfaces, input};

/// The node that an entity stands for.
#[derive(Component)]
pub(crate) struct Described {
    pub(crate) script: Entity,
    node: NodeId,
}

#[derive(Default)]
pub(crate) struct Mirror {
    pub(crate) is_stale: bool,
    entities: HashMap<NodeId, Entity>,
    root: Option<Entity>,
    focus: Option<Entity>,
}

/// Bevy's id for a node is its entity.
pub(crate) fn translate_request(
    world: &World,
    request: &accesskit::ActionRequest,
) -> Option<(Entity, ActionRequest)> {
    let find = |id: accesskit::NodeId| world.get::<Described>(Entity::try_from_bits(id.0)?);
    let script = find(request.target_node)?.script;
    Some((
        script,
        convert::request(request, |id| find(id).filter(|it| it.script == script).map(|it| it.node))?,
    ))
}

pub(crate) fn describe(world: &mut World, described: &mut QueryState<(Entity, &Described)>) {
    if !world.get_resource::<AccessibilityRequested>().is_some_and(AccessibilityRequested::get) {
        return;
    }
    Interfaces::scope(world, |world, interfaces| {
        let (eyes, focused) = (place::eyes(world), input::owner(world, world.resource::<InputFocus>().get()));
        for (&script, running) in &mut interfaces.running {
            if !running.place.is_shown() {
                running.mirror = Mirror::default();
            } else if std::mem::take(&mut running.mirror.is_stale) || running.mirror.root.is_none() {
                mirror(world, script, running);
            }
            place_root(world, &eyes, running);
        }
        let is_current = |entity, Described { script, node }: &Described| {
            interfaces.running.get(script).is_some_and(|it| it.mirror.entities.get(node) == Some(&entity))
        };
        let gone: Vec<_> =
            described.iter(world).filter(|&(entity, it)| !is_current(entity, it)).map(|it| it.0).collect();
        for entity in gone {
            world.try_despawn(entity).ok();
        }

        let current = world.resource::<InputFocus>().get();
        match focused.and_then(|script| interfaces.running.get(&script)?.mirror.focus) {
            Some(node) if current != Some(node) => {
                world.resource_mut::<InputFocus>().set(node, FocusCause::Navigated)
            }
            // Bevy tells the reader nothing while focus is on what has no node, and it starts on the window.
            None if current.is_some_and(|it| world.get::<Window>(it).is_some()) => {
                world.resource_mut::<InputFocus>().clear()
            }
            _ => {}
        }
    });
}

fn mirror(world: &mut World, script: Entity, running: &mut Running) {
    let (tree, known) = (running.ui.accessibility(), std::mem::take(&mut running.mirror.entities));
    let entities: HashMap<_, _> = (tree.nodes.iter())
        .map(|&(node, _)| {
            let kept = known.get(&node).copied().filter(|&entity| world.get_entity(entity).is_ok());
            (node, kept.unwrap_or_else(|| world.spawn(Described { script, node }).id()))
        })
        .collect();
    for (id, from) in &tree.nodes {
        let mut node = convert::node(from, |id| Some(accesskit::NodeId(entities.get(&id)?.to_bits())));
        if let Some(it) = from.bounds() {
            node.set_bounds(accesskit::Rect::new(it.x0, it.y0, it.x1, it.y1));
        }
        let children: Vec<_> =
            from.children().iter().filter_map(|child| entities.get(child).copied()).collect();
        let mut entity = world.entity_mut(entities[id]);
        entity.insert(AccessibilityNode(node));
        if entity.get::<Children>().map_or(&[][..], |it| &it[..]) != children {
            entity.detach_all_children().add_children(&children);
        }
    }
    // What has gone is despawned with its children, which must not be any that have stayed.
    for (_, &entity) in known.iter().filter(|(node, _)| !entities.contains_key(*node)) {
        world.get_entity_mut(entity).map(|mut it| _ = it.detach_all_children()).ok();
    }
    let root = tree.tree.and_then(|info| entities.get(&info.root).copied());
    running.mirror = Mirror { is_stale: false, root, focus: entities.get(&tree.focus).copied(), entities };
}

/// From an interface's logical pixels to its window's device pixels. For a panel in perspective, it is close.
fn to_window(world: &World, eyes: &[Eye], place: &Place) -> Option<accesskit::Affine> {
    let size = place.size();
    let (window, origin) = place.on_screen(eyes, Vec2::ZERO)?;
    let across = (place.on_screen(eyes, size.with_y(0.0))?.1 - origin) / size.x;
    let down = (place.on_screen(eyes, size.with_x(0.0))?.1 - origin) / size.y;
    let scale = world.get::<Window>(window)?.scale_factor();
    Some(accesskit::Affine::new(
        [across.x, across.y, down.x, down.y, origin.x, origin.y].map(|it| f64::from(it * scale)),
    ))
}

fn place_root(world: &mut World, eyes: &[Eye], running: &Running) {
    if let Some(transform) = to_window(world, eyes, &running.place)
        && let Some(mut root) = running.mirror.root.and_then(|root| world.get_mut::<AccessibilityNode>(root))
        && root.transform() != Some(&transform)
    {
        root.set_transform(transform);
    }
}
