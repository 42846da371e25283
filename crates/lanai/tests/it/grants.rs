//! What a host grants: functions and live data.

use std::sync::mpsc;
use std::time::Duration;

use lanai::{Data, ErrorKind, Limit, List, Queue};
use serde::{Deserialize, Serialize};

use crate::support::{Printed, builder, eval, limited, seeds, show, texts};

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq)]
struct Quest {
    id: u32,
    title: String,
}

fn quest(id: u32) -> Quest {
    Quest { id, title: format!("q{id}") }
}

#[test]
fn functions_take_and_give_serde_values_and_fail_at_the_scripts_line() {
    let builder = builder()
        .function("join", |(a, b, c): (String, Option<u8>, f64)| Ok(format!("{a} {b:?} {c}")))
        .function("next", |given: Quest| Ok(quest(given.id + 1)))
        .function("parse", |text: String| Ok(text.parse::<u8>()?));
    let source = "
        local host = require('@host')
        return ui.row { host.join('a', nil, 2), host.next({ id = 1, title = '' }).title, tostring(host.absent),
            (select(2, pcall(host.parse, 'x'))), (select(2, pcall(host.parse, {}))) }";
    let shown = show(builder, source).texts().unwrap();
    assert_eq!(shown[..4], ["a None 2", "q2", "nil", "main.luau:4: invalid digit found in string"]);
    assert!(
        shown[4].starts_with("main.luau:4: bad argument to the host's parse: invalid type"),
        "{}",
        shown[4]
    );
}

#[test]
fn a_slow_call_waits_while_frames_go_on_and_its_answer_wakes_the_host() {
    let ((go, may_go), (wake, woken)) = (mpsc::channel(), mpsc::channel());
    let may_go = std::cell::Cell::new(Some(may_go));
    let builder =
        builder().waker(move || wake.send(()).unwrap()).slow_function("fetch", move |id: u32, reply| {
            let may_go = may_go.take().unwrap();
            std::thread::spawn(move || may_go.recv().map(|()| reply.send(quest(id))));
        });
    let source = "
        local status, ticks = ui.state('idle'), ui.state(0)
        task.delay(1, ticks, 1)
        return ui.row { ticks, ui.text { status, on_click = function() status('busy') status(require('@host').fetch(7).title) end } }";
    let mut screen = show(builder, source);
    screen.click("idle").unwrap();
    screen.advance(Duration::from_secs(2)).unwrap();
    assert_eq!(texts(&mut screen), "1,busy");
    go.send(()).unwrap();
    woken.recv().unwrap();
    assert_eq!(texts(&mut screen), "1,q7");
}

#[test]
fn queued_calls_come_in_order_and_are_answered_with_the_world_at_hand() {
    enum Command {
        Add(u32),
        Total,
    }
    let queue = Queue::new();
    let builder =
        builder()
            .queued_function("add", &queue, Command::Add)
            .queued_function("total", &queue, |()| Command::Total);
    let source = "
        local host, total = require('@host'), ui.state('')
        task.spawn(host.add, 2) task.spawn(host.add, 3) task.spawn(function() total(host.total()) end)
        return ui.text { total }";
    let (mut screen, mut world) = (show(builder, source), 0);
    for (command, reply) in queue.drain() {
        match command {
            Command::Add(amount) => world += amount,
            Command::Total => {}
        }
        reply.send(world);
    }
    assert_eq!(texts(&mut screen), "5");
}

#[test]
fn calls_that_are_not_answered_cannot_pile_up_in_the_host() {
    let queue = Queue::<String>::new();
    let flood = |bytes: usize| {
        let builder = limited(|it| it.memory = Some(8 << 20)).queued_function("send", &queue, |text| text);
        let source = format!(
            "for i = 1, 5000 do task.cancel(task.spawn(require('@host').send, string.rep('x', {bytes}))) end return ui.row {{}}"
        );
        let error =
            builder.load("main.luau", source).and_then(|mut ui| ui.first_frame().map(drop)).unwrap_err();
        (error.kind(), queue.drain().count())
    };
    assert_eq!(flood(1), (ErrorKind::Runtime, 256));
    assert!(matches!(flood(1 << 20), (ErrorKind::Limit(Limit::Memory), ..8)));
}

