//! Finds the template that a table's shape made before, so that its fields are not read again.

use std::rc::{Rc, Weak};

use super::Template;
use crate::element::Element;

/// A power of two. A template replaces whatever was in its place, so the size is bounded.
const PLACES: usize = 256;

/// All that decides a template.
#[derive(Clone, Copy)]
pub(super) struct Key<'a> {
    /// The element, and whether the table is one that a live prop gave.
    pub(super) kind: u64,
    /// The call site, if the template records it.
    pub(super) site: u64,
    /// Which of the lent values are the theme's tokens, and which tokens.
    pub(super) tokens: u64,
    pub(super) words: &'a [u64],
}

impl<'a> Key<'a> {
    /// Of a table that lends nothing, from no call site.
    #[inline(always)]
    pub(super) fn new(element: Element, is_live: bool, words: &'a [u64]) -> Self {
        Self { kind: (element as u64) << 1 | u64::from(is_live), site: 0, tokens: 0, words }
    }

    /// The first of the two places that it may have, so that two busy call sites do not evict each other.
    #[inline(always)]
    fn place(&self) -> usize {
        let start = self.kind ^ self.site.rotate_left(8) ^ self.tokens.rotate_left(40);
        let hash = self.words.iter().fold(start, |hash, &word| hash.rotate_left(23) ^ word);
        ((hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - PLACES.ilog2())) as usize
            & !1
    }

    #[inline(always)]
    fn is(&self, stored: &[u64]) -> bool {
        matches!(stored, [kind, site, tokens, words @ ..]
            if (kind ^ self.kind) | (site ^ self.site) | (tokens ^ self.tokens) == 0 && words == self.words)
    }

    pub(super) fn to_stored(self) -> Box<[u64]> {
        [&[self.kind, self.site, self.tokens], self.words].concat().into()
    }
}

/// It keeps no template alive, nor the styles and images that one has.
pub(super) struct Cache([Weak<Template>; PLACES]);

impl Cache {
    pub(super) fn new() -> Self {
        Self([const { Weak::new() }; PLACES])
    }

    #[inline(always)]
    pub(super) fn find(&self, key: &Key) -> Option<Rc<Template>> {
        let first = key.place();
        for weak in &self.0[first..first + 2] {
            match weak.upgrade() {
                Some(template) if key.is(&template.key) => return Some(template),
                _ => {}
            }
        }
        None
    }

    pub(super) fn remember(&mut self, key: &Key, template: &Rc<Template>) {
        let first = key.place();
        if self.0[first].strong_count() > 0 {
            self.0.swap(first, first + 1);
        }
        self.0[first] = Rc::downgrade(template);
    }
}
