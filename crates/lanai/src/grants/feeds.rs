//! Keeps one VM's copies of the host's data up to date. `luau/feeds.luau` is the other half.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Weak;

use lanai_budget::Held;
use lanai_sandbox::Sandbox;
use mlua::{Function, ObjectLike, Table};
use serde::Serialize;

use super::data::{Change, Versioned};
use super::{Data, Grantee, Grants, Kind, List};
use crate::kernel::{Extension, Kernel, Module, luau_module};

pub(super) static EXTENSION: Extension = Extension { members: &[], modules: &[&FEEDS] };
static FEEDS: Module = luau_module!("feeds");

/// The slow calls of one function that may be unanswered, with what their arguments take.
type Calls = Rc<RefCell<Vec<(Weak<()>, Held)>>>;

trait Feed {
    fn is_stale(&self) -> bool;
    fn deliver(&self, sandbox: &Sandbox, copy: &Table) -> mlua::Result<()>;
}

/// Tells a copy what has changed since a version.
type Deliver<T> = fn(&Sandbox, &Versioned<T>, u64, &Table) -> mlua::Result<()>;

struct Reader<T> {
    data: Data<T>,
    /// The version that the VM has. Nothing is copied until the script first reads it.
    seen: Cell<Option<u64>>,
    deliver: Deliver<T>,
}

impl<T: Serialize> Feed for Reader<T> {
    fn is_stale(&self) -> bool {
        self.seen.get().is_some_and(|seen| seen != self.data.lock().version)
    }

    fn deliver(&self, sandbox: &Sandbox, copy: &Table) -> mlua::Result<()> {
        let data = self.data.lock();
        (self.deliver)(sandbox, &data, self.seen.replace(Some(data.version)).unwrap_or(0), copy)
    }
}

fn replace<T: Serialize>(sandbox: &Sandbox, data: &Versioned<T>, _: u64, copy: &Table) -> mlua::Result<()> {
    copy.call_function("replace", sandbox.to_value(&data.value)?)
}

fn patch<T: Serialize>(
    sandbox: &Sandbox,
    list: &Versioned<Vec<T>>,
    seen: u64,
    copy: &Table,
) -> mlua::Result<()> {
    let Some(changes) = list.changes_since(seen) else { return replace(sandbox, list, seen, copy) };
    // Where the new and changed items are by now.
    let mut changed = Vec::new();
    for change in changes {
        match change {
            Change::Set(index) => changed.push(index),
            Change::Insert(index) => {
                changed.iter_mut().filter(|at| **at >= index).for_each(|at| *at += 1);
                changed.push(index);
                copy.call_function::<()>("insert", index + 1)?;
            }
            Change::Remove(index) => {
                changed.retain(|&at| at != index);
                changed.iter_mut().filter(|at| **at > index).for_each(|at| *at -= 1);
                copy.call_function::<()>("remove", index + 1)?;
            }
        }
    }
    changed.sort_unstable();
    changed.dedup();
    changed.into_iter().try_for_each(|index| {
        copy.call_function::<()>("set", (index + 1, sandbox.to_value(&list.value[index])?))
    })?;
    copy.call_function("patched", ())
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
    /// `kind` is the function of `feeds.luau` that makes the copy.
    fn feed<T: Serialize + 'static>(
        &self,
        kind: &'static str,
        data: &Data<T>,
        deliver: Deliver<T>,
    ) -> mlua::Result<Function> {
        self.waker.inspect(|waker| data.wake_on_change(waker));
        let (lua, reader) =
            (self.sandbox.lua(), Rc::new(Reader { data: data.clone(), seen: Cell::new(None), deliver }));
        let first = reader.clone();
        let fetch = lua.create_function(move |lua, ()| {
            let data = first.data.lock();
            let value = Sandbox::of(lua).to_value(&data.value)?;
            first.seen.set(Some(data.version));
            Ok(value)
        })?;
        let (getter, copy) = self.kernel.call(lua, "feeds", kind, fetch)?;
        self.feeds.readers.borrow_mut().push((reader, copy));
        Ok(getter)
    }
}

impl Grants {
    pub(crate) fn data<T: Serialize + 'static>(&mut self, name: &str, data: &Data<T>) {
        let data = data.clone();
        self.grant(name, Kind::Data, move |grantee| grantee.feed("value", &data, replace));
    }

    pub(crate) fn list<T: Serialize + 'static>(&mut self, name: &str, list: &List<T>) {
        let list = list.clone();
        self.grant(name, Kind::List, move |grantee| grantee.feed("list", &list.0, patch));
    }
}
