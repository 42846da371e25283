//! Shares out a line's length among its items: CSS's "resolving flexible lengths", and justification.
//!
//! Sums are in `f64`, so that the last of 200,000 rows is placed as exactly as the first.

use lanai_budget::{Budget, Exceeded};

use super::sizing::{greater, lesser};
use super::stack::{Item, Space};
use crate::tree::NodeId;
use crate::{Justify, Length, Scene};

/// An item's part in flexing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flex {
    pub grow: f32,
    pub shrink: f32,
    base: f32,
    /// How far it can shrink. Finding that may mean measuring it, so it is put off until it matters.
    least: f32,
    knows_least: bool,
    is_frozen: bool,
}

impl Flex {
    #[inline]
    pub(super) fn new(grow: f32, shrink: f32) -> Self {
        Self { grow, shrink, base: 0.0, least: 0.0, knows_least: false, is_frozen: false }
    }
}

impl Scene {
    /// Gives an item the length that it has before any flexing.
    #[inline(always)]
    pub(super) fn start_flexing(&mut self, at: usize, main: usize, base: f32) -> Result<(), Exceeded> {
        // Only a `basis` can put an item below its automatic minimum.
        let has_basis = self.nodes[self.layout.items[at].id].layout().basis != Length::Auto;
        let least =
            if has_basis { self.least_length(at, main)? } else { self.layout.items[at].sizing.floor(main) };
        let item = &mut self.layout.items[at];
        item.flex.base = greater(base, item.sizing.edges[main]);
        (item.flex.least, item.flex.knows_least) = (least, has_basis);
        item.size[main] = item.limit(main, item.flex.base);
        Ok(())
    }

    /// Grows or shrinks a container's items to fit `room`, and returns what is left over.
    #[inline(always)]
    pub(super) fn flex(
        &mut self,
        id: NodeId,
        start: usize,
        main: usize,
        room: f32,
        space: Space,
    ) -> Result<f64, Exceeded> {
        let gap = self.gap(id, main, space);
        let spare = f64::from(room) - hypothetical_length(&self.layout.items[start..], main, gap);
        // A container that is as long as its content may have lost that much in becoming an `f32`.
        if spare.abs() <= f64::from(room * f32::EPSILON) {
            return Ok(0.0);
        }
        let mut can_flex = false;
        for at in start..self.layout.items.len() {
            let flex = self.layout.items[at].flex;
            if spare < 0.0 && flex.shrink > 0.0 && !flex.knows_least {
                self.layout.items[at].flex.least = self.least_length(at, main)?;
            }
            let item = &self.layout.items[at];
            can_flex |= if spare > 0.0 {
                flex.grow > 0.0
            } else {
                flex.shrink > 0.0 && item.size[main] > item.flex.least
            };
        }
        if !can_flex {
            return Ok(spare);
        }
        let items = &mut self.layout.items[start..];
        resolve(items, main, spare, &self.budget)?;
        Ok(f64::from(room) - hypothetical_length(items, main, gap))
    }
}

impl Item {
    #[inline]
    fn limit(&self, main: usize, length: f32) -> f32 {
        greater(lesser(length, self.sizing.max[main]), self.flex.least)
    }
}

/// The length of a line whose items have their present sizes.
#[inline]
pub(super) fn hypothetical_length(items: &[Item], main: usize, gap: f32) -> f64 {
    let lengths: f64 = items.iter().map(|item| f64::from(item.size[main] + item.sizing.margins(main))).sum();
    lengths + f64::from(gap) * items.len().saturating_sub(1) as f64
}

/// Shares `spare` among items, again each time that some reach their limits.
fn resolve(items: &mut [Item], main: usize, spare: f64, budget: &Budget) -> Result<(), Exceeded> {
    let grows = spare > 0.0;
    let factor = |item: &Item| f64::from(if grows { item.flex.grow } else { item.flex.shrink });
    let weight = |item: &Item| {
        factor(item) * if grows { 1.0 } else { f64::from(item.flex.base - item.sizing.edges[main]) }
    };
    // What is spare while every item that is not frozen has its base size.
    let mut free = spare;
    for item in items.iter_mut() {
        let (base, size) = (item.flex.base, item.size[main]);
        item.flex.is_frozen = factor(item) == 0.0 || if grows { base > size } else { base < size };
        free += if item.flex.is_frozen { 0.0 } else { f64::from(size - base) };
    }
    let at_first = free;
    loop {
        budget.charge(items.len() as u64)?;
        let open = || items.iter().filter(|item| !item.flex.is_frozen);
        let (factors, weights) =
            open().fold((0.0, 0.0), |sum, item| (sum.0 + factor(item), sum.1 + weight(item)));
        let shared =
            if factors < 1.0 && (at_first * factors).abs() < free.abs() { at_first * factors } else { free };
        let rate = if weights > 0.0 { shared / weights } else { 0.0 };
        let wanted = |item: &Item| (f64::from(item.flex.base) + rate * weight(item)) as f32;
        let excess: f64 = open().map(|item| f64::from(item.limit(main, wanted(item)) - wanted(item))).sum();
        for item in items.iter_mut().filter(|item| !item.flex.is_frozen) {
            let wanted = wanted(item);
            item.size[main] = item.limit(main, wanted);
            if f64::from(item.size[main] - wanted) * excess > 0.0 {
                item.flex.is_frozen = true;
                free -= f64::from(item.size[main] - item.flex.base);
            }
        }
        if !(excess.is_finite() && excess != 0.0) {
            return Ok(());
        }
    }
}

/// The space before the first of `count` items, and the extra space between each two.
#[inline]
pub(super) fn spread(justify: Justify, spare: f64, count: usize) -> (f64, f64) {
    let count = count as f64;
    match justify {
        Justify::Center => (spare / 2.0, 0.0),
        Justify::End => (spare, 0.0),
        Justify::Between if spare > 0.0 && count > 1.0 => (0.0, spare / (count - 1.0)),
        Justify::Around if spare > 0.0 => (spare / count / 2.0, spare / count),
        Justify::Evenly if spare > 0.0 => (spare / (count + 1.0), spare / (count + 1.0)),
        _ => (0.0, 0.0),
    }
}
