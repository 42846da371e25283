use std::f64::consts::PI;

use lanai_budget::Budget;
use lanai_paint::{Painter, Pixmap, View};
use lanai_scene::kurbo::Affine;
use lanai_scene::*;

use crate::support::*;

const ALL: [f32; 4] = [0.0, 0.0, 100.0, 100.0];

fn clip(radius: f32) -> Item {
    Item::PushClip { rect: Rect::new(30.0, 30.0, 40.0, 40.0), radii: Radii::all(radius) }
}

#[test]
fn a_clip_shows_what_its_box_would_fill() {
    let round_box =
        Item::Fill { rect: Rect::new(30.0, 30.0, 40.0, 40.0), radii: Radii::all(12.0), color: RED };
    for transform in [Affine::IDENTITY, Affine::scale(1.13), Affine::rotate_about(PI / 5.0, (50.0, 50.0))] {
        let transform = Item::PushTransform(transform);
        assert_eq!(
            paint([transform.clone(), clip(12.0), fill(ALL, RED)]),
            paint([transform, round_box.clone()])
        );
    }
}

#[test]
fn clips_nest_and_end() {
    let inner = Item::PushClip { rect: Rect::new(60.0, 0.0, 40.0, 100.0), radii: Radii::ZERO };
    let pixmap =
        paint([clip(0.0), inner, fill(ALL, RED), Item::Pop, Item::Pop, fill([0.0, 0.0, 5.0, 5.0], RED)]);
    assert_eq!(inked_area(&pixmap), 10.0 * 40.0 + 25.0);
}

#[test]
fn a_layer_fades_as_one_picture() {
    let pixmap = paint([Item::PushOpacity(0.5), fill(ALL, RED), fill([0.0, 0.0, 50.0, 50.0], BLUE)]);
    assert_eq!(pixmap.pixel(10, 10), Some(Color::rgb(127, 127, 255)));
    assert_eq!(pixmap.pixel(90, 90), Some(Color::rgb(255, 127, 127)));
}

#[test]
fn inner_transforms_apply_first() {
    let (outer, inner) = (Affine::translate((50.0, 0.0)), Affine::scale(2.0));
    let pixmap =
        paint([Item::PushTransform(outer), Item::PushTransform(inner), fill([5.0, 5.0, 5.0, 5.0], RED)]);
    assert_eq!(pixmap, paint([fill([60.0, 10.0, 10.0, 10.0], RED)]));
}

#[test]
fn a_hidden_group_hides_only_its_own_items() {
    let nowhere = Item::PushClip { rect: Rect::default(), radii: Radii::ZERO };
    for hide in [Item::PushOpacity(0.0), Item::PushTransform(Affine::scale(0.0)), nowhere] {
        let items = [
            hide,
            clip(0.0),
            Item::Pop,
            fill(ALL, RED),
            Item::Pop,
            Item::Pop,
            fill([0.0, 0.0, 2.0, 2.0], RED),
        ];
        assert_eq!(inked_area(&paint(items)), 4.0);
    }
}

#[test]
fn deep_layers_are_drawn_in_bands_that_match() {
    let mut items = vec![Item::PushOpacity(0.996); 128];
    items.push(Item::Fill { rect: Rect::new(0.0, 0.0, 200.0, 200.0), radii: Radii::all(100.0), color: RED });
    let list = list(items);
    let banded = try_paint(&list, [200, 200], 1.0).unwrap();
    // A quarter of the width saves little enough to need no bands.
    let unbanded = try_paint(&list, [50, 200], 1.0).unwrap();
    assert_eq!(banded.difference(&unbanded, 0).pixels, 150 * 200);
    assert_near(darkness(&banded, 100, 190), 255.0 * 0.996_f64.powi(128), 30.0);
}

#[test]
fn a_custom_element_is_painted_by_the_host_in_its_turn() {
    let custom = Item::Custom { rect: Rect::new(0.0, 0.0, 50.0, 50.0), id: 7 };
    let list =
        list([clip(0.0), Item::PushOpacity(0.5), custom, Item::Pop, fill([45.0, 45.0, 5.0, 5.0], BLUE)]);
    let budget = Budget::default();
    let mut pixmap = Pixmap::new(120, 120, &budget).unwrap();
    let result = Painter::new().paint_with(
        &list,
        &mut pixmap,
        &View::new(2.0, Color::WHITE),
        &budget,
        |it, surface| {
            assert_eq!(
                (it.id, it.transform, it.clip),
                (7, Affine::scale(2.0), Rect::new(60.0, 60.0, 40.0, 40.0))
            );
            (60..100).for_each(|y| surface.row(y)[60..100].fill([0, 0, 0, 255]));
        },
    );
    result.unwrap();
    assert_eq!([pixmap.pixel(70, 70), pixmap.pixel(95, 95)], [Some(Color::rgb(127, 127, 127)), Some(BLUE)]);
}
