//! A list of props, applied: every value in its place, in range, and grouped by the pass that reads it.

use super::{LayoutStyle, Look, Prop, TextProps};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub layout: LayoutStyle,
    pub look: Look,
    pub text: TextProps,
    /// Whether its box may be more than an upright rectangle, drawn in its turn with nothing around it.
    pub is_elaborate: bool,
}

/// Which part of a [`Style`] a prop belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Layout,
    Look,
    Text,
}

impl Style {
    /// Lays one prop over the style, and says which part it went to.
    #[inline]
    pub(crate) fn apply(&mut self, prop: &Prop) -> Change {
        let change = if self.look.apply(prop) {
            Change::Look
        } else if self.text.apply(prop) {
            Change::Text
        } else {
            self.layout.apply(prop);
            Change::Layout
        };
        self.is_elaborate = elaborates(&self.layout, &self.look);
        change
    }

    /// Sets a number or a colour of the look. Returns false, and does nothing, for any other prop.
    #[inline(always)]
    pub(super) fn apply_value(&mut self, prop: &Prop) -> bool {
        let Self { layout, look, is_elaborate, .. } = self;
        look.apply_value(prop, |look| *is_elaborate = elaborates(layout, look))
    }

    /// The bytes that it keeps on the heap.
    pub(super) fn heap_bytes(&self) -> usize {
        self.layout.heap_bytes() + self.look.heap_bytes() + self.text.heap_bytes()
    }
}

#[inline]
fn elaborates(layout: &LayoutStyle, look: &Look) -> bool {
    look.is_scaled_or_rotated() || look.extras.is_some() || layout.zoom != 1.0 || layout.sticky
}
