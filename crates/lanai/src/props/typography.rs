//! Reads the values of text's props that are more than a word or a number.

use lanai_budget::Budget;
use lanai_scene::text::{FontFeature, MAX_FEATURES, MAX_SHADOWS, Tag, TextStroke};
use lanai_scene::{Color, Shadow};
use mlua::{StackKind, StackValue};

use super::parse::{amount, number, paint, short};
use super::{bad_field, fields, items};

const AMOUNT: &str = "a number from 0 up";
const COLOR: &str = "a CSS colour";
/// No effect reaches further, so that its sums stay finite.
const MAX_REACH: f32 = 10_000.0;

/// From a CSS list, whose quotes may be left out, an array of its entries, or a table from tags to values.
pub(super) fn features(value: &StackValue) -> mlua::Result<Option<Vec<FontFeature>>> {
    let mut features = Vec::new();
    if value.kind() == StackKind::Table {
        value.for_each_borrowed(|key, value| {
            let feature = match key.as_index() {
                Some(_) => short(value).and_then(entry),
                None => {
                    let whole = number(value).filter(|it| it.fract() == 0.0 && (0.0..=65535.0).contains(it));
                    short(key)
                        .zip(value.as_boolean().map(u16::from).or(whole.map(|it| it as u16)))
                        .and_then(feature)
                }
            };
            features.push(feature);
            match features.len() {
                ..=MAX_FEATURES => Ok(()),
                _ => Err(mlua::Error::runtime(format!(
                    "'font_features' can have at most {MAX_FEATURES} entries"
                ))),
            }
        })?;
        // Equal tables give equal lists, whatever the order of their keys.
        features.sort_by_key(|it| it.map(|it| (it.tag.to_bytes(), it.value)));
    } else {
        match short(value).map(str::trim) {
            Some("" | "normal") => {}
            Some(list) => features.extend(list.split(',').map(entry)),
            None => return Ok(None),
        }
    }
    Ok(features.into_iter().collect::<Option<Vec<_>>>().filter(|all| all.len() <= MAX_FEATURES))
}

fn entry(text: &str) -> Option<FontFeature> {
    let mut words = text.split_whitespace();
    let tag = words.next()?.trim_matches(['"', '\'']);
    let value = match words.next() {
        None | Some("on") => 1,
        Some("off") => 0,
        Some(number) => number.parse().ok()?,
    };
    feature((tag, value)).filter(|_| words.next().is_none())
}

fn feature((tag, value): (&str, u16)) -> Option<FontFeature> {
    let tag: &[u8; 4] = tag.as_bytes().try_into().ok()?;
    tag.iter().all(u8::is_ascii_alphanumeric).then(|| FontFeature::new(Tag::new(tag), value))
}

/// One shadow, or an array of them. An empty table is none.
pub(super) fn shadows(table: &StackValue, budget: &Budget) -> mlua::Result<Option<Vec<Shadow>>> {
    let is_table = |it: &StackValue| it.kind() == StackKind::Table;
    match items(table, "text_shadow", MAX_SHADOWS, budget, |it| is_table(it).then(|| shadow(it)).transpose())?
    {
        Some(several) => Ok(Some(several)),
        None => Ok(Some(vec![shadow(table)?])),
    }
}

fn shadow(table: &StackValue) -> mlua::Result<Shadow> {
    const WHAT: &str = "a text shadow";
    let mut shadow = Shadow { color: Color::rgba(0, 0, 0, 128), ..Shadow::default() };
    fields(table, WHAT, &["x", "y", "blur", "spread", "color"], |name, value| {
        let bad = |expected| bad_field(WHAT, name, expected, value);
        let offset =
            || number(value).map(|it| it.clamp(-MAX_REACH, MAX_REACH)).ok_or_else(|| bad("a number"));
        let size = || amount(value).map(|it| it.min(MAX_REACH)).ok_or_else(|| bad(AMOUNT));
        match name {
            "x" => shadow.x = offset()?,
            "y" => shadow.y = offset()?,
            "blur" => shadow.blur = size()?,
            "spread" => shadow.spread = size()?,
            _ => shadow.color = paint(value).ok_or_else(|| bad(COLOR))?,
        }
        Ok(())
    })?;
    Ok(shadow)
}

pub(super) fn stroke(table: &StackValue) -> mlua::Result<TextStroke> {
    const WHAT: &str = "a text stroke";
    let mut stroke = TextStroke { width: 1.0, color: Color::CURRENT };
    fields(table, WHAT, &["width", "color"], |name, value| {
        let bad = |expected| bad_field(WHAT, name, expected, value);
        match name {
            "width" => stroke.width = amount(value).ok_or_else(|| bad(AMOUNT))?.min(MAX_REACH),
            _ => stroke.color = paint(value).ok_or_else(|| bad(COLOR))?,
        }
        Ok(())
    })?;
    Ok(stroke)
}
