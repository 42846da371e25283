//! Boxes that are sticky, hidden, zoomed, mirrored or watched, and columns that wrap.

use std::rc::Rc;

use lanai_scene::Length::{Auto, Px};
use lanai_scene::{Align, Color, Content, Item, NodeId, Prop, Rect, Side, TextProp};

use super::stage::{RED, Stage, bg, h, text, w};

fn rtl() -> Prop {
    Prop::Text(Rc::new(TextProp::Rtl(true)))
}

fn below() -> Content {
    Content::Overlay { side: Side::Bottom, modal: false }
}

#[test]
fn a_sticky_box_stays_at_the_top_and_in_front_until_its_section_ends() {
    let mut stage = Stage::new();
    let scroll = stage.add(None, Content::Scroll, &[]);
    let [first, second] = [(); 2].map(|()| {
        let section = stage.add(scroll, Content::Column, &[]);
        let header = stage.add(section, Content::Row, &[h(20.0), Prop::Sticky(true)]);
        stage.add(section, Content::Row, &[h(480.0)]);
        header
    });
    stage.update();
    let laid_out = stage.work().laid_out;
    for (offset, tops) in
        [(100.0, [0.0, 400.0]), (490.0, [-10.0, 10.0]), (600.0, [-120.0, 0.0]), (0.0, [0.0, 500.0])]
    {
        stage.scroll_to(scroll, [0.0, offset]);
        assert_eq!([first, second].map(|header| stage.place(header)[1]), tops);
        assert_eq!(stage.hit(5.0, 5.0), Some(if offset < 500.0 { first } else { second }));
    }
    assert_eq!(stage.work().laid_out, laid_out);
}

#[test]
fn a_sticky_header_holds_over_missing_rows_and_covers_no_row_that_is_brought_into_view() {
    let mut stage = Stage::new();
    let scroll = stage.add(None, Content::Scroll, &[]);
    let header = stage.add(scroll, Content::Row, &[h(20.0), Prop::Sticky(true)]);
    let rows: Vec<_> = (0..20).map(|_| stage.add(scroll, Content::Row, &[h(30.0)])).collect();
    stage.set_virtual_extent(scroll, 3e9, 1000.0);
    stage.update();
    stage.scroll_to(scroll, [0.0, 3e9 + 200.0]);
    assert_eq!(stage.place(header)[1], 0.0);
    stage.scroll_into_view(rows[2]);
    assert_eq!([stage.place(header)[1], stage.place(rows[2])[1]], [0.0, 20.0]);
}

#[test]
fn a_hidden_subtree_has_no_boxes_and_keeps_its_place_in_a_scroll() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Column, &[Prop::Gap(Px(5.0))]);
    let scroll = stage.add(root, Content::Scroll, &[h(50.0), bg(RED)]);
    let tall = stage.add(scroll, Content::Row, &[h(500.0)]);
    let modal = stage.add(tall, Content::Overlay { side: Side::Center, modal: true }, &[w(9.0), h(9.0)]);
    let next = stage.add(root, Content::Row, &[h(10.0)]);
    stage.update();
    stage.scroll_to(scroll, [0.0, 70.0]);

    stage.set_prop(scroll, &Prop::Hidden(true)).unwrap();
    assert_eq!(stage.place(next)[1], 0.0);
    assert!([scroll, tall, modal].iter().all(|&id| stage.is_hidden(id) && stage.bounds(id).is_none()));
    assert_eq!(stage.unhidden_descendants(None).collect::<Vec<_>>(), [root, next]);
    assert_eq!((stage.hit(5.0, 5.0), stage.draw().items().len()), (Some(next), 0));

    stage.set_prop(scroll, &Prop::Hidden(false)).unwrap();
    assert_eq!([stage.place(tall)[1], stage.place(next)[1]], [-70.0, 55.0]);
    assert_eq!(stage.hit(5.0, 5.0), Some(modal));
}

