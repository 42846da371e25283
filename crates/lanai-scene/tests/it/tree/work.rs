//! How much a change costs, counted in nodes and shaped texts.

use std::rc::Rc;

use lanai_scene::{Align, Content, NodeId, Prop, Retained, Track, Work};

use super::stage::{RED, Stage, bg, h, text, w};

/// A column of rows with two texts each. Returns the rows.
fn list(stage: &mut Stage, parent: Option<NodeId>, props: &[Prop], count: usize) -> Vec<NodeId> {
    let column = stage.add(parent, Content::Column, props);
    let add_row = |number| {
        let row = stage.add(column, Content::Row, &[bg(RED)]);
        stage.add(row, text(&format!("Row {}", number % 1000)), &[]);
        stage.add(row, text("3 MB"), &[]);
        row
    };
    let rows = (0..count).map(add_row).collect();
    stage.update();
    rows
}

/// Texts shaped, answers measured, boxes laid out and boxes visited, from a change to the next frame.
fn cost(stage: &mut Stage, change: impl FnOnce(&mut Stage)) -> [u64; 4] {
    let totals = |stage: &Stage| {
        let Work { measured, laid_out, visited, .. } = stage.work();
        [stage.fonts().paragraphs_shaped(), measured, laid_out, visited]
    };
    let before = totals(stage);
    change(stage);
    if let Some(damage) = stage.update() {
        stage.draw_region(damage);
    }
    let after = totals(stage);
    [0, 1, 2, 3].map(|at| after[at] - before[at])
}

fn retitle(stage: &mut Stage, row: NodeId) {
    let label = stage.children(Some(row)).next().unwrap();
    stage.set_content(label, text("Row 33")).unwrap();
}

#[test]
fn changing_one_text_among_twenty_thousand_rows_shapes_it_and_lays_out_its_row() {
    let mut stage = Stage::new();
    let rows = list(&mut stage, None, &[], 20_000);
    let [shaped, measured, laid_out, visited] = cost(&mut stage, |stage| retitle(stage, rows[3]));
    assert_eq!([shaped, measured, laid_out], [1, 2, 2]);
    assert!(visited < 25, "{visited}");
    assert_eq!(
        cost(&mut stage, |stage| retitle(stage, rows[15_000])),
        [1, 2, 2, 0],
        "and out of sight, draws nothing"
    );
}

#[test]
fn that_holds_where_the_widths_of_rows_matter() {
    for align in [Align::Stretch, Align::Center] {
        let mut stage = Stage::new();
        let root = stage.add(None, Content::Row, &[]);
        let scroll = stage.add(root, Content::Scroll, &[]);
        let rows = list(&mut stage, Some(scroll), &[Prop::Align(align)], 500);
        let steps = stage.budget.steps_used();
        let [shaped, measured, laid_out, _] = cost(&mut stage, |stage| retitle(stage, rows[3]));
        assert!(shaped == 1 && measured <= 3 && laid_out == 2, "{align:?}: {shaped}, {measured}, {laid_out}");
        assert!(stage.budget.steps_used() - steps < 200, "the other rows are not even walked");
    }
}

#[test]
fn inserting_moving_or_removing_a_row_leaves_the_insides_of_the_others_alone() {
    let mut stage = Stage::new();
    let rows = list(&mut stage, None, &[], 10_000);
    let style = stage.styles.intern(&[h(10.0)]).unwrap();
    let insert = |stage: &mut Stage| assert!(stage.insert_before(rows[1], Content::Row, style).is_ok());
    assert_eq!(cost(&mut stage, insert)[..3], [0, 1, 2]);
    assert_eq!(cost(&mut stage, |stage| stage.move_before(rows[0], None))[..3], [0, 0, 1]);
    assert_eq!(cost(&mut stage, |stage| stage.remove(rows[2], |_| {}))[..3], [0, 0, 1]);
}

