//! A script over the camera, which shows a resource and writes a message.

use bevy::prelude::*;
use lanai_bevy::{LanaiPlugin, Script};
#[derive(Resource, Clone, serde::Serialize)]
struct Gold(u32);
#[derive(Message)]
struct Dig(u32);
fn main() {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, LanaiPlugin)).insert_resource(Gold(0)).add_message::<Dig>();
    app.add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
        let script = Script::new(assets.load("counter/main.luau"));
        commands.spawn(script.resource::<Gold>("gold").writes("dig", |_, depth| Dig(depth)));
        commands.spawn(Camera2d);
    });
    app.add_systems(Update, dig).run();
}
fn dig(mut digs: MessageReader<Dig>, mut gold: ResMut<Gold>) {
    digs.read().for_each(|dig| gold.0 += dig.0);
}
