//! The `task` library, the host's clock, and late answers.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc;

use lanai_sandbox::{ErrorKind, Limit, Reply, Sandbox};

use crate::support::{eval, failure, limited, logging, sandbox, seconds, stack};

/// Defines `ask`, whose replies the test holds.
fn replies(sandbox: &Sandbox) -> Rc<RefCell<Vec<Reply<i32>>>> {
    let replies = Rc::new(RefCell::new(Vec::new()));
    let kept = replies.clone();
    let ask = sandbox.create_slow_function(move |_, (), reply| {
        kept.borrow_mut().push(reply);
        Ok(())
    });
    sandbox.define("ask", ask.unwrap()).unwrap();
    replies
}

#[test]
fn spawn_runs_now_and_defer_at_the_end_of_the_step() {
    let (sandbox, printed) = logging();
    eval(
        &sandbox,
        "task.defer(print, 'c', nil) task.spawn(print, 'a') task.defer(task.defer, print, 'd') print('b')",
    );
    assert_eq!(printed(), "a b c\tnil d");
}

#[test]
fn timers_run_in_order_and_see_their_own_time() {
    let (sandbox, printed) = logging();
    eval(
        &sandbox,
        "
        local function say(name) print(`{name}@{os.clock()}`) end
        task.delay(2, say, 'c')
        task.delay(1, function() say('a') task.defer(say, 'deferred') print(task.wait(0.5)) end)
        task.delay(1, say, 'b')
        task.delay(5, say, 'late')",
    );
    assert_eq!(sandbox.next_deadline(), Some(seconds(1.0)));
    sandbox.advance_to(seconds(3.0)).unwrap();
    assert_eq!(printed(), "a@1 deferred@1 b@1 0.5 c@2");
    assert_eq!((sandbox.now(), sandbox.next_deadline()), (seconds(3.0), Some(seconds(5.0))));
    sandbox.advance_to(seconds(1.0)).unwrap();
    assert_eq!(sandbox.now(), seconds(3.0));
}

#[test]
fn a_loop_of_tasks_cannot_hold_a_pump() {
    for (looping, turns) in [
        ("task.spawn(function() while true do task.wait() n += 1 end end)", 1),
        ("local function again() n += 1 task.delay(-1, again) end task.delay(0, again)", 1),
        ("local function again() n += 1 task.defer(again) end task.defer(again)", 64),
        ("task.spawn(function() while true do task.wait(1e-12) n += 1 end end)", 100),
    ] {
        let sandbox = sandbox();
        eval(&sandbox, &format!("n = 0 {looping}"));
        sandbox.set_global("n", 0).unwrap();
        sandbox.advance_to(seconds(0.1)).unwrap();
        assert_eq!((sandbox.global("n"), sandbox.pending()), (Ok(turns), 1), "{looping}");
    }
}

#[test]
fn a_cancelled_task_is_freed_at_once_and_never_runs() {
    let (sandbox, printed) = logging();
    eval(
        &sandbox,
        "
        task.cancel(task.delay(1, print, 'delayed'))
        task.cancel(task.defer(print, 'deferred'))
        coroutine.close(task.spawn(function() task.wait(1) print('closed') end))
        local own = task.spawn(function() task.cancel(coroutine.running()) task.wait(1) print('own') end)
        print(coroutine.status(own))",
    );
    assert_eq!((sandbox.pending(), sandbox.next_deadline()), (0, None));
    sandbox.advance_to(seconds(2.0)).unwrap();
    assert_eq!(printed(), "dead");
}

#[test]
fn a_task_that_is_resumed_early_is_not_woken_again() {
    let (sandbox, printed) = logging();
    eval(&sandbox, "task.spawn(task.spawn(function() task.wait(1) task.wait(5) print(os.clock()) end))");
    sandbox.advance_to(seconds(9.0)).unwrap();
    assert_eq!(printed(), "5");
}

#[test]
fn unhandled_errors_come_earliest_first_and_are_bounded() {
    let sandbox = sandbox();
    eval(&sandbox, "for i = 100, 1, -1 do task.delay(i, function()\n\terror(`at {i}`)\nend) end");
    sandbox.advance_to(seconds(100.0)).unwrap();
    let errors = sandbox.take_errors();
    assert_eq!((errors.len(), errors[0].to_string()), (32, "main.luau:2: at 1".into()));
    assert_eq!(stack(&errors[0]), ["main.luau:2"]);
    assert_eq!(sandbox.last_error().unwrap().message(), "at 100");
    assert_eq!(sandbox.take_errors(), []);
}

#[test]
fn a_misused_task_function_says_so_at_the_scripts_line() {
    for (call, message) in [
        ("task.spawn(1)", "task.spawn needs a function or a thread, not a number"),
        ("task.spawn(coroutine.running())", "task.spawn cannot resume a running thread"),
        ("task.defer(task.spawn(math.random))", "task.defer cannot resume a dead thread"),
        ("task.wait(0 / 0)", "task.wait needs a number of seconds, not NaN"),
        ("task.delay(print)", "task.delay needs a number of seconds, not a function"),
        ("task.cancel()", "task.cancel needs a thread, not a nil"),
        ("table.sort({ 1, 2 }, task.wait)", "cannot wait here"),
    ] {
        let error = failure(&sandbox(), &format!("\n{call}"));
        assert!(error.to_string().starts_with(&format!("main.luau:2: {message}")), "{error}");
    }
}

