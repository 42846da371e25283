use std::rc::Rc;

use lanai_budget::{Budget, Limit};
use lanai_paint::{Painter, Pixmap, View};
use lanai_scene::*;

use crate::dashboard::{self, SANS, write};
use crate::support::*;

const SCREEN: Rect = Rect::new(0.0, 0.0, 1920.0, 1080.0);

#[track_caller]
fn assert_refused(list: &DisplayList) {
    assert_eq!(list.check_cost(SCREEN, &Budget::default()).unwrap_err().limit, Limit::Paint);
}

#[test]
fn a_busy_interface_at_4k_passes_five_times_over() {
    let mut five = DisplayList::new();
    let one = dashboard::build(0.0);
    for item in std::iter::repeat_n(one.items(), 5).flatten() {
        match item {
            Item::Glyphs(run) => {
                five.push_glyphs(run.style.clone(), one.text(run), one.glyphs(run).iter().copied())
            }
            item => five.push(item.clone()),
        }
    }
    assert_eq!(five.check_cost_at(2.0, Rect::new(0.0, 0.0, 3840.0, 2160.0), &Budget::default()), Ok(()));
}

#[test]
fn too_much_overdraw_is_refused_before_anything_is_painted() {
    let (budget, list) = (Budget::default(), list(vec![fill([0.0, 0.0, 1e9, 1e9], RED.faded(0.5)); 10_000]));
    let mut pixmap = Pixmap::new(800, 600, &budget).unwrap();
    let refusal = Painter::new().paint(&list, &mut pixmap, &View::new(1.0, BLUE), &budget).unwrap_err();
    assert_eq!((refusal.limit, pixmap.pixel(0, 0)), (Limit::Paint, Some(Color::TRANSPARENT)));
}

#[test]
fn what_is_out_of_sight_adds_no_area() {
    let below = list(vec![fill([0.0, 2000.0, 1e9, 1e9], RED); 10_000]);
    assert_eq!(below.check_cost(SCREEN, &Budget::default()), Ok(()));
}

#[test]
fn too_many_layers_are_refused() {
    let nested = |depth, size| {
        list(vec![Item::PushOpacity(0.9); depth].into_iter().chain([fill([0.0, 0.0, size, size], RED)]))
    };
    assert_eq!(nested(128, 1e4).check_cost(SCREEN, &Budget::default()), Ok(()));
    assert_refused(&nested(1000, 1e4));
    assert_refused(&nested(100_000, 1.0));
}

#[test]
fn costly_paths_are_refused() {
    let stroked = |data: &str, dashes: &[f64]| {
        shape(data, |shape| {
            shape.stroke = Some(Brush::Solid(RED));
            shape.stroke_style.dash_pattern = dashes.into();
        })
    };
    assert_refused(&list([stroked("M0 0 L1000 1000", &[1e-6, 1e-6])]));
    assert_refused(&list([stroked(&"M0 0 L1900 1000 ".repeat(30_000), &[])]));
    let icon = svg_image(10, &r#"<rect width="10" height="10"/>"#.repeat(100));
    assert_refused(&list(vec![Item::Image { rect: SCREEN, image: icon }; 10]));
}

#[test]
fn giant_glyphs_are_refused() {
    let mut list = DisplayList::new();
    write(&mut list, SANS.with(Rc::clone), &"\u{301}".repeat(5000), [500.0, 1000.0, 2000.0], RED);
    assert_refused(&list);
}

#[test]
fn a_pixmap_that_is_too_large_is_refused() {
    for (width, height) in [(u32::MAX, u32::MAX), (40_000, 1), (20_000, 20_000)] {
        assert_eq!(Pixmap::new(width, height, &Budget::default()).unwrap_err().limit, Limit::Paint);
    }
}

#[test]
fn a_painter_that_was_stopped_inside_a_layer_paints_the_next_frame() {
    let custom = Item::Custom { rect: Rect::new(0.0, 0.0, 9.0, 9.0), id: 0 };
    let list = list([Item::PushOpacity(0.5), custom, fill([0.0, 0.0, 50.0, 50.0], RED)]);
    let (budget, view, mut painter) = (Budget::default(), View::new(1.0, Color::WHITE), Painter::new());
    let mut pixmap = paint([]);
    let stopped = painter.paint_with(&list, &mut pixmap, &view, &budget, |_, _| budget.expiry().expire());
    assert_eq!((stopped.unwrap_err().limit, inked_area(&pixmap)), (Limit::Time, 0.0));

    budget.reset();
    painter.paint(&list, &mut pixmap, &view, &budget).unwrap();
    assert_eq!(pixmap, try_paint(&list, [100, 100], 1.0).unwrap());
}
