//! Reads a box's shadows.

use lanai_budget::Budget;
use lanai_scene::{BoxShadow, Color, Shadow};
use mlua::StackValue;

use super::{AMOUNT, COLOR, FLAG, NUMBER};
use crate::props::parse::{amount, number, paint};
use crate::props::{bad_field, fields, if_table, items};

const MAX_SHADOWS: usize = 16;

/// From one shadow's table, or an array of them.
pub(in crate::props) fn shadows(table: &StackValue, budget: &Budget) -> mlua::Result<Vec<BoxShadow>> {
    let read = |entry: &StackValue| if_table(entry, || shadow(entry));
    match items(table, "shadow", MAX_SHADOWS, budget, read)? {
        // An empty table is a shadow with all of its defaults.
        Some(shadows) if !shadows.is_empty() => Ok(shadows),
        _ => Ok(vec![shadow(table)?]),
    }
}

fn shadow(table: &StackValue) -> mlua::Result<BoxShadow> {
    const WHAT: &str = "a shadow";
    let (mut shadow, mut inset) = (Shadow { color: Color::rgba(0, 0, 0, 64), ..Shadow::default() }, false);
    fields(table, WHAT, &["x", "y", "blur", "spread", "color", "inset"], |name, value| {
        let bad = |expected| bad_field(WHAT, name, expected, value);
        match name {
            "x" => shadow.x = number(value).ok_or_else(|| bad(NUMBER))?,
            "y" => shadow.y = number(value).ok_or_else(|| bad(NUMBER))?,
            "spread" => shadow.spread = number(value).ok_or_else(|| bad(NUMBER))?,
            "blur" => shadow.blur = amount(value).ok_or_else(|| bad(AMOUNT))?,
            "inset" => inset = value.as_boolean().ok_or_else(|| bad(FLAG))?,
            _ => shadow.color = paint(value).ok_or_else(|| bad(COLOR))?,
        }
        Ok(())
    })?;
    Ok(BoxShadow { shadow, inset })
}
