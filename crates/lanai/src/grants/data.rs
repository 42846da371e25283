//! The host's side of live data: values that Rust changes and scripts read.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use super::Waker;

/// A reader that is further behind than this copies the whole list again.
const LOGGED_CHANGES: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Set(usize),
    Insert(usize),
    Remove(usize),
}

#[derive(Debug, Default)]
pub(super) struct Versioned<T> {
    pub(super) value: T,
    pub(super) version: u64,
    /// The latest changes, one for each version.
    log: VecDeque<Change>,
    wakers: Vec<Weak<dyn Fn() + Send + Sync>>,
}

impl<T> Versioned<T> {
    /// What has happened since a version, unless that is too much to tell.
    pub(super) fn changes_since(&self, version: u64) -> Option<impl Iterator<Item = Change>> {
        let first = (self.log.len() as u64).checked_sub(self.version - version)?;
        Some(self.log.range(first as usize..).copied())
    }
}

/// A value that Rust changes and scripts read, once it is [granted](crate::Builder::data). Clones are
/// handles to the same value, and can be used on any thread.
#[derive(Debug, Default)]
pub struct Data<T>(Arc<Mutex<Versioned<T>>>);

impl<T> Data<T> {
    /// Starts with this value.
    pub fn new(value: T) -> Self {
        Self(Arc::new(Mutex::new(Versioned { value, version: 0, log: VecDeque::new(), wakers: Vec::new() })))
    }

    /// Replaces the value.
    pub fn set(&self, value: T) {
        self.update(|old| *old = value);
    }

    /// Changes the value in place.
    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        self.write(|value| (change(value), None))
    }

    /// Looks at the value.
    pub fn read<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        read(&self.lock().value)
    }

    /// `change` says what it did to a list, unless it may have done anything.
    fn write<R>(&self, change: impl FnOnce(&mut T) -> (R, Option<Change>)) -> R {
        let mut data = self.lock();
        let (result, change) = change(&mut data.value);
        data.version += 1;
        match change {
            Some(change) => data.log.push_back(change),
            None => data.log.clear(),
        }
        if data.log.len() > LOGGED_CHANGES {
            data.log.pop_front();
        }
        let wakers: Vec<_> = data.wakers.iter().filter_map(Weak::upgrade).collect();
        drop(data);
        wakers.iter().for_each(|wake| wake());
        result
    }

    pub(super) fn wake_on_change(&self, waker: &Waker) {
        let (wakers, waker) = (&mut self.lock().wakers, Arc::downgrade(waker));
        wakers.retain(|known| known.strong_count() > 0 && !known.ptr_eq(&waker));
        wakers.push(waker);
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Versioned<T>> {
        super::lock(&self.0)
    }
}

impl<T> Clone for Data<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Like [`Data`], for a list. Changing one item copies only that item, and updates only what reads it.
///
/// As with a `Vec`, an index that is out of range panics.
#[derive(Debug)]
pub struct List<T>(pub(super) Data<Vec<T>>);

impl<T> List<T> {
    /// Starts with these items.
    pub fn new(items: Vec<T>) -> Self {
        Self(Data::new(items))
    }

    /// Replaces every item.
    pub fn replace(&self, items: Vec<T>) {
        self.0.set(items);
    }

    /// Changes one item in place.
    pub fn update<R>(&self, index: usize, change: impl FnOnce(&mut T) -> R) -> R {
        self.0.write(|items| (change(&mut items[index]), Some(Change::Set(index))))
    }

    /// Adds an item at the end.
    pub fn push(&self, item: T) {
        self.0.write(|items| (items.push(item), Some(Change::Insert(items.len() - 1))));
    }

    /// Adds an item before the one at `index`.
    pub fn insert(&self, index: usize, item: T) {
        self.0.write(|items| (items.insert(index, item), Some(Change::Insert(index))));
    }

    /// Takes an item out.
    pub fn remove(&self, index: usize) -> T {
        self.0.write(|items| (items.remove(index), Some(Change::Remove(index))))
    }

    /// Looks at the items.
    pub fn read<R>(&self, read: impl FnOnce(&[T]) -> R) -> R {
        self.0.read(|items| read(items))
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
