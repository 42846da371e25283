//! The example game. With `LANAI_SCREENSHOT` set to a path, a test also saves its picture there.

use std::fs;

use bevy::prelude::*;
use lanai::replay::{Output, Replay};
use lanai::testing::Runner;
use lanai::{ErrorKind, Limit, Ui};
use lanai_bevy::{Interfaces, Panel, SharedQuota};

use crate::game::{Hold, SIZE, Ship};
use crate::harness::{Game, Setup};
use crate::scripts::{Mod, ModRules};

/// Steps stand in for time, so that a busy machine changes nothing.
fn rules() -> ModRules {
    let mut rules = ModRules { quota: SharedQuota::of_steps(100_000), ..default() };
    (rules.limits.time, rules.limits.load_time) = (None, None);
    rules
}

fn start(setup: Setup, rules: ModRules) -> Game {
    let mut game = setup.start(|app| {
        app.add_plugins((crate::game::plugin, crate::art::plugin, crate::scripts::plugin))
            .insert_resource(rules);
    });
    let scripts: Vec<_> =
        game.world().query_filtered::<Entity, With<lanai_bevy::Script>>().iter(game.app.world()).collect();
    game.until(|game| {
        scripts.iter().all(|&script| game.world().non_send::<Interfaces>().get(script).is_some())
    });
    game
}

fn find_mod(game: &mut Game, name: &str) -> Entity {
    game.world().query::<(Entity, &Mod)>().iter(game.app.world()).find(|(_, it)| it.0 == name).unwrap().0
}

fn bounds(game: &Game, script: Entity, id: &str) -> lanai::Rect {
    game.nodes(script).into_iter().find(|node| node.id.as_deref() == Some(id)).unwrap().bounds
}

fn ship(game: &mut Game) -> Mut<'_, Ship> {
    let world = game.app.world_mut();
    world.query::<&mut Ship>().single_mut(world).unwrap()
}

#[test]
fn the_good_mod_gets_every_frame_while_one_is_slowed_and_one_is_stopped() {
    const FRAMES: u64 = 150;
    let mut game = start(Setup::default(), rules());
    let mods = ["radar", "forecast", "scrapbook"].map(|name| find_mod(&mut game, name));
    let frames = |game: &Game| mods.map(|it| game.ui(it).unwrap().usage().frames);
    let sweep = |game: &Game| bounds(game, mods[0], "sweep");
    // A script's first wait ends before any time has passed.
    game.step(1);
    let (before, mut last) = (frames(&game), sweep(&game));
    for frame in 0..FRAMES {
        game.step(1);
        assert_ne!(
            std::mem::replace(&mut last, sweep(&game)),
            last,
            "the radar stood still in frame {frame}"
        );
    }
    let after = frames(&game);
    assert_eq!(after[0] - before[0], FRAMES);
    assert!(
        (2..FRAMES / 4).contains(&(after[1] - before[1])),
        "the forecast had {} frames",
        after[1] - before[1]
    );
    let stops = mods.map(|it| game.ui(it).unwrap().stopped().map(|error| error.kind()));
    assert_eq!(stops, [None, None, Some(ErrorKind::Limit(Limit::Memory))]);
    assert_eq!(game.errors().len(), 1);
}

#[test]
fn a_click_on_the_dock_buys_and_a_click_on_space_flies() {
    let mut game = start(Setup::default(), rules());
    let (dock, &transform, size) = {
        let mut docks = game.world().query::<(Entity, &GlobalTransform, &Panel)>();
        docks
            .single(game.app.world())
            .map(|(dock, transform, panel)| (dock, transform, panel.size()))
            .unwrap()
    };
    let button = bounds(&game, dock, "engine");
    let flip = Vec2::new(1.0, -1.0);
    let inside = (Vec2::new(button.x + button.w / 2.0, button.y + button.h / 2.0) - size / 2.0) * flip;
    let seen = transform.transform_point(inside.extend(0.0)).truncate() * flip + SIZE.as_vec2() / 2.0;
    game.click(seen.x, seen.y);
    let hold = game.world().resource::<Hold>();
    assert_eq!((hold.crystals, hold.engine.level), (2, 2));
    assert!(game.texts(dock).contains(&"Buy for 10".to_owned()));
    assert_eq!(ship(&mut game).goal, None);

    game.click(440.0, 560.0);
    assert_eq!(ship(&mut game).goal.unwrap().round(), Vec2::new(-200.0, -200.0));
}

