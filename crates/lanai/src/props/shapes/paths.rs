//! Reads a canvas's paths.

use std::rc::Rc;

use lanai_budget::{Budget, Held};
use lanai_scene::kurbo::{BezPath, Cap, Join};
use lanai_scene::{Brush, Fill, InputError, Shape, peniko};
use mlua::{ExternalError, ExternalResult, StackKind, StackValue};

use super::fills::gradient;
use super::{AMOUNT, NUMBER};
use crate::props::parse::{amount, number, paint};
use crate::props::{bad_field, fields, if_table, items, word};

const MAX_DASHES: usize = 64;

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
    const FIELDS: &[&str] = &[
        "d",
        "fill",
        "fill_rule",
        "stroke",
        "stroke_width",
        "stroke_linecap",
        "stroke_linejoin",
        "stroke_dasharray",
        "stroke_dashoffset",
    ];
    let mut shape = Shape::new(BezPath::new());
    let (mut fill, mut stroke, mut has_data) = (None, None, false);
    fields(table, WHAT, FIELDS, |name, value| {
        let bad = |expected| bad_field(WHAT, name, expected, value);
        let brush = || match value.kind() {
            StackKind::Table => gradient(value, budget),
            _ => paint(value).map(Fill::Color).ok_or_else(|| bad("a CSS colour or a gradient")),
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
            "fill" => fill = Some(brush()?),
            "stroke" => stroke = Some(brush()?),
            "fill_rule" => {
                let rules = [("nonzero", peniko::Fill::NonZero), ("evenodd", peniko::Fill::EvenOdd)];
                shape.fill_rule = word(WHAT, name, &rules, value)?;
            }
            "stroke_width" => style.width = amount(value).ok_or_else(|| bad(AMOUNT))?.into(),
            "stroke_dashoffset" => style.dash_offset = number(value).ok_or_else(|| bad(NUMBER))?.into(),
            "stroke_dasharray" => {
                let dashes =
                    if_table(value, || items(value, name, MAX_DASHES, budget, |dash| Ok(amount(dash))))?;
                let dashes = dashes.flatten().ok_or_else(|| bad("an array of numbers from 0 up"))?;
                // As in SVG, an odd number of lengths is given twice, and lengths that are all zero are no dashes.
                let times = if dashes.iter().all(|&dash| dash == 0.0) { 0 } else { 1 + dashes.len() % 2 };
                style.dash_pattern = dashes.repeat(times).into_iter().map(f64::from).collect();
            }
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
    // The stroker steps through the pattern to find where the offset falls.
    let style = &mut shape.stroke_style;
    let period: f64 = style.dash_pattern.iter().sum();
    style.dash_offset = if period > 0.0 { style.dash_offset.rem_euclid(period) } else { 0.0 };
    [shape.fill, shape.stroke] = [fill, stroke].map(|paint| match paint? {
        Fill::Color(color) => Some(Brush::Solid(color)),
        Fill::Gradient(gradient) => Some(Brush::gradient(&gradient, &shape.path)),
        Fill::Conic(conic) => Some(conic.brush(&shape.path)),
        Fill::Image(_) => None,
    });
    Ok(shape)
}

pub(in crate::props) fn drawing(array: &StackValue, budget: &Budget) -> mlua::Result<Option<Drawing>> {
    let (mut held, mut bytes) = (budget.lease(0).into_lua_err()?, size_of::<Drawing>());
    let shapes = items(array, "paths", budget.limits().node_count, budget, |table| {
        let shape = shape(table, budget)?;
        bytes += shape.bytes();
        held.resize(bytes).into_lua_err()?;
        Ok(Some(shape))
    })?;
    Ok(shapes.map(|shapes| Drawing { shapes: shapes.into(), _held: held }))
}