#[test]
fn zoom_enlarges_every_length_below_it_and_in_its_overlays() {
    let build = |zoom: f32| {
        let mut stage = Stage::new();
        let root = stage.add(None, Content::Column, &[Prop::Align(Align::Start)]);
        let props =
            [Prop::Zoom(zoom), Prop::P(Px(4.0)), Prop::M(Px(6.0)), Prop::Border(1.0), Prop::Gap(Px(3.0))];
        let row = stage.add(root, Content::Row, &props);
        let label = stage.add(row, text("two words"), &[]);
        let inner = stage.add(row, Content::Row, &[Prop::Zoom(2.0), w(5.0), h(5.0)]);
        let menu = stage.add(inner, below(), &[w(10.0), h(10.0), Prop::Offset(2.0)]);
        ([row, label, inner, menu].map(|id| stage.place(id)), stage.size(inner), stage.draw())
    };
    let (plain, size, _) = build(1.0);
    for zoom in [0.7, 1.1, 1.25, 2.0] {
        let (boxes, own_size, list) = build(zoom);
        let is_close = |(got, plain): (&f32, &f32)| (got - plain * zoom).abs() < 0.05;
        assert!(boxes.as_flattened().iter().zip(plain.as_flattened()).all(is_close), "{zoom}: {boxes:?}");
        assert_eq!(own_size, size);
        // With no transform around them, edges snap to pixels and glyphs come from a cache.
        assert!(matches!(list.items(), [Item::Border { width, .. }, Item::Glyphs(run)]
            if *width == zoom && run.style.size == 16.0 * zoom));
    }
}

#[test]
fn right_to_left_rows_start_at_the_right_and_keep_their_sides() {
    for wrap in [false, true] {
        let mut stage = Stage::new();
        let row = stage.add(None, Content::Row, &[rtl(), Prop::Wrap(wrap), Prop::Pr(Px(10.0))]);
        let margins = [Prop::Ml(Px(5.0)), Prop::Mr(Px(1.0)), Prop::Mr(Auto)];
        let children = margins.map(|margin| stage.add(row, Content::Row, &[w(40.0), h(10.0), margin]));
        let menu = stage.add(children[0], below(), &[w(100.0)]);
        assert_eq!(children.map(|id| stage.place(id)[0]), [350.0, 304.0, 0.0]);
        assert_eq!(stage.place(menu)[0], 290.0);
    }
}

#[test]
fn a_right_to_left_scroll_reaches_leftwards_and_has_its_bar_there() {
    let mut stage = Stage::new();
    let scroll = stage.add(None, Content::Scroll, &[rtl()]);
    let wide = stage.add(scroll, Content::Row, &[w(1000.0), h(900.0)]);
    assert_eq!(stage.place(wide)[0], -600.0);
    assert!(!stage.scroll_by(scroll, [50.0, 0.0]) && stage.scroll_by(scroll, [-5000.0, 0.0]));
    assert_eq!(stage.place(wide)[0], 0.0);
    assert_eq!([3.0, 397.0].map(|x| stage.grab_bar(scroll, x, 20.0).is_some()), [true, false]);
}

#[test]
fn z_orders_drawing_and_hits_but_moves_nothing() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[]);
    let first = stage.add(root, Content::Row, &[w(20.0), bg(RED)]);
    let second = stage.add(root, Content::Row, &[w(20.0), Prop::Ml(Px(-20.0)), bg(Color::BLACK)]);
    stage.update();
    let laid_out = stage.work().laid_out;
    for (z, front, color) in [(1.0, first, RED), (0.0, second, Color::BLACK)] {
        stage.set_prop(first, &Prop::Z(z)).unwrap();
        assert!(matches!(stage.draw().items(), [_, Item::Fill { color: top, .. }] if *top == color));
        assert_eq!(stage.hit(5.0, 5.0), Some(front));
    }
    assert_eq!(stage.work().laid_out, laid_out);
}

