//! The Luau types of the script API, and its reference. Both come from the table of props.

mod definitions;
mod reference;

pub use reference::reference;

use crate::element::{Element, Elements};
use crate::props::{Expect, Kind, PROPS, PropInfo};

fn props_of(element: Element) -> impl Iterator<Item = &'static PropInfo> {
    PROPS.iter().filter(move |prop| prop.elements.has(element))
}

/// Whether an element takes just what `ui.row` does.
fn is_plain_box(element: Element) -> bool {
    !Elements::LEAVES.has(element)
        && props_of(element).count() == props_of(Element::Row).count()
        && element != Element::Span
}

/// The type of a fixed value of a prop, and whether a function may stand for one.
fn value_type(prop: &PropInfo, element: Element) -> (String, bool) {
    let live = match prop.kind {
        Kind::Choice(words, _) | Kind::Word(words) => {
            return (format!("\"{}\"", words.join("\" | \"")), true);
        }
        Kind::Handler(_, _) if prop.name == "on_change" => {
            return (format!("(value: {}) -> ...any", changed_value(element)), false);
        }
        Kind::Handler(_, parameters) => return (format!("({parameters}) -> ...any"), false),
        Kind::Payload => return ("unknown".into(), false),
        Kind::Layers(_) if prop.name == "style" => return ("Styles".into(), false),
        Kind::Layers(_) => "Style",
        Kind::Control(_) if prop.name == "selection" => return ("(() -> Selection?)?".into(), false),
        Kind::Control(Expect::Key) => return ("K | \"\"".into(), false),
        Kind::Control(Expect::Builder) => {
            return ("(item: () -> any, index: () -> number) -> Child".into(), false);
        }
        Kind::Control(Expect::Drawer) => return ("((w: number, h: number) -> { Path }?)?".into(), false),
        Kind::Control(Expect::Items) => "{ T }",
        Kind::Control(_) if prop.name == "header" => return ("Node?".into(), false),
        Kind::Control(Expect::Value) if element == Element::Select => return ("unknown".into(), false),
        Kind::Control(Expect::Value) => changed_value(element),
        Kind::Control(Expect::Options) => "{ string } | { number } | { Option }",
        Kind::Size(_) | Kind::Space(_) | Kind::Offset(_) => "Length",
        Kind::Amount(_) | Kind::Number(_) | Kind::Count(_) | Kind::Control(Expect::Number) => "number",
        Kind::Switch(_) | Kind::Flag | Kind::Control(Expect::Flag) => "boolean",
        Kind::Name | Kind::Control(Expect::Text) => "string",
        Kind::Color(_) => "Color",
        Kind::Fill(reader) | Kind::Rounded(reader) | Kind::Read(reader) => reader.luau_type,
        Kind::Weight => "number | \"normal\" | \"bold\"",
    };
    (live.into(), true)
}

fn changed_value(element: Element) -> &'static str {
    match element {
        Element::Input => "string",
        Element::Checkbox => "boolean",
        Element::Slider | Element::Progress => "number",
        _ => "any",
    }
}
