//! Refuses the entries on which the fluent crates would overflow the stack, panic, or do unbounded work.
//!
//! They stop a message at 100 placeables. That bounds formatting only if all its work is in placeables, and
//! they panic if they stop inside doubled braces or a literal's variants.

use fluent_syntax::ast::{CallArguments, Entry, Expression, InlineExpression, Pattern, PatternElement};
use fluent_syntax::ast::{Variant, VariantKey};

/// More digits would overflow the operands of the plural rules.
pub(super) const MAX_DIGITS: usize = 16;
const MAX_BYTES: usize = 32 << 10;
/// The parser recurses at each of them.
const MAX_OPENINGS: usize = 100;
const MAX_OPTIONS: usize = 16;
const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

type Checked = Result<(), &'static str>;

fn require(holds: bool, cause: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(cause) }
}

/// Checks an entry before it is parsed.
pub(super) fn check_text(entry: &str) -> Checked {
    require(entry.len() <= MAX_BYTES, "a message may have at most 32 KiB")?;
    let openings = entry.matches(['{', '(']).count();
    require(openings <= MAX_OPENINGS, "a message may open at most 100 braces and parentheses")?;
    // The parser's own error would cut the character that follows in two.
    let is_cut_short = |escape: &str, digits| {
        let mut rests = entry.split(escape).skip(1);
        rests.any(|rest| rest.bytes().take(digits).find(|it| !it.is_ascii_hexdigit()) > Some(0x7f))
    };
    let is_bad = openings > 0 && (is_cut_short("\\u", 4) || is_cut_short("\\U", 6));
    require(!is_bad, "\\u needs four hexadecimal digits, and \\U six")
}

pub(super) fn check_entry(entry: &Entry<&str>) -> Checked {
    let (value, attributes) = match entry {
        Entry::Message(message) => (message.value.as_ref(), &message.attributes),
        Entry::Term(term) => (Some(&term.value), &term.attributes),
        _ => return Ok(()),
    };
    value.into_iter().chain(attributes.iter().map(|it| &it.value)).try_for_each(check_pattern)
}

fn check_pattern(pattern: &Pattern<&str>) -> Checked {
    pattern.elements.iter().try_for_each(|element| match element {
        PatternElement::TextElement { .. } => Ok(()),
        PatternElement::Placeable { expression: Expression::Inline(inline) } => check_inline(inline),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            require(!is_literal(selector), "a fixed value cannot choose a variant")?;
            // The plural rules are run again for each.
            let is_plural = |it: &&Variant<&str>| matches!(it.key, VariantKey::Identifier { name } if FORMS.contains(&name));
            require(variants.iter().filter(is_plural).count() <= FORMS.len(), "a plural form is given twice")?;
            check_inline(selector)?;
            variants.iter().try_for_each(check_variant)
        }
    })
}

fn check_variant(variant: &Variant<&str>) -> Checked {
    if let VariantKey::NumberLiteral { value } = variant.key {
        check_number(value)?;
    }
    check_pattern(&variant.value)
}

fn check_number(digits: &str) -> Checked {
    require(digits.len() <= MAX_DIGITS, "a number may have at most 16 characters")
}

fn is_literal(inline: &InlineExpression<&str>) -> bool {
    matches!(inline, InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. })
}

fn check_inline(inline: &InlineExpression<&str>) -> Checked {
    match inline {
        InlineExpression::Placeable { .. } => Err("braces may not be doubled"),
        InlineExpression::NumberLiteral { value } => check_number(value),
        InlineExpression::FunctionReference { id, arguments } => {
            require(id.name == "NUMBER", "the only function is NUMBER")?;
            check_arguments(arguments)
        }
        InlineExpression::TermReference { arguments, .. } => arguments.iter().try_for_each(check_arguments),
        _ => Ok(()),
    }
}

fn check_arguments(CallArguments { positional, named }: &CallArguments<&str>) -> Checked {
    require(
        positional.len() <= 1 && named.len() <= MAX_OPTIONS,
        "a call takes one value and 16 options at most",
    )?;
    positional.iter().chain(named.iter().map(|it| &it.value)).try_for_each(|value| {
        let is_plain = is_literal(value) || matches!(value, InlineExpression::VariableReference { .. });
        require(is_plain, "a call takes only variables, strings and numbers")
            .and_then(|()| check_inline(value))
    })
}
