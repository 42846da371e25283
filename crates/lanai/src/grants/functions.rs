//! Functions that a script calls: answered at once, later, or when the host drains a queue.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;
use std::sync::{Arc, Mutex, Weak};

use lanai_budget::Held;
use lanai_sandbox::{ErrorKind, Sandbox};
use mlua::{IntoLua, Lua, MultiValue, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Grants, Kind, arguments, lock};
use crate::journal::{Entry, Journal, Packed};

/// The most calls of one slow function that a script can have unanswered, since each may cost the host a thread.
const MAX_UNANSWERED: usize = 256;

/// The slow calls of one function that may be unanswered, with what their arguments take.
pub(super) type Calls = Rc<RefCell<Vec<(Weak<Call>, Held)>>>;

/// Why a host's function failed. The script gets its text as an error.
pub type HostError = Box<dyn std::error::Error>;

/// The way back to a script that waits for the host. It can be sent to any thread. Dropping it unanswered
/// raises an error in the script.
#[derive(Debug)]
pub struct Reply {
    /// Until it is used.
    reply: Option<lanai_sandbox::Reply<Answer>>,
    /// While this lives, the call's arguments count against the script.
    call: Arc<Call>,
}

/// One call of one of the host's functions, as a recording knows it.
#[derive(Clone, Debug)]
pub(super) struct Call {
    name: Arc<str>,
    number: u64,
}

impl Call {
    #[inline]
    fn next(name: &Arc<str>, journal: &Journal) -> Self {
        Self { name: name.clone(), number: journal.count_call(name) }
    }

    fn entry(&self, round: u32, result: Result<Packed, String>) -> Entry {
        Entry::Answer { name: self.name.to_string(), call: self.number, round, result }
    }

    /// Passes the call's outcome through the journal.
    #[inline]
    fn end(&self, lua: &Lua, journal: &Journal, outcome: mlua::Result<Value>) -> mlua::Result<Value> {
        let value = outcome.inspect_err(|error| self.note_failure(journal, error, false))?;
        journal.pass(lua, value, |value| self.entry(0, Ok(value)))
    }

    /// The error may quote an argument, so a recording does not have it if that may be a password.
    fn read<A: DeserializeOwned>(
        &self,
        sandbox: &Sandbox,
        journal: &Journal,
        given: MultiValue,
    ) -> mlua::Result<(A, Held)> {
        let read = arguments::read(sandbox, &self.name, given);
        read.inspect_err(|error| self.note_failure(journal, error, journal.has_seen_secret()))
    }

    fn note_failure(&self, journal: &Journal, error: &mlua::Error, is_secret: bool) {
        let message = match (error, error.downcast_ref::<lanai_sandbox::Error>()) {
            // A limit is no answer, and has an entry of its own.
            (_, Some(error)) if matches!(error.kind(), ErrorKind::Limit(_)) => return,
            _ if is_secret => format!("bad argument to the host's {}", self.name),
            (mlua::Error::RuntimeError(message), _) => message.clone(),
            (_, Some(error)) => error.message().to_owned(),
            _ => error.to_string(),
        };
        journal.note(|| self.entry(0, Err(message)));
    }
}

type Convert = dyn FnOnce(&Sandbox) -> Result<Value, String> + Send;

/// An outcome on its way to the VM's thread.
struct Answer(Call, Box<Convert>);

impl IntoLua for Answer {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let (Self(call, convert), journal) = (self, Journal::of(lua));
        let round = journal.round();
        match convert(&Sandbox::of(lua)) {
            Ok(value) => journal.pass(lua, value, |value| call.entry(round, Ok(value))),
            Err(message) => {
                journal.note(|| call.entry(round, Err(message.clone())));
                Err(mlua::Error::external(message))
            }
        }
    }
}

impl Reply {
    /// Makes the script's call return `value`, in the next frame.
    pub fn send(mut self, value: impl Serialize + Send + 'static) {
        self.post(move |sandbox| sandbox.to_value(&value).map_err(|error| error.to_string()));
    }

    /// Makes the script's call raise an error.
    pub fn fail(mut self, message: impl fmt::Display) {
        let message = message.to_string();
        self.post(|_| Err(message));
    }

    /// Whether the caller is gone, so that the work can be given up.
    pub fn is_cancelled(&self) -> bool {
        self.reply.as_ref().is_none_or(lanai_sandbox::Reply::is_cancelled)
    }

    fn post(&mut self, convert: impl FnOnce(&Sandbox) -> Result<Value, String> + Send + 'static) {
        if let Some(reply) = self.reply.take() {
            reply.send(Answer(Call::clone(&self.call), Box::new(convert)));
        }
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        self.post(|_| Err("the host dropped this call without an answer".into()));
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
        let shared = Rc::new((Arc::<str>::from(name), function));
        self.grant(name, Kind::Function, move |grantee| {
            let (shared, journal) = (shared.clone(), Journal::of(grantee.sandbox.lua()));
            grantee.sandbox.lua().create_function(move |lua, given: MultiValue| {
                let ((name, function), sandbox) = (&*shared, Sandbox::of(lua));
                let call = Call::next(name, &journal);
                let (arguments, _held) = call.read(&sandbox, &journal, given)?;
                let result = function(arguments).map_err(mlua::Error::runtime);
                call.end(lua, &journal, result.and_then(|result| Ok(sandbox.to_value(&result)?)))
            })
        });
    }

    pub(crate) fn slow_function<A: DeserializeOwned>(
        &mut self,
        name: &str,
        begin: impl Fn(A, Reply) + 'static,
    ) {
        let shared = Rc::new((Arc::<str>::from(name), begin));
        self.grant(name, Kind::SlowFunction, move |grantee| {
            let (shared, calls) = (shared.clone(), Calls::default());
            let journal = Journal::of(grantee.sandbox.lua());
            grantee.feeds.watch_calls(calls.clone());
            Ok(grantee.sandbox.create_slow_function(move |lua, given: MultiValue, reply| {
                let (name, begin) = &*shared;
                let call = Arc::new(Call::next(name, &journal));
                calls.borrow_mut().retain(|(call, _)| call.strong_count() > 0);
                if calls.borrow().len() >= MAX_UNANSWERED {
                    let message = format!("{MAX_UNANSWERED} calls of the host's {name} are already waiting");
                    return call.end(lua, &journal, Err(mlua::Error::runtime(message))).map(drop);
                }
                let (arguments, held) = call.read(&Sandbox::of(lua), &journal, given)?;
                calls.borrow_mut().push((Arc::downgrade(&call), held));
                begin(arguments, Reply { reply: Some(reply), call });
                Ok(())
            })?)
        });
    }
}
