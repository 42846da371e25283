//! The `ui` library of one VM. Constructors are Rust. Reactivity and controls are Luau (in `luau/`), where
//! the collector sees every edge and the budget covers every step; those modules load when first needed.

mod extension;
mod getters;
mod hints;
mod library;
mod modules;
mod natives;
mod trace;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use lanai_sandbox::Sandbox;
use lanai_scene::NodeId;
use lanai_scene::text::Fonts;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table};

pub(crate) use extension::{Extension, Member, Module, luau_module};
pub(crate) use natives::{Natives, number};
pub use trace::Pass;
pub(crate) use trace::{Trace, Tracer};

use crate::animation::Animations;
use crate::node::Factory;
use crate::stage::{Stage, Stages, split_id};
use crate::theme::Theme;

pub(crate) struct Kernel {
    pub(crate) factory: Factory,
    pub(crate) fonts: Fonts,
    pub(crate) theme: RefCell<Theme>,
    pub(crate) stages: Stages,
    pub(crate) animations: Animations,
    pub(crate) trace: Trace,
    /// Whether keys are as on a Mac. A replay follows the machine that made the recording.
    pub(crate) is_mac: Cell<bool>,
    /// How many inputs have been begun, and whether the last is still being handled.
    pub(crate) inputs: Cell<(u32, bool)>,
    getters: getters::Getters,
    extensions: RefCell<Vec<&'static Extension>>,
    modules: RefCell<Vec<(&'static str, mlua::Value)>>,
    /// Those that Rust has called. Looking one up by name would make garbage in the VM.
    functions: RefCell<Vec<([&'static str; 2], Function)>>,
    /// The `require` and the native functions that each module is given.
    links: OnceCell<(Function, Table)>,
}

impl Kernel {
    /// Gives the sandbox its `ui` global.
    pub(crate) fn install(
        sandbox: &Sandbox,
        factory: Factory,
        fonts: Fonts,
        theme: Theme,
        trace: Trace,
    ) -> mlua::Result<Rc<Self>> {
        let kernel = Rc::new(Self {
            factory,
            fonts,
            trace,
            theme: RefCell::new(theme),
            is_mac: Cell::new(cfg!(target_os = "macos")),
            inputs: Cell::default(),
            stages: Stages::default(),
            animations: Animations::default(),
            getters: Default::default(),
            extensions: RefCell::default(),
            modules: RefCell::default(),
            functions: RefCell::default(),
            links: OnceCell::new(),
        });
        sandbox.define("ui", library::create(sandbox.lua(), &kernel)?)?;
        Ok(kernel)
    }

    pub(crate) fn add_stage(&self) -> mlua::Result<Rc<RefCell<Stage>>> {
        let (styles, budget) = (self.factory.styles.clone(), self.factory.budget.clone());
        self.stages
            .add(|number| Stage::new(number, self.fonts.clone(), styles, budget, self.theme.borrow().clone()))
    }

    /// Works on the stage of the node that Luau knows as `id`. `work` must not run Luau code.
    #[inline]
    pub(crate) fn with_node<T>(
        &self,
        id: f64,
        work: impl FnOnce(&mut Stage, NodeId) -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        let (number, node) = split_id(id);
        let stages = self.stages.all();
        let Some(Some(stage)) = stages.get(number) else {
            return Err(mlua::Error::runtime("the interface is no longer mounted"));
        };
        work(&mut stage.borrow_mut(), node)
    }

    /// Calls a function of one of the Luau modules.
    pub(crate) fn call<R: FromLuaMulti>(
        self: &Rc<Self>,
        lua: &Lua,
        module: &'static str,
        name: &'static str,
        args: impl IntoLuaMulti,
    ) -> mlua::Result<R> {
        self.function(lua, module, name)?.call(args)
    }
}
