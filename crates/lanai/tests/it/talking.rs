//! Events, exports, queues, storage, and what a host can ask of an interface.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use lanai::{ErrorKind, Events, Limit, Queue, Storage};

use crate::support::{Printed, builder, eval, limited, show, texts};

const LISTENER: &str = "
    local host = require('@host')
    is_shown = ui.state(true)
    stop = host.hit(function(n) print(`hit {n}`) end)
    return ui.show(is_shown, function()
        host.say(function(text) print(text) end)
        return ui.row {}
    end)";

#[test]
fn events_from_any_thread_arrive_in_order_and_unmerged() {
    let (hit, say, printed) = (Events::new(), Events::<str>::new(), Printed::default());
    let wakes = Arc::new(AtomicUsize::new(0));
    let woken = wakes.clone();
    let builder = builder().waker(move || _ = woken.fetch_add(1, Ordering::Relaxed));
    let mut screen = show(printed.of(builder.events("hit", &hit).events("say", &say)), LISTENER);
    thread::scope(|scope| {
        _ = scope.spawn(|| assert!(hit.send(&1) && hit.send(&1) && say.send("ow") && hit.send(&2)))
    });
    assert_eq!((wakes.load(Ordering::Relaxed), printed.take()), (1, String::new()));
    assert_eq!(screen.ui().frame(Duration::ZERO).next, None);
    assert_eq!(printed.take(), "hit 1,hit 1,ow,hit 2");

    hit.send(&3);
    assert!(screen.ui().reload("require('@host').hit(print) error('no')").is_err());
    screen.ui().take_errors();
    screen.ui().reload(LISTENER).unwrap();
    hit.send(&4);
    screen.settle().unwrap();
    assert_eq!(printed.take(), "hit 3,hit 4");

    eval(&mut screen, "stop() is_shown(false)");
    assert!(hit.send(&5) && say.send("unheard"));
    screen.settle().unwrap();
    assert_eq!(printed.take(), "");
}

#[test]
fn a_full_queue_of_events_is_reported_to_both_sides() {
    let events = Events::new();
    let source = "local last = ui.state(0) require('@host').tick(last) return ui.text { last }";
    let mut screen = show(builder().events("tick", &events), source);
    assert_eq!((1..=4100).filter(|n| events.send(n)).count(), 4096);
    assert_eq!(
        screen.settle().unwrap_err().message(),
        "4 of the host's events were lost, since 4096 were waiting"
    );
    assert_eq!(texts(&mut screen), "4096");
}

#[test]
fn the_host_calls_what_a_script_exports() {
    let source = "local sum = ui.state(0)
        ui.export {
            add = function(ns) for _, n in ns do sum(sum() + n) end return sum() end,
            fail = function() error('no') end,
            wait = function() task.wait(1) end,
            spin = function() while true do end end,
        }
        is_shown = ui.state(true)
        return ui.show(is_shown, function() ui.export { inner = print } return ui.text { sum } end)";
    let mut screen = show(limited(|it| it.steps = Some(1_000_000)), source);
    assert_eq!(screen.ui().call::<u32>("add", &[1, 2]), Ok(3));
    assert_eq!(texts(&mut screen), "3");
    eval(&mut screen, "is_shown(false)");
    let ui = screen.ui();
    assert_eq!(ui.call::<()>("inner", &()).unwrap_err().message(), "the script does not export 'inner'");
    assert_eq!(ui.call::<()>("fail", &()).unwrap_err().to_string(), "main.luau:4: no");
    assert!(ui.call::<()>("wait", &()).unwrap_err().message().contains("cannot wait"));
    assert!(
        ui.call::<bool>("add", &[1]).unwrap_err().message().starts_with("bad result from the export 'add'")
    );
    assert!(ui.stopped().is_none() && ui.take_errors().is_empty());
    assert_eq!(ui.call::<()>("spin", &()).unwrap_err().kind(), ErrorKind::Limit(Limit::Steps));
    assert_eq!(ui.call::<u32>("add", &[1]).as_ref().err(), Some(ui.stopped().unwrap()));
}

#[test]
fn events_and_exports_are_in_the_definitions() {
    let builder =
        builder().events("hit", &Events::<u8>::new()).declare_export("open", "(page: string) -> ()", "");
    assert!(builder.definitions().contains("[\"hit\"]: (listener: (event: any) -> ...any) -> () -> (),"));
    assert!(builder.definitions().contains("[\"open\"]: ((page: string) -> ())?,"));
}

