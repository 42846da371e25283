//! The retained tree: how nodes are stored, added, changed and walked.

mod content;
mod hiding;
mod node;
mod nodes;
mod restyle;
mod structure;
mod walk;

pub use content::{Content, Custom, Side, Span, Text};
pub use node::NodeId;
pub(crate) use node::{Flags, Node};
pub(crate) use nodes::{Cursor, Nodes};
