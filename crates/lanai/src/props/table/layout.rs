//! The props that size and place a box.

use std::rc::Rc;

use lanai_scene::{Align, Justify, Position, Prop};

use super::{axis, boxed, on, sides};
use crate::element::Element;
use crate::props::Kind::*;
use crate::props::{Kind, PropInfo, Reader, Setting, shapes};

macro_rules! alignment {
    ($prop:path) => {
        choice!($prop, Align: "start" Start, "center" Center, "end" End, "stretch" Stretch, "baseline" Baseline)
    };
}

const COLUMNS: Reader = Reader {
    expected: "an array of numbers, percentages, fractions such as \"1fr\", or \"auto\", \"min-content\", \"max-content\", \
        \"minmax(180, 1fr)\" or \"repeat(auto-fill, 180)\"",
    luau_type: "{ number } | { string } | { Length } | string",
    read: |value, cx| {
        Ok(shapes::tracks(value, &cx.budget)?.map(|it| Setting::Style(Prop::Columns(Rc::new(it)))))
    },
};

const GRID_ROWS: Reader = Reader {
    read: |value, cx| Ok(shapes::tracks(value, &cx.budget)?.map(|it| Setting::Style(Prop::Rows(Rc::new(it))))),
    ..COLUMNS
};

const POINT: Reader = Reader {
    expected: "a table such as { x = 20, y = 30 }",
    luau_type: "{ x: number, y: number } | { number }",
    read: |value, cx| Ok(shapes::point(value, &cx.budget)?.map(|point| Setting::Style(Prop::At(point)))),
};

const ALIGN_CONTENT: Kind =
    Choice(&["start", "center", "end", "between", "around", "evenly", "stretch"], |index| {
        use Justify::*;
        Prop::AlignContent([Start, Center, End, Between, Around, Evenly].get(index).copied())
    });

#[rustfmt::skip]
pub(super) const ROWS: &[PropInfo] = &[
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
    boxed("justify_self", choice!(Prop::JustifySelf, Align: "start" Start, "center" Center, "end" End, "stretch" Stretch),
        "Where this node sits along the width of its cell in a grid."),
    boxed("align_content", ALIGN_CONTENT, "Where a grid's rows sit, or the lines of a row or column that wraps."),
    boxed("columns", Read(&COLUMNS), "A grid's columns, such as `{ \"1fr\", 120, \"auto\" }` or `{ \"repeat(auto-fill, minmax(180, 1fr))\" }`."),
    boxed("rows", Read(&GRID_ROWS), "A grid's rows."),
    boxed("col_span", Count(Prop::ColSpan), "How many of a grid's columns the node covers."),
    boxed("row_span", Count(Prop::RowSpan), "How many of a grid's rows the node covers."),
    boxed("col_start", Count(Prop::ColStart), "The first of a grid's columns that the node covers, from 1."),
    boxed("row_start", Count(Prop::RowStart), "The first of a grid's rows that the node covers, from 1."),
    boxed("position", choice!(Prop::Position, Position: "relative" Relative, "absolute" Absolute),
        "An absolute node takes no room, and is placed from its parent's edges."),
    boxed("top", Offset(Prop::Top), "Distance from the top."),
    boxed("right", Offset(Prop::Right), "Distance from the right."),
    boxed("bottom", Offset(Prop::Bottom), "Distance from the bottom."),
    boxed("left", Offset(Prop::Left), "Distance from the left."),
    boxed("sticky", Switch(Prop::Sticky), "Stays `top` below the top of its scroll, for as long as its parent has room."),
    boxed("hidden", Switch(Prop::Hidden), "The subtree has no box, input or accessibility, but keeps its state."),
    boxed("zoom", Amount(Prop::Zoom), "Multiplies every length in the subtree, overlays too. Nested zooms multiply."),

    on(&[Element::Overlay], "side", Word(&["top", "right", "bottom", "left", "center"]),
        "The side of its parent, or the viewport's centre. By default the bottom; if modal, the centre."),
    on(&[Element::Overlay], "at", Read(&POINT), "A point of the viewport to sit beside, instead of its parent."),
    on(&[Element::Overlay], "anchor", choice!(Prop::Anchor, Align: "start" Start, "center" Center, "end" End),
        "Where it sits along its side."),
    on(&[Element::Overlay], "offset", Number(Prop::Offset), "The gap between it and what it sits beside."),
    on(&[Element::Overlay], "modal", Flag, "Blocks input to all else, and keeps focus until it is removed."),
];
