//! Errors say what happened and where, whoever raised them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lanai_sandbox::mlua::{self, Function};
use lanai_sandbox::{ErrorKind, Limit, Sandbox};

use crate::support::{eval, failure, limited, logging, sandbox, stack};

fn with_host_functions() -> Sandbox {
    let sandbox = limited().build().unwrap();
    sandbox.define_function("refuse", |_, ()| Err::<(), _>(mlua::Error::runtime("no entry"))).unwrap();
    sandbox.define_function("double", |_, n: f64| Ok(2.0 * n)).unwrap();
    sandbox.define_function("relay", |lua, f: Function| Ok(Sandbox::of(lua).call::<()>(&f, ())?)).unwrap();
    sandbox
}

#[test]
fn an_error_has_its_place_its_source_line_and_its_stack() {
    let source = "local function inner()\n\terror('boom')\nend\nlocal function outer() inner() end\nouter()";
    let sandbox = sandbox();
    let error = failure(&sandbox, source);
    assert_eq!((error.kind(), error.message()), (ErrorKind::Runtime, "boom"));
    assert_eq!((error.file(), error.line()), (Some("main.luau"), Some(2)));
    assert_eq!(
        format!("{error:#}"),
        "main.luau:2: boom\n    2 | \terror('boom')\n    at main.luau:2 in inner\n    at main.luau:4 in outer\n    at main.luau:5"
    );
    assert_eq!(sandbox.last_error(), Some(error));
}

#[test]
fn a_syntax_error_has_its_place() {
    let error = failure(&sandbox(), "local a = 1\nlocal = 2\n");
    assert_eq!(
        (error.kind(), error.line(), error.source_line()),
        (ErrorKind::Syntax, Some(2), Some("local = 2"))
    );
    assert!(error.message().starts_with("Expected identifier"), "{error}");
}

#[test]
fn an_error_can_blame_its_caller() {
    let error = failure(&sandbox(), "local function check() error('bad', 2) end\n\ncheck()");
    assert_eq!(error.to_string(), "main.luau:3: bad");
}

#[test]
fn any_thrown_value_gets_a_message_and_a_place() {
    for (thrown, message) in [
        ("{}", "a table was raised as an error"),
        ("nil", "a nil was raised as an error"),
        ("{ message = 'in a field' }", "in a field"),
        ("42, 0", "42"),
        ("'no place', 0", "no place"),
        ("setmetatable({}, { __tostring = function() return 'custom' end })", "custom"),
        (
            "setmetatable({}, { __tostring = function(self) error(self) end })",
            "a table was raised as an error",
        ),
    ] {
        let error = failure(&sandbox(), &format!("\nerror({thrown})"));
        assert_eq!((error.message(), error.line()), (message, Some(2)), "{thrown}");
    }
}

#[test]
fn an_error_is_small_however_much_a_script_throws() {
    let error = failure(
        &sandbox(),
        "local function f(n) if n == 0 then error(string.rep('é', 1e6)) end f(n - 1) end f(5000)",
    );
    assert!(error.message().len() < 4200 && error.message().ends_with("é…"));
    assert_eq!(error.frames().len(), 32);
}

#[test]
fn endless_recursion_is_an_ordinary_error_with_a_place() {
    for source in [
        "local function f() return 1 + f() end f()",
        "local function f() relay(f) end f()",
        "local function f() task.spawn(f) end f()",
        "local t = setmetatable({}, { __tostring = function(self) print(self) end }) print(t)",
    ] {
        let error = failure(&with_host_functions(), source);
        assert!(error.message().contains("stack overflow"), "{source}: {error}");
        assert_eq!((error.kind(), error.line()), (ErrorKind::Runtime, Some(1)), "{source}");
    }
}

#[test]
fn a_rendered_error_cannot_command_a_terminal() {
    let error = failure(&sandbox(), "error('\\27[2J\\r\u{202e}') -- \u{1b}]0;");
    assert_eq!(error.message(), "\x1b[2J\r\u{202e}");
    assert!(!format!("{error:#}").contains(['\x1b', '\r', '\u{202e}']));
}

#[test]
fn a_failing_host_function_is_reported_at_its_caller() {
    let error = failure(&with_host_functions(), "local function go()\n\trefuse()\nend\ngo()");
    assert_eq!(error.to_string(), "main.luau:2: no entry");
    assert_eq!(stack(&error), ["main.luau:2 in go", "main.luau:4"]);
}

