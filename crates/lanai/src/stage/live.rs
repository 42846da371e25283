//! Which live props must run. `luau/live.luau` takes them one by one, oldest first, and brings back each one's
//! result and the states that it read.

use lanai_budget::{Budget, Exceeded};
use lanai_scene::NodeId;

use super::subscriptions::{Reader, Subscriptions};
use super::{Handle, Instance, Stage, ValueKey};

pub(super) struct Live {
    pub(super) subscriptions: Subscriptions,
    /// In no order. A slot is here at most once, so they are counted with the slots.
    stale: Vec<(Handle, u32)>,
    /// Those that are being run, the oldest last.
    round: Vec<(Handle, u32)>,
    running: Option<(Handle, u32)>,
    /// The states that it has read, after its first.
    reads: Vec<u64>,
}

impl Live {
    pub(super) fn new(budget: &Budget) -> Result<Self, Exceeded> {
        let (stale, round, running, reads) = Default::default();
        Ok(Self { subscriptions: Subscriptions::new(budget)?, stale, round, running, reads })
    }

    /// Has the slots of an instance from `first` on run for the first time.
    #[inline]
    pub(super) fn start(&mut self, node: NodeId, instance: &Instance, first: usize) {
        let handle = Handle { node, serial: instance.serial };
        self.stale.extend((first..instance.slots.len()).map(|slot| (handle, slot as u32)));
    }

    /// Sees to it that none of an instance's slots runs again.
    #[inline]
    pub(super) fn stop(&mut self, instance: &mut Instance) {
        for slot in &mut instance.slots {
            self.subscriptions.remove(&mut slot.reads);
            slot.is_stale = false;
        }
    }

    pub(super) fn shrink(&mut self) {
        self.subscriptions.shrink_if_empty();
    }
}

impl Stage {
    /// Says that a state has changed, and whether any prop reads it.
    pub(crate) fn wake_readers(&mut self, state: u64) -> Result<bool, Exceeded> {
        let mut count = 0;
        for Reader { node, slot } in self.live.subscriptions.readers(state) {
            mark_stale(&mut self.instances, &mut self.live.stale, node, slot);
            count += 1;
        }
        self.budget.charge(count).map(|()| count > 0)
    }

    pub(crate) fn wake(&mut self, node: NodeId, slot: u32) {
        mark_stale(&mut self.instances, &mut self.live.stale, node, slot);
    }

    /// Starts the run of the next stale prop, and says where its function is, and whether it is plain: Luau need
    /// then look for neither its observer nor an animation to follow.
    #[inline]
    pub(crate) fn next_prop(&mut self) -> Option<(ValueKey, bool)> {
        let live = &mut self.live;
        loop {
            let Some((handle, index)) = live.round.pop() else {
                if live.stale.is_empty() {
                    return None;
                }
                std::mem::swap(&mut live.stale, &mut live.round);
                live.round.sort_unstable_by_key(|&(handle, slot)| std::cmp::Reverse((handle.serial, slot)));
                continue;
            };
            if let Some(Some(instance)) = self.instances.get_mut(handle.node.index())
                && instance.serial == handle.serial
                && let slot = &mut instance.slots[index as usize]
                && std::mem::take(&mut slot.is_stale)
            {
                live.running = Some((handle, index));
                return Some((slot.function, std::mem::replace(&mut slot.is_plain, true)));
            }
        }
    }

    /// The node and slot of the prop that is running.
    #[inline]
    pub(crate) fn running_prop(&self) -> Option<(Handle, u32)> {
        self.live.running
    }

    /// Says that the running prop has an observer, and gives the place of its function.
    pub(crate) fn observe_prop(&mut self) -> Option<ValueKey> {
        let (handle, index) = self.live.running?;
        let slot = self.instance_mut(handle.node)?.slots.get_mut(index as usize)?;
        slot.is_plain = false;
        Some(slot.function)
    }

    /// Notes a state that the running prop has read, after its first.
    pub(crate) fn note_read(&mut self, state: u64) {
        let reads = &mut self.live.reads;
        if reads.len() == reads.capacity() {
            reads.sort_unstable();
            reads.dedup();
            reads.reserve(reads.len());
        }
        reads.push(state);
    }

    /// Ends the run of a prop, whether or not it gave a result, and says which that was.
    #[inline]
    pub(crate) fn finish_prop(
        &mut self,
        first_read: Option<u64>,
    ) -> Result<Option<(NodeId, usize)>, Exceeded> {
        let Live { subscriptions, running, reads, .. } = &mut self.live;
        let Some((Handle { node, serial }, slot)) = running.take() else { return Ok(None) };
        let instance = self.instances.get_mut(node.index()).and_then(|it| it.as_deref_mut());
        let Some(instance) = instance.filter(|it| it.serial == serial) else {
            reads.clear();
            return Ok(None);
        };
        let (reader, known) = (Reader { node, slot }, &mut instance.slots[slot as usize].reads);
        if reads.is_empty() {
            subscriptions.replace(reader, known, first_read.as_slice())?;
        } else {
            reads.extend(first_read);
            reads.sort_unstable();
            reads.dedup();
            self.budget.charge(reads.len() as u64)?;
            subscriptions.replace(reader, known, reads)?;
            reads.clear();
        }
        Ok(Some((node, slot as usize)))
    }
}

#[inline]
fn mark_stale(
    instances: &mut [Option<Box<Instance>>],
    stale: &mut Vec<(Handle, u32)>,
    node: NodeId,
    index: u32,
) {
    if let Some(Some(instance)) = instances.get_mut(node.index())
        && let Some(slot) = instance.slots.get_mut(index as usize)
        && !std::mem::replace(&mut slot.is_stale, true)
    {
        stale.push((Handle { node, serial: instance.serial }, index));
    }
}
