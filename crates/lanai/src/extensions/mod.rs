//! The members of `ui`, and the controls, that need input or layout.

mod environment;
mod focus;
mod fonts;
mod geometry;
mod lists;
mod lowercase;
pub(crate) mod outside;
mod selection;
mod shortcuts;

use mlua::{StackKind, StackValue};

use crate::kernel::Extension;

pub(crate) static EXTENSIONS: &[&Extension] = &[
    &environment::EXTENSION,
    &focus::EXTENSION,
    &fonts::EXTENSION,
    &geometry::EXTENSION,
    &lists::EXTENSION,
    &lowercase::EXTENSION,
    &outside::EXTENSION,
    &selection::EXTENSION,
    &shortcuts::EXTENSION,
];

/// The longest id that can be asked for.
const MAX_ID: usize = 4096;

/// An argument that is a node's id, or nil. `help` is the error for anything else.
fn read_id<'a>(given: &'a StackValue, help: &str) -> mlua::Result<Option<&'a str>> {
    match given.as_bytes().filter(|id| id.len() <= MAX_ID).and_then(|id| str::from_utf8(id).ok()) {
        None if given.kind() != StackKind::Nil => Err(mlua::Error::runtime(help)),
        id => Ok(id),
    }
}
