//! Reads tables with named fields, and arrays, refusing whatever else they hold.

use lanai_budget::Budget;
use mlua::{ExternalResult, StackKind, StackValue};

use super::help::one_of;
use crate::wording::{describe, did_you_mean};

/// What `read` makes of a value, if that is a table.
pub(crate) fn if_table<T>(
    value: &StackValue,
    read: impl FnOnce() -> mlua::Result<T>,
) -> mlua::Result<Option<T>> {
    (value.kind() == StackKind::Table).then(read).transpose()
}

/// Calls `read` for each field of `table`. A field that is not among `names` is an error.
pub(crate) fn fields(
    table: &StackValue,
    what: &str,
    names: &[&'static str],
    mut read: impl FnMut(&'static str, &StackValue) -> mlua::Result<()>,
) -> mlua::Result<()> {
    if table.kind() != StackKind::Table {
        return Err(mlua::Error::runtime(format!("{what} must be a table, not {}", describe(table))));
    }
    table.for_each_borrowed(|key, value| {
        match names.iter().find(|name| key.as_bytes() == Some(name.as_bytes())) {
            Some(name) => read(name, value),
            None => {
                let help = did_you_mean(key.as_bytes().unwrap_or_default(), names.iter().copied());
                let (key, names) = (describe(key), names.join(", "));
                Err(mlua::Error::runtime(format!("{what} has no field {key} (it has {names}){help}")))
            }
        }
    })
}

#[cold]
pub(crate) fn bad_field(what: &str, name: &str, expected: &str, value: &StackValue) -> mlua::Error {
    mlua::Error::runtime(format!("bad '{name}' in {what}: expected {expected}, got {}", describe(value)))
}

/// What the word in a field stands for.
pub(crate) fn word<T: Copy>(
    what: &str,
    name: &str,
    words: &[(&str, T)],
    value: &StackValue,
) -> mlua::Result<T> {
    let found = words.iter().find(|(word, _)| value.as_bytes() == Some(word.as_bytes()));
    found.map(|(_, meaning)| *meaning).ok_or_else(|| {
        bad_field(what, name, &one_of(&words.iter().map(|(word, _)| *word).collect::<Vec<_>>()), value)
    })
}

/// The entries of an array in index order, or `None` if it has other keys or `read` refuses one.
pub(crate) fn items<T>(
    array: &StackValue,
    what: &str,
    most: usize,
    budget: &Budget,
    mut read: impl FnMut(&StackValue) -> mlua::Result<Option<T>>,
) -> mlua::Result<Option<Vec<T>>> {
    let mut items = Some(Vec::new());
    array.for_each_borrowed(|key, value| {
        budget.charge(1).into_lua_err()?;
        let Some(list) = &mut items else { return Ok(()) };
        if list.len() == most {
            return Err(mlua::Error::runtime(format!("'{what}' can have at most {most} entries")));
        }
        match key.as_index().zip(read(value)?) {
            Some(item) => list.push(item),
            None => items = None,
        }
        Ok(())
    })?;
    Ok(items.map(|mut items| {
        items.sort_by_key(|(index, _)| *index);
        items.into_iter().map(|(_, item)| item).collect()
    }))
}
