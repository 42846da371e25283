use bevy::clipboard::Clipboard;
use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use bevy::input::keyboard::Key;
use bevy::input_focus::{FocusCause, InputFocus};
use bevy::prelude::*;
use lanai_bevy::Overlay;

use crate::harness::Game;

const FIELD: &str = "return ui.column { ui.input { on_change = print } }";
const LISTENER: &str = "return ui.row {
    on_key_down = function(code) print('down', code) return code == 'KeyM' end,
    on_key_up = function(code) print('up', code) end }";

fn letter(text: &str) -> Key {
    Key::Character(text.into())
}

fn at(x: f32, y: f32) -> Overlay {
    Overlay::anchored(Vec2::ZERO, Vec2::new(x, y), Vec2::new(200.0, 100.0))
}

fn buttons(names: &str) -> String {
    format!(
        "local row = {{ align = 'start' }}
        for name in string.gmatch('{names}', '.') do
            table.insert(row, ui.button {{ name, on_click = function() print(name) end }})
        end
        return ui.row(row)"
    )
}

#[test]
fn a_key_is_taken_only_if_a_script_uses_it() {
    let mut game = Game::new();
    game.show(LISTENER, ());
    for (code, text, is_taken) in [(KeyCode::KeyM, "m", true), (KeyCode::KeyW, "w", false)] {
        game.key(code, letter(text), Pressed);
        game.step(3);
        assert_eq!(game.taken().key(code), is_taken);
        game.key(code, letter(text), Released);
    }
    assert_eq!(game.log(), ["down KeyM", "up KeyM", "down KeyW", "up KeyW"]);
}

#[test]
fn what_is_typed_in_one_script_reaches_no_other_nor_the_game() {
    let mut game = Game::new();
    game.show(FIELD, at(0.0, 0.0));
    game.show(LISTENER, ());
    game.click(50.0, 10.0);
    game.show(
        "return ui.column { ui.input { autofocus = true, on_change = function() print('stolen') end } }",
        at(500.0, 0.0),
    );
    game.press(KeyCode::KeyM, letter("m"));
    game.key(KeyCode::F7, Key::F7, Pressed);
    assert!(game.taken().is_typing() && game.taken().key(KeyCode::F7));
    assert_eq!(game.log(), ["m"]);

    game.click(900.0, 500.0);
    assert!(!game.taken().is_typing());
}

#[test]
fn an_input_method_is_on_at_the_caret_but_not_for_a_password() {
    let mut game = Game::new();
    let (window, ime) = (game.window, |game: &Game| {
        let window = game.app.world().get::<Window>(game.window).unwrap();
        window.ime_enabled.then_some(window.ime_position)
    });
    game.show(FIELD, at(300.0, 200.0));
    game.show("return ui.column { ui.input { password = true } }", at(0.0, 0.0));
    game.click(350.0, 210.0);
    let start = ime(&game).unwrap();
    assert!(Rect::new(300.0, 210.0, 320.0, 240.0).contains(start), "{start}");
    game.send(Ime::Preedit { window, value: "ni".into(), cursor: Some((2, 2)) });
    assert!(ime(&game).unwrap().x > start.x);
    game.send(Ime::Commit { window, value: "你".into() });
    assert_eq!(game.log(), ["你"]);

    game.click(50.0, 10.0);
    assert!(game.taken().is_typing() && ime(&game).is_none());
}

#[test]
fn inputs_copy_and_paste_through_bevys_clipboard() {
    let mut game = Game::new();
    game.show(FIELD, ());
    game.world().resource_mut::<Clipboard>().set_text("ore").unwrap();
    game.click(50.0, 10.0);
    let (code, key) = if cfg!(target_os = "macos") {
        (KeyCode::SuperLeft, Key::Super)
    } else {
        (KeyCode::CapsLock, Key::Control)
    };
    game.key(code, key, Pressed);
    for (code, text) in
        [(KeyCode::KeyV, "v"), (KeyCode::KeyV, "v"), (KeyCode::KeyA, "a"), (KeyCode::KeyC, "c")]
    {
        game.press(code, letter(text));
    }
    assert_eq!(
        game.world().resource_mut::<Clipboard>().fetch_text().poll_result().unwrap().unwrap(),
        "oreore"
    );
}

#[test]
fn tab_goes_from_one_script_to_the_next_and_round() {
    let mut game = Game::new();
    game.show(&buttons("c"), at(300.0, 0.0));
    game.show(&buttons("ab"), at(0.0, 0.0));
    for _ in 0..4 {
        game.press(KeyCode::Tab, Key::Tab);
        game.press(KeyCode::Enter, Key::Enter);
    }
    assert_eq!(game.log(), ["a", "b", "c", "a"]);
}

#[test]
fn a_script_lets_go_of_the_keys_when_the_games_own_widget_has_focus() {
    let mut game = Game::new();
    game.show("return ui.column { ui.input { autofocus = true, on_change = print, on_blur = function() print('blur') end } }", ());
    game.press(KeyCode::KeyA, letter("a"));
    let widget = game.spawn(());
    game.world().resource_mut::<InputFocus>().set(widget, FocusCause::Navigated);
    game.press(KeyCode::KeyB, letter("b"));
    assert_eq!(game.log(), ["a", "blur"]);
    assert!(!game.taken().is_typing());
}

fn connect(game: &mut Game) -> Entity {
    let pad = game.spawn(());
    let connection = GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None };
    game.world().write_message(GamepadConnectionEvent::new(pad, connection));
    game.step(1);
    pad
}

fn push(game: &mut Game, event: impl Into<RawGamepadEvent>) {
    game.world().write_message(event.into());
    game.step(1);
}

#[test]
fn a_pad_moves_focus_and_clicks() {
    let mut game = Game::new();
    game.show(&buttons("abc"), ());
    let pad = connect(&mut game);
    let tap = |game: &mut Game, button| {
        [1.0, 0.0]
            .into_iter()
            .for_each(|value| push(game, RawGamepadButtonChangedEvent::new(pad, button, value)));
        game.taken().pad_button(button)
    };
    assert!(!tap(&mut game, GamepadButton::South), "nothing has focus yet");
    assert!(tap(&mut game, GamepadButton::DPadRight) && tap(&mut game, GamepadButton::South));
    for (value, is_taken) in [(0.4, false), (0.9, true), (1.0, true), (0.0, false)] {
        push(&mut game, RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickX, value));
        assert_eq!(game.taken().left_stick(), is_taken);
    }
    tap(&mut game, GamepadButton::South);
    assert_eq!(game.log(), ["a", "b"]);
}

#[test]
fn the_right_stick_scrolls_until_its_pad_is_unplugged() {
    let mut game = Game::new();
    game.show("return ui.scroll { on_scroll = function(_, y) print(y) end, ui.row { h = 9000 } }", ());
    let pad = connect(&mut game);
    push(&mut game, RawGamepadAxisChangedEvent::new(pad, GamepadAxis::RightStickY, -1.0));
    game.step(3);
    assert!(game.taken().right_stick() && game.log().len() >= 3);
    game.world().write_message(GamepadConnectionEvent::new(pad, GamepadConnection::Disconnected));
    game.step(3);
    assert!(!game.taken().right_stick() && game.log().is_empty());
}
