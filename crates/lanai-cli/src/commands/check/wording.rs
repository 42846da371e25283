//! Puts the checker's messages in plain words: where it can, those that a run would use.

use std::sync::LazyLock;

use lanai::{Ui, libraries};
use regex_lite::Regex;

use super::fields::{Call, Field};

/// How the checker spells a child, but for the arrays of children at its end.
const CHILD: &str = "((() -> (false | number | string)?) | Node |";
/// Its complaint about a function that it took for a child.
const LIVE_TEXT: &str = "Not all codepaths in this function return '(false | number | string)?'";
/// How many of a line's values are tried as the wrong one. Each takes a VM.
const MOST_SUSPECTS: usize = 16;
const GLOBALS: &str = "ui task print warn require assert error pcall tostring tonumber type typeof pairs ipairs \
                       select setmetatable string table math utf8 os test mount";

macro_rules! patterns {
    ($($name:ident $pattern:literal)*) => {
        $(static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("it is a regex"));)*
    };
}

patterns! {
    MISMATCH r"^Expected this to be\s+'?([^\n]*?)'?,?\s+but got\s+'([^\n]*)'(; \n(?s:.*))?$"
    NO_KEY r#"^(?:Key '(?<a>\w+)' not found in (?:table|external type)|Property '"(?<b>\w+)"' does not exist on type) '(?<of>.*)'"#
    LACKS_KEY r"^Type '(?<of>.*)' does not have key '(?<a>\w+)'"
    NEEDS r"not compatible with type .* because the former is missing fields? (.*)$"
    NO_GLOBAL r"^Unknown global '(\w+)'"
    FIELD r#"(\w+)(?:"\])?: "#
    MEMBER r"[A-Za-z_]\w*(?:\(\))?(?:[.:]\w+(?:\(\))?)+"
    WORD r"[A-Za-z_]\w*"
    SINGLETON r#""([^"]*)""#
}

/// One module, and all that declares a type which it can name.
pub(super) struct Context<'a> {
    pub source: &'a str,
    pub fields: Vec<Field<'a>>,
    pub declarations: &'a [&'a str],
}

/// A message in other words. If a run would give it too, with the line at which it would.
pub(super) struct Plain {
    pub message: String,
    pub line_in_a_run: Option<u32>,
}

impl From<String> for Plain {
    fn from(message: String) -> Self {
        Self { message, line_in_a_run: None }
    }
}

fn did_you_mean<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let nearest = libraries::nearest(wrong, names.into_iter().filter(|name| *name != wrong));
    nearest.map_or_else(String::new, |name| format!("; did you mean '{name}'?"))
}

fn names_of<'a>(pattern: &'static Regex, text: &'a str) -> impl Iterator<Item = &'a str> {
    pattern.captures_iter(text).filter_map(|found| found.iter().last()?.map(|it| it.as_str()))
}

/// What Lanai says of an expression, if that is about `name`. Only names and literals are the script's.
fn run(expression: &str, name: &str) -> Option<String> {
    let source = format!("local kit = require('@lanai/kit') local _ = {expression} return ui.row {{}}");
    let error = Ui::builder().load("probe", source).err()?;
    let message =
        Some(error.message()).filter(|it| it.contains(&format!("'{name}'")) && !it.contains("needs '"))?;
    // The kit lists its names, and leaves the choice to the reader.
    let known = message.split_once(". It takes ").or(message.split_once(". It has "));
    let hint = known.map(|(start, names)| (start, did_you_mean(name, names.split(", "))));
    Some(
        hint.filter(|(_, hint)| !hint.is_empty())
            .map_or(message.into(), |(start, hint)| start.to_owned() + &hint),
    )
}

/// The same of one field, alone in its constructor.
fn run_field(field: &Field) -> Option<Plain> {
    let Call { callee, line, path } = field.call.as_ref()?;
    let table = path
        .iter()
        .rfold(format!("{{ {} = {} }}", field.name, field.literal.unwrap_or("0")), |inner, name| {
            name.map_or_else(|| format!("{{ {inner} }}"), |name| format!("{{ {name} = {inner} }}"))
        });
    Some(Plain { message: run(&format!("{callee} {table}"), field.name)?, line_in_a_run: Some(*line) })
}

