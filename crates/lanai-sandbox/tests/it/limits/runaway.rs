//! The scripts in `tests/runaway`. The first line of each says how it ends.

use std::cell::Cell;
use std::fs;
use std::rc::Rc;
use std::time::Duration;

use mlua::Lua;

use super::*;

const MEMORY: usize = 64 * MIB;
/// Enough for each script to set its trap.
const STEPS: u64 = 600_000;

/// Calls `test` with the name, source and expected outcome of each script.
fn each_script(test: fn(&str, &str, &str)) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/runaway");
    let scripts: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap()).collect();
    assert!(!scripts.is_empty());
    on_a_small_stack(move || {
        for script in scripts {
            let source = fs::read_to_string(script.path()).unwrap();
            let expected = source.lines().next().unwrap().strip_prefix("-- expect: ").unwrap();
            test(script.file_name().to_str().unwrap(), &source, expected);
        }
    });
}

fn outcome(result: &Result<(), Error>) -> String {
    match result.as_ref().map_err(Error::kind) {
        Ok(()) => "ok".into(),
        Err(ErrorKind::Limit(limit)) => format!("{limit:?} limit").to_lowercase(),
        Err(_) => "error".into(),
    }
}

#[test]
fn runaway_scripts_hit_their_time_budget() {
    each_script(|name, source, expected| {
        // The others end by themselves, and the same way on a machine of any speed.
        let time = (expected == "time limit").then_some(Duration::from_millis(100));
        for sandbox in sandboxes(limits(|it| (it.time, it.memory) = (time, Some(MEMORY)))) {
            let result = run(&sandbox, source);
            assert_eq!(outcome(&result), expected, "{name}: {result:?}");
            assert!(sandbox.memory_used() <= MEMORY, "{name} left {} bytes", sandbox.memory_used());
        }
    });
}

#[test]
fn what_runs_out_of_time_also_runs_out_of_steps() {
    each_script(|name, source, expected| {
        let each = sandboxes(limits(|it| (it.steps, it.memory) = (Some(STEPS), Some(MEMORY))));
        for sandbox in each.take_while(|_| expected == "time limit") {
            assert_eq!(reached(run(&sandbox, source)), Some(Limit::Steps), "{name}");
        }
    });
}

/// Time is up after a fixed amount of work here, so that what follows can be counted.
#[test]
fn a_stopped_script_does_at_most_one_more_pass_over_its_largest_value() {
    const ALLOWED: i64 = STEPS as i64 * Lua::WORK_PER_STEP;
    const LARGEST_VALUE: i64 = 16_100_000;
    each_script(|name, source, expected| {
        for sandbox in
            sandboxes(limits(|it| it.memory = Some(MEMORY))).take_while(|_| expected == "time limit")
        {
            let done = Rc::new(Cell::new(0));
            let counted = done.clone();
            sandbox.lua().take_work();
            sandbox.on_safepoint(move |lua| {
                counted.update(|done| done + lua.take_work() + Lua::WORK_PER_STEP);
                lua.set_work_limit(ALLOWED - counted.get());
                if counted.get() > ALLOWED {
                    Sandbox::of(lua).budget().exceed(Limit::Time, 0);
                }
            });
            assert!(run(&sandbox, source).is_err(), "{name}");
            let past = done.get() + sandbox.lua().take_work() - ALLOWED;
            assert!((1..=LARGEST_VALUE).contains(&past), "{name} went {past} past its limit");
        }
    });
}

#[test]
fn a_script_that_hoards_is_stopped_within_a_sixteenth_of_the_limit_and_one_allocation() {
    each_script(|name, source, expected| {
        for sandbox in
            sandboxes(limits(|it| it.memory = Some(MEMORY))).take_while(|_| expected == "memory limit")
        {
            // The heap at the last two safepoints that the script reached.
            let seen = Rc::new(Cell::new([0; 2]));
            let latest = seen.clone();
            sandbox.on_safepoint(move |lua| latest.update(|[_, last]| [last, lua.object_memory()]));
            assert_eq!(reached(run(&sandbox, source)), Some(Limit::Memory), "{name}");
            let [passed, stopped] = seen.get();
            assert!(passed <= MEMORY + MEMORY / 16 && stopped <= 2 * MEMORY, "{name}: {passed}, {stopped}");
        }
    });
}

#[test]
fn the_time_limit_names_the_line_and_leaves_the_vm_usable() {
    for sandbox in sandboxes(limits(|it| it.time = Some(Duration::from_millis(300)))) {
        let error = run(&sandbox, "kept = 7\nwhile true do end").unwrap_err();
        assert_eq!((error.kind(), error.line()), (ErrorKind::Limit(Limit::Time), Some(2)));
        assert_eq!(sandbox.eval::<i32>("console", "return kept").unwrap(), 7);
    }
}

#[test]
fn the_deepest_calls_fit_a_small_stack() {
    let ways_down = [
        "string.gsub('a', 'a', down)",
        "table.sort({ 1, 2 }, down)",
        "tostring(setmetatable({}, { __tostring = down }))",
        "string.format('%*', setmetatable({}, { __tostring = down }))",
        "local _ = setmetatable({}, { __concat = down }) .. ''",
        "coroutine.wrap(down)()",
        "through_rust(down)",
    ];
    on_a_small_stack(move || {
        for sandbox in sandboxes(limits(|_| ())) {
            let through_rust = sandbox.lua().create_function(|_, f: mlua::Function| f.call::<()>(()));
            sandbox.set_global("through_rust", through_rust.unwrap()).unwrap();
            for way in ways_down {
                let error = run(&sandbox, &format!("local function down() {way} end down()")).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::Runtime, "{way}");
            }
        }
    });
}

#[test]
fn passing_the_call_depth_is_an_ordinary_error() {
    let source = "
        local depth = 0
        local function down() depth += 1 down() end
        for _ = 1, 2 do
            depth = 0
            local ok, message = pcall(down)
            assert(not ok and message:find('stack overflow'), message)
            assert(depth > 40 and depth < 50, depth)
        end";
    for sandbox in sandboxes(limits(|it| it.call_depth = 50)) {
        run(&sandbox, source).unwrap();
    }
}
