//! Values that belong to no VM, so that they can be kept, queued, sent to another thread and written down.

use lanai_budget::{Budget, Held};
use lanai_sandbox::{Error, ErrorKind, Result};
use mlua::{ExternalResult, StackKind, StackValue};
use serde::Serialize;
pub(crate) use serde_value::Value as Plain;

use crate::wording::describe;

const DEPTH: usize = 32;
/// What one value is taken to cost, with its place in its table.
const VALUE_BYTES: usize = 64;
/// Up to here a number holds every integer.
const MAX_INTEGER: f64 = (1_u64 << 53) as f64;

/// A copy of one of the host's values.
pub(crate) fn of(value: &(impl Serialize + ?Sized)) -> Result<Plain> {
    serde_value::to_value(value).map_err(|error| Error::new(ErrorKind::Runtime, error.to_string()))
}

/// A copy of a script's value, which counts against it until the guard is dropped. `what` names it in errors.
pub(crate) fn read(value: &StackValue, what: &str, budget: &Budget) -> mlua::Result<(Plain, Held)> {
    let mut reader = Reader { what, budget, held: budget.lease(0).into_lua_err()?, bytes: 0 };
    Ok((reader.read(value, 0)?, reader.held))
}

/// About how much memory a value takes.
pub(crate) fn bytes(value: &Plain) -> usize {
    VALUE_BYTES
        + match value {
            Plain::String(text) => text.len(),
            Plain::Bytes(bytes) => bytes.len(),
            Plain::Seq(items) => items.iter().map(bytes).sum(),
            Plain::Map(fields) => fields.iter().map(|(key, value)| bytes(key) + bytes(value)).sum(),
            Plain::Option(Some(inner)) | Plain::Newtype(inner) => bytes(inner),
            _ => 0,
        }
}

struct Reader<'a> {
    what: &'a str,
    budget: &'a Budget,
    held: Held,
    bytes: usize,
}

impl Reader<'_> {
    fn read(&mut self, value: &StackValue, depth: usize) -> mlua::Result<Plain> {
        let length = value.as_bytes().map_or(0, <[u8]>::len);
        self.bytes += VALUE_BYTES + length;
        self.budget
            .charge(1 + length as u64 / 64)
            .and_then(|()| self.held.resize(self.bytes))
            .into_lua_err()?;
        let what = self.what;
        Ok(match value.kind() {
            StackKind::Nil => Plain::Unit,
            StackKind::Boolean(flag) => Plain::Bool(flag),
            // An integer suits the host's floats too, but not the other way round.
            StackKind::Number(it) if it.fract() == 0.0 && it.abs() <= MAX_INTEGER => Plain::I64(it as i64),
            StackKind::Number(number) => Plain::F64(number),
            StackKind::String(bytes) => str::from_utf8(bytes)
                .map_or_else(|_| Plain::Bytes(bytes.into()), |text| Plain::String(text.into())),
            StackKind::Table if depth == DEPTH => {
                return Err(mlua::Error::runtime(format!(
                    "{what} contains itself, or nests more than {DEPTH} deep"
                )));
            }
            StackKind::Table => self.table(value, depth + 1)?,
            _ => {
                let got = describe(value);
                return Err(mlua::Error::runtime(format!(
                    "{what} can have only booleans, numbers, strings and tables in it, not {got}"
                )));
            }
        })
    }

    fn table(&mut self, table: &StackValue, depth: usize) -> mlua::Result<Plain> {
        let mut fields = std::collections::BTreeMap::new();
        table.for_each_borrowed(|key, value| {
            fields.insert(self.read(key, depth)?, self.read(value, depth)?);
            Ok(())
        })?;
        let is_array = fields.keys().zip(1..).all(|(key, index)| *key == Plain::I64(index));
        Ok(if is_array { Plain::Seq(fields.into_values().collect()) } else { Plain::Map(fields) })
    }
}
