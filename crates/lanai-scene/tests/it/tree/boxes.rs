//! Where boxes go, in the cases that are Lanai's own or that need text and images.

use std::rc::Rc;

use lanai_scene::Length::{Auto, Percent, Px};
use lanai_scene::text::{Available, Editor, EditorOptions};
use lanai_scene::{Align, Content, Custom, Position, Prop, Track};

use super::stage::{Stage, h, image, text, w};

#[test]
fn the_root_fills_the_viewport_where_it_sets_no_size() {
    let mut stage = Stage::new();
    let group = stage.add(None, Content::Group, &[]);
    let root = stage.add(group, Content::Column, &[w(120.0), Prop::M(Px(10.0))]);
    assert_eq!(stage.place(root), [10.0, 10.0, 120.0, 280.0]);
    assert_eq!(stage.root(), Some(root));
    stage.viewport = [50.0, 90.0];
    assert_eq!(stage.place(root), [10.0, 10.0, 120.0, 70.0]);
}

#[test]
fn a_later_prop_is_laid_over_an_earlier_one() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[Prop::Pl(Px(1.0)), Prop::P(Px(10.0)), Prop::Pt(Percent(5.0))]);
    let child = stage.add(root, Content::Row, &[Prop::Grow(1.0)]);
    assert_eq!(stage.place(child), [10.0, 20.0, 380.0, 270.0]);
}

#[test]
fn the_children_of_groups_are_laid_out_as_their_hosts() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[Prop::Gap(Px(5.0))]);
    stage.add(root, Content::Group, &[]);
    let outer = stage.add(root, Content::Group, &[]);
    let inner = stage.add(outer, Content::Group, &[]);
    stage.add(inner, Content::Row, &[w(10.0)]);
    let last = stage.add(root, Content::Row, &[w(10.0)]);
    assert_eq!(stage.place(last)[0], 15.0);
    assert_eq!(stage.bounds(outer), None);
}

#[test]
fn text_wraps_to_its_box_but_shrinks_no_further_than_its_longest_word() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[Prop::Align(Align::Start), Prop::LineHeight(1.25)]);
    let label = stage.add(root, text("word word word"), &[Prop::P(Px(3.0))]);
    let word = stage.add(root, text("word"), &[Prop::Position(Position::Absolute)]);
    assert_eq!(stage.place(label)[3], 26.0);
    stage.viewport[0] = 10.0;
    assert_eq!(stage.place(label)[2..], [stage.place(word)[2] + 6.0, 66.0]);
}

#[test]
fn text_that_gets_the_width_it_asked_for_stays_on_one_line() {
    for size in 0..50 {
        let mut stage = Stage::new();
        let odd = 0.1 + size as f32 * 0.137;
        let root = stage.add(None, Content::Column, &[Prop::Align(Align::Start), Prop::TextSize(9.0 + odd)]);
        let row =
            stage.add(root, Content::Row, &[Prop::P(Px(odd)), Prop::Gap(Px(odd)), Prop::Wrap(size % 2 == 0)]);
        let labels = [0; 3].map(|_| stage.add(row, text("a b"), &[Prop::Px(Px(odd)), Prop::LineHeight(1.0)]));
        for label in labels {
            assert!(stage.place(label)[3] < 10.0 + odd);
            assert_eq!(stage.place(label)[1], stage.place(labels[0])[1]);
        }
    }
}

#[test]
fn baselines_line_up_through_nested_boxes() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[Prop::Align(Align::Baseline)]);
    let plain = stage.add(root, text("a"), &[]);
    let column = stage.add(root, Content::Column, &[Prop::Pt(Px(30.0))]);
    let nested = stage.add(column, text("a"), &[]);
    assert_eq!([stage.place(plain)[1], stage.place(nested)[1]], [30.0, 30.0]);
}

