//! A Luau VM that no script can hang, crash or bloat. It knows nothing of UI.
//!
//! ```
//! let sandbox = lanai_sandbox::Sandbox::new()?;
//! sandbox.define_function("double", |_, n: f64| Ok(2.0 * n))?;
//! assert_eq!(sandbox.run::<f64>("answer.luau", "return double(21)")?, 42.0);
//! # Ok::<(), lanai_sandbox::Error>(())
//! ```
//!
//! Start from [`Sandbox`]. `docs/runtime.md` is the guide, and `docs/sandbox.md` states the limits.
#![forbid(unsafe_code)]

mod builder;
mod engine;
mod error;
mod globals;
mod limits;
mod log;
mod modules;
mod sandbox;
mod source;
mod tasks;
mod trusted;
mod values;

pub use builder::Builder;
pub use engine::Engine;
pub use error::{Error, ErrorKind, Frame, Result, printable};
pub use lanai_budget::{Budget, Exceeded, Held, Limit, Limits};
pub use limits::Guard;
pub use log::Level;
pub use mlua;
/// For `lanai check`, and not stable.
#[doc(hidden)]
pub use modules::parse_luaurc;
pub use modules::{FileResolver, Resolver, join_path};
pub use sandbox::Sandbox;
pub use source::source_text;
pub use tasks::{Reply, Run, Task};
pub use trusted::Trusted;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/runtime.md")]
struct Guide;
