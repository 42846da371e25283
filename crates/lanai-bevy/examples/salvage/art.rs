//! What the world looks like. It is all made here, so the example has no image files.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::game::{Crystal, SIZE, Ship, scatter};

const SKY: Color = Color::srgb_u8(0x08, 0x0b, 0x1c);
const TEAL: Color = Color::srgb_u8(0x5e, 0xea, 0xd4);
const GOLD: Color = Color::srgb_u8(0xfb, 0xbf, 0x54);
const STEEL: Color = Color::srgb_u8(0x8f, 0xa3, 0xcf);

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(SKY))
        .init_resource::<Glow>()
        .add_systems(Startup, (sky, station))
        .add_systems(Update, (dress_ship, dress_crystals, spin, burn));
}

/// A square image, from the colour at each point between -1 and 1.
fn paint(side: u32, color: impl Fn(Vec2) -> Srgba) -> Image {
    let point =
        |index: u32| (UVec2::new(index % side, index / side).as_vec2() + 0.5) * 2.0 / side as f32 - 1.0;
    let bytes = (0..side * side).flat_map(|index| color(point(index)).to_u8_array()).collect();
    let size = Extent3d { width: side, height: side, ..default() };
    Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default())
}

#[derive(Resource)]
struct Glow(Handle<Image>);

impl FromWorld for Glow {
    fn from_world(world: &mut World) -> Self {
        Self(world.add_asset(paint(128, |at| Srgba::WHITE.with_alpha((1.0 - at.length()).max(0.0).powi(3)))))
    }
}

impl Glow {
    fn at(&self, at: Vec3, size: Vec2, color: Color) -> impl Bundle + use<> {
        (
            Sprite { image: self.0.clone(), color, custom_size: Some(size), ..default() },
            Transform::from_translation(at),
        )
    }
}

#[derive(bevy::ecs::system::SystemParam)]
struct Shapes<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
}

impl Shapes<'_> {
    fn add(
        &mut self,
        shape: impl Into<Mesh>,
        color: Color,
        transform: Transform,
    ) -> (Mesh2d, MeshMaterial2d<ColorMaterial>, Transform) {
        (Mesh2d(self.meshes.add(shape)), MeshMaterial2d(self.materials.add(color)), transform)
    }

    /// A shape with a lit and a shaded half, which meet on the line from `tip` to `tail`.
    fn halves(&mut self, [tip, wing, tail]: [Vec2; 3], color: Color) -> [impl Bundle + use<>; 2] {
        [(1.0, color.darker(0.3)), (-1.0, color)].map(|(side, color)| {
            self.add(Triangle2d::new(tip, wing * Vec2::new(side, 1.0), tail), color, Transform::IDENTITY)
        })
    }
}

fn planet(at: Vec2) -> Srgba {
    let normal = at.extend((1.0 - at.length_squared()).max(0.0).sqrt());
    let latitude = normal.dot(Vec3::new(0.35, 0.9, -0.25));
    let band = 0.5 + 0.3 * (11.0 * latitude).sin() + 0.2 * (29.0 * latitude + 2.0 * at.x).sin();
    let ground = Srgba::rgb_u8(0x6d, 0x4a, 0xc9).mix(&Srgba::rgb_u8(0xe8, 0x7f, 0x9f), band);
    let light = normal.dot(Vec3::new(0.6, -0.72, 0.35)).clamp(0.0, 1.0).powf(1.4);
    SKY.to_srgba().mix(&ground, 0.06 + 0.9 * light).with_alpha(((1.0 - at.length()) * 200.0).clamp(0.0, 1.0))
}

fn sky(mut commands: Commands, mut images: ResMut<Assets<Image>>, glow: Res<Glow>) {
    let clouds = [(-380.0, 160.0, 0x3b2a9c), (240.0, -180.0, 0x0e5a80), (60.0, 330.0, 0x6a1f74)];
    for (x, y, rgb) in clouds {
        let [_, red, green, blue] = u32::to_be_bytes(rgb);
        commands.spawn(glow.at(
            Vec3::new(x, y, -9.0),
            Vec2::new(1500.0, 1000.0),
            Color::srgba_u8(red, green, blue, 130),
        ));
    }
    for number in 0..220 {
        let (jitter, place) = (scatter(number * number), scatter(number) - 0.5);
        let at = (place * SIZE.as_vec2() + 70.0 * jitter).extend(-8.0);
        commands.spawn(glow.at(
            at,
            Vec2::splat(4.0 + 10.0 * jitter.x.powi(4)),
            Color::WHITE.with_alpha(0.3 + 0.7 * jitter.y),
        ));
    }
    commands.spawn(glow.at(
        Vec3::new(-470.0, -330.0, -7.0),
        Vec2::splat(1150.0),
        Color::srgb_u8(0xa0, 0x6c, 0xf0),
    ));
    commands.spawn((
        Sprite::from_image(images.add(paint(512, planet))),
        Transform::from_xyz(-490.0, -350.0, -6.0),
    ));
}

