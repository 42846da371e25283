//! Once a limit is reached, nothing more of the script runs.

use super::*;

/// Gives scripts `time_up()`, which returns normally but leaves things as the watchdog would.
fn with_time_up(sandbox: Sandbox) -> Sandbox {
    let time_up = sandbox.lua().create_function(|lua, ()| {
        Sandbox::of(lua).budget().exceed(Limit::Time, 0);
        Ok(())
    });
    sandbox.set_global("time_up", time_up.unwrap()).unwrap();
    sandbox
}

#[test]
fn no_limit_can_be_caught() {
    let causes = [
        ("while true do end", Limit::Steps),
        ("local kept = {} for i = 1, 100 do kept[i] = buffer.create(1e5) end", Limit::Memory),
        ("buffer.create(1e9)", Limit::Memory),
        ("buffer.create(3e6)", Limit::Allocation),
        ("time_up() error('ordinary')", Limit::Time),
    ];
    let catchers = [
        "pcall(f)",
        "pcall(pcall, f)",
        "xpcall(f, function() seen[1] = true end)",
        "xpcall(error, f)",
        "coroutine.resume(coroutine.create(f))",
        "pcall(coroutine.wrap(f))",
        "local co = coroutine.create(f) coroutine.resume(co) coroutine.close(co)",
        "table.sort({ 1, 2 }, function() pcall(f) seen[1] = true end)",
        "table.sort({ 1, 2 }, function() xpcall(f, function() seen[1] = true end) end)",
        "task.spawn(f)",
    ];
    let limits = limits(|it| (it.steps, it.memory, it.allocation) = (Some(90_000), Some(4 * MIB), 2 * MIB));
    for sandbox in sandboxes(limits).map(with_time_up) {
        for ((cause, limit), catcher) in causes.iter().flat_map(|cause| catchers.map(|it| (cause, it))) {
            // Storing into an array is the one effect that passes no check on its way.
            let source = format!(
                "local seen = {{ false }} result = seen local function f() {cause} end {catcher} seen[1] = true"
            );
            assert_eq!(reached(run(&sandbox, &source)), Some(*limit), "{source}");
            assert!(!sandbox.eval::<bool>("console", "return result[1]").unwrap(), "{source}");
        }
    }
}

#[test]
fn an_ordinary_error_is_caught_and_keeps_the_heaps_changes() {
    for sandbox in sandboxes(limits(|it| it.steps = Some(10_000))) {
        run(&sandbox, "local t = {} assert(not pcall(function() t.x = 1 error('no') end)) assert(t.x == 1)")
            .unwrap();
    }
}

/// Straight-line code has no safepoint, so each operation that can be slow has to notice by itself.
#[test]
fn every_slow_operation_stops_on_its_own_line() {
    let operations = [
        "r = digits + 1",
        "r = -digits",
        "r = vector.one * digits",
        "r = tonumber(digits)",
        "r = digits < other",
        "if digits >= other then r = 1 end",
        "r = digits .. other",
        "r = string.sub(digits, 1, 2)",
        "r = string.char(n)",
        "r = tostring(n)",
        "r = plain[digits]",
        "r = plain.missing",
        "r = meta.missing",
        "plain[digits] = 1",
        "plain.new = 1",
        "r = rawget(plain, digits)",
        "rawset(plain, digits, 1)",
        "r = getmetatable(meta)",
        "r = meta + 1",
        "r = #meta",
        "r = meta == twin",
        "r = proxy + 1",
        "r = { unpack(plain) }",
        "r = { ... }",
    ];
    let setup = "local digits, other, n, plain, r = string.rep('0', 100), string.rep('0', 101), #tostring({}), { a = 1 }, nil \
        local mt = { __add = rawequal, __len = rawlen, __eq = rawequal } \
        local meta, twin, proxy = setmetatable({}, mt), setmetatable({}, mt), newproxy(true) \
        getmetatable(proxy).__add = rawequal";
    // Native code appends in line, and only in functions too short for that to add up.
    let interpreted_only = [Some("table.insert(plain, 1)"), None];
    for (sandbox, extra) in sandboxes(limits(|_| ())).map(with_time_up).zip(interpreted_only) {
        for operation in operations.into_iter().chain(extra) {
            let error = run(&sandbox, &format!("{setup} time_up()\n{operation}\nreturn r")).unwrap_err();
            assert_eq!((error.kind(), error.line()), (ErrorKind::Limit(Limit::Time), Some(2)), "{operation}");
        }
    }
}

#[test]
fn long_operations_without_a_loop_are_stopped() {
    let source =
        format!("local digits, r = string.rep('1', 16e6), nil\n{}", "r = tonumber(digits)\n".repeat(5000));
    for sandbox in sandboxes(limits(|it| it.time = Some(std::time::Duration::from_millis(300)))) {
        let error = run(&sandbox, &source).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit(Limit::Time));
        assert!(error.line() < Some(5000));
    }
}
