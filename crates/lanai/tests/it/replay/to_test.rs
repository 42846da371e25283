//! A recording as a Luau test, and the mock host that such a test has.

use std::time::Duration;

use lanai::testing::{Runner, Screen};
use lanai::{Button, Data, Error, Events, Image, Input, List, Modifiers, Queue};

use super::{record, replay};
use crate::support::{Printed, builder};

/// Runs a test beside a script, and gives its error.
fn outcome(script: &str, test: &str) -> Option<Error> {
    let (folder, mut outcomes) = (tempfile::tempdir().unwrap(), Vec::new());
    std::fs::write(folder.path().join("main.luau"), script).unwrap();
    std::fs::write(folder.path().join("a.test.luau"), test).unwrap();
    let runner = Runner::new(Printed::default().of(builder()));
    runner.run_file(folder.path().join("a.test.luau"), |outcome| outcomes.push(outcome.error)).unwrap();
    outcomes.pop().unwrap()
}

fn body(test: &str) -> Vec<&str> {
    test.lines().filter_map(|line| line.strip_prefix('\t')).collect()
}

/// A click as a window gives it, with time passing, and not quite in the middle.
fn click_by_hand(screen: &mut Screen, target: &str) {
    let bounds = screen.find(target).unwrap().unwrap().bounds;
    let inputs = [
        Input::PointerMoved { x: bounds.x - 30.0, y: bounds.y + 3.0 },
        Input::PointerMoved { x: bounds.x + 3.0, y: bounds.y + 3.0 },
        Input::PointerDown(Button::Primary, Modifiers::default()),
        Input::PointerUp(Button::Primary),
    ];
    for input in inputs {
        let ui = screen.ui();
        ui.handle(&input);
        ui.frame(ui.now() + Duration::from_millis(20));
    }
}

