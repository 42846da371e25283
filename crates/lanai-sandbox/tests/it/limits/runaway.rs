//! The scripts in `tests/runaway`. The first line of each lists the outcomes that are right for it.

use std::fs;
use std::time::Duration;

use super::*;

#[test]
fn runaway_scripts_hit_their_time_budget() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/runaway");
    let scripts: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!scripts.is_empty());
    on_a_small_stack(move || {
        for path in scripts {
            let source = fs::read_to_string(&path).unwrap();
            let right = source.lines().next().unwrap().strip_prefix("-- expect: ").unwrap();
            let time = right.contains("limit").then_some(Duration::from_millis(100));
            for sandbox in sandboxes(limits(|it| (it.time, it.memory) = (time, Some(64 * MIB)))) {
                let result = run(&sandbox, &source);
                let outcome = match result.as_ref().map_err(Error::kind) {
                    Ok(()) => "ok",
                    Err(ErrorKind::Limit(_)) => "limit",
                    Err(_) => "error",
                };
                assert!(right.contains(outcome), "{}: {result:?}", path.display());
            }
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
