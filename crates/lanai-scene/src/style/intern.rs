//! Shares one style among all the nodes with the same props, for as long as any of them lives.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::BuildHasher;
use std::rc::{Rc, Weak};

use hashbrown::HashTable;
use lanai_budget::{Budget, Exceeded, Held};
use rustc_hash::FxBuildHasher;

use super::{Prop, Style};

/// A style's own bytes, with its reference counts and a half-full table's slot.
const ENTRY_BYTES: usize = size_of::<Entry>() + 2 * size_of::<usize>() + 2 * size_of::<Slot>();

type Slot = (u64, Weak<Entry>);

/// The styles in use by one script. Clones share them.
#[derive(Clone)]
pub struct Styles(Rc<Table>);

struct Table {
    /// Never borrowed while a style may drop: holding bytes can run a collector, which drops styles.
    slots: RefCell<HashTable<Slot>>,
    budget: Budget,
}

/// A shared style. It is freed with its last reference.
#[derive(Clone)]
pub struct StyleRef(Rc<Entry>);

struct Entry {
    style: Style,
    /// Absent from a copy that one node has made its own.
    interned: Option<Interned>,
    /// Where the tree last found this style's text props resolved. Only a hint.
    text_hint: Cell<u32>,
    held: Held,
}

struct Interned {
    props: Box<[Prop]>,
    hash: u64,
    table: Rc<Table>,
}

impl Styles {
    /// An empty table whose styles count against `budget`.
    pub fn new(budget: Budget) -> Self {
        Self(Rc::new(Table { slots: RefCell::default(), budget }))
    }

    /// The style that these props make.
    #[inline]
    pub fn intern(&self, props: &[Prop]) -> Result<StyleRef, Exceeded> {
        let hash = FxBuildHasher.hash_one(props);
        let mut collisions = 0;
        for (_, entry) in self.0.slots.borrow().iter_hash(hash).filter(|slot| slot.0 == hash) {
            if let Some(entry) = entry.upgrade()
                && entry.interned.as_ref().is_some_and(|interned| *interned.props == *props)
            {
                return Ok(StyleRef(entry));
            }
            collisions += 1;
        }
        self.insert(props, hash, collisions)
    }

    #[inline(never)]
    fn insert(&self, props: &[Prop], hash: u64, collisions: u64) -> Result<StyleRef, Exceeded> {
        self.0.budget.charge(1 + collisions)?;
        let heap: usize = props.iter().map(Prop::heap_bytes).sum();
        let held = self.0.budget.lease(ENTRY_BYTES + size_of_val(props) + heap)?;
        let mut style = Style::default();
        for prop in props {
            style.apply(prop);
        }
        let interned = Some(Interned { props: props.into(), hash, table: self.0.clone() });
        let entry = Rc::new(Entry { style, interned, text_hint: Cell::new(0), held });
        self.0.slots.borrow_mut().insert_unique(hash, (hash, Rc::downgrade(&entry)), |slot| slot.0);
        Ok(StyleRef(entry))
    }

    /// How many distinct styles are alive.
    pub fn count(&self) -> usize {
        self.0.slots.borrow().len()
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        let Some(Interned { hash, table, .. }) = &self.interned else { return };
        let mut slots = table.slots.borrow_mut();
        if let Ok(slot) = slots.find_entry(*hash, |slot| std::ptr::eq(slot.1.as_ptr(), self)) {
            slot.remove();
        }
        if slots.capacity() > 8 * slots.len().max(32) {
            slots.shrink_to_fit(|slot| slot.0);
        }
    }
}

impl StyleRef {
    /// The props that the style was interned from. One that was changed in place has none.
    pub fn props(&self) -> &[Prop] {
        self.0.interned.as_ref().map_or(&[], |interned| &interned.props)
    }

    #[inline]
    pub(crate) fn get(&self) -> &Style {
        &self.0.style
    }

    #[inline]
    pub(crate) fn text_hint(&self) -> &Cell<u32> {
        &self.0.text_hint
    }
}

/// Whether two references are to the very same style.
impl PartialEq for StyleRef {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for StyleRef {}

impl fmt::Debug for StyleRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("StyleRef").field(&self.props()).finish()
    }
}

impl fmt::Debug for Styles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Styles").field("count", &self.count()).finish()
    }
}
