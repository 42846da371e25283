//! Writes values as Luau source. They are a stranger's, so nothing in one can end its literal.

use lanai_sandbox::printable;

use crate::journal::{Cbor, VECTOR};

/// Past this length the rest is left out, since no script may be so long. A value can be many times larger as source.
pub(super) const MAX_SOURCE: usize = 2 << 20;
const KEYWORDS: &str = "and break do else elseif end false for function if in local nil not or repeat return then \
                        true until while";

pub(super) fn string(bytes: &[u8]) -> String {
    let mut source = String::from('"');
    for chunk in bytes[..bytes.len().min(MAX_SOURCE)].utf8_chunks() {
        for character in chunk.valid().chars() {
            let is_printable = |text: &str| printable(text).to_string() == text;
            match character {
                '"' | '\\' => source.extend(['\\', character]),
                '\n' => source += "\\n",
                ' '..='~' => source.push(character),
                _ if character.is_control() || !is_printable(character.encode_utf8(&mut [0; 4])) => {
                    source += &format!("\\u{{{:x}}}", u32::from(character));
                }
                _ => source.push(character),
            }
        }
        source.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    source + "\""
}

pub(super) fn number(number: f64) -> String {
    match number {
        f64::INFINITY => "math.huge".into(),
        f64::NEG_INFINITY => "-math.huge".into(),
        _ if number.is_nan() => "0 / 0".into(),
        _ if number != 0.0 && !(1e-9..1e15).contains(&number.abs()) => format!("{number:e}"),
        _ => number.to_string(),
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|it: char| !it.is_ascii_digit())
        && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        && !KEYWORDS.split(' ').any(|keyword| keyword == text)
}

/// A table's key, up to its `=`.
pub(super) fn key(key: &Cbor) -> String {
    key.as_text().filter(|text| is_name(text)).map_or_else(|| format!("[{}]", value(key)), str::to_owned)
}

/// Ends after the one that makes them too long.
fn few(fields: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut length = 0;
    let is_wanted = |field: &String| {
        let was_short = length <= MAX_SOURCE;
        length += field.len() + 2;
        was_short
    };
    fields.into_iter().take_while(is_wanted).collect()
}

pub(super) fn table(fields: impl IntoIterator<Item = String>) -> String {
    let fields = few(fields).join(", ");
    if fields.is_empty() { "{}".into() } else { format!("{{ {fields} }}") }
}

pub(super) fn value(given: &Cbor) -> String {
    match given {
        Cbor::Bool(flag) => flag.to_string(),
        &Cbor::Integer(integer) => i128::from(integer).to_string(),
        &Cbor::Float(float) => number(float),
        Cbor::Text(text) => string(text.as_bytes()),
        Cbor::Bytes(bytes) => string(bytes),
        Cbor::Tag(VECTOR, parts) => {
            let parts = parts.as_array().into_iter().flatten().take(3).map(value);
            format!("vector.create({})", parts.collect::<Vec<_>>().join(", "))
        }
        Cbor::Array(items) => table(items.iter().map(value)),
        Cbor::Map(fields) => {
            let mut fields = few(fields.iter().map(|it| format!("{} = {}", key(&it.0), value(&it.1))));
            fields.sort();
            table(fields)
        }
        _ => "nil".into(),
    }
}