#[test]
fn an_image_keeps_its_shape_where_its_style_leaves_a_side_open() {
    let cases: [(&[Prop], _); 5] = [
        (&[], [40.0, 20.0]),
        (&[w(100.0)], [100.0, 50.0]),
        (&[h(100.0), Prop::P(Px(10.0))], [180.0, 100.0]),
        (&[Prop::MaxH(Px(10.0))], [20.0, 10.0]),
        (&[w(30.0), Prop::Aspect(1.0)], [30.0, 30.0]),
    ];
    for (props, size) in cases {
        for container in [Content::Row, Content::Column, Content::Grid] {
            let mut stage = Stage::new();
            let root = stage.add(None, container, &[Prop::Align(Align::Start)]);
            let picture = stage.add(root, image(40, 20), props);
            assert_eq!(stage.place(picture)[2..], size, "{props:?} in {:?}", stage.content(root));
        }
    }
}

#[test]
fn automatic_margins_take_the_spare_room() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Row, &[]);
    let pushed = stage.add(root, Content::Row, &[w(50.0), h(100.0), Prop::Ml(Auto), Prop::My(Auto)]);
    assert_eq!(stage.place(pushed), [350.0, 100.0, 50.0, 100.0]);
}

#[test]
fn long_content_in_a_scroll_enlarges_no_ancestor() {
    let one_row = Prop::Rows(Rc::new(vec![Track::Fr(1.0)]));
    for (between, props) in [
        (Content::Column, vec![]),
        (Content::Row, vec![]),
        (Content::Grid, vec![]),
        (Content::Grid, vec![one_row]),
    ] {
        let mut stage = Stage::new();
        let root = stage.add(None, Content::Column, &[]);
        let between = stage.add(root, between, &props);
        let scroll = stage.add(between, Content::Scroll, &[]);
        let content = stage.add(scroll, Content::Row, &[w(5000.0), h(5000.0)]);
        let footer = stage.add(root, Content::Row, &[h(40.0), Prop::Shrink(0.0)]);
        assert_eq!(stage.place(scroll), [0.0, 0.0, 400.0, 260.0]);
        assert_eq!(stage.place(footer)[1], 260.0);

        stage.set_prop(content, &h(70.0)).unwrap();
        assert_eq!(stage.place(scroll)[3], 70.0, "with room, it takes its content's size");
    }
}

#[test]
fn the_last_of_many_rows_is_placed_as_exactly_as_the_first() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Scroll, &[Prop::Gap(Px(0.25))]);
    let last = (0..20_000).map(|_| stage.add(root, Content::Row, &[h(30.015_625)])).last().unwrap();
    assert_eq!(stage.place(last)[1], (19_999.0_f64 * 30.265_625) as f32);
}

#[test]
fn a_host_measures_its_own_element() {
    struct Banner;
    impl Custom for Banner {
        fn id(&self) -> u64 {
            7
        }
        fn measure(&self, width: Available) -> [f32; 2] {
            if let Available::Definite(width) = width { [width, width / 8.0] } else { [10.0, 10.0] }
        }
    }
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Column, &[]);
    let banner = stage.add(root, Content::Custom(Rc::new(Banner)), &[]);
    assert_eq!(stage.place(banner), [0.0, 0.0, 400.0, 50.0]);
    assert!(matches!(stage.draw().items(), [lanai_scene::Item::Custom { id: 7, .. }]));
}

#[test]
fn an_editor_of_several_lines_grows_with_its_text() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Column, &[]);
    let editor =
        Editor::new(stage.fonts(), &stage.budget, EditorOptions { multiline: true, password: false });
    let field = stage.add(root, Content::Editor(Box::new(editor.unwrap())), &[Prop::LineHeight(1.25)]);
    let before = stage.place(field)[3];
    stage.edit(field, |editor| editor.set_text("1\n2\n3\n4\n5")).unwrap().unwrap();
    assert!(before < 100.0);
    assert_eq!(stage.place(field)[3], 100.0);
}
