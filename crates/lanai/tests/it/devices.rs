//! Input that only a host can send: fingers, sticks, layouts and input methods. And what it grants.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use lanai::TouchPhase::{self, Cancel, End, Move, Start};
use lanai::testing::Screen;
use lanai::{Button, Input, Key, Modifiers};

use crate::support::{Printed, builder, eval, show, texts};

/// `say(word)` gives a handler that prints the word.
fn watch(source: &str) -> (Screen, Printed) {
    let (printed, say) =
        (Printed::default(), "local function say(word) return function() print(word) end end");
    (show(printed.of(builder()), &format!("{say} {source}")), printed)
}

fn touch(screen: &mut Screen, id: u64, phase: TouchPhase, [x, y]: [f32; 2]) {
    screen.send([Input::Touch { id, phase, x, y }]).unwrap();
}

fn wait(screen: &mut Screen, milliseconds: u64) {
    screen.advance(Duration::from_millis(milliseconds)).unwrap();
}

fn top(screen: &mut Screen, target: &str) -> f32 {
    screen.find(target).unwrap().unwrap().bounds.y
}

fn is_idle(screen: &mut Screen) -> bool {
    let now = screen.ui().now();
    screen.ui().frame(now).next.is_none()
}

fn down(code: &str) -> Input {
    Input::KeyDown { code: code.into(), is_repeat: false }
}

const PAGE: &str =
    "return ui.scroll { ui.row { id = 'content', h = 5000, on_click = say('click'), on_release = say('up'),
    on_context_menu = say('menu'), pressed = { w = 7 } } }";

/// Upwards by 100 pixels, at 1,000 a second.
fn swipe(screen: &mut Screen) {
    touch(screen, 1, Start, [50.0, 200.0]);
    for step in 1..=5_u8 {
        wait(screen, 20);
        touch(screen, 1, Move, [50.0, 200.0 - 20.0 * f32::from(step)]);
    }
}

#[test]
fn a_finger_that_strays_a_little_clicks_and_one_that_stays_asks_for_a_menu() {
    let (mut screen, printed) = watch(PAGE);
    for (time, wanted) in [(499, "up,click"), (500, "menu,up")] {
        touch(&mut screen, 1, Start, [5.0, 100.0]);
        touch(&mut screen, 1, Move, [5.0, 106.0]);
        wait(&mut screen, time);
        touch(&mut screen, 1, End, [5.0, 106.0]);
        assert_eq!(
            (&*printed.take(), top(&mut screen, "content"), is_idle(&mut screen)),
            (wanted, 0.0, true)
        );
        wait(&mut screen, 1000);
    }
}

#[test]
fn a_finger_scrolls_without_clicking_and_what_it_flings_slows_to_rest() {
    for (pause, phase, wanted) in [(0, End, -420.0), (200, End, -100.0), (0, Cancel, -100.0)] {
        let (mut screen, printed) = watch(PAGE);
        swipe(&mut screen);
        let content = screen.find("content").unwrap().unwrap().bounds;
        assert_eq!((content.y, content.w), (-100.0, 400.0));
        wait(&mut screen, pause);
        touch(&mut screen, 1, phase, [50.0, 100.0]);
        wait(&mut screen, 3000);
        let end = top(&mut screen, "content");
        assert!((end - wanted).abs() < 6.0 && is_idle(&mut screen), "{end}");
        assert_eq!(printed.take(), "up");
    }
}

#[test]
fn zoomed_content_stays_under_the_finger() {
    let (mut screen, _) = watch(&PAGE.replace("ui.scroll {", "ui.scroll { zoom = 2,"));
    swipe(&mut screen);
    assert_eq!(top(&mut screen, "content"), -100.0);
}

#[test]
fn a_finger_that_stops_a_fling_does_not_click() {
    let (mut screen, printed) = watch(PAGE);
    swipe(&mut screen);
    touch(&mut screen, 1, End, [50.0, 100.0]);
    wait(&mut screen, 100);
    let stopped_at = top(&mut screen, "content");
    [Start, End].into_iter().for_each(|phase| touch(&mut screen, 2, phase, [50.0, 100.0]));
    wait(&mut screen, 1000);
    assert!(stopped_at < -150.0 && top(&mut screen, "content") == stopped_at);
    assert_eq!(printed.take(), "up");
}

