//! Recording, and playing a recording again.

mod damage;
mod random_host;
mod secrets;
mod to_test;

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::Duration;

use lanai::paint::Pixmap;
use lanai::replay::{Output, Replay};
use lanai::testing::Screen;
use lanai::{Budget, Builder, Data, ErrorKind, Fonts, Limit, Limits, Recorder};

use crate::support::{builder, limited, seeds, show, texts};

/// A file in memory.
#[derive(Clone, Default)]
struct Tape(Rc<RefCell<Vec<u8>>>);

impl Write for Tape {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Tape {
    fn recorder(&self) -> Recorder {
        Recorder::new(self.clone())
    }

    fn bytes(&self) -> Vec<u8> {
        self.0.borrow().clone()
    }
}

fn untimed() -> Limits {
    let mut limits = Limits::default();
    limits.time = None;
    limits
}

/// Records what `act` does to a script.
fn record(builder: Builder, source: &str, act: impl FnOnce(&mut Screen)) -> Vec<u8> {
    let tape = Tape::default();
    act(&mut show(builder.log(|_, _| {}).record(&tape.recorder()), source));
    tape.bytes()
}

fn replay(recording: &[u8]) -> Replay {
    Replay::new(recording, untimed()).unwrap()
}

/// What a replay's script printed, called and raised.
#[derive(Debug, Default, PartialEq)]
struct Played {
    printed: Vec<String>,
    called: Vec<String>,
    errors: Vec<String>,
}

impl Played {
    fn add(&mut self, outputs: Vec<Output>) {
        for output in outputs {
            match output {
                Output::Printed(_, line) => self.printed.push(line),
                Output::Called(call) => self.called.push(call),
                Output::Error(error) => self.errors.push(error.to_string()),
                _ => unreachable!(),
            }
        }
    }
}

fn play(replay: &mut Replay) -> Played {
    let mut played = Played::default();
    while let Some(step) = replay.step().unwrap() {
        played.add(step.outputs);
    }
    played
}

fn picture(replay: &mut Replay) -> Pixmap {
    replay.ui().unwrap().to_pixmap(1.0).unwrap()
}

fn replays_exactly(folder: &str, application: &str, seed: u64, turns: usize) {
    let run = random_host::run(folder, application, seed, turns);
    let (mut replay, mut played, mut frames, mut checked) =
        (replay(&run.recording), Played::default(), 0.., 0);
    while let Some(step) = replay.step().unwrap() {
        played.add(step.outputs);
        let frame = (step.action == "a frame").then(|| frames.next().unwrap());
        if let Some((_, wanted)) = run.pictures.iter().find(|(at, _)| Some(*at) == frame) {
            assert!(picture(&mut replay) == *wanted, "{folder}, seed {seed}: frame {frame:?} differs");
            checked += 1;
        }
    }
    assert_eq!(played.printed.join(","), run.printed, "{folder}, seed {seed}");
    assert_eq!((played.errors, checked), (run.errors, run.pictures.len()), "{folder}, seed {seed}");
    assert_eq!(replay.warnings(), [""; 0]);
}

#[test]
fn random_runs_of_the_three_applications_replay_to_the_same_pixels() {
    for seed in seeds(1) {
        for (folder, seed) in ["chat", "game", "editor"].into_iter().zip(3 * seed..) {
            replays_exactly(folder, "require('./main')", seed, 32);
        }
    }
}

const NO_APPLICATION: &str = "function() return ui.row {} end";

#[test]
fn long_random_runs_with_every_grant_replay_to_the_same_pixels() {
    seeds(2).for_each(|seed| replays_exactly("chat", NO_APPLICATION, seed, 160));
}

/// These files are never made again: each later release must play them as they are.
#[test]
fn a_recording_of_version_1_replays_as_it_ran() {
    let mut replay = replay(include_bytes!("../../recordings/version1.lanai"));
    let played = play(&mut replay);
    let told = [played.printed.join(","), played.errors.join("\n")].join("\n") + "\n";
    assert_eq!(told, include_str!("../../recordings/version1.txt"));
    let wanted =
        Pixmap::from_png(include_bytes!("../../recordings/version1.png"), &Budget::default()).unwrap();
    assert_eq!(picture(&mut replay).difference(&wanted, 2).pixels, 0);
}

/// The builder's fields and the kinds of input are held to this by the compiler.
#[test]
fn every_method_that_changes_an_interface_is_recorded_or_known_to_need_no_recording() {
    // These give something out, or pass their input to a method that records it.
    let exempt = ["accessibility", "batch", "frame", "handle", "paint", "take_errors", "to_pixmap"];
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/host")).unwrap();
    let sources = files.filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok());
    let mut unrecorded = Vec::new();
    for source in sources {
        for method in source.split("\n    pub fn ").skip(1).map(|rest| rest.split("\n    }").next().unwrap())
        {
            if method.split_once('{').unwrap().0.contains("&mut self") && !method.contains("self.note") {
                unrecorded.push(method.split(['(', '<']).next().unwrap().to_owned());
            }
        }
    }
    unrecorded.sort();
    assert_eq!(unrecorded, exempt);
}

