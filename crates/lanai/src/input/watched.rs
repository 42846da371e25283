//! The nodes that hear of what layout and scrolling make of them.

use lanai_budget::Exceeded;

use super::Driver;
use crate::element::Element;
use crate::props::Event;
use crate::stage::Handle;

/// In order of mounting, each with what it was last told.
#[derive(Default)]
pub(crate) struct Watched {
    pub(crate) lists: Vec<Handle>,
    pub(crate) sizes: Vec<(Handle, Option<[f32; 2]>)>,
    pub(crate) offsets: Vec<(Handle, [f64; 2])>,
    /// The last whose `on_resize` changed anything.
    pub(crate) last_to_act: Option<Handle>,
}

impl Driver {
    /// Adds those that have been mounted, and drops those that have been removed.
    pub(crate) fn update_watched(&self) -> Result<(), Exceeded> {
        let (mut stage, watched) = (self.stage_mut(), &mut self.state().watched);
        for handle in std::mem::take(&mut stage.requests.watched) {
            let Some(instance) = stage.resolve(handle) else { continue };
            watched.lists.extend((instance.element == Element::List).then_some(handle));
            watched.sizes.extend(instance.listens(Event::Resize).then_some((handle, None)));
            watched.offsets.extend(instance.listens(Event::Scroll).then_some((handle, [0.0; 2])));
        }
        watched.lists.retain(|&it| stage.resolve(it).is_some());
        watched.sizes.retain(|&(it, _)| stage.resolve(it).is_some());
        watched.offsets.retain(|&(it, _)| stage.resolve(it).is_some());
        stage.budget.charge((watched.lists.len() + watched.sizes.len() + watched.offsets.len()) as u64)
    }
}
