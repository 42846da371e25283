//! The props that name a node and say how it takes input, and the events.

use std::rc::Rc;

use lanai_scene::Prop;

use super::{boxed, on};
use crate::element::{Element, Elements};
use crate::props::Kind::*;
use crate::props::{PropInfo, Reader, Setting, if_table, items};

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

const RANGE: Reader = Reader {
    expected: "four numbers",
    luau_type: "{ number }",
    read: |value, cx| {
        let range =
            if_table(value, || items(value, "range", 4, &cx.budget, |number| Ok(number.as_number())))?;
        Ok(range.flatten().and_then(|range| range.try_into().ok()).map(Rc::new).map(Setting::Range))
    },
};

#[rustfmt::skip]
pub(super) const ROWS: &[PropInfo] = &[
    boxed("id", Name, "A name for `ui.focus` and for tests."),
    boxed("label", Name, "What a screen reader calls the node."),
    boxed("role", Word(ROLES), "What kind of thing a screen reader says the node is."),
    boxed("disabled", Flag, "Stops the subtree from taking input or focus."),
    boxed("autofocus", Flag, "Takes focus when it is mounted."),
    boxed("cursor", Word(CURSORS), "The pointer's shape over the node."),
    boxed("pointer", Switch(Prop::Pointer), "False lets the pointer through the subtree."),
    boxed("drag", Payload, "Makes the node draggable. `on_drop` gets this value."),

    on(&[Element::Skin], "checked", Flag, "For screen readers."),
    on(&[Element::Skin], "expanded", Flag, "For screen readers."),
    on(&[Element::Skin], "range", Read(&RANGE), "For screen readers."),
];

/// Each row has an event's variant, its prop, the elements that take it, its parameters, and what it means.
macro_rules! events {
    ($($variant:ident $name:literal $elements:expr, $parameters:expr, $doc:literal;)*) => {
        /// What a node can have a function for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Event {
            $($variant,)*
            /// Not a handler, but kept and found like one: the value of `drag`.
            Payload,
        }

        pub(super) const EVENTS: &[PropInfo] =
            &[$(PropInfo { elements: $elements, ..boxed($name, Handler(Event::$variant, $parameters), $doc) },)*];
    };
}

const BOXES: Elements = Elements::BOXES;
const OVERLAY: Elements = Elements::of(&[Element::Overlay]);
const SKIN: Elements = Elements::of(&[Element::Skin]);
const POINT: &str = "x: number, y: number";

events! {
    Click "on_click" BOXES, POINT, "A click, or Enter or Space while the node has focus.";
    DoubleClick "on_double_click" BOXES, POINT, "The second of two quick clicks.";
    Hover "on_hover" BOXES, "inside: boolean", "The pointer has entered or left. Does not bubble.";
    Wheel "on_wheel" BOXES, "dx: number, dy: number", "The wheel has turned. Returning true stops scrolling.";
    Drag "on_drag" BOXES, "x: number, y: number, dx: number, dy: number, phase: DragPhase",
        "The pointer, pressed on the node, has moved by dx and dy, wherever it is now.";
    Drop "on_drop" BOXES, "payload: any, x: number, y: number", "A node with `drag` was dropped here.";
    Key "on_key" BOXES, "key: string", "A key such as \"a\", \"Enter\", \"ArrowLeft\" or \"Ctrl+Shift+S\".";
    Change "on_change" BOXES, "value: any", "The user has changed a control's value.";
    Submit "on_submit" BOXES, "text: string", "Enter in an input; Ctrl+Enter if it is multiline.";
    Focus "on_focus" BOXES, "", "The node has got focus. Does not bubble.";
    Blur "on_blur" BOXES, "", "The node has lost focus. Does not bubble.";
    Dismiss "on_dismiss" OVERLAY, "", "Escape, or a press outside the overlay.";
    Press "on_press" SKIN, POINT, "The pointer has gone down.";
    Set "on_set" SKIN, "value: any", "The editor or a screen reader has a new value.";
    Scroll "on_scroll" SKIN, "to_focus: boolean", "The scroll offset has changed.";
}