const CLOCK: &str = "
    local seconds = ui.state(0)
    task.spawn(function() while true do task.wait(1) seconds(seconds() + 1) print(seconds()) end end)
    return ui.text { seconds }";

fn ticks(screen: &mut Screen, seconds: u64) {
    (1..=seconds).for_each(|second| _ = screen.ui().frame(Duration::from_secs(second)));
}

#[test]
fn until_stops_at_the_last_frame_by_that_time() {
    let recording = record(builder(), CLOCK, |screen| ticks(screen, 5));
    for (until, printed) in [(0, ""), (1999, "1"), (3000, "123"), (9000, "12345")] {
        let mut replay = replay(&recording).until(Duration::from_millis(until));
        assert_eq!(play(&mut replay).printed.concat(), printed);
        assert_eq!(replay.ui().unwrap().inspect().unwrap().text.unwrap(), printed.len().to_string());
    }
}

#[test]
fn a_full_recording_keeps_to_its_size_and_its_interface_goes_on() {
    let (tape, count) = (Tape::default(), Data::new(0));
    let recorder = tape.recorder().size_limit(3000);
    let source = "local count = require('@host').count ui.effect(function() print(count()) end) return ui.text { count }";
    let mut screen = show(builder().log(|_, _| {}).data("count", &count).record(&recorder), source);
    for number in 1..=100 {
        count.set(number);
        screen.settle().unwrap();
    }
    assert_eq!(texts(&mut screen), "100");
    assert!(recorder.ended().unwrap().contains("size limit") && (2800..=3000).contains(&tape.bytes().len()));
    let mut replay = replay(&tape.bytes());
    let printed = play(&mut replay).printed;
    assert!(printed.len() > 10 && printed.iter().zip(0..).all(|(line, number)| *line == number.to_string()));
    assert!(replay.warnings()[0].contains("ran out of room"));
}

#[test]
fn a_recording_that_cannot_be_written_ends_and_its_interface_goes_on() {
    let recorder = Recorder::new(io::Cursor::new([0; 100]));
    assert_eq!(texts(&mut show(builder().record(&recorder), CLOCK)), "0");
    assert!(recorder.ended().unwrap().contains("cannot be written"));
}

#[test]
fn a_recorder_takes_one_interface() {
    let builder = builder().record(&Tape::default().recorder());
    builder.clone().load("a.luau", CLOCK).unwrap();
    assert_eq!(builder.load("b.luau", CLOCK).unwrap_err().kind(), ErrorKind::Busy);
}

#[test]
fn settings_that_a_host_repeats_in_each_frame_take_no_room() {
    let size = |times| {
        let repeat = |screen: &mut Screen| {
            (0..times).for_each(|_| {
                screen.ui().resize(90.0, 90.0);
                screen.ui().set_scale(2.0);
                screen.ui().set_theme(lanai::Theme::DARK);
                screen.ui().set_limits(Limits::default());
            })
        };
        record(builder(), CLOCK, repeat).len()
    };
    assert_eq!(size(1), size(50));
}

#[test]
fn a_script_that_fails_to_load_fails_again() {
    let tape = Tape::default();
    let files = HashMap::from([("part.luau", "print('part')\nerror('no good')")]);
    let error = builder()
        .log(|_, _| {})
        .files(files)
        .record(&tape.recorder())
        .load("main.luau", "require('./part')")
        .unwrap_err();
    let mut replay = replay(&tape.bytes());
    let played = play(&mut replay);
    assert_eq!((played.printed, played.errors), (vec!["part".into()], vec![error.to_string()]));
    assert!(replay.ui().is_none());
}

