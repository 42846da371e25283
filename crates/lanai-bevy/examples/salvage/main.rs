//! A small game with a HUD, a shop in the world, and three mods of which two misbehave.
//!
//! ```sh
//! cargo run --release -p lanai-bevy --example salvage [FOLDER]
//! ```
//!
//! With a folder, each mod's run is recorded there for `lanai replay`. Edit anything in `assets` while it runs.

mod art;
mod game;
mod scripts;

use bevy::prelude::*;

fn main() -> AppExit {
    let window = Window { title: "Salvage".into(), resolution: game::SIZE.into(), ..default() };
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
    let rules = scripts::ModRules { recordings: std::env::args_os().nth(1).map(Into::into), ..default() };
    App::new()
        .add_plugins((plugins, lanai_bevy::LanaiPlugin, game::plugin, art::plugin, scripts::plugin))
        .insert_resource(rules)
        .run()
}
