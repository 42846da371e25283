//! Loads `prelude.luau`, and gives it the Rust functions that it is built on.

use std::time::Duration;

use mlua::{Function, LuaString, Table, Thread, Value};

use super::queue::When;
use crate::error::clip;
use crate::{Sandbox, Trusted};

static PRELUDE: Trusted = Trusted::new("prelude", include_str!("prelude.luau"));

/// A shorter wait is rounded up, so that one pump has a bounded number of turns to give a loop.
const SHORTEST_WAIT: f64 = 0.001;
/// A century stands for "for ever", and a host can still add it to an `Instant`.
const LONGEST_WAIT: f64 = 100.0 * 365.25 * 86_400.0;

/// What the prelude returns.
pub(crate) struct Prelude {
    pub runtime: Table,
    pub capture: Function,
    pub wake: Function,
    pub slow: Function,
    pub start: Function,
}

impl Prelude {
    pub(crate) fn load(sandbox: &Sandbox, seed: i32, epoch: f64) -> mlua::Result<Self> {
        let lua = sandbox.lua();
        let capture = lua.create_function(|lua, (value, thread)| Sandbox::of(lua).capture(value, thread))?;
        let host = lua.create_table_from([
            ("arm", lua.create_function(|lua, args| arm(&Sandbox::of(lua), args))?),
            ("disarm", lua.create_function(|lua, args| Ok(disarm(&Sandbox::of(lua), args)))?),
            ("clock", lua.create_function(|lua, ()| Ok(Sandbox::of(lua).now().as_secs_f64()))?),
            ("capture", capture.clone()),
            ("raise", lua.create_function(|lua, failure| raise(&Sandbox::of(lua), failure))?),
            ("report", lua.create_function(|lua, failure| report(&Sandbox::of(lua), failure))?),
            ("fail", lua.create_function(|_, message| fail(&message))?),
            ("traceback", lua.create_function(|lua, args| Ok(traceback(&Sandbox::of(lua), args)))?),
        ])?;
        let (runtime, wake, slow, start) = PRELUDE.link(sandbox)?.call((host, seed, epoch))?;
        Ok(Self { runtime, capture, wake, slow, start })
    }
}

fn arm(
    sandbox: &Sandbox,
    (thread, seconds, args): (Thread, Option<f64>, Option<Table>),
) -> mlua::Result<u64> {
    let when = match seconds {
        None => When::Deferred,
        Some(seconds) if seconds > 0.0 => {
            let wait = Duration::from_secs_f64(seconds.clamp(SHORTEST_WAIT, LONGEST_WAIT));
            When::At(sandbox.now().saturating_add(wait))
        }
        Some(_) => When::NextPump,
    };
    sandbox.arm(when, thread, args, None)
}

fn disarm(sandbox: &Sandbox, (thread, id): (Thread, Option<u64>)) -> bool {
    sandbox.state.scheduler.queue.borrow_mut().disarm(&thread, id)
}

fn raise(sandbox: &Sandbox, failure: Value) -> mlua::Result<()> {
    Err(sandbox.rethrow(sandbox.open(failure)?))
}

fn report(sandbox: &Sandbox, failure: Value) -> mlua::Result<()> {
    sandbox.open(failure).map(|(_, error)| sandbox.report(error))
}

fn fail(message: &LuaString) -> mlua::Result<()> {
    Err(mlua::Error::RuntimeError(clip(&message.as_bytes(), 8 << 10)))
}

fn traceback(sandbox: &Sandbox, (thread, skip): (Option<Thread>, f64)) -> String {
    sandbox.stack(thread.as_ref()).iter().skip(skip as usize).map(|frame| format!("{frame}\n")).collect()
}
