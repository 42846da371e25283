//! The builder's methods that add to `require("@host")`.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Builder;
use crate::grants::{Data, Events, HostError, List, Queue, Reply, Storage};

impl Builder {
    /// Grants a function, as `require("@host").name`. Values pass by serde: a tuple takes one argument for
    /// each of its fields, and any other type takes the first.
    ///
    /// No limit can interrupt it, so make it a [`slow_function`](Self::slow_function) if it may take long.
    pub fn function<A: DeserializeOwned, R: Serialize>(
        mut self,
        name: &str,
        function: impl Fn(A) -> Result<R, HostError> + 'static,
    ) -> Self {
        self.grants.function(name, function);
        self
    }

    /// Grants a function whose caller waits, while frames go on, until the [`Reply`] is used. `begin` should
    /// only set the work going.
    pub fn slow_function<A: DeserializeOwned>(
        mut self,
        name: &str,
        begin: impl Fn(A, Reply) + 'static,
    ) -> Self {
        self.grants.slow_function(name, begin);
        self
    }

    /// Grants a slow function whose calls go to a queue. `command` makes the queue's item from the arguments,
    /// so that several functions can share a queue of one enum.
    pub fn queued_function<A: DeserializeOwned, C: 'static>(
        self,
        name: &str,
        queue: &Queue<C>,
        command: impl Fn(A) -> C + 'static,
    ) -> Self {
        let queue = queue.clone();
        self.slow_function(name, move |arguments, reply| queue.push(command(arguments), reply))
    }

    /// Grants a live value, as the read-only getter `require("@host").name`. All that the host has changed
    /// since the last frame reaches the script as one batch.
    pub fn data<T: Serialize + 'static>(mut self, name: &str, data: &Data<T>) -> Self {
        self.grants.data(name, data);
        self
    }

    /// Grants a live list. `name()` gives the array and `name(i)` one item. Given the getter itself,
    /// `ui.each` and `ui.list` update only the row of an item that changes.
    pub fn list<T: Serialize + 'static>(mut self, name: &str, list: &List<T>) -> Self {
        self.grants.list(name, list);
        self
    }

    /// Grants events. `require("@host").name(listener)` has the listener called with each, as a handler is, until
    /// its owner ends or the function that this gives is called.
    pub fn events<T: Serialize + ?Sized>(mut self, name: &str, events: &Events<T>) -> Self {
        self.grants.events(name, events);
        self
    }

    /// Lets `ui.store` and `ui.stored` keep values there. By default a script can keep nothing.
    pub fn storage(mut self, storage: &Storage) -> Self {
        self.grants.storage = Some(storage.clone());
        self
    }

    /// Like [`declare`](Self::declare), for a function that the host will [call](crate::Ui::call).
    pub fn declare_export(mut self, name: &str, luau_type: &str, doc: &str) -> Self {
        self.grants.exports.insert(name.to_owned(), (luau_type.to_owned(), doc.to_owned()));
        self
    }

    /// Gives a member of `@host` its Luau type, such as `(name: string) -> number`, and a doc comment, for
    /// [`definitions`](Self::definitions).
    pub fn declare(mut self, name: &str, luau_type: &str, doc: &str) -> Self {
        self.grants.declare(name, luau_type, doc);
        self
    }
}
