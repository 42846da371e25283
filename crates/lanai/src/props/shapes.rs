//! Reads the values that are tables: gradients, shadows, grid tracks and paths.

use std::rc::Rc;

use lanai_budget::{Budget, Held, Limit};
use lanai_scene::kurbo::{BezPath, Cap, Join};
use lanai_scene::{
    Brush, Color, Fill, Gradient, GradientKind, InputError, Shadow, Shape, Stop, Track, peniko,
};
use mlua::{ExternalError, ExternalResult, StackKind, StackValue};

use super::parse::{amount, color, number, percent, with_unit};
use super::{bad_field, fields, items, word};

const COLOR: &str = "a CSS colour";
const NUMBER: &str = "a finite number";
const AMOUNT: &str = "a finite number from 0 up";
/// taffy places nothing past this many tracks.
const MAX_TRACKS: usize = 10_000;

fn stop(value: &StackValue) -> mlua::Result<Option<(Color, Option<f32>)>> {
    const WHAT: &str = "a gradient's stop";
    if value.kind() != StackKind::Table {
        return Ok(color(value).map(|color| (color, None)));
    }
    let (mut paint, mut offset) = (None, None);
    fields(value, WHAT, &["color", "offset"], |name, value| {
        match name {
            "color" => paint = Some(color(value).ok_or_else(|| bad_field(WHAT, name, COLOR, value))?),
            _ => offset = Some(number(value).ok_or_else(|| bad_field(WHAT, name, NUMBER, value))?),
        }
        Ok(())
    })?;
    Ok(paint.map(|color| (color, offset)))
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

pub(super) fn gradient(table: &StackValue, budget: &Budget) -> mlua::Result<Gradient> {
    const WHAT: &str = "a gradient";
    let (mut is_radial, mut angle, mut stops) = (false, 180.0, Vec::new());
    fields(table, WHAT, &["kind", "angle", "stops"], |name, value| {
        match name {
            "kind" => is_radial = word(WHAT, name, &[("linear", false), ("radial", true)], value)?,
            "angle" => angle = number(value).ok_or_else(|| bad_field(WHAT, name, NUMBER, value))?,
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
    let kind = if is_radial { GradientKind::Radial } else { GradientKind::Linear { angle } };
    Ok(Gradient { kind, stops: spread(&stops) })
}

pub(super) fn shadow(table: &StackValue) -> mlua::Result<Shadow> {
    const WHAT: &str = "a shadow";
    let mut shadow = Shadow { color: Color::rgba(0, 0, 0, 64), ..Shadow::default() };
    fields(table, WHAT, &["x", "y", "blur", "spread", "color"], |name, value| {
        let bad = |expected| bad_field(WHAT, name, expected, value);
        match name {
            "x" => shadow.x = number(value).ok_or_else(|| bad(NUMBER))?,
            "y" => shadow.y = number(value).ok_or_else(|| bad(NUMBER))?,
            "spread" => shadow.spread = number(value).ok_or_else(|| bad(NUMBER))?,
            "blur" => shadow.blur = amount(value).ok_or_else(|| bad(AMOUNT))?,
            _ => shadow.color = color(value).ok_or_else(|| bad(COLOR))?,
        }
        Ok(())
    })?;
    Ok(shadow)
}

pub(super) fn tracks(array: &StackValue, budget: &Budget) -> mlua::Result<Option<Vec<Track>>> {
    let mut count = 0;
    items(array, "tracks", usize::MAX, budget, |track| {
        count += 1;
        budget.at_most(Limit::GridTracks, count, MAX_TRACKS).into_lua_err()?;
        let positive = |number: &f32| *number >= 0.0;
        Ok(amount(track)
            .map(Track::Px)
            .or_else(|| percent(track).filter(positive).map(Track::Percent))
            .or_else(|| with_unit(track, "fr").filter(positive).map(Track::Fr))
            .or_else(|| (track.as_bytes() == Some(b"auto")).then_some(Track::Auto)))
    })
}

/// A canvas's paths, counted against the budget for as long as they live.
#[derive(Debug)]
pub(crate) struct Drawing {
    pub(crate) shapes: Rc<[Shape]>,
    _held: Held,
}

impl PartialEq for Drawing {
    fn eq(&self, other: &Self) -> bool {
        self.shapes == other.shapes
    }
}

fn shape(table: &StackValue, budget: &Budget) -> mlua::Result<Shape> {
    const WHAT: &str = "a path";
    const FIELDS: &[&str] =
        &["d", "fill", "fill_rule", "stroke", "stroke_width", "stroke_linecap", "stroke_linejoin"];
    let mut shape = Shape::new(BezPath::new());
    let (mut fill, mut stroke, mut has_data) = (None, None, false);
    fields(table, WHAT, FIELDS, |name, value| {
        let bad = |expected| bad_field(WHAT, name, expected, value);
        let paint = || match value.kind() {
            StackKind::Table => gradient(value, budget).map(|gradient| Fill::Gradient(Rc::new(gradient))),
            _ => color(value).map(Fill::Color).ok_or_else(|| bad("a CSS colour or a gradient")),
        };
        let style = &mut shape.stroke_style;
        match name {
            "d" => {
                let data = value.as_str().ok_or_else(|| bad("SVG path data"))?;
                has_data = true;
                shape.path = lanai_scene::parse_path(data, budget).map_err(|error| match error {
                    InputError::Exceeded(exceeded) => exceeded.into_lua_err(),
                    invalid => mlua::Error::runtime(format!("bad 'd' in a path: {invalid}")),
                })?;
            }
            "fill" => fill = Some(paint()?),
            "stroke" => stroke = Some(paint()?),
            "fill_rule" => {
                let rules = [("nonzero", peniko::Fill::NonZero), ("evenodd", peniko::Fill::EvenOdd)];
                shape.fill_rule = word(WHAT, name, &rules, value)?;
            }
            "stroke_width" => style.width = amount(value).ok_or_else(|| bad(AMOUNT))?.into(),
            "stroke_linecap" => {
                let caps = [("butt", Cap::Butt), ("round", Cap::Round), ("square", Cap::Square)];
                style.start_cap = word(WHAT, name, &caps, value)?;
                style.end_cap = style.start_cap;
            }
            _ => {
                let joins = [("miter", Join::Miter), ("round", Join::Round), ("bevel", Join::Bevel)];
                style.join = word(WHAT, name, &joins, value)?;
            }
        }
        Ok(())
    })?;
    if !has_data {
        return Err(mlua::Error::runtime("a path needs 'd', its SVG path data"));
    }
    [shape.fill, shape.stroke] = [fill, stroke].map(|paint| match paint? {
        Fill::Color(color) => Some(Brush::Solid(color)),
        Fill::Gradient(gradient) => Some(Brush::gradient(&gradient, &shape.path)),
    });
    Ok(shape)
}

pub(super) fn drawing(array: &StackValue, budget: &Budget) -> mlua::Result<Option<Drawing>> {
    let (mut held, mut bytes) = (budget.lease(0).into_lua_err()?, size_of::<Drawing>());
    let shapes = items(array, "paths", budget.limits().node_count, budget, |table| {
        let shape = shape(table, budget)?;
        bytes += shape.bytes();
        held.resize(bytes).into_lua_err()?;
        Ok(Some(shape))
    })?;
    Ok(shapes.map(|shapes| Drawing { shapes: shapes.into(), _held: held }))
}