#[test]
fn the_hosts_writes_in_one_frame_are_one_batch_and_reach_only_their_readers() {
    let (a, b, other, printed) = (Data::new(1), Data::new(1), Data::new("x"), Printed::default());
    let source = "
        host = require('@host')
        ui.effect(function() print(host.a() + host.b()) end)
        ui.effect(function() print(host.other()) end)
        return ui.row {}";
    let mut screen = show(printed.of(builder()).data("a", &a).data("b", &b).data("other", &other), source);
    a.set(10);
    b.update(|b| *b += 1);
    other.set("x");
    screen.settle().unwrap();
    assert_eq!(printed.take(), "2,x,12");
    eval(&mut screen, "assert(string.find(select(2, pcall(host.a, 5)), 'read%-only'))");
}

#[test]
fn changing_one_item_of_a_large_list_costs_as_much_as_in_a_small_one() {
    let source = "
        local quests = require('@host').quests
        return ui.scroll { function() return quests(1).title end,
            ui.each(quests, 'id', function(quest) return ui.text { function() print(quest().title) return quest().title end } end) }";
    let steps = [100, 5000].map(|count| {
        let (quests, printed) = (List::new((0..count).map(quest).collect()), Printed::default());
        let mut screen =
            show(printed.of(limited(|it| it.steps = Some(u64::MAX))).list("quests", &quests), source);
        printed.take();
        // Now and then a frame also pays for a step of the collector.
        let steps = (6..10).map(|number| {
            quests.update(5, |quest| quest.title = format!("q{number}"));
            screen.ui().frame(Duration::ZERO);
            assert_eq!(printed.take(), format!("q{number}"));
            screen.ui().sandbox().budget().steps_used()
        });
        steps.min().unwrap()
    });
    assert!(steps[1] < 2 * steps[0], "{steps:?}");
}

#[test]
fn a_scripts_copy_of_a_list_follows_any_changes() {
    let source = "
        local quests = require('@host').quests
        return ui.column { function() return #quests() end, function() return (quests(2) or { title = '-' }).title end,
            ui.each(quests, 'id', function(quest) return function() return quest().title end end) }";
    for seed in seeds(8) {
        let (mut rng, quests, mut last) = (fastrand::Rng::with_seed(seed), List::default(), 0);
        let mut screen = show(builder().list("quests", &quests), source);
        for round in 0..25 {
            screen.ui().sandbox().lua().gc_collect().unwrap();
            for _ in 0..if round == 20 { 1500 } else { rng.u16(1..6) } {
                let length = quests.read(<[Quest]>::len);
                last += 1;
                match rng.u8(if length == 0 {
                    0..2
                } else if length > 8 {
                    2..4
                } else {
                    0..7
                }) {
                    0 => quests.push(quest(last)),
                    1 => quests.insert(rng.usize(..=length), quest(last)),
                    2 => drop(quests.remove(rng.usize(..length))),
                    3 | 4 => quests.update(rng.usize(..length), |quest| quest.title = format!("new{last}")),
                    5 => quests.update(rng.usize(..length), |old| *old = quest(last)),
                    _ => quests.replace(quests.read(|all| all.iter().rev().cloned().collect())),
                }
            }
            let titles: Vec<_> = quests.read(|all| all.iter().map(|quest| quest.title.clone()).collect());
            let wanted = [titles.len().to_string(), titles.get(1).cloned().unwrap_or("-".into())];
            assert_eq!(
                screen.texts().unwrap(),
                [&wanted[..], &titles].concat(),
                "seed {seed}, round {round}"
            );
        }
    }
}

#[test]
fn the_definitions_have_what_the_host_declares() {
    let builder = builder().function("save", |()| Ok(())).function("quit", |()| Ok(()));
    let definitions = builder.declare("save", "(slot: number) -> ()", "Saves the game.").definitions();
    assert!(definitions.contains(
        "\t[\"quit\"]: (...any) -> ...any,\n\t--- Saves the game.\n\t[\"save\"]: (slot: number) -> (),\n"
    ));
}