#[test]
fn an_endless_wait_has_a_deadline_that_a_host_can_use() {
    let sandbox = sandbox();
    eval(&sandbox, "task.delay(math.huge, print)");
    assert!(std::time::Instant::now().checked_add(sandbox.next_deadline().unwrap()).is_some());
}

#[test]
fn timers_count_against_memory() {
    let mut limits = lanai_sandbox::Limits::default();
    limits.memory = Some(1 << 20);
    let sandbox = Sandbox::builder().limits(limits).build().unwrap();
    let error =
        failure(&sandbox, "local thread = coroutine.running() while true do task.delay(1, thread) end");
    assert_eq!((error.kind(), sandbox.pending()), (ErrorKind::Limit(Limit::Memory), 0));
}

#[test]
fn a_limit_in_one_timer_leaves_the_others_for_the_next_pump() {
    let (sandbox, printed) = logging();
    eval(&sandbox, "task.delay(1, function()\n\twhile true do end\nend) task.delay(2, print, 'next')");
    let error = sandbox.advance_to(seconds(3.0)).unwrap_err();
    assert_eq!((error.kind(), error.line(), &*printed()), (ErrorKind::Limit(Limit::Steps), Some(2), ""));
    sandbox.advance_to(seconds(3.0)).unwrap();
    assert_eq!(printed(), "next");
}

#[test]
fn an_answer_from_another_thread_wakes_the_host_and_then_the_task() {
    let (wake, woken) = mpsc::channel();
    let sandbox = limited().waker(move || wake.send(()).unwrap()).build().unwrap();
    let square = sandbox.create_slow_function(|_, n: i32, reply| {
        std::thread::spawn(move || reply.send((n * n, "done")));
        Ok(())
    });
    sandbox.define("square", square.unwrap()).unwrap();
    let run = sandbox
        .start("main.luau", "local n, word = square(7) return n, word, os.clock()", seconds(9.0))
        .unwrap();
    woken.recv().unwrap();
    assert_eq!((run.is_finished(), sandbox.next_deadline()), (false, Some(seconds(0.0))));
    sandbox.advance_to(seconds(2.0)).unwrap();
    assert_eq!(run.take_outcome(), Some(Ok((49, "done".to_owned(), 2))));
}

#[test]
fn a_failed_or_dropped_reply_raises_in_the_caller() {
    let (sandbox, printed) = logging();
    let replies = replies(&sandbox);
    eval(&sandbox, "for _ = 1, 2 do task.spawn(function() print(select(2, pcall(ask))) end) end");
    replies.borrow_mut().remove(0).fail("offline");
    replies.take();
    sandbox.advance_to(sandbox.now()).unwrap();
    assert_eq!(printed(), "main.luau:1: offline main.luau:1: the host dropped this call without an answer");
}

#[test]
fn the_host_learns_that_an_answer_is_no_longer_wanted() {
    let (sandbox, printed) = logging();
    let replies = replies(&sandbox);
    eval(
        &sandbox,
        "local function go() print(ask()) end a, b = task.spawn(go), task.spawn(go) task.cancel(a)",
    );
    let [first, second] = replies.take().try_into().unwrap();
    assert_eq!((first.is_cancelled(), second.is_cancelled()), (true, false));
    first.send(1);
    second.send(2);
    eval(&sandbox, "task.cancel(b)");
    sandbox.advance_to(sandbox.now()).unwrap();
    assert_eq!((&*printed(), sandbox.next_deadline()), ("", None));
}

#[test]
fn a_script_cannot_forge_an_answer() {
    let sandbox = sandbox();
    let _replies = replies(&sandbox);
    assert!(
        failure(&sandbox, "task.spawn(task.spawn(ask), true, 1)").message().contains("was resumed while")
    );
}

#[test]
fn a_loop_of_instant_answers_cannot_hold_a_pump() {
    let sandbox = sandbox();
    let ask = sandbox.create_slow_function(|_, (), reply| {
        reply.send(1);
        Ok(())
    });
    sandbox.define("ask", ask.unwrap()).unwrap();
    eval(&sandbox, "n = 0 task.spawn(function() while true do n += ask() end end)");
    sandbox.advance_to(sandbox.now()).unwrap();
    assert_eq!(sandbox.global("n"), Ok(1));
}

#[test]
fn how_time_is_sliced_never_changes_what_tasks_do() {
    let source = "
        local threads = {}
        local function work(id)
            for _ = 1, 5 do
                task.wait(math.random(50) / 100)
                trace ..= ` {id}@{os.clock()}`
                local choice = math.random(4)
                if choice == 1 then
                    task.cancel(threads[math.random(#threads)])
                elseif choice == 2 and #threads < 60 then
                    table.insert(threads, task.defer(work, #threads + 1))
                end
            end
        end
        trace = ''
        for id = 1, 20 do threads[id] = task.spawn(work, id) end";
    for seed in 0..8 {
        let [whole, sliced] = [1, 997].map(|pumps| {
            let sandbox = Sandbox::builder().seed(seed).build().unwrap();
            eval(&sandbox, source);
            (1..=pumps).for_each(|pump| sandbox.advance_to(seconds(30.0) * pump / pumps).unwrap());
            assert_eq!((sandbox.pending(), sandbox.take_errors()), (0, vec![]));
            sandbox.global::<String>("trace").unwrap()
        });
        assert!(whole == sliced && whole.len() > 200, "seed {seed}");
    }
}
