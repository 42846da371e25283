//! Limits that change, usage, and the shared quota. Quotas here count steps, so nothing is timed.

use std::time::Duration;

use lanai::{Builder, Button, ErrorKind, Events, Input, Limit, Limits, Modifiers, Quota, Ui};

use crate::support::{Printed, builder, limited};

const QUOTA: u64 = 20_000;

/// A script that takes about so many steps, 60 times a second.
fn spender(builder: Builder, steps: u64) -> Ui {
    let source = format!(
        "local ticks = ui.state(0)
        task.spawn(function()
            while true do
                task.wait(0.016)
                for _ = 1, {steps} do end
                ticks(ticks() + 1)
            end
        end)
        return ui.column {{
            ui.row {{ h = 50, on_click = function() print('clicked') end }},
            ui.text {{ function() return `{{ticks()}}` end }},
        }}"
    );
    let mut ui = builder.load("mod.luau", source).unwrap();
    ui.first_frame().unwrap();
    ui
}

fn at(frame: u64) -> Duration {
    Duration::from_millis(16 * frame)
}

fn limits(change: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    limits.time = None;
    change(&mut limits);
    limits
}

fn limit_of(ui: &Ui) -> Option<ErrorKind> {
    ui.stopped().map(lanai::Error::kind)
}

#[test]
fn overspenders_are_slowed_and_those_that_behave_lose_nothing() {
    let quota = Quota::of_steps(QUOTA);
    let steps = [3 * QUOTA, 10, 3 * QUOTA, 10, 3 * QUOTA, 1000, 10];
    let mut mods = steps.map(|steps| spender(builder().quota(&quota), steps));
    let total = |mods: &[Ui]| mods.iter().map(|ui| ui.usage().steps).sum::<u64>();
    let mut costs = Vec::new();
    for frame in 1..=220 {
        let before = total(&mods);
        quota.next_frame();
        for ui in &mut mods {
            let made = ui.frame(at(frame));
            assert!(!made.list.items().is_empty() && made.next.is_some());
            assert!(!made.is_put_off || made.damage.is_none());
            assert_eq!(ui.now(), at(frame));
        }
        costs.push(total(&mods) - before);
    }
    let mean = costs[20..].iter().sum::<u64>() / 200;
    assert!((QUOTA * 9 / 10..QUOTA * 11 / 10).contains(&mean), "{mean} steps a frame");
    assert!(costs[20..].iter().all(|&cost| cost < 4 * QUOTA), "two overspenders had one frame: {costs:?}");
    for (ui, steps) in mods.iter().zip(steps) {
        let usage = ui.usage();
        assert_eq!((limit_of(ui), usage.frames + usage.frames_put_off), (None, 221));
        assert!(
            if steps > QUOTA { (15..30).contains(&usage.frames) } else { usage.frames == 221 },
            "{usage:?}"
        );
    }
}

#[test]
fn input_waits_while_an_interface_is_put_off_and_a_reload_keeps_its_debt() {
    let (quota, printed) = (Quota::of_steps(QUOTA), Printed::default());
    let mut ui = spender(printed.of(builder().quota(&quota)), 12 * QUOTA);
    let mut frames = 1..;
    let mut is_put_off = |ui: &mut Ui| {
        quota.next_frame();
        ui.frame(at(frames.next().unwrap())).is_put_off
    };
    assert!(!is_put_off(&mut ui) && is_put_off(&mut ui));
    assert!(!ui.handle(&Input::PointerMoved { x: 10.0, y: 200.0 }));
    assert!(ui.handle(&Input::PointerMoved { x: 10.0, y: 10.0 }));
    assert!(!ui.handle(&Input::Text("before the press".into())));
    assert!(ui.handle(&Input::PointerDown(Button::Primary, Modifiers::default())));
    ui.handle(&Input::PointerUp(Button::Primary));
    assert!(ui.handle(&Input::Text("after it".into())));
    while is_put_off(&mut ui) {
        assert_eq!(printed.take(), "");
    }
    assert_eq!(printed.take(), "clicked");
    ui.reload("return ui.text { 'Idle' }").unwrap();
    assert!(is_put_off(&mut ui));
    assert!((0..20).any(|_| !is_put_off(&mut ui)));
}

