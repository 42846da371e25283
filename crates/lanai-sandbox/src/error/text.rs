//! Makes a script's text safe to keep and to show.

use std::fmt::{self, Display};

/// Shows `text` with every character that could command a terminal, or reorder a line, written as an
/// escape. Line feeds and tabs stay.
///
/// ```
/// assert_eq!(lanai_sandbox::printable("\x1b[2J").to_string(), r"\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        let mut rest = text;
        while let Some((at, command)) = rest.char_indices().find(|&(_, c)| is_command(c)) {
            f.write_str(&rest[..at])?;
            command.escape_unicode().fmt(f)?;
            rest = &rest[at + command.len_utf8()..];
        }
        f.write_str(rest)
    })
}

fn is_command(c: char) -> bool {
    let sets_direction = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    sets_direction || (c.is_control() && c != '\n' && c != '\t')
}

/// The text in at most `most` of `bytes`, with an ellipsis if any were left out.
pub(crate) fn clip(bytes: &[u8], most: usize) -> String {
    if bytes.len() <= most {
        return String::from_utf8_lossy(bytes).into_owned();
    }
    let kept = String::from_utf8_lossy(&bytes[..most]);
    format!("{}…", kept.trim_end_matches(char::REPLACEMENT_CHARACTER))
}
