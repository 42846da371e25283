//! Remembers the style that a table's fields made, so that the next table with equal fields is not read at all.
//! Most nodes come from a few lines of a script, whose props are the same each time.

use lanai_scene::{StyleRef, WeakStyle};
use mlua::StackValue;

use crate::element::Element;

/// A power of two. Fields that fall in a slot replace whatever was there, so the size is bounded.
const SLOTS: usize = 128;
/// Enough for a dozen props or more.
const MAX_WORDS: usize = 32;

#[derive(Clone, Default)]
struct Slot {
    element: Option<Element>,
    fields: Vec<u64>,
    style: WeakStyle,
}

pub(super) struct KnownStyles {
    slots: Box<[Slot; SLOTS]>,
    packed: [u64; MAX_WORDS],
    /// The slot and length of the fields that were last looked up in vain.
    missed: Option<(usize, usize)>,
}

impl Default for KnownStyles {
    fn default() -> Self {
        Self {
            slots: Box::new(std::array::from_fn(|_| Slot::default())),
            packed: [0; MAX_WORDS],
            missed: None,
        }
    }
}

impl KnownStyles {
    #[inline(always)]
    pub(super) fn look_up(&mut self, element: Element, table: &StackValue) -> Option<StyleRef> {
        self.missed = None;
        let fields = table.pack_fields(&mut self.packed)?;
        let hash = fields.iter().fold(element as u64, |hash, &word| hash.rotate_left(23) ^ word);
        let index =
            ((hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOTS.ilog2())) as usize;
        let slot = &self.slots[index];
        self.missed = Some((index, fields.len()));
        if slot.element == Some(element) && slot.fields == fields { slot.style.upgrade() } else { None }
    }

    /// Says that the fields which were last looked up make this style, and nothing else.
    pub(super) fn remember(&mut self, element: Element, style: &StyleRef) {
        if let Some((index, length)) = self.missed {
            let slot = &mut self.slots[index];
            (slot.element, slot.style) = (Some(element), style.downgrade());
            self.packed[..length].clone_into(&mut slot.fields);
        }
    }
}
