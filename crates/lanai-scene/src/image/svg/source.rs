//! Bounds on an SVG's text, for the places where parsing XML takes more than linear time or space.

use lanai_budget::{Budget, Limit};

use super::{InputError, refusal};

pub(super) const NOT_AN_IMAGE: &str = "not a PNG, JPEG or SVG image";

const MAX_BYTES: usize = 4 << 20;
const MAX_ENTITIES: usize = 64;
/// Each attribute of an element is compared with every other.
const MAX_ATTRIBUTES: usize = 256;
/// Each element that declares a namespace copies and compares those of its parent.
const MAX_PREFIXES: usize = 512;

/// The file as text, if it is safe to parse as XML.
pub(super) fn check<'a>(bytes: &'a [u8], budget: &Budget) -> Result<&'a str, InputError> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    if !bytes.starts_with(b"<") {
        return Err(InputError::invalid(NOT_AN_IMAGE));
    }
    budget.at_most(Limit::SourceSize, bytes.len(), MAX_BYTES)?;
    budget.charge(bytes.len() as u64 / 16)?;
    let text = str::from_utf8(bytes).map_err(refusal)?;

    if text.split('<').any(|tag| tag.matches('=').count() > MAX_ATTRIBUTES) {
        return Err(refusal(format!("an element has more than {MAX_ATTRIBUTES} attributes")));
    }
    if text.matches("xmlns:").count() > MAX_PREFIXES {
        return Err(refusal(format!("it declares more than {MAX_PREFIXES} namespaces")));
    }
    let expanded = longest_entity(text)?.saturating_mul(text.matches('&').count());
    budget.at_most(Limit::SourceSize, expanded, MAX_BYTES)?;
    Ok(text)
}

/// Drawing programs declare entities for namespaces and styles. None of them needs one entity inside another.
fn longest_entity(text: &str) -> Result<usize, InputError> {
    let mut longest = 0;
    for (count, (at, _)) in text.match_indices("<!ENTITY").enumerate() {
        if count == MAX_ENTITIES {
            return Err(refusal(format!("it declares more than {MAX_ENTITIES} entities")));
        }
        let mut quoted = text[at..].trim_start_matches(|c| c != '"' && c != '\'').chars();
        let Some(quote) = quoted.next() else { break };
        let value = quoted.as_str().split(quote).next().unwrap_or_default();
        if value.contains(['&', '<']) {
            return Err(refusal("an entity holds markup or another entity"));
        }
        longest = longest.max(value.len());
    }
    Ok(longest)
}
