//! The inspector, used as a person would: by pointer and keys, and read as a screen reader reads it.

use std::time::Duration;

use lanai::accesskit::Role;
use lanai::paint::{Painter, Pixmap, View};
use lanai::replay::Replay;
use lanai::testing::Screen;
use lanai::{Budget, Builder, Input, Limits, Recorder, Ui};

use crate::support::{Printed, builder, eval, limited, show, texts};

const SCRIPT: &str = "count = ui.state(3, 'count')
    local step = ui.state(2)
    local double = ui.memo(function() return 2 * count() end)
    print('loaded')
    return ui.column { align = 'start',
        ui.row { id = 'plain', w = 100, h = 40, p = 4, bg = 'red' },
        ui.button { 'Add', id = 'add', w = function() return 90 + step() + double() end,
            on_click = function() count(count() + step()) end },
        ui.text { count },
    }";

fn wide(builder: Builder) -> Builder {
    builder.size(900.0, 900.0)
}

fn opened(builder: Builder, source: &str) -> Screen {
    let mut screen = show(wide(builder).inspectable(true).log(|_, _| {}), source);
    screen.press("F12").unwrap();
    screen
}

/// Each label of the panel, and its middle, once it has caught up.
fn labels(screen: &mut Screen) -> Vec<(String, [f32; 2])> {
    for _ in 0..2 {
        screen.advance(Duration::from_millis(150)).unwrap();
    }
    let nodes = screen.ui().accessibility().nodes;
    let label = |node: &lanai::accesskit::Node| {
        assert_ne!(node.role(), Role::Alert, "the panel has failed: {:?}", node.label());
        let (text, area) = (node.label().or(node.value())?, node.bounds()?);
        Some((text.to_owned(), [(area.x0 + area.x1) as f32 / 2.0, (area.y0 + area.y1) as f32 / 2.0]))
    };
    nodes.iter().filter_map(|(_, node)| label(node)).collect()
}

#[track_caller]
fn assert_shows(screen: &mut Screen, wanted: &[&str]) {
    let shown: Vec<_> = labels(screen).into_iter().map(|(text, _)| text).collect();
    for text in wanted {
        assert!(shown.iter().any(|it| it.contains(text)), "there is no {text:?} in {shown:#?}");
    }
}

#[track_caller]
fn point_of(screen: &mut Screen, label: &str) -> [f32; 2] {
    let all = labels(screen);
    all.iter().find(|(text, _)| text.starts_with(label)).unwrap_or_else(|| panic!("no {label} in {all:#?}")).1
}

#[track_caller]
fn choose(screen: &mut Screen, label: &str) {
    let point = point_of(screen, label);
    screen.click(point).unwrap();
}

fn enter(screen: &mut Screen, code: &str) {
    screen.send([Input::Text(code.into())]).unwrap();
    screen.press("Enter").unwrap();
}

/// Points at a node's own padding.
fn point_at(screen: &mut Screen, id: &str) -> [f32; 2] {
    let bounds = screen.find(id).unwrap().unwrap().bounds;
    let point = [bounds.x + 3.0, bounds.y + bounds.h / 2.0];
    screen.hover(point).unwrap();
    point
}

#[test]
fn pointing_shows_a_nodes_box_line_props_reads_and_role() {
    let mut screen = opened(builder(), SCRIPT);
    point_at(&mut screen, "plain");
    let plain =
        ["ui.row #plain", "main.luau:6", "100 × 40 at 0, 0, content 92 × 32", "bg = \"#ff0000\"", "p = 4"];
    assert_shows(&mut screen, &plain);

    let point = point_at(&mut screen, "add");
    screen.click(point).unwrap();
    assert_shows(
        &mut screen,
        &[
            "ui.button #add",
            "w = 98",
            "reads a state = 2  main.luau:2",
            "reads a memo = 6  main.luau:3",
            "reads count = 3  main.luau:1",
            "on_click = function at main.luau:8",
            "role = \"button\"",
            "label = \"Add\"",
        ],
    );
    // That click chose the button. The next is the script's, and the panel follows it.
    assert_eq!(texts(&mut screen), "Add,3");
    screen.click(point).unwrap();
    assert_eq!(texts(&mut screen), "Add,5");
    screen.click([800.0, 890.0]).unwrap();
    assert_shows(&mut screen, &["w = 102", "reads count = 5"]);
}

