use std::f64::consts::PI;
use std::rc::Rc;

use lanai_scene::kurbo::Affine;
use lanai_scene::*;

use crate::dashboard::linear;
use crate::support::*;

const BOX: Rect = Rect::new(30.0, 30.0, 40.0, 40.0);

#[test]
fn edges_snap_to_device_pixels_at_any_scale() {
    for (scale, expected) in [(1.0, 20.0 * 11.0), (1.5, 31.0 * 16.0), (2.0, 40.0 * 21.0)] {
        let pixmap = try_paint(&list([fill([10.3, 10.3, 20.1, 10.6], RED)]), [80, 80], scale).unwrap();
        assert!(pixmap.data().iter().all(|&byte| byte == 0 || byte == 255), "an edge is soft at {scale}");
        assert_eq!(inked_area(&pixmap), expected, "at {scale}");
    }
}

#[test]
fn a_hairline_takes_one_pixel() {
    assert_eq!(inked_area(&paint([fill([0.0, 10.1, 50.0, 0.2], RED)])), 50.0);
}

#[test]
fn a_box_moved_by_part_of_a_pixel_does_not_snap() {
    let pixmap =
        paint([Item::PushTransform(Affine::translate((0.25, 0.0))), fill([10.0, 10.0, 5.0, 5.0], RED)]);
    assert_eq!([9, 10, 11, 15, 16].map(|x| darkness(&pixmap, x, 12)), [0, 191, 255, 64, 0]);
}

#[test]
fn a_translucent_box_blends_with_what_is_below() {
    let pixmap = paint([fill([0.0, 0.0, 50.0, 50.0], RED), fill([0.0, 0.0, 100.0, 50.0], BLUE.faded(0.5))]);
    assert_eq!(pixmap.pixel(10, 10), Some(Color::rgb(127, 0, 128)));
    assert_eq!(pixmap.pixel(90, 10), Some(Color::rgb(127, 127, 255)));
}

#[test]
fn each_corner_has_its_own_radius() {
    let pixmap = paint([Item::Fill { rect: BOX, radii: Radii([20.0, 0.0, 10.0, 0.0]), color: RED }]);
    assert_eq!(
        [(31, 31), (69, 30), (69, 69), (30, 69)].map(|(x, y)| darkness(&pixmap, x, y)),
        [0, 255, 0, 255]
    );
    assert_near(inked_area(&pixmap), 1600.0 - (1.0 - PI / 4.0) * 500.0, 1.0);
}

#[test]
fn radii_that_are_too_large_make_a_circle() {
    assert_near(
        inked_area(&paint([Item::Fill { rect: BOX, radii: Radii::all(1e30), color: RED }])),
        PI * 400.0,
        1.0,
    );
}

#[test]
fn an_upright_box_looks_as_it_does_when_drawn_as_a_path() {
    let barely_turned = Item::PushTransform(Affine::rotate(1e-9));
    for radii in [Radii::ZERO, Radii::all(3.0), Radii([30.0, 4.0, 30.0, 0.0]), Radii::all(20.0)] {
        for item in [
            Item::Fill { rect: BOX, radii, color: RED },
            Item::Border { rect: BOX, radii, width: 3.0, color: RED },
        ] {
            let as_path = paint([barely_turned.clone(), item.clone()]);
            assert_eq!(paint([item]).difference(&as_path, 24).pixels, 0, "{radii:?}");
        }
    }
}

#[test]
fn a_turned_box_keeps_its_area() {
    let turn = Item::PushTransform(Affine::rotate_about(PI / 4.0, (50.0, 50.0)));
    let pixmap = paint([turn, Item::Fill { rect: BOX, radii: Radii::ZERO, color: RED }]);
    assert_eq!([darkness(&pixmap, 50, 24), darkness(&pixmap, 31, 31)], [255, 0]);
    assert_near(inked_area(&pixmap), 1600.0, 1.0);
}

#[test]
fn a_border_lies_inside_its_box_and_is_whole_pixels_wide() {
    for (width, expected) in [(0.2, [0, 255, 0, 0]), (2.7, [0, 255, 255, 0]), (1e30, [0, 255, 255, 255])] {
        let pixmap = paint([Item::Border { rect: BOX, radii: Radii::ZERO, width, color: RED }]);
        assert_eq!([29, 30, 31, 32].map(|x| darkness(&pixmap, x, 50)), expected);
        assert_eq!([70, 69, 68, 67].map(|y| darkness(&pixmap, 50, y)), expected);
    }
}

