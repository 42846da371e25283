//! Events from the host, and the functions that a script exports. `luau/messages.luau` is the other half.

use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, Weak};

use mlua::Value;
use serde::Serialize;

use super::{Grants, Inbox, Kind, lock};
use crate::kernel::{Extension, Member, Module, luau_module};
use crate::plain;

pub(super) static EXTENSION: Extension =
    Extension { members: &[("export", Member::Luau("messages"))], modules: &[&MESSAGES] };
static MESSAGES: Module = luau_module!("messages");

/// An interface, and the name under which it was granted the events.
type Receiver = (Weak<Inbox>, Arc<str>);

/// Things that happen, which scripts can listen to once it is [granted](crate::Builder::events). Unlike changes
/// to [`Data`](crate::Data), they are never merged. Clones send to the same interfaces, from any thread.
pub struct Events<T: ?Sized>(Arc<Mutex<Vec<Receiver>>>, PhantomData<fn(&T)>);

impl<T: Serialize + ?Sized> Events<T> {
    /// Events that nobody has been granted yet.
    pub fn new() -> Self {
        Self(Arc::default(), PhantomData)
    }

    /// Queues an event for each loaded interface that was granted these. An interface gets all its events, of
    /// every name, in the order that they were sent.
    ///
    /// It gives `false` if the event cannot be serialised, or an interface has 4,096 waiting and so loses this one.
    pub fn send(&self, event: &T) -> bool {
        let Ok(event) = plain::of(event).map(Arc::new) else { return false };
        // A waker may send in turn.
        let receivers = lock(&self.0).clone();
        let sent = receivers
            .into_iter()
            .filter_map(|(inbox, name)| Some(inbox.upgrade()?.push((name, event.clone()))));
        sent.filter(|had_room| !had_room).count() == 0
    }
}

impl<T: Serialize + ?Sized> Default for Events<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: ?Sized> Clone for Events<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T: ?Sized> fmt::Debug for Events<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Events").finish_non_exhaustive()
    }
}

impl Grants {
    pub(crate) fn events<T: ?Sized>(&mut self, name: &str, events: &Events<T>) {
        let (receivers, shared) = (events.0.clone(), Arc::<str>::from(name));
        self.grant(name, Kind::Events, move |grantee| {
            let (inbox, name, kernel) =
                (Arc::downgrade(grantee.inbox), shared.clone(), grantee.kernel.clone());
            let mut receivers = lock(&receivers);
            receivers.retain(|it| it.0.strong_count() > 0 && !(it.0.ptr_eq(&inbox) && it.1 == name));
            receivers.push((inbox, name.clone()));
            grantee.sandbox.lua().create_function(move |lua, listener: Value| {
                kernel.call::<Value>(lua, "messages", "listen", (&*name, listener))
            })
        });
    }
}
