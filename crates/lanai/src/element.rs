//! The kinds of node, and sets of them.

macro_rules! elements {
    ($($variant:ident $name:literal $doc:literal,)*) => {
        /// What a node is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Element {
            $(#[doc = $doc] $variant,)*
        }

        impl Element {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub(crate) fn doc(self) -> &'static str {
                match self { $(Self::$variant => $doc,)* }
            }
        }
    };
}

elements! {
    Row "row" "Lays its children out from left to right.",
    Column "column" "Lays its children out from top to bottom.",
    Grid "grid" "Lays its children out in columns and rows.",
    Scroll "scroll" "A column whose children do not shrink, and that scrolls when they do not fit.",
    List "list" "A scrolling list that mounts only the rows in view.",
    Overlay "overlay" "A menu, tooltip or dialog: anchored to its parent, above all else and outside clips.",
    Text "text" "A paragraph. Its parts are joined.",
    Span "span" "A part of a paragraph with a style of its own.",
    Image "image" "A PNG, JPEG or SVG image.",
    Canvas "canvas" "Filled and stroked paths.",
    Custom "custom" "An element that the host measures and paints.",
    Button "button" "A button.",
    Input "input" "A text editor.",
    Checkbox "checkbox" "A box to tick, before its children.",
    Slider "slider" "Chooses a number in a range.",
    Select "select" "Chooses one of several options from a menu.",
    Progress "progress" "A bar filled as far as its value.",
    Region "region" "Has no box. Holds children that are mounted later, or several that stand for one.",
    Skin "skin" "The default props and children of a control.",
}

impl Element {
    /// Those that scripts have constructors for.
    pub(crate) fn public() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|element| element.is_public())
    }

    /// Whether scripts have a constructor for it.
    pub(crate) fn is_public(self) -> bool {
        !matches!(self, Self::Region | Self::Skin)
    }

    /// Whether a module in `luau/controls` gives it its looks and behaviour.
    #[inline]
    pub(crate) fn has_skin(self) -> bool {
        Elements::CONTROLS.and(Elements::of(&[Self::List, Self::Overlay, Self::Progress])).has(self)
    }
}

/// A set of elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Elements(u32);

impl Elements {
    pub(crate) const ALL: Self = Self(u32::MAX);
    pub(crate) const BOXES: Self = Self(!Self::of(&[Element::Span]).0);
    pub(crate) const TEXTS: Self = Self::of(&[Element::Text, Element::Span]);
    /// Those that take focus by nature.
    pub(crate) const CONTROLS: Self =
        Self::of(&[Element::Button, Element::Input, Element::Checkbox, Element::Slider, Element::Select]);
    /// Those that take no children.
    pub(crate) const LEAVES: Self = {
        use Element::*;
        Self::of(&[List, Image, Canvas, Custom, Input, Slider, Select, Progress])
    };

    pub(crate) const fn of(mut elements: &[Element]) -> Self {
        let mut bits = 0;
        while let [first, rest @ ..] = elements {
            bits |= 1 << *first as u32;
            elements = rest;
        }
        Self(bits)
    }

    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn has(self, element: Element) -> bool {
        self.0 & (1 << element as u32) != 0
    }
}