/// The members of a union, with nothing for nil.
fn members(mut union: &str) -> Vec<&str> {
    union = union.strip_suffix('?').filter(|it| !it.contains("->") || it.ends_with(')')).unwrap_or(union);
    let (mut all, mut depth, mut start, mut is_wrapped) = (Vec::new(), 0, 0, union.starts_with('('));
    for (at, letter) in union.char_indices() {
        depth += i32::from("({".contains(letter)) - i32::from(")}".contains(letter));
        is_wrapped &= depth > 0 || at + 1 == union.len();
        if letter == '|' && depth == 0 {
            all.push(union[std::mem::replace(&mut start, at + 1)..at].trim());
        }
    }
    if let Some(inner) = union.strip_prefix('(').and_then(|it| it.strip_suffix(')')).filter(|_| is_wrapped) {
        return members(inner);
    }
    all.push(union[start..].trim());
    all
}

fn is_child(luau_type: &str) -> bool {
    luau_type.trim_start_matches("t1 where t1 = ").starts_with(CHILD)
}

fn in_words(luau_type: &str) -> String {
    if is_child(luau_type) {
        return "a child: a node, a text, a number, false, or an array or function of those".into();
    }
    let all: Vec<_> = members(luau_type).into_iter().flat_map(members).collect();
    let is_live = |it: &&str| all.len() > 1 && it.starts_with("() -> ") && !it.contains("...any");
    let word = |it: &str| match it {
        "number" | "string" | "boolean" => format!("a {it}"),
        _ if it.starts_with('"') || ["true", "false", "nil"].contains(&it) => it.to_owned(),
        _ => format!("`{it}`"),
    };
    let mut words: Vec<_> = all.iter().copied().filter(|it| !is_live(it)).map(word).collect();
    words.extend(all.iter().any(is_live).then(|| "a function that gives one".into()));
    match words.pop().unwrap_or_default() {
        last if words.is_empty() => last,
        last => format!("{} or {last}", words.join(", ")),
    }
}

