//! The interface as a screen reader knows it, through AccessKit.

mod roles;
mod text_runs;
mod tree;

pub(crate) use tree::describe;

/// An id's bits from here up number the runs of an input's text.
const RUN_SHIFT: u32 = 48;
