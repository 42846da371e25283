//! Keeps a script's strings from being read as markup or style.

use std::fmt::{self, Display, Formatter, Write};

/// Text that is safe in an element or an attribute. What XML cannot hold, and what a terminal would obey,
/// becomes the replacement character.
pub(super) struct Escaped<'a>(pub(super) &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| write_escaped(c, f))
    }
}

/// The value of a `font-family` attribute: the name as a CSS string, then a generic family to fall back on.
pub(super) struct FontFamily<'a>(pub(super) &'a str);

impl Display for FontFamily<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('\'')?;
        for c in self.0.chars() {
            if c.is_control() || matches!(c, '\'' | '\\') {
                write!(f, "\\{:06x}", u32::from(c))?;
            } else {
                write_escaped(c, f)?;
            }
        }
        let generic = match self.0 {
            name if name.contains("Mono") => "monospace",
            name if name.contains("Serif") && !name.contains("Sans") => "serif",
            _ => "sans-serif",
        };
        write!(f, "', {generic}")
    }
}

fn write_escaped(c: char, f: &mut Formatter<'_>) -> fmt::Result {
    match c {
        '<' => f.write_str("&lt;"),
        '>' => f.write_str("&gt;"),
        '&' => f.write_str("&amp;"),
        '"' => f.write_str("&quot;"),
        '\t' | '\n' | '\r' => write!(f, "&#{};", u32::from(c)),
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
            f.write_char(char::REPLACEMENT_CHARACTER)
        }
        _ => f.write_char(c),
    }
}
