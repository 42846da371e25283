//! The limits, on every engine that is built. Outcomes are asserted, never times.

mod collisions;
mod compiler;
mod guard;
mod halting;
mod memory;
mod runaway;
mod steps;
mod tables;

use lanai_sandbox::{Engine, Error, ErrorKind, Limit, Limits, Sandbox};

const MIB: usize = 1 << 20;

/// The default limits, changed by `change`. There is no clock unless it sets one.
fn limits(change: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    limits.time = None;
    change(&mut limits);
    limits
}

/// A new sandbox for each engine.
fn sandboxes(limits: Limits) -> impl Iterator<Item = Sandbox> {
    let engines = [Engine::Interpreter].into_iter().chain(cfg!(feature = "native").then_some(Engine::Auto));
    engines.map(move |engine| Sandbox::builder().limits(limits.clone()).engine(engine).build().unwrap())
}

/// Runs `source` as the body of a function, since Luau makes no native code of a chunk that runs once.
fn run(sandbox: &Sandbox, source: &str) -> Result<(), Error> {
    sandbox.eval("test.luau", format!("local function main(...) {source}\nend main()"))
}

/// The limit that `result` reached, if any. Another error fails the test.
#[track_caller]
fn reached<T>(result: Result<T, Error>) -> Option<Limit> {
    let error = result.err()?;
    match error.kind() {
        ErrorKind::Limit(limit) => Some(limit),
        _ => panic!("not a limit: {error}"),
    }
}

/// Runs `test` on the smallest stack that is promised to be enough.
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 * MIB).spawn(test).unwrap().join().unwrap();
}