#[test]
fn a_finger_drags_what_can_be_dragged_rather_than_scrolling() {
    let (mut screen, printed) =
        watch("return ui.scroll { ui.row { id = 'content', h = 5000, on_drag = say('drag') } }");
    swipe(&mut screen);
    assert_eq!((top(&mut screen, "content"), printed.take().matches("drag").count()), (0.0, 6));
}

#[test]
fn each_finger_has_its_own_press() {
    let (mut screen, printed) = watch(
        "local function key(name) return ui.row { w = 100, on_press = say('+' .. name), on_release = say('-' .. name), on_click = say(name) } end
         return ui.row { key('left'), key('jump'), ui.device }",
    );
    for (id, phase, x) in [(7, Start, 50.0), (9, Start, 150.0), (9, End, 150.0), (9, Start, 150.0)] {
        touch(&mut screen, id, phase, [x, 10.0]);
    }
    screen.send([Input::Cancel]).unwrap();
    assert_eq!(printed.take(), "+left,+jump,-jump,jump,+jump,-left,-jump");
    assert_eq!(texts(&mut screen), "touch");
}

#[test]
fn the_left_stick_moves_focus_with_repeat_and_the_right_one_scrolls() {
    let (mut screen, printed) = watch(
        "local rows = {} for i = 1, 99 do rows[i] = ui.button { id = `b{i}`, h = 30, on_focus = say(i) } end return ui.scroll { rows }",
    );
    for y in [0.2, 0.6, 0.4, 0.9, 0.0, 0.9] {
        screen.send([Input::LeftStick { x: 0.1, y }]).unwrap();
    }
    assert_eq!(printed.take(), "1,2");
    wait(&mut screen, 550);
    screen.send([Input::LeftStick { x: 0.0, y: 0.0 }, Input::RightStick { x: 0.0, y: 0.5 }]).unwrap();
    wait(&mut screen, 1000);
    screen.send([Input::RightStick { x: 0.0, y: 0.1 }]).unwrap();
    assert_eq!(
        (&*printed.take(), top(&mut screen, "b1").round(), is_idle(&mut screen)),
        ("3,4", -600.0, true)
    );
}

#[test]
fn losing_focus_lets_go_of_every_key_and_button() {
    let (mut screen, printed) = watch(
        "return ui.row { on_key_up = print, on_release = function(_, _, button) print(button) end,
            function() return tostring(ui.modifiers().shift) end }",
    );
    let shift = Modifiers { shift: true, ..Modifiers::default() };
    screen.hover([5.0, 5.0]).unwrap();
    screen.send([down("KeyW"), down("PadDown"), Input::PointerDown(Button::Middle, shift)]).unwrap();
    assert_eq!(texts(&mut screen), "true");
    screen.send([Input::Cancel, Input::KeyUp { code: "KeyW".into() }]).unwrap();
    assert_eq!(
        (&*printed.take(), &*texts(&mut screen), is_idle(&mut screen)),
        ("middle,KeyW,PadDown", "false", true)
    );
}

#[test]
fn shortcuts_work_under_a_layout_with_no_latin_letters() {
    let (mut screen, printed) =
        watch("return ui.column { on_key = print, ui.input { value = 'да', autofocus = true } }");
    let ctrl = Modifiers { ctrl: true, ..Modifiers::default() };
    for (code, letter) in
        [("KeyA", "ф"), ("KeyC", "с"), ("KeyV", "м"), ("KeyV", "м"), ("KeyS", "ы"), ("KeyQ", "é")]
    {
        screen.send([down(code), Input::Key(Key::new(letter, ctrl))]).unwrap();
    }
    assert_eq!((&*texts(&mut screen), &*printed.take()), ("дада", "Ctrl+S,Ctrl+É"));
}

#[test]
fn so_do_shortcuts_on_punctuation_and_digits_and_with_alt() {
    let (mut screen, printed) = watch("return ui.column { on_key = print }");
    let (chord, typing) = if cfg!(target_os = "macos") { ("Ctrl+Alt", "Alt") } else { ("Alt", "Ctrl+Alt") };
    for (code, held, character, seen) in [
        ("Comma", "Ctrl", "б", ","),
        ("BracketLeft", "Ctrl+Shift", "Х", "{"),
        ("Digit4", "Ctrl", "ภ", "4"),
        ("Digit3", "Ctrl+Shift", "№", "#"),
        ("KeyF", chord, "а", "F"),
        ("KeyE", typing, "€", "€"),
    ] {
        screen.send([down(code), Input::Key(Key::parse(&format!("{held}+{character}")).unwrap())]).unwrap();
        assert_eq!(printed.take(), format!("{held}+{seen}"));
    }
}

