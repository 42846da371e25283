//! The scene through its public API.

mod text;
mod tree;
