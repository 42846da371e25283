//! The table of props. Parsing, error messages, Luau types and the reference all come from it.

use lanai_scene::{Align, Fit, Justify, Position, Prop, TextAlign};

use super::Kind::{self, *};
use super::{Event, Expect, PropInfo, Reach, States};
use crate::element::{Element, Elements};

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

macro_rules! choice {
    ($prop:path, $type:ident: $($word:literal $variant:ident),*) => {
        Choice(&[$($word),*], |index| $prop([$($type::$variant),*][index]))
    };
}

macro_rules! alignment {
    ($prop:path) => {
        choice!($prop, Align: "start" Start, "center" Center, "end" End, "stretch" Stretch, "baseline" Baseline)
    };
}

#[rustfmt::skip]
const CURSORS: &[&str] = &[
    "default", "pointer", "text", "move", "grab", "grabbing", "crosshair", "cell", "help", "wait", "progress",
    "not-allowed", "copy", "col-resize", "row-resize", "ew-resize", "ns-resize", "nesw-resize", "nwse-resize",
    "zoom-in", "zoom-out",
];

#[rustfmt::skip]
const ROLES: &[&str] = &[
    "alert", "button", "cell", "checkbox", "columnheader", "combobox", "dialog", "form", "grid", "group",
    "heading", "image", "link", "list", "listbox", "listitem", "log", "main", "menu", "menubar", "menuitem",
    "navigation", "none", "option", "progressbar", "radio", "radiogroup", "region", "row", "rowheader",
    "search", "slider", "status", "switch", "tab", "table", "tablist", "tabpanel", "textbox", "toolbar",
    "tooltip", "tree", "treeitem",
];

const VALUED: &[Element] =
    &[Element::Input, Element::Checkbox, Element::Slider, Element::Select, Element::Progress];
const RANGED: &[Element] = &[Element::Slider, Element::Progress];
const INPUT: &[Element] = &[Element::Input];
const LIST: &[Element] = &[Element::List];
const OVERLAY: &[Element] = &[Element::Overlay];
const SKIN: &[Element] = &[Element::Skin];
const POINT: &str = "x: number, y: number";