#[test]
fn a_backlog_of_costly_events_is_spread_over_frames() {
    let (quota, events, printed) = (Quota::of_steps(QUOTA), Events::new(), Printed::default());
    let source = "require('@host').work(function(n) for _ = 1, 10000 do end print(n) end) return ui.row {}";
    let builder = limited(|it| it.steps = Some(10 * QUOTA)).quota(&quota).events("work", &events);
    let mut ui = printed.of(builder).load("mod.luau", source).unwrap();
    ui.first_frame().unwrap();
    assert!((0..40).all(|n| events.send(&n)));
    for frame in 1..40 {
        quota.next_frame();
        ui.frame(at(frame));
    }
    assert_eq!(limit_of(&ui), None);
    assert_eq!(printed.take(), (0..40).map(|n| n.to_string()).collect::<Vec<_>>().join(","));
}

#[test]
fn loading_has_its_own_time_limit_until_the_second_frame() {
    let (brief, long) = (Duration::from_nanos(1), Duration::from_secs(600));
    let builder = limited(|it| (it.time, it.load_time) = (Some(brief), Some(long)));
    let source =
        "for _ = 1, 1e5 do end task.delay(1, function() while true do end end) return ui.text { 'Hi' }";
    let mut ui = builder.load("mod.luau", source).unwrap();
    for _ in 0..2 {
        ui.first_frame().unwrap();
        ui.to_pixmap(1.0).unwrap();
        let left = ui.sandbox().budget().time_limit().unwrap();
        assert!(brief < left && left < long, "loading has one limit for all its entries");
        ui.frame(ui.now() + Duration::from_secs(2));
        assert_eq!(limit_of(&ui), Some(ErrorKind::Limit(Limit::Time)));
        ui.take_errors();
        ui.reload(source).unwrap();
    }
}

#[test]
fn limits_change_while_a_script_runs_and_stay_changed() {
    let mut ui = spender(limited(|it| it.steps = Some(50_000)), 100_000);
    ui.set_limits(limits(|_| ()));
    ui.frame(at(1));
    assert_eq!(limit_of(&ui), None);
    ui.set_limits(limits(|it| it.steps = Some(70_000)));
    ui.frame(at(2));
    assert_eq!(ui.stopped().unwrap().message(), "step limit reached (70000 steps)");
    assert!(ui.reload("for _ = 1, 60000 do end return ui.row {}").is_ok());
    assert!(ui.reload("for _ = 1, 80000 do end return ui.row {}").is_err());

    let mut ui = builder()
        .load("mod.luau", "task.delay(1, function() while true do end end) return ui.row {}")
        .unwrap();
    ui.set_limits(limits(|it| it.time = Some(Duration::from_millis(1))));
    ui.frame(Duration::from_secs(2));
    assert_eq!(limit_of(&ui), Some(ErrorKind::Limit(Limit::Time)));
}

#[test]
fn the_memory_limit_can_be_raised_and_lowered() {
    let source = "task.delay(1, function() hoard = buffer.create(2^24) end) return ui.row { ui.row {} }";
    let mut ui = limited(|it| it.memory = Some(4 << 20)).load("mod.luau", source).unwrap();
    ui.set_limits(limits(|it| it.memory = Some(32 << 20)));
    let before = ui.usage();
    ui.frame(Duration::from_secs(2));
    assert_eq!(limit_of(&ui), None);
    assert!(before.memory < 4 << 20 && ui.usage().memory > 16 << 20 && ui.usage().time > before.time);
    assert!(ui.usage().nodes >= 2);
    ui.set_limits(limits(|it| it.memory = Some(12 << 20)));
    ui.frame(Duration::from_secs(3));
    assert_eq!(ui.stopped().unwrap().message(), "memory limit reached (12 MiB)");
}