#[derive(Component)]
struct Spin(f32);

fn station(mut commands: Commands, mut shapes: Shapes, glow: Res<Glow>) {
    let at = Vec3::new(235.0, 205.0, 0.0);
    commands.spawn(glow.at(at.with_z(-1.0), Vec2::splat(380.0), TEAL.with_alpha(0.25)));
    commands.spawn((Spin(0.2), Transform::from_translation(at), Visibility::default())).with_children(
        |parts| {
            parts.spawn(shapes.add(
                Annulus::new(52.0, 62.0).mesh().resolution(64),
                STEEL,
                Transform::from_xyz(0.0, 0.0, 0.1),
            ));
            parts.spawn(shapes.add(
                RegularPolygon::new(22.0, 6),
                STEEL.lighter(0.2),
                Transform::from_xyz(0.0, 0.0, 0.1),
            ));
            parts.spawn(shapes.add(Circle::new(9.0), TEAL.darker(0.2), Transform::from_xyz(0.0, 0.0, 0.2)));
            for arm in 0..6 {
                let turn =
                    Transform::from_rotation(Quat::from_rotation_z(arm as f32 * std::f32::consts::FRAC_PI_3));
                let out = |y, z| turn * Transform::from_xyz(0.0, y, z);
                parts.spawn(shapes.add(Rectangle::new(4.0, 40.0), STEEL.darker(0.2), out(36.0, 0.0)));
                parts.spawn(shapes.add(Rectangle::new(22.0, 18.0), STEEL.lighter(0.2), out(57.0, 0.2)));
                parts.spawn(shapes.add(Rectangle::new(12.0, 4.0), GOLD, out(57.0, 0.3)));
            }
        },
    );
}

#[derive(Component)]
struct Flame;

fn dress_ship(
    mut commands: Commands,
    ship: Single<Entity, Added<Ship>>,
    mut shapes: Shapes,
    glow: Res<Glow>,
) {
    let [right, left] =
        shapes.halves([Vec2::new(0.0, 26.0), Vec2::new(19.0, -18.0), Vec2::new(0.0, -8.0)], Color::WHITE);
    let cabin = shapes.add(
        Ellipse::new(3.5, 7.0),
        Color::srgb_u8(0x1d, 0x4e, 0x89),
        Transform::from_xyz(0.0, 5.0, 0.1),
    );
    let flame =
        (Flame, glow.at(Vec3::new(0.0, -22.0, -0.1), Vec2::new(54.0, 120.0), Color::srgb(1.0, 0.6, 0.25)));
    commands.entity(*ship).insert(children![right, left, cabin, flame]);
}

fn dress_crystals(
    mut commands: Commands,
    crystals: Query<(Entity, &Crystal), Added<Crystal>>,
    mut shapes: Shapes,
    glow: Res<Glow>,
) {
    for (entity, crystal) in &crystals {
        let color = if crystal.worth() > 1 { GOLD } else { TEAL };
        let [right, left] =
            shapes.halves([Vec2::new(0.0, 14.0), Vec2::new(9.0, 0.0), Vec2::new(0.0, -14.0)], color);
        let halo = glow.at(Vec3::NEG_Z * 0.1, Vec2::splat(90.0), color.with_alpha(0.5));
        commands.entity(entity).insert((Spin(0.3 * crystal.worth() as f32), children![right, left, halo]));
    }
}

fn spin(mut spinning: Query<(&Spin, &mut Transform)>, time: Res<Time>) {
    spinning.iter_mut().for_each(|(spin, mut transform)| transform.rotate_z(spin.0 * time.delta_secs()));
}

fn burn(ship: Single<&Ship>, mut flame: Single<&mut Transform, With<Flame>>) {
    flame.scale.y = 0.4 + ship.velocity.length() / 300.0;
}
