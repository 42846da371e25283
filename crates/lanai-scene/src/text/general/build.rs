//! Handing a hard line to parley: its styles as runs, then further tries for missing glyphs and for tabs.

use std::borrow::Cow;
use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use parley::{
    BaseDirection, FontFamily, FontFeatures, InlineBox, InlineBoxKind, LineBreakContext, LineHeight,
    OverflowWrap, TextWrapMode, VerticalAlign,
};
use rustc_hash::FxHashMap;

use super::{GeneralPath, Shaped};
use crate::text::Paragraph;
use crate::text::alphabet::{breaks_between, is_emoji};
use crate::text::block::tab_width;
use crate::text::cover::Cover;
use crate::text::library::{Library, attributes};
use crate::text::paragraph::Wrapping;
use crate::text::words::dictionaries_for;

/// parley's brush: which span a glyph is in, if any. Paint is read from the span when it is drawn.
pub(in crate::text) type SpanIndex = Option<u32>;

/// How many different symbols of one line are searched for, since that cannot be interrupted.
const MAX_SYMBOLS: usize = 1024;

/// Characters that need their span's style adjusted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Plain,
    /// parley has no tab stops, so a tab is shaped as a space with this much added, as bits.
    Tab(u32),
    Emoji,
    /// It is only in this one of the library's families for symbols.
    Symbol(u16),
}

/// Whether a character is to be looked for in a colour font first.
pub(in crate::text) fn wants_emoji(c: char, next: Option<char>) -> bool {
    match next {
        Some('\u{fe0e}') => false,
        Some('\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}') => true,
        _ => is_emoji(c),
    }
}

impl GeneralPath {
    /// Shapes a paragraph whose [weight](super::Weight) has been admitted.
    pub(super) fn build(&mut self, paragraph: Paragraph<'_>, library: &mut Library) -> Shaped {
        // Neighbouring tabs differ, so that the text is cut into the same runs as it will be at last.
        let tabs = paragraph.text.match_indices('\t').zip([1.0_f32, 2.0].into_iter().cycle());
        let mut kinds: FxHashMap<_, _> =
            tabs.map(|((at, _), added)| (at, Kind::Tab(added.to_bits()))).collect();
        let has_tabs = !kinds.is_empty();

        let mut shaped = self.lay_out(paragraph, &kinds, library);
        if library.uses_system_fonts() {
            let mut missing = missing(&mut shaped, paragraph.text);
            if !missing.is_empty() && library.has_unlisted_fonts() {
                library.load_system_fonts();
                shaped = self.lay_out(paragraph, &kinds, library);
                missing = self::missing(&mut shaped, paragraph.text);
            }
            let before = kinds.len();
            kinds.extend(symbols(missing, library));
            if kinds.len() > before {
                shaped = self.lay_out(paragraph, &kinds, library);
            }
        }
        if has_tabs {
            reach_tab_stops(&mut shaped, &mut kinds);
            shaped = self.lay_out(paragraph, &kinds, library);
        }
        shaped.find_soft_hyphens(paragraph.text);
        shaped
    }

    fn lay_out(
        &mut self,
        paragraph: Paragraph<'_>,
        kinds: &FxHashMap<usize, Kind>,
        library: &mut Library,
    ) -> Shaped {
        let text = match paragraph.text.contains('\t') {
            true => Cow::Owned(paragraph.text.replace('\t', " ")),
            false => Cow::Borrowed(paragraph.text),
        };
        // parley takes the first style for the paragraph's own, which sets the least height of a line.
        let mut styles = vec![to_parley(paragraph, (None, Kind::Plain), library)];
        let mut indices = FxHashMap::from_iter([((None, Kind::Plain), 0)]);
        let (mut runs, mut objects) = (Vec::new(), Vec::new());
        for (range, key) in runs_of(paragraph, kinds) {
            let style = paragraph.style_of(key.0);
            if let Some([width, height]) = style.object() {
                let baseline = Some(style.object_ascent(height));
                objects.extend(text[range.clone()].match_indices('\u{fffc}').map(|(at, _)| InlineBox {
                    id: 0,
                    kind: InlineBoxKind::InFlow,
                    index: range.start + at,
                    width,
                    height,
                    baseline,
                    vertical_align: VerticalAlign::default(),
                }));
            }
            // parley counts styles in 16 bits. The limit on spans leaves only a freak mix of symbols to run out.
            let index = match u16::try_from(styles.len()) {
                Ok(next) => *indices.entry(key).or_insert_with(|| {
                    styles.push(to_parley(paragraph, key, library));
                    next
                }),
                Err(_) => indices.get(&key).copied().unwrap_or(0),
            };
            runs.push((range, index));
        }

        let context = self.context.get_or_insert_default();
        let mut builder = context.style_run_builder(&mut library.context, &text, 1.0, true);
        builder.set_line_break_override(Some(&|at: LineBreakContext| breaks_between(at.before, at.after)));
        builder.set_dictionary_provider(dictionaries_for(&text));
        builder.set_base_direction(base_direction(paragraph.style.rtl));
        for style in styles {
            builder.push_style(style);
        }
        for (range, index) in runs {
            builder.push_style_run(index, range);
        }
        for object in objects {
            builder.push_inline_box(object);
        }
        Shaped::new(builder.build(&text))
    }
}

