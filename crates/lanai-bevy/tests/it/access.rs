use accesskit::{Action, ActionData, NodeId, Role, TreeId};
use bevy::a11y::{AccessibilityNode, AccessibilityRequested, ActionRequest};
use bevy::input_focus::InputFocus;
use bevy::prelude::*;
use lanai_bevy::{Interfaces, Overlay};

use crate::harness::Game;

fn with_reader() -> Game {
    let mut game = Game::new();
    game.world().resource::<AccessibilityRequested>().set(true);
    game
}

fn nodes(game: &mut Game) -> Vec<(Entity, accesskit::Node)> {
    let mut nodes = game.world().query::<(Entity, &AccessibilityNode)>();
    nodes.iter(game.app.world()).map(|(entity, node)| (entity, node.0.clone())).collect()
}

fn find(game: &mut Game, label: &str) -> (Entity, accesskit::Node) {
    nodes(game).into_iter().find(|(_, node)| node.label() == Some(label)).unwrap()
}

fn act(game: &mut Game, target: Entity, action: Action, data: Option<ActionData>) {
    let request = accesskit::ActionRequest {
        action,
        target_tree: TreeId::ROOT,
        target_node: NodeId(target.to_bits()),
        data,
    };
    game.world().write_message(ActionRequest(request));
    game.step(1);
}

#[test]
fn nothing_is_mirrored_until_a_reader_asks_or_after_the_script_has_gone() {
    let mut game = Game::new();
    let script = game.show(
        "return ui.button { 'Go' }",
        Overlay::anchored(Vec2::ZERO, Vec2::new(30.0, 40.0), Vec2::splat(90.0)),
    );
    assert!(nodes(&mut game).is_empty());
    game.world().resource::<AccessibilityRequested>().set(true);
    game.step(1);
    let ((button, _), (root, node)) = (find(&mut game, "Go"), find(&mut game, "test/main.luau"));
    assert_eq!(game.world().get::<ChildOf>(button), Some(&ChildOf(root)));
    assert_eq!(node.transform(), Some(&accesskit::Affine::translate((30.0, 40.0))));
    game.world().despawn(script);
    game.step(1);
    assert!(nodes(&mut game).is_empty());
}

#[test]
fn a_reader_works_each_scripts_own_controls() {
    let mut game = with_reader();
    for name in ["a", "b"] {
        let text = format!(
            "local is_open = ui.state(true)
            return ui.column {{ ui.input {{ label = '{name}', on_change = function(it) print('{name}', it) end }},
                ui.show(is_open, function() return ui.button {{ 'Close {name}', on_click = function() is_open(false) end }} end) }}"
        );
        game.show(&text, ());
    }
    let ((field, _), (close, _)) = (find(&mut game, "a"), find(&mut game, "Close b"));
    act(&mut game, field, Action::Focus, None);
    act(&mut game, field, Action::SetValue, Some(ActionData::Value("ore".into())));
    assert_eq!(game.log(), ["a ore"]);
    assert_eq!(game.world().resource::<InputFocus>().get(), Some(field));
    let run = find(&mut game, "a").1.text_selection().unwrap().focus.node;
    assert_eq!(game.world().get::<AccessibilityNode>(Entity::from_bits(run.0)).unwrap().value(), Some("ore"));

    act(&mut game, close, Action::Click, None);
    assert!(game.world().get_entity(close).is_err());
    assert_eq!(find(&mut game, "Close a").1.role(), Role::Button);
}

/// A node's debug form lists all that is set on it.
#[test]
fn every_role_and_property_survives_the_change_of_version() {
    let reference = lanai::reference();
    let roles = reference.lines().find(|line| line.starts_with("| `role` |")).unwrap();
    let roles: Vec<_> =
        roles.split('"').skip(1).step_by(2).map(|role| format!("ui.row {{ role = '{role}' }}")).collect();
    assert!(roles.len() > 40);
    let text = format!(
        "return ui.column {{ {}, ui.text {{ 'Two words' }}, ui.checkbox {{ 'Tick', value = true }}, ui.slider {{ step = 0.5 }},
            ui.input {{ placeholder = 'Name', read_only = true }}, ui.input {{ password = true }}, ui.input {{ multiline = true }},
            ui.select {{ options = {{ 'x' }} }}, ui.button {{ 'Off', disabled = true }},
            ui.scroll {{ h = 10, ui.row {{ h = 90 }} }}, ui.overlay {{ modal = true }},
            ui.row {{ label = 'All', description = 'Of it', selected = true, expanded = false, level = 2, announce = true,
                on_click = print, on_context_menu = print }} }}",
        roles.join(", ")
    );
    let mut game = with_reader();
    let script = game.show(&text, ());
    let tree = game.world().non_send_mut::<Interfaces>().get_mut(script).unwrap().accessibility();
    let mut given: Vec<_> = (tree.nodes.into_iter().filter(|(id, _)| id.0 != 0))
        .map(|(_, mut node)| {
            node.clear_children();
            let has_selection = node.text_selection().is_some();
            node.clear_text_selection();
            format!("{node:?} {has_selection}")
        })
        .collect();
    let mut mirrored: Vec<_> = (nodes(&mut game).into_iter().filter(|(_, node)| node.transform().is_none()))
        .map(|(_, mut node)| {
            let has_selection = node.text_selection().is_some();
            node.clear_text_selection();
            format!("{node:?} {has_selection}")
        })
        .collect();
    given.sort();
    mirrored.sort();
    assert_eq!(given.len(), mirrored.len());
    given.iter().zip(&mirrored).for_each(|(given, mirrored)| assert_eq!(given, mirrored));
}