impl Context<'_> {
    /// The field that is meant, if the checker has taken an unknown name for the index of a child.
    fn unknown_field(&self, message: &str, line: u32) -> Option<&Field<'_>> {
        let name = message.strip_prefix("Expected this to be 'number', but got '\"")?.strip_suffix("\"'")?;
        self.fields.iter().find(|field| field.line == line && field.name == name)
    }

    /// `messages` are all the module's, with their lines. Gives `None` for one that only follows from another.
    pub(super) fn reword(&self, message: &str, line: u32, messages: &[(&str, u32)]) -> Option<Plain> {
        if let Some(field @ Field { name, .. }) = self.unknown_field(message, line) {
            let all_names = || self.declarations.iter().flat_map(|text| names_of(&FIELD, text));
            let unknown = || {
                // A name that another table has is in the wrong place, and not misspelt.
                let is_known = all_names().any(|known| known == *name);
                let hint = if is_known { String::new() } else { did_you_mean(name, all_names()) };
                format!("unknown field '{name}'{hint}").into()
            };
            return Some(run_field(field).unwrap_or_else(unknown));
        }
        // The value of such a field is taken for a child.
        let unknown_from = |first: u32| {
            let near = messages.iter().filter(move |(_, at)| (first..=line).contains(at));
            near.filter_map(|&(message, at)| self.unknown_field(message, at))
        };
        if message.starts_with(LIVE_TEXT) && unknown_from(0).any(|field| field.literal.is_none()) {
            return None;
        }
        if let Some(found) = MISMATCH.captures(message) {
            let is_entry = is_child(&found[1]) || ["unreachable", "Shadow"].contains(&&found[1]);
            if is_entry && unknown_from(line).next().is_some() {
                return None;
            }
            return Some(self.mismatch(
                &found[1],
                &found[2],
                found.get(3).map_or("", |it| it.as_str()),
                line,
            ));
        }
        let plain = if let Some(found) = NO_KEY.captures(message).or_else(|| LACKS_KEY.captures(message)) {
            self.missing_key(found.name("a").or(found.name("b"))?.as_str(), &found["of"], line)
        } else if let Some(found) = NEEDS.captures(message) {
            format!("this table needs {}", &found[1])
        } else if let Some(found) = NO_GLOBAL.captures(message) {
            let names = GLOBALS.split(' ').chain(names_of(&WORD, self.source));
            format!("unknown global '{}'{}", &found[1], did_you_mean(&found[1], names))
        } else {
            message.to_owned()
        };
        Some(plain.into())
    }

    fn mismatch(&self, expected: &str, got: &str, reasons: &str, line: u32) -> Plain {
        if expected == "unreachable" {
            return format!("this table takes only named fields and no children, but has {}", in_words(got))
                .into();
        }
        if expected.starts_with("ListProps") {
            let cure =
                "give the items a type, and the row's parameter too, as in `function(item: () -> Item)`";
            return format!("the checker cannot match these props to ui.list's: {cure}").into();
        }
        let is_got = |literal: &str| match literal.strip_prefix(['"', '\'']) {
            Some(text) => got == "string" || got.trim_matches('"') == text.trim_end_matches(['"', '\'']),
            None => {
                got == literal || got == if literal.starts_with(['t', 'f']) { "boolean" } else { "number" }
            }
        };
        let suspects =
            self.fields.iter().filter(|field| field.line == line && field.literal.is_some_and(is_got));
        let is_bad_value = |it: &Plain| !it.message.starts_with("unknown") && !it.message.contains("has no");
        if let Some(plain) = suspects.take(MOST_SUSPECTS).filter_map(run_field).find(is_bad_value) {
            return plain;
        }
        let wrong = got.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        let hint =
            wrong.map_or_else(String::new, |wrong| did_you_mean(wrong, names_of(&SINGLETON, expected)));
        // Only between tables do its reasons say more than the two types do.
        let is_table = got.starts_with(|it: char| it == '{' || it.is_uppercase());
        let or_nil = if got.ends_with('?') && !got.contains("->") { " or nil" } else { "" };
        let reasons = if is_table { reasons } else { "" };
        format!("expected {}, got {}{or_nil}{hint}{reasons}", in_words(expected), in_words(got)).into()
    }

    fn missing_key(&self, key: &str, of: &str, line: u32) -> String {
        let text = self.source.lines().nth((line as usize).saturating_sub(1)).unwrap_or_default();
        let owner = MEMBER.captures_iter(text).find_map(|found| {
            let path = found.get(0)?.as_str();
            let mut ends = path.match_indices(['.', ':']).map(|(at, _)| at);
            ends.find(|&at| path[at + 1..].split(['.', ':', '(']).next() == Some(key)).map(|at| &path[..at])
        });
        if let Some(message) =
            owner.filter(|it| ["ui", "kit"].contains(it)).and_then(|it| run(&format!("{it}.{key}"), key))
        {
            return message;
        }
        let declared = names_of(&WORD, of).filter_map(|name| self.body_of(name));
        let hint =
            did_you_mean(key, [of].into_iter().chain(declared).flat_map(|text| names_of(&FIELD, text)));
        // As a list's key is checked.
        let item = of.strip_prefix("{ @metatable { __index: ").and_then(|it| it.split_once(" }, { [(never)"));
        match (owner, item) {
            (_, Some((item, _))) => {
                format!("the items have no field '{key}' to be their key: each is `{item}`{hint}")
            }
            (Some(owner), _) => format!("{owner} has no '{key}'{hint}"),
            (None, _) => format!("`{of}` has no '{key}'{hint}"),
        }
    }

    /// The text of a named type, as far as the brace that closes it.
    fn body_of(&self, name: &str) -> Option<&str> {
        let opening = format!("type {name} = {{");
        let (_, rest) = self.declarations.iter().find_map(|text| text.split_once(&opening))?;
        let mut depth = 1;
        let end = rest.find(|letter| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            depth == 0
        });
        Some(&rest[..end?])
    }
}
