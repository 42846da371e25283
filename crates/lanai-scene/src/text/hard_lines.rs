//! Cutting a paragraph at its line breaks, so that work on it can be stopped, skipped and cached in between.

use std::ops::ControlFlow;

use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;
use lanai_budget::{Budget, Exceeded};

use super::block::Lines;
use super::cover::Cover;
use super::{Paragraph, TextStyle};

/// Text up to and with a newline, as a paragraph of its own.
#[derive(Clone, Copy)]
pub(super) struct HardLine<'a> {
    pub paragraph: Paragraph<'a>,
    /// Where it starts in the whole text.
    pub start: usize,
    pub is_last: bool,
}

impl HardLine<'_> {
    /// Its share of the `height` of its lines. The empty one after its newline is the next hard line's first.
    pub(super) fn own_height(self, height: f32, lines: &dyn Lines) -> f64 {
        f64::from(height) - if self.is_last { 0.0 } else { lines.last_line_height().into() }
    }

    pub(super) fn own_line_count(self, lines: &dyn Lines) -> usize {
        lines.line_count().saturating_sub(usize::from(!self.is_last))
    }
}

/// Visits the hard lines of a paragraph, which all take the direction of the whole.
#[inline]
pub(super) fn each_hard_line(
    paragraph: Paragraph<'_>,
    budget: &Budget,
    visit: &mut dyn FnMut(HardLine<'_>) -> Result<ControlFlow<()>, Exceeded>,
) -> Result<(), Exceeded> {
    match paragraph.text.as_bytes().split_last() {
        Some((_, before)) if before.contains(&b'\n') => each_of_several(paragraph, budget, visit),
        _ => visit(HardLine { paragraph, start: 0, is_last: true }).map(drop),
    }
}

fn each_of_several(
    whole: Paragraph<'_>,
    budget: &Budget,
    visit: &mut dyn FnMut(HardLine<'_>) -> Result<ControlFlow<()>, Exceeded>,
) -> Result<(), Exceeded> {
    let rtl = whole.style.rtl.or_else(|| Some(starts_right_to_left(whole.text)));
    let style = &TextStyle { rtl, ..whole.style.clone() };
    let (mut cover, mut spans, mut start) = (Cover::new(whole.spans), Vec::new(), 0);
    for text in whole.text.split_inclusive('\n') {
        budget.check()?;
        spans.clear();
        let mut previous = None;
        for (at, c) in text.char_indices().take_while(|_| !whole.spans.is_empty()) {
            let span = cover.at(start + at);
            if span.is_some() && span != previous {
                spans.push((at..at, whole.style_of(span).clone()));
            }
            if let Some((range, _)) = spans.last_mut().filter(|_| span.is_some()) {
                range.end = at + c.len_utf8();
            }
            previous = span;
        }
        let paragraph = Paragraph { text, style, spans: &spans, ..whole };
        if visit(HardLine { paragraph, start, is_last: start + text.len() == whole.text.len() })?.is_break() {
            break;
        }
        start += text.len();
    }
    Ok(())
}

/// Whether a byte is ASCII that has no direction.
pub(super) fn is_neutral(byte: u8) -> bool {
    byte.is_ascii() && !byte.is_ascii_alphabetic()
}

/// The direction of the first letter that is outside any isolate.
pub(super) fn starts_right_to_left(text: &str) -> bool {
    let mut isolates = 0_usize;
    let neutral = text.bytes().take_while(|&byte| is_neutral(byte)).count();
    for c in text[neutral..].chars() {
        match CodePointMapData::<BidiClass>::new().get(c) {
            BidiClass::LeftToRight if isolates == 0 => return false,
            BidiClass::RightToLeft | BidiClass::ArabicLetter if isolates == 0 => return true,
            BidiClass::LeftToRightIsolate | BidiClass::RightToLeftIsolate | BidiClass::FirstStrongIsolate => {
                isolates += 1;
            }
            BidiClass::PopDirectionalIsolate => isolates = isolates.saturating_sub(1),
            BidiClass::ParagraphSeparator => isolates = 0,
            _ => {}
        }
    }
    false
}
