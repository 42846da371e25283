//! Values as a recording has them: CBOR within a byte string, so that they take no more memory until they are used.

pub(crate) use ciborium::Value as Cbor;
use ciborium_ll::{Decoder, Header};
use lanai_sandbox::Result;
use mlua::{Lua, Table, Value, Vector};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Bytes, FORMAT};
use crate::archive;

/// The tag of an array that is a Luau vector.
pub(crate) const VECTOR: u64 = 0x4c75_6176;
const DEPTH: usize = 100;
/// What one value is taken to cost once it is unpacked.
const VALUE_BYTES: usize = 64;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Packed(Bytes);

impl Packed {
    pub(crate) fn of(value: &impl Serialize) -> Self {
        Self(Bytes(archive::encode(value)))
    }

    /// About how much memory it takes unpacked.
    pub(crate) fn weight(&self) -> usize {
        let (mut rest, mut weight) = (&self.0.0[..], self.0.0.len());
        while let Ok(header) = Decoder::from(&mut rest).pull() {
            if let Header::Bytes(Some(length)) | Header::Text(Some(length)) = header {
                rest = rest.get(length..).unwrap_or_default();
            }
            weight = weight.saturating_add(VALUE_BYTES);
        }
        weight
    }

    /// Check its [weight](Self::weight) first.
    pub(crate) fn unpack<T: DeserializeOwned>(&self) -> Result<T> {
        FORMAT.decode(&self.0.0)
    }

    pub(crate) fn to_lua(&self, lua: &Lua) -> mlua::Result<Value> {
        to_lua(lua, &self.unpack()?)
    }
}

/// Copies a value that the host has just made. There is none if it is nested too deep.
pub(super) fn from_lua(value: &Value) -> mlua::Result<Option<Cbor>> {
    let mut is_too_deep = false;
    let copy = copy(value, 0, &mut is_too_deep)?;
    Ok((!is_too_deep).then_some(copy))
}

fn copy(value: &Value, depth: usize, is_too_deep: &mut bool) -> mlua::Result<Cbor> {
    Ok(match value {
        &Value::Boolean(flag) => Cbor::Bool(flag),
        &Value::Integer(number) => Cbor::from(number),
        &Value::Number(number) => Cbor::Float(number),
        Value::String(text) => match String::from_utf8(text.as_bytes().to_vec()) {
            Ok(text) => Cbor::Text(text),
            Err(error) => Cbor::Bytes(error.into_bytes()),
        },
        Value::Vector(it) => {
            let parts = [it.x(), it.y(), it.z()].map(|part| Cbor::Float(part.into()));
            Cbor::Tag(VECTOR, Box::new(Cbor::Array(parts.into())))
        }
        Value::Table(table) if depth < DEPTH => copy_table(table, depth + 1, is_too_deep)?,
        other => {
            *is_too_deep |= other.is_table();
            Cbor::Null
        }
    })
}

fn copy_table(table: &Table, depth: usize, is_too_deep: &mut bool) -> mlua::Result<Cbor> {
    let mut fields = Vec::new();
    table.for_each(|key: Value, value: Value| {
        fields.push((copy(&key, depth, is_too_deep)?, copy(&value, depth, is_too_deep)?));
        Ok(())
    })?;
    let length = table.raw_len();
    let index =
        |key: &Cbor| usize::try_from(key.as_integer()?).ok()?.checked_sub(1).filter(|&it| it < length);
    let Some(indices) = fields.iter().map(|(key, _)| index(key)).collect::<Option<Vec<_>>>() else {
        return Ok(Cbor::Map(fields));
    };
    let mut items = vec![Cbor::Null; length];
    indices.into_iter().zip(fields).for_each(|(index, (_, value))| items[index] = value);
    Ok(Cbor::Array(items))
}

pub(crate) fn to_lua(lua: &Lua, value: &Cbor) -> mlua::Result<Value> {
    Ok(match value {
        &Cbor::Bool(flag) => Value::Boolean(flag),
        &Cbor::Integer(number) => Value::Number(i128::from(number) as f64),
        &Cbor::Float(number) => Value::Number(number),
        Cbor::Text(text) => Value::String(lua.create_string(text)?),
        Cbor::Bytes(bytes) => Value::String(lua.create_string(bytes)?),
        Cbor::Tag(VECTOR, parts) => {
            let part = |at: usize| Some(parts.as_array()?.get(at)?.as_float()? as f32);
            let [x, y, z] = [0, 1, 2].map(|at| part(at).unwrap_or_default());
            Value::Vector(Vector::new(x, y, z))
        }
        Cbor::Array(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            items.iter().zip(1..).try_for_each(|(item, index)| table.raw_seti(index, to_lua(lua, item)?))?;
            Value::Table(table)
        }
        Cbor::Map(fields) => {
            let table = lua.create_table_with_capacity(0, fields.len())?;
            fields
                .iter()
                .try_for_each(|(key, value)| table.raw_set(to_lua(lua, key)?, to_lua(lua, value)?))?;
            Value::Table(table)
        }
        _ => Value::Nil,
    })
}
