//! Carries errors between Luau and Rust.
//!
//! Scripts only ever see plain values: a failing Rust function raises a string. So that the structured
//! error is not lost on the way, the journal pairs it with the value in flight until it is captured.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::resume_unwind;

use lanai_budget::{Exceeded, Held};
use mlua::{AnyUserData, CallbackFailure, ExternalResult, Lua, Table, Thread, Value};

use super::{Error, ErrorKind, Frame, MESSAGE_BYTES, Place, clip};
use crate::Sandbox;

/// The most unhandled errors that are kept until the host takes them.
const UNHANDLED: usize = 32;

/// A sandbox's errors, past and in flight.
#[derive(Default)]
pub(crate) struct Journal {
    pub unhandled: RefCell<Vec<Error>>,
    pub last: RefCell<Option<Error>>,
    pub in_flight: RefCell<Option<(Value, Error)>>,
    /// Where the script was when it reached a limit.
    pub stopped_at: RefCell<Option<Place>>,
    pub panic: Cell<Option<Box<dyn Any + Send>>>,
}

/// The part of a trusted chunk's `Failure` that Luau cannot read.
struct Captured {
    error: Error,
    _held: Held,
}

/// Chooses what Luau sees when a Rust function fails.
pub(crate) fn on_failure(lua: &Lua, failure: CallbackFailure) -> mlua::Result<Value> {
    let sandbox = Sandbox::of(lua);
    let error = match failure {
        CallbackFailure::Error(error) => error,
        // Outside an entry there is nobody to hand it to, so mlua carries it as usual.
        CallbackFailure::Panic(panic) if sandbox.state.depth.get() == 0 => resume_unwind(panic),
        CallbackFailure::Panic(panic) => {
            let first = sandbox.state.journal.panic.take().unwrap_or(panic);
            sandbox.state.journal.panic.set(Some(first));
            sandbox.state.guard.halt();
            return Ok(Value::Nil);
        }
    };
    if sandbox.state.guard.is_stopped() {
        sandbox.note_stop();
        return Ok(Value::Nil);
    }
    let error = sandbox.explain(&error);
    let in_flight = sandbox.state.journal.in_flight.take();
    let value = match in_flight.filter(|(_, flying)| *flying == error) {
        Some((value, _)) => value,
        None => Value::String(lua.create_string(error.summary())?),
    };
    sandbox.state.journal.in_flight.replace(Some((value.clone(), error)));
    Ok(value)
}

impl Sandbox {
    /// Takes the errors that tasks raised and nobody handled, the earliest first. The first 32 are kept.
    pub fn take_errors(&self) -> Vec<Error> {
        self.state.journal.unhandled.take()
    }

    /// The latest error that was returned or reported.
    pub fn last_error(&self) -> Option<Error> {
        self.state.journal.last.borrow().clone()
    }

    /// Reports an error that nobody handled. It ends the run in progress, or else is kept for
    /// [`take_errors`](Self::take_errors).
    pub fn report(&self, error: Error) {
        // Whatever fails after a limit is only the limit's echo.
        if self.state.depth.get() > 0 && self.state.guard.is_stopped() {
            return;
        }
        self.state.journal.last.replace(Some(error.clone()));
        let mut unhandled = self.state.journal.unhandled.borrow_mut();
        if !self.fail_run(&error) && unhandled.len() < UNHANDLED {
            unhandled.push(error);
        }
    }

    /// Remembers the first place at which the script was seen to be stopped.
    pub(crate) fn note_stop(&self) {
        let stopped_at = &self.state.journal.stopped_at;
        if stopped_at.borrow().is_none() {
            let place = self.place_of(self.stack(None));
            stopped_at.replace(place.file.is_some().then_some(place));
        }
    }

