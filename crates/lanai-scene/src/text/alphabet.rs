//! The characters that need no bidirectional or grapheme analysis, and where lines break among them.
//!
//! Unicode's line breaking looks far to both sides. Among these characters both paths use a rule on pairs
//! instead, as browsers do for ASCII.

use icu_properties::props::{self, EmojiPresentation, GeneralCategory, GeneralCategoryGroup as Group};
use icu_properties::{CodePointMapData, CodePointSetData};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Script {
    Latin,
    Greek,
    Cyrillic,
}

impl Script {
    pub(super) const ALL: [Self; 3] = [Self::Latin, Self::Greek, Self::Cyrillic];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Letter(Script),
    /// Digits, punctuation, symbols and spaces, which take the script of the letters around them.
    Common,
    Outside,
}

#[inline]
pub(super) fn classify(c: char) -> Class {
    match c {
        'a'..='z' | 'A'..='Z' => Class::Letter(Script::Latin),
        ' '..='~' | '\n' | '\u{a0}' => Class::Common,
        // The fraction slash restyles the digits on both sides of it.
        '\u{2044}' => Class::Outside,
        '\u{a1}'..='\u{52f}' | '\u{1e00}'..='\u{2bff}' => classify_by_properties(c),
        _ => Class::Outside,
    }
}

fn classify_by_properties(c: char) -> Class {
    const VISIBLE: Group = Group::Letter.union(Group::Number).union(Group::Punctuation).union(Group::Symbol);
    if !VISIBLE.contains(CodePointMapData::<GeneralCategory>::new().get(c)) {
        return Class::Outside;
    }
    match CodePointMapData::<props::Script>::new().get(c) {
        props::Script::Latin => Class::Letter(Script::Latin),
        props::Script::Greek => Class::Letter(Script::Greek),
        props::Script::Cyrillic => Class::Letter(Script::Cyrillic),
        props::Script::Common if !is_emoji(c) => Class::Common,
        _ => Class::Outside,
    }
}

/// Whether a character is drawn in colour unless it is asked not to be.
pub(super) fn is_emoji(c: char) -> bool {
    c >= '\u{2300}' && CodePointSetData::new::<EmojiPresentation>().contains(c)
}

/// Whether a line may wrap between two characters, if both are in the alphabet.
pub(super) fn breaks_between(before: char, after: char) -> Option<bool> {
    if classify(before) == Class::Outside || classify(after) == Class::Outside {
        return None;
    }
    Some(breaks_in_alphabet(before, after))
}

#[inline]
pub(super) fn breaks_in_alphabet(before: char, after: char) -> bool {
    match (before, after) {
        (_, ' ' | '\n') => false,
        (' ', _) => true,
        // Not before a digit, which keeps "-5" and dates whole.
        ('-', _) => after.is_alphabetic(),
        ('?' | '\u{2010}' | '\u{2013}' | '\u{2014}' | '\u{2026}', _) => after.is_alphanumeric(),
        _ => false,
    }
}
