//! What a reload keeps.

use lanai::testing::Screen;

use crate::support::{Printed, builder, eval, limited, show, texts};

fn start(source: &str) -> Screen {
    show(builder().keep_state(true), source)
}

fn reloaded(screen: &mut Screen, source: &str) -> String {
    screen.ui().reload(source).unwrap();
    texts(screen)
}

#[test]
fn named_state_is_kept_until_its_initial_value_is_edited_or_it_is_reset() {
    let script = |first| {
        format!("a, b, c = ui.state({first}, 'a'), ui.state(0, 'b'), ui.state(0) return ui.row {{ a, b, c }}")
    };
    let mut screen = start(&script(0));
    eval(&mut screen, "a(1) b(2) c(3)");
    assert_eq!([0, 0, 9].map(|first| reloaded(&mut screen, &script(first))), ["1,2,0", "1,2,0", "9,2,0"]);
    screen.ui().restart(script(0)).unwrap();
    assert_eq!(texts(&mut screen), "0,0,0");
}

#[test]
fn state_in_a_row_follows_its_key_and_equal_names_go_by_turns() {
    let script = |keys| {
        format!(
            "local function Counter(id) local n = ui.state(0, 'n') return ui.text {{ n, id = id, on_click = function() n(n() + 1) end }} end
             return ui.column {{ Counter('x'), Counter('y'), ui.each({{ {keys} }}, tostring, function(key) return Counter(key()) end) }}"
        )
    };
    let mut screen = start(&script("'a', 'b'"));
    ["y", "b", "b"].into_iter().for_each(|id| screen.click(id).unwrap());
    assert_eq!(reloaded(&mut screen, &script("'b', 'c', 'a'")), "0,1,2,0,0");
}

#[test]
fn tables_keep_their_shape_and_the_states_in_them_but_not_functions() {
    let source = "list, chosen, callback = ui.state({}, 'list'), ui.state(nil, 'chosen'), ui.state('none', 'callback') return ui.row {}";
    let mut screen = start(source);
    eval(
        &mut screen,
        "local item = { done = ui.state(true), [false] = vector.create(1, 2, 3), data = buffer.fromstring('\\0\\255') }
         item.self = item list({ item }) chosen(item) callback({ item, print })",
    );
    reloaded(&mut screen, source);
    eval(
        &mut screen,
        "local item = list()[1]
         assert(item == chosen() and item.self == item and item.done() and item[false].z == 3)
         assert(buffer.tostring(item.data) == '\\0\\255' and callback() == 'none')",
    );
}

#[test]
fn scroll_positions_focus_and_typed_text_are_kept() {
    let script = |heading, first| {
        format!(
            "local draft = ui.state('')
             return ui.column {{ {heading} ui.input {{ id = 'a', value = draft }}, ui.input {{ id = 'b', value = ui.state('{first}', 'b') }},
                 ui.text {{ draft }}, ui.scroll {{ id = 'area', h = 100, ui.row {{ id = 'content', h = 900 }} }} }}"
        )
    };
    let mut screen = start(&script("", ""));
    for (id, text) in [("b", "two"), ("a", "one")] {
        screen.click(id).and_then(|()| screen.type_text(text)).unwrap();
    }
    screen.scroll("area", 250.0).unwrap();
    assert_eq!(reloaded(&mut screen, &script("ui.input { value = 'new' },", "")), "new,one,two,one");
    screen.type_text("!").unwrap();
    let top = |screen: &mut Screen, id| screen.find(id).unwrap().unwrap().bounds.y;
    assert_eq!(top(&mut screen, "area") - top(&mut screen, "content"), 250.0);
    assert_eq!(reloaded(&mut screen, &script("", "edited")), "one!,edited,one!");
}

#[test]
fn a_broken_save_leaves_the_old_script_running_and_the_next_good_one_ends_it() {
    let good = "n = ui.state(0, 'n') return function() ui.cleanup(function() print('ended') end) return ui.text { n } end";
    let printed = Printed::default();
    let mut screen =
        show(printed.of(limited(|it| it.steps = Some(100_000))).keep_state(true).show_errors(true), good);
    let clean = screen.ui().to_pixmap(1.0).unwrap();
    for broken in ["return ui.", "", "while true do end", "return ui.row { w = function() return {} end }"] {
        let error = screen.ui().reload(broken).unwrap_err();
        assert_eq!(screen.ui().take_errors(), [error]);
        assert_eq!(texts(&mut screen), "0");
        assert!(screen.ui().to_pixmap(1.0).unwrap() != clean);
    }
    eval(&mut screen, "n(5)");
    assert_eq!((reloaded(&mut screen, good), printed.take()), ("5".into(), "ended".into()));
    eval(&mut screen, "n(0)");
    screen.settle().unwrap();
    assert!(screen.ui().to_pixmap(1.0).unwrap() == clean);
}

#[test]
fn a_script_that_was_stopped_starts_again_with_its_state() {
    let source =
        "local n = ui.state(0, 'n') return ui.text { n, on_click = function() n(7) while true do end end }";
    let mut screen = show(limited(|it| it.steps = Some(100_000)).keep_state(true), source);
    screen.click("0").unwrap_err();
    assert_eq!(reloaded(&mut screen, source), "7");
}

#[test]
fn the_timers_of_a_script_that_replaces_a_stopped_one_count_from_the_reload() {
    let (printed, seconds) = (Printed::default(), std::time::Duration::from_secs);
    let source = "return ui.text { 'Hang', on_click = function() while true do end end }";
    let mut screen = show(printed.of(limited(|it| it.steps = Some(100_000))), source);
    screen.click("Hang").unwrap_err();
    let ui = screen.ui();
    ui.frame(seconds(60));
    ui.reload("task.delay(3, print, 'fired') return ui.row {}").unwrap();
    assert_eq!((ui.frame(seconds(61)).next, printed.take()), (Some(seconds(63)), String::new()));
}
