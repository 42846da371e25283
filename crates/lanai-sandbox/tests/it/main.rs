//! The sandbox, through its public API.

mod errors;
mod globals;
mod limits;
mod modules;
mod runs;
mod support;
mod tasks;
mod trusted;
