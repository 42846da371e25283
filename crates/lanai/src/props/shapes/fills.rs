//! Reads gradients, and images as backgrounds.

use std::rc::Rc;

use lanai_budget::Budget;
use lanai_scene::{Color, Conic, Fill, Fit, Gradient, GradientKind, ImageFill, ImageStyle, Stop};
use mlua::{StackKind, StackValue};

use super::{COLOR, FLAG, NUMBER, geometry};
use crate::props::parse::{number, paint, short};
use crate::props::{Resources, bad_field, fields, items, word};

fn stop(value: &StackValue) -> mlua::Result<Option<(Color, Option<f32>)>> {
    const WHAT: &str = "a gradient's stop";
    if value.kind() != StackKind::Table {
        return Ok(paint(value).map(|color| (color, None)));
    }
    let (mut color, mut offset) = (None, None);
    fields(value, WHAT, &["color", "offset"], |name, value| {
        match name {
            "color" => color = Some(paint(value).ok_or_else(|| bad_field(WHAT, name, COLOR, value))?),
            _ => offset = Some(number(value).ok_or_else(|| bad_field(WHAT, name, NUMBER, value))?),
        }
        Ok(())
    })?;
    Ok(color.map(|color| (color, offset)))
}

/// Spreads stops that have no offset evenly between those that do, as CSS does.
fn spread(stops: &[(Color, Option<f32>)]) -> Box<[Stop]> {
    let last = stops.len() - 1;
    let given = |i: usize| {
        stops[i].1.map(|it| it.clamp(0.0, 1.0)).or((i == 0).then_some(0.0)).or((i == last).then_some(1.0))
    };
    let offset = |i: usize| {
        let known = |j: usize| Some((j, given(j)?));
        match ((0..=i).rev().find_map(known), (i..=last).find_map(known)) {
            (Some((a, from)), Some((b, to))) if b > a => from + (to - from) * (i - a) as f32 / (b - a) as f32,
            (before, _) => before.map_or(0.0, |(_, offset)| offset),
        }
    };
    stops.iter().enumerate().map(|(i, &(color, _))| Stop { offset: offset(i), color }).collect()
}

#[derive(Clone, Copy)]
enum Kind {
    Linear,
    Radial,
    Conic,
}

pub(super) fn gradient(table: &StackValue, budget: &Budget) -> mlua::Result<Fill> {
    const WHAT: &str = "a gradient";
    const KINDS: &[(&str, Kind)] =
        &[("linear", Kind::Linear), ("radial", Kind::Radial), ("conic", Kind::Conic)];
    let (mut kind, mut angle, mut stops) = (Kind::Linear, None, Vec::new());
    fields(table, WHAT, &["kind", "angle", "stops"], |name, value| {
        match name {
            "kind" => kind = word(WHAT, name, KINDS, value)?,
            "angle" => angle = Some(number(value).ok_or_else(|| bad_field(WHAT, name, NUMBER, value))?),
            _ => {
                let is_table = value.kind() == StackKind::Table;
                let read =
                    if is_table { items(value, name, Gradient::MAX_STOPS, budget, stop)? } else { None };
                let expected = "an array of CSS colours, or of tables with a color and an offset";
                stops = read.ok_or_else(|| bad_field(WHAT, name, expected, value))?;
            }
        }
        Ok(())
    })?;
    if stops.len() < 2 {
        return Err(mlua::Error::runtime("a gradient needs two 'stops' or more"));
    }
    let stops = spread(&stops);
    let kind = match kind {
        Kind::Linear => GradientKind::Linear { angle: angle.unwrap_or(180.0) },
        Kind::Radial => GradientKind::Radial,
        Kind::Conic => return Ok(Fill::Conic(Rc::new(Conic::new(angle.unwrap_or(0.0), &stops)))),
    };
    Ok(Fill::Gradient(Rc::new(Gradient { kind, stops })))
}

/// An image if the table has a `src`, and otherwise a gradient.
pub(in crate::props) fn background(table: &StackValue, resources: &Resources) -> mlua::Result<Fill> {
    const WHAT: &str = "a background image";
    const FIELDS: &[&str] = &["src", "fit", "source", "slice", "tint", "smooth"];
    let budget = &resources.budget;
    let mut image = None;
    table.for_each_borrowed(|key, value| {
        budget.charge(1).map_err(mlua::ExternalError::into_lua_err)?;
        if key.as_bytes() == Some(b"src") {
            let src = short(value).ok_or_else(|| bad_field(WHAT, "src", "a path", value))?;
            image = Some(resources.images.find(src)?);
        }
        Ok(())
    })?;
    let Some(image) = image else { return gradient(table, budget) };
    let mut style = ImageStyle::default();
    fields(table, WHAT, FIELDS, |name, value| {
        let bad = |expected| bad_field(WHAT, name, expected, value);
        match name {
            "fit" => {
                style.fit = word(
                    WHAT,
                    name,
                    &[("fill", Fit::Fill), ("contain", Fit::Contain), ("cover", Fit::Cover)],
                    value,
                )?
            }
            "source" => {
                style.source =
                    Some(geometry::source(value, budget)?.ok_or_else(|| bad("a table with x, y, w and h"))?)
            }
            "slice" => {
                style.slice = geometry::slice(value, budget)?.ok_or_else(|| bad("a number, or four"))?
            }
            "tint" => style.tint = paint(value).ok_or_else(|| bad(COLOR))?,
            "smooth" => style.is_smooth = value.as_boolean().ok_or_else(|| bad(FLAG))?,
            _ => {}
        }
        Ok(())
    })?;
    Ok(Fill::Image(Rc::new(ImageFill { image, style })))
}
