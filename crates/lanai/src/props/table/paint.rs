//! The props that say how a box is drawn, and what an image, a canvas or a custom element shows.

use std::rc::Rc;

use lanai_scene::{Fit, Prop, Radii};

use super::{boxed, on};
use crate::element::Element;
use crate::props::Kind::*;
use crate::props::parse::{amount, short};
use crate::props::{PropInfo, Reader, Setting, if_table, items, shapes};

const GRADIENT: Reader = Reader {
    expected: "a CSS colour such as \"#1b2230\", or a gradient such as { angle = 90, stops = { \"red\", \"blue\" } }",
    luau_type: "Color | Gradient",
    read: |value, cx| {
        let gradient = if_table(value, || shapes::gradient(value, &cx.budget))?;
        Ok(gradient.map(|it| Setting::Style(Prop::Bg(lanai_scene::Fill::Gradient(Rc::new(it))))))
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

const SHADOW: Reader = Reader {
    expected: "a table such as { y = 2, blur = 8, color = \"#0004\" }",
    luau_type: "Shadow",
    read: |value, _| {
        Ok(if_table(value, || shapes::shadow(value))?.map(|it| Setting::Style(Prop::Shadow(Rc::new(it)))))
    },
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

#[rustfmt::skip]
pub(super) const ROWS: &[PropInfo] = &[
    boxed("bg", Fill(&GRADIENT), "Background: any CSS colour, or a gradient."),
    boxed("border", Amount(Prop::Border), "Width of the border, which takes space."),
    boxed("border_color", Color(Prop::BorderColor), "Colour of the border. By default, that of the text."),
    boxed("rounded", Rounded(&CORNERS), "Radius of the corners, or four radii clockwise from the top left."),
    boxed("shadow", Read(&SHADOW), "A shadow around the box."),
    boxed("opacity", Amount(Prop::Opacity), "From 0 to 1, for the whole subtree."),
    boxed("clip", Switch(Prop::Clip), "Hides what children draw outside the box."),
    boxed("translate_x", Number(Prop::TranslateX), "Moves the node right, without layout."),
    boxed("translate_y", Number(Prop::TranslateY), "Moves the node down, without layout."),
    boxed("scale", Number(Prop::Scale), "Scales the node about its centre."),
    boxed("rotate", Number(Prop::Rotate), "Turns the node about its centre, in degrees clockwise."),

    on(&[Element::Image], "src", Read(&SOURCE), "The image's path from the script's folder, or a name that the host gave."),
    on(&[Element::Image], "fit", choice!(Prop::Fit, Fit: "fill" Fill, "contain" Contain, "cover" Cover),
        "How the image fills a box of another shape."),
    on(&[Element::Canvas], "paths", Read(&PATHS), "What the canvas draws, from its top left corner."),
    on(&[Element::Custom], "name", Read(&CUSTOM), "The name that the host gave the element."),
];
