//! `mount_bench`'s constructors written straight on the binding, to show what each patch saves.

mod constructors;
mod node;

use mlua::chunk::Compiler;
use mlua::{Function, Lua, Result, Value};

use crate::MEMORY_LIMIT;
use node::Kind;

/// What the constructors are written on. From `Stock` to `Tagged`, each adds one patch to the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    /// `create_function`, `for_each` and `create_userdata`.
    Stock,
    /// `Table::for_each_borrowed`.
    Borrowed,
    /// `Lua::create_userdata_relaxed`.
    Relaxed,
    /// `Lua::create_borrowed_function`.
    Arguments,
    /// `Lua::set_atoms`.
    Atoms,
    /// `Lua::register_tag`.
    Tagged,
    /// C functions that do nothing: what the script's own tables, strings and calls cost.
    Floor,
}

impl Binding {
    /// Every one, slowest first.
    pub const ALL: [Self; 7] =
        [Self::Stock, Self::Borrowed, Self::Relaxed, Self::Arguments, Self::Atoms, Self::Tagged, Self::Floor];
}

/// A VM with the script compiled, and not yet run.
pub struct Loaded {
    script: Function,
    lua: Lua,
}

/// A VM with the tree that the script built. Dropping it is the teardown.
pub struct Built {
    _root: Value,
    _lua: Lua,
}

impl Loaded {
    /// Readies the script to make `rows` rows on `binding`.
    pub fn new(binding: Binding, rows: usize) -> Self {
        let lua = Lua::new();
        let script = load(&lua, binding, rows).expect("the script compiles");
        Self { script, lua }
    }

    /// Runs the script.
    pub fn build(self) -> Built {
        Built { _root: self.script.call(()).expect("the script runs"), _lua: self.lua }
    }
}

fn load(lua: &Lua, binding: Binding, rows: usize) -> Result<Function> {
    let ui = lua.create_table()?;
    let constructor = constructors::maker(lua, binding)?;
    for (name, kind) in [("row", Kind::Row), ("column", Kind::Column), ("text", Kind::Text)] {
        ui.set(name, constructor(kind)?)?;
    }
    lua.globals().set("ui", ui)?;
    lua.sandbox(true)?;
    lua.set_memory_limit(MEMORY_LIMIT)?;
    lua.load(lanai_workloads::MOUNT.sized(Some(rows)).script())
        .set_compiler(Compiler::new().set_optimization_level(1))
        .into_function()
}
