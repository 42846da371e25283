//! Keeps one VM's copies of the host's data up to date. `luau/feeds.luau` is the other half.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use lanai_sandbox::Sandbox;
use mlua::{Function, IntoLuaMulti, ObjectLike, Table, Value};
use serde::Serialize;

use super::data::{Change, Versioned};
use super::functions::Calls;
use super::{Data, Grantee, Grants, Kind, List};
use crate::journal::{Change as Recorded, Entry, Journal, Packed};
use crate::kernel::{Extension, Kernel, Module, luau_module};

pub(super) static EXTENSION: Extension = Extension { members: &[], modules: &[&FEEDS] };
static FEEDS: Module = luau_module!("feeds");

pub(crate) trait Feed {
    /// The value, for the script's first reading.
    fn fetch(&self, sandbox: &Sandbox) -> mlua::Result<Value>;
    fn is_stale(&self) -> bool;
    fn deliver(&self, sandbox: &Sandbox, copy: &Table) -> mlua::Result<()>;
}

/// Tells a copy what has changed since a version.
type Deliver<T> = fn(&Delivery, &Versioned<T>, u64) -> mlua::Result<()>;

struct Reader<T> {
    name: String,
    data: Data<T>,
    /// The version that the VM has. Nothing is copied until the script first reads it.
    seen: Cell<Option<u64>>,
    deliver: Deliver<T>,
    journal: Journal,
    /// The journal's count of reloads when the VM last got a value.
    reloads: Cell<u64>,
}

impl<T: Serialize> Feed for Reader<T> {
    fn fetch(&self, sandbox: &Sandbox) -> mlua::Result<Value> {
        let data = self.data.lock();
        let entry = |value| Entry::Data { name: self.name.clone(), change: Recorded::Fetch(value) };
        let value = self.journal.pass(sandbox.lua(), sandbox.to_value(&data.value)?, entry)?;
        self.seen.set(Some(data.version));
        self.reloads.set(self.journal.reloads());
        Ok(value)
    }

    fn is_stale(&self) -> bool {
        self.seen.get().is_some_and(|seen| seen != self.data.lock().version)
    }

    fn deliver(&self, sandbox: &Sandbox, copy: &Table) -> mlua::Result<()> {
        let (data, reloads) = (self.data.lock(), self.journal.reloads());
        // A recording's changes follow its last value, which may be that of a reload that failed.
        let deliver = if self.reloads.replace(reloads) < reloads { replace } else { self.deliver };
        let delivery = Delivery { sandbox, copy, name: &self.name, journal: &self.journal };
        deliver(&delivery, &data, self.seen.replace(Some(data.version)).unwrap_or(0))
    }
}

/// The way to one VM's copy, through the journal.
struct Delivery<'a> {
    sandbox: &'a Sandbox,
    copy: &'a Table,
    name: &'a str,
    journal: &'a Journal,
}

impl Delivery<'_> {
    fn value(&self, value: &impl Serialize, change: impl FnOnce(Packed) -> Recorded) -> mlua::Result<Value> {
        let entry = |value| Entry::Data { name: self.name.into(), change: change(value) };
        self.journal.pass(self.sandbox.lua(), self.sandbox.to_value(value)?, entry)
    }

    fn call(&self, function: &str, args: impl IntoLuaMulti, change: Recorded) -> mlua::Result<()> {
        self.journal.note(|| Entry::Data { name: self.name.into(), change });
        self.copy.call_function(function, args)
    }
}

fn replace<T: Serialize>(to: &Delivery, data: &Versioned<T>, _: u64) -> mlua::Result<()> {
    to.copy.call_function("replace", to.value(&data.value, Recorded::Replace)?)
}

fn patch<T: Serialize>(to: &Delivery, list: &Versioned<Vec<T>>, seen: u64) -> mlua::Result<()> {
    let Some(changes) = list.changes_since(seen) else { return replace(to, list, seen) };
    // Where the new and changed items are by now.
    let mut changed = Vec::new();
    for change in changes {
        match change {
            Change::Set(index) => changed.push(index),
            Change::Insert(index) => {
                changed.iter_mut().filter(|at| **at >= index).for_each(|at| *at += 1);
                changed.push(index);
                to.call("insert", index + 1, Recorded::Insert(index))?;
            }
            Change::Remove(index) => {
                changed.retain(|&at| at != index);
                changed.iter_mut().filter(|at| **at > index).for_each(|at| *at -= 1);
                to.call("remove", index + 1, Recorded::Remove(index))?;
            }
        }
    }
    changed.sort_unstable();
    changed.dedup();
    changed.into_iter().try_for_each(|index| {
        let item = to.value(&list.value[index], |item| Recorded::Set(index, item))?;
        to.copy.call_function::<()>("set", (index + 1, item))
    })?;
    to.call("patched", (), Recorded::Patched)
}

/// What one VM was granted that changes between frames.
#[derive(Default)]
pub(crate) struct Feeds {
    readers: RefCell<Vec<(Rc<dyn Feed>, Table)>>,
    calls: RefCell<Vec<Calls>>,
}

impl Feeds {
    pub(crate) fn are_stale(&self) -> bool {
        self.readers.borrow().iter().any(|(feed, _)| feed.is_stale())
    }

    pub(super) fn watch_calls(&self, calls: Calls) {
        self.calls.borrow_mut().push(calls);
    }

    /// Passes on all that the host has changed, as one batch, and stops counting the calls that it has answered.
    pub(crate) fn deliver(&self, sandbox: &Sandbox, kernel: &Rc<Kernel>) -> mlua::Result<()> {
        self.calls
            .borrow()
            .iter()
            .for_each(|calls| calls.borrow_mut().retain(|(call, _)| call.strong_count() > 0));
        if !self.are_stale() {
            return Ok(());
        }
        let readers = self.readers.borrow();
        let delivered = readers
            .iter()
            .filter(|(feed, _)| feed.is_stale())
            .try_for_each(|(feed, copy)| feed.deliver(sandbox, copy));
        kernel.call::<()>(sandbox.lua(), "effect", "flush", ()).and(delivered)
    }
}

impl Grantee<'_> {
    /// Makes the getter of a value or a list.
    pub(crate) fn feed(&self, kind: Kind, feed: Rc<dyn Feed>) -> mlua::Result<Function> {
        let (lua, first) = (self.sandbox.lua(), feed.clone());
        let fetch = lua.create_function(move |lua, ()| first.fetch(&Sandbox::of(lua)))?;
        let (getter, copy) =
            self.kernel.call(lua, "feeds", if kind == Kind::List { "list" } else { "value" }, fetch)?;
        self.feeds.readers.borrow_mut().push((feed, copy));
        Ok(getter)
    }
}

impl Grants {
    fn feed<T: Serialize + 'static>(&mut self, name: &str, kind: Kind, data: &Data<T>, deliver: Deliver<T>) {
        let (own_name, data) = (name.to_owned(), data.clone());
        self.grant(name, kind, move |grantee| {
            grantee.waker.inspect(|waker| data.wake_on_change(waker));
            let (name, data, journal) = (own_name.clone(), data.clone(), Journal::of(grantee.sandbox.lua()));
            let (seen, reloads) = Default::default();
            grantee.feed(kind, Rc::new(Reader { name, data, seen, deliver, journal, reloads }))
        });
    }

    pub(crate) fn data<T: Serialize + 'static>(&mut self, name: &str, data: &Data<T>) {
        self.feed(name, Kind::Data, data, replace);
    }

    pub(crate) fn list<T: Serialize + 'static>(&mut self, name: &str, list: &List<T>) {
        self.feed(name, Kind::List, &list.0, patch);
    }
}
