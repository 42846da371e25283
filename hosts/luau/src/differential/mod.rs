//! Runs generated uses of each built-in and operator that Lanai patches or wraps, on its Luau and on stock
//! Luau, and compares the results, the errors and what became of the arguments.

mod uses;
mod values;

use fastrand::Rng;
use lanai::Limits;
use lanai::sandbox::Sandbox;

const HARNESS: &str = include_str!("harness.luau");
/// How many times each use is generated.
const ROUNDS: u64 = 150;

/// What a chunk returns on stock Luau.
fn on_stock(source: &str) -> Vec<String> {
    let lua = mlua::Lua::new();
    // Without this Luau makes no fast calls.
    lua.sandbox(true).unwrap();
    lua.load(source).set_name("=cases").call(()).unwrap()
}

/// The same on ours. A step limit keeps the interrupt armed.
fn on_ours(source: &str, steps: Option<u64>) -> Vec<String> {
    let mut limits = Limits::default();
    (limits.time, limits.steps) = (None, steps);
    Sandbox::builder().limits(limits).build().unwrap().run("cases", source).unwrap()
}

/// One line that runs `body` with generated values for its `$` placeholders.
fn case(body: &str, rng: &mut Rng) -> String {
    let mut parts = body.split('$');
    let (mut code, mut names, mut arguments) = (parts.next().unwrap().to_owned(), Vec::new(), Vec::new());
    for part in parts {
        let value = values::generate(part.as_bytes()[0], rng);
        // The compiler folds a constant, and has other instructions for one.
        if rng.u8(..4) == 0 {
            code += &format!("({value})");
        } else {
            names.push(format!("v{}", names.len()));
            code += names.last().unwrap();
            arguments.push(format!(", ({value})"));
        }
        code += &part[1..];
    }
    let start = if body.contains("return") { "" } else { "return " };
    format!("case(function({}) {start}{code} end{})", names.join(", "), arguments.concat())
}

#[test]
fn what_we_patched_or_wrapped_gives_the_results_and_errors_of_stock_luau() {
    let mut differences = Vec::new();
    for (seed, body) in (0..).zip(uses::ALL) {
        let mut rng = Rng::with_seed(seed);
        let cases: Vec<_> = (0..ROUNDS).map(|_| case(body, &mut rng)).collect();
        let source = format!(
            "local case, seen, meta, unordered = (function() {HARNESS} end)()\n{}\nreturn seen",
            cases.join("\n")
        );
        let stock = on_stock(&source);
        assert_eq!(stock.len(), cases.len());
        assert!(
            stock.iter().any(|outcome| outcome.starts_with("true")),
            "`{body}` never succeeds: {}",
            stock[0]
        );
        // An error in a function that we wrap has the wrapper's place.
        let is_wrapped = ["os.", "debug.", "coroutine.close"].iter().any(|name| body.contains(name));
        let told = |outcome: &'_ str| match outcome.split_once(": ") {
            Some((start, cause)) if is_wrapped && start.starts_with("false") => cause.to_owned(),
            _ => outcome.to_owned(),
        };
        for steps in [None, Some(u64::MAX)] {
            let ours = on_ours(&source, steps);
            let differs = (0..cases.len()).find(|&at| told(&ours[at]) != told(&stock[at]));
            differences.extend(
                differs.map(|at| {
                    format!("{}\n  ours: {:.400}\n stock: {:.400}", cases[at], ours[at], stock[at])
                }),
            );
        }
    }
    differences.dedup();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// `docs/runtime.md` lists these.
#[test]
fn the_differences_that_stay_are_as_stated() {
    for (expression, ours, stock) in [
        ("os.date('%Y', -1)", "1969", "nil"),
        (
            "(function() local function f() return (debug.traceback()) end return pcall(f) and select(2, pcall(f)) end)():match('[^\\n]*')",
            "cases:1 in f",
            "cases:1 function f",
        ),
        ("(pcall(debug.traceback, {}, -1))", "true", "false"),
        ("(pcall(debug.info, 1, 'f'))", "false", "true"),
        ("buffer.readinteger ~= nil", "true", "false"),
    ] {
        let source = format!("return {{ tostring({expression}) }}");
        assert_eq!([on_ours(&source, None), on_stock(&source)], [[ours], [stock]], "{expression}");
    }
}
