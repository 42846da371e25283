//! The props that name a node and say how it takes input, and the events.

use std::rc::Rc;

use lanai_scene::Prop;
use mlua::StackValue;

use super::{any, boxed, on};
use crate::element::{Element, Elements};
use crate::props::Kind::*;
use crate::props::{Expect, PropInfo, Reader, Setting, bad_field, fields, if_table};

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
    "tooltip", "tree", "treeitem", "menuitemcheckbox", "separator", "spinbutton",
];

const RANGE: Reader = Reader {
    expected: "a table such as { value = 3, min = 0, max = 10 }",
    luau_type: "Range",
    read: |value, _| if_table(value, || Ok(Setting::Range(Rc::new(read_range(value)?)))),
};

fn read_range(table: &StackValue) -> mlua::Result<[f64; 4]> {
    const NAMES: [&str; 4] = ["value", "min", "max", "step"];
    let mut range = [0.0, 0.0, 1.0, 0.0];
    fields(table, "a range", &NAMES, |name, value| {
        let number = value.as_number().filter(|number| number.is_finite());
        let number = number.ok_or_else(|| bad_field("a range", name, "a finite number", value))?;
        range[NAMES.iter().position(|it| *it == name).unwrap_or(0)] = number;
        Ok(())
    })?;
    Ok(range)
}

const LEVEL: Reader = Reader {
    expected: "a whole number from 1 to 255",
    luau_type: "number",
    read: |value, _| {
        let level = value.as_number().filter(|level| level.fract() == 0.0 && (1.0..=255.0).contains(level));
        Ok(level.map(|level| Setting::Level(level as u8)))
    },
};

const ANNOUNCE: Reader = Reader {
    expected: "true, false, \"polite\" or \"assertive\"",
    luau_type: "boolean | \"polite\" | \"assertive\"",
    read: |value, _| {
        let urgency = match (value.as_boolean(), value.as_bytes()) {
            (Some(false), _) => "off",
            (Some(true), _) | (_, Some(b"polite")) => "polite",
            (_, Some(b"assertive")) => "assertive",
            _ => return Ok(None),
        };
        Ok(Some(Setting::Word(urgency)))
    },
};

const NAV: Reader = Reader {
    expected: "a table such as { up = \"id\" }",
    luau_type: "Nav",
    read: |table, _| {
        const SIDES: [&str; 4] = ["up", "right", "down", "left"];
        if_table(table, || {
            let mut ids = <[Option<String>; 4]>::default();
            fields(table, "nav", &SIDES, |side, value| {
                let id =
                    value.as_bytes().filter(|id| id.len() <= 4096).and_then(|id| str::from_utf8(id).ok());
                let id = id.ok_or_else(|| bad_field("nav", side, "a node's id", value))?;
                ids[SIDES.iter().position(|it| *it == side).unwrap_or(0)] = Some(id.to_owned());
                Ok(())
            })?;
            Ok(Setting::Neighbours(Rc::new(ids)))
        })
    },
};

