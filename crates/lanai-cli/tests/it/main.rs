//! The `lanai` binary, end to end.

mod exec;
mod support;