#[test]
fn a_limit_that_this_machine_does_not_reach_still_ends_the_replay() {
    let tape = Tape::default();
    let builder = builder().record(&tape.recorder()).function("nap", |()| {
        std::thread::sleep(Duration::from_millis(600));
        Ok(())
    });
    let source =
        "return ui.button { 'Go', on_click = function() require('@host').nap() while nap do end end }";
    let mut screen = show(builder, &format!("nap = false {source}"));
    screen.hover("Go").unwrap();
    let mut limits = untimed();
    limits.time = Some(Duration::from_millis(200));
    screen.ui().set_limits(limits);
    let error = screen.click("Go").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Time));

    let mut replay = replay(&tape.bytes());
    assert_eq!(play(&mut replay).errors, [error.to_string()]);
    assert_eq!(replay.ui().unwrap().stopped().unwrap().kind(), error.kind());
}

#[test]
fn a_recording_can_lower_the_limits_of_its_replay_but_not_raise_them() {
    let source = "task.delay(1, function() kept = buffer.create(2^24) end) return ui.row {}";
    let error_under = |recorded: usize, allowed: usize| {
        let recording =
            record(limited(|it| it.memory = Some(recorded << 20)), source, |screen| ticks(screen, 2));
        let mut limits = untimed();
        limits.memory = Some(allowed << 20);
        play(&mut Replay::new(recording, limits).unwrap()).errors.concat()
    };
    assert_eq!(error_under(64, 64), "");
    assert!(error_under(64, 8).contains("memory limit reached (8 MiB)"));
    assert!(error_under(9, 64).contains("memory limit reached (9 MiB)"));
}

#[test]
fn a_whole_replay_has_a_time_limit() {
    let mut replay = replay(&record(builder(), CLOCK, |_| ())).time_limit(Duration::ZERO);
    assert_eq!(replay.step().unwrap_err().kind(), ErrorKind::Limit(Limit::Time));
}

#[test]
fn a_replay_reads_no_file_that_was_not_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let (script, tape) = (folder.path().join("main.luau"), Tape::default());
    std::fs::write(&script, "print((pcall(require, './private'))) return ui.row {}").unwrap();
    builder().log(|_, _| {}).record(&tape.recorder()).load_file(&script).unwrap();
    std::fs::write(folder.path().join("private.luau"), "return 1").unwrap();
    assert_eq!(play(&mut replay(&tape.bytes())).printed, ["false"]);
}

#[test]
fn what_the_journal_cannot_see_is_owned_up_to() {
    let source = "return ui.button { 'Go', on_click = function() assert(not poked) end }";
    let recording = record(builder(), source, |screen| {
        crate::support::eval(screen, "poked = true");
        screen.click("Go").unwrap_err();
    });
    let mut replay = replay(&recording);
    assert_eq!(play(&mut replay), Played::default());
    assert_eq!(replay.warnings(), ["the recorded run had an error at main.luau:1 that the replay has not"]);
}

#[test]
fn an_edited_script_gets_the_nearest_answers() {
    let (score, files) =
        (Data::new(1), HashMap::from([("a.luau", "return 'old a'"), ("b.luau", "return 'b'")]));
    let builder = builder().files(files).data("score", &score).function("roll", |_: u8| Ok(4));
    let source = "local host = require('@host') require('./a') require('./b')
        return ui.button { 'Go', on_click = function() print(host.score(), host.roll(6)) end }";
    let recording = record(builder, source, |screen| {
        for value in [2, 3] {
            score.set(value);
            screen.click("Go").unwrap();
        }
    });
    let edited =
        "local host = require('@host') print(require('./a'), require('./b'), host.roll({ 8, x = 'y' }))
        ui.effect(function() print(host.score()) end) return ui.row {}";
    let own = HashMap::from([("new/a.luau", "return 'new a'")]);
    let played = play(&mut replay(&recording).with_script("new/fixed.luau", edited, own));
    assert_eq!(played.printed, ["new a\tb\t4", "2", "3"]);
    assert_eq!(played.called, [r#"roll({ [1] = 8, x = "y" })"#]);
}

#[test]
fn a_font_that_the_host_adds_later_is_in_the_recording() {
    let (fonts, mut pictures) = (Fonts::embedded(), Vec::new());
    let recording = record(
        builder().fonts(fonts.clone()),
        "return ui.text { 'Fancy', font = 'Inter Variable' }",
        |screen| {
            pictures.push(screen.ui().to_pixmap(1.0).unwrap());
            fonts.add(damascene_fonts_inter::INTER_VARIABLE.to_vec()).unwrap();
            screen.settle().unwrap();
            pictures.push(screen.ui().to_pixmap(1.0).unwrap());
        },
    );
    let mut replay = replay(&recording);
    play(&mut replay);
    assert!(pictures[0] != pictures[1] && picture(&mut replay) == pictures[1]);
}
