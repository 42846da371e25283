//! Handing a paragraph to parley: its styles as runs, and a second try with the system's fonts.

use std::borrow::Cow;
use std::collections::BinaryHeap;
use std::ops::Range;

use parley::{FontFamily, Layout, LineBreakContext, LineHeight, OverflowWrap, TextWrapMode};
use rustc_hash::FxHashMap;

use super::{GeneralPath, Shaped};
use crate::text::alphabet::{breaks_between, is_emoji};
use crate::text::library::{Library, attributes};
use crate::text::{Paragraph, TextStyle};

/// parley's brush: which span a glyph is in, if any. Paint is read from the span when it is drawn.
pub(in crate::text) type SpanIndex = Option<u32>;

/// parley counts styles in 16 bits, and a span makes one for each [`Kind`].
pub(super) const MAX_SPANS: usize = u16::MAX as usize / 3 - 1;

/// Where lines may wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::text) enum Wrapping {
    Never,
    Words,
    /// Between words, and within one that has a line to itself and is still too long.
    Anywhere,
}

/// Characters that need their span's style adjusted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Plain,
    /// parley has no tab stops, so a tab is shaped as a wide space.
    Tab,
    Emoji,
}

impl Kind {
    fn of(c: char, next: Option<char>) -> Self {
        match (c, next) {
            ('\t', _) => Self::Tab,
            (_, Some('\u{fe0e}')) => Self::Plain,
            (_, Some('\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}')) => Self::Emoji,
            _ if is_emoji(c) => Self::Emoji,
            _ => Self::Plain,
        }
    }
}

impl GeneralPath {
    /// Shapes a paragraph whose [weight](super::Weight) has been admitted.
    pub(in crate::text) fn build(
        &mut self,
        paragraph: Paragraph<'_>,
        wrapping: Wrapping,
        library: &mut Library,
    ) -> Shaped {
        let text = match paragraph.text.contains('\t') {
            true => Cow::Owned(paragraph.text.replace('\t', " ")),
            false => Cow::Borrowed(paragraph.text),
        };
        // parley takes the first style for the paragraph's own, which sets the least height of a line.
        let mut styles = vec![to_parley(paragraph, (None, Kind::Plain), wrapping, library)];
        let mut indices = FxHashMap::from_iter([((None, Kind::Plain), 0)]);
        let mut index_of = |key| {
            *indices.entry(key).or_insert_with(|| {
                styles.push(to_parley(paragraph, key, wrapping, library));
                (styles.len() - 1) as u16
            })
        };
        let runs: Vec<_> = runs(paragraph).into_iter().map(|(range, key)| (range, index_of(key))).collect();

        let context = self.context.get_or_insert_default();
        let mut lay_out = |library: &mut Library| {
            let mut builder = context.style_run_builder(&mut library.context, &text, 1.0, true);
            builder
                .set_line_break_override(Some(&|at: LineBreakContext| breaks_between(at.before, at.after)));
            for style in &styles {
                builder.push_style(style.clone());
            }
            for (range, index) in &runs {
                builder.push_style_run(*index, range.clone());
            }
            Shaped::new(builder.build(&text))
        };
        let mut shaped = lay_out(library);
        if library.has_unlisted_fonts() && lacks_a_glyph(shaped.lines_at(f32::INFINITY), &text) {
            library.load_system_fonts();
            return lay_out(library);
        }
        shaped
    }
}

fn lacks_a_glyph(layout: &Layout<SpanIndex>, text: &str) -> bool {
    layout.lines().flat_map(|line| line.runs()).flat_map(|run| run.clusters()).any(|cluster| {
        cluster.glyphs().any(|glyph| glyph.id == 0)
            && !text[cluster.text_range()].starts_with(char::is_control)
    })
}

/// Cuts a paragraph wherever its span or kind of character changes.
fn runs(paragraph: Paragraph<'_>) -> Vec<(Range<usize>, (SpanIndex, Kind))> {
    let range = |index: u32| &paragraph.spans[index as usize].0;
    let mut waiting: Vec<u32> = (0..paragraph.spans.len() as u32).collect();
    waiting.sort_by_key(|&index| std::cmp::Reverse(range(index).start));
    let mut open = BinaryHeap::new();

    let mut runs: Vec<(Range<usize>, _)> = Vec::new();
    let mut chars = paragraph.text.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        while let Some(index) = waiting.pop_if(|index| range(*index).start <= at) {
            open.push(index);
        }
        while open.peek().is_some_and(|&index| range(index).end <= at) {
            open.pop();
        }
        let key = (open.peek().copied(), Kind::of(c, chars.peek().map(|&(_, next)| next)));
        match runs.last_mut() {
            Some((run, last)) if *last == key => run.end += c.len_utf8(),
            _ => runs.push((at..at + c.len_utf8(), key)),
        }
    }
    runs
}

pub(super) fn style_of(paragraph: Paragraph<'_>, span: SpanIndex) -> &TextStyle {
    span.and_then(|index| paragraph.spans.get(index as usize)).map_or(paragraph.style, |(_, style)| style)
}

fn to_parley<'a>(
    paragraph: Paragraph<'a>,
    (span, kind): (SpanIndex, Kind),
    wrapping: Wrapping,
    library: &mut Library,
) -> parley::TextStyle<'a, 'a, SpanIndex> {
    let style = style_of(paragraph, span);
    let attributes = attributes(style);
    parley::TextStyle {
        font_family: FontFamily::List(library.families(style, kind == Kind::Emoji).into()),
        font_size: style.used_size(),
        font_weight: attributes.weight,
        font_style: attributes.style,
        line_height: style.used_line_height().map_or(LineHeight::NORMAL, LineHeight::FontSizeRelative),
        word_spacing: if kind == Kind::Tab { style.used_size() } else { 0.0 },
        text_wrap_mode: if wrapping == Wrapping::Never { TextWrapMode::NoWrap } else { TextWrapMode::Wrap },
        overflow_wrap: if wrapping == Wrapping::Anywhere {
            OverflowWrap::Anywhere
        } else {
            OverflowWrap::Normal
        },
        brush: span,
        ..Default::default()
    }
}