#[test]
fn a_macs_editing_keys_move_and_delete_by_words_and_lines() {
    let (mut screen, _) =
        watch("return ui.input { multiline = true, value = 'one two\\nthree four five', autofocus = true }");
    for (keys, wanted) in [
        ("Meta+Down Alt+Backspace", "one two\nthree four "),
        ("Alt+Left Meta+Backspace", "one two\nfour "),
        ("Meta+Up Alt+Right Meta+Delete", "one\nfour "),
        ("Meta+Z Meta+Left Meta+Shift+Right Backspace", "\nfour "),
    ] {
        keys.split(' ').for_each(|key| screen.press(key).unwrap());
        assert_eq!(texts(&mut screen), wanted, "{keys}");
    }
}

#[test]
fn a_chord_that_a_handler_takes_types_nothing() {
    let (mut screen, _) =
        watch("return ui.input { autofocus = true, on_key = function(key) return key == 'Ctrl+Alt+T' end }");
    for letter in ["t", "@"] {
        let key = Key::new(letter, Modifiers { ctrl: true, alt: true, ..Modifiers::default() });
        screen.send([Input::Key(key), Input::Text(letter.into())]).unwrap();
    }
    assert_eq!(texts(&mut screen), "@");
}

#[test]
fn an_input_method_deletes_around_the_caret_and_is_told_of_a_password() {
    let (mut screen, _) = watch(
        "return ui.column { ui.input { value = 'aбвгd', autofocus = true }, ui.input { password = true } }",
    );
    ["End", "ArrowLeft", "ArrowLeft"].into_iter().for_each(|key| screen.press(key).unwrap());
    screen.send([Input::DeleteSurrounding { before: 2, after: 1 }, Input::Text("-".into())]).unwrap();
    assert_eq!(texts(&mut screen), "a-d");
    assert!(!screen.ui().frame(Duration::ZERO).is_password);
    screen.press("Tab").unwrap();
    assert!(screen.ui().frame(Duration::ZERO).is_password);
}

#[test]
fn the_scale_the_safe_area_and_the_pointer_outlast_a_reload() {
    let source = "return ui.text { on_click = print, function() return `{ui.viewport().scale} {ui.viewport().safe.left}` end }";
    let printed = Printed::default();
    let mut screen = show(printed.of(builder()), source);
    screen.ui().set_scale(2.0);
    screen.ui().set_safe_area([1.0, 2.0, 3.0, 4.0]);
    screen.hover([5.0, 6.0]).unwrap();
    screen.ui().reload(source).unwrap();
    screen
        .send([Input::PointerDown(Button::Primary, Modifiers::default()), Input::PointerUp(Button::Primary)])
        .unwrap();
    assert_eq!((&*texts(&mut screen), &*printed.take()), ("2 4", "5\t6"));
}

#[test]
fn the_clipboard_and_links_need_a_grant_and_a_click_opens_one_link() {
    let source = "
        function try() print(ui.copy('text'), ui.open_url('https://a.example'), ui.open_url('https://b.example')) end
        return ui.button { 'Go', on_click = try }";
    let (printed, opened) = (Printed::default(), Rc::new(RefCell::new(Vec::new())));
    let mut screen = show(printed.of(builder()), source);
    screen.click("Go").unwrap();
    assert_eq!((&*printed.take(), screen.clipboard()), ("false\tfalse\tfalse", None));

    let noted = opened.clone();
    let granting = builder().allow_copy(true).on_open_url(move |url| noted.borrow_mut().push(url.to_owned()));
    let mut screen = show(printed.of(granting), source);
    eval(&mut screen, "try()");
    screen.click("Go").unwrap();
    assert_eq!(printed.take(), "false\tfalse\tfalse,true\ttrue\tfalse");
    assert_eq!(
        (screen.clipboard().unwrap(), opened.take()),
        ("text".into(), vec!["https://a.example".to_owned()])
    );
}

#[test]
fn a_key_after_a_click_shows_the_ring_of_an_active_descendant() {
    let (mut screen, _) = watch(
        "return ui.column { p = 9, on_key = print, active_descendant = 'row', ui.row { id = 'row', h = 20 } }",
    );
    screen.click("row").unwrap();
    let clicked = screen.ui().to_pixmap(1.0).unwrap();
    screen.press("ArrowDown").unwrap();
    assert!(screen.ui().to_pixmap(1.0).unwrap() != clicked);
}
