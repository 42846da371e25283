//! Bevy's clipboard, which interfaces have while they handle input.

use std::cell::RefCell;
use std::rc::Rc;

use bevy::clipboard::Clipboard;
use bevy::prelude::*;

#[derive(Clone, Default)]
pub(crate) struct LentClipboard(Rc<RefCell<Option<Clipboard>>>);

impl LentClipboard {
    pub(crate) fn lend<T>(&self, world: &mut World, work: impl FnOnce() -> T) -> T {
        self.0.replace(world.remove_resource());
        let outcome = work();
        if let Some(clipboard) = self.0.take() {
            world.insert_resource(clipboard);
        }
        outcome
    }
}

impl lanai::Clipboard for LentClipboard {
    fn get(&mut self) -> Option<String> {
        self.0.borrow_mut().as_mut()?.fetch_text().poll_result()?.ok()
    }

    fn set(&mut self, text: &str) {
        if let Some(Err(error)) = self.0.borrow_mut().as_mut().map(|clipboard| clipboard.set_text(text)) {
            warn!("cannot copy: {error}");
        }
    }
}