#[test]
fn the_game_is_drawn_with_all_of_its_interfaces() {
    let mut game = start(Setup { draws: true, ..default() }, rules());
    let scrapbook = find_mod(&mut game, "scrapbook");
    ship(&mut game).goal = Some(Vec2::new(-260.0, -20.0));
    game.until(|game| game.ui(scrapbook).unwrap().stopped().is_some());
    let camera = game.camera();
    let film = game.film(camera, SIZE);
    let pixels = game.pixels(&film);
    if let Some(path) = std::env::var_os("LANAI_SCREENSHOT") {
        let mut image = game.world().resource::<Assets<Image>>().get(&film).unwrap().clone();
        image.data = Some(pixels.clone());
        image.try_into_dynamic().unwrap().to_rgb8().save(path).unwrap();
    }
    let count = |area: URect, color: [u8; 3]| {
        let points = (area.min.y..area.max.y)
            .flat_map(|y| (area.min.x..area.max.x).map(move |x| 4 * (y * SIZE.x + x) as usize));
        points
            .filter(|&at| pixels[at..at + 3].iter().zip(color).all(|(got, wanted)| got.abs_diff(wanted) <= 3))
            .count()
    };
    let marks = [
        ("the HUD's crystal", URect::new(20, 20, 250, 100), [0x2a, 0xa8, 0x97], 100),
        ("the dock's buttons", URect::new(500, 130, 810, 350), [0x5e, 0xea, 0xd4], 3000),
        ("the radar's screen", URect::new(990, 20, 1260, 282), [0x0a, 0x22, 0x33], 10_000),
        ("the scrapbook's error", URect::new(990, 430, 1260, 620), [0x2b, 0x12, 0x15], 10_000),
    ];
    for (what, area, color, least) in marks {
        assert!(count(area, color) >= least, "{what} has {} pixels", count(area, color));
    }
}

#[test]
fn a_bug_in_a_mod_is_recorded_replayed_and_becomes_a_test_that_fails_until_it_is_mended() {
    let folder = tempfile::TempDir::new().unwrap();
    let (assets, radar) = (folder.path().join("assets"), folder.path().join("assets/mods/radar/main.luau"));
    for name in
        ["hud/main", "hud/look", "dock/main", "mods/radar/main", "mods/forecast/main", "mods/scrapbook/main"]
    {
        let copy = assets.join(format!("{name}.luau"));
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(format!("{}/assets/{name}.luau", env!("CARGO_MANIFEST_DIR")), copy).unwrap();
    }
    let sound = fs::read_to_string(&radar).unwrap();
    fs::write(&radar, sound.replace("setting() % #RANGES + 1", "setting() + 1")).unwrap();

    let rules = ModRules { recordings: Some(folder.path().into()), ..rules() };
    let limits = rules.limits.clone();
    let mut game = start(Setup { assets: Some(&assets), ..default() }, rules);
    ship(&mut game).goal = Some(Vec2::ZERO);
    (0..3).for_each(|_| game.click(1120.0, 150.0));
    let seen =
        game.errors().into_iter().find(|error| error.contains("radar")).expect("the third click fails");
    drop(game);

    let recording = fs::read(folder.path().join("radar.lanai")).unwrap();
    let replay = || Replay::new(recording.clone(), limits.clone()).unwrap();
    let mut played = replay();
    let mut outputs = std::iter::from_fn(|| played.step().unwrap()).flat_map(|step| step.outputs);
    let first =
        outputs.find_map(|it| if let Output::Error(error) = it { Some(error) } else { None }).unwrap();
    assert_eq!(first.to_string(), seen);

    let (test, file) = (replay().into_test("./main").unwrap(), radar.with_file_name("bug.test.luau"));
    assert!(test.is_faithful && test.source.contains("screen:click("), "{}", test.source);
    fs::write(&file, &test.source).unwrap();
    let run = || {
        let (runner, mut ends) = (Runner::new(Ui::builder().limits(limits.clone())), Vec::new());
        runner.run_file(&file, |it| ends.push(it.error.map(|error| error.message().to_owned()))).unwrap();
        ends
    };
    assert_eq!(run(), [Some(first.message().to_owned())]);
    fs::write(&radar, sound).unwrap();
    assert_eq!(run(), [None]);
}
