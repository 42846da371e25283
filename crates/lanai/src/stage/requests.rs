//! What scripts and their nodes ask of the passes that follow layout.

use lanai_budget::{Exceeded, Held};
use lanai_scene::NodeId;

use super::{Handle, Instance, Stage};
use crate::element::Element;
use crate::props::{Event, PropId};

pub(super) const AUTOFOCUS: PropId = PropId::named("autofocus");

/// Each pass takes its own.
#[derive(Default)]
pub(crate) struct Requests {
    /// Nodes that were mounted with `autofocus`, or have gained it.
    pub(crate) autofocus: Vec<Handle>,
    /// Nodes that were mounted, and are [watched](Instance::is_watched).
    pub(crate) watched: Vec<Handle>,
    /// The id that `ui.focus` last named, or `Some(None)` if it named none.
    pub(crate) focus: Option<Option<String>>,
    pub(crate) scrolls: Vec<ScrollRequest>,
}

/// One call of `ui.scroll_to`.
pub(crate) struct ScrollRequest {
    pub(crate) id: String,
    pub(crate) offset: [Option<f64>; 2],
    /// Of the row to bring to the top, from 1.
    pub(crate) index: Option<f64>,
    pub(crate) _held: Held,
}

impl Stage {
    /// Has what is in a node ask for focus as it did when it was mounted, since it may have been hidden then.
    pub(crate) fn renew_autofocus(&mut self, top: NodeId) -> Result<(), Exceeded> {
        for node in self.scene.unhidden_descendants(Some(top)) {
            self.budget.charge(1)?;
            if self.instance(node).is_some_and(|it| it.flag(AUTOFOCUS)) {
                self.requests.autofocus.extend(self.handle(node));
            }
        }
        Ok(())
    }
}

impl Instance {
    /// Whether it must hear of what layout makes of it.
    pub(super) fn is_watched(&self) -> bool {
        self.element == Element::List || self.listens(Event::Resize) || self.listens(Event::Scroll)
    }
}
