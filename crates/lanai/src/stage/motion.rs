//! What the stage tells the pass that runs transitions, and what that pass asks of it.

use std::collections::BTreeMap;
use std::rc::Rc;

use lanai_budget::Exceeded;
use lanai_scene::{NodeId, StyleRef};
use rustc_hash::FxHashSet;

use super::{Handle, Instance, Stage};
use crate::props::{PropId, Setting, States, Tween};

const TRANSITION: PropId = PropId::named("transition");

#[derive(Default)]
pub(crate) struct Motion {
    /// The nodes with a transition or the like that have been mounted since the pass last ran.
    pub(crate) mounted: Vec<Handle>,
    /// Those that have been restyled since then, by their serials, each with the style that it had before.
    pub(crate) restyled: BTreeMap<u64, (Handle, StyleRef)>,
    /// Whether any node with `exit` was ever mounted.
    pub(super) has_exits: bool,
    /// The boxes at the top of what is leaving, and the groups that stay for them.
    pub(super) leaving: FxHashSet<NodeId>,
}

impl Instance {
    pub(crate) fn transition(&self) -> Option<&Rc<Tween>> {
        if let Setting::Transition(tween) = self.setting(TRANSITION)? { Some(tween) } else { None }
    }

    pub(crate) fn is_leaving(&self) -> bool {
        self.states.includes(States::LEAVING)
    }
}

impl Stage {
    /// Takes a node's `enter` props off it, and gives the style that it had with them.
    pub(crate) fn finish_entering(&mut self, node: NodeId) -> Result<Option<StyleRef>, Exceeded> {
        self.apply_style(node)?;
        let before = self.scene.style(node).cloned();
        if let Some(instance) = self.instance_mut(node) {
            instance.states = instance.states.with(States::ENTERING, false);
        }
        self.apply_style(node)?;
        self.refresh_content(node).map(|()| before)
    }

    /// Gives a node whose transition has ended the style that it shares with others again.
    pub(crate) fn finish_transition(&mut self, node: NodeId) -> Result<(), Exceeded> {
        self.apply_style(node)
    }
}
