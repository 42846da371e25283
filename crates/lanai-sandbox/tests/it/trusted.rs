//! The host's own Luau, and the hooks through which it owns tasks.

use lanai_sandbox::mlua::Table;
use lanai_sandbox::{Sandbox, Trusted};

use crate::support::{eval, failure, sandbox, seconds, stack};

static KERNEL: Trusted = Trusted::new(
    "kernel",
    "
    local runtime, greeting = ...
    local owner, owners = nil, {}
    function runtime.hooks.created(thread) owners[thread] = owner end
    function runtime.hooks.waiting() if owner == 'effect' then runtime.fail('an effect cannot wait') end end
    function runtime.hooks.resume(thread, ...)
        local outer = owner
        owner = owners[thread]
        local ok, thrown = coroutine.resume(thread, ...)
        owner = outer
        return ok, thrown
    end
    return {
        greeting = greeting,
        owner = function() return owner end,
        own = function(name, f) owner = name f() owner = nil end,
        dispose = function(name) for thread, by in owners do if by == name then runtime.cancel(thread) end end end,
        crash = function(t) return t.field end,
        relay = function(f) runtime.raise(select(2, xpcall(f, runtime.capture))) end,
        absorb = function(f)
            local _, failure = xpcall(f, runtime.capture)
            runtime.report(failure)
            return failure.message, failure.value
        end,
    }",
);

fn with_kernel() -> Sandbox {
    let sandbox = sandbox();
    sandbox.define("kernel", sandbox.load_trusted::<Table>(&KERNEL, "hello").unwrap()).unwrap();
    sandbox
}

#[test]
fn an_error_in_a_trusted_chunk_is_reported_at_the_scripts_line() {
    let error = failure(&with_kernel(), "assert(kernel.greeting == 'hello')\nkernel.crash()");
    assert_eq!(error.to_string(), "main.luau:2: attempt to index nil with 'field'");
    assert_eq!(stack(&error), ["main.luau:2"]);
}

#[test]
fn a_captured_error_is_raised_again_unchanged() {
    let sandbox = with_kernel();
    eval(&sandbox, "local t = {} assert(select(2, pcall(kernel.relay, function() error(t) end)) == t)");
    let error = failure(&sandbox, "kernel.relay(function()\n\terror('deep')\nend)");
    assert_eq!((error.message(), stack(&error)), ("deep", vec!["main.luau:2".into(), "main.luau:1".into()]));
}

#[test]
fn a_captured_error_can_be_read_and_reported() {
    let sandbox = with_kernel();
    let read = sandbox.eval("main.luau", "kernel.absorb(function() error(7, 0) end)");
    assert_eq!(read, Ok(("main.luau:1: 7".to_owned(), 7)));
    assert_eq!(sandbox.take_errors()[0].message(), "7");
}

#[test]
fn a_task_keeps_its_owner_across_waits_and_ends_with_it() {
    let sandbox = with_kernel();
    eval(
        &sandbox,
        "seen = '' for _, name in { 'a', 'b' } do kernel.own(name, function()
        task.defer(function() while task.wait(1) do seen ..= kernel.owner() end end)
    end) end",
    );
    sandbox.advance_to(seconds(1.0)).unwrap();
    eval(&sandbox, "kernel.dispose('a')");
    assert_eq!(sandbox.pending(), 1);
    sandbox.advance_to(seconds(2.0)).unwrap();
    assert_eq!(sandbox.global::<String>("seen").unwrap(), "abb");
}

#[test]
fn a_hook_can_forbid_waiting() {
    let error = failure(&with_kernel(), "\nkernel.own('effect', task.wait)");
    assert_eq!(error.to_string(), "main.luau:2: an effect cannot wait");
}
