//! Measuring from cached runs gives what the general path gives.

use std::ops::Range;

use lanai_budget::Budget;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::text::block::{Lines, wrap_width};
use crate::text::{FontFeature, Fonts, Language, Paragraph, TextStyle};

/// Kerning, ligatures and Inter's contextual forms; then joining, marks, ideographs, emoji and other scripts.
const FRAGMENTS: &str = "AV|To|r.|A|T|f|fi|ffl|office|Row|the|é|e\u{301}|ệ|λόγος|ТА|слово|1|47|0|12:30|3x4|->|=>|\
    -|-5|—|?|.|,|(|)|[|]|\"|«|/|%|€|@|+|\u{a0}| | | | | | |  |\t|\
    الصف|لا|مرحبا|بَّ|ـ|٣٤|،|שלום|בְּ|ו-|\u{200f}|\u{200d}|\u{2067}|\u{2069}|\
    第|行の|項目|テスト|ー|。|「|」|\u{3000}|한글|ภาษา|ไทย|น้ำ|ພາສາ|पंक्ति|ქართ|Հայ|😀|❤️|👍🏽|🇫🇷|1\u{fe0f}\u{20e3}|★";

/// Line counts, and lengths that must be close.
fn look(lines: &mut dyn Lines, width: f32) -> (usize, Vec<f32>) {
    let intrinsic = lines.intrinsic();
    let sizes = [intrinsic.unwrapped, lines.wrap(wrap_width(width))];
    let lengths = sizes.into_iter().flat_map(|size| [size.width, size.height, size.baseline]);
    (lines.line_count(), lengths.chain([intrinsic.min_width, lines.last_line_height()]).collect())
}

/// Compares the paths, and returns whether the runs took the line.
fn compare(fonts: &Fonts, line: Paragraph<'_>, width: f32) -> bool {
    fonts.with_engine(|engine| {
        let budget = Budget::default();
        if !engine.runs.shape(line, &mut engine.general, &mut engine.library, &budget).unwrap() {
            return false;
        }
        let runs = look(&mut engine.runs.atoms, width);
        let general = look(engine.general.cached(line, &mut engine.library, &budget).unwrap(), width);
        let close = runs.1.iter().zip(&general.1).all(|(a, b)| (a - b).abs() < 0.005);
        assert!(runs.0 == general.0 && close, "{line:?} at {width}\n{runs:?}\n{general:?}");
        true
    })
}

fn fonts() -> Fonts {
    let fonts = Fonts::embedded();
    #[cfg(not(feature = "inter"))]
    for file in [damascene_fonts_inter::INTER_VARIABLE, damascene_fonts_inter::INTER_VARIABLE_ITALIC] {
        fonts.add(file.to_vec()).unwrap();
    }
    fonts
}

const INTER: &str = if cfg!(feature = "inter") { "Inter" } else { "Inter Variable" };

/// A few styles that come again and again, as in an interface, with any way of wrapping.
fn style() -> impl Strategy<Value = TextStyle> {
    let plain = TextStyle::default();
    let font = |name: &str| TextStyle { font: Some(name.into()), ..plain.clone() };
    let features = |list| Some(FontFeature::parse_css_list(list).flatten().collect());
    let styles = vec![
        plain.clone(),
        TextStyle { weight: 700, ..plain.clone() },
        TextStyle { size: 11.5, line_height: Some(1.3), ..plain.clone() },
        TextStyle { letter_spacing: 1.5, ..plain.clone() },
        TextStyle {
            lang: Language::parse("sr").ok(),
            features: features("'kern' 0, 'dlig'"),
            ..plain.clone()
        },
        TextStyle { italic: true, size: 24.0, ..font("serif") },
        font("monospace"),
        font(INTER),
        TextStyle { weight: 550, line_height: Some(0.9), ..font(INTER) },
        TextStyle { features: features("'tnum', 'frac'"), ..font(INTER) },
    ];
    let rtl = select(&[None, None, Some(false), Some(true)][..]);
    (select(styles), rtl, 0..8).prop_map(|(style, rtl, wrapping)| TextStyle {
        rtl,
        nowrap: wrapping == 0,
        break_words: wrapping == 1,
        ..style
    })
}

type Spans = Vec<(Range<usize>, TextStyle)>;

#[test]
fn text_in_any_fonts_directions_and_spans_measures_the_same() {
    const CASES: u32 = 1500;
    let fonts = fonts();
    let fragments = prop::collection::vec(select(FRAGMENTS.split('|').collect::<Vec<_>>()), 0..12);
    let spans = prop::collection::vec((0_usize..12, 0_usize..5, style()), 0..3);
    let line =
        (fragments, spans, prop::bool::weighted(0.2)).prop_map(|(mut fragments, spans, has_newline)| {
            fragments.extend(has_newline.then_some("\n"));
            let at = |count: usize| fragments.iter().take(count).map(|it| it.len()).sum::<usize>();
            let spans = spans.into_iter().map(|(first, count, style)| (at(first)..at(first + count), style));
            (fragments.concat(), spans.collect::<Spans>())
        });
    let config =
        Config { cases: CASES, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let taken = std::cell::Cell::new(0);
    let check = |((text, spans), style, width): ((String, Spans), TextStyle, f32)| {
        let line = Paragraph { spans: &spans, ..Paragraph::new(&text, &style) };
        taken.set(taken.get() + u32::from(compare(&fonts, line, width)));
        Ok(())
    };
    TestRunner::new(config).run(&(line, style(), 0.0_f32..200.0), check).unwrap();
    assert!(taken.get() > CASES * 8 / 10, "{}", taken.get());
}

#[test]
fn new_numbers_in_known_text_teach_the_caches_nothing() {
    let fonts = fonts();
    for font in ["sans-serif", INTER] {
        let style = TextStyle { font: Some(font.into()), ..TextStyle::default() };
        let bold = TextStyle { weight: 700, ..style.clone() };
        let learned = |numbers: Range<usize>| {
            for (number, before) in
                numbers.flat_map(|it| ["Row ", "第", "الصف ", "😀 ", "แถว "].map(|before| (it, before)))
            {
                let text = format!("{before}{number}");
                let spans = [(before.len()..text.len(), bold.clone())];
                assert!(compare(&fonts, Paragraph { spans: &spans, ..Paragraph::new(&text, &style) }, 30.0));
            }
            fonts.with_engine(|engine| engine.runs.fonts.choices.bytes + engine.runs.fonts.advance_bytes)
        };
        // These have every pair of digits.
        assert_eq!(learned(100..200), learned(4560..4580), "{font}");
    }
}
