//! The props that say how a box is drawn, and what an image, a canvas or a custom element shows.

use std::rc::Rc;

use lanai_scene::{Fit, Prop, Radii};

use super::{any, boxed, on, sides};
use crate::element::Element;
use crate::props::Kind::*;
use crate::props::parse::{amount, short};
use crate::props::{PropInfo, Reader, Setting, if_table, items, shapes};

const BACKGROUND: Reader = Reader {
    expected: "a CSS colour such as \"#1b2230\", or a gradient such as { angle = 90, stops = { \"red\", \"blue\" } }, \
        or an image such as { src = \"panel.png\" }",
    luau_type: "Color | Background",
    read: |value, cx| {
        Ok(if_table(value, || shapes::background(value, cx))?.map(|it| Setting::Style(Prop::Bg(it))))
    },
};

const CORNERS: Reader = Reader {
    expected: "a number from 0 up, or an array of four",
    luau_type: "number | { number }",
    read: |value, cx| {
        let radii = if_table(value, || items(value, "rounded", 4, &cx.budget, |radius| Ok(amount(radius))))?;
        let radii = radii.flatten().and_then(|radii| radii.try_into().ok());
        Ok(radii.map(|radii| Setting::Style(Prop::Corners(Rc::new(Radii(radii))))))
    },
};

const SHADOWS: Reader = Reader {
    expected: "a table such as { y = 2, blur = 8, color = \"#0004\" }, or an array of them",
    luau_type: "Shadow",
    read: |value, cx| {
        let shadows = if_table(value, || shapes::shadows(value, &cx.budget))?;
        Ok(shadows.map(|it| Setting::Style(Prop::Shadows(Rc::new(it)))))
    },
};

const ORIGIN: Reader = Reader {
    expected: "a table such as { x = 0, y = \"100%\" }, or words such as \"top left\"",
    luau_type: "{ x: Length, y: Length } | { number } | { string } | { Length } | string",
    read: |value, cx| {
        Ok(shapes::origin(value, &cx.budget)?.map(|it| Setting::Style(Prop::Origin(Rc::new(it)))))
    },
};

const PART: Reader = Reader {
    expected: "a table such as { x = 0, y = 0, w = 16, h = 16 }",
    luau_type: "{ x: number, y: number, w: number, h: number } | { number }",
    read: |value, cx| {
        Ok(shapes::source(value, &cx.budget)?.map(|it| Setting::Style(Prop::Source(Rc::new(it)))))
    },
};

const SLICE: Reader = Reader {
    expected: "a number from 0 up, or an array of four",
    luau_type: "number | { number }",
    read: |value, cx| Ok(shapes::slice(value, &cx.budget)?.map(|it| Setting::Style(Prop::Slice(Rc::new(it))))),
};

const PATHS: Reader = Reader {
    expected: "an array of tables such as { d = \"M0 0 L9 9\", stroke = \"black\" }",
    luau_type: "{ Path }",
    read: |value, cx| {
        Ok(if_table(value, || shapes::drawing(value, &cx.budget))?
            .flatten()
            .map(Rc::new)
            .map(Setting::Drawing))
    },
};

const SOURCE: Reader =
    Reader::of_name(|value, cx| short(value).map(|src| cx.images.load(src).map(Setting::Image)).transpose());

const CUSTOM: Reader = Reader::of_name(|value, cx| {
    short(value).map(|name| cx.customs.named(name).map(Setting::Custom)).transpose()
});

const DATA: Reader = Reader {
    expected: "a boolean, a number, a string, or a table of those",
    luau_type: "unknown",
    read: |value, cx| Ok(Some(Setting::Data(cx.customs.read_data(value, &cx.budget)?))),
};

#[rustfmt::skip]
pub(super) const ROWS: &[PropInfo] = &[
    any("bg", Fill(&BACKGROUND), "Background: any CSS colour, a gradient, or an image."),
    sides("border", Amount(Prop::Border), "Width of the border, which takes space."),
    boxed("border_top", Amount(Prop::BorderTop), "Width of the border at the top."),
    boxed("border_right", Amount(Prop::BorderRight), "Width of the border on the right."),
    boxed("border_bottom", Amount(Prop::BorderBottom), "Width of the border at the bottom."),
    boxed("border_left", Amount(Prop::BorderLeft), "Width of the border on the left."),
    boxed("border_color", Color(Prop::BorderColor), "Colour of the border. By default, that of the text."),
    any("rounded", Rounded(&CORNERS), "Radius of the corners, or four radii clockwise from the top left."),
    boxed("shadow", Read(&SHADOWS), "A shadow around or inside the box, or up to 16 from front to back."),
    boxed("z", Number(Prop::Z), "Among siblings, one with more is drawn and hit in front. By default 0."),
    boxed("opacity", Amount(Prop::Opacity), "From 0 to 1, for the whole subtree."),
    boxed("clip", Switch(Prop::Clip), "Hides what children draw outside the box."),
    boxed("translate_x", Number(Prop::TranslateX), "Moves the node right, without layout."),
    boxed("translate_y", Number(Prop::TranslateY), "Moves the node down, without layout."),
    boxed("scale", Number(Prop::Scale), "Scales the node about its origin."),
    boxed("rotate", Number(Prop::Rotate), "Turns the node about its origin, in degrees clockwise."),
    boxed("origin", Read(&ORIGIN), "The point that `scale` and `rotate` leave in place. By default the centre."),

    on(&[Element::Image], "src", Read(&SOURCE), "The image's path from the script's folder, or a name that the host gave."),
    on(&[Element::Image], "fit", choice!(Prop::Fit, Fit: "fill" Fill, "contain" Contain, "cover" Cover),
        "How the image fills a box of another shape."),
    on(&[Element::Image], "source", Read(&PART), "The part of the image to show, in its own pixels."),
    on(&[Element::Image], "slice", Read(&SLICE), "How many pixels of each edge do not stretch, or four clockwise from the top."),
    on(&[Element::Image], "tint", Color(Prop::Tint), "Multiplies the image's colours."),
    on(&[Element::Image], "smooth", Switch(Prop::Smooth), "False draws each pixel as a square, for pixel art."),
    on(&[Element::Canvas, Element::Skin], "paths", Read(&PATHS), "What the canvas draws, from its top left corner."),
    on(&[Element::Custom], "name", Read(&CUSTOM), "The name that the host gave the element."),
    on(&[Element::Custom], "data", Read(&DATA), "Booleans, numbers, strings and tables, of which the host's element gets a copy."),
];
