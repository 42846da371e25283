//! The components that a game spawns.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bevy::prelude::*;
use lanai::Builder;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::grants::{self, Grant, Links};
use crate::{Overlay, Source};

/// A script, with all that it is granted. It runs from when its asset has loaded until the component is removed
/// or replaced.
#[derive(Component, Clone)]
#[component(immutable)]
#[require(Overlay, Transform, Visibility)]
#[must_use]
pub struct Script {
    pub(crate) source: Handle<Source>,
    pub(crate) grants: Vec<Grant>,
    pub(crate) quota: Option<SharedQuota>,
    /// Puts scripts of one layer in the order that they were made in, which entities do not keep.
    pub(crate) serial: u64,
}

impl Script {
    /// A script that is granted nothing. It can read the files in its own folder and below.
    pub fn new(source: Handle<Source>) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self { source, grants: Vec::new(), quota: None, serial: MADE.fetch_add(1, Ordering::Relaxed) }
    }

    fn grant(
        mut self,
        grant: impl Fn(Builder, &mut Links, &World) -> Builder + Send + Sync + 'static,
    ) -> Self {
        self.grants.push(Arc::new(grant));
        self
    }

    /// Grants a resource as the live getter `require("@host").name`, which gives `nil` while there is none.
    pub fn resource<R: Resource + Clone + Serialize>(self, name: &str) -> Self {
        let name = name.to_owned();
        self.grant(move |builder, links, world| grants::resource::<R>(&name, builder, links, world))
    }

    /// Lets the script hear each message of this type, with `require("@host").name(function(message) end)`.
    pub fn reads<M: Message + Clone + Serialize>(self, name: &str) -> Self {
        let name = name.to_owned();
        self.grant(move |builder, links, world| grants::reader::<M>(&name, builder, links, world))
    }

    /// Lets the script write a message by calling `require("@host").name`. `message` makes it from the
    /// script's entity and the call's arguments. The caller waits until it is written, at most for a frame.
    pub fn writes<A: DeserializeOwned + 'static, M: Message>(
        self,
        name: &str,
        message: impl Fn(Entity, A) -> M + Send + Sync + 'static,
    ) -> Self {
        let (name, message) = (name.to_owned(), Arc::new(message));
        self.grant(move |builder, links, _| grants::writer(&name, message.clone(), builder, links))
    }

    /// Lets the script show one of the game's images, such as a camera's target, with `ui.image { src = name }`.
    /// It stays on the GPU, and is empty until it has loaded.
    pub fn image(self, name: &str, image: Handle<Image>) -> Self {
        let name = name.to_owned();
        self.grant(move |builder, links, _| grants::image(&name, image.clone(), builder, links))
    }

    /// Makes the script one of those that share a quota.
    pub fn quota(self, quota: &SharedQuota) -> Self {
        Self { quota: Some(quota.clone()), ..self }
    }

    /// Sets anything else, such as limits, a theme, functions, storage or a journal.
    pub fn with(self, configure: impl Fn(Builder) -> Builder + Send + Sync + 'static) -> Self {
        self.grant(move |builder, _, _| configure(builder))
    }
}

impl std::fmt::Debug for Script {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Script").field("source", &self.source).finish_non_exhaustive()
    }
}

/// Beside a [`Script`], lets all of the user's input pass it by. A screen reader can still read it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct NoInput;

/// What a set of scripts may use in each frame between them, as a [`lanai::Quota`]. Clones are the same quota.
#[derive(Clone, Debug)]
pub struct SharedQuota(Arc<Allowance>);

#[derive(Debug)]
enum Allowance {
    Time(Duration),
    Steps(u64),
}

impl SharedQuota {
    /// So much time in each frame.
    pub fn new(time: Duration) -> Self {
        Self(Arc::new(Allowance::Time(time)))
    }

    /// So many steps in each frame, which are the same on any machine.
    pub fn of_steps(steps: u64) -> Self {
        Self(Arc::new(Allowance::Steps(steps)))
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether no script or system has a clone any more.
    pub(crate) fn is_alone(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    /// The quota itself, which cannot leave the main thread.
    pub(crate) fn start(&self) -> lanai::Quota {
        match *self.0 {
            Allowance::Time(time) => lanai::Quota::new(time),
            Allowance::Steps(steps) => lanai::Quota::of_steps(steps),
        }
    }
}
