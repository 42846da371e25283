//! Places in tree order that outlast their nodes, so that Tab can go on from one that has been removed.

use std::cell::Cell;
use std::rc::{Rc, Weak};

use lanai_scene::NodeId;

use super::Stage;

#[derive(Clone, Copy)]
pub(crate) enum Spot {
    /// At a node, before all that is in it.
    Start(NodeId),
    /// After all that is in a node.
    End(NodeId),
}

/// The stage keeps it true for as long as anything holds it.
pub(crate) type Bookmark = Rc<Cell<Spot>>;
pub(super) type Bookmarks = Vec<Weak<Cell<Spot>>>;

impl Stage {
    pub(crate) fn bookmark(&mut self, node: NodeId) -> Bookmark {
        let bookmark = Rc::new(Cell::new(Spot::Start(node)));
        self.bookmarks.retain(|it| it.strong_count() > 0);
        self.bookmarks.push(Rc::downgrade(&bookmark));
        bookmark
    }

    /// Moves those that are in a node to just before it.
    pub(super) fn move_bookmarks_out_of(&self, top: NodeId) {
        for bookmark in self.bookmarks.iter().filter_map(Weak::upgrade) {
            let (Spot::Start(node) | Spot::End(node)) = bookmark.get();
            // A limit stays reached, so the next pass reports it.
            self.budget.charge(1).ok();
            if self.contains(top, node) {
                let parent = self.scene.parent(top).unwrap_or(self.root);
                bookmark.set(self.scene.previous_sibling(top).map_or(Spot::Start(parent), Spot::End));
            }
        }
    }
}
