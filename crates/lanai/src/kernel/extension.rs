//! How the modules above the kernel add to the `ui` library.

use std::rc::Rc;

use lanai_sandbox::Trusted;
use mlua::{Function, Lua};

use super::{Kernel, Natives};

/// Members of `ui`, and the Luau modules behind them. Nothing is made until a script needs it.
pub(crate) struct Extension {
    pub(crate) members: &'static [(&'static str, Member)],
    pub(crate) modules: &'static [&'static Module],
}

pub(crate) enum Member {
    /// The function of the same name in the Luau module with this path.
    Luau(&'static str),
    Rust(fn(&Lua, &Rc<Kernel>) -> mlua::Result<Function>),
}

/// A file in `luau/`.
pub(crate) struct Module {
    pub(crate) path: &'static str,
    pub(crate) chunk: Trusted,
    /// Makes natives for this module alone, which it gets as its third argument in place of the shared ones.
    pub(crate) natives: Option<fn(&Natives) -> mlua::Result<()>>,
}

/// A [`Module`] for a `static`. `require` is put in by hand, so that the files are ordinary modules to a type
/// checker.
macro_rules! luau_module {
    ($path:literal) => {
        $crate::kernel::luau_module!($path, None)
    };
    ($path:literal, $natives:expr) => {
        $crate::kernel::Module {
            path: $path,
            chunk: lanai_sandbox::Trusted::new(
                $path,
                concat!(
                    "local _, require = ... ",
                    include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/luau/", $path, ".luau"))
                ),
            ),
            natives: $natives,
        }
    };
}
pub(crate) use luau_module;

impl Kernel {
    /// Call it before any script runs.
    pub(crate) fn extend(&self, extensions: &[&'static Extension]) {
        self.extensions.borrow_mut().extend(extensions);
    }

    pub(super) fn added_members(&self) -> impl Iterator<Item = &'static (&'static str, Member)> + use<> {
        self.extensions.borrow().clone().into_iter().flat_map(|extension| extension.members)
    }

    pub(super) fn added_modules(&self) -> impl Iterator<Item = &'static Module> + use<> {
        self.extensions.borrow().clone().into_iter().flat_map(|extension| extension.modules).copied()
    }
}
