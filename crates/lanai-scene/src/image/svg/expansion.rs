//! Weighs what an SVG expands to, by following every reference as usvg would and giving up at a limit.
//!
//! The weight is near the bytes that usvg allocates, and grows with the time that it takes.

use std::cell::Cell;
use std::collections::HashMap;

use lanai_budget::Budget;
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};
use svgtypes::{Length, LengthListParser, LengthUnit};
use usvg::roxmltree::{Document, Node};

use super::{InputError, refusal};
use crate::image::path;

const MAX_WEIGHT: usize = 16 << 20;
const PER_ELEMENT: usize = 512;
const PER_SEGMENT: usize = 48;
/// Elements within elements, counting each reference followed. usvg recurses on both.
const MAX_DEPTH: usize = 64;
/// A round shape becomes more curves the larger it is.
const MAX_LENGTH: f64 = 1e7;
const MAX_PERCENT: f64 = 1000.0;

/// The CSS parser counts lines from the start of its text after each value, so it takes quadratic time.
const MAX_STYLE_ATTRIBUTE_BYTES: usize = 4 << 10;
const MAX_STYLE_BYTES: usize = 32 << 10;
/// Each selector of a rule gets a copy of its declarations.
const MAX_STYLE_COPIES: usize = 1 << 18;
/// Matching recurses once for each `+` in a selector.
const MAX_SIBLING_SELECTORS: usize = 256;

pub(super) fn weigh(document: &Document<'_>, budget: &Budget) -> Result<usize, InputError> {
    let sheets = style_sheets(document)?;
    let mut styles = StyleSheet::new();
    sheets.iter().for_each(|sheet| styles.parse_more(sheet));
    let mut targets = HashMap::<_, Vec<_>>::new();
    for node in document.descendants() {
        for id in node.attributes().filter(|attribute| attribute.name() == "id") {
            targets.entry(id.value()).or_default().push(node);
        }
    }
    let scale = Scale { budget, styles, targets, weight: Cell::new(0) };
    scale.element(document.root_element(), 0, 0)?;
    Ok(scale.weight.get())
}

fn style_sheets(document: &Document<'_>) -> Result<Vec<String>, InputError> {
    let sheets: Vec<String> = (document.descendants().filter(|node| node.has_tag_name("style")))
        .map(|style| style.children().filter(Node::is_text).filter_map(|text| text.text()).collect())
        .collect();
    let all = sheets.concat();
    let count = |c| all.matches(c).count();
    if all.len() > MAX_STYLE_BYTES
        || count(',') * count(':') > MAX_STYLE_COPIES
        || count('+') > MAX_SIBLING_SELECTORS
    {
        return Err(refusal("its style sheets are too large"));
    }
    Ok(sheets)
}

struct Scale<'a> {
    budget: &'a Budget,
    styles: StyleSheet<'a>,
    /// usvg takes the first element with an id in some places and the last in others, so all are counted.
    targets: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    weight: Cell<usize>,
}

impl<'a> Scale<'a> {
    fn add(&self, weight: usize) -> Result<(), InputError> {
        self.weight.set(self.weight.get() + weight);
        self.budget.charge(1)?;
        if self.weight.get() > MAX_WEIGHT {
            return Err(refusal("its elements, references and styles expand to more than 16 MiB"));
        }
        Ok(())
    }

