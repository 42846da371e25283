//! Properties of any list at all.

use std::rc::Rc;

use lanai_budget::{Budget, Limit};
use lanai_paint::gpu::Batcher;
use lanai_paint::{Painter, Pixmap, View, to_svg};
use lanai_scene::kurbo::{Affine, BezPath, Cap, Join, Stroke};
use lanai_scene::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::dashboard::{SANS, write};
use crate::support::*;

const WILD: [f32; 12] =
    [0.0, -1.0, 1e-30, 1e-6, 1e4, 3e7, 1e12, 1e30, -1e30, f32::MAX, f32::INFINITY, f32::NAN];

/// What an item is built from: its kind, its numbers and its colour.
type Recipe = (u8, [f32; 16], [u8; 4]);

fn recipes(number: impl Strategy<Value = f32>) -> impl Strategy<Value = Vec<Recipe>> {
    prop::collection::vec((0..18_u8, prop::array::uniform16(number), any::<[u8; 4]>()), 1..12)
}

fn tame() -> impl Strategy<Value = f32> {
    prop_oneof![(0..48_u8).prop_map(f32::from), -4.0..48.0_f32]
}

fn build(recipes: &[Recipe]) -> DisplayList {
    let mut list = DisplayList::new();
    for &(kind, n, [r, g, b, a]) in recipes {
        let (rect, radii) = (Rect::new(n[0], n[1], n[2], n[3]), Radii([n[4], n[5], n[6], n[7]]));
        let (color, wide) = (Color::rgba(r, g, b, a), n.map(f64::from));
        let stops = [Stop { offset: n[9] / 48.0, color }, Stop { offset: n[10] / 48.0, color: RED }];
        let gradient = Gradient {
            kind: if r < 128 { GradientKind::Radial } else { GradientKind::Linear { angle: n[8] * 15.0 } },
            stops: stops[..usize::from(g % 4).min(2)].into(),
        };
        let item = match kind {
            0 => Item::Fill { rect, radii, color },
            1 => Item::Gradient { rect, radii, gradient: Rc::new(gradient) },
            2 => Item::Border { rect, radii, width: n[8] / 4.0, color },
            3 | 4 => {
                let shadow = Shadow {
                    x: n[8] / 4.0,
                    y: n[9] / 4.0,
                    blur: n[10] / 4.0,
                    spread: n[11] / 4.0 - 4.0,
                    color,
                };
                Item::Shadow { rect, radii, shadow }
            }
            5 => {
                write(&mut list, SANS.with(Rc::clone), "fjÅ <", [n[0], n[1], n[2]], color);
                continue;
            }
            6 => Item::Image {
                rect,
                image: Image::from_rgba(9, 7, (0..252).collect(), &Budget::default()).unwrap(),
            },
            7 => Item::Image {
                rect,
                image: svg_image(8, r#"<circle cx="4" cy="4" r="5" stroke="red" opacity=".7"/>"#),
            },
            8..=10 => {
                let mut path = BezPath::new();
                path.move_to((wide[0], wide[1]));
                path.curve_to((wide[2], wide[3]), (wide[4], wide[5]), (wide[6], wide[7]));
                path.quad_to((wide[8], wide[9]), (wide[10], wide[11]));
                let mut shape = Shape::new(path);
                shape.fill = (kind != 8).then(|| Brush::gradient(&gradient, &shape.path));
                shape.stroke = (kind != 9).then_some(Brush::Solid(color));
                shape.stroke_style = Stroke::new(wide[12] / 4.0)
                    .with_join([Join::Miter, Join::Round][usize::from(b % 2)])
                    .with_caps([Cap::Butt, Cap::Round, Cap::Square][usize::from(b % 3)])
                    .with_dashes(wide[13], &wide[14..][..usize::from(a % 3)]);
                Item::Shapes { x: 0.0, y: 0.0, shapes: Rc::new([shape]) }
            }
            11 => Item::PushClip { rect, radii },
            12 => Item::PushOpacity(n[0] / 40.0),
            13 => Item::PushTransform(Affine::translate((wide[0] / 4.0, wide[1] / 4.0))),
            14 => Item::PushTransform(Affine::rotate_about(wide[0], (24.0, 24.0))),
            15 => Item::PushTransform(Affine::scale(wide[0] / 24.0)),
            16 => Item::PushTransform(Affine::new(
                [wide[0], wide[1], wide[2], wide[3], wide[4], wide[5]].map(|it| it / 24.0),
            )),
            _ => Item::Pop,
        };
        list.push(item);
    }
    list
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn repainting_the_damage_gives_the_pixels_of_a_whole_repaint(
        recipes in recipes(tame()),
        [x, y, w, h] in prop::array::uniform4(0.1..40.0_f32),
        scale in prop::sample::select(&[1.0, 1.25, 2.0][..]),
    ) {
        let (list, budget) = (build(&recipes), Budget::default());
        let Ok(whole) = try_paint(&list, [64, 64], scale) else { return Ok(()) };
        let mut part = Pixmap::new(64, 64, &budget).unwrap();
        let view = View::new(scale, Color::WHITE).with_damage(Rect::new(x, y, w, h));
        Painter::new().paint(&list, &mut part, &view, &budget).unwrap();

        let touched = kurbo::Rect::from(Rect::new(x, y, w, h)).scale_from_origin(scale.into()).expand();
        for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
            let expected = if touched.contains((f64::from(x), f64::from(y))) { whole.pixel(x, y) } else { Some(Color::TRANSPARENT) };
            prop_assert_eq!(part.pixel(x, y), expected, "at {}, {}", x, y);
        }
    }

    #[test]
    fn any_numbers_are_painted_or_refused(recipes in recipes(prop_oneof![5 => tame(), 1 => prop::sample::select(&WILD[..])])) {
        let list = build(&recipes);
        match try_paint(&list, [48, 48], 1.0) {
            Ok(pixmap) => prop_assert!(pixmap.data().chunks(4).all(|pixel| pixel[3] == 255)),
            Err(refusal) => prop_assert_eq!(refusal.limit, Limit::Paint),
        }
        match Batcher::new().batch(&list, [48, 48], &View::new(1.0, Color::WHITE), &Budget::default(), |_, _| {}) {
            Ok(batches) => prop_assert!(batches.unwrap().data.as_flattened().iter().all(|it| it.is_finite())),
            Err(refusal) => prop_assert_eq!(refusal.limit, Limit::Paint),
        }
        match to_svg(&list, (48.0, 48.0), &View::new(1.0, Color::WHITE), &Budget::default()) {
            Ok(svg) => {
                let document = roxmltree::Document::parse(&svg).unwrap();
                let mut values = document.descendants().flat_map(|node| node.attributes()).filter(|it| it.name() != "href");
                prop_assert!(!values.any(|it| it.value().contains("NaN") || it.value().contains("inf")));
            }
            Err(refusal) => prop_assert_eq!(refusal.limit, Limit::Paint),
        }
    }
}
