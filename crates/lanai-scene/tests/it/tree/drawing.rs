//! The items that boxes become, and the boxes that points hit.

use lanai_scene::Length::Px;
use lanai_scene::{Color, Content, Fit, Item, Prop, Radii, Rect, Span, Text};

use super::stage::{RED, Stage, bg, h, image, text, w};

#[test]
fn a_clip_is_the_rounded_padding_box() {
    let mut stage = Stage::new();
    let root = stage.add(
        None,
        Content::Row,
        &[Prop::Clip(true), Prop::Border(4.0), Prop::Rounded(40.0), Prop::Color(RED)],
    );
    let child = stage.add(root, Content::Row, &[Prop::Grow(1.0), Prop::M(Px(-20.0))]);
    let (outer, inner) = (Rect::new(0.0, 0.0, 400.0, 300.0), Rect::new(4.0, 4.0, 392.0, 292.0));
    let expected = [
        Item::Border { rect: outer, radii: Radii::all(40.0), width: 4.0, color: RED },
        Item::PushClip { rect: inner, radii: Radii::all(36.0) },
        Item::Pop,
    ];
    assert_eq!(stage.draw().items(), expected);
    assert_eq!(
        [(50.0, 50.0), (2.0, 50.0), (6.0, 6.0)].map(|(x, y)| stage.hit(x, y)),
        [Some(child), Some(root), None]
    );
}

#[test]
fn only_a_box_that_draws_more_than_one_fill_needs_a_layer_to_fade() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[bg(RED), Prop::Opacity(0.5)]);
    assert!(matches!(stage.draw().items(), [Item::Fill { color, .. }] if *color == RED.faded(0.5)));
    stage.add(root, text("a"), &[]);
    assert!(matches!(
        stage.draw().items(),
        [Item::PushOpacity(0.5), Item::Fill { color: RED, .. }, Item::Glyphs(_), Item::Pop]
    ));
}

#[test]
fn transforms_turn_a_box_about_its_centre() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[Prop::P(Px(100.0))]);
    let turned = [w(40.0), h(20.0), Prop::Rotate(90.0), Prop::Scale(2.0), Prop::TranslateX(10.0)];
    let turned = stage.add(root, Content::Row, &turned);
    assert_eq!(stage.place(turned).map(f32::round), [110.0, 70.0, 40.0, 80.0]);
    assert_eq!([stage.hit(115.0, 75.0), stage.hit(105.0, 105.0)], [Some(turned), Some(root)]);
    assert_eq!(stage.to_local(turned, 146.0, 72.0).map(f32::round), [1.0, 2.0]);
}

#[test]
fn a_row_moved_far_from_its_place_in_a_long_list_is_still_drawn_and_hit() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Scroll, &[]);
    let last = (0..1000).map(|_| stage.add(root, Content::Row, &[h(10.0)])).last().unwrap();
    stage.set_prop(last, &bg(RED)).unwrap();
    stage.update();
    stage.set_prop(last, &Prop::TranslateY(-9990.0)).unwrap();
    assert_eq!(stage.update().map(|damage| damage.y), Some(0.0));
    assert!(
        stage
            .draw()
            .items()
            .iter()
            .any(|item| matches!(item, Item::Fill { color: RED, rect, .. } if rect.y == 0.0))
    );
    assert_eq!(stage.hit(5.0, 5.0), Some(last));
}

#[test]
fn the_pointer_passes_through_a_subtree_that_declines_it() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[]);
    let ghost = stage.add(root, Content::Row, &[Prop::Pointer(false)]);
    stage.add(ghost, Content::Row, &[w(50.0)]);
    stage.update();
    assert_eq!(stage.hit(5.0, 5.0), Some(root));
}

#[test]
fn an_image_is_stretched_contained_or_cropped() {
    let cases = [
        (Fit::Fill, Rect::new(0.0, 0.0, 100.0, 100.0)),
        (Fit::Contain, Rect::new(0.0, 25.0, 100.0, 50.0)),
        (Fit::Cover, Rect::new(-50.0, 0.0, 200.0, 100.0)),
    ];
    for (fit, expected) in cases {
        let mut stage = Stage::new();
        stage.add(None, image(2, 1), &[w(100.0), h(100.0), Prop::Fit(fit)]);
        let list = stage.draw();
        assert!(
            list.items().iter().any(|item| matches!(item, Item::Image { rect, .. } if *rect == expected))
        );
        assert_eq!(matches!(list.items()[0], Item::PushClip { .. }), fit == Fit::Cover);
    }
}

#[test]
fn a_span_inherits_what_it_does_not_set() {
    let mut stage = Stage::new();
    let span = Span { range: 1..2, style: stage.styles.intern(&[Prop::Color(RED)]).unwrap() };
    let props = [Prop::TextSize(30.0), Prop::Color(Color::WHITE)];
    stage.add(None, Content::Text(Text::with_spans("ab", vec![span])), &props);
    let list = stage.draw();
    let looks = list.items().iter().map(|item| match item {
        Item::Glyphs(run) => (run.style.size, run.style.color),
        other => panic!("{other:?}"),
    });
    assert_eq!(looks.collect::<Vec<_>>(), [(30.0, Color::WHITE), (30.0, RED)]);
}

#[test]
fn the_focus_ring_is_drawn_around_its_node_until_that_goes() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[Prop::P(Px(10.0))]);
    let button = stage.add(root, Content::Row, &[w(20.0), h(20.0)]);
    stage.set_focus_ring(Some((button, RED)));
    assert!(
        matches!(stage.draw().items(), [Item::Border { rect, color: RED, .. }] if *rect == Rect::new(7.0, 7.0, 26.0, 26.0))
    );
    stage.remove(button, |_| {});
    stage.add(root, Content::Row, &[w(20.0), h(20.0)]);
    assert_eq!(stage.draw().items(), []);
}
