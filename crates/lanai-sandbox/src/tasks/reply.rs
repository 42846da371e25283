//! Host functions that answer later, from any thread, while the calling task waits.

use std::collections::VecDeque;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, Thread};

use super::queue::When;
use crate::{Result, Sandbox};

pub(crate) type Waker = Box<dyn Fn() + Send + Sync>;

type Conversion = Box<dyn FnOnce(&Lua) -> mlua::Result<MultiValue> + Send>;

/// A result on its way to the VM's thread, where it becomes `true, ...` or `false, message`.
pub(super) struct Answer(Result<Conversion, String>);

impl IntoLuaMulti for Answer {
    fn into_lua_multi(self, lua: &Lua) -> mlua::Result<MultiValue> {
        match self.0.and_then(|convert| convert(lua).map_err(|error| error.to_string())) {
            Ok(values) => (true, values).into_lua_multi(lua),
            Err(message) => (false, message).into_lua_multi(lua),
        }
    }
}

/// Answers that have arrived, each with the id of its waiter.
pub(super) struct Mailbox {
    answers: Mutex<VecDeque<(u64, Answer)>>,
    waker: Option<Waker>,
}

impl Mailbox {
    pub(super) fn new(waker: Option<Waker>) -> Self {
        Self { answers: Mutex::default(), waker }
    }

    pub(super) fn len(&self) -> usize {
        self.lock().len()
    }

    pub(super) fn pop(&self) -> Option<(u64, Answer)> {
        self.lock().pop_front()
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<(u64, Answer)>> {
        self.answers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The way back to a task that called a [slow function](Sandbox::create_slow_function). It can be sent
/// to any thread. Dropping it unanswered raises an error in the task.
pub struct Reply<R> {
    id: u64,
    mailbox: Arc<Mailbox>,
    interest: Weak<()>,
    _result: PhantomData<fn(R)>,
}

impl<R: IntoLuaMulti + Send + 'static> Reply<R> {
    /// Makes the script's call return `result`.
    pub fn send(mut self, result: R) {
        self.post(Ok(Box::new(|lua| result.into_lua_multi(lua))));
    }
}

impl<R> Reply<R> {
    /// Makes the script's call raise an error.
    pub fn fail(mut self, message: impl fmt::Display) {
        self.post(Err(message.to_string()));
    }

    /// Whether the task is gone, so that the work can be given up.
    pub fn is_cancelled(&self) -> bool {
        self.interest.strong_count() == 0
    }

    fn post(&mut self, answer: Result<Conversion, String>) {
        if std::mem::take(&mut self.interest).strong_count() > 0 {
            self.mailbox.lock().push_back((self.id, Answer(answer)));
            self.mailbox.waker.iter().for_each(|wake| wake());
        }
    }
}

impl<R> Drop for Reply<R> {
    fn drop(&mut self) {
        self.post(Err("the host dropped this call without an answer".into()));
    }
}

impl<R> fmt::Debug for Reply<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply").field("is_cancelled", &self.is_cancelled()).finish()
    }
}

impl Sandbox {
    /// Makes a function whose caller waits until the host uses the [`Reply`]. `begin` should only set the
    /// work going; if it fails, the call fails at once.
    pub fn create_slow_function<A: FromLuaMulti, R>(
        &self,
        begin: impl Fn(&Lua, A, Reply<R>) -> mlua::Result<()> + 'static,
    ) -> Result<Function> {
        let ask = move |lua: &Lua, (thread, args): (Thread, MultiValue)| {
            let sandbox = Sandbox::of(lua);
            let scheduler = &sandbox.state.scheduler;
            let args = A::from_lua_args(args, 1, None, lua)?;
            let wanted = Arc::new(());
            let interest = Arc::downgrade(&wanted);
            let id = sandbox.arm(When::Answer, thread, None, Some(wanted))?;
            let reply = Reply { id, mailbox: scheduler.mailbox.clone(), interest, _result: PhantomData };
            begin(lua, args, reply)
                .inspect_err(|_| drop(scheduler.queue.borrow_mut().remove(When::Answer, id)))?;
            Ok(id)
        };
        self.enter(|lua| self.prelude().slow.call(lua.create_function(ask)?))
    }
}
