//! Passes serde values in and out.

use std::ffi::c_void;

use lanai_budget::{Budget, Held};
use mlua::{ExternalResult, LuaSerdeExt, Value, serde as bridge};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Result, Sandbox};

const DEPTH: usize = 64;
/// What one value is taken to cost in the host's type.
const VALUE_BYTES: usize = 64;

impl Sandbox {
    /// Copies a Rust value into the VM, as plain tables. `None` and `()` become `nil`.
    pub fn to_value(&self, value: &(impl Serialize + ?Sized)) -> Result<Value> {
        let options = bridge::SerializeOptions::new()
            .set_array_metatable(false)
            .serialize_none_to_null(false)
            .serialize_unit_to_null(false);
        self.enter(|lua| lua.to_value_with(value, options))
    }

    /// Copies a script's value out, as an entry. A table that contains itself, or is nested more than 64
    /// deep, is an error, and the copy must fit in the memory limit.
    pub fn from_value<T: DeserializeOwned>(&self, value: Value) -> Result<T> {
        self.lease_value(value).map(|(copy, _)| copy)
    }

    /// Like [`from_value`](Self::from_value). The copy counts against the script until the guard is dropped.
    pub fn lease_value<T: DeserializeOwned>(&self, value: Value) -> Result<(T, Held)> {
        self.enter(|lua| {
            let budget = self.budget();
            let mut survey =
                Survey { budget, held: budget.lease(0).into_lua_err()?, bytes: 0, path: Vec::new() };
            survey.visit(&value)?;
            let copy =
                lua.from_value_with(value, bridge::DeserializeOptions::new().detect_mixed_tables(true))?;
            Ok((copy, survey.held))
        })
    }
}

/// Pays for a copy before serde, which cannot be interrupted, makes it. A few shared tables or one shared
/// string can stand for a copy of any size.
struct Survey<'a> {
    budget: &'a Budget,
    held: Held,
    bytes: usize,
    path: Vec<*const c_void>,
}

impl Survey<'_> {
    fn visit(&mut self, value: &Value) -> mlua::Result<()> {
        let bytes = match value {
            Value::String(text) => text.as_bytes().len(),
            Value::Buffer(buffer) => buffer.len(),
            // The holes in an array are copied too.
            Value::Table(table) => table.raw_len() * size_of::<Value>(),
            _ => 0,
        };
        self.bytes = self.bytes.saturating_add(VALUE_BYTES + bytes);
        self.budget
            .charge(1 + bytes as u64 / 64)
            .and_then(|()| self.held.resize(self.bytes))
            .into_lua_err()?;

        let Value::Table(table) = value else { return Ok(()) };
        if self.path.contains(&table.to_pointer()) {
            return Err(mlua::Error::runtime("cannot copy a table that contains itself"));
        }
        if self.path.len() == DEPTH {
            return Err(mlua::Error::runtime(format!("cannot copy tables nested more than {DEPTH} deep")));
        }
        self.path.push(table.to_pointer());
        table.for_each(|key: Value, value: Value| self.visit(&key).and_then(|()| self.visit(&value)))?;
        self.path.pop();
        Ok(())
    }
}
