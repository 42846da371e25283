//! SVG images, turned into display items so that they are sharp at any size and any renderer can draw them.
//!
//! usvg cannot be stopped once it starts, so the file is bounded first: its text by `source`, and what its
//! references and style sheets expand to by `expansion`.

mod clip;
mod convert;
mod expansion;
mod source;

use std::ops::Range;

use lanai_budget::Budget;
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::{Image, ImageContent, InputError, Origin};
use crate::{Color, DisplayList, Item};

const MAX_XML_NODES: u32 = 100_000;

/// Elements that are not drawn. They are cut out, since usvg would expand them for each shape or vertex.
const UNDRAWN: [&str; 7] = ["filter", "foreignObject", "marker", "mask", "metadata", "pattern", "text"];

/// usvg resolves `currentColor` as it parses, so a file that has it is given this `color` to know it again by.
const STAND_IN: Color = Color::rgb(0x01, 0xfe, 0x83);
const CURRENT_COLOR: &str = "currentColor";

/// Without this, a shape whose filter was cut out would vanish, and nested font sizes could make an `em` any length.
const OVERRIDES: &str = "* { filter: none !important; font-size: 16px !important }";

pub(super) fn decode(bytes: &[u8], budget: &Budget) -> Result<Image, InputError> {
    let text = source::check(bytes, budget)?;
    let _documents = budget.lease(text.len() * 8)?;
    let mut text = without_undrawn(&text)?;
    let is_template = mark_current_color(&mut text)?;
    let document = parse_xml(&text)?;
    let _tree = budget.lease(expansion::weigh(&document, budget)?)?;

    let options = Options { style_sheet: Some(OVERRIDES.into()), ..Options::default() };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, data, _, _| match image::guess_format(&data).ok()? {
            image::ImageFormat::Png => Some(ImageKind::PNG(data)),
            image::ImageFormat::Jpeg => Some(ImageKind::JPEG(data)),
            _ => None,
        }),
        // The default reads any file that the image names.
        resolve_string: Box::new(|_, _, _| None),
    };
    #[allow(clippy::needless_update, reason = "a host that turns on usvg's `text` feature adds a field")]
    let resolvers = Resolvers { image_href, ..Resolvers::default() };
    let tree = Tree::from_xmltree(&document, &options, &resolvers).map_err(InputError::invalid)?;

    let (list, bytes, mut held) = convert::to_list(&tree, budget)?;
    let size = (tree.size().width(), tree.size().height());
    if !is_template {
        return Ok(Image::new(size, ImageContent::Vector(list), held));
    }
    held.resize(2 * bytes)?;
    let mut black = DisplayList::new();
    for mut item in list.items().iter().cloned() {
        if let Item::Shapes { shapes, .. } = &mut item {
            *shapes =
                shapes.iter().map(|it| it.recolored(|color| with_current(color, Color::BLACK))).collect();
        }
        black.push(item);
    }
    Ok(Image::new(size, ImageContent::Vector(black), held).with(|it| it.origin = Origin::Template(list)))
}

/// A colour of a template, given what `currentColor` stands for.
pub(super) fn with_current(color: Color, current: Color) -> Color {
    if (Color { a: 255, ..color }) == STAND_IN { current.faded(f32::from(color.a) / 255.0) } else { color }
}

/// Gives the root the stand-in for its `color`, if the file leaves that to its surroundings. Says whether it does.
fn mark_current_color(text: &mut String) -> Result<bool, InputError> {
    let lowered = text.to_ascii_lowercase();
    let uses: Vec<_> = lowered.match_indices("currentcolor").map(|(at, _)| at).collect();
    if uses.is_empty() {
        return Ok(false);
    }
    // CSS ignores a keyword's case, and usvg does not.
    uses.iter().for_each(|&at| text.replace_range(at..at + CURRENT_COLOR.len(), CURRENT_COLOR));
    let document = parse_xml(text)?;
    let root = document.root_element();
    let place = match root.attribute_node("color") {
        Some(own) if matches!(own.value().trim(), CURRENT_COLOR | "inherit") => own.range(),
        Some(_) => return Ok(false),
        None => {
            let start = root.range().start;
            let end = start + text[start..].find([' ', '\t', '\r', '\n', '/', '>']).unwrap_or(0);
            end..end
        }
    };
    text.replace_range(place, &format!(r#" color="{STAND_IN}""#));
    Ok(true)
}

fn parse_xml(text: &str) -> Result<Document<'_>, InputError> {
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_XML_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(refusal)?;
    match document.root_element().tag_name().name() {
        "svg" => Ok(document),
        _ => Err(InputError::invalid(source::NOT_AN_IMAGE)),
    }
}

fn without_undrawn(text: &str) -> Result<String, InputError> {
    let mut kept = String::with_capacity(text.len());
    let mut from = 0;
    for node in parse_xml(text)?.descendants() {
        let cuts = match node.tag_name().name() {
            name if UNDRAWN.contains(&name) => vec![node.range()],
            "style" => {
                let is_only_text = node.children().all(|child| !child.is_element());
                let start =
                    node.first_child().map(|it| it.range().start).filter(|at| node.range().contains(at));
                start
                    .filter(|_| is_only_text)
                    .map_or(Vec::new(), |start| font_faces(text, start..node.range().end))
            }
            _ => continue,
        };
        for cut in cuts {
            if cut.start >= from {
                // The space keeps what was on either side from joining into new markup.
                kept.extend([&text[from..cut.start], " "]);
                from = cut.end;
            }
        }
    }
    Ok(kept + &text[from..])
}

/// Where a style sheet embeds fonts, which are for text and may be far larger than all the rest of it.
fn font_faces(text: &str, sheet: Range<usize>) -> Vec<Range<usize>> {
    let mut end = sheet.start;
    let rules = text[sheet].split_inclusive('}').filter_map(|rule| {
        end += rule.len();
        let face = &rule[rule.find("@font-face")?..];
        // Cutting out markup could make more of what was bounded.
        (!face.contains(['<', '>'])).then_some(end - face.len()..end)
    });
    rules.collect()
}

fn refusal(cause: impl std::fmt::Display) -> InputError {
    InputError::invalid(format!("bad SVG: {cause}"))
}
