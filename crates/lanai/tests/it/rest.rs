//! Random scenes, driven by random input, come to rest.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;
use lanai::testing::Screen;
use lanai::{Button, Input, Key, Modifiers, TouchPhase};

use crate::support::{builder, seeds, show};

const KEYS: &str =
    "Tab Shift+Tab Enter Escape ArrowUp ArrowDown ArrowRight Home End PageUp PageDown ContextMenu";

fn random_input(rng: &mut Rng) -> Input {
    let (x, y) = (rng.f32() * 240.0, rng.f32() * 300.0);
    let button = rng.choice([Button::Primary, Button::Primary, Button::Secondary]).unwrap();
    let phase = rng.choice([TouchPhase::Start, TouchPhase::Move, TouchPhase::Move, TouchPhase::End]).unwrap();
    let code = rng.choice(["KeyX", "KeyX", "KeyX", "PadDown", "PadSouth"]).unwrap().to_owned();
    match rng.u8(..16) {
        0 | 1 => Input::PointerMoved { x, y },
        2 => Input::PointerDown(button, Modifiers::default()),
        3 => Input::PointerUp(button),
        4 | 5 => Input::Wheel { dx: 0.0, dy: (y - 120.0) * rng.choice([0.2, 1.0, 40.0]).unwrap() },
        6..=8 => Input::Touch { id: rng.u64(..2), phase, x, y },
        9..=11 => Input::Key(Key::parse(rng.choice(KEYS.split(' ').collect::<Vec<_>>()).unwrap()).unwrap()),
        _ => Input::KeyDown { code, is_repeat: false },
    }
}

/// Wakes every pass, with a request that moves nothing.
fn nudge(screen: &mut Screen) {
    screen.ui().sandbox().eval::<()>("nudge", "ui.scroll_to('nothing', {})").unwrap();
    screen.settle().unwrap();
}

/// Gives how many rows it built, and handlers of geometry it called.
fn drive(seed: u64) -> u64 {
    let (mut rng, work) = (Rng::with_seed(seed), Rc::new(Cell::new(0)));
    let counted = work.clone();
    let count = move |_: Option<f64>| {
        counted.update(|count| count + 1);
        Ok(())
    };
    let builder = builder().size(240.0, 300.0).function("seed", move |()| Ok(seed)).function("built", count);
    let mut screen = show(builder, include_str!("rest.luau"));
    for _ in 0..60 {
        screen.send([random_input(&mut rng)]).unwrap();
        screen.advance(Duration::from_millis(rng.choice([0, 0, 16, 50]).unwrap())).unwrap();
    }
    screen.send([Input::Cancel, Input::PointerLeft]).unwrap();
    screen.advance(Duration::from_secs(60)).unwrap();

    let (before, boxes) = (work.get(), screen.ui().inspect());
    nudge(&mut screen);
    let later = screen.ui().now() + Duration::from_secs(1);
    let frame = screen.ui().frame(later);
    assert_eq!((frame.next, frame.damage, frame.has_changed), (None, None, false));
    assert_eq!(work.get(), before, "rows were built at rest");
    assert!(screen.ui().inspect() == boxes, "boxes moved at rest");
    before
}

#[test]
fn random_scenes_of_lists_tweens_and_overlays_come_to_rest_after_random_input() {
    let drive = |seed| std::panic::catch_unwind(|| drive(seed)).unwrap_or_else(|_| panic!("seed {seed}"));
    let busy = seeds(40).filter(|&seed| drive(seed) > 50).count();
    assert!(busy as u64 > seeds(40).end / 2, "only {busy} scenes built many rows");
}
