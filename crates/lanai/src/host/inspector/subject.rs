//! The inspected interface, as the panel's script reaches it.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;

use super::Log;
use super::timings::{Sample, Timings};
use crate::input::Driver;
use crate::kernel::{Extension, Module, Natives, luau_module};

/// What runs in the inspected VM.
pub(crate) static EXTENSION: Extension = Extension { members: &[], modules: &[&INSPECTING, &SPELLING] };
static INSPECTING: Module = luau_module!("inspecting", Some(add_natives));
static SPELLING: Module = luau_module!("spelling");

fn add_natives(natives: &Natives) -> mlua::Result<()> {
    natives.add("caller", |kernel, lua, _| {
        let places = &kernel.factory.places;
        Ok(places.site(lua).and_then(|site| places.of_site(lua, site)).map(|place| place.to_string()))
    })
}

pub(super) struct Subject {
    /// A reload replaces it.
    pub(super) driver: RefCell<Rc<Driver>>,
    pub(super) log: Rc<Log>,
    pub(super) timings: Rc<RefCell<Timings>>,
    /// What must wait until the panel's script has returned.
    pub(super) requests: RefCell<Vec<Request>>,
}

pub(super) enum Request {
    Run(String),
    /// Writes the value of an expression to the named state with this number.
    Write(u64, String),
    Close,
}

#[derive(Serialize)]
pub(super) struct Frames {
    samples: Vec<Sample>,
    nodes: usize,
    memory: usize,
}

impl Subject {
    /// Looks at the script, even one that is stopped. It is under the script's limits, since the script decides
    /// how much there is to see, but reaching one gives nothing and stops nothing.
    pub(super) fn look<T: Default>(&self, read: impl FnOnce(&Driver) -> mlua::Result<T>) -> T {
        let driver = self.driver.borrow();
        driver.sandbox.enter(|_| read(&driver)).unwrap_or_default()
    }

    pub(super) fn ask(&self, request: Request) {
        self.requests.borrow_mut().push(request);
    }

    pub(super) fn frames(&self) -> Frames {
        let (driver, samples) = (self.driver.borrow(), self.timings.borrow().samples());
        let nodes = driver.stage().scene.node_count();
        Frames { samples, nodes, memory: driver.sandbox.memory_used() }
    }
}