#[test]
fn looks_and_scrolling_cause_no_layout() {
    let mut stage = Stage::new();
    let scroll = stage.add(None, Content::Scroll, &[]);
    let rows = list(&mut stage, Some(scroll), &[], 2000);
    for prop in [Prop::Opacity(0.5), Prop::TranslateX(9.0), Prop::Rotate(9.0), Prop::Color(RED), bg(RED)] {
        assert_eq!(cost(&mut stage, |stage| stage.set_prop(rows[1], &prop).unwrap())[..3], [0; 3]);
    }
    let [shaped, measured, laid_out, visited] =
        cost(&mut stage, |stage| assert!(stage.scroll_by(scroll, [0.0, 9000.0])));
    assert_eq!([shaped, measured, laid_out], [0; 3]);
    assert!(visited < 80, "{visited}");
}

#[test]
fn an_idle_scene_does_nothing_and_a_small_change_damages_little() {
    let mut stage = Stage::new();
    let root = stage.add(None, Content::Column, &[]);
    let bar = stage.add(root, Content::Row, &[w(20.0), h(10.0), bg(RED)]);
    stage.update();
    assert_eq!(cost(&mut stage, |_| {}), [0; 4]);
    stage.set_prop(bar, &w(50.0)).unwrap();
    assert_eq!(stage.update(), Some(lanai_scene::Rect::new(0.0, 0.0, 51.0, 11.0)));
}

#[test]
fn nested_containers_that_size_to_their_content_take_linear_work() {
    let kinds: [fn() -> Content; 3] = [|| Content::Row, || Content::Column, || Content::Grid];
    for (offset, props) in
        [vec![], vec![Prop::Wrap(true)], vec![Prop::Align(Align::Baseline)]].iter().enumerate()
    {
        for stride in 0..3 {
            let mut stage = Stage::new();
            let mut parent = None;
            for level in 0..60 {
                let container = stage.add(parent, kinds[(offset + level * stride) % 3](), props);
                stage.add(container, text("some words"), &[]);
                parent = Some(container);
            }
            let [_, measured, ..] = cost(&mut stage, |_| {});
            assert!(measured < 60 * 20, "{measured} for {props:?} by {stride}");
        }
    }
}

#[test]
fn a_changed_cell_that_moves_no_other_leaves_its_grid_or_wrapped_row_alone() {
    let columns = |track| Prop::Columns(Rc::new(vec![track; 4]));
    let cases = [
        (Content::Grid, columns(Track::Auto), None),
        (Content::Grid, columns(Track::Fr(1.0)), None),
        (Content::Grid, columns(Track::Px(90.0)), None),
        (Content::Row, Prop::Wrap(true), Some(w(90.0))),
    ];
    for (content, prop, size) in cases {
        let mut stage = Stage::new();
        let scroll = stage.add(None, Content::Scroll, &[]);
        let host = stage.add(scroll, content, std::slice::from_ref(&prop));
        let cells: Vec<_> =
            (0..4000).map(|at| stage.add(host, text(&format!("{at}")), size.as_slice())).collect();
        stage.update();
        let mut steps_to_change = |cell: NodeId, to: &str| {
            let before = stage.budget.steps_used();
            let [.., laid_out, _] = cost(&mut stage, |stage| stage.set_content(cell, text(to)).unwrap());
            assert_eq!(laid_out, 1, "{prop:?}");
            stage.budget.steps_used() - before
        };
        // The first change may look once at each other cell.
        assert!(steps_to_change(cells[5], "55") < 4300, "{prop:?}");
        for (cell, to) in [(5, "555"), (6, "0"), (5, "5")] {
            assert!(steps_to_change(cells[cell], to) < 300, "{prop:?}");
        }
    }
}

#[test]
fn the_rows_of_a_list_that_was_copied_whole_are_still_copied_when_one_changes() {
    let mut stage = Stage::new();
    let page = stage.add(None, Content::Column, &[]);
    let [heading, rows] = [1, 8].map(|count| list(&mut stage, Some(page), &[], count));
    let mut last = Retained::default();
    let mut visits = |row: NodeId| {
        retitle(&mut stage, row);
        let (damage, before, mut next) = (stage.update().unwrap(), stage.work().visited, Retained::default());
        stage.redraw(&mut next, &last, damage).unwrap();
        let visited = stage.work().visited - before;
        assert_eq!(next.list(), &stage.draw());
        last = next;
        visited
    };
    let [all, _, one_row] = [rows[0], heading[0], rows[5]].map(&mut visits);
    // The texts of the heading, and of five rows that do not touch the damage.
    assert!(one_row + 2 + 5 * 2 <= all, "{one_row} of {all}");
}