#[test]
fn props_are_written_as_a_script_gives_them() {
    let props = [
        "min_w = \"50%\"",
        "mx = \"auto\"",
        "justify = \"between\"",
        "rounded = { 1, 2, 3, 4 }",
        "shadow = { y = 2, blur = 4, color = \"#00000080\" }",
        "text_shadow = { x = 1, color = \"#000000\" }",
        "text_stroke = { width = 1, color = \"#ffffff\" }",
        "columns = { \"1fr\", \"minmax(20, 2fr)\" }",
        "border_color = \"currentColor\"",
        "direction = \"ltr\"",
        "nowrap = true",
        "letter_spacing = 1.5",
        "lang = \"ja\"",
        "font = \"serif\"",
        "label = \"A \\\"box\\\"\"",
    ];
    for live in ["", "color = ui.theme.accent, hovered = { opacity = 0.5 }, inactive = { z = 1 }"] {
        let mut screen = opened(builder(), &format!("return ui.grid {{ {}, {live} }}", props.join(", ")));
        screen.hover([150.0, 100.0]).unwrap();
        assert_shows(&mut screen, &props);
        if !live.is_empty() {
            assert_shows(
                &mut screen,
                &["color = ui.theme.accent", "hovered.opacity = 0.5", "inactive.z = 1"],
            );
        }
    }
}

#[test]
fn a_row_reads_its_item_and_an_animated_prop_shows_its_present_value() {
    let source = "goal = ui.state(1)
        return ui.column { ui.each({ { id = 7 } }, 'id', function(item)
            return ui.row { h = function() return 10 * item().id end, opacity = ui.tween(goal, { duration = 0.1 }) }
        end) }";
    let mut screen = opened(builder(), source);
    screen.hover([20.0, 20.0]).unwrap();
    eval(&mut screen, "goal(0.25)");
    assert_shows(&mut screen, &["h = 70", "reads the row's item = { id = 7 }", "opacity = 0.25"]);
}

#[test]
fn the_console_runs_in_the_script_and_shows_its_log_and_errors() {
    let mut screen = opened(builder(), SCRIPT);
    choose(&mut screen, "Console");
    enter(&mut screen, "count() * 14, { 'a', b = {} }");
    enter(&mut screen, "for _ = 1, 2 do count(count() + 1) warn('again') end");
    enter(&mut screen, "error('typed')");
    assert_shows(&mut screen, &["loaded", "42, { \"a\", b = {} }", "again", "×2", "typed"]);
    assert_eq!(texts(&mut screen), "Add,5");

    eval(&mut screen, "task.delay(0, function() error('unheard') end)");
    assert!(screen.settle().is_err(), "the host must still get the error");
    assert_shows(&mut screen, &["unheard", "Console (2)"]);
}

#[test]
fn a_named_state_is_listed_and_can_be_written() {
    let mut screen = opened(builder(), SCRIPT);
    choose(&mut screen, "States");
    assert_shows(&mut screen, &["count", "main.luau:1"]);
    let value = point_of(&mut screen, "3");
    screen.double_click(value).unwrap();
    enter(&mut screen, "40 + 2");
    assert_eq!(texts(&mut screen), "Add,42");
    assert_shows(&mut screen, &["42"]);
}

