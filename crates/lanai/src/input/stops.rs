//! Finds the nodes that Tab and the arrow keys stop at, without walking the whole tree for each press.
//!
//! Where stops are dense the next one is found nearby. Where they are few, an index of them all is short, and
//! lasts until nodes are mounted or moved.

use std::rc::Rc;

use lanai_budget::{Exceeded, Held};
use lanai_scene::{NodeId, Rect};

use super::Driver;
use super::targets::is_inert;
use crate::stage::{Handle, Stage};

pub(super) struct Index {
    /// The stage's count of rearrangements when it was made.
    made_at: u64,
    /// Each node's place in tree order, by its index.
    places: Vec<u32>,
    /// In tree order. Some may since have been removed or disabled.
    stops: Vec<Handle>,
    scrolls: Vec<NodeId>,
    _held: Held,
}

impl Index {
    fn of(stage: &Stage) -> Result<Self, Exceeded> {
        let (mut places, mut stops, mut scrolls) = (Vec::new(), Vec::new(), Vec::new());
        for (place, node) in stage.scene.descendants(None).enumerate() {
            stage.budget.charge(1)?;
            places.resize(places.len().max(node.index() + 1), 0);
            places[node.index()] = place as u32;
            stops.extend(
                stage.handle(node).filter(|_| stage.instance(node).is_some_and(|it| it.is_tab_stop())),
            );
            scrolls.extend(stage.scene.scroll_state(node).map(|_| node));
        }
        let held = stage
            .budget
            .lease(size_of_val(&places[..]) + size_of_val(&stops[..]) + size_of_val(&scrolls[..]))?;
        Ok(Self { made_at: stage.rearrangements, places, stops, scrolls, _held: held })
    }

    pub(super) fn all(&self) -> &[Handle] {
        &self.stops
    }

    /// The stops before a node in tree order, and those after it.
    pub(super) fn around(&self, node: NodeId) -> (&[Handle], &[Handle]) {
        let place = |node: NodeId| self.places.get(node.index());
        let before = self.stops.partition_point(|stop| place(stop.node) < place(node));
        let after = self.stops.partition_point(|stop| place(stop.node) <= place(node));
        (&self.stops[..before], &self.stops[after..])
    }
}

/// Whether keys can move focus to a node now, staying `within` another.
pub(super) fn is_stop(stage: &Stage, handle: Handle, within: Option<NodeId>) -> bool {
    stage.resolve(handle).is_some_and(|it| it.is_tab_stop())
        && !is_inert(stage, handle.node)
        && within.is_none_or(|within| within != handle.node && stage.contains(within, handle.node))
}

/// The stops `within` a node whose boxes may meet an area of the viewport. Overlays are not looked in.
pub(super) fn stops_near(stage: &Stage, within: Option<NodeId>, area: Rect) -> Result<Vec<Handle>, Exceeded> {
    let (mut stops, mut pending) = (Vec::new(), Vec::new());
    let mut parent = within;
    loop {
        let start = pending.len();
        stage.scene.child_boxes_near(parent, area, &mut pending);
        pending[start..].reverse();
        let Some(node) = pending.pop() else { return Ok(stops) };
        stage.budget.charge(1)?;
        stops.extend(stage.handle(node).filter(|&handle| is_stop(stage, handle, None)));
        parent = Some(node);
    }
}

impl Driver {
    pub(super) fn index(&self) -> Result<Rc<Index>, Exceeded> {
        let (stage, known) = (self.stage(), &mut self.state().stops);
        known.take_if(|index| index.made_at != stage.rearrangements);
        match known {
            Some(index) => Ok(index.clone()),
            None => Ok(known.insert(Rc::new(Index::of(&stage)?)).clone()),
        }
    }

    pub(super) fn first_scroll(&self, within: Option<NodeId>) -> Result<Option<NodeId>, Exceeded> {
        let (index, stage) = (self.index()?, self.stage());
        for &node in &index.scrolls {
            stage.budget.charge(1)?;
            if stage.scene.scroll_state(node).is_some()
                && !stage.scene.is_hidden(node)
                && !stage.is_leaving(node)
                && within.is_none_or(|it| stage.contains(it, node))
            {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }
}
