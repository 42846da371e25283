use bevy::camera::Viewport;
use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{CursorIcon, SystemCursorIcon, WindowFocused};
use lanai_bevy::{NoInput, Overlay, Panel};

use crate::harness::{Game, Setup};

/// A box of 100 by 100 at the top left, and nothing else.
fn target(name: &str) -> String {
    format!(
        "return ui.row {{ align = 'start', ui.row {{ w = 100, h = 100, cursor = 'grab',
            on_click = function(x, y) print('{name}', math.round(x), math.round(y)) end }} }}"
    )
}

#[test]
fn a_click_is_taken_only_where_the_script_has_something() {
    let mut game = Game::new();
    let script = game.show(&target("hud"), ());
    game.click(30.0, 40.0);
    assert_eq!(game.log(), ["hud 30 40"]);
    assert!(game.taken().button(MouseButton::Left), "up to the frame of the release");
    assert_eq!(game.taken().pointer(), Some(script));
    game.step(1);
    assert!(!game.taken().button(MouseButton::Left));

    game.click(300.0, 40.0);
    assert!(
        game.log().is_empty() && game.taken().pointer().is_none() && !game.taken().button(MouseButton::Left)
    );
}

#[test]
fn the_front_script_gets_a_click_unless_it_is_hidden_or_takes_no_input() {
    let mut game = Game::new();
    let high = game.show(&target("high"), Overlay::default().in_layer(1));
    game.show(&target("first"), ());
    let second = game.show(&target("second"), ());
    game.show("return ui.row {}", Overlay::default().in_layer(2));
    game.click(1.0, 1.0);
    game.world().entity_mut(high).insert(NoInput);
    game.click(2.0, 2.0);
    game.world().entity_mut(second).insert(Visibility::Hidden);
    game.click(3.0, 3.0);
    assert_eq!(game.log(), ["high 1 1", "second 2 2", "first 3 3"]);
}

#[test]
fn an_overlay_is_placed_in_its_cameras_viewport_at_any_scale() {
    let mut game = Game::new();
    let (window, camera) = (game.window, game.camera());
    game.world().get_mut::<Window>(window).unwrap().resolution.set_scale_factor(2.0);
    game.world().write_message(bevy::window::WindowScaleFactorChanged { window, scale_factor: 2.0 });
    game.step(1);
    let viewport = Viewport {
        physical_position: UVec2::new(200, 100),
        physical_size: UVec2::new(800, 600),
        ..default()
    };
    game.world().get_mut::<Camera>(camera).unwrap().viewport = Some(viewport);
    let text = format!("print(ui.viewport().w, ui.viewport().h) {}", target("corner"));
    game.show(&text, Overlay::anchored(Vec2::ONE, Vec2::splat(-10.0), Vec2::new(120.0, 110.0)));
    game.click(100.0 + 400.0 - 130.0 + 5.0, 50.0 + 300.0 - 120.0 + 6.0);
    assert_eq!(game.log(), ["120 110", "corner 5 6"]);
}

#[test]
fn a_drag_stays_with_whoever_was_pressed() {
    let mut game = Game::new();
    let text = "return ui.row { on_drag = function(x, y, _, _, phase) print(phase, x) end }";
    let script = game.show(text, Overlay::anchored(Vec2::ZERO, Vec2::ZERO, Vec2::splat(100.0)));
    game.point(50.0, 50.0);
    game.button(Pressed);
    game.point(400.0, 50.0);
    assert_eq!(game.taken().pointer(), Some(script));
    game.button(Released);
    assert_eq!(game.log().last().unwrap(), "end 400");
    assert_eq!(game.taken().pointer(), None);

    game.button(Pressed);
    game.point(50.0, 50.0);
    assert_eq!(game.taken().pointer(), None, "this drag is the game's");
    game.button(Released);
    assert_eq!((game.taken().pointer(), game.taken().button(MouseButton::Left)), (Some(script), false));
    assert!(game.log().is_empty());
}

#[test]
fn losing_the_windows_focus_lets_go_with_no_click() {
    let mut game = Game::new();
    game.show(&target("hud"), ());
    game.point(5.0, 5.0);
    game.button(Pressed);
    game.send(WindowFocused { window: game.window, focused: false });
    game.button(Released);
    assert!(game.log().is_empty() && !game.taken().button(MouseButton::Left));
}