#[rustfmt::skip]
pub(crate) static PROPS: &[PropInfo] = &[
    boxed("w", Size(Prop::W), "Width, with padding and border."),
    boxed("h", Size(Prop::H), "Height, with padding and border."),
    boxed("min_w", Size(Prop::MinW), "Least width."),
    boxed("min_h", Size(Prop::MinH), "Least height."),
    boxed("max_w", Size(Prop::MaxW), "Greatest width."),
    boxed("max_h", Size(Prop::MaxH), "Greatest height."),
    boxed("basis", Size(Prop::Basis), "Length along the parent before growing or shrinking."),
    sides("p", Space(Prop::P), "Padding on all sides."),
    axis("px", Space(Prop::Px), "Padding on the left and right."),
    axis("py", Space(Prop::Py), "Padding at the top and bottom."),
    boxed("pt", Space(Prop::Pt), "Padding at the top."),
    boxed("pr", Space(Prop::Pr), "Padding on the right."),
    boxed("pb", Space(Prop::Pb), "Padding at the bottom."),
    boxed("pl", Space(Prop::Pl), "Padding on the left."),
    sides("m", Offset(Prop::M), "Margin on all sides."),
    axis("mx", Offset(Prop::Mx), "Margin on the left and right."),
    axis("my", Offset(Prop::My), "Margin at the top and bottom."),
    boxed("mt", Offset(Prop::Mt), "Margin at the top."),
    boxed("mr", Offset(Prop::Mr), "Margin on the right."),
    boxed("mb", Offset(Prop::Mb), "Margin at the bottom."),
    boxed("ml", Offset(Prop::Ml), "Margin on the left."),
    sides("gap", Space(Prop::Gap), "Space between children."),
    boxed("gap_x", Space(Prop::GapX), "Space between children that are side by side."),
    boxed("gap_y", Space(Prop::GapY), "Space between children that are one above the other."),
    boxed("grow", Amount(Prop::Grow), "Share of the parent's spare length. By default 0."),
    boxed("shrink", Amount(Prop::Shrink), "Share of the parent's missing length. By default 1."),
    boxed("wrap", Switch(Prop::Wrap), "Lets children flow on to further lines."),
    boxed("aspect", Amount(Prop::Aspect), "Width divided by height."),
    boxed("align", alignment!(Prop::Align), "Where children sit across the row or column."),
    boxed("align_self", alignment!(Prop::AlignSelf), "Where this node sits across its parent."),
    boxed("justify", choice!(Prop::Justify, Justify: "start" Start, "center" Center, "end" End,
        "between" Between, "around" Around, "evenly" Evenly), "Where children sit along the row or column."),
    boxed("columns", Tracks(Prop::Columns), "A grid's columns, such as `{ \"1fr\", 120, \"auto\" }`."),
    boxed("rows", Tracks(Prop::Rows), "A grid's rows."),
    boxed("col_span", Count(Prop::ColSpan), "How many of a grid's columns the node covers."),
    boxed("row_span", Count(Prop::RowSpan), "How many of a grid's rows the node covers."),
    boxed("position", choice!(Prop::Position, Position: "relative" Relative, "absolute" Absolute),
        "An absolute node takes no room, and is placed from its parent's edges."),
    boxed("top", Offset(Prop::Top), "Distance from the top."),
    boxed("right", Offset(Prop::Right), "Distance from the right."),
    boxed("bottom", Offset(Prop::Bottom), "Distance from the bottom."),
    boxed("left", Offset(Prop::Left), "Distance from the left."),

    boxed("bg", Fill, "Background: any CSS colour, or a gradient."),
    boxed("border", Amount(Prop::Border), "Width of the border, which takes space."),
    boxed("border_color", Color(Prop::BorderColor), "Colour of the border. By default, that of the text."),
    boxed("rounded", Rounded, "Radius of the corners, or four radii clockwise from the top left."),
    boxed("shadow", Shadow, "A shadow around the box."),
    boxed("opacity", Amount(Prop::Opacity), "From 0 to 1, for the whole subtree."),
    boxed("clip", Switch(Prop::Clip), "Hides what children draw outside the box."),
    boxed("translate_x", Number(Prop::TranslateX), "Moves the node right, without layout."),
    boxed("translate_y", Number(Prop::TranslateY), "Moves the node down, without layout."),
    boxed("scale", Number(Prop::Scale), "Scales the node about its centre."),
    boxed("rotate", Number(Prop::Rotate), "Turns the node about its centre, in degrees clockwise."),

    any("color", Color(Prop::Color), "Colour of text. Inherited."),
    any("text_size", Amount(Prop::TextSize), "Size of text. Inherited; by default 14."),
    any("font", Font, "Font families, as a CSS list. Inherited."),
    any("weight", Weight, "Weight of text: 400 is normal and 700 bold. Inherited."),
    any("italic", Switch(Prop::Italic), "Slants text. Inherited."),
    any("underline", Switch(Prop::Underline), "Underlines text. Inherited."),
    any("strike", Switch(Prop::Strike), "Strikes text through. Inherited."),
    any("line_height", Amount(Prop::LineHeight), "Height of a line, as a multiple of the text's size. Inherited."),
    boxed("text_align", choice!(Prop::TextAlign, TextAlign: "start" Start, "center" Center, "end" End,
        "left" Left, "right" Right, "justify" Justify), "Where each line of text sits. Inherited."),
    boxed("max_lines", Count(Prop::MaxLines), "Cuts a text off after so many lines, with an ellipsis."),

    any("style", Layers(States::NONE), "A table of props, or an array of them, laid over the node's own."),
    boxed("hovered", Layers(States::HOVERED), "Props that apply while the pointer is over the node."),
    boxed("pressed", Layers(States::PRESSED), "Props that apply while the node is held down."),
    boxed("focused", Layers(States::FOCUSED), "Props that apply while the node has focus."),

    boxed("id", Name, "A name for `ui.focus` and for tests."),
    boxed("label", Name, "What a screen reader calls the node."),
    boxed("role", Word(ROLES), "What kind of thing a screen reader says the node is."),
    boxed("disabled", Flag, "Stops the subtree from taking input or focus."),
    boxed("autofocus", Flag, "Takes focus when it is mounted."),
    boxed("cursor", Word(CURSORS), "The pointer's shape over the node."),
    boxed("pointer", Switch(Prop::Pointer), "False lets the pointer through the subtree."),
    boxed("drag", Payload, "Makes the node draggable. `on_drop` gets this value."),

    boxed("on_click", Handler(Event::Click, POINT), "A click, or Enter or Space while the node has focus."),
    boxed("on_double_click", Handler(Event::DoubleClick, POINT), "The second of two quick clicks."),
    boxed("on_hover", Handler(Event::Hover, "inside: boolean"), "The pointer has entered or left. Does not bubble."),
    boxed("on_wheel", Handler(Event::Wheel, "dx: number, dy: number"), "The wheel has turned. Returning true stops scrolling."),
    boxed("on_drag", Handler(Event::Drag, "x: number, y: number, dx: number, dy: number, phase: DragPhase"),
        "The pointer, pressed on the node, has moved by dx and dy, wherever it is now."),
    boxed("on_drop", Handler(Event::Drop, "payload: any, x: number, y: number"), "A node with `drag` was dropped here."),
    boxed("on_key", Handler(Event::Key, "key: string"), "A key such as \"a\", \"Enter\", \"ArrowLeft\" or \"Ctrl+Shift+S\"."),
    boxed("on_change", Handler(Event::Change, "value: any"), "The user has changed a control's value."),
    boxed("on_submit", Handler(Event::Submit, "text: string"), "Enter in an input; Ctrl+Enter if it is multiline."),
    boxed("on_focus", Handler(Event::Focus, ""), "The node has got focus. Does not bubble."),
    boxed("on_blur", Handler(Event::Blur, ""), "The node has lost focus. Does not bubble."),

    on(&[Element::Image], "src", Source, "The image's path from the script's folder, or a name that the host gave."),
    on(&[Element::Image], "fit", choice!(Prop::Fit, Fit: "fill" Fill, "contain" Contain, "cover" Cover),
        "How the image fills a box of another shape."),
    on(&[Element::Canvas], "paths", Paths, "What the canvas draws, from its top left corner."),
    on(&[Element::Custom], "name", Custom, "The name that the host gave the element."),
    on(OVERLAY, "side", Word(&["top", "right", "bottom", "left", "center"]),
        "The side of its parent, or the viewport's centre. By default the bottom; if modal, the centre."),
    on(OVERLAY, "modal", Flag, "Blocks input to all else, and keeps focus until it is removed."),
    on(OVERLAY, "on_dismiss", Handler(Event::Dismiss, ""), "Escape, or a press outside the overlay."),
    on(VALUED, "value", Control(Expect::Value), "A state is bound both ways; any other getter one way. A fixed value is the first."),
    on(&[Element::Button], "primary", Control(Expect::Flag), "Gives the button the theme's accent colour."),
    on(&[Element::Input, Element::Select], "placeholder", Control(Expect::Text), "Shown while there is no value."),
    on(INPUT, "multiline", Control(Expect::Flag), "Takes several lines, and wraps them."),
    on(INPUT, "password", Control(Expect::Flag), "Hides the text, and keeps it from the clipboard."),
    on(RANGED, "min", Control(Expect::Number), "The least value. By default 0."),
    on(RANGED, "max", Control(Expect::Number), "The greatest value. By default 1."),
    on(&[Element::Slider], "step", Control(Expect::Number), "Keeps the value to multiples of this above `min`."),
    on(&[Element::Select], "options", Control(Expect::Options), "Strings or numbers, or tables with a `value` and a `label`."),
    on(LIST, "items", Control(Expect::Items), "The array to show."),
    on(LIST, "key", Control(Expect::Key), "The name of the field that identifies an item, or a function that does."),
    on(LIST, "row", Control(Expect::Builder), "Builds a row from getters for its item and index."),
    on(LIST, "follow", Control(Expect::Flag), "Starts at the end, and stays there until the user scrolls away."),
    on(LIST, "scroll_to", Control(Expect::Number), "The index of a row to bring to the top, whenever it changes."),

    on(SKIN, "inactive", Layers(States::DISABLED), "Props that apply while the control is disabled."),
    on(SKIN, "checked", Flag, "For screen readers."),
    on(SKIN, "expanded", Flag, "For screen readers."),
    on(SKIN, "range", Range, "For screen readers."),
    on(SKIN, "on_press", Handler(Event::Press, POINT), "The pointer has gone down."),
    on(SKIN, "on_set", Handler(Event::Set, "value: any"), "The editor or a screen reader has a new value."),
    on(SKIN, "on_scroll", Handler(Event::Scroll, "to_focus: boolean"), "The scroll offset has changed."),
];
