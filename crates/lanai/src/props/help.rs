//! The wording of errors about props.

use mlua::StackValue;

use super::{Kind, PROPS, PropId};
use crate::element::Element;
use crate::wording::{describe, did_you_mean, excerpt, nearest, suggestion};

/// What CSS and other toolkits call our props.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("width", "w"),
    ("height", "h"),
    ("min_width", "min_w"),
    ("min_height", "min_h"),
    ("max_width", "max_w"),
    ("max_height", "max_h"),
    ("padding", "p"),
    ("margin", "m"),
    ("spacing", "gap"),
    ("background", "bg"),
    ("background_color", "bg"),
    ("radius", "rounded"),
    ("border_radius", "rounded"),
    ("font_size", "text_size"),
    ("size", "text_size"),
    ("font_weight", "weight"),
    ("bold", "weight"),
    ("flex", "grow"),
];

#[cold]
pub(crate) fn unknown_prop(element: Element, key: &StackValue) -> mlua::Error {
    let ours = element.name();
    let Some(name) = key.as_bytes().map(excerpt) else {
        let key = describe(key);
        return mlua::Error::runtime(format!(
            "ui.{ours} has {key} as a key: props have names, and children count from 1"
        ));
    };
    let takers = key.atom().and_then(PropId::from_atom).map_or_else(Vec::new, |prop| {
        let takers = Element::public().filter(|it| prop.info().elements.has(*it));
        takers.map(|element| format!("ui.{}", element.name())).collect()
    });
    let known = || PROPS.iter().filter(|prop| prop.elements.has(element)).map(|prop| prop.name);
    let help = match takers.len() {
        0 => {
            let translated = OTHER_NAMES.iter().find(|(theirs, _)| *theirs == name).map(|(_, ours)| *ours);
            suggestion(translated.or_else(|| nearest(&name, known())))
        }
        1..=5 => format!("; it is for {}", takers.join(", ")),
        _ => "; a span takes only the props of text".into(),
    };
    mlua::Error::runtime(format!("unknown prop '{name}' on ui.{ours}{help}"))
}

#[cold]
pub(super) fn bad_value(prop: PropId, expected: String, value: &StackValue) -> mlua::Error {
    let help = match (prop.info().kind, value.as_bytes()) {
        (Kind::Choice(words, _) | Kind::Word(words), Some(wrong)) => {
            did_you_mean(wrong, words.iter().copied())
        }
        _ => String::new(),
    };
    let (name, got) = (prop.info().name, describe(value));
    mlua::Error::runtime(format!("bad value for '{name}': expected {expected}, got {got}{help}"))
}

pub(super) fn one_of(words: &[&str]) -> String {
    format!("one of \"{}\"", words.join("\", \""))
}

impl Kind {
    pub(super) fn expected(&self) -> String {
        match *self {
            Self::Choice(words, _) | Self::Word(words) => return one_of(words),
            Self::Size(_) => "a number from 0 up, a percentage such as \"50%\", or \"auto\"",
            Self::Space(_) => "a number from 0 up, or a percentage such as \"50%\"",
            Self::Offset(_) => "a finite number, a percentage such as \"50%\", or \"auto\"",
            Self::Amount(_) => "a finite number from 0 up",
            Self::Number(_) => "a finite number",
            Self::Count(_) => "a whole number from 1 up",
            Self::Switch(_) | Self::Flag => "true or false",
            Self::Color(_) => "a CSS colour such as \"#1b2230\" or \"teal\"",
            Self::Fill(reader) | Self::Rounded(reader) | Self::Read(reader) => reader.expected,
            Self::Weight => "a number from 1 to 1000, \"normal\" or \"bold\"",
            Self::Name => super::A_NAME,
            Self::Layers(_) => "a table of props, or an array of them",
            Self::Handler(..) => "a function",
            Self::Payload => "any value",
            Self::Control(expect) => expect.words(),
        }
        .into()
    }
}
