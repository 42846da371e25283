//! What mounting leaves for Luau to do, as an array of numbers that `luau/mount.luau` goes through.

use mlua::{Lua, Table};

use super::instance::Values;
use crate::node::Node;

/// A list that has grown past this many numbers is not kept for the next mount.
const KEPT_CAPACITY: usize = 1024;

#[derive(Clone, Copy)]
pub(super) enum Job {
    /// Calls a region's function.
    Fill,
    /// Hands a value to the next control's module, as the prop with this number.
    Give(usize),
    /// Calls the module of the element with this number.
    Control(usize),
    /// Keeps the palette of the node's context up to date.
    Theme,
}

#[derive(Default)]
pub(super) struct Jobs(Vec<f64>);

impl Jobs {
    /// `value` counts from the first of the node's values.
    #[inline]
    pub(super) fn push(&mut self, job: Job, id: f64, node: &Node, values: Values, value: u32) {
        let (kind, detail) = match job {
            Job::Fill => (1.0, 0),
            Job::Give(prop) => (2.0, prop),
            Job::Control(element) => (3.0, element),
            Job::Theme => (4.0, 0),
        };
        let (_, value, context) = values.key(node, value);
        self.0.extend([kind, id, detail as f64, value.into(), context.into()]);
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
        self.0.shrink_to(KEPT_CAPACITY);
    }

    pub(super) fn to_table(&self, lua: &Lua) -> mlua::Result<Option<Table>> {
        (!self.0.is_empty()).then(|| lua.create_number_sequence(&self.0)).transpose()
    }
}
