//! Checks the props that controls read for themselves in Luau.

use lanai_budget::Budget;
use mlua::{StackKind, StackValue};

use super::{PropId, bad_field, fields, help, items};
use crate::element::Element;

/// What one of them takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expect {
    /// Whatever the element's value is.
    Value,
    Flag,
    Number,
    Text,
    Options,
    Items,
    Key,
    Builder,
    Drawer,
}

fn is_text(value: &StackValue) -> bool {
    matches!(value.kind(), StackKind::String(_) | StackKind::Number(_))
}

fn is_option(option: &StackValue) -> mlua::Result<bool> {
    if option.kind() != StackKind::Table {
        return Ok(is_text(option));
    }
    let (mut has_value, mut has_text) = (false, false);
    fields(option, "an option", &["value", "label"], |name, value| {
        let is_live_label = name == "label" && value.kind() == StackKind::Function;
        if name == "label" && !is_text(value) && !is_live_label {
            return Err(bad_field("an option", name, "a string", value));
        }
        has_value |= name == "value";
        has_text |= is_text(value) || is_live_label;
        Ok(())
    })?;
    Ok(has_value && has_text)
}

impl Expect {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Value => "any value",
            Self::Flag => "true or false",
            Self::Number => "a finite number",
            Self::Text => "a string",
            Self::Options => "an array of strings, numbers, or tables with a value and a label",
            Self::Items => "an array",
            Self::Key => "a field's name or a function",
            Self::Builder | Self::Drawer => "a function",
        }
    }

    /// Checks a fixed value, or what a live one gave.
    pub(crate) fn check(
        self,
        prop: PropId,
        element: Element,
        value: &StackValue,
        budget: &Budget,
    ) -> mlua::Result<()> {
        let expect = match (self, element) {
            (Self::Value, Element::Input) => Self::Text,
            (Self::Value, Element::Checkbox) => Self::Flag,
            (Self::Value, Element::Slider | Element::Progress) => Self::Number,
            _ => self,
        };
        let is_right = match (expect, value.kind()) {
            (_, StackKind::Nil) | (Self::Value, _) => true,
            (Self::Flag, StackKind::Boolean(_)) | (Self::Items, StackKind::Table) => true,
            (Self::Key, StackKind::String(_)) => true,
            (Self::Number, StackKind::Number(number)) => number.is_finite(),
            (Self::Text, _) => is_text(value),
            (Self::Options, StackKind::Table) => {
                let most = budget.limits().node_count;
                items(value, "options", most, budget, |option| Ok(is_option(option)?.then_some(())))?
                    .is_some()
            }
            _ => false,
        };
        if is_right { Ok(()) } else { Err(help::bad_value(prop, expect.words().into(), value)) }
    }
}
