use bevy::asset::RenderAssetUsages;
use bevy::camera::{CompositingSpace, Hdr};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use lanai_bevy::{Interfaces, Overlay, Panel};

use crate::harness::{Game, Setup};

const SIZE: UVec2 = UVec2::new(128, 64);
const BLUE: [u8; 3] = [0, 0, 255];

fn filmed() -> (Game, Handle<Image>) {
    let mut game = Setup { draws: true, ..default() }.with_camera();
    game.world().insert_resource(ClearColor(Color::srgb_u8(0, 0, 255)));
    let camera = game.camera();
    let film = game.film(camera, SIZE);
    (game, film)
}

#[track_caller]
fn assert_colors(pixels: &[u8], wanted: &[([u32; 2], [u8; 3])]) {
    for &([x, y], color) in wanted {
        let got = &pixels[4 * (y * SIZE.x + x) as usize..][..3];
        assert!(
            got.iter().zip(color).all(|(got, wanted)| got.abs_diff(wanted) <= 2),
            "{got:?} at {x}, {y}, not {color:?}"
        );
    }
}

#[test]
fn an_overlay_matches_the_painter_over_any_kind_of_camera() {
    let (mut game, film) = filmed();
    let text = "return ui.row { p = 6, gap = 6, bg = { stops = { '#fde', '#48a' } }, ui.text { 'Ore' }, ui.button { 'Dig' } }";
    let script = game.show(text, ());
    let painted = game.world().non_send_mut::<Interfaces>().get_mut(script).unwrap().to_pixmap(1.0).unwrap();
    let kinds: [fn(&mut EntityWorldMut); 4] = [
        |camera| _ = camera.insert(Camera2d),
        |camera| _ = camera.insert((Camera2d, Hdr, Msaa::Off)),
        |camera| _ = camera.insert((Camera2d, CompositingSpace::Srgb)),
        |camera| _ = camera.insert((Camera3d::default(), Tonemapping::Reinhard)),
    ];
    for (kind, add) in kinds.iter().enumerate() {
        let old = game.camera();
        game.world().despawn(old);
        add(&mut game.world().spawn(bevy::camera::RenderTarget::from(film.clone())));
        let pixels = game.pixels(&film);
        let worst = pixels.iter().zip(painted.data()).map(|(drawn, painted)| drawn.abs_diff(*painted)).max();
        assert!(worst <= Some(8), "camera {kind} is off by {worst:?}");
    }
}

#[test]
fn overlays_are_drawn_in_their_places_and_order_until_they_are_hidden_or_gone() {
    let (mut game, film) = filmed();
    let place = |x| Overlay::anchored(Vec2::ZERO, Vec2::new(x, 10.0), Vec2::splat(40.0));
    let red = game.show("return ui.row { bg = '#f00' }", place(10.0).in_layer(1));
    let text =
        "local bg = ui.state('#0f0') ui.export { paint = function(it) bg(it) end } return ui.row { bg = bg }";
    let green = game.show(text, place(30.0));
    let edges = [
        ([9, 20], BLUE),
        ([10, 10], [255, 0, 0]),
        ([49, 49], [255, 0, 0]),
        ([50, 20], [0, 255, 0]),
        ([70, 20], BLUE),
    ];
    assert_colors(&game.pixels(&film), &edges);

    game.world().entity_mut(red).insert(Visibility::Hidden);
    game.world().non_send_mut::<Interfaces>().get_mut(green).unwrap().call::<()>("paint", &"#ff0").unwrap();
    assert_colors(&game.pixels(&film), &[([20, 20], BLUE), ([40, 20], [255, 255, 0])]);

    game.world().entity_mut(red).insert(Visibility::Inherited);
    game.world().despawn(green);
    assert_colors(&game.pixels(&film), &[([20, 20], [255, 0, 0]), ([60, 20], BLUE)]);
}

#[test]
fn a_panel_blends_on_a_sprite_as_an_overlay_does() {
    let (mut game, film) = filmed();
    let text = "return ui.column { ui.row { h = 20, bg = '#ff000080' }, ui.row { h = 10, bg = '#c86432' } }";
    let panel = Panel::new(&mut game.world().resource_mut(), Vec2::splat(64.0), 2.0);
    let sprite = Sprite { image: panel.image(), custom_size: Some(panel.size()), ..default() };
    game.show(text, (panel, sprite, Transform::from_xyz(32.0, 0.0, 0.0)));
    game.show(text, Overlay::anchored(Vec2::ZERO, Vec2::ZERO, Vec2::splat(64.0)));
    let pixels = game.pixels(&film);
    for x in [30, 90] {
        assert_colors(&pixels, &[([x, 10], [188, 0, 187]), ([x, 25], [200, 100, 50]), ([x, 50], BLUE)]);
    }
}

#[test]
fn a_script_shows_the_games_image_when_it_arrives_and_as_it_changes() {
    let (mut game, film) = filmed();
    let image = game.world().resource::<Assets<Image>>().reserve_handle();
    let script = game.script("return ui.row { align = 'start', ui.image { src = 'map' } }");
    game.spawn(script.image("map", image.clone()));
    assert_colors(&game.pixels(&film), &[([0, 0], BLUE)]);
    for [red, green, blue] in [[200, 100, 50], [10, 220, 90]] {
        let (size, format) = (Extent3d { width: 20, height: 30, ..default() }, TextureFormat::Rgba8UnormSrgb);
        let new = Image::new_fill(
            size,
            TextureDimension::D2,
            &[red, green, blue, 255],
            format,
            RenderAssetUsages::all(),
        );
        game.world().resource_mut::<Assets<Image>>().insert(&image, new).unwrap();
        assert_colors(&game.pixels(&film), &[([18, 28], [red, green, blue]), ([21, 28], BLUE)]);
    }
    assert_eq!(game.errors(), [""; 0]);
}