#[test]
fn a_script_catches_a_host_functions_error_as_a_plain_string() {
    let source =
        "return select(2, pcall(refuse)), select(2, pcall(double, {})), typeof(select(2, pcall(refuse)))";
    let (refused, misused, kind): (String, String, String) =
        with_host_functions().run("main.luau", source).unwrap();
    assert_eq!((&*refused, &*kind), ("main.luau:1: no entry", "string"));
    assert!(misused.starts_with("main.luau:1: bad argument #1"), "{misused}");
}

#[test]
fn an_error_passes_through_a_host_function_unchanged() {
    let sandbox = with_host_functions();
    eval(
        &sandbox,
        "local thrown = {} assert(select(2, pcall(relay, function() error(thrown) end)) == thrown)",
    );
    let error = failure(&sandbox, "relay(function()\n\terror({})\nend)");
    assert_eq!(stack(&error), ["main.luau:2", "main.luau:1"]);
}

#[test]
fn a_plain_mlua_call_inside_an_entry_keeps_its_stack() {
    let sandbox = sandbox();
    let main = sandbox.load("main.luau", "local function f()\n\terror({}, 0)\nend\nf()").unwrap();
    let error = sandbox.enter(|_| main.call::<()>(())).unwrap_err();
    assert_eq!(stack(&error), ["main.luau:2 in f", "main.luau:4"]);
}

#[test]
fn a_limit_names_where_the_script_was_and_leaves_the_sandbox_usable() {
    let sandbox = with_host_functions();
    for source in [
        "pcall(function()\n\twhile true do end\nend)",
        "task.spawn(relay, function()\n\twhile true do end\nend)",
    ] {
        let error = failure(&sandbox, source);
        assert_eq!((error.kind(), error.line()), (ErrorKind::Limit(Limit::Steps), Some(2)));
        assert_eq!(sandbox.take_errors(), []);
        assert_eq!(sandbox.run::<i32>("main.luau", "return 1 + 1"), Ok(2));
    }
}

#[test]
fn a_panic_in_a_host_function_reaches_the_host_and_never_the_script() {
    let (sandbox, printed) = logging();
    sandbox.define_function("bug", |_, ()| -> mlua::Result<()> { panic!("a bug") }).unwrap();
    for call in [
        "pcall(bug)",
        "xpcall(bug, function() print('handler') end)",
        "coroutine.resume(coroutine.create(bug))",
        "task.spawn(bug)",
    ] {
        let source = format!("task.delay(1, print) {call} print('survived')");
        let panic = catch_unwind(AssertUnwindSafe(|| sandbox.run::<()>("main.luau", source))).unwrap_err();
        assert_eq!((panic.downcast_ref(), &*printed(), sandbox.pending()), (Some(&"a bug"), "", 0), "{call}");
        assert_eq!(sandbox.run::<i32>("main.luau", "return 1"), Ok(1));
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let clean = "-- a comment\nlocal text = [[a\nb]]\nerror(text)\n";
    let expected = failure(&sandbox(), clean);
    for saved in [clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), format!("\u{feff}{clean}")] {
        assert_eq!(failure(&sandbox(), &saved), expected);
    }
}

#[test]
fn source_that_is_not_text_is_refused_with_its_line() {
    let bytecode = mlua::chunk::Compiler::new().compile("return 1").unwrap();
    for (source, line) in
        [(&b"\nreturn 'caf\xe9'"[..], 2), (b"\xff\xfer\0", 1), (b"return 1\n\n\0 + 1", 3), (&bytecode, 1)]
    {
        let error = sandbox().load("main.luau", source).unwrap_err();
        assert_eq!((error.kind(), error.line()), (ErrorKind::Syntax, Some(line)));
        assert!(error.message().contains("not UTF-8"), "{error}");
    }
}

#[test]
fn oversized_source_is_refused_by_name() {
    let error = sandbox().load("big.luau", " ".repeat(3 << 20)).unwrap_err();
    assert_eq!((error.kind(), error.file()), (ErrorKind::Limit(Limit::SourceSize), Some("big.luau")));
}

#[test]
fn a_long_or_odd_file_name_is_kept_whole() {
    for name in [format!("{}main.luau", "dossier-é/".repeat(60)), "C:\\a: b\\main.luau".into()] {
        let error = sandbox().run::<()>(&name, "\nerror('boom')").unwrap_err();
        assert_eq!((error.file(), error.line(), error.message()), (Some(&*name), Some(2), "boom"));
    }
}
