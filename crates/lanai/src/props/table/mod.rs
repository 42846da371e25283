//! The table of props, in sections. Parsing, error messages, Luau types and the reference all come from it.

/// The kind of a prop that takes one of some words, each of which stands for a variant of `$type`.
macro_rules! choice {
    ($prop:path, $type:ident: $($word:literal $variant:ident),*) => {
        Choice(&[$($word),*], |index| $prop([$($type::$variant),*][index]))
    };
}

mod behaviour;
mod controls;
mod layout;
mod motion;
mod paint;
mod text;

pub(crate) use behaviour::Event;

use super::{Kind, PropInfo, Reach};
use crate::element::{Element, Elements};

const SECTIONS: [&[PropInfo]; 7] =
    [layout::ROWS, paint::ROWS, text::ROWS, motion::ROWS, behaviour::ROWS, behaviour::EVENTS, controls::ROWS];

const COUNT: usize = {
    let (mut count, mut section) = (0, 0);
    while section < SECTIONS.len() {
        count += SECTIONS[section].len();
        section += 1;
    }
    assert!(count <= 1 << u8::BITS, "`PropId` needs a wider number");
    count
};

pub(crate) static PROPS: [PropInfo; COUNT] = {
    let (mut all, mut filled, mut section) = ([SECTIONS[0][0]; COUNT], 0, 0);
    while section < SECTIONS.len() {
        let rows = SECTIONS[section];
        all.split_at_mut(filled).1.split_at_mut(rows.len()).0.copy_from_slice(rows);
        filled += rows.len();
        section += 1;
    }
    all
};

/// A prop of some elements.
const fn on(elements: &[Element], name: &'static str, kind: Kind, doc: &'static str) -> PropInfo {
    PropInfo { name, elements: Elements::of(elements), kind, reach: Reach::Exact, doc }
}

/// A prop of everything that has a box.
const fn boxed(name: &'static str, kind: Kind, doc: &'static str) -> PropInfo {
    PropInfo { elements: Elements::BOXES, ..on(&[], name, kind, doc) }
}

/// A prop of spans too.
const fn any(name: &'static str, kind: Kind, doc: &'static str) -> PropInfo {
    PropInfo { elements: Elements::ALL, ..on(&[], name, kind, doc) }
}

const fn sides(name: &'static str, kind: Kind, doc: &'static str) -> PropInfo {
    PropInfo { reach: Reach::AllSides, ..boxed(name, kind, doc) }
}

const fn axis(name: &'static str, kind: Kind, doc: &'static str) -> PropInfo {
    PropInfo { reach: Reach::OneAxis, ..boxed(name, kind, doc) }
}