#[test]
fn frames_show_each_pass_and_what_was_repainted_and_an_idle_panel_asks_for_none() {
    let mut screen =
        opened(builder(), "color = ui.state('red') return ui.row { ui.row { w = 30, h = 20, bg = color } }");
    choose(&mut screen, "Frames");
    choose(&mut screen, "Outline what is repainted");
    eval(&mut screen, "color('blue')");
    screen.settle().unwrap();
    let is_outlined = |screen: &mut Screen| screen.ui().to_svg(1.0).unwrap().contains("#ff3dc8");
    assert!(is_outlined(&mut screen));
    assert_shows(&mut screen, &["Script", "Layout", "Paint", "Last repainted: 3"]);

    for _ in 0..3 {
        labels(&mut screen);
    }
    let now = screen.ui().now();
    let frame = screen.ui().frame(now);
    assert_eq!((frame.next, frame.damage), (None, None));
    assert!(!is_outlined(&mut screen));
}

#[test]
fn the_script_cannot_reach_the_panel_or_hear_what_is_typed_there() {
    let printed = Printed::default();
    let source = "secret = ui.state(setmetatable({ 1 }, { __tostring = print, __iter = print, __len = print, __index = print }), 'secret')
        ui.shortcut('F12', function() print('F12') end)
        return ui.column { on_key = print, on_key_down = print, on_click = print, ui.input { autofocus = true, on_change = print } }";
    let mut screen = show(printed.of(wide(builder()).inspectable(true)), source);
    screen.press("F12").unwrap();
    assert!(!screen.ui().is_inspector_open(), "a script keeps a key that it takes");
    screen.press("Shift+F12").unwrap();
    printed.take();
    screen.click([100.0, 500.0]).unwrap();
    choose(&mut screen, "States");
    assert_shows(&mut screen, &["{ 1 }"]);
    choose(&mut screen, "Console");
    screen.type_text("secret()").unwrap();
    screen.press("Enter").unwrap();
    eval(&mut screen, "assert(ui.bounds('clear') == nil and next(require('@host')) == nil)");
    eval(&mut screen, "assert(not pcall(require, './subject') and not pcall(require, '@lanai/inspecting'))");
    assert_eq!(printed.take(), "");
}

#[test]
fn what_is_drawn_by_damage_is_right_and_closing_restores_the_picture() {
    let mut screen = show(builder().size(600.0, 300.0).log(|_, _| {}), SCRIPT);
    let before = screen.ui().to_pixmap(1.0).unwrap().to_png();
    screen.press("F12").unwrap();
    assert!(!screen.ui().is_inspector_open(), "only an inspectable interface hears F12");

    let (mut painter, mut pixmap) = (Painter::new(), Pixmap::new(600, 300, &Budget::default()).unwrap());
    let mut step = |ui: &mut Ui| {
        let frame = ui.frame(ui.now() + Duration::from_secs(1));
        let view = View::new(1.0, frame.background).with_damage(frame.damage);
        ui.paint(&mut painter, &mut pixmap, &view).unwrap();
        pixmap.to_png()
    };
    let ui = screen.ui();
    ui.resize(600.0, 301.0);
    step(ui);
    ui.resize(600.0, 300.0);
    assert!(step(ui) == before);
    ui.set_inspector_open(true);
    assert!(step(ui) != before);
    assert_eq!((ui.size(), ui.inspect().unwrap().bounds.w), ([600.0, 300.0], 240.0));
    ui.handle(&Input::PointerMoved { x: 5.0, y: 5.0 });
    assert!(step(ui) == ui.to_pixmap(1.0).unwrap().to_png());
    ui.handle(&Input::PointerLeft);
    ui.set_inspector_open(false);
    assert!(step(ui) == before);
}

