//! The `ui` library of one VM. Constructors are Rust. Reactivity and controls are Luau (in `luau/`), where
//! the collector sees every edge and the budget covers every step; those modules load when first needed.

mod hints;
mod library;
mod modules;
mod natives;
mod trace;

use std::cell::{OnceCell, Ref, RefCell};
use std::rc::Rc;

use lanai_sandbox::Sandbox;
use lanai_scene::NodeId;
use lanai_scene::text::Fonts;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table};

pub use trace::Pass;
pub(crate) use trace::{Trace, Tracer};

use crate::Theme;
use crate::animation::Animations;
use crate::grants::Feeds;
use crate::node::Factory;
use crate::stage::{Stage, split_id};

pub(crate) struct Kernel {
    pub(crate) factory: Factory,
    pub(crate) fonts: Fonts,
    pub(crate) theme: RefCell<Theme>,
    pub(crate) stages: Stages,
    pub(crate) animations: Animations,
    pub(crate) feeds: Feeds,
    pub(crate) trace: Trace,
    modules: RefCell<Vec<(&'static str, mlua::Value)>>,
    /// Those that Rust has called. Looking one up by name would make garbage in the VM.
    functions: RefCell<Vec<([&'static str; 2], Function)>>,
    /// The `require` and the native functions that each module is given.
    links: OnceCell<(Function, Table)>,
}

/// The interfaces that are mounted in one VM. A host has one; a Luau test may have several.
#[derive(Default)]
pub(crate) struct Stages(RefCell<Vec<Option<Rc<RefCell<Stage>>>>>);

impl Stages {
    pub(crate) fn all(&self) -> Ref<'_, Vec<Option<Rc<RefCell<Stage>>>>> {
        self.0.borrow()
    }

    pub(crate) fn get(&self, number: usize) -> Option<Rc<RefCell<Stage>>> {
        self.0.borrow().get(number)?.clone()
    }

    pub(crate) fn remove(&self, stage: &Rc<RefCell<Stage>>) {
        for slot in self.0.borrow_mut().iter_mut() {
            slot.take_if(|it| Rc::ptr_eq(it, stage));
        }
    }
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
            stages: Stages::default(),
            animations: Animations::default(),
            feeds: Feeds::default(),
            modules: RefCell::default(),
            functions: RefCell::default(),
            links: OnceCell::new(),
        });
        sandbox.define("ui", library::create(sandbox.lua(), &kernel)?)?;
        Ok(kernel)
    }

    pub(crate) fn add_stage(&self) -> mlua::Result<Rc<RefCell<Stage>>> {
        // Handlers' keys have room for this many, within the integers that a Luau number holds exactly.
        const MAX_STAGES: usize = 1 << 15;
        let number = self.stages.all().iter().take_while(|slot| slot.is_some()).count();
        if number >= MAX_STAGES {
            return Err(mlua::Error::runtime("too many interfaces are mounted at once"));
        }
        let (styles, budget) = (self.factory.styles.clone(), self.factory.budget.clone());
        let stage =
            Stage::new(number as u16, self.fonts.clone(), styles, budget, self.theme.borrow().clone());
        let stage = Rc::new(RefCell::new(stage.map_err(mlua::Error::external)?));
        let mut stages = self.stages.0.borrow_mut();
        if number == stages.len() {
            stages.push(None);
        }
        stages[number] = Some(stage.clone());
        Ok(stage)
    }

    /// Works on the stage of the node that Luau knows as `id`. `work` must not run Luau code.
    fn with_node<T>(
        &self,
        id: f64,
        work: impl FnOnce(&mut Stage, NodeId) -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        let (number, node) = split_id(id);
        let stage = self
            .stages
            .get(number)
            .ok_or_else(|| mlua::Error::runtime("the interface is no longer mounted"))?;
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
