//! Fills the generated parts into `api.d.luau`.

use super::{is_plain_box, props_of, value_type};
use crate::element::{Element, Elements};
use crate::props::{Kind, PropInfo};
use crate::{Builder, Theme};

const TEMPLATE: &str = include_str!("api.d.luau");

fn field(name: &str, luau_type: &str, doc: &str) -> String {
    let comment: String = doc.lines().map(|line| format!("\t--- {line}\n")).collect();
    format!("{comment}\t{name}: {luau_type},\n")
}

/// To the checker, a function that ignores its last arguments is of another type.
fn with_fewer_parameters(handler: &str) -> String {
    let parameters = &handler[1..handler.find(')').unwrap_or(1)];
    let ends = parameters.match_indices(", ").map(|(end, _)| end).chain([parameters.len()]);
    let mut forms: Vec<_> =
        [0].into_iter().chain(ends).map(|end| format!("(({}) -> ...any)", &parameters[..end])).collect();
    forms.dedup();
    forms.reverse();
    forms.join(" | ")
}

fn prop_field(prop: &PropInfo, element: Element) -> String {
    let luau_type = match value_type(prop, element) {
        (value, true) => format!("Live<{value}>?"),
        (value, false) if matches!(prop.kind, Kind::Control(_)) => value,
        (value, false) if matches!(prop.kind, Kind::Handler(..)) => {
            format!("({})?", with_fewer_parameters(&value))
        }
        (value, false) => format!("({value})?"),
    };
    field(prop.name, &luau_type, prop.doc)
}

/// The indexer is what makes the checker refuse a prop that there is not.
fn table(name: &str, doc: &str, fields: impl Iterator<Item = String>, entries: &str) -> String {
    format!(
        "--- {doc}\nexport type {name} = {{\n{}\t[number]: {entries},\n}}\n\n",
        fields.collect::<String>()
    )
}

fn props_type(element: Element) -> String {
    let name = if is_plain_box(element) { "box" } else { element.name() };
    let parameters = if element == Element::List { "<T, K>" } else { "" };
    format!("{}{}Props{parameters}", name[..1].to_uppercase(), &name[1..])
}

fn generated_types() -> String {
    let theme = |optional: &'static str, wrap: fn(&str) -> String| {
        let colors = Theme::COLORS.iter().map(|(name, doc)| (*name, "Color", *doc));
        let all = colors.chain([("radius", "number", "The radius of controls' corners.")]);
        let font =
            field("font", &wrap("string?"), "The families of text, as a CSS list, if the theme sets them.");
        all.map(move |(name, value, doc)| field(name, &(wrap(value) + optional), doc)).collect::<String>()
            + &font
    };
    let provide = field(
        "provide",
        "(self: any, changes: Live<ThemeChanges>, build: () -> Child) -> Node",
        "Changes the theme for all that `build` makes.",
    );
    let mut types = format!(
        "--- The look of controls.\nexport type Theme = {{\n{}}}\n\n\
         --- Part of a theme.\nexport type ThemeChanges = {{\n{}}}\n\n\
         --- A live prop for each field of the theme.\nexport type ThemeTokens = {{\n{}{provide}}}\n\n",
        theme("", str::to_owned),
        theme("?", str::to_owned).replace("\n\t", "\n\tread ").replace("read ---", "---"),
        theme("", |value| format!("() -> {value}")),
    );
    let is_style = |prop: &&PropInfo| prop.name != "style";
    let styles = props_of(Element::Row).filter(is_style).map(|prop| prop_field(prop, Element::Row));
    types += &table("Style", "Props to lay over a node's own.", styles, "never");
    for element in Element::public().filter(|&element| element == Element::Row || !is_plain_box(element)) {
        let entries = if Elements::LEAVES.has(element) { "never" } else { "Child" };
        let doc = format!(
            "What `ui.{}` {}.",
            element.name(),
            if element == Element::Row { "and its like take" } else { "takes" }
        );
        types += &table(
            &props_type(element),
            &doc,
            props_of(element).map(|prop| prop_field(prop, element)),
            entries,
        );
    }
    types
}

impl Builder {
    /// The Luau definitions of `ui`, `task` and the test API, in the form that luau-lsp and `lanai check` load.
    /// The type `Host` in it has what this builder [declares](Self::declare) and grants.
    pub fn definitions(&self) -> String {
        let constructor = |element: Element| {
            let (generics, check) =
                if element == Element::List { ("<T, K>", ", KeyCheck<T, K>?") } else { ("", "") };
            field(
                element.name(),
                &format!("{generics}(props: {}{check}) -> Node", props_type(element)),
                element.doc(),
            )
        };
        let members = self.grants.types();
        let host: String = members
            .iter()
            .map(|(name, (luau_type, doc))| field(&format!("[{name:?}]"), luau_type, doc))
            .collect();
        let host = if host.is_empty() { "\t[string]: any,\n" } else { &host };
        let export = |(name, (luau_type, doc)): (_, &(String, String))| {
            field(&format!("read [{name:?}]"), &format!("({luau_type})?"), doc)
        };
        let exports: String = self.grants.exports.iter().map(export).collect();
        let exports = if exports.is_empty() { "\t[string]: any,\n" } else { &exports };
        // A checkout on Windows may have other line endings.
        TEMPLATE
            .replace("\r\n", "\n")
            .replace("-- @generated\n\n", &generated_types())
            .replace("\t-- @elements\n", &Element::public().map(constructor).collect::<String>())
            .replace("\t-- @host\n", host)
            .replace("\t-- @exports\n", exports)
    }
}
