//! Finds the named fields of a script's tables, and the constructor that each is given to.

use std::sync::LazyLock;

use regex_lite::Regex;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let text =
        r#"(?:--)?\[=*\[(?s:.*?)\]=*\]|--.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\\n])*`"#;
    Regex::new(&format!(r"{text}|[\w.]+|[=~<>]=|\S")).expect("it is a regex")
});

/// No prop lies deeper in its constructor's table.
const MOST_DEPTH: usize = 4;

pub(super) struct Field<'a> {
    pub line: u32,
    pub name: &'a str,
    /// Its value, if that is one string, number or boolean.
    pub literal: Option<&'a str>,
    pub call: Option<Call<'a>>,
}

#[derive(Clone)]
pub(super) struct Call<'a> {
    /// Such as `ui.row` or `kit.menu`.
    pub callee: &'a str,
    pub line: u32,
    /// The way from its table to the field's. An array's entry has no name.
    pub path: Vec<Option<&'a str>>,
}

fn is_name(token: &str) -> bool {
    !token.starts_with(|it: char| it.is_ascii_digit())
        && token.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}

fn is_literal(token: &str) -> bool {
    token.len() > 1 && token.starts_with(['"', '\''])
        || token.parse::<f64>().is_ok_and(f64::is_finite)
        || ["true", "false"].contains(&token)
}

pub(super) fn find(source: &str) -> Vec<Field<'_>> {
    let (mut tokens, mut line, mut counted) = (Vec::new(), 1, 0);
    for token in TOKEN.find_iter(source).filter(|token| !token.as_str().starts_with("--")) {
        line += source[std::mem::replace(&mut counted, token.start())..counted].matches('\n').count() as u32;
        tokens.push((token.as_str(), line));
    }
    // For each open bracket, whether it is a table's, and where that table is in a call.
    let (mut open, mut fields) = (Vec::<(bool, Option<Call>)>::new(), Vec::new());
    for (at, &(token, line)) in tokens.iter().enumerate() {
        let near = |by: isize| at.checked_add_signed(by).and_then(|at| tokens.get(at)).map_or("", |it| it.0);
        let starts_entry = |by: isize| ["{", ",", ";"].contains(&near(by - 1));
        let table = open.last().filter(|(is_table, _)| *is_table).map(|(_, call)| call);
        match token {
            "{" => {
                let callee = near(if near(-1) == "(" { -2 } else { -1 });
                let is_constructor = callee
                    .split_once('.')
                    .is_some_and(|(of, name)| ["ui", "kit"].contains(&of) && is_name(name));
                let name = (near(-1) == "=" && is_name(near(-2)) && starts_entry(-2)).then(|| near(-2));
                let outer = table.and_then(Option::as_ref).filter(|it| it.path.len() < MOST_DEPTH);
                let inner = outer.filter(|_| name.is_some() || starts_entry(0));
                let inner = inner.map(|it| Call { path: [&it.path[..], &[name]].concat(), ..*it });
                open.push((
                    true,
                    if is_constructor { Some(Call { callee, line, path: Vec::new() }) } else { inner },
                ));
            }
            "(" | "[" => open.push((false, None)),
            ")" | "]" | "}" => drop(open.pop()),
            name if near(1) == "=" && is_name(name) && starts_entry(0) => {
                let literal = Some(near(2)).filter(|it| is_literal(it) && [",", ";", "}"].contains(&near(3)));
                fields.extend(table.map(|call| Field { line, name, literal, call: call.clone() }));
            }
            _ => {}
        }
    }
    fields
}