pub(in crate::text) fn base_direction(rtl: Option<bool>) -> BaseDirection {
    rtl.map_or(BaseDirection::Auto, |rtl| if rtl { BaseDirection::Rtl } else { BaseDirection::Ltr })
}

/// The clusters that no font had a glyph for: where each starts, and with what.
fn missing(shaped: &mut Shaped, text: &str) -> Vec<(usize, char)> {
    let lacking = shaped.unwrapped_clusters().filter(|cluster| cluster.glyphs().any(|glyph| glyph.id == 0));
    let firsts =
        lacking.filter_map(|it| Some((it.text_range().start, text[it.text_range()].chars().next()?)));
    firsts.filter(|(_, c)| !c.is_control()).collect()
}

/// The families that have the missing characters that belong to no script.
fn symbols(missing: Vec<(usize, char)>, library: &mut Library) -> impl Iterator<Item = (usize, Kind)> {
    let mut found = FxHashMap::default();
    missing.into_iter().filter_map(move |(at, c)| {
        let is_symbol = matches!(CodePointMapData::<Script>::new().get(c), Script::Common | Script::Unknown);
        if is_symbol && found.len() < MAX_SYMBOLS {
            found.entry(c).or_insert_with(|| library.find_symbol(c));
        }
        Some((at, Kind::Symbol((*found.get(&c)?)?)))
    })
}

/// Gives each tab what takes it to the next stop.
fn reach_tab_stops(shaped: &mut Shaped, kinds: &mut FxHashMap<usize, Kind>) {
    let mut x = 0.0;
    for cluster in shaped.unwrapped_clusters() {
        let mut advance = cluster.advance();
        if let Some(Kind::Tab(added)) = kinds.get_mut(&cluster.text_range().start) {
            let space = advance - f32::from_bits(*added);
            advance = tab_width(x, space);
            *added = (advance - space).to_bits();
        }
        x = if cluster.is_hard_line_break() { 0.0 } else { x + advance };
    }
}

/// Cuts a paragraph wherever its span or kind of character changes.
fn runs_of(
    paragraph: Paragraph<'_>,
    kinds: &FxHashMap<usize, Kind>,
) -> Vec<(Range<usize>, (SpanIndex, Kind))> {
    let mut cover = Cover::new(paragraph.spans);
    let mut runs: Vec<(Range<usize>, _)> = Vec::new();
    let mut chars = paragraph.text.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        let usual =
            if wants_emoji(c, chars.peek().map(|&(_, next)| next)) { Kind::Emoji } else { Kind::Plain };
        let key = (cover.at(at), kinds.get(&at).copied().unwrap_or(usual));
        match runs.last_mut() {
            Some((run, last)) if *last == key => run.end += c.len_utf8(),
            _ => runs.push((at..at + c.len_utf8(), key)),
        }
    }
    runs
}

fn to_parley<'a>(
    paragraph: Paragraph<'a>,
    (span, kind): (SpanIndex, Kind),
    library: &mut Library,
) -> parley::TextStyle<'a, 'a, SpanIndex> {
    let style = paragraph.style_of(span);
    let (attributes, wrapping) = (attributes(style), paragraph.wrapping(style));
    let mut families = library.families(style, kind == Kind::Emoji);
    if let Kind::Symbol(index) = kind {
        families.extend(library.symbol_family(index));
    }
    parley::TextStyle {
        font_family: FontFamily::List(families.into()),
        font_size: style.used_size(),
        font_weight: attributes.weight,
        font_style: attributes.style,
        font_features: FontFeatures::List(style.used_features().into()),
        locale: style.lang,
        line_height: style.used_line_height().map_or(LineHeight::NORMAL, LineHeight::FontSizeRelative),
        letter_spacing: style.used_letter_spacing(),
        word_spacing: if let Kind::Tab(added) = kind { f32::from_bits(added) } else { 0.0 },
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