#[test]
fn a_closed_inspector_does_no_work() {
    let steps = |was_opened: bool| {
        let source =
            "function build() for _ = 1, 50 do ui.row { ui.state(0, 'n')() } end end return ui.row {}";
        let mut screen = show(wide(limited(|it| it.steps = Some(u64::MAX / 2))), source);
        screen.ui().set_inspector_open(was_opened);
        screen.ui().set_inspector_open(false);
        let sandbox = screen.ui().sandbox().clone();
        eval(&mut screen, "build()");
        sandbox.call::<()>(&sandbox.global("build").unwrap(), ()).unwrap();
        sandbox.budget().steps_used()
    };
    assert_eq!(steps(true), steps(false));
}

#[test]
fn it_goes_on_across_a_reload_and_shows_a_script_that_was_stopped() {
    let mut screen = opened(limited(|it| it.steps = Some(2_000_000)).keep_state(true), SCRIPT);
    screen.ui().reload(format!("\n\n{SCRIPT}")).unwrap();
    point_at(&mut screen, "plain");
    assert_shows(&mut screen, &["ui.row #plain", "main.luau:8"]);

    choose(&mut screen, "Console");
    let input = [Input::Text("while true do end".into()), Input::Key(lanai::Key::parse("Enter").unwrap())];
    let ui = screen.ui();
    assert!(input.iter().all(|input| ui.handle(input)));
    for seconds in [10, 11] {
        ui.frame(Duration::from_secs(seconds));
    }
    let (error, svg) = (ui.stopped().unwrap().to_string(), ui.to_svg(1.0).unwrap());
    assert!(error.contains("step limit") && svg.contains(&error), "{error} is not shown");
}

#[test]
fn huge_trees_values_and_logs_are_shown_in_part() {
    let source = "local rows, cycle = {}, { text = string.rep('\\255é', 1e6) }
        for i = 1, 3000 do rows[i] = ui.row { h = 0.25, id = `r{i}` } cycle[i] = cycle print(i) end
        kept = ui.state(cycle, string.rep('\\255', 1e5))
        return ui.column { rows }";
    let mut screen = opened(builder(), source);
    screen.hover([50.0, 500.1]).unwrap();
    assert_shows(&mut screen, &["ui.row #r2001"]);
    choose(&mut screen, "States");
    assert_shows(&mut screen, &["\\255\\255", "{ { { { "]);
    choose(&mut screen, "Console");
    assert_shows(&mut screen, &["3000"]);
    assert!(labels(&mut screen).iter().all(|(text, _)| text.len() < 2000));
}

#[test]
fn a_recording_has_the_scripts_share_of_the_viewport_and_of_input() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut screen = opened(builder().record(&Recorder::create(file.path()).unwrap()), SCRIPT);
    let point = point_at(&mut screen, "add");
    for _ in 0..2 {
        screen.click(point).unwrap();
    }
    screen.click([800.0, 890.0]).unwrap();

    let mut replay = Replay::new(std::fs::read(file.path()).unwrap(), Limits::default()).unwrap();
    while replay.step().unwrap().is_some() {}
    let root = replay.ui().unwrap().inspect().unwrap();
    assert_eq!((root.bounds.w, root.children[2].text.as_deref()), (540.0, Some("5")));
}

#[test]
fn what_the_console_runs_is_replayed() {
    let source = "local is_late = ui.state(false)
        task.delay(1, is_late, true)
        return ui.row { ui.show(is_late, function() return ui.text { ui.state(1, 'late') } end) }";
    for is_inspectable in [true, false] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let builder =
            wide(builder()).inspectable(is_inspectable).record(&Recorder::create(file.path()).unwrap());
        let mut screen = show(builder, source);
        screen.ui().set_inspector_open(true);
        screen.advance(Duration::from_secs(1)).unwrap();
        choose(&mut screen, "Console");
        enter(&mut screen, "late(late() + 41)");

        let mut replay = Replay::new(std::fs::read(file.path()).unwrap(), Limits::default()).unwrap();
        while replay.step().unwrap().is_some() {}
        assert_eq!((texts(&mut screen), replay.texts().concat()), ("42".into(), "42".into()));
    }
}
