//! Scroll offsets, bars and virtual extents.

use lanai_scene::Length::Px;
use lanai_scene::{Content, NodeId, Prop};

use super::stage::{Stage, h, w};

/// A scroll that fills the viewport, with ten rows 100 high.
fn ten_rows(props: &[Prop]) -> (Stage, NodeId, Vec<NodeId>) {
    let mut stage = Stage::new();
    let scroll = stage.add(None, Content::Scroll, props);
    let rows = (0..10).map(|_| stage.add(scroll, Content::Row, &[h(100.0)])).collect();
    stage.update();
    (stage, scroll, rows)
}

#[test]
fn a_scroll_reaches_its_padding_and_all_that_overflows_its_children() {
    let (mut stage, scroll, rows) = ten_rows(&[Prop::P(Px(10.0)), Prop::Border(1.0)]);
    stage.add(rows[0], Content::Row, &[w(900.0), Prop::Shrink(0.0)]);
    stage.update();
    let state = stage.scroll_state(scroll).unwrap();
    assert_eq!((state.viewport, state.content), ([398.0, 298.0], [910.0, 1020.0]));

    stage.set_prop(rows[0], &Prop::Clip(true)).unwrap();
    stage.update();
    assert_eq!(stage.scroll_state(scroll).unwrap().content[0], 398.0);
}

#[test]
fn the_offset_stays_within_the_content_as_that_changes() {
    let (mut stage, scroll, rows) = ten_rows(&[]);
    assert!(stage.scroll_to(scroll, [f64::NAN, f64::INFINITY]));
    assert!(!stage.scroll_by(scroll, [5.0, 5.0]));
    assert_eq!(stage.place(rows[9])[1], 200.0);
    stage.remove(rows[0], |_| {});
    stage.update();
    assert_eq!(stage.scroll_state(scroll).unwrap().offset, [0.0, 600.0]);
}

#[test]
fn scrolling_into_view_moves_every_scroll_as_little_as_it_can() {
    let (mut stage, _, rows) = ten_rows(&[]);
    let inner = stage.add(rows[5], Content::Scroll, &[w(50.0)]);
    let target = stage.add(inner, Content::Row, &[Prop::Mt(Px(500.0)), h(20.0)]);
    stage.update();
    assert!(stage.scroll_into_view(target));
    assert_eq!(stage.place(target)[1], 280.0);
    assert!(!stage.scroll_into_view(rows[4]));
    assert!(stage.scroll_into_view(rows[1]));
    assert_eq!(stage.place(rows[1])[1], 0.0);
}

#[test]
fn a_bar_is_hit_before_the_rows_under_it_and_drags_the_content() {
    let (mut stage, scroll, rows) = ten_rows(&[]);
    assert_eq!([stage.hit(395.0, 20.0), stage.hit(380.0, 20.0)], [Some(scroll), Some(rows[0])]);
    assert_eq!(stage.grab_bar(scroll, 380.0, 20.0), None);
    let grip = stage.grab_bar(scroll, 395.0, 20.0).unwrap();
    assert!(!stage.drag_bar(grip, 0.0, 20.0));
    // The track is 296 long, and the thumb three tenths of that.
    stage.drag_bar(grip, 0.0, 20.0 + 296.0 * 0.7 / 2.0);
    assert!((stage.scroll_state(scroll).unwrap().offset[1] - 350.0).abs() < 0.01);
    stage.drag_bar(grip, 0.0, 9000.0);
    assert_eq!(stage.scroll_state(scroll).unwrap().offset[1], 700.0);
}

#[test]
fn virtual_rows_are_exact_fifty_million_pixels_down() {
    let (mut stage, scroll, rows) = ten_rows(&[]);
    stage.set_virtual_extent(scroll, 50_000_001.0, 7.0);
    stage.scroll_to(scroll, [0.0, 50_000_001.25]);
    assert_eq!(stage.place(rows[1])[1], 99.75);
    assert_eq!(stage.scroll_state(scroll).unwrap().content[1], 50_001_008.0);
    assert_eq!([stage.hit(9.0, 99.5), stage.hit(9.0, 100.0)], [Some(rows[0]), Some(rows[1])]);
}
