//! The props that hold other props, and those that a control's Luau module reads.

use super::{any, boxed, on};
use crate::element::Element;
use crate::props::Kind::*;
use crate::props::{Expect, PropInfo, States};

const VALUED: &[Element] =
    &[Element::Input, Element::Checkbox, Element::Slider, Element::Select, Element::Progress];
const RANGED: &[Element] = &[Element::Slider, Element::Progress];
const INPUT: &[Element] = &[Element::Input];
const LIST: &[Element] = &[Element::List];

#[rustfmt::skip]
pub(super) const ROWS: &[PropInfo] = &[
    any("style", Layers(States::NONE), "A table of props, or an array of them, laid over the node's own."),
    any("hovered", Layers(States::HOVERED), "Props that apply while the pointer is over the node."),
    any("pressed", Layers(States::PRESSED), "Props that apply while the node is held down."),
    any("focused", Layers(States::FOCUSED), "Props that apply while the node has focus."),
    boxed("inactive", Layers(States::DISABLED), "Props that apply while the node has `disabled`."),

    on(VALUED, "value", Control(Expect::Value), "A state is bound both ways; any other getter one way. A fixed value is the first."),
    on(&[Element::Button], "primary", Control(Expect::Flag), "Gives the button the theme's accent colour."),
    on(&[Element::Input, Element::Select], "placeholder", Control(Expect::Text), "Shown while there is no value."),
    on(INPUT, "multiline", Control(Expect::Flag), "Takes several lines, and wraps them."),
    on(INPUT, "password", Control(Expect::Flag), "Hides the text, and keeps it from the clipboard."),
    on(&[Element::Canvas], "draw", Control(Expect::Drawer), "Gives the paths from the size of the content box. It is live."),
    on(RANGED, "min", Control(Expect::Number), "The least value. By default 0."),
    on(RANGED, "max", Control(Expect::Number), "The greatest value. By default 1."),
    on(&[Element::Slider], "step", Control(Expect::Number), "Keeps the value to multiples of this above `min`."),
    on(&[Element::Select], "options", Control(Expect::Options), "Strings or numbers, or tables with a `value` and a `label`."),
    on(LIST, "items", Control(Expect::Items), "The array to show."),
    on(LIST, "key", Control(Expect::Key), "The name of the field that identifies an item, or a function that does."),
    on(LIST, "row", Control(Expect::Builder), "Builds a row from getters for its item and index."),
    on(LIST, "follow", Control(Expect::Flag), "Starts at the end, and stays there until the user scrolls away."),
    on(LIST, "scroll_to", Control(Expect::Number), "The index of a row to bring to the top, whenever it changes."),
];
