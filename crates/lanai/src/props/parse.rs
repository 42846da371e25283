//! Reads a script's value for a prop.

use std::rc::Rc;

use lanai_scene::{Color, Fill, Length, Prop};
use mlua::{StackKind, StackValue};

use super::{Kind, PropId, Resources, Setting, help};

/// The longest id, label, font list or image path, in bytes.
pub(crate) const MAX_NAME: usize = 4096;

/// A finite number. One too large for layout is clamped rather than made infinite.
#[inline]
pub(crate) fn number(value: &StackValue) -> Option<f32> {
    let number = value.as_number().filter(|number| number.is_finite())?;
    Some((number as f32).clamp(f32::MIN, f32::MAX))
}

#[inline]
pub(super) fn amount(value: &StackValue) -> Option<f32> {
    number(value).filter(|&number| number >= 0.0)
}

/// The number in a string such as "50%" or "1fr".
pub(super) fn with_unit(value: &StackValue, unit: &str) -> Option<f32> {
    let digits = short(value)?.strip_suffix(unit)?;
    digits.parse().ok().filter(|number: &f32| number.is_finite())
}

pub(crate) fn percent(value: &StackValue) -> Option<f32> {
    with_unit(value, "%")
}

#[inline]
pub(crate) fn color(value: &StackValue) -> Option<Color> {
    Color::parse_bytes(value.as_bytes().filter(|bytes| bytes.len() <= MAX_NAME)?)
}

/// A colour that something is painted with, which may be that of the text.
#[inline]
pub(super) fn paint(value: &StackValue) -> Option<Color> {
    match color(value) {
        Some(Color::CURRENT) => Some(Color::TRANSPARENT),
        Some(color) => Some(color),
        None => value.as_bytes()?.eq_ignore_ascii_case(b"currentColor").then_some(Color::CURRENT),
    }
}

pub(super) fn short<'a>(value: &StackValue<'a>) -> Option<&'a str> {
    str::from_utf8(value.as_bytes().filter(|bytes| bytes.len() <= MAX_NAME)?).ok()
}

#[inline]
fn length(value: &StackValue, least: f32, may_be_auto: bool) -> Option<Length> {
    match value.kind() {
        StackKind::Number(_) => number(value).filter(|&px| px >= least).map(Length::Px),
        StackKind::String(b"auto") => may_be_auto.then_some(Length::Auto),
        _ => percent(value).filter(|&percent| percent >= least).map(Length::Percent),
    }
}

fn position_in(words: &[&str], value: &StackValue) -> Option<usize> {
    let bytes = value.as_bytes()?;
    words.iter().position(|word| word.as_bytes() == bytes)
}

fn weight(value: &StackValue) -> Option<u16> {
    match value.kind() {
        StackKind::String(b"normal") => Some(400),
        StackKind::String(b"bold") => Some(700),
        _ => number(value).filter(|weight| (1.0..=1000.0).contains(weight)).map(|weight| weight as u16),
    }
}

impl Kind {
    /// The usual case, which cannot fail or allocate: a style prop with a right value that is no table.
    #[inline(always)]
    pub(crate) fn plain(&self, value: &StackValue) -> Option<Prop> {
        match *self {
            Self::Size(make) => length(value, 0.0, true).map(make),
            Self::Space(make) => length(value, 0.0, false).map(make),
            Self::Offset(make) => length(value, f32::MIN, true).map(make),
            Self::Amount(make) => amount(value).map(make),
            Self::Number(make) => number(value).map(make),
            Self::Count(make) => value.as_index().map(|count| make(count as u32)),
            Self::Switch(make) => value.as_boolean().map(make),
            Self::Color(make) => paint(value).map(make),
            Self::Choice(words, make) => position_in(words, value).map(make),
            Self::Fill(_) => paint(value).map(|color| Prop::Bg(Fill::Color(color))),
            Self::Rounded(_) => amount(value).map(Prop::Rounded),
            Self::Weight => weight(value).map(Prop::Weight),
            _ => None,
        }
    }
}

impl PropId {
    /// Reads a fixed value. Layers, handlers and controls' props are not settings, and are read elsewhere.
    pub(crate) fn parse(self, value: &StackValue, resources: &Resources) -> mlua::Result<Setting> {
        let kind = &self.info().kind;
        if let Some(prop) = kind.plain(value) {
            return Ok(Setting::Style(prop));
        }
        let setting = match *kind {
            Kind::Fill(reader) | Kind::Rounded(reader) | Kind::Read(reader) => {
                (reader.read)(value, resources)?
            }
            Kind::Word(words) => position_in(words, value).map(|index| Setting::Word(words[index])),
            Kind::Name => short(value).map(|name| Setting::Name(Rc::new(name.into()))),
            Kind::Flag => value.as_boolean().map(Setting::Flag),
            _ => None,
        };
        setting.ok_or_else(|| help::bad_value(self, kind.expected(), value))
    }

    /// The error for a value that this prop cannot take.
    pub(crate) fn refuse(self, value: &StackValue) -> mlua::Error {
        help::bad_value(self, self.info().kind.expected(), value)
    }
}
