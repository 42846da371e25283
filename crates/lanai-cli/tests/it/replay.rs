//! `lanai replay`.

use std::fs;
use std::time::Duration;

use lanai::testing::Screen;
use lanai::{Data, Limits, Recorder, Ui};

use crate::support::Folder;

const SCRIPT: &str = "local host, label = require('@host'), require('./label')
return function()
    local left = ui.state(2)
    return ui.column { bg = 'white',
        ui.text { function() return `{host.name()} has {left()}` end },
        ui.button { label, on_click = function()
            assert(left() > 0, 'none is left')
            left(left() - 1)
            print('sold', host.sell(left()))
        end },
    }
end";

/// A folder with a recording of three clicks, a second apart, of which the last fails. The host's picture after each
/// is there too.
fn shop() -> Folder {
    let folder = Folder::with_script(SCRIPT);
    folder.write("label.luau", "return 'Sell'");
    let mut limits = Limits::default();
    limits.time = None;
    let builder =
        Ui::builder().size(200.0, 100.0).limits(limits).log(|_, _| {}).data("name", &Data::new("Ada"));
    let builder = builder.function("sell", |left: u32| Ok(10 - left));
    let files = std::collections::HashMap::from([("label.luau", "return 'Sell'")]);
    let builder = builder.files(files).record(&Recorder::create(folder.path("bug.lanai")).unwrap());
    let mut screen = Screen::new(builder.load("main.luau", SCRIPT).unwrap()).unwrap();
    for click in 1..=3 {
        screen.advance(Duration::from_secs(1)).unwrap();
        assert_eq!(screen.click("Sell").is_err(), click == 3);
        folder.write(&format!("{click}.png"), screen.ui().to_pixmap(1.0).unwrap().to_png());
    }
    folder
}

/// An unoptimised build on a busy machine can take any time.
const REPLAY: &str = "replay bug.lanai --time-limit 9m";

#[test]
fn a_replay_needs_no_other_file_and_prints_and_fails_as_its_script_did() {
    let folder = shop();
    ["main.luau", "label.luau"].into_iter().for_each(|file| fs::remove_file(folder.path(file)).unwrap());
    let outcome = folder.lanai(REPLAY);
    assert_eq!(outcome.stdout, "sold\t9\nsold\t10\n");
    for part in ["none is left", "main.luau:7", "assert(left() > 0", "at 3.000s, in a release"] {
        outcome.assert_fails(1, part);
    }
}

#[test]
fn a_moment_is_drawn_as_the_host_drew_it() {
    let folder = shop();
    let is_picture = |click: u32| {
        fs::read(folder.path("out.png")).unwrap() == fs::read(folder.path(&format!("{click}.png"))).unwrap()
    };
    assert_eq!(folder.lanai(&format!("{REPLAY} --until 1500ms -o out.png")).succeeds(), "sold\t9\n");
    assert!(is_picture(1) && !is_picture(2));
    folder.lanai(&format!("{REPLAY} -o out.png")).assert_fails(1, "none is left");
    assert!(is_picture(3));
    folder.lanai(&format!("{REPLAY} --until 2 -o out.svg")).succeeds();
    assert!(fs::read_to_string(folder.path("out.svg")).unwrap().contains("Ada has 0"));
}

#[test]
fn an_edited_script_is_told_where_it_first_differs() {
    let folder = shop();
    for (old, new, code, verdict) in [
        ("return function()", "\n\nreturn function()", 1, "the edited script does not differ"),
        (
            "'sold'",
            "'gone'",
            1,
            "first differs at 1.000s, in a release\n  recorded: prints \"sold\\t9\"\n  edited:   prints \"gone\\t9\"",
        ),
        ("sell(left())", "sell(7)", 1, "recorded: calls sell(1)\n  edited:   calls sell(7)"),
        (
            "has {",
            "owns {",
            1,
            "at 0.000s, in a frame\n  recorded: shows \"Ada has 2\"\n  edited:   shows \"Ada owns 2\"",
        ),
        ("'white'", "'red'", 1, "recorded: has #ffffff at 0, 0\n  edited:   has #ff0000 at 0, 0"),
        (
            "assert(left() > 0, 'none is left')",
            "if left() == 0 then return end",
            0,
            "at 3.000s, in a release\n  recorded: fails with main.luau:7: none is left\n  edited:   does nothing more",
        ),
    ] {
        folder.write("edits/new.luau", SCRIPT.replace(old, new));
        let outcome = folder.lanai(&format!("{REPLAY} --script edits/new.luau"));
        assert!(outcome.code == code && outcome.stdout.contains(verdict), "{new}: {outcome:#?}");
    }
}

#[test]
fn a_recorded_bug_becomes_a_test_that_fails_until_it_is_fixed() {
    let folder = shop();
    let said = folder.lanai(&format!("{REPLAY} --to-test bug.test.luau")).succeeds();
    assert_eq!(said, "wrote bug.test.luau, which fails with main.luau:7: none is left\n");
    assert_eq!(
        fs::read_to_string(folder.path("bug.test.luau")).unwrap().matches("screen:click(\"Sell\")").count(),
        3
    );
    folder.lanai("test --time-limit 9m").assert_fails(1, "none is left");
    folder.write("main.luau", SCRIPT.replace("assert(left() > 0, 'none is left')", ""));
    folder.lanai("test --time-limit 9m").succeeds();

    folder.write("elsewhere/.keep", "");
    let outcome = folder.lanai(&format!("{REPLAY} --to-test elsewhere/bug.test.luau"));
    assert!(
        outcome.code == 0 && outcome.stderr.contains("put it in the folder of main.luau"),
        "{outcome:#?}"
    );
}

#[test]
fn a_file_that_cannot_be_played_is_refused_with_its_cause() {
    let folder = shop();
    let mut bytes = fs::read(folder.path("bug.lanai")).unwrap();
    folder
        .lanai(&format!("{REPLAY} --file-time-limit 0s"))
        .assert_fails(3, "time limit for a whole recording");
    folder.lanai(&format!("{REPLAY} --step-limit 10")).assert_fails(3, "step limit reached");
    folder
        .lanai("replay main.luau")
        .assert_fails(2, "cannot replay main.luau: it is not a Lanai recording file");
    folder.lanai("replay none.lanai").assert_fails(2, "cannot read none.lanai");
    folder.lanai(&format!("{REPLAY} --to-test bug.luau")).assert_fails(2, "must end in .test.luau");
    *bytes.last_mut().unwrap() ^= 1;
    folder.write("bug.lanai", &bytes);
    folder.lanai(REPLAY).assert_fails(2, "cannot replay bug.lanai: the recording file is damaged");
    folder.write("bug.lanai", "lanai recording 7\n");
    folder.lanai(REPLAY).assert_fails(2, "from a newer Lanai");
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_cannot_start_keeps_the_last_recording() {
    let folder = Folder::with_script(SCRIPT);
    folder.write("bug.lanai", "lanai recording 1\n");
    let mut command = folder.command("run main.luau --record bug.lanai");
    crate::support::Outcome::of(command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"))
        .assert_fails(2, "lanai render");
    assert_eq!(fs::read(folder.path("bug.lanai")).unwrap(), b"lanai recording 1\n");
}

#[test]
fn a_script_is_never_recorded_over() {
    let folder = Folder::with_script(SCRIPT);
    folder.lanai("run main.luau --record main.luau").assert_fails(2, "cannot record to main.luau");
    assert_eq!(fs::read_to_string(folder.path("main.luau")).unwrap(), SCRIPT);
}
