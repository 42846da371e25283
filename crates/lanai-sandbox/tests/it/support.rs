//! What the runtime's tests share.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use lanai_sandbox::{Builder, Error, Limits, Sandbox};

pub(crate) fn sandbox() -> Sandbox {
    Sandbox::new().unwrap()
}

/// A step limit stops a runaway script at the same place however loaded the machine is.
pub(crate) fn limited() -> Builder {
    let mut limits = Limits::default();
    (limits.steps, limits.memory, limits.time) = (Some(200_000), Some(8 << 20), None);
    Sandbox::builder().limits(limits)
}

pub(crate) fn with_modules(files: &[(&'static str, &'static str)]) -> Sandbox {
    limited().resolver(files.iter().copied().collect::<HashMap<_, _>>()).build().unwrap()
}

/// A sandbox, and a function that takes what it has printed, with a space between lines.
pub(crate) fn logging() -> (Sandbox, impl Fn() -> String) {
    let lines = Rc::new(RefCell::new(Vec::new()));
    let sink = lines.clone();
    let sandbox = limited().log(move |_, line| sink.borrow_mut().push(line.to_owned())).build().unwrap();
    (sandbox, move || lines.take().join(" "))
}

#[track_caller]
pub(crate) fn failure(sandbox: &Sandbox, source: &str) -> Error {
    sandbox.run::<()>("main.luau", source).unwrap_err()
}

/// Runs statements in the live session.
#[track_caller]
pub(crate) fn eval(sandbox: &Sandbox, source: &str) {
    sandbox.eval::<()>("main.luau", source).unwrap();
}

pub(crate) fn stack(error: &Error) -> Vec<String> {
    error.frames().iter().map(ToString::to_string).collect()
}

pub(crate) fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}
