//! One frame after another, and frames that are too much for the GPU.

use lanai::display::{Item, Radii};
use lanai::paint::{CustomBox, Surface, View};
use lanai::{Budget, Color, Image, Input, Rect, Ui};

use crate::support::*;

const RED: Color = Color::rgb(255, 0, 0);

fn on_white() -> View {
    View::new(1.0, Color::WHITE)
}

#[test]
fn an_idle_frame_uploads_and_draws_nothing() {
    let (mut ui, mut both) = (load("return ui.button { 'Menu' }", [120.0, 60.0]), Both::new());
    let [_, first] = both.ui(&mut ui, 1.0);
    let work = both.canvas.work();
    assert!(work.uploaded_bytes > 0 && work.draw_calls == 1);
    assert!(both.ui(&mut ui, 1.0)[1] == first);
    assert_eq!(both.canvas.work(), work);
}

#[test]
fn scrolling_moves_paths_and_text_without_painting_them_again() {
    let script = r#"
        local rows = { h = 100 }
        for _ = 1, 3 do
            table.insert(rows, ui.text { "Row" })
            table.insert(rows, ui.canvas { w = 60, h = 50, shrink = 0, paths = { { d = "M0 0L60 9L9 50Z", fill = "red" } } })
        end
        return ui.column { ui.scroll(rows) }"#;
    let (mut ui, mut both) = (load(script, [120.0, 100.0]), Both::new());
    let [_, first] = both.ui(&mut ui, 1.0);
    ui.handle(&Input::PointerMoved { x: 20.0, y: 20.0 });
    ui.handle(&Input::Wheel { dx: 0.0, dy: 7.0 });
    let pictures = both.ui(&mut ui, 1.0);
    assert_alike("scrolled", &pictures, EXACT);
    assert!(pictures[1] != first);
    assert_eq!(both.last.unwrap().uploads, []);
}

#[test]
fn an_atlas_reuses_the_room_of_what_is_no_longer_shown() {
    let image = |shade: u8| {
        let rgba = (0..100 * 100).flat_map(|at: u32| [shade, at as u8, !shade, 255]).collect();
        Image::from_rgba(100, 100, rgba, &Budget::default()).unwrap()
    };
    let (kept, mut both) =
        (Item::Image { rect: Rect::new(0.0, 0.0, 100.0, 100.0), image: image(0) }, Both::new());
    for frame in 0..20 {
        let new = Item::Image { rect: Rect::new(50.0, 0.0, 100.0, 100.0), image: image(12 * frame) };
        assert_alike("reused", &both.list(&list([kept.clone(), new]), [150, 100], &on_white()), EXACT);
        let last = both.last.as_ref().unwrap();
        assert_eq!((last.atlas_size, last.uploads.len()), ([256, 256], if frame == 0 { 2 } else { 1 }));
    }
}

#[test]
fn nested_groups_and_clips_take_turns_on_two_layers() {
    let mut items = Vec::new();
    for depth in 0..14_u8 {
        let at = 2.0 * f32::from(depth);
        let clip = Item::PushClip { rect: Rect::new(-at, -at, 200.0, 200.0), radii: Radii::all(1e-3) };
        items.push(if depth % 7 == 0 { Item::PushOpacity(0.9) } else { clip });
        items.push(fill([at, at, 30.0, 30.0], Color::rgb(18 * depth, 0, 255 - 18 * depth)));
    }
    let mut both = Both::new();
    assert_alike("nested", &both.list(&list(items), [64, 64], &on_white()), EXACT);
    let layers: Vec<_> = both.last.unwrap().passes.iter().map(|pass| pass.layer).collect();
    assert_eq!(layers, [Some(1), Some(0), Some(1), Some(0), None]);
}

#[test]
fn a_frame_that_does_not_fit_is_painted_on_the_cpu_until_one_does() {
    let deep = (0..40_u8).flat_map(|at| [Item::PushOpacity(0.99), fill([at.into(), 0.0, 9.0, 9.0], RED)]);
    let (mut both, simple) = (Both::new(), list([fill([5.0, 5.0, 9.0, 9.0], RED)]));
    let [cpu, gpu] = both.list(&list(deep), [60, 20], &on_white());
    assert!(both.fell_back() && cpu == gpu);
    for _ in 0..16 {
        assert_alike("recovered", &both.list(&simple, [60, 20], &on_white()), EXACT);
    }
    assert!(!both.fell_back());
}

#[test]
fn a_custom_element_is_painted_by_its_host() {
    struct Stripes;
    impl lanai::Custom for Stripes {
        fn measure(&self, _: f32) -> [f32; 2] {
            [30.0, 20.0]
        }

        fn paint(&self, area: &CustomBox, target: &mut Surface<'_>) {
            let clip = area.clip;
            for y in (clip.y as u32..clip.bottom() as u32).step_by(2) {
                target.row(y)[clip.x as usize..clip.right() as usize].fill([0, 200, 0, 255]);
            }
        }
    }
    let script = "return ui.row { p = 9, align = 'start', ui.custom { name = 'stripes', opacity = 0.5 } }";
    let mut ui = Ui::builder().size(60.0, 40.0).custom("stripes", Stripes).load("test.luau", script).unwrap();
    let pictures = Both::new().ui(&mut ui, 2.0);
    assert_alike("custom", &pictures, EXACT);
    assert_ne!(pictures[1].pixel(20, 18), pictures[1].pixel(20, 19));
}

#[test]
fn pixel_art_keeps_its_squares() {
    let rgba = (0..16_u8).flat_map(|at| [16 * at, 255 * (at % 2), 0, 255]).collect();
    let image = Image::from_rgba(4, 4, rgba, &Budget::default()).unwrap();
    let script = "return ui.image { src = 'art', w = 40, h = 40, smooth = false }";
    let mut ui = Ui::builder().size(40.0, 40.0).image("art", image).load("test.luau", script).unwrap();
    let pictures = Both::new().ui(&mut ui, 1.5);
    assert_alike("pixel art", &pictures, EXACT);
    assert_eq!(pictures[1].pixel(15, 0), Some(Color::rgb(16, 255, 0)));
}

#[test]
fn a_frame_is_drawn_on_another_thread() {
    let mut both = Both::new();
    let mut ui = load("return ui.row { bg = 'red' }", [8.0, 8.0]);
    let (batches, mut canvas) =
        (ui.batch(&mut both.batcher, [8, 8], &on_white()).unwrap().unwrap(), both.canvas);
    let upload = move || {
        canvas.update(batches);
        canvas
    };
    both.canvas = std::thread::spawn(upload).join().unwrap();
    assert_eq!(both.show(None, [8, 8]).pixel(4, 4), Some(RED));
}
