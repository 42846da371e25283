//! Reads the values that are a few numbers: points, origins, and the parts of an image.

use lanai_budget::Budget;
use lanai_scene::{Length, Rect};
use mlua::{StackKind, StackValue};

use crate::props::parse::{amount, number, percent, short};
use crate::props::{bad_field, fields, if_table, items};

/// A table with all of some fields, by name or else in order.
fn tuple<T: Copy, const N: usize>(
    value: &StackValue,
    what: &str,
    (names, expected): ([&'static str; N], &str),
    budget: &Budget,
    read: impl Fn(&StackValue) -> Option<T>,
) -> mlua::Result<Option<[T; N]>> {
    let Some(in_order) = if_table(value, || items(value, what, N, budget, |item| Ok(read(item))))? else {
        return Ok(None);
    };
    let mut found = [None; N];
    match in_order {
        Some(all) => return Ok(all.try_into().ok()),
        None => fields(value, &format!("'{what}'"), &names, |name, value| {
            let field = read(value).ok_or_else(|| bad_field(&format!("'{what}'"), name, expected, value))?;
            names.iter().zip(&mut found).filter(|it| *it.0 == name).for_each(|it| *it.1 = Some(field));
            Ok(())
        })?,
    }
    Ok(found.into_iter().collect::<Option<Vec<_>>>().and_then(|all| all.try_into().ok()))
}

pub(in crate::props) fn point(value: &StackValue, budget: &Budget) -> mlua::Result<Option<[f32; 2]>> {
    tuple(value, "at", (["x", "y"], "a finite number"), budget, number)
}

/// Lengths from a box's top left corner, or CSS's words for them.
pub(in crate::props) fn origin(value: &StackValue, budget: &Budget) -> mlua::Result<Option<[Length; 2]>> {
    if value.kind() == StackKind::Table {
        let length =
            |it: &StackValue| number(it).map(Length::Px).or_else(|| percent(it).map(Length::Percent));
        return tuple(value, "origin", (["x", "y"], "a number or a percentage"), budget, length);
    }
    Ok(short(value).and_then(origin_in_words))
}

fn origin_in_words(text: &str) -> Option<[Length; 2]> {
    let mut percents = [None; 2];
    let words: Vec<_> = text.split_whitespace().collect();
    for word in words.iter().filter(|&&word| word != "center") {
        let side = ["left", "top", "right", "bottom"].iter().position(|side| side == word)?;
        if percents[side % 2].replace(if side < 2 { 0.0 } else { 100.0 }).is_some() {
            return None;
        }
    }
    matches!(words.len(), 1 | 2).then(|| percents.map(|percent| Length::Percent(percent.unwrap_or(50.0))))
}

pub(in crate::props) fn source(value: &StackValue, budget: &Budget) -> mlua::Result<Option<Rect>> {
    let numbers =
        tuple(value, "source", (["x", "y", "w", "h"], "a finite number from 0 up"), budget, amount)?;
    Ok(numbers.map(|[x, y, w, h]| Rect::new(x, y, w, h)))
}

pub(in crate::props) fn slice(value: &StackValue, budget: &Budget) -> mlua::Result<Option<[f32; 4]>> {
    match amount(value) {
        Some(all) => Ok(Some([all; 4])),
        None => tuple(
            value,
            "slice",
            (["top", "right", "bottom", "left"], "a finite number from 0 up"),
            budget,
            amount,
        ),
    }
}
