//! What scripts and their nodes ask of the passes that follow layout.

use super::{Handle, Instance};
use crate::element::Element;

/// Each pass takes its own.
#[derive(Default)]
pub(crate) struct Requests {
    /// Nodes that were mounted with `autofocus`, or have gained it.
    pub(crate) autofocus: Vec<Handle>,
    /// Nodes that were mounted, and are [watched](Instance::is_watched).
    pub(crate) watched: Vec<Handle>,
    /// The id that `ui.focus` last named, or `Some(None)` if it named none.
    pub(crate) focus: Option<Option<String>>,
}

impl Instance {
    /// Whether it must hear of what layout makes of it.
    pub(super) fn is_watched(&self) -> bool {
        self.element == Element::List
    }
}
