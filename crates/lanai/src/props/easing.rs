//! Easing curves. Each is solved once, into a table that the tweens which use it share.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use lanai_budget::{Budget, Exceeded, Held};
use mlua::{StackKind, StackValue};

use super::{bad_field, items, number, word};

/// With so many, the named curves are right to a ten-thousandth.
const SEGMENTS: usize = 255;
const KEPT_TABLES: usize = 8;

/// The control points of a cubic Bézier curve from (0, 0) to (1, 1).
pub(super) type Curve = [f32; 4];

const LINEAR: Curve = [0.0, 0.0, 1.0, 1.0];
pub(super) const EASE: Curve = [0.25, 0.1, 0.25, 1.0];
const NAMED: &[(&str, Curve)] = &[
    ("linear", LINEAR),
    ("ease", EASE),
    ("ease-in", [0.42, 0.0, 1.0, 1.0]),
    ("ease-out", [0.0, 0.0, 0.58, 1.0]),
    ("ease-in-out", [0.42, 0.0, 0.58, 1.0]),
];

pub(super) fn read(what: &str, value: &StackValue, budget: &Budget) -> mlua::Result<Curve> {
    if value.kind() != StackKind::Table {
        return word(what, "easing", NAMED, value);
    }
    let points = items(value, "easing", 4, budget, |point| Ok(number(point)))?;
    let curve = points.and_then(|points| Curve::try_from(points).ok());
    let curve = curve.filter(|[x1, _, x2, _]| [x1, x2].iter().all(|x| (0.0..=1.0).contains(*x)));
    curve.ok_or_else(|| bad_field(what, "easing", "{ x1, y1, x2, y2 }, with each x from 0 to 1", value))
}

fn solve(curve: Curve, x: f64) -> f64 {
    let [x1, y1, x2, y2] = curve.map(f64::from);
    let at = |p1: f64, p2: f64, t: f64| 3.0 * (1.0 - t) * t * ((1.0 - t) * p1 + t * p2) + t * t * t;
    let halve = |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if at(x1, x2, middle) > x { (low, middle) } else { (middle, high) }
    };
    if x >= 1.0 { 1.0 } else { at(y1, y2, (0..24).fold((0.0, 1.0), halve).0) }
}

#[derive(Debug)]
struct Table {
    curve: Curve,
    /// The last is there twice, so that any `u8` starts a segment.
    heights: [f64; SEGMENTS + 2],
    _held: Held,
}

#[derive(Clone, Debug)]
pub(super) struct Easing(Option<Rc<Table>>);

impl Easing {
    /// `x` is from 0 to 1.
    #[inline(always)]
    pub(super) fn at(&self, x: f64) -> f64 {
        let Some(table) = &self.0 else { return x };
        let position = x * SEGMENTS as f64;
        let segment = position as u8;
        let (from, to) = (table.heights[usize::from(segment)], table.heights[usize::from(segment) + 1]);
        from + (to - from) * (position - f64::from(segment))
    }
}

impl PartialEq for Easing {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(|table| table.curve) == other.0.as_ref().map(|table| table.curve)
    }
}

/// The tables that were last made.
#[derive(Default)]
pub(crate) struct Easings(RefCell<VecDeque<Rc<Table>>>);

impl Easings {
    pub(super) fn get(&self, curve: Curve, budget: &Budget) -> Result<Easing, Exceeded> {
        let known = self.0.borrow().iter().find(|table| table.curve == curve).cloned();
        if known.is_some() || curve == LINEAR {
            return Ok(Easing(known));
        }
        budget.charge(SEGMENTS as u64)?;
        let heights = std::array::from_fn(|index| solve(curve, index as f64 / SEGMENTS as f64));
        let table = Rc::new(Table { curve, heights, _held: budget.lease(size_of::<Table>())? });
        self.0.borrow_mut().truncate(KEPT_TABLES - 1);
        self.0.borrow_mut().push_front(table.clone());
        Ok(Easing(Some(table)))
    }
}

#[cfg(test)]
#[test]
fn a_table_gives_its_curve() {
    let (easings, budget) = (Easings::default(), Budget::default());
    assert!((solve(EASE, 0.5) - 0.8024).abs() < 1e-4);
    for &(name, curve) in NAMED {
        let easing = easings.get(curve, &budget).unwrap();
        assert_eq!([easing.at(0.0), easing.at(1.0)], [0.0, 1.0]);
        for x in (0..1000).map(|step| f64::from(step) / 1000.0) {
            assert!((easing.at(x) - solve(curve, x)).abs() < 1e-4, "{name} at {x}");
        }
    }
}
