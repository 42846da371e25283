//! Where Tab and the arrow keys go, and what they cost in steps.

use lanai::{Input, Key};

use crate::support::{Printed, builder, limited, show};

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

#[test]
fn an_arrow_passes_over_what_is_clipped_away_even_from_an_overlay_of_the_same_box() {
    for clipping in ["ui.scroll {", "ui.column { clip = true,"] {
        let source = format!(
            "local function stop(name, top) return ui.row {{ position = 'absolute', top = top, w = 50, h = 20,
                autofocus = name == 'start', on_focus = function() print(name) end }} end
            return ui.column {{ stop('shown', 2000), {clipping} w = 50, h = 10, stop('clipped', 200),
                ui.overlay {{ w = 50, h = 20, stop('start', 0) }} }} }}"
        );
        let printed = Printed::default();
        show(printed.of(builder()), &source).press("ArrowDown").unwrap();
        assert_eq!(printed.take(), "start,shown", "{clipping}");
    }
}