#[test]
fn a_queue_is_drained_on_another_thread() {
    let calls = Queue::new();
    let source = "local got = ui.state(0) task.spawn(function() got(require('@host').double(21)) end) return ui.text { got }";
    let mut screen = show(builder().queued_function("double", &calls, |n: u32| n), source);
    thread::spawn(move || calls.drain().for_each(|(n, reply)| reply.send(2 * n))).join().unwrap();
    assert_eq!(texts(&mut screen), "42");
}

#[test]
fn stored_values_outlive_the_script_if_the_host_grants_that() {
    let mut screen = show(builder(), "return ui.text { `{ui.store('a', 1)} {ui.stored('a')}` }");
    assert_eq!(texts(&mut screen), "false nil");

    let storage = Storage::default();
    let source = "assert(ui.store('all', { keys = { 'W', '\\xff' }, [7] = 0.1 + 0.2, on = false }))
        ui.store('gone', 1) ui.store('gone', nil) return ui.row {}";
    show(builder().storage(&storage), source);
    let storage = Storage::from_bytes(&storage.to_bytes(), 1000).unwrap();
    let source = "local all = ui.stored('all')
        assert(all.keys[2] == '\\xff' and all[7] == 0.1 + 0.2 and all.on == false and ui.stored('gone') == nil)
        ui.store('all', all) return ui.text { all.keys[1] }";
    assert_eq!(texts(&mut show(builder().storage(&storage), source)), "W");
    assert_eq!(storage.version(), 0, "storing what is there already is no change");
}

#[test]
fn storage_refuses_what_it_cannot_keep_and_stays_as_it_was() {
    let storage = Storage::new(1000);
    let screen = &mut show(
        limited(|it| it.memory = Some(8 << 20)).storage(&storage),
        "ui.store('a', 1) return ui.row {}",
    );
    let before = storage.to_bytes();
    for (code, cause) in [
        ("ui.store('a', string.rep('x', 1000))", "storage is full"),
        ("ui.store('a', { print })", "only booleans, numbers, strings and tables"),
        ("local t = {} t[1] = t ui.store('a', t)", "contains itself"),
        ("local t = {} for _ = 1, 30 do t = { t, t } end ui.store('a', t)", "memory limit"),
        ("ui.store(string.rep('k', 257), 1)", "a key of at most 256 bytes"),
        ("ui.stored()", "a key of at most 256 bytes"),
    ] {
        let error = screen.ui().sandbox().eval::<()>("console", code).unwrap_err();
        assert!(error.message().contains(cause), "{code}: {error}");
    }
    assert_eq!(storage.to_bytes(), before);
}

#[test]
fn any_damage_to_stored_bytes_is_an_error() {
    let storage = Storage::default();
    show(builder().storage(&storage), "ui.store('volume', 7) return ui.row {}");
    let good = storage.to_bytes();
    for at in 0..good.len() {
        let mut bad = good.clone();
        bad[at] ^= 1;
        assert!(Storage::from_bytes(&bad, 1000).is_err() && Storage::from_bytes(&good[..at], 1000).is_err());
    }
    let error = Storage::from_bytes(b"lanai storage 2\n", 1000).unwrap_err();
    assert!(error.message().contains("from a newer Lanai"), "{error}");
}

#[test]
fn the_host_learns_which_files_were_read() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>"#;
    let files =
        HashMap::from([("a.luau", "return 'dot.svg'"), ("dot.svg", svg), ("unused.luau", "return 1")]);
    let mut screen =
        show(builder().files(files), "pcall(require, './none') return ui.image { src = require('./a') }");
    assert_eq!(screen.ui().files_read(), ["a.luau", "dot.svg", "main.luau"]);
}

#[test]
fn a_surface_can_be_sized_to_its_content() {
    let source = "local function box() return ui.row { w = 50, h = 20 } end
        return ui.row { p = 5, wrap = true, box(), box(), box() }";
    let mut screen = show(builder(), source);
    let before = screen.ui().inspect();
    assert_eq!(screen.ui().content_size(f32::INFINITY), [160.0, 30.0]);
    assert_eq!(screen.ui().content_size(120.0), [120.0, 50.0]);
    screen.settle().unwrap();
    assert_eq!(screen.ui().inspect(), before);
}

#[test]
fn a_call_wakes_the_host_only_if_it_leaves_something_to_draw() {
    let wakes = Arc::new(AtomicUsize::new(0));
    let woken = wakes.clone();
    let source = "local n = ui.state(0) ui.export { set = function(to) n(to) end } return ui.text { n }";
    let mut screen = show(builder().waker(move || _ = woken.fetch_add(1, Ordering::Relaxed)), source);
    let counts = [0, 1].map(|to| {
        screen.ui().call::<()>("set", &to).unwrap();
        wakes.load(Ordering::Relaxed)
    });
    assert_eq!(counts, [0, 1]);
}
