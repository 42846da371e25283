//! Writes values as Luau source. They are a stranger's, so nothing in one can end its literal.

use lanai_sandbox::printable;

use crate::journal::{Cbor, VECTOR};

const KEYWORDS: &str = "and break do else elseif end false for function if in local nil not or repeat return then \
                        true until while";

pub(super) fn string(bytes: &[u8]) -> String {
    let mut source = String::from('"');
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            let text = &*character.encode_utf8(&mut [0; 4]).to_owned();
            match character {
                '"' | '\\' => source.extend(['\\', character]),
                '\n' => source += "\\n",
                ' '..='~' => source.push(character),
                _ if character.is_control() || printable(text).to_string() != text => {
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

pub(super) fn table(fields: impl IntoIterator<Item = String>) -> String {
    let fields = fields.into_iter().collect::<Vec<_>>().join(", ");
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
            let mut fields: Vec<_> =
                fields.iter().map(|it| format!("{} = {}", key(&it.0), value(&it.1))).collect();
            fields.sort();
            table(fields)
        }
        _ => "nil".into(),
    }
}
