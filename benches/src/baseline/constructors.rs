//! One constructor for each [`Binding`].

use std::ffi::c_int;

use mlua::{Function, Lua, Result, StackKind, StackValue, Table, Tag, UserDataRef, Value, ffi};

use super::Binding;
use super::node::{Draft, Kind, Node, PROPS, prop_named, unexpected};

/// Readies `lua` for `binding`, and returns what makes the constructor of each kind of node.
pub(super) fn maker(lua: &Lua, binding: Binding) -> Result<impl Fn(Kind) -> Result<Function>> {
    if matches!(binding, Binding::Atoms | Binding::Tagged) {
        lua.set_atoms(PROPS)?;
    }
    let tag = lua.register_tag::<Node>("Node")?;
    Ok(move |kind| match binding {
        Binding::Stock => lua.create_function(move |lua, table: Table| {
            let mut draft = Draft::new(kind);
            read_owned(&mut draft, &table)?;
            lua.create_userdata(draft.finish())
        }),
        Binding::Borrowed => {
            lua.create_function(move |lua, table: Table| lua.create_userdata(from_table(kind, &table, tag)?))
        }
        Binding::Relaxed => lua.create_function(move |lua, table: Table| {
            lua.create_userdata_relaxed(from_table(kind, &table, tag)?)
        }),
        Binding::Arguments => lua.create_borrowed_function(move |lua, args| {
            lua.create_userdata_relaxed(from_stack::<false, false>(kind, &args.get(0), tag)?)
        }),
        Binding::Atoms => lua.create_borrowed_function(move |lua, args| {
            lua.create_userdata_relaxed(from_stack::<true, false>(kind, &args.get(0), tag)?)
        }),
        Binding::Tagged => lua.create_borrowed_function(move |_, args| {
            Ok(tag.wrap(from_stack::<true, true>(kind, &args.get(0), tag)?))
        }),
        // SAFETY: the function only pushes its result.
        Binding::Floor => unsafe { lua.create_c_function(do_nothing) },
    })
}

unsafe extern "C-unwind" fn do_nothing(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: a C function has room for its result. Returning the table instead would keep it alive.
    unsafe { ffi::lua_pushboolean(state, 1) };
    1
}

fn read_owned(draft: &mut Draft, table: &Table) -> Result<()> {
    table.for_each(|key: Value, value: Value| match (&key, &value) {
        (Value::String(name), Value::Integer(number)) => {
            draft.set_number(prop_named(&name.as_bytes()), *number as f64)
        }
        (Value::String(name), Value::Number(number)) => {
            draft.set_number(prop_named(&name.as_bytes()), *number)
        }
        (Value::String(name), Value::String(color)) => {
            draft.set_color(prop_named(&name.as_bytes()), &color.as_bytes())
        }
        (Value::Integer(_), Value::String(text)) => draft.add_text(&text.as_bytes()),
        (Value::Integer(_), Value::UserData(child)) => draft.add_child(&*child.borrow::<Node>()?),
        (Value::Integer(_), Value::Table(children)) => read_owned(draft, children),
        _ => Err(unexpected()),
    })
}

fn from_table(kind: Kind, table: &Table, tag: Tag<Node>) -> Result<Node> {
    let mut draft = Draft::new(kind);
    table.for_each_borrowed(|key, value| read_pair::<false, false>(&mut draft, key, value, tag))?;
    Ok(draft.finish())
}

fn from_stack<const ATOMS: bool, const TAGGED: bool>(
    kind: Kind,
    table: &StackValue,
    tag: Tag<Node>,
) -> Result<Node> {
    let mut draft = Draft::new(kind);
    read_borrowed::<ATOMS, TAGGED>(&mut draft, table, tag)?;
    Ok(draft.finish())
}

fn read_borrowed<const ATOMS: bool, const TAGGED: bool>(
    draft: &mut Draft,
    table: &StackValue,
    tag: Tag<Node>,
) -> Result<()> {
    table.for_each_borrowed(|key, value| read_pair::<ATOMS, TAGGED>(draft, key, value, tag))
}

#[inline(always)]
fn read_pair<const ATOMS: bool, const TAGGED: bool>(
    draft: &mut Draft,
    key: &StackValue,
    value: &StackValue,
    tag: Tag<Node>,
) -> Result<()> {
    let prop = |name| if ATOMS { key.atom() } else { prop_named(name) };
    match (key.kind(), value.kind()) {
        (StackKind::String(name), StackKind::Number(number)) => draft.set_number(prop(name), number),
        (StackKind::String(name), StackKind::String(color)) => draft.set_color(prop(name), color),
        (StackKind::Number(_), StackKind::String(text)) => draft.add_text(text),
        (StackKind::Number(_), StackKind::UserData) if TAGGED => {
            draft.add_child(value.as_tagged(tag).ok_or_else(unexpected)?)
        }
        (StackKind::Number(_), StackKind::UserData) => draft.add_child(&*value.get::<UserDataRef<Node>>()?),
        (StackKind::Number(_), StackKind::Table) => read_borrowed::<ATOMS, TAGGED>(draft, value, tag),
        _ => Err(unexpected()),
    }
}
