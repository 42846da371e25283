//! What is typed into a password field is not recorded.

use lanai::accesskit::{Action, ActionData, ActionRequest, Role, TreeId};
use lanai::testing::Screen;
use lanai::{Input, Key, Modifiers, Storage};

use super::{picture, play, record, replay};
use crate::support::{Printed, builder, limited};

/// It passes the password to all that it can.
const CARELESS: &str = "
    local host, word = require('@host'), ui.state('')
    return ui.column { on_key_down = function(code) print(code) end,
        ui.input { id = 'word', password = true, value = word },
        ui.input { id = 'name' },
        ui.custom { name = 'meter', data = word },
        ui.button { 'Go', on_click = function()
            print(word(), pcall(host.pin, word()))
            ui.store('word', word())
            host.login(ui.stored('word'))
            error(word())
        end },
    }";

struct Meter;

impl lanai::Custom for Meter {
    fn measure(&self, _: f32) -> [f32; 2] {
        [1.0; 2]
    }
}

/// Enters `word` in each way that there is.
fn enter(word: &str) -> (Vec<u8>, lanai::paint::Pixmap) {
    let builder =
        Printed::default().of(builder()).storage(&Storage::default()).clipboard(Some(word.to_owned()));
    let builder =
        builder.custom("meter", Meter).function("login", |_: String| Ok(())).function("pin", |_: u32| Ok(()));
    let mut last = None;
    let recording = record(builder, CARELESS, |screen: &mut Screen| {
        let nodes = screen.ui().accessibility().nodes;
        let target_node = nodes.iter().find(|(_, node)| node.role() == Role::PasswordInput).unwrap().0;
        let data = Some(ActionData::Value(word.into()));
        let request =
            ActionRequest { action: Action::SetValue, target_tree: TreeId::ROOT, target_node, data };
        screen.send([Input::Action(request)]).unwrap();
        screen.click("word").unwrap();
        screen.type_text(word).unwrap();
        screen.press("Ctrl+V").unwrap();
        screen
            .send([Input::Compose { text: word.into(), caret: word.len() }, Input::Text(word.into())])
            .unwrap();
        // A capital, and a key that comes up only when focus has moved on.
        let (code, is_capital) =
            (format!("Key{}", word[..1].to_uppercase()), word.starts_with(char::is_uppercase));
        let shift = lanai::Modifiers { shift: true, ..Default::default() };
        let held = [Input::Modifiers(shift), Input::KeyDown { code: "ShiftLeft".into(), is_repeat: false }];
        let stroke = [Input::KeyDown { code: code.clone(), is_repeat: false }, Input::Text(word[..1].into())];
        let released = [Input::KeyUp { code: "ShiftLeft".into() }, Input::Modifiers(Default::default())];
        let [held, released] = [held, released].map(|it| it.into_iter().filter(|_| is_capital));
        screen.send(held.chain(stroke).chain(released)).unwrap();
        screen.press("Tab").unwrap();
        screen.send([Input::KeyUp { code }]).unwrap();
        screen.type_text("plain").unwrap();
        screen.click("Go").unwrap_err();
        screen.settle().unwrap();
        last = Some(screen.ui().to_pixmap(1.0).unwrap());
    });
    (recording, last.unwrap())
}

#[test]
fn any_two_passwords_of_one_length_give_the_same_recording() {
    let ((first, seen), (second, _)) = (enter("hunter 2!"), enter("Q;swordé7"));
    assert!(first == second);
    let mut replay = replay(&first);
    let played = play(&mut replay);
    assert_eq!(played.errors, [format!("main.luau:11: {}", "x".repeat(37))]);
    assert!(played.printed.contains(&"KeyP".into()) && picture(&mut replay) == seen);
}

#[test]
fn a_password_field_that_has_yet_to_get_its_focus_is_not_recorded_either() {
    let source = "local is_asking = ui.state(false)
        ui.export { ask = function() is_asking(true) end }
        return ui.column { ui.show(is_asking, function() return ui.input { password = true, autofocus = true } end) }";
    let mut shown = Vec::new();
    let [first, second] = ["hunter2", "letmein"].map(|word| {
        record(builder(), source, |screen| {
            screen.ui().call::<()>("ask", &()).unwrap();
            screen.send([Input::Text(word.into())]).unwrap();
            shown = screen.texts().unwrap();
        })
    });
    let mut replay = replay(&first);
    play(&mut replay);
    assert!(first == second && shown == ["•".repeat(7)] && replay.texts() == shown);
}

#[test]
fn nor_is_what_is_typed_ahead_of_a_stopped_script_or_a_key_whose_press_went_elsewhere() {
    let source = "return ui.column { ui.input { password = true, autofocus = true },
        ui.button { 'Hang', on_click = function() while true do end end } }";
    let [first, second] = ["KeyA", "KeyB"].map(|code| {
        record(limited(|it| it.steps = Some(100_000)), source, |screen| {
            screen.send([Input::KeyUp { code: code.into() }]).unwrap();
            screen.click("Hang").unwrap_err();
            screen.ui().handle(&Input::Text(code.into()));
        })
    });
    assert!(first == second);
}

#[test]
fn a_shortcut_in_a_password_field_replays_under_a_russian_layout() {
    let source = "return ui.input { password = true, autofocus = true, value = 'abc' }";
    let select_all = Key::new("ф", Modifiers { ctrl: true, ..Modifiers::default() });
    let mut replay = replay(&record(builder(), source, |screen| {
        let down = Input::KeyDown { code: "KeyA".into(), is_repeat: false };
        screen.send([down, Input::Key(select_all), Input::Text("z".into())]).unwrap();
    }));
    play(&mut replay);
    assert_eq!(replay.texts(), ["•"]);
}
