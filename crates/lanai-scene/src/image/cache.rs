//! The images that a scene has made for drawing. Those that no display list holds are dropped, oldest first.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use lanai_budget::{Budget, Exceeded};
use rustc_hash::FxHashMap;

use super::{Image, Treatment, WeakImage};
use crate::Conic;

/// Images that are not in use may keep this share of the memory limit, and no more than these bytes and images.
const IDLE_SHARE: usize = 8;
const MAX_IDLE_BYTES: usize = 32 << 20;
const MAX_IDLE_IMAGES: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// The id of the source, and how many times it is halved.
    Variant(u64, Treatment, u32),
    /// With the length of a side.
    Conic(Conic, u32),
}

#[derive(Default)]
pub(crate) struct ImageCache(Rc<Table>);

#[derive(Debug)]
pub(super) struct WeakCache(Weak<Table>);

#[derive(Default)]
struct Table {
    images: RefCell<FxHashMap<Key, Cached>>,
    uses: Cell<u64>,
}

struct Cached {
    image: Image,
    source: Option<WeakImage>,
    last_use: u64,
}

impl WeakCache {
    pub(super) fn upgrade(&self) -> Option<ImageCache> {
        self.0.upgrade().map(ImageCache)
    }
}

impl ImageCache {
    pub(super) fn downgrade(&self) -> WeakCache {
        WeakCache(Rc::downgrade(&self.0))
    }

    pub(super) fn get(&self, key: &Key) -> Option<Image> {
        self.0.uses.update(|uses| uses + 1);
        let mut images = self.0.images.borrow_mut();
        let cached = images.get_mut(key)?;
        cached.last_use = self.0.uses.get();
        Some(cached.image.clone())
    }

    /// What is made is forgotten once its `source` is freed.
    pub(super) fn get_or_make(
        &self,
        key: Key,
        source: Option<&Image>,
        make: impl FnOnce() -> Result<Image, Exceeded>,
    ) -> Result<Image, Exceeded> {
        if let Some(image) = self.get(&key) {
            return Ok(image);
        }
        let image = make()?;
        let cached =
            Cached { image: image.clone(), source: source.map(WeakImage::new), last_use: self.0.uses.get() };
        self.0.images.borrow_mut().insert(key, cached);
        Ok(image)
    }

    /// Drops what can no longer be asked for, and what has long not been.
    pub(crate) fn trim(&self, budget: &Budget) -> Result<(), Exceeded> {
        let mut images = self.0.images.borrow_mut();
        if images.is_empty() {
            return Ok(());
        }
        images.retain(|_, cached| cached.source.as_ref().is_none_or(|source| source.upgrade().is_some()));
        let is_idle = |cached: &Cached| Rc::strong_count(&cached.image.0) == 1;
        let mut idle: Vec<_> =
            images.values().filter(|it| is_idle(it)).map(|it| (it.last_use, it.image.0.bytes)).collect();
        idle.sort_unstable_by(|a, b| b.cmp(a));

        // The latest is spared whatever its size: it may be an atlas, of which only parts are ever shown.
        let mut room =
            budget.memory_limit().map_or(MAX_IDLE_BYTES, |all| MAX_IDLE_BYTES.min(all / IDLE_SHARE));
        let first_dropped = idle.iter().enumerate().skip(1).find(|&(count, &(_, bytes))| {
            room = room.saturating_sub(bytes);
            room == 0 || count == MAX_IDLE_IMAGES
        });
        if let Some((_, &(stale, _))) = first_dropped {
            images.retain(|_, cached| cached.last_use > stale || !is_idle(cached));
        }
        let count = images.len();
        drop(images);
        budget.charge(count as u64 / 8)
    }
}