    /// Turns any of mlua's errors into ours, placed at the running script if it has no place.
    pub(crate) fn explain(&self, error: &mlua::Error) -> Error {
        if let Some(error) = error.downcast_ref::<Error>() {
            return if error.file().is_some() { error.clone() } else { self.here(error.clone()) };
        }
        if let Some(&exceeded) = error.downcast_ref::<Exceeded>() {
            return self.here(exceeded.into());
        }
        match error {
            mlua::Error::CallbackError { cause, .. } => self.explain(cause),
            mlua::Error::RuntimeError(text) => match text.rsplit_once("\nstack traceback:") {
                Some((text, traceback)) => {
                    let flying = self.state.journal.in_flight.borrow().clone().map(|(_, error)| error);
                    let flying = flying.filter(|error| error.summary() == text);
                    flying.unwrap_or_else(|| self.locate(text, self.frames_in(traceback)))
                }
                None => self.locate(text, self.stack(None)),
            },
            mlua::Error::SyntaxError { message, .. } => self.here(Error::new(ErrorKind::Syntax, message)),
            // mlua's own wording would put "runtime error: " in the middle of the sentence.
            other => self.locate(&other.to_string().replace("runtime error: ", ""), self.stack(None)),
        }
    }

    fn here(&self, error: Error) -> Error {
        error.at(self.place_of(self.stack(None)))
    }

    /// A runtime error at the place that `text` opens with, or else at the innermost frame.
    fn locate(&self, mut text: &str, frames: Vec<Frame>) -> Error {
        let mut named = None;
        // `coroutine.wrap` and scripts that raise what they caught add a place each. The last is the origin.
        for _ in 0..8 {
            let Some((label, line, rest)) = self.split_place(text) else { break };
            named = self.state.sources.name(label).map(|file| (file, line)).or(named);
            text = rest;
        }
        let place = match named {
            Some((file, line)) => Place { frames, ..self.state.sources.place(&file, line) },
            None => self.place_of(frames),
        };
        Error::new(ErrorKind::Runtime, text).at(place)
    }

    /// Makes a `Failure` of a value that was thrown on `thread`, or just now on this one.
    pub(crate) fn capture(&self, value: Value, thread: Option<Thread>) -> mlua::Result<Table> {
        self.budget().check().into_lua_err()?;
        let in_flight = self.state.journal.in_flight.take().filter(|(flying, _)| *flying == value);
        let error = match (in_flight, &value) {
            (Some((_, error)), _) => error,
            (None, Value::Error(error)) => self.explain(error),
            (None, value) => {
                // A task that could not start has no stack, but its starter has.
                let frames = thread.map(|thread| self.stack(Some(&thread))).filter(|stack| !stack.is_empty());
                self.locate(&self.describe(value), frames.unwrap_or_else(|| self.stack(None)))
            }
        };
        let failure = self.lua.create_table_with_capacity(0, 3)?;
        failure.raw_set("value", value)?;
        failure.raw_set("message", error.summary())?;
        let _held = self.budget().lease(error.bytes()).into_lua_err()?;
        failure.raw_set("captured", self.lua.create_any_userdata(Captured { error, _held })?)?;
        Ok(failure)
    }

    /// The thrown value and the error in a `Failure`. When `xpcall` cannot run its handler it gives a
    /// string instead, so that is understood too.
    pub(crate) fn open(&self, failure: Value) -> mlua::Result<(Value, Error)> {
        let failure = match failure {
            Value::Table(failure) => failure,
            // Our handler fails only for want of stack.
            Value::String(text) if text == "error in error handling" => {
                self.capture(Value::String(self.lua.create_string("stack overflow")?), None)?
            }
            other => self.capture(other, None)?,
        };
        let error = failure.raw_get::<AnyUserData>("captured")?.borrow::<Captured>()?.error.clone();
        Ok((failure.raw_get("value")?, error))
    }

    /// Returned from a Rust function, this throws `value` again while the host still gets `error`.
    pub(crate) fn rethrow(&self, (value, error): (Value, Error)) -> mlua::Error {
        self.state.journal.in_flight.replace(Some((value, error.clone())));
        error.into()
    }

    /// A message for whatever a script threw.
    fn describe(&self, value: &Value) -> String {
        let prints_itself = |table: &Table| {
            table.metatable().is_some_and(|meta| meta.raw_get("__tostring").is_ok_and(|v: Value| !v.is_nil()))
        };
        let text = match value {
            Value::Nil => None,
            Value::Table(table) if !prints_itself(table) => table.raw_get("message").ok(),
            _ => self.tostring(value).ok(),
        };
        match text {
            // Room is left for the place that opens it.
            Some(text) => clip(&text.as_bytes(), 2 * MESSAGE_BYTES),
            None => format!("a {} was raised as an error", value.type_name()),
        }
    }
}