#[test]
fn a_watched_box_is_reported_once_for_each_new_size() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Column, &[]);
    let watched = stage.add(root, Content::Row, &[h(10.0)]);
    stage.watch_size(watched, true);
    let mut resized = |change: &dyn Fn(&mut Stage)| -> Vec<(NodeId, [f32; 2])> {
        change(&mut stage);
        stage.update();
        stage.take_resized()
    };
    assert_eq!(resized(&|_| {}), [(watched, [400.0, 10.0])]);
    assert_eq!(resized(&|stage| stage.set_prop(watched, &Prop::Pt(Px(2.0))).unwrap()), []);
    assert_eq!(resized(&|stage| stage.viewport[0] = 200.0), [(watched, [200.0, 10.0])]);
    let replace = |stage: &mut Stage| {
        stage.remove(watched, |_| {});
        assert_eq!(stage.add(root, Content::Row, &[]), watched);
    };
    assert_eq!(resized(&replace), []);
}

#[test]
fn the_boxes_near_an_area_are_found_even_where_they_are_scrolled_away() {
    let mut stage = Stage::new();
    let scroll = stage.add(None, Content::Scroll, &[]);
    let rows: Vec<_> = (0..500).map(|_| stage.add(scroll, Content::Row, &[h(10.0)])).collect();
    stage.update();
    stage.scroll_to(scroll, [0.0, 1000.0]);
    let mut found = Vec::new();
    stage.child_boxes_near(Some(scroll), Rect::new(0.0, -95.0, 1e9, 10.0), &mut found);
    assert_eq!(found, rows[90..92]);
    assert_eq!([stage.previous_sibling(rows[0]), stage.next_sibling(rows[499])], [None; 2]);
    assert_eq!(
        [stage.previous_sibling(rows[499]), stage.last_child(scroll)],
        [Some(rows[498]), Some(rows[499])]
    );
}

#[test]
fn a_column_that_wraps_is_as_wide_as_its_lines_at_the_height_that_it_is_given() {
    for (host, props) in [(Content::Row, vec![]), (Content::Column, vec![h(100.0), Prop::Grow(1.0)])] {
        let mut stage = Stage::new();
        let align = if matches!(host, Content::Row) { Align::Stretch } else { Align::Start };
        let root = stage.add(None, host, &[Prop::Align(align)]);
        let column = stage.add(root, Content::Column, &[&props[..], &[Prop::Wrap(true)]].concat());
        (0..4).for_each(|_| _ = stage.add(column, Content::Row, &[w(30.0), h(140.0)]));
        assert_eq!(stage.place(column), [0.0, 0.0, 60.0, 300.0]);
    }
}

#[test]
fn a_column_that_wraps_shrinks_as_far_as_its_longest_line() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Column, &[h(50.0)]);
    let column = stage.add(root, Content::Column, &[Prop::Wrap(true), h(100.0)]);
    (0..4).for_each(|_| _ = stage.add(column, Content::Row, &[w(30.0), h(40.0)]));
    assert_eq!(stage.place(column)[3], 80.0);
}

#[test]
fn an_aspect_carries_a_greatest_width_over_to_the_height() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[Prop::Align(Align::Start)]);
    let label = stage.add(root, text(&"to be ".repeat(9)), &[Prop::MaxW(Px(80.0)), Prop::Aspect(4.0)]);
    assert_eq!(stage.place(label), [0.0, 0.0, 80.0, 20.0]);
}

#[test]
fn a_column_that_wraps_measures_a_child_before_stretching_it() {
    let mut stage = Stage::new();
    let column = stage.add(None, Content::Column, &[Prop::Wrap(true)]);
    let row = stage.add(column, Content::Row, &[Prop::Wrap(true)]);
    // Their basis adds nothing to the width that the row would like, so at that width each takes a line.
    (0..3).for_each(|_| _ = stage.add(row, Content::Row, &[Prop::Basis(Px(50.0)), h(10.0)]));
    assert_eq!(stage.place(row), [0.0, 0.0, 400.0, 30.0]);
}
