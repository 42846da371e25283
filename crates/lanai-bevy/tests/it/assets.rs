use std::fs;

use bevy::prelude::*;
use lanai_bevy::Script;
use tempfile::TempDir;

use crate::harness::{Game, Setup};

fn folder(files: &[(&str, &str)]) -> (TempDir, Game) {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let game = Setup { assets: Some(folder.path()), ..default() }.with_camera();
    (folder, game)
}

fn load(game: &mut Game, path: &'static str) -> Script {
    Script::new(game.world().load_asset(path))
}

fn svg(width: u32) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='10'/>")
}

#[test]
fn saving_a_script_a_module_or_an_image_reloads_and_keeps_state() {
    let main = |title: &str| {
        format!(
            "local clicks = ui.state(0, 'clicks')
            return ui.row {{ align = 'start', on_click = function() clicks(clicks() + 1) end,
                ui.text {{ '{title}' }}, ui.text {{ require('./parts') }}, ui.text {{ clicks }},
                ui.image {{ src = 'icon#1.svg', id = 'icon' }} }}"
        )
    };
    let files = [
        ("mod/main.luau", &*main("one")),
        ("mod/parts/init.luau", "return 'a'"),
        ("mod/icon#1.svg", &svg(10)),
    ];
    let (folder, mut game) = folder(&files);
    let script = load(&mut game, "mod/main.luau");
    let script = game.spawn(script);
    let save = |name: &str, text: &str| fs::write(folder.path().join("mod").join(name), text).unwrap();
    game.until(|game| game.texts(script) == ["one", "a", "0"]);
    game.click(5.0, 5.0);

    save("main.luau", &main("two"));
    game.until(|game| game.texts(script) == ["two", "a", "1"]);
    save("parts/init.luau", "return 'b'");
    game.until(|game| game.texts(script) == ["two", "b", "1"]);
    save("icon#1.svg", &svg(30));
    game.until(|game| game.nodes(script).last().unwrap().bounds.w == 30.0);
    assert_eq!(game.errors(), [""; 0]);

    save("main.luau", "return (");
    game.until(|game| game.errors().iter().any(|error| error.contains("mod/main.luau:1")));
    assert_eq!(game.texts(script), ["two", "b", "1"]);
}

#[test]
fn a_script_that_failed_to_load_starts_once_it_is_mended() {
    for shows_errors in [true, false] {
        let (folder, mut game) =
            folder(&[("main.luau", "return ui.text { require('./part') }"), ("part.luau", "error('no')")]);
        let script = load(&mut game, "main.luau").with(move |builder| builder.show_errors(shows_errors));
        let script = game.world().spawn(script).id();
        game.until(|game| !game.errors().is_empty());
        game.step(5);
        assert_eq!(game.errors(), [""; 0], "it is told once");
        fs::write(folder.path().join("part.luau"), "return 'yes'").unwrap();
        game.until(|game| game.texts(script) == ["yes"]);
    }
}

#[test]
fn a_script_reads_nothing_outside_its_folder() {
    let main = "local function try(read) return ui.text { tostring((pcall(read))) } end
        return ui.row { try(function() return require('./own') end), try(function() return require('../b/secret') end),
            try(function() return require('../ab/secret') end), ui.image { src = function() return '../b/icon.svg' end } }";
    let files = [
        ("a/main.luau", main),
        ("a/own.luau", "return 1"),
        ("b/secret.luau", "return 1"),
        ("ab/secret.luau", "return 1"),
        ("b/icon.svg", &svg(10)),
    ];
    let (_folder, mut game) = folder(&files);
    let script = load(&mut game, "a/main.luau");
    let script = game.world().spawn(script).id();
    game.until(|game| game.ui(script).is_some());
    assert_eq!(game.texts(script), ["true", "false", "false"]);
    assert!(game.errors()[0].contains("outside the script's folder"));
}

#[test]
fn an_interface_lasts_as_long_as_its_component() {
    let mut game = Game::new();
    let script = game.show("return ui.text { 'old' }", ());
    let new = game.script("return ui.text { 'new' }");
    game.world().entity_mut(script).insert(new);
    game.step(1);
    assert_eq!(game.texts(script), ["new"]);
    game.world().despawn(script);
    game.click(5.0, 5.0);
    assert!(game.ui(script).is_none());
}
