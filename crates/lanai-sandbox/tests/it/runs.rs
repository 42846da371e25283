//! `run`, `start`, `eval` and `spawn`, and the engines that they run on.

use lanai_sandbox::{Engine, ErrorKind, Limit, Sandbox};

use crate::support::{eval, failure, limited, logging, sandbox, seconds};

#[test]
fn run_drops_old_timers_and_errors() {
    let (sandbox, printed) = logging();
    eval(&sandbox, "task.delay(1, print, 'old') task.spawn(error, 'old')");
    assert_eq!(sandbox.run("main.luau", "return 1"), Ok(1));
    sandbox.advance_to(seconds(2.0)).unwrap();
    assert_eq!((&*printed(), sandbox.take_errors(), sandbox.last_error()), ("", vec![], None));
}

#[test]
fn run_finishes_deferred_work_and_refuses_what_waits() {
    let sandbox = sandbox();
    let chain = "n = 0 local function again() n += 1 if n < 500 then task.defer(again) end end again()";
    assert_eq!((sandbox.run("main.luau", chain), sandbox.global("n")), (Ok(()), Ok(500)));
    for (source, line) in
        [("\ntask.wait(1)", Some(2)), ("\n\ncoroutine.yield()", Some(3)), ("task.delay(1, print)", None)]
    {
        let error = failure(&sandbox, source);
        assert_eq!(
            (error.kind(), error.line(), sandbox.pending()),
            (ErrorKind::Pending, line, 0),
            "{source}"
        );
    }
}

#[test]
fn run_gives_the_earliest_error() {
    let sandbox = sandbox();
    assert_eq!(failure(&sandbox, "task.spawn(error, 'first') error('second')").message(), "first");
    assert_eq!(sandbox.take_errors()[0].message(), "second");
}

#[test]
fn eval_works_in_the_live_session() {
    let (sandbox, printed) = logging();
    eval(&sandbox, "x = 20 task.delay(1, print, 'timer')");
    assert_eq!(sandbox.eval("console", "x + 1, 2"), Ok((21, 2)));
    assert_eq!(sandbox.eval::<()>("console", "x.y.z").unwrap_err().source_line(), Some("x.y.z"));
    assert_eq!(
        sandbox.eval::<()>("console", "task.wait(2) print('on')").unwrap_err().kind(),
        ErrorKind::Pending
    );
    sandbox.advance_to(seconds(2.0)).unwrap();
    assert_eq!(printed(), "timer on");
}

#[test]
fn a_started_run_ends_when_its_tasks_have() {
    let sandbox = sandbox();
    let run =
        sandbox.start("main.luau", "task.delay(3, math.random) return task.wait(1)", seconds(3.0)).unwrap();
    sandbox.advance_to(seconds(2.0)).unwrap();
    assert_eq!(run.take_outcome::<f64>(), None);
    assert_eq!(failure(&sandbox, "return").kind(), ErrorKind::Busy);
    assert_eq!(sandbox.start("other.luau", "", seconds(1.0)).unwrap_err().kind(), ErrorKind::Busy);
    sandbox.advance_to(seconds(3.0)).unwrap();
    assert_eq!(run.take_outcome(), Some(Ok(1.0)));
    assert_eq!(sandbox.run("main.luau", "return 2"), Ok(2));
}

#[test]
fn a_run_that_ends_in_any_way_leaves_nothing_armed() {
    for (ending, kind) in [
        ("task.wait(1) error('boom')", ErrorKind::Runtime),
        ("task.delay(1, error)", ErrorKind::Runtime),
        ("task.wait(1) while true do end", ErrorKind::Limit(Limit::Steps)),
        ("while true do end", ErrorKind::Limit(Limit::Steps)),
        ("coroutine.yield()", ErrorKind::Timeout),
        ("end", ErrorKind::Syntax),
    ] {
        let (sandbox, printed) = logging();
        let run = sandbox
            .start("main.luau", format!("task.delay(6, print, 'late') {ending}"), seconds(5.0))
            .unwrap();
        let _ = sandbox.advance_to(seconds(10.0));
        assert_eq!(run.take_outcome::<()>().unwrap().unwrap_err().kind(), kind, "{ending}");
        assert_eq!((&*printed(), sandbox.next_deadline()), ("", None), "{ending}");
    }
}

#[test]
fn no_timer_runs_after_a_run_has_failed() {
    let (sandbox, printed) = logging();
    let run = sandbox
        .start("main.luau", "task.delay(1, error) task.delay(2, print, 'late')", seconds(5.0))
        .unwrap();
    sandbox.advance_to(seconds(3.0)).unwrap();
    assert_eq!((run.is_finished(), &*printed()), (true, ""));
}

