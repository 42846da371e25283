//! Where overlays go, and what they cover.

use lanai_scene::Length::Px;
use lanai_scene::{Align, Content, Item, NodeId, Position, Prop, Side};

use super::stage::{RED, Stage, bg, h, w};

/// An overlay of 60 by 40, on a clipped button of 20 by 10.
fn menu_at([x, y]: [f32; 2], side: Side, modal: bool) -> (Stage, NodeId, NodeId) {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[]);
    let placed = [
        Prop::Position(Position::Absolute),
        Prop::Left(Px(x)),
        Prop::Top(Px(y)),
        w(20.0),
        h(10.0),
        Prop::Clip(true),
    ];
    let button = stage.add(root, Content::Row, &placed);
    let menu =
        stage.add(button, Content::Overlay { side, modal }, &[w(60.0), h(40.0), Prop::M(Px(2.0)), bg(RED)]);
    stage.update();
    (stage, button, menu)
}

#[test]
fn an_overlay_sits_on_its_side_unless_it_must_flip_or_slide_to_be_seen() {
    let cases = [
        ([100.0, 100.0], Side::Bottom, [102.0, 112.0]),
        ([100.0, 100.0], Side::Top, [102.0, 58.0]),
        ([100.0, 100.0], Side::Left, [38.0, 102.0]),
        ([100.0, 100.0], Side::Right, [122.0, 102.0]),
        ([100.0, 100.0], Side::Center, [170.0, 130.0]),
        ([380.0, 280.0], Side::Bottom, [340.0, 238.0]),
        ([0.0, 0.0], Side::Left, [22.0, 2.0]),
    ];
    for (button, side, corner) in cases {
        let (mut stage, _, menu) = menu_at(button, side, false);
        assert_eq!(stage.place(menu)[..2], corner, "{side:?} of {button:?}");
    }
}

#[test]
fn an_overlay_follows_its_parent_and_its_own_alignment() {
    let (mut stage, button, menu) = menu_at([100.0, 100.0], Side::Bottom, false);
    stage.set_prop(button, &Prop::TranslateY(50.0)).unwrap();
    stage.set_prop(menu, &Prop::AlignSelf(Align::Center)).unwrap();
    assert_eq!(stage.place(menu)[..2], [80.0, 162.0]);
}

#[test]
fn an_overlay_is_above_later_boxes_and_outside_its_parents_clip() {
    let (mut stage, _, menu) = menu_at([100.0, 100.0], Side::Bottom, false);
    let root = stage.root();
    let cover = stage.add(root, Content::Row, &[Prop::Grow(1.0), bg(lanai_scene::Color::WHITE)]);
    assert!(matches!(
        stage.draw().items(),
        [.., Item::Pop, Item::Fill { .. }, Item::Fill { color: RED, .. }]
    ));
    assert_eq!([stage.hit(110.0, 120.0), stage.hit(5.0, 5.0)], [Some(menu), Some(cover)]);
}

#[test]
fn a_modal_overlay_dims_and_shields_all_that_is_behind_it() {
    let (mut stage, button, dialog) = menu_at([0.0, 0.0], Side::Center, true);
    assert!(matches!(stage.draw().items(), [.., Item::Fill { rect, .. }, _] if rect.w == 400.0));
    assert_eq!(stage.hit(5.0, 5.0), Some(dialog));
    stage.remove(dialog, |_| {});
    assert_eq!(stage.update().unwrap().w, 400.0);
    assert_eq!(stage.hit(5.0, 5.0), Some(button));
}

#[test]
fn a_long_menu_scrolls_rather_than_leave_the_viewport() {
    let (mut stage, _, menu) = menu_at([0.0, 0.0], Side::Bottom, false);
    stage.set_prop(menu, &Prop::H(lanai_scene::Length::Auto)).unwrap();
    let scroll = stage.add(menu, Content::Scroll, &[]);
    stage.add(scroll, Content::Row, &[h(900.0)]);
    assert_eq!(stage.place(scroll)[3], 296.0);
}
