//! The props of text.

use std::rc::Rc;

use lanai_scene::{Prop, TextAlign};

use super::{any, boxed};
use crate::props::Kind::*;
use crate::props::parse::short;
use crate::props::{PropInfo, Reader, Setting};

const FONT: Reader =
    Reader::of_name(|value, _| Ok(short(value).map(|font| Setting::Style(Prop::Font(Rc::new(font.into()))))));

#[rustfmt::skip]
pub(super) const ROWS: &[PropInfo] = &[
    any("color", Color(Prop::Color), "Colour of text. Inherited."),
    any("text_size", Amount(Prop::TextSize), "Size of text. Inherited; by default 14."),
    any("font", Read(&FONT), "Font families, as a CSS list. Inherited."),
    any("weight", Weight, "Weight of text: 400 is normal and 700 bold. Inherited."),
    any("italic", Switch(Prop::Italic), "Slants text. Inherited."),
    any("underline", Switch(Prop::Underline), "Underlines text. Inherited."),
    any("strike", Switch(Prop::Strike), "Strikes text through. Inherited."),
    any("line_height", Amount(Prop::LineHeight), "Height of a line, as a multiple of the text's size. Inherited."),
    boxed("text_align", choice!(Prop::TextAlign, TextAlign: "start" Start, "center" Center, "end" End,
        "left" Left, "right" Right, "justify" Justify), "Where each line of text sits. Inherited."),
    boxed("max_lines", Count(Prop::MaxLines), "Cuts a text off after so many lines, with an ellipsis."),
];
