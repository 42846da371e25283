//! The rules: fly to crystals, and spend them on the ship.

use bevy::prelude::*;
use lanai_bevy::Taken;
use serde::{Deserialize, Serialize};

pub(crate) const SIZE: UVec2 = UVec2::new(1280, 720);
const CRYSTALS: u32 = 9;
const TOP_LEVEL: u32 = 5;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Hold { crystals: 7, engine: Part::at(1), magnet: Part::at(1) })
        .init_resource::<Chart>()
        .add_message::<Found>()
        .add_message::<Buy>()
        .add_systems(Startup, start)
        .add_systems(Update, (steer, fly, gather, buy, chart).chain());
}

#[derive(Resource, Clone, Serialize)]
pub(crate) struct Hold {
    pub(crate) crystals: u32,
    pub(crate) engine: Part,
    magnet: Part,
}

#[derive(Clone, Serialize)]
pub(crate) struct Part {
    pub(crate) level: u32,
    /// Of the next level, if there is one.
    price: Option<u32>,
}

impl Part {
    fn at(level: u32) -> Self {
        Self { level, price: (level < TOP_LEVEL).then_some(5 * level) }
    }
}

/// Where things are, in world units.
#[derive(Resource, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Chart {
    ship: [f32; 2],
    crystals: Vec<[f32; 2]>,
}

#[derive(Message, Clone, Serialize)]
pub(crate) struct Found {
    worth: u32,
}

#[derive(Message, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Buy {
    Engine,
    Magnet,
}

#[derive(Component, Default)]
pub(crate) struct Ship {
    pub(crate) velocity: Vec2,
    pub(crate) goal: Option<Vec2>,
}

/// Its number gives its place and its worth.
#[derive(Component)]
pub(crate) struct Crystal(u32);

impl Crystal {
    pub(crate) fn worth(&self) -> u32 {
        if self.0 % 4 == 3 { 3 } else { 1 }
    }

    fn bundle(number: u32) -> (Self, Transform, Visibility) {
        let at = (scatter(number) - 0.5) * Vec2::new(860.0, 520.0) - Vec2::new(130.0, 20.0);
        (Self(number), Transform::from_translation(at.extend(3.0)), Visibility::default())
    }
}

/// Points that fill the unit square evenly.
pub(crate) fn scatter(number: u32) -> Vec2 {
    (Vec2::new(0.754_877_7, 0.569_840_3) * number as f32 + 0.37).fract()
}

fn start(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((Ship::default(), Transform::from_xyz(40.0, -230.0, 4.0), Visibility::default()));
    commands.spawn_batch((0..CRYSTALS).map(Crystal::bundle));
}

/// What a script has taken is not for the ship.
fn steer(
    mut ship: Single<(&mut Ship, &Transform)>,
    (keys, buttons, taken): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>, Res<Taken>),
    camera: Single<(&Camera, &GlobalTransform)>,
    windows: Query<&Window>,
) {
    let ways = [
        (KeyCode::KeyW, Vec2::Y),
        (KeyCode::KeyA, -Vec2::X),
        (KeyCode::KeyS, -Vec2::Y),
        (KeyCode::KeyD, Vec2::X),
    ];
    let way: Vec2 =
        ways.iter().filter(|(key, _)| keys.pressed(*key) && !taken.key(*key)).map(|it| it.1).sum();
    if way != Vec2::ZERO {
        ship.0.goal = Some(ship.1.translation.truncate() + 120.0 * way);
    } else if buttons.pressed(MouseButton::Left) && !taken.button(MouseButton::Left) {
        let pointer = windows.iter().find_map(Window::cursor_position);
        ship.0.goal = pointer.and_then(|at| camera.0.viewport_to_world_2d(camera.1, at).ok());
    }
}

fn fly(ship: Single<(&mut Ship, &mut Transform)>, hold: Res<Hold>, time: Res<Time>) {
    let (mut ship, mut transform) = ship.into_inner();
    let (at, edge) = (transform.translation.truncate(), SIZE.as_vec2() / 2.0);
    let wanted =
        (2.5 * (ship.goal.unwrap_or(at) - at)).clamp_length_max(160.0 + 60.0 * hold.engine.level as f32);
    ship.velocity.smooth_nudge(&wanted, 4.0, time.delta_secs());
    transform.translation = (at + ship.velocity * time.delta_secs()).clamp(-edge, edge).extend(4.0);
    if ship.velocity.length() > 8.0 {
        transform.rotation = Quat::from_rotation_z(Vec2::Y.angle_to(ship.velocity));
    }
}

fn gather(
    mut commands: Commands,
    ship: Single<&Transform, With<Ship>>,
    crystals: Query<(Entity, &Crystal, &Transform)>,
    mut hold: ResMut<Hold>,
    mut found: MessageWriter<Found>,
) {
    for (entity, crystal, transform) in &crystals {
        if transform.translation.distance(ship.translation) < 20.0 + 14.0 * hold.magnet.level as f32 {
            hold.crystals += crystal.worth();
            found.write(Found { worth: crystal.worth() });
            commands.entity(entity).despawn();
            commands.spawn(Crystal::bundle(crystal.0 + CRYSTALS));
        }
    }
}

/// A script only asks. The game checks the price.
fn buy(mut orders: MessageReader<Buy>, mut hold: ResMut<Hold>) {
    for order in orders.read() {
        let Hold { crystals, engine, magnet } = &mut *hold;
        let part = match order {
            Buy::Engine => engine,
            Buy::Magnet => magnet,
        };
        if let Some(left) = part.price.and_then(|price| crystals.checked_sub(price)) {
            (*crystals, *part) = (left, Part::at(part.level + 1));
        }
    }
}

fn chart(
    ship: Single<&Transform, With<Ship>>,
    crystals: Query<&Transform, With<Crystal>>,
    mut chart: ResMut<Chart>,
) {
    let point = |transform: &Transform| transform.translation.truncate().round().into();
    chart.set_if_neq(Chart { ship: point(&ship), crystals: crystals.iter().map(point).collect() });
}
