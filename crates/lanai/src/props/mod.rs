//! Props: one table that defines them all, and the reading of a script's values for them.

mod control;
mod easing;
mod help;
mod parse;
mod record;
mod shapes;
mod table;
mod tween;
mod typography;

use std::rc::Rc;

use lanai_budget::Budget;
use lanai_scene::{Color, Length, Prop};
use mlua::StackValue;

pub(crate) use control::Expect;
pub(crate) use help::unknown_prop;
pub(crate) use parse::{MAX_NAME, color, number, percent};
pub(crate) use record::{bad_field, fields, if_table, items, word};
pub(crate) use shapes::Drawing;
pub(crate) use table::{Event, PROPS};
pub(crate) use tween::Tween;

use crate::assets::{CustomData, Customs, HostElement, Images, LoadedImage};
use crate::element::Elements;
pub(crate) use crate::wording::{describe, did_you_mean, type_name};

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

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(crate) fn info(self) -> &'static PropInfo {
        &PROPS[usize::from(self.0)]
    }
}

/// One row of the table.
#[derive(Clone, Copy)]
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
    /// One of some words, each of which stands for the prop at its index.
    Choice(&'static [&'static str], fn(usize) -> Prop),
    /// A background colour, or else what the reader takes.
    Fill(&'static Reader),
    /// A radius, or else what the reader takes.
    Rounded(&'static Reader),
    Weight,
    /// One of some words, kept as it is.
    Word(&'static [&'static str]),
    Name,
    Flag,
    /// Any other kind of value.
    Read(&'static Reader),
    /// Tables of props, which apply in the given states.
    Layers(States),
    /// A function, with the Luau types of its parameters.
    Handler(Event, &'static str),
    /// Any value, kept for the handler that it is dropped on.
    Payload,
    /// A value that a control's Luau module reads.
    Control(Expect),
}

impl Kind {
    /// Whether a value of this kind can be part of a style.
    pub(crate) fn may_style(&self) -> bool {
        !matches!(self, Self::Name | Self::Flag | Self::Word(_))
    }
}

/// A kind of value that its row of the table defines.
pub(crate) struct Reader {
    /// What a message says was expected.
    pub(crate) expected: &'static str,
    pub(crate) luau_type: &'static str,
    pub(crate) read: Read,
}

/// Gives `None` for a value of the wrong kind. Equal values must give equal settings, since nodes share them.
type Read = fn(&StackValue, &Resources) -> mlua::Result<Option<Setting>>;

const A_NAME: &str = "a string of at most 4096 bytes of UTF-8";

impl Reader {
    const fn of_name(read: Read) -> Self {
        Self { expected: A_NAME, luau_type: "string", read }
    }
}

/// What reading a value may draw on.
pub(crate) struct Resources {
    pub(crate) budget: Budget,
    pub(crate) images: Images,
    pub(crate) customs: Customs,
    pub(crate) easings: easing::Easings,
}

/// A prop's value once it is read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Style(Prop),
    Word(&'static str),
    Name(Rc<String>),
    Flag(bool),
    Level(u8),
    /// A value, minimum, maximum and step.
    Range(Rc<[f64; 4]>),
    /// Ids, clockwise from the top.
    Neighbours(Rc<[Option<String>; 4]>),
    Image(Rc<LoadedImage>),
    Drawing(Rc<Drawing>),
    Custom(Rc<HostElement>),
    Data(CustomData),
    Transition(Rc<Tween>),
}

impl Setting {
    /// What it keeps on the heap that does not count itself against the budget.
    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            Self::Style(prop) => prop.heap_bytes(),
            Self::Name(name) => 2 * size_of::<String>() + name.len(),
            Self::Transition(tween) => 2 * size_of::<usize>() + size_of_val(&**tween),
            Self::Range(range) => 2 * size_of_val(&**range),
            Self::Neighbours(ids) => {
                2 * size_of_val(&**ids) + ids.iter().flatten().map(String::len).sum::<usize>()
            }
            Self::Word(_)
            | Self::Flag(_)
            | Self::Level(_)
            | Self::Image(_)
            | Self::Drawing(_)
            | Self::Data(_)
            | Self::Custom(_) => 0,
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
    /// From when it is mounted until its transition starts.
    pub(crate) const ENTERING: Self = Self(32);
    /// Removed, and shown only until its transition ends.
    pub(crate) const LEAVING: Self = Self(64);

    pub(crate) fn with(self, other: Self, on: bool) -> Self {
        Self(if on { self.0 | other.0 } else { self.0 & !other.0 })
    }

    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    pub(crate) fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}