    /// `inherited` weighs the properties of its ancestors, which usvg reads again for each shape.
    fn element(&self, node: Node<'a, 'a>, depth: usize, mut inherited: usize) -> Result<(), InputError> {
        if depth > MAX_DEPTH {
            return Err(refusal(format!("it nests more than {MAX_DEPTH} deep, or refers to itself")));
        }
        self.add(PER_ELEMENT + inherited)?;
        let mut links = Vec::new();
        for (name, value) in self.properties(node)? {
            let before = self.weight.get();
            self.add(1 + value.len())?;
            match name {
                "d" => path::elements(value, self.budget)?
                    .map_while(Result::ok)
                    .try_for_each(|_| self.add(PER_SEGMENT))?,
                "points" => svgtypes::PointsParser::from(value).try_for_each(|_| self.add(PER_SEGMENT))?,
                "href" => links.extend(svgtypes::IRI::from_str(value).map(|link| link.0)),
                "clip-path" if value.trim() == "inherit" => return Err(refusal("`clip-path` is inherited")),
                "clip-path" => links.extend(svgtypes::FuncIRI::from_str(value).map(|link| link.0)),
                "fill" | "stroke" => {
                    if let Ok(svgtypes::Paint::FuncIRI(id, _)) = svgtypes::Paint::from_str(value) {
                        self.follow(id, depth, 0)?;
                    }
                    // A gradient's stops are copied for each shape, at a fraction of their weight as elements.
                    inherited += value.len() + (self.weight.get() - before) / 16;
                }
                "r" if node.has_tag_name("radialGradient") => {}
                "r" | "rx" | "ry" | "viewBox" => check_lengths(name, value, MAX_PERCENT)?,
                // These set what the percentages inside them are of, so theirs would compound.
                "width" | "height"
                    if depth > 0 && matches!(node.tag_name().name(), "svg" | "symbol" | "use") =>
                {
                    check_lengths(name, value, 100.0)?
                }
                "width" | "height" if !node.has_tag_name("rect") => check_lengths(name, value, MAX_PERCENT)?,
                "style" | "id" | "class" => {}
                _ => inherited += value.len(),
            }
        }
        for id in links {
            self.follow(id, depth, inherited)?;
        }
        node.children().try_for_each(|child| match child.is_element() {
            true => self.element(child, depth + 1, inherited),
            false => self.add(4),
        })
    }

    fn follow(&self, id: &str, depth: usize, inherited: usize) -> Result<(), InputError> {
        self.targets
            .get(id)
            .into_iter()
            .flatten()
            .try_for_each(|&target| self.element(target, depth + 1, inherited))
    }

    /// All that the element's attributes and the style sheets set on it.
    fn properties(&self, node: Node<'a, 'a>) -> Result<Vec<(&'a str, &'a str)>, InputError> {
        let mut properties: Vec<_> = node.attributes().map(|it| (it.name(), it.value())).collect();
        for style in node.attributes().filter(|attribute| attribute.name() == "style") {
            let bytes = style.value().len();
            if bytes > MAX_STYLE_ATTRIBUTE_BYTES {
                return Err(refusal("a `style` attribute is longer than 4 KiB"));
            }
            self.budget.charge((bytes * bytes / 1024) as u64)?;
            properties.extend(DeclarationTokenizer::from(style.value()).map(|it| (it.name, it.value)));
        }
        for rule in &self.styles.rules {
            if rule.selector.matches(&Candidate { node, weight: &self.weight }) {
                properties.extend(rule.declarations.iter().map(|it| (it.name, it.value)));
            }
            self.add(1)?;
        }
        Ok(properties)
    }
}

fn check_lengths(name: &str, value: &str, percent: f64) -> Result<(), InputError> {
    let is_too_large = |Length { number, unit }| {
        number.abs() > if unit == LengthUnit::Percent { percent } else { MAX_LENGTH }
    };
    if LengthListParser::from(value).map_while(Result::ok).any(is_too_large) {
        return Err(refusal(format!("`{name}` is too large")));
    }
    Ok(())
}

/// An element that a selector is tried on. Matching can backtrack exponentially, so each move adds weight,
/// and past the limit there is nowhere to move to.
struct Candidate<'a, 'scale> {
    node: Node<'a, 'a>,
    weight: &'scale Cell<usize>,
}

impl<'a> Candidate<'a, '_> {
    fn pay(&self, weight: usize) -> bool {
        self.weight.set(self.weight.get() + weight);
        self.weight.get() <= MAX_WEIGHT
    }

    fn move_along(&self, nodes: impl Iterator<Item = Node<'a, 'a>>) -> Option<Self> {
        let node = nodes.skip(1).take_while(|_| self.pay(4)).find(Node::is_element)?;
        Some(Self { node, ..*self })
    }
}

impl simplecss::Element for Candidate<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.move_along(self.node.ancestors())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.move_along(self.node.prev_siblings())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.pay(1 + self.node.attributes().len() / 4)
            && self
                .node
                .attribute(name)
                .is_some_and(|value| self.pay(value.len() / 4) && operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        self.pay(1) && class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
