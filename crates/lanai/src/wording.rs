//! How messages name a script's values, and offer the name that it may have meant.

use mlua::{StackKind, StackValue, Value};

/// How much of a script's string a message quotes, in bytes.
const QUOTED: usize = 60;

pub(crate) fn excerpt(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(QUOTED)]);
    if bytes.len() > QUOTED { format!("{text}...") } else { text.into_owned() }
}

/// A value's type as a script knows it: mlua calls a whole number an integer.
pub(crate) fn type_name(value: &Value) -> &'static str {
    if value.is_integer() { "number" } else { value.type_name() }
}

/// A value, as a message names it.
pub(crate) fn describe(value: &StackValue) -> String {
    match value.kind() {
        StackKind::Nil => "nil".into(),
        StackKind::Boolean(boolean) => boolean.to_string(),
        StackKind::Number(number) if number.abs() < 1e15 => number.to_string(),
        StackKind::Number(number) => format!("{number:e}"),
        StackKind::String(bytes) => format!("{:?}", excerpt(bytes)),
        StackKind::UserData => "a node or other userdata".into(),
        _ => format!("a {}", value.type_name()),
    }
}

/// The one of `names` that `wrong` is likeliest to be a slip for.
pub fn nearest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = wrong.to_ascii_lowercase();
    // Of names equally near, one with the same start is the likelier.
    let scored = names.into_iter().map(|name| {
        let shared = wrong.bytes().zip(name.bytes()).take_while(|(a, b)| a == b).count();
        (strsim::osa_distance(&wrong, name), usize::MAX - shared, name)
    });
    scored.min().filter(|&(distance, ..)| distance <= (wrong.len() / 3).max(1) + 1).map(|(.., name)| name)
}

pub(crate) fn suggestion(name: Option<&str>) -> String {
    name.map_or_else(String::new, |name| format!("; did you mean '{name}'?"))
}

/// The end of a message that offers the nearest of `names`, if any is near.
pub(crate) fn did_you_mean<'a>(wrong: &[u8], names: impl IntoIterator<Item = &'a str>) -> String {
    suggestion(nearest(&excerpt(wrong), names))
}