const NOTES: &str = "return function()
    local text, notes = ui.state(''), ui.state({})
    local function add() notes({ text(), table.unpack(notes()) }) text('') end
    return ui.column {
        ui.input { id = 'note', value = text, on_submit = add },
        ui.button { 'Remove', on_click = function() print(#notes()[1]) notes({ table.unpack(notes(), 2) }) end },
        ui.scroll { id = 'notes', h = 40, ui.each(notes, function(it) return it end, function(it)
            return ui.text { it, h = 30, on_double_click = function() end }
        end) },
    }
end";

#[test]
fn a_run_with_no_error_becomes_a_test_that_passes_and_aims_at_ids_and_texts() {
    let recording = record(builder(), NOTES, |screen| {
        click_by_hand(screen, "note");
        screen.type_text("Milk \"2%\"\nEggs\n").unwrap();
        screen.advance(Duration::from_secs(2)).unwrap();
        screen.double_click("Eggs").unwrap();
        screen.scroll("notes", 5.0).unwrap();
        screen.scroll("notes", 7.0).unwrap();
        screen.resize(300.0, 200.0).unwrap();
    });
    let test = replay(&recording).into_test("./main").unwrap();
    let wanted = [
        r#"local screen = mount(require("./main"), { w = 400, h = 300 })"#,
        r#"screen:click("note")"#,
        r#"screen:type("Milk \"2%\"")"#,
        r#"screen:press("Enter")"#,
        r#"screen:type("Eggs")"#,
        r#"screen:press("Enter")"#,
        r#"screen:advance(2.08)"#,
        r#"screen:double_click("Eggs")"#,
        r#"screen:scroll("notes", 12)"#,
        r#"screen:resize(300, 200)"#,
        r#"assert(screen:find("Eggs"))"#,
        r#"assert(screen:find("Milk \"2%\""))"#,
    ];
    assert_eq!(body(&test.source), wanted);
    assert!(test.is_faithful && test.error.is_none() && outcome(NOTES, &test.source).is_none());
    assert!(outcome(&NOTES.replace("on_submit = add", "label = 'Note'"), &test.source).is_some());
}

#[test]
fn a_bug_becomes_a_test_that_fails_until_it_is_fixed() {
    let recording = record(builder(), NOTES, |screen| {
        click_by_hand(screen, "Remove");
        screen.ui().take_errors();
        click_by_hand(screen, "note");
    });
    let test = replay(&recording).into_test("./main").unwrap();
    assert!(
        test.is_faithful
            && test.source.contains("screen:click(\"Remove\")")
            && !test.source.contains("\"note\"")
    );
    assert_eq!(outcome(NOTES, &test.source).unwrap().message(), test.error.unwrap().message());
    assert_eq!(outcome(&NOTES.replace("print(#notes()[1])", ""), &test.source), None);
}

const SHOP: &str = "local host = require('@host')
return function()
    local paid = 0
    host.tax(function(rate) paid += rate end)
    ui.export { tip = function(amount) paid += amount end }
    return ui.column { ui.image { src = 'coin', w = 8 }, ui.text { function() return host.purse().gold end },
        ui.button { 'Buy', on_click = function()
            paid += host.price(host.stock(1)) + host.pay() + ui.stored('debt')
            assert(paid < host.purse().gold, `{paid} is too much for {host.stock(1)}`)
        end },
    }
end";

#[test]
fn a_test_plays_the_part_of_the_host() {
    let purse = Data::new(std::collections::BTreeMap::from([("gold", 500)]));
    let (stock, taxes, payments, storage) =
        (List::new(vec!["rope"]), Events::new(), Queue::new(), Default::default());
    builder().storage(&storage).load("main.luau", "ui.store('debt', 1) return ui.row {}").unwrap();
    let builder =
        builder().data("purse", &purse).list("stock", &stock).events("tax", &taxes).storage(&storage);
    let builder = builder.function("price", |_: String| Ok(20)).queued_function("pay", &payments, |()| ());
    let recording = record(builder.image("coin", Image::from_texture(1, 8, 9)), SHOP, |screen| {
        for gold in (100..400).rev() {
            purse.update(|purse| purse.insert("gold", gold));
            screen.advance(Duration::from_millis(10)).unwrap();
        }
        taxes.send(&300);
        screen.settle().unwrap();
        screen.ui().call::<()>("tip", &4000).unwrap();
        screen.click("Buy").unwrap();
        stock.insert(0, "a\u{1b}[2J\n]]--");
        payments.drain().for_each(|((), reply)| reply.send(50_000));
        screen.settle().unwrap_err();
    });
    let test = replay(&recording).into_test("./main").unwrap();
    assert!(
        test.is_faithful && body(&test.source).len() < 20 && !test.source.contains('\u{1b}'),
        "{}",
        test.source
    );
    assert!(
        outcome(SHOP, &test.source).unwrap().message().ends_with("54321 is too much for a\u{1b}[2J\n]]--")
    );
}

#[test]
fn a_bug_that_needs_every_change_or_the_very_point_gets_a_test_that_has_them() {
    let level = Data::new(0);
    let source = "local level, changes = require('@host').level, 0
        ui.effect(function() level() changes += 1 end)
        return ui.row { id = 'pad', on_click = function(x) assert(changes < 5 or x > 9, 'both') end }";
    let recording = record(builder().data("level", &level), source, |screen| {
        for value in 1..6 {
            level.set(value);
            screen.advance(Duration::from_millis(10)).unwrap();
        }
        screen.click([3.0, 3.0]).unwrap_err();
    });
    let test = replay(&recording).into_test("./main").unwrap();
    assert!(test.is_faithful && test.source.contains("screen:click({ x = 3, y = 3 })"), "{}", test.source);
    assert!(outcome(source, &test.source).unwrap().message().ends_with("both"));
}

#[test]
fn a_test_that_cannot_do_what_the_user_did_says_so() {
    let source = "return ui.row { on_press = function(x, y, button) assert(button ~= 'middle') end }";
    let recording = record(builder(), source, |screen| {
        screen.hover([5.0, 5.0]).unwrap();
        screen.send([Input::PointerDown(Button::Middle, Modifiers::default())]).unwrap_err();
    });
    let test = replay(&recording).into_test("./main").unwrap();
    assert!(!test.is_faithful && test.error.is_some());
}

#[test]
fn a_mock_host_names_its_mistakes() {
    for (line, cause) in [
        (
            "mock_host { a = 'dta' }",
            "one of [\"function\", \"slow_function\", \"data\", \"list\", \"events\"]",
        ),
        ("host:set('scor', 1)", "no member 'scor'; did you mean 'score'?"),
        ("host:set('bag', 1)", "takes an array"),
        ("host:send('score', 1)", "is not events"),
        ("host:answer('score', 1)", "is not a function"),
        ("host:call('open')", "does not export 'open'"),
        ("host.set('score', 1)", "with a colon"),
        ("host:fail('roll', 'no dice') require('@host').roll()", "no dice"),
        ("for i = 1, 1e9 do host:image(`{i}`, 1, 1) end", "at most 4096"),
    ] {
        let test = format!(
            "test('a', function() local host = mock_host {{ score = 'data', bag = 'list', roll = 'function' }} {line} end)"
        );
        let error = outcome("", &test).expect(line);
        assert!(error.message().contains(cause), "{line}: {error}");
    }
}

#[test]
fn a_recording_that_is_too_long_for_a_test_is_an_error() {
    let text = Data::new("long ".repeat(500_000));
    let recording = record(builder().data("text", &text), "require('@host').text() return ui.row {}", |_| ());
    assert_eq!(
        replay(&recording).into_test("./main").unwrap_err().message(),
        "the recording is too long to be a test"
    );
}
