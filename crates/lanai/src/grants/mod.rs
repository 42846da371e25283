//! `require("@host")`: the functions, data and events that the host grants. Storage is granted too.

mod arguments;
mod data;
mod events;
mod feeds;
mod functions;
mod inbox;
mod storage;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lanai_sandbox::Sandbox;
use mlua::Function;

pub use data::{Data, List};
pub use events::Events;
pub(crate) use feeds::{Feed, Feeds};
pub use functions::{HostError, Queue, Reply};
pub(crate) use inbox::{Inbox, MAX_EVENTS};
pub use storage::Storage;

use crate::journal::Kind;
use crate::kernel::Kernel;

pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// What is shared stays usable after a panic of the host's.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The VM that a grant is being made in.
pub(crate) struct Grantee<'a> {
    pub(crate) sandbox: &'a Sandbox,
    kernel: &'a Rc<Kernel>,
    feeds: &'a Feeds,
    inbox: &'a Arc<Inbox>,
    waker: Option<&'a Waker>,
}

type Grant = Rc<dyn Fn(&Grantee) -> mlua::Result<Function>>;

#[derive(Clone, Default)]
pub(crate) struct Grants {
    members: BTreeMap<String, (Kind, Grant)>,
    /// The Luau type and the doc comment of each member that has them.
    declarations: BTreeMap<String, (String, String)>,
    /// The same for the functions that the host expects a script to export.
    pub(crate) exports: BTreeMap<String, (String, String)>,
    pub(crate) storage: Option<Storage>,
}

impl Grants {
    pub(crate) fn install(
        &self,
        sandbox: &Sandbox,
        kernel: &Rc<Kernel>,
        inbox: &Arc<Inbox>,
        waker: Option<&Waker>,
    ) -> mlua::Result<Feeds> {
        kernel.extend(&[&feeds::EXTENSION, &events::EXTENSION, &storage::EXTENSION]);
        if let Some(storage) = &self.storage {
            sandbox.lua().set_app_data(storage.clone());
        }
        let feeds = Feeds::default();
        self.define_host(sandbox, kernel, &feeds, inbox, waker).map(|()| feeds)
    }

    pub(crate) fn define_host(
        &self,
        sandbox: &Sandbox,
        kernel: &Rc<Kernel>,
        feeds: &Feeds,
        inbox: &Arc<Inbox>,
        waker: Option<&Waker>,
    ) -> mlua::Result<()> {
        let module = sandbox.lua().create_table()?;
        for (name, (_, grant)) in &self.members {
            module.raw_set(&**name, grant(&Grantee { sandbox, kernel, feeds, inbox, waker })?)?;
        }
        module.set_readonly(true);
        Ok(sandbox.define_module("@host", module)?)
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = (String, Kind)> {
        self.members.iter().map(|(name, (kind, _))| (name.clone(), *kind))
    }

    pub(crate) fn grant(
        &mut self,
        name: &str,
        kind: Kind,
        grant: impl Fn(&Grantee) -> mlua::Result<Function> + 'static,
    ) {
        self.members.insert(name.to_owned(), (kind, Rc::new(grant)));
    }

    pub(crate) fn declare(&mut self, name: &str, luau_type: &str, doc: &str) {
        self.declarations.insert(name.to_owned(), (luau_type.to_owned(), doc.to_owned()));
    }

    /// Each member's name, type and doc comment.
    pub(crate) fn types(&self) -> BTreeMap<&str, (&str, &str)> {
        let type_of = |kind| match kind {
            Kind::Events => "(listener: (event: any) -> ...any) -> () -> ()",
            _ => "(...any) -> ...any",
        };
        let untyped = self.members.iter().map(|(name, (kind, _))| (&**name, (type_of(*kind), "")));
        untyped
            .chain(self.declarations.iter().map(|(name, (luau, doc))| (&**name, (&**luau, &**doc))))
            .collect()
    }
}