fn gradient(gradient: Rc<Gradient>) -> Item {
    Item::Gradient { rect: Rect::new(0.0, 0.0, 100.0, 100.0), radii: Radii::ZERO, gradient }
}

#[test]
fn a_linear_gradient_follows_its_css_angle() {
    for (angle, expected) in [(0.0, 0.395), (90.0, 0.205), (180.0, 0.605), (270.0, 0.795), (135.0, 0.405)] {
        let pixmap = paint([gradient(linear(angle, Color::WHITE, Color::BLACK))]);
        assert_near(darkness(&pixmap, 20, 60), expected * 255.0, 2.0);
    }
}

#[test]
fn a_radial_gradient_ends_at_the_corners() {
    let stops = linear(0.0, Color::WHITE, Color::BLACK).stops.clone();
    let pixmap = paint([gradient(Rc::new(Gradient { kind: GradientKind::Radial, stops }))]);
    for (x, y, expected) in [(50, 50, 0.01), (99, 50, 0.7), (0, 0, 0.99)] {
        assert_near(darkness(&pixmap, x, y), expected * 255.0, 2.5);
    }
}

#[test]
fn a_fade_to_transparent_does_not_pass_through_grey() {
    assert_eq!(paint([gradient(linear(90.0, RED, Color::TRANSPARENT))]).pixel(50, 50).unwrap().r, 255);
}

#[test]
fn two_stops_at_one_offset_make_a_sharp_edge() {
    let stops = [Stop { offset: 0.3, color: RED }, Stop { offset: 0.0, color: BLUE }].into();
    let pixmap = paint([gradient(Rc::new(Gradient { kind: GradientKind::Linear { angle: 90.0 }, stops }))]);
    assert_eq!([pixmap.pixel(29, 0), pixmap.pixel(30, 0)], [Some(RED), Some(BLUE)]);
}

#[test]
fn a_sharp_shadow_is_offset_and_spread_and_stays_out_of_its_box() {
    let shadow = Shadow { x: 10.0, y: 0.0, blur: 0.0, spread: 2.0, color: RED };
    let pixmap = paint([Item::Shadow { rect: BOX, radii: Radii::ZERO, shadow }]);
    assert_eq!([50, 69, 70, 81, 82].map(|x| darkness(&pixmap, x, 50)), [0, 0, 255, 255, 0]);
    assert_eq!(inked_area(&pixmap), 44.0 * 44.0 - 32.0 * 40.0);
}

#[test]
fn a_shadow_is_a_gaussian_blur_of_its_box() {
    for (size, radii, blur) in
        [(50.0, [16.0, 0.0, 4.0, 8.0], 6.0), (12.0, [6.0; 4], 14.0), (60.0, [30.0; 4], 2.0)]
    {
        let (rect, radii) = (Rect::new(20.0, 20.0, size, size), Radii(radii));
        let sharp = paint([Item::Fill { rect, radii, color: RED }]);
        let shadow = Shadow { x: 500.0, y: 0.0, blur, spread: 0.0, color: RED };
        let item = Item::Shadow { rect: rect.translate(-500.0, 0.0), radii, shadow };
        let (upright, turned) =
            (paint([item.clone()]), paint([Item::PushTransform(Affine::rotate(1e-9)), item]));

        let variance = f64::from(blur / 2.0).powi(2);
        let weight = |a: u32, b: u32| {
            (-f64::from(a.abs_diff(b).pow(2)) / 2.0 / variance).exp() / (2.0 * PI * variance).sqrt()
        };
        for (x, y) in (12..90).step_by(3).flat_map(|at| [(at, at), (at, 21), (25, at)]) {
            let sources = (20..80).flat_map(|u| (20..80).map(move |v| (u, v)));
            let expected =
                sources.map(|(u, v)| f64::from(darkness(&sharp, u, v)) * weight(u, x) * weight(v, y)).sum();
            assert_near(darkness(&upright, x, y), expected, 7.0);
            assert_near(darkness(&turned, x, y), expected, 7.0);
        }
    }
}

#[test]
fn a_blurred_shadow_is_not_drawn_under_its_box() {
    let shadow = Shadow { x: 0.0, y: 0.0, blur: 10.0, spread: 0.0, color: RED };
    let pixmap = paint([Item::Shadow { rect: BOX, radii: Radii::all(8.0), shadow }]);
    assert_eq!([darkness(&pixmap, 30, 50), darkness(&pixmap, 50, 50)], [0, 0]);
    assert_near(darkness(&pixmap, 29, 50), 0.46 * 255.0, 2.0);
}
