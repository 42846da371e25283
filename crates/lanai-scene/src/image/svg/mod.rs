//! SVG images, turned into display items so that they are sharp at any size and any renderer can draw them.
//!
//! usvg cannot be stopped once it starts, so the file is bounded first: its text by `source`, and what its
//! references and style sheets expand to by `expansion`.

mod convert;
mod expansion;
mod source;

use lanai_budget::Budget;
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::{Image, ImageContent, InputError};

const MAX_XML_NODES: u32 = 100_000;

/// Elements that are not drawn. They are cut out, since usvg would expand them for each shape or vertex.
const UNDRAWN: [&str; 5] = ["filter", "marker", "mask", "pattern", "text"];

/// Without this, a shape whose filter was cut out would vanish, and nested font sizes could make an `em` any length.
const OVERRIDES: &str = "* { filter: none !important; font-size: 16px !important }";

pub(super) fn decode(bytes: &[u8], budget: &Budget) -> Result<Image, InputError> {
    let text = source::check(bytes, budget)?;
    let _documents = budget.lease(text.len() * 8)?;
    let text = without_undrawn(text)?;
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

    let (list, held) = convert::to_list(&tree, budget)?;
    Ok(Image::new((tree.size().width(), tree.size().height()), ImageContent::Vector(list), held))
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
        if UNDRAWN.contains(&node.tag_name().name()) && node.range().start >= from {
            // The space keeps what was on either side from joining into new markup.
            kept.extend([&text[from..node.range().start], " "]);
            from = node.range().end;
        }
    }
    Ok(kept + &text[from..])
}

fn refusal(cause: impl std::fmt::Display) -> InputError {
    InputError::invalid(format!("bad SVG: {cause}"))
}
