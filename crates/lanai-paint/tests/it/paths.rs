use std::f64::consts::PI;

use lanai_scene::kurbo::{Affine, Cap};
use lanai_scene::peniko::Fill;
use lanai_scene::*;

use crate::support::*;

fn filled(data: &str) -> Item {
    shape(data, |shape| shape.fill = Some(Brush::Solid(RED)))
}

#[test]
fn a_filled_path_covers_its_area() {
    assert_near(inked_area(&paint([filled("M10 10 H90 L10 70")])), 2400.0, 1.0);
    assert_near(inked_area(&paint([filled("M20 50 a30 30 0 0 0 60 0 a30 30 0 0 0 -60 0")])), PI * 900.0, 6.0);
}

#[test]
fn the_fill_rule_decides_what_is_a_hole() {
    for (rule, expected) in [(Fill::NonZero, 6400.0), (Fill::EvenOdd, 6000.0)] {
        let item = shape("M10 10h80v80h-80z M40 40h20v20h-20z", |shape| {
            (shape.fill, shape.fill_rule) = (Some(Brush::Solid(RED)), rule);
        });
        assert_eq!(inked_area(&paint([item])), expected);
    }
}

#[test]
fn a_stroke_has_its_width_caps_and_dashes() {
    for (cap, dashes, expected) in
        [(Cap::Butt, &[][..], 320.0), (Cap::Square, &[], 336.0), (Cap::Butt, &[5.0, 15.0], 80.0)]
    {
        let item = shape("M10 50 H90", |shape| {
            shape.stroke = Some(Brush::Solid(RED));
            shape.stroke_style = kurbo::Stroke::new(4.0).with_caps(cap).with_dashes(0.0, dashes);
        });
        assert_near(inked_area(&paint([item])), expected, 0.5);
    }
}

#[test]
fn a_path_far_larger_than_the_target_is_cut_to_it() {
    let triangle = filled("M-1e9 -1e9 L1e9 1e9 H-1e9 z");
    assert_near(inked_area(&paint([triangle])), 5000.0, 1.0);
    let square = filled("M-1 -1 h2 v2 h-2 z");
    assert_eq!(inked_area(&paint([Item::PushTransform(Affine::scale(1e25)), square])), 10_000.0);
}
