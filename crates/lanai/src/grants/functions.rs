//! Functions that a script calls: answered at once, later, or when the host drains a queue.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;
use std::sync::{Arc, Mutex, Weak};

use lanai_budget::Held;
use lanai_sandbox::Sandbox;
use mlua::{IntoLua, Lua, MultiValue, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Grants, Kind, arguments, lock};

/// The most calls of one slow function that a script can have unanswered, since each may cost the host a thread.
const MAX_UNANSWERED: usize = 256;

/// Why a host's function failed. The script gets its text as an error.
pub type HostError = Box<dyn std::error::Error>;

/// The way back to a script that waits for the host. It can be sent to any thread. Dropping it unanswered
/// raises an error in the script.
#[derive(Debug)]
pub struct Reply {
    reply: lanai_sandbox::Reply<Answer>,
    /// While this lives, the call's arguments count against the script.
    _unanswered: Arc<()>,
}

type Convert = dyn FnOnce(&Sandbox) -> lanai_sandbox::Result<Value> + Send;

/// A value on its way to the VM's thread.
struct Answer(Box<Convert>);

impl IntoLua for Answer {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        Ok(self.0(&Sandbox::of(lua))?)
    }
}

impl Reply {
    /// Makes the script's call return `value`, in the next frame.
    pub fn send(self, value: impl Serialize + Send + 'static) {
        self.reply.send(Answer(Box::new(move |sandbox| sandbox.to_value(&value))));
    }

    /// Makes the script's call raise an error.
    pub fn fail(self, message: impl fmt::Display) {
        self.reply.fail(message);
    }

    /// Whether the caller is gone, so that the work can be given up.
    pub fn is_cancelled(&self) -> bool {
        self.reply.is_cancelled()
    }
}

/// Calls that wait for the host, in the order they were made. It suits a host whose functions need
/// `&mut World`: see [`Builder::queued_function`](crate::Builder::queued_function). Clones share the calls, and can
/// be drained on any thread.
pub struct Queue<C>(Arc<Mutex<VecDeque<(C, Reply)>>>);

impl<C> Queue<C> {
    /// An empty queue.
    pub fn new() -> Self {
        Self(Arc::default())
    }

    pub(crate) fn push(&self, command: C, reply: Reply) {
        lock(&self.0).push_back((command, reply));
    }

    /// Takes the calls that have been made so far.
    pub fn drain(&self) -> impl Iterator<Item = (C, Reply)> + use<C> {
        std::mem::take(&mut *lock(&self.0)).into_iter()
    }
}

impl<C> Default for Queue<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C> Clone for Queue<C> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<C> fmt::Debug for Queue<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queue").field("calls", &lock(&self.0).len()).finish()
    }
}

impl Grants {
    pub(crate) fn function<A: DeserializeOwned, R: Serialize>(
        &mut self,
        name: &str,
        function: impl Fn(A) -> Result<R, HostError> + 'static,
    ) {
        let shared = Rc::new((name.to_owned(), function));
        self.grant(name, Kind::Function, move |grantee| {
            let shared = shared.clone();
            grantee.sandbox.lua().create_function(move |lua, given: MultiValue| {
                let ((name, function), sandbox) = (&*shared, Sandbox::of(lua));
                let (arguments, _held) = arguments::read(&sandbox, name, given)?;
                Ok(sandbox.to_value(&function(arguments).map_err(mlua::Error::runtime)?)?)
            })
        });
    }

    pub(crate) fn slow_function<A: DeserializeOwned>(
        &mut self,
        name: &str,
        begin: impl Fn(A, Reply) + 'static,
    ) {
        let shared = Rc::new((name.to_owned(), begin));
        self.grant(name, Kind::SlowFunction, move |grantee| {
            let (shared, calls) = (shared.clone(), Rc::new(RefCell::new(Vec::<(Weak<()>, Held)>::new())));
            grantee.feeds.watch_calls(calls.clone());
            Ok(grantee.sandbox.create_slow_function(move |lua, given: MultiValue, reply| {
                let (name, begin) = &*shared;
                calls.borrow_mut().retain(|(call, _)| call.strong_count() > 0);
                if calls.borrow().len() >= MAX_UNANSWERED {
                    return Err(mlua::Error::runtime(format!(
                        "{MAX_UNANSWERED} calls of the host's {name} are already waiting"
                    )));
                }
                let (arguments, held) = arguments::read(&Sandbox::of(lua), name, given)?;
                let unanswered = Arc::new(());
                calls.borrow_mut().push((Arc::downgrade(&unanswered), held));
                begin(arguments, Reply { reply, _unanswered: unanswered });
                Ok(())
            })?)
        });
    }
}
