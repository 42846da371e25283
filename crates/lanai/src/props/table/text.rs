//! The props of text.

use std::rc::Rc;

use lanai_scene::text::Language;
use lanai_scene::{Prop, TextAlign, TextProp};

use super::{any, boxed};
use crate::props::Kind::*;
use crate::props::parse::short;
use crate::props::{PropInfo, Reader, Setting, if_table, typography};

const FONT: Reader =
    Reader::of_name(|value, _| Ok(short(value).map(|font| Setting::Style(Prop::Font(Rc::new(font.into()))))));

const LANG: Reader = Reader {
    expected: "a language tag such as \"ja\" or \"zh-Hant\"",
    luau_type: "string",
    read: |value, _| {
        Ok(short(value).and_then(|tag| Language::parse(tag).ok()).map(|it| setting(TextProp::Lang(it))))
    },
};

const FEATURES: Reader = Reader {
    expected: "at most 32 OpenType features, such as { tnum = true, liga = false } or \"tnum, liga off\"",
    luau_type: "string | { string } | { [string]: boolean | number }",
    read: |value, _| Ok(typography::features(value)?.map(|it| setting(TextProp::Features(it.into())))),
};

const SHADOWS: Reader = Reader {
    expected: "a table such as { x = 1, y = 1, blur = 2, color = \"black\" }, or an array of them",
    luau_type: "Shadow",
    read: |value, cx| {
        let shadows = if_table(value, || typography::shadows(value, &cx.budget))?;
        Ok(shadows.flatten().map(|it| setting(TextProp::Shadows(it.into()))))
    },
};

const STROKE: Reader = Reader {
    expected: "a table such as { width = 2, color = \"black\" }",
    luau_type: "{ width: number?, color: Color? }",
    read: |value, _| {
        Ok(if_table(value, || typography::stroke(value))?.map(|it| setting(TextProp::Stroke(it))))
    },
};

fn prop(text: TextProp) -> Prop {
    Prop::Text(Rc::new(text))
}

fn setting(text: TextProp) -> Setting {
    Setting::Style(prop(text))
}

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
    any("letter_spacing", Number(|it| prop(TextProp::LetterSpacing(it))), "Room added after each letter. Inherited."),
    any("font_features", Read(&FEATURES), "OpenType features, such as `{ tnum = true }`. Inherited."),
    any("lang", Read(&LANG), "The language of text, which chooses among fonts and letter forms. Inherited."),
    any("text_shadow", Read(&SHADOWS), "A shadow of text, or up to 8 from front to back. `{}` is none. Inherited."),
    any("text_stroke", Read(&STROKE), "An outline that reaches `width` outside each letter. Inherited."),
    any("nowrap", Switch(|it| prop(TextProp::NoWrap(it))), "Lines end only at line breaks. Inherited."),
    any("break_words", Switch(|it| prop(TextProp::BreakWords(it))), "Breaks a word that is too long for a line. Inherited."),
    boxed("direction", Choice(&["ltr", "rtl"], |index| prop(TextProp::Rtl(index == 1))),
        "Which way text reads and rows run. Inherited; by default rows run right, and text goes by its first letter."),
    boxed("selectable", Switch(|it| prop(TextProp::Selectable(it))), "Lets the texts below be selected together, and copied. Inherited."),
    boxed("text_align", choice!(Prop::TextAlign, TextAlign: "start" Start, "center" Center, "end" End,
        "left" Left, "right" Right, "justify" Justify), "Where each line of text sits. Inherited."),
    boxed("max_lines", Count(Prop::MaxLines), "Cuts a text off after so many lines, with an ellipsis."),
];
