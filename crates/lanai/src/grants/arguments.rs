//! Copies a call's arguments into a Rust type: a tuple takes one each, and any other type takes the first.

use lanai_budget::Held;
use lanai_sandbox::{ErrorKind, Sandbox};
use mlua::{MultiValue, Value};
use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor, value};

pub(super) fn read<A: DeserializeOwned>(
    sandbox: &Sandbox,
    name: &str,
    mut given: MultiValue,
) -> mlua::Result<(A, Held)> {
    let mut length = None;
    A::deserialize(TupleProbe(&mut length)).ok();
    let value = match length {
        Some(length) => {
            // A nil would end the array.
            let next = |_| given.pop_front().filter(|value| !value.is_nil()).unwrap_or(Value::NULL);
            Value::Table(sandbox.lua().create_sequence_from((0..length).map(next))?)
        }
        None => given.pop_front().unwrap_or_default(),
    };
    sandbox.lease_value(value).map_err(|error| match error.kind() {
        ErrorKind::Limit(_) => error.into(),
        _ => {
            let cause = error.message().replace("deserialize error: ", "").replace("unit value", "nil");
            mlua::Error::runtime(format!("bad argument to the host's {name}: {cause}"))
        }
    })
}

/// Finds out whether a type is a tuple, and of what length, from what it asks a deserializer for.
struct TupleProbe<'a>(&'a mut Option<usize>);

impl<'de> Deserializer<'de> for TupleProbe<'_> {
    type Error = value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(value::Error::custom(""))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Self::Error> {
        *self.0 = Some(length);
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple_struct map struct enum identifier ignored_any
    }
}
