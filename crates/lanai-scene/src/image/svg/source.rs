//! Bounds on an SVG's text, for the places where parsing XML takes more than linear time or space.

use std::borrow::Cow;
use std::collections::HashSet;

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
pub(super) fn check<'a>(bytes: &'a [u8], budget: &Budget) -> Result<Cow<'a, str>, InputError> {
    let start = decode(&bytes[..bytes.len().min(1024)]);
    if !start.is_empty() && !start.starts_with('<') || bytes.is_empty() {
        return Err(InputError::invalid(NOT_AN_IMAGE));
    }
    budget.at_most(Limit::SourceSize, bytes.len(), MAX_BYTES)?;
    budget.charge(bytes.len() as u64 / 16)?;
    let text = decode(bytes);

    if text.split('<').any(|tag| count_attributes(tag) > MAX_ATTRIBUTES) {
        return Err(refusal(format!("an element has more than {MAX_ATTRIBUTES} attributes")));
    }
    let declared = || text.split("xmlns:").skip(1).map(|rest| rest.split('=').next());
    let prefixes = declared().collect::<HashSet<_>>().len();
    if declared().count().saturating_mul(prefixes.saturating_mul(prefixes)) > MAX_PREFIXES.pow(3) {
        return Err(refusal(format!("it declares more than {MAX_PREFIXES} namespaces")));
    }
    let expanded = longest_entity(&text)?.saturating_mul(text.matches('&').count());
    budget.at_most(Limit::SourceSize, expanded, MAX_BYTES)?;
    Ok(text)
}

/// UTF-16 says so. Any other encoding that is not UTF-8 is read as Latin-1: markup is the same in all of them,
/// and text is not drawn.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = rest.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units).trim_ascii_start().to_owned())
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            let rest = rest.trim_ascii_start();
            str::from_utf8(rest)
                .map_or_else(|_| rest.iter().copied().map(char::from).collect(), Cow::Borrowed)
        }
    }
}

/// In what follows a `<`. No value can hold another `<`, so a tag is all there.
fn count_attributes(tag: &str) -> usize {
    if tag.starts_with(['!', '?', ' ']) {
        return 0;
    }
    let (mut quote, mut count) = (None, 0);
    for byte in tag.bytes() {
        match (byte, quote) {
            (b'"' | b'\'', None) => quote = Some(byte),
            (_, Some(open)) if byte == open => quote = None,
            (b'=', None) => count += 1,
            (b'>', None) => break,
            _ => {}
        }
    }
    count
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
        if value.replace("&#", "").contains(['&', '<']) {
            return Err(refusal("an entity holds markup or another entity"));
        }
        longest = longest.max(value.len());
    }
    Ok(longest)
}
