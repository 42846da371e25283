//! The `lanai` binary, end to end.

mod check;
mod exec;
mod inspect;
mod manual;
mod render;
mod replay;
mod support;
mod test;
mod tools;
mod types;
#[cfg(target_os = "linux")]
mod window;
