//! Props: one table that defines them all, and the reading of a script's values for them.

mod control;
mod help;
mod parse;
mod record;
mod shapes;
mod table;

use std::rc::Rc;

use lanai_scene::{Color, Length, Prop, Track};

pub(crate) use control::Expect;
pub(crate) use help::{describe, did_you_mean, type_name, unknown_prop};
pub(crate) use parse::{color, number, percent};
pub(crate) use record::{bad_field, fields, items, word};
pub(crate) use shapes::Drawing;
pub(crate) use table::PROPS;

use crate::assets::{HostElement, LoadedImage};
use crate::element::Elements;

/// A place in [`PROPS`]. It is also the atom of the prop's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PropId(u8);

impl PropId {
    /// For constants: a name that is not in the table fails the build.
    pub(crate) const fn named(name: &str) -> Self {
        let mut index = 0;
        while !PROPS[index].name.eq_ignore_ascii_case(name) {
            index += 1;
        }
        Self(index as u8)
    }

    #[inline]
    pub(crate) fn from_atom(atom: u16) -> Option<Self> {
        (usize::from(atom) < PROPS.len()).then_some(Self(atom as u8))
    }

    #[inline]
    pub(crate) fn info(self) -> &'static PropInfo {
        &PROPS[usize::from(self.0)]
    }
}

/// One row of the table.
pub(crate) struct PropInfo {
    pub(crate) name: &'static str,
    pub(crate) elements: Elements,
    pub(crate) kind: Kind,
    pub(crate) reach: Reach,
    pub(crate) doc: &'static str,
}

/// How many sides a prop sets. Within one table of props the narrower is laid over the wider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    AllSides,
    OneAxis,
    Exact,
}

/// What a prop takes, and what it makes of it.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// A length that is not negative, or "auto".
    Size(fn(Length) -> Prop),
    /// A length that is not negative.
    Space(fn(Length) -> Prop),
    /// Any length, or "auto".
    Offset(fn(Length) -> Prop),
    /// A number that is not negative.
    Amount(fn(f32) -> Prop),
    Number(fn(f32) -> Prop),
    /// A whole number from 1 up.
    Count(fn(u32) -> Prop),
    Switch(fn(bool) -> Prop),
    Color(fn(Color) -> Prop),
    Tracks(fn(Rc<Vec<Track>>) -> Prop),
    /// One of some words, each of which stands for the prop at its index.
    Choice(&'static [&'static str], fn(usize) -> Prop),
    Fill,
    Rounded,
    Shadow,
    Font,
    Weight,
    /// One of some words, kept as it is.
    Word(&'static [&'static str]),
    Name,
    Flag,
    /// A value, minimum, maximum and step.
    Range,
    Source,
    /// The name of one of the host's elements.
    Custom,
    Paths,
    /// Tables of props, which apply in the given states.
    Layers(States),
    /// A function, with the Luau types of its parameters.
    Handler(Event, &'static str),
    /// Any value, kept for the handler that it is dropped on.
    Payload,
    /// A value that a control's Luau module reads.
    Control(Expect),
}

/// A prop's value once it is read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Style(Prop),
    Word(&'static str),
    Name(Rc<String>),
    Flag(bool),
    Range(Rc<[f64; 4]>),
    Image(Rc<LoadedImage>),
    Drawing(Rc<Drawing>),
    Custom(Rc<HostElement>),
}

impl Setting {
    /// What it keeps on the heap that does not count itself against the budget.
    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            Self::Style(prop) => prop.heap_bytes(),
            Self::Name(name) => 2 * size_of::<String>() + name.len(),
            Self::Range(range) => 2 * size_of_val(&**range),
            Self::Word(_) | Self::Flag(_) | Self::Image(_) | Self::Drawing(_) | Self::Custom(_) => 0,
        }
    }
}

/// A set of interaction states. Props for a greater set are laid over those for a lesser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct States(u8);

impl States {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const FOCUSED: Self = Self(1);
    pub(crate) const HOVERED: Self = Self(2);
    pub(crate) const PRESSED: Self = Self(4);
    pub(crate) const DISABLED: Self = Self(8);
    pub(crate) const DRAGGED: Self = Self(16);

    pub(crate) fn with(self, other: Self, on: bool) -> Self {
        Self(if on { self.0 | other.0 } else { self.0 & !other.0 })
    }

    pub(crate) fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// What a node can have a function for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Click,
    DoubleClick,
    Hover,
    Wheel,
    Drag,
    Drop,
    Key,
    Change,
    Submit,
    Focus,
    Blur,
    Dismiss,
    /// Not a handler, but kept and found like one: the value of `drag`.
    Payload,
    Press,
    Set,
    Scroll,
}