#[test]
fn cancelling_or_dropping_a_run_ends_it_and_no_other() {
    let sandbox = sandbox();
    let start = || sandbox.start("main.luau", "task.wait(1)", seconds(5.0)).unwrap();
    let first = start();
    first.cancel();
    assert_eq!(first.take_outcome::<()>().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
    let second = start();
    drop(first);
    assert_eq!(sandbox.pending(), 1);
    drop(second);
    assert_eq!(sandbox.next_deadline(), None);
}

#[test]
fn a_spawned_function_may_wait_and_its_error_is_never_lost() {
    let sandbox = sandbox();
    let main = sandbox.load("main.luau", "task.wait(1) return assert(...)").unwrap();
    let kept = sandbox.spawn(&main, 7).unwrap();
    drop(sandbox.spawn(&main, (false, "dropped")));
    assert!(kept.take_outcome().is_none());
    sandbox.advance_to(seconds(1.0)).unwrap();
    assert_eq!(kept.take_outcome().unwrap().unwrap()[0].as_i32(), Some(7));
    assert_eq!(sandbox.take_errors()[0].to_string(), "main.luau:1: dropped");
}

#[test]
fn nested_entries_share_one_budget() {
    let sandbox = limited().build().unwrap();
    let work = sandbox.load("main.luau", "for _ = 1, 50000 do end").unwrap();
    let ten_times = || (0..10).try_for_each(|_| sandbox.call::<()>(&work, ()));
    assert_eq!(ten_times(), Ok(()));
    assert_eq!(
        sandbox.enter(|_| Ok(ten_times().is_ok())).unwrap_err().kind(),
        ErrorKind::Limit(Limit::Steps)
    );
}

#[cfg(not(feature = "native"))]
#[test]
fn without_the_feature_auto_says_why_it_interprets_and_native_refuses() {
    let auto = Sandbox::builder().engine(Engine::Auto).build().unwrap();
    assert_eq!(auto.run("main.luau", "return 1"), Ok(1));
    assert!(auto.fallback().unwrap().contains("feature"));
    assert_eq!(Sandbox::builder().engine(Engine::Native).build().unwrap_err().kind(), ErrorKind::Engine);
    assert_eq!(sandbox().fallback(), None);
}

#[cfg(feature = "native")]
#[test]
fn a_chunk_too_large_for_native_code_is_interpreted_by_auto_and_refused_by_native() {
    let large = format!("local x = ... or 0 {} return x", "x += 1 ".repeat(20_000));
    let auto = Sandbox::builder().engine(Engine::Auto).build().unwrap();
    assert_eq!((auto.run("small.luau", "return 1"), auto.fallback()), (Ok(1), None));
    assert_eq!(auto.run("large.luau", &large), Ok(20_000));
    assert!(auto.fallback().unwrap().contains("bytecode"));
    let native = Sandbox::builder().engine(Engine::Native).build().unwrap();
    assert_eq!(native.load("large.luau", &large).unwrap_err().kind(), ErrorKind::Engine);
}

#[cfg(feature = "native")]
#[test]
fn limits_hold_in_native_code() {
    use lanai_sandbox::Limits;
    let (mut by_time, mut by_steps, mut by_memory) =
        (Limits::default(), Limits::default(), Limits::default());
    (by_time.time, by_steps.steps, by_memory.memory) = (Some(seconds(0.05)), Some(10_000), Some(4 << 20));
    for (limits, body, limit) in [
        (by_time, "", Limit::Time),
        (by_steps, "", Limit::Steps),
        (by_memory, "kept = { kept }", Limit::Memory),
    ] {
        let sandbox = Sandbox::builder().engine(Engine::Native).limits(limits).build().unwrap();
        let error =
            failure(&sandbox, &format!("local kept pcall(function()\n\twhile true do {body} end\nend)"));
        assert_eq!((error.kind(), error.line()), (ErrorKind::Limit(limit), Some(2)));
    }
}

#[test]
fn a_run_that_another_entry_finished_asks_for_a_pump_at_once() {
    for ending in ["task.cancel(timer)", "task.spawn(error)"] {
        let sandbox = sandbox();
        let run = sandbox.start("main.luau", "timer = task.delay(4, print)", seconds(5.0)).unwrap();
        sandbox.call::<()>(&sandbox.load("handler.luau", ending).unwrap(), ()).unwrap();
        assert_eq!(sandbox.next_deadline(), Some(seconds(0.0)));
        sandbox.advance_to(seconds(0.0)).unwrap();
        assert!(run.is_finished(), "{ending}");
    }
}
