use bevy::prelude::*;
use bevy::window::RequestRedraw;
use lanai_bevy::{Interfaces, SharedQuota};
use serde::Serialize;

use crate::harness::Game;

#[derive(Resource, Clone, Serialize)]
struct Score(u32);

#[derive(Message, Clone, Debug, PartialEq, Serialize)]
struct Hit {
    by: u64,
    damage: u32,
}

#[test]
fn a_resource_is_followed_as_it_comes_changes_and_goes() {
    let mut game = Game::new();
    let script = game.script(
        "local host = require('@host') ui.effect(function() print(host.score()) end) return ui.row {}",
    );
    game.spawn(script.resource::<Score>("score"));
    game.world().insert_resource(Score(1));
    game.step(3);
    game.world().resource_mut::<Score>().0 = 2;
    game.step(1);
    game.world().remove_resource::<Score>();
    game.step(1);
    assert_eq!(game.log(), ["nil", "1", "2", "nil"]);
}

#[test]
fn each_reader_hears_each_message_once_and_in_order() {
    let mut game = Game::new();
    game.app.add_message::<Hit>();
    game.world().write_message(Hit { by: 0, damage: 9 });
    for name in ["a", "b"] {
        let script = game.script(&format!(
            "require('@host').hit(function(it) print('{name}', it.damage) end) return ui.row {{}}"
        ));
        game.spawn(script.reads::<Hit>("hit"));
    }
    game.world().write_message_batch([1, 1, 2].map(|damage| Hit { by: 0, damage }));
    game.step(4);
    let mut log = game.log();
    log.sort_by_key(|line| line.starts_with('b'));
    assert_eq!(log, ["a 1", "a 1", "a 2", "b 1", "b 1", "b 2"]);
}

#[test]
fn a_click_writes_its_message_before_the_same_frames_update() {
    let mut game = Game::new();
    game.app.add_message::<Hit>();
    let script = game.script(
        "return ui.row { on_click = function() require('@host').hit(5) require('@host').hit('x') end }",
    );
    let script = game.spawn(script.writes("hit", |script, damage| Hit { by: script.to_bits(), damage }));
    game.click(5.0, 5.0);
    let written: Vec<_> = game.world().resource_mut::<Messages<Hit>>().drain().collect();
    assert_eq!(written, [Hit { by: script.to_bits(), damage: 5 }]);
    let errors = game.errors();
    assert!(errors.len() == 1 && errors[0].contains("test/main.luau:1"), "{errors:?}");
}

#[test]
fn a_script_has_only_what_it_was_granted() {
    let mut game = Game::new();
    game.world().insert_resource(Score(1));
    let text = "local ok, score = pcall(function() return require('@host').score() end) print(ok and score) return ui.row {}";
    let (hud, stranger) = (game.script(text), game.script(text));
    game.spawn(hud.resource::<Score>("score"));
    game.spawn(stranger);
    assert_eq!(game.log(), ["1", "false"]);
}

#[test]
fn the_game_calls_what_a_script_exports() {
    let mut game = Game::new();
    let script = game.show("ui.export { double = function(n) return 2 * n end } return ui.row {}", ());
    let mut interfaces = game.world().non_send_mut::<Interfaces>();
    assert_eq!(interfaces.get_mut(script).unwrap().call::<u32>("double", &21).unwrap(), 42);
}

#[test]
fn a_quota_slows_only_the_scripts_that_share_it() {
    let mut game = Game::new();
    let text =
        "task.spawn(function() while true do task.wait() for _ = 1, 100000 do end end end) return ui.row {}";
    let (bound, free) = (game.script(text).quota(&SharedQuota::of_steps(20_000)), game.script(text));
    let scripts = [game.spawn(bound), game.spawn(free)];
    game.step(40);
    let [bound, free] = scripts.map(|script| game.ui(script).unwrap().usage());
    assert!(bound.frames_put_off > 25 && bound.frames > 2 && free.frames_put_off == 0, "{bound:?} {free:?}");
}

#[test]
fn an_app_that_sleeps_is_woken_only_while_a_script_has_more_to_do() {
    let mut game = Game::new();
    game.show("task.delay(0.1, print) return ui.row {}", ());
    let asks = |game: &mut Game| {
        game.world().resource_mut::<Messages<RequestRedraw>>().clear();
        game.step(1);
        !game.world().resource::<Messages<RequestRedraw>>().is_empty()
    };
    assert!(asks(&mut game));
    game.step(10);
    assert!(!asks(&mut game));
}
