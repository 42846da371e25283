//! What scripts and their nodes ask of the passes that follow layout.

use super::Handle;

/// Each pass takes its own.
#[derive(Default)]
pub(crate) struct Requests {
    /// Nodes that were mounted with `autofocus`, or have gained it.
    pub(crate) autofocus: Vec<Handle>,
    /// The id that `ui.focus` last named, or `Some(None)` if it named none.
    pub(crate) focus: Option<Option<String>>,
}
