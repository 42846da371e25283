//! Compiling is under the budget too.

use std::time::Duration;

use super::*;

fn load(limits: Limits, source: &str) -> Result<(), Error> {
    Sandbox::builder().limits(limits).build()?.load("test.luau", source).map(drop)
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect()
}

#[test]
fn source_past_its_limit_is_refused() {
    let limits = limits(|it| it.source_size = 100_000);
    assert_eq!(reached(load(limits.clone(), &" ".repeat(100_000))), None);
    assert_eq!(reached(load(limits, &" ".repeat(100_001))), Some(Limit::SourceSize));
}

#[test]
fn compiling_costs_steps() {
    let limits = limits(|it| it.steps = Some(20_000));
    assert_eq!(reached(load(limits, &"f()".repeat(30_000))), Some(Limit::Steps));
}

#[test]
fn source_that_swells_in_the_compiler_meets_the_memory_limit() {
    let long = format!("local s = '{}'\n", "x".repeat(4000));
    let body = "a.x += 1 ".repeat(6);
    let sources = [
        // Folded concatenations, substrings and interpolations.
        format!("{long}return {{ {} }}", numbered(5000, |i| format!("s .. '{i}',"))),
        format!("--!optimize 2\n{long}return {{ {} }}", numbered(3999, |i| format!("string.sub(s, {i}),"))),
        format!("{long}return `{}`", "{s}".repeat(5000)),
        // Inlined calls.
        format!("--!optimize 2\nlocal a = ... local function f() {body} end {}", "f()".repeat(10_000)),
    ];
    for source in sources {
        let result = load(limits(|it| it.memory = Some(2 * MIB)), &source);
        assert_eq!(reached(result), Some(Limit::Memory), "{}", &source[source.len() - 30..]);
    }
}

#[test]
fn the_clock_stops_the_compiler() {
    // Each use hashes the whole constant again.
    let source = format!("local s = '{}' {}", "x".repeat(1_000_000), "f(s)".repeat(200_000));
    let result = load(limits(|it| it.time = Some(Duration::from_millis(500))), &source);
    assert_eq!(reached(result), Some(Limit::Time));
}

#[test]
fn no_nesting_overflows_a_small_stack() {
    let nested = |open: &str, middle: &str, close: &str, depth| {
        [&open.repeat(depth), middle, &close.repeat(depth)].concat()
    };
    let shapes = [
        ("return ", "(", "x", ")"),
        ("return ", "{", "x", "}"),
        ("return ", "-(", "x", ")"),
        ("return ", "f(", "x", ")"),
        ("return ", "x and ", "x", ""),
        ("return ", "x .. ", "x", ""),
        ("return ", "", "x", ".y"),
        ("return ", "`{", "x", "}`"),
        ("return ", "if x then x else ", "x", ""),
        ("return ", "function() return ", "x", " end"),
        ("", "do ", "", " end"),
        ("", "while x do ", "", " end"),
        ("", "if x then ", "", " end"),
        ("type T = ", "{ a: ", "T", "}"),
        ("type T = ", "() -> ", "T", ""),
    ];
    on_a_small_stack(move || {
        let kind =
            |source: String| load(limits(|_| ()), &format!("--!native\n{source}")).err().map(|it| it.kind());
        for (start, open, middle, close) in shapes {
            let at = |depth| kind(format!("{start}{}", nested(open, middle, close, depth)));
            assert_eq!(at(50), None, "{open}");
            assert!(matches!(at(990), None | Some(ErrorKind::Syntax)), "{open}");
            assert_eq!(at(50_000), Some(ErrorKind::Syntax), "{open}");
        }
        let chains = nested("(", "x", &format!("{})", "+x".repeat(500)), 400);
        assert_eq!(kind(format!("return {chains}")), Some(ErrorKind::Syntax));
        let aliases = numbered(30_000, |i| format!("type T{i} = T{}?\n", i + 1));
        assert_eq!(kind(format!("{aliases} return function(x: T1) end")), Some(ErrorKind::Syntax));
    });
}
