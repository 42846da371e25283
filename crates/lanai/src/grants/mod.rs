//! `require("@host")`: the functions and data that the host grants.

mod arguments;
mod data;
mod feeds;
mod functions;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use lanai_sandbox::Sandbox;
use mlua::Function;

pub use data::{Data, List};
pub(crate) use feeds::Feeds;
pub use functions::{HostError, Queue, Reply};

use crate::kernel::Kernel;

pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// The VM that a grant is being made in.
struct Grantee<'a> {
    sandbox: &'a Sandbox,
    kernel: &'a Rc<Kernel>,
    feeds: &'a Feeds,
    waker: Option<&'a Waker>,
}

type Grant = Rc<dyn Fn(&Grantee) -> mlua::Result<Function>>;

#[derive(Clone, Default)]
pub(crate) struct Grants {
    members: BTreeMap<String, Grant>,
    /// The Luau type and the doc comment of each member that has them.
    declarations: BTreeMap<String, (String, String)>,
}

impl Grants {
    pub(crate) fn install(
        &self,
        sandbox: &Sandbox,
        kernel: &Rc<Kernel>,
        waker: Option<&Waker>,
    ) -> mlua::Result<Feeds> {
        kernel.extend(&[&feeds::EXTENSION]);
        let feeds = Feeds::default();
        let module = sandbox.lua().create_table()?;
        for (name, grant) in &self.members {
            module.raw_set(&**name, grant(&Grantee { sandbox, kernel, feeds: &feeds, waker })?)?;
        }
        module.set_readonly(true);
        sandbox.define_module("@host", module)?;
        Ok(feeds)
    }

    fn grant(&mut self, name: &str, grant: impl Fn(&Grantee) -> mlua::Result<Function> + 'static) {
        self.members.insert(name.to_owned(), Rc::new(grant));
    }

    pub(crate) fn declare(&mut self, name: &str, luau_type: &str, doc: &str) {
        self.declarations.insert(name.to_owned(), (luau_type.to_owned(), doc.to_owned()));
    }

    /// Each member's name, type and doc comment.
    pub(crate) fn types(&self) -> BTreeMap<&str, (&str, &str)> {
        let untyped = self.members.keys().map(|name| (&**name, ("(...any) -> ...any", "")));
        untyped
            .chain(self.declarations.iter().map(|(name, (luau, doc))| (&**name, (&**luau, &**doc))))
            .collect()
    }
}