#[rustfmt::skip]
pub(super) const ROWS: &[PropInfo] = &[
    any("id", Name, "A name for `ui.focus`, `ui.bounds`, `ui.scroll_to`, `nav` and tests."),
    boxed("label", Name, "What a screen reader calls the node."),
    any("role", Word(ROLES), "What kind of thing a screen reader says the node is."),
    boxed("disabled", Flag, "Stops the subtree from taking input or focus."),
    boxed("autofocus", Flag, "Takes focus when it is mounted."),
    boxed("focusable", Flag, "Makes the node a stop for Tab and the arrow keys, or with false has them pass it by."),
    boxed("nav", Read(&NAV), "The ids of the nodes that the arrow keys move focus to from this one."),
    boxed("focus_scope", Flag, "Has `ui.focus` on the node go to what last had focus inside it, or else to its first stop."),
    boxed("active_descendant", Name, "The id of the node that has the focus ring, and a screen reader's attention, while this one has focus."),
    any("cursor", Word(CURSORS), "The pointer's shape over the node."),
    boxed("pointer", Switch(Prop::Pointer), "False lets the pointer through the subtree."),
    boxed("drag", Payload, "Makes the node draggable. `on_drop` gets this value."),
    on(&[Element::Input], "read_only", Flag, "Lets the user select and copy the text, but not change it."),
    on(&[Element::Input], "selection", Control(Expect::Builder), "A state, which is bound both ways, or any other getter."),
    on(&[Element::List], "header", Control(Expect::Value), "Stays above the rows, and scrolls sideways with them."),

    boxed("checked", Flag, "Tells a screen reader that the node is on, or off."),
    boxed("selected", Flag, "Tells a screen reader that the node is the chosen tab, row or option, or is not."),
    boxed("expanded", Flag, "Tells a screen reader that what the node opens is open, or shut."),
    boxed("level", Read(&LEVEL), "Tells a screen reader how deep a heading or an item of a tree is, from 1."),
    boxed("range", Read(&RANGE), "Tells a screen reader the node's number, and its bounds."),
    boxed("description", Name, "What a screen reader says of the node after its label."),
    boxed("announce", Read(&ANNOUNCE), "Has a screen reader say the texts below whenever they change. True is polite."),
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
const SCROLLS: Elements = Elements::of(&[Element::Scroll, Element::List]);
const POINT: &str = "x: number, y: number";
const POINT_AND_BUTTON: &str = "x: number, y: number, button: PointerButton";

events! {
    Click "on_click" Elements::ALL, POINT, "A click, or Enter or Space while the node has focus.";
    DoubleClick "on_double_click" BOXES, POINT, "The second of two quick clicks.";
    Hover "on_hover" Elements::ALL, "inside: boolean", "The pointer has entered or left. Does not bubble.";
    Wheel "on_wheel" BOXES, "dx: number, dy: number", "The wheel has turned. Returning true stops scrolling.";
    Drag "on_drag" BOXES, "x: number, y: number, dx: number, dy: number, phase: DragPhase",
        "The pointer, pressed on the node, has moved by dx and dy, before any zoom, wherever it is now.";
    Drop "on_drop" BOXES, "payload: any, x: number, y: number", "A node with `drag` was dropped here.";
    Key "on_key" BOXES, "key: string", "A key such as \"a\", \"Enter\", \"ArrowLeft\" or \"Ctrl+Shift+S\".";
    Change "on_change" BOXES, "value: any", "The user has changed a control's value.";
    Submit "on_submit" BOXES, "text: string", "Enter in an input; Ctrl+Enter if it is multiline.";
    Focus "on_focus" BOXES, "", "The node has got focus. Does not bubble.";
    Blur "on_blur" BOXES, "", "The node has lost focus. Does not bubble.";
    FocusWithin "on_focus_within" BOXES, "inside: boolean", "Focus has entered or left the subtree. Does not bubble.";
    Dismiss "on_dismiss" OVERLAY, "",
        "Escape, a press outside the overlay, its parent being scrolled out of view, or Tab if its role is menu or listbox.";
    Press "on_press" BOXES, POINT_AND_BUTTON, "A button or a finger has gone down.";
    Release "on_release" BOXES, POINT_AND_BUTTON, "A button or a finger that went down on the node has come up, wherever it is now.";
    Move "on_move" BOXES, POINT, "The pointer has moved over the node, or anywhere while it is pressed on the node.";
    ContextMenu "on_context_menu" BOXES, POINT, "A right click, a long touch, the Menu key or Shift+F10.";
    KeyDown "on_key_down" BOXES, "code: string, is_repeat: boolean",
        "A physical key or a pad's button has gone down. Returning true stops all else that it would do.";
    KeyUp "on_key_up" BOXES, "code: string", "A key whose press came to the node has come up, or the window has lost focus.";
    Resize "on_resize" BOXES, "w: number, h: number",
        "The node has had its first layout, or has changed size. It comes before that frame is drawn, and does not bubble.";
    Scroll "on_scroll" SCROLLS, "x: number, y: number, max_x: number, max_y: number", "The content has moved. Does not bubble.";
    Set "on_set" BOXES, "value: any", "A screen reader asks a node with `range` to take a new value. Does not bubble.";
}