#[test]
fn the_wheel_scrolls_what_is_under_the_pointer() {
    let mut game = Game::new();
    let text = "return ui.scroll { on_scroll = function(_, y) print(y) end, ui.row { h = 1000 } }";
    game.show(text, Overlay::anchored(Vec2::ZERO, Vec2::ZERO, Vec2::splat(100.0)));
    let turn = MouseWheel {
        unit: MouseScrollUnit::Line,
        x: 0.0,
        y: -2.0,
        window: game.window,
        phase: TouchPhase::Moved,
    };
    for (x, is_taken) in [(50.0, true), (150.0, false)] {
        game.point(x, 50.0);
        game.send(turn);
        assert_eq!(game.taken().wheel(), is_taken);
    }
    assert_eq!(game.log(), ["96"]);
}

#[test]
fn each_finger_goes_to_the_script_that_it_touched() {
    let mut game = Game::new();
    game.show(&target("left"), ());
    game.show(&target("right"), Overlay::anchored(Vec2::X, Vec2::ZERO, Vec2::splat(100.0)));
    for phase in [TouchPhase::Started, TouchPhase::Ended] {
        for (id, x) in [(1, 10.0), (2, 1200.0), (3, 600.0)] {
            game.send(TouchInput {
                phase,
                position: Vec2::new(x, 7.0),
                window: game.window,
                force: None,
                id,
            });
            assert_eq!(game.taken().touch(id), id != 3);
        }
    }
    assert_eq!(game.log(), ["left 10 7", "right 20 7"]);
}

#[test]
fn the_pointer_gets_its_own_shape_back() {
    let mut game = Game::new();
    let window = game.window;
    game.world().entity_mut(window).insert(CursorIcon::from(SystemCursorIcon::Crosshair));
    game.show(&target("hud"), ());
    for (x, shape) in [(50.0, SystemCursorIcon::Grab), (500.0, SystemCursorIcon::Crosshair)] {
        game.point(x, 50.0);
        assert_eq!(game.world().get::<CursorIcon>(window), Some(&shape.into()));
    }
}

fn panel(game: &mut Game) -> Panel {
    Panel::new(&mut game.world().resource_mut(), Vec2::splat(200.0), 1.0)
}

#[test]
fn a_panel_in_perspective_is_hit_where_it_is_seen_and_only_from_the_front() {
    let mut game = Setup::default().start(|app| {
        app.world_mut()
            .spawn((Camera3d::default(), Transform::from_xyz(1.0, 1.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y)));
    });
    let turned = Transform::from_rotation(Quat::from_rotation_y(0.6)).with_scale(Vec3::splat(0.01));
    let (near, far) = (panel(&mut game), panel(&mut game));
    let near = game.show(&target("near"), (near, turned));
    game.show(&target("far"), (far, turned.with_translation(turned.forward() * 0.01)));

    let camera = game.camera();
    let camera = game.app.world().entity(camera);
    let point = turned.transform_point(Vec3::new(30.0 - 100.0, 100.0 - 40.0, 0.0));
    let seen = camera.get::<Camera>().unwrap().world_to_viewport(camera.get().unwrap(), point).unwrap();
    game.click(seen.x, seen.y);
    assert_eq!(game.log(), ["near 30 40"]);

    game.world().get_mut::<Transform>(near).unwrap().rotate_local_x(std::f32::consts::PI);
    game.world().get_mut::<Transform>(near).unwrap().scale.y *= -1.0;
    game.click(seen.x, seen.y);
    assert!(game.log()[0].starts_with("far"));
}

#[test]
fn a_panel_that_moves_under_a_still_pointer_is_hovered() {
    let mut game = Game::new();
    let panel = panel(&mut game);
    let script =
        game.show("return ui.row { on_hover = print }", (panel, Transform::from_xyz(500.0, 0.0, 0.0)));
    game.point(640.0, 360.0);
    for x in [0.0, 500.0] {
        game.world().get_mut::<Transform>(script).unwrap().translation.x = x;
        game.step(2);
    }
    assert_eq!(game.log(), ["true", "false"]);
}
