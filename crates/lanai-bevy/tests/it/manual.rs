//! The manual's Rust is compiled here, since a doctest would link Bevy once more.

use bevy::prelude::*;
use lanai_bevy::Script;

use crate::harness::Game;

#[path = "../../examples/counter.rs"]
#[expect(dead_code, reason = "it would open a window")]
mod counter;

const PAGE: &str = include_str!("../../../../docs/bevy.md");
const COMPILED: [&str; 3] = [
    include_str!("../../examples/counter.rs"),
    include_str!("../../examples/salvage/game.rs"),
    include_str!("../../examples/salvage/scripts.rs"),
];

fn squeezed(code: &str) -> String {
    code.split_whitespace().collect()
}

fn blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```rust,ignore").skip(1).filter_map(|rest| rest.split("```").next())
}

#[test]
fn the_manuals_bevy_code_is_taken_from_code_that_compiles() {
    let readme = blocks(include_str!("../../../../README.md")).filter(|block| block.contains("bevy"));
    let blocks: Vec<_> = blocks(PAGE).chain(readme).collect();
    assert!(blocks.len() >= 3);
    for block in blocks {
        assert!(COMPILED.iter().any(|code| squeezed(code).contains(&squeezed(block))), "{block}");
    }
}

#[test]
fn the_manuals_script_shows_gold_and_digs() {
    #[derive(Resource, Clone, serde::Serialize)]
    struct Gold(u32);
    #[derive(Message, Debug, PartialEq)]
    struct Dig(u32);

    assert!(squeezed(PAGE).contains(&squeezed(include_str!("../../assets/counter/main.luau"))));
    let mut game = Game::new();
    game.app.insert_resource(Gold(4)).add_message::<Dig>();
    let script = Script::new(game.world().load_asset("counter/main.luau"));
    let script = game.spawn(script.resource::<Gold>("gold").writes("dig", |_, depth| Dig(depth)));
    game.until(|game| game.texts(script) == ["Dig: 4 gold"]);
    game.click(30.0, 30.0);
    assert_eq!(Vec::from_iter(game.world().resource_mut::<Messages<Dig>>().drain()), [Dig(3)]);
}
