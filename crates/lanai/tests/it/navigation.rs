//! What Tab and the arrow keys cost, counted in steps.

use lanai::{Input, Key};

use crate::support::{limited, show};

/// The most steps that any of the keys takes, once each has been pressed.
fn steps(source: &str, rows: usize, keys: &[&str]) -> u64 {
    let source = format!("local rows = {{}} for i = 1, {rows} do {source}");
    let mut screen = show(limited(|it| it.steps = Some(1 << 40)), &source);
    let mut press = |key: &&str| {
        screen.ui().handle(&Input::Key(Key::parse(key).unwrap()));
        screen.ui().sandbox().budget().steps_used()
    };
    keys.iter().map(&mut press).for_each(drop);
    keys.iter().map(press).max().unwrap()
}

#[track_caller]
fn assert_flat(source: &str, keys: &[&str]) {
    let (few, many) = (steps(source, 400, keys), steps(source, 8000, keys));
    assert!(few > 0 && many <= few + few / 4, "{few} steps among 400 rows, and {many} among 8,000");
}

#[test]
fn keys_cost_the_same_among_any_number_of_stops() {
    let source = "rows[i] = ui.row { h = 20, on_click = function() end } end return ui.scroll { rows }";
    assert_flat(source, &["Tab", "ArrowDown", "ArrowDown", "ArrowUp", "Shift+Tab", "End", "Tab"]);
}

#[test]
fn keys_cost_the_same_however_much_lies_between_a_few_stops() {
    let source = "rows[i] = ui.row { h = 20 } end return ui.column { ui.button { 'a' }, ui.button { 'b' }, ui.scroll { rows } }";
    assert_flat(source, &["Tab", "Tab", "ArrowDown", "ArrowRight", "Shift+Tab", "Shift+Tab"]);
}

#[test]
fn keys_cost_the_same_with_no_stops_at_all() {
    assert_flat(
        "rows[i] = ui.row { h = 20 } end return ui.scroll { rows }",
        &["ArrowDown", "Tab", "PageDown"],
    );
}
