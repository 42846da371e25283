//! Which live props have read which states. Luau knows a state here by a number, and keeps nothing for a prop.

use lanai_budget::{Budget, Exceeded, Held};
use lanai_scene::NodeId;
use rustc_hash::FxHashMap;

/// The end of a list.
const NONE: u32 = u32::MAX;
/// A link, and its share of the map.
const LINK_BYTES: usize = size_of::<Link>() + 2 * size_of::<(u64, u32)>();

/// A slot of a mounted node.
#[derive(Clone, Copy)]
pub(super) struct Reader {
    pub(super) node: NodeId,
    pub(super) slot: u32,
}

/// The states that one reader has read, the last first.
#[derive(Clone, Copy)]
pub(super) struct Reads(u32);

impl Reads {
    pub(super) const NONE: Self = Self(NONE);
}

/// One reader's read of one state. It is in the list of each.
struct Link {
    state: u64,
    reader: Reader,
    newer: u32,
    older: u32,
    /// The reader's read before this one or, if the link is free, the next that is.
    earlier_read: u32,
}

pub(super) struct Subscriptions {
    links: Vec<Link>,
    free: u32,
    /// By state.
    newest: FxHashMap<u64, u32>,
    held: Held,
}

impl Subscriptions {
    pub(super) fn new(budget: &Budget) -> Result<Self, Exceeded> {
        Ok(Self { links: Vec::new(), free: NONE, newest: FxHashMap::default(), held: budget.lease(0)? })
    }

    pub(super) fn readers(&self, state: u64) -> impl Iterator<Item = Reader> {
        let link = |at: u32| self.links.get(at as usize);
        let newest = self.newest.get(&state).and_then(|&at| link(at));
        std::iter::successors(newest, move |newer| link(newer.older)).map(|link| link.reader)
    }

    pub(super) fn states(&self, reads: Reads) -> impl Iterator<Item = u64> {
        let link = |at: u32| self.links.get(at as usize);
        std::iter::successors(link(reads.0), move |later| link(later.earlier_read)).map(|link| link.state)
    }

    /// Makes `states` what a reader has read. Most runs read what the last one did.
    #[inline]
    pub(super) fn replace(
        &mut self,
        reader: Reader,
        reads: &mut Reads,
        states: &[u64],
    ) -> Result<(), Exceeded> {
        let mut at = reads.0;
        let is_same = states.iter().rev().all(|&state| {
            let link = self.links.get(at as usize).filter(|link| link.state == state);
            link.inspect(|link| at = link.earlier_read).is_some()
        });
        if is_same && at == NONE {
            return Ok(());
        }
        self.remove(reads);
        states.iter().try_for_each(|&state| self.add(reader, reads, state))
    }

    fn add(&mut self, reader: Reader, reads: &mut Reads, state: u64) -> Result<(), Exceeded> {
        if self.free == NONE {
            self.held.resize((self.links.len() + 1) * LINK_BYTES)?;
            self.free = self.links.len() as u32;
            self.links.push(Link { state, reader, newer: NONE, older: NONE, earlier_read: NONE });
        }
        let at = self.free;
        let older = self.newest.insert(state, at).unwrap_or(NONE);
        if let Some(older) = self.links.get_mut(older as usize) {
            older.newer = at;
        }
        let link =
            Link { state, reader, newer: NONE, older, earlier_read: std::mem::replace(&mut reads.0, at) };
        self.free = std::mem::replace(&mut self.links[at as usize], link).earlier_read;
        Ok(())
    }

    pub(super) fn remove(&mut self, reads: &mut Reads) {
        while let Some(link) = self.links.get_mut(reads.0 as usize) {
            let Link { state, newer, older, earlier_read, .. } = *link;
            link.earlier_read =
                std::mem::replace(&mut self.free, std::mem::replace(&mut reads.0, earlier_read));
            if let Some(older) = self.links.get_mut(older as usize) {
                older.newer = newer;
            }
            match self.links.get_mut(newer as usize) {
                Some(newer) => newer.older = older,
                None if older == NONE => drop(self.newest.remove(&state)),
                None => drop(self.newest.insert(state, older)),
            }
        }
    }

    /// Gives the memory back, if nothing is subscribed.
    pub(super) fn shrink_if_empty(&mut self) {
        if self.newest.is_empty() && !self.links.is_empty() {
            (self.links, self.free, self.newest) = (Vec::new(), NONE, FxHashMap::default());
            self.held.resize(0).ok();
        }
    }
}
