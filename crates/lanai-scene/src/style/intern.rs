//! Shares one style among all the nodes with the same props, for as long as any of them lives.

use std::cell::RefCell;
use std::fmt;
use std::hash::BuildHasher;
use std::rc::{Rc, Weak};

use hashbrown::HashTable;
use lanai_budget::{Budget, Exceeded, Held};
use rustc_hash::FxBuildHasher;

use super::inherited::LastInherited;
use super::{Change, Inherited, Prop, Style};

/// A style's own bytes, with its reference counts and a half-full table's bucket.
const SHARED_BYTES: usize = size_of::<Shared>() + 2 * size_of::<usize>() + 2 * size_of::<Bucket>();

type Bucket = (u64, Weak<Shared>);

/// The styles in use by one script. Clones share them.
#[derive(Clone)]
pub struct Styles(Rc<Table>);

struct Table {
    /// Never borrowed while a style may drop: holding bytes can run a collector, which drops styles.
    buckets: RefCell<HashTable<Bucket>>,
    budget: Budget,
}

/// A shared style. It is freed with its last reference.
#[derive(Clone)]
pub struct StyleRef(Rc<Shared>);

/// Finds a style again, for as long as something else keeps it.
#[derive(Clone, Debug, Default)]
pub struct WeakStyle(Weak<Shared>);

impl WeakStyle {
    /// The style, unless it has been freed.
    #[inline]
    pub fn upgrade(&self) -> Option<StyleRef> {
        self.0.upgrade().map(StyleRef)
    }
}

#[derive(Default)]
struct Shared {
    style: Style,
    /// Absent from a copy that one node has made its own.
    interned: Option<Interned>,
    last_inherited: RefCell<LastInherited>,
    held: Option<Held>,
}

struct Interned {
    props: Box<[Prop]>,
    hash: u64,
    table: Rc<Table>,
}

impl Styles {
    /// An empty table whose styles count against `budget`.
    pub fn new(budget: Budget) -> Self {
        Self(Rc::new(Table { buckets: RefCell::default(), budget }))
    }

    /// The style that these props make.
    #[inline]
    pub fn intern(&self, props: &[Prop]) -> Result<StyleRef, Exceeded> {
        let hash = FxBuildHasher.hash_one(props);
        let mut collisions = 0;
        for (_, shared) in self.0.buckets.borrow().iter_hash(hash).filter(|bucket| bucket.0 == hash) {
            if let Some(shared) = shared.upgrade()
                && shared.interned.as_ref().is_some_and(|interned| *interned.props == *props)
            {
                return Ok(StyleRef(shared));
            }
            collisions += 1;
        }
        self.insert(props, hash, collisions)
    }

    #[inline(never)]
    fn insert(&self, props: &[Prop], hash: u64, collisions: u64) -> Result<StyleRef, Exceeded> {
        self.0.budget.charge(1 + collisions)?;
        let heap: usize = props.iter().map(Prop::heap_bytes).sum();
        let held = self.0.budget.lease(SHARED_BYTES + size_of_val(props) + heap)?;
        let mut style = Style::default();
        for prop in props {
            style.apply(prop);
        }
        let interned = Some(Interned { props: props.into(), hash, table: self.0.clone() });
        let shared =
            Rc::new(Shared { style, interned, last_inherited: RefCell::default(), held: Some(held) });
        self.0.buckets.borrow_mut().insert_unique(hash, (hash, Rc::downgrade(&shared)), |bucket| bucket.0);
        Ok(StyleRef(shared))
    }

    /// How many distinct styles are alive.
    pub fn count(&self) -> usize {
        self.0.buckets.borrow().len()
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        let Some(Interned { hash, table, .. }) = &self.interned else { return };
        let mut buckets = table.buckets.borrow_mut();
        if let Ok(bucket) = buckets.find_entry(*hash, |bucket| std::ptr::eq(bucket.1.as_ptr(), self)) {
            bucket.remove();
        }
        if buckets.capacity() > 8 * buckets.len().max(32) {
            buckets.shrink_to_fit(|bucket| bucket.0);
        }
    }
}

impl StyleRef {
    /// The props that the style was interned from. One that was changed in place has none.
    pub fn props(&self) -> &[Prop] {
        self.0.interned.as_ref().map_or(&[], |interned| &interned.props)
    }

    /// A reference that does not keep the style.
    pub fn downgrade(&self) -> WeakStyle {
        WeakStyle(Rc::downgrade(&self.0))
    }

    #[inline]
    pub(crate) fn get(&self) -> &Style {
        &self.0.style
    }

    /// A style with no props, which belongs to no script.
    pub(crate) fn blank() -> Self {
        Self(Rc::default())
    }

    /// Sets a number or a colour of the look, unless the style is shared. Says whether it has.
    #[inline(always)]
    pub(crate) fn apply_in_place(&mut self, prop: &Prop) -> bool {
        Rc::get_mut(&mut self.0).is_some_and(|shared| shared.style.apply_value(prop))
    }

    /// Sets any prop, on a copy of the style unless no one shares it. On failure nothing changes.
    pub(crate) fn apply(&mut self, prop: &Prop, budget: &Budget) -> Result<Change, Exceeded> {
        if let (Prop::Color(_), Some(own)) = (prop, Rc::get_mut(&mut self.0)) {
            own.last_inherited = RefCell::default();
            return Ok(own.style.apply(prop));
        }
        let mut style = self.0.style.clone();
        let change = style.apply(prop);
        let bytes = SHARED_BYTES + style.heap_bytes();
        if let Some(Shared { style: own, last_inherited, held: Some(held), .. }) = Rc::get_mut(&mut self.0) {
            held.resize(bytes)?;
            (*own, *last_inherited) = (style, RefCell::default());
        } else {
            let held = Some(budget.lease(bytes)?);
            self.0 = Rc::new(Shared { style, interned: None, last_inherited: RefCell::default(), held });
        }
        Ok(change)
    }

    /// The text style of a node with this style, whose parent's is `from`.
    #[inline(always)]
    pub(crate) fn inherit(&self, from: &Rc<Inherited>, budget: &Budget) -> Result<Rc<Inherited>, Exceeded> {
        if !self.0.style.text.is_set {
            return Ok(from.clone());
        }
        if let Some(known) = self.0.last_inherited.borrow().get(from) {
            return Ok(known);
        }
        let (last, result) = LastInherited::resolve(&self.0.style.text, from, budget)?;
        self.0.last_inherited.replace(last);
        Ok(result)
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
