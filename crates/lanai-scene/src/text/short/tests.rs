//! The short path gives what the general path gives.

use lanai_budget::Budget;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::text::alphabet::{Class, classify};
use crate::text::block::{Block, wrap_width};
use crate::text::{Fonts, Paragraph, TextAlign, TextStyle};
use crate::{DisplayList, Item, Rect};

/// Kerned pairs, ligatures, what may or may not break a line, and changes of script.
const FRAGMENTS: &str = "AV|To|Ty|LT|r.|y,|A|T|Y|f|ff|fi|fl|ffi|ffl|st|office|waffle|i|j|the|Wave|é|ñ|ß|ł|ệ|\
    1|47|0|-|-5|--|–|—|?|!|.|…|(|)|\"|'|«|»|’|/|%|€|©|№|→|\u{a0}| | | | | |  |   |\n|\
    Γ|Τα|λόγος|ΑΥ|ἀ|Г|ТА|слово|Уд|і|ё";

/// All that can be seen of a block: values that must be equal, and lengths that must be close.
#[derive(Debug, Default)]
struct Seen {
    exact: Vec<String>,
    lengths: Vec<f32>,
}

fn look(fonts: &Fonts, block: &mut dyn Block, paragraph: Paragraph<'_>, width: f32) -> Seen {
    let mut seen = Seen::default();
    let intrinsic = block.intrinsic();
    if paragraph.max_lines == 0 {
        seen.lengths.push(intrinsic.min_width);
    }
    for size in [intrinsic.unwrapped, block.wrap(wrap_width(width))] {
        seen.lengths.extend([size.width, size.height, size.baseline]);
    }
    for line in 0..block.line_count() {
        let stops = block.stops(line, wrap_width(width));
        seen.exact.push(format!("{:?}", stops.iter().map(|stop| stop.byte).collect::<Vec<_>>()));
        seen.lengths.extend(stops.iter().map(|stop| stop.x));
    }

    let mut list = DisplayList::new();
    fonts
        .with_page(3.0, 5.0, Rect::new(-1e6, -1e6, 2e6, 2e6), &mut list, |page| {
            block.draw(paragraph, page, &Budget::default())
        })
        .unwrap();
    // The general path starts a run at each change of script, so runs are compared joined.
    let (mut text, mut ruled) = (String::new(), 0.0);
    for item in list.items() {
        match item {
            Item::Glyphs(run) => {
                let style = &run.style;
                text += list.text(run);
                for glyph in list.glyphs(run) {
                    seen.exact.push(format!("{} {} {}", glyph.id, style.face.font.data.id(), style.size));
                    seen.lengths.extend([style.x + glyph.x, style.y + glyph.y]);
                }
            }
            Item::Fill { rect, .. } => ruled += rect.w * rect.h,
            other => panic!("text drew {other:?}"),
        }
    }
    seen.exact.push(text);
    seen.lengths.push(ruled / 100.0);
    seen
}

/// Compares the paths, and returns whether the short one took the paragraph.
fn compare(fonts: &Fonts, paragraph: Paragraph<'_>, width: f32) -> bool {
    fonts.with_engine(|engine| {
        let budget = Budget::default();
        if engine.short.shape(paragraph, &mut engine.library, &budget).is_none() {
            return false;
        }
        let short = look(fonts, &mut engine.short.block, paragraph, width);
        let general = engine.general.cached(paragraph, &mut engine.library, &budget).unwrap();
        let general = look(fonts, general, paragraph, width);
        assert_eq!(short.exact, general.exact, "{paragraph:?} at {width}");
        let close = |(a, b): (&f32, &f32)| (a - b).abs() < 0.005;
        assert!(
            short.lengths.iter().zip(&general.lengths).all(close),
            "{paragraph:?}\n{short:?}\n{general:?}"
        );
        true
    })
}

fn style(font: &'static [&'static str], weight: &'static [u16]) -> impl Strategy<Value = TextStyle> {
    let size = prop_oneof![select(&[12.0, 13.0, 16.0][..]), 5.0_f32..40.0];
    let wrapping = select(&[(false, false), (false, false), (true, false), (false, true)][..]);
    let align = select(&[TextAlign::Start, TextAlign::Center, TextAlign::End][..]);
    (select(font), select(weight), size, prop::option::of(0.5_f32..2.5), align, any::<[bool; 2]>(), wrapping)
        .prop_map(|(font, weight, size, line_height, align, [italic, underline], (nowrap, break_words))| {
            TextStyle {
                font: Some(font.into()),
                size,
                weight,
                italic,
                line_height,
                align,
                underline,
                nowrap,
                break_words,
                ..TextStyle::default()
            }
        })
}

/// Runs seeded cases, and returns the share of them that the short path took.
fn share_taken(fonts: &Fonts, style: impl Strategy<Value = TextStyle>, cases: u32) -> f32 {
    let fragment = prop_oneof![5 => select(FRAGMENTS.split('|').collect::<Vec<_>>()).prop_map(String::from), 1 => "[ -~]"];
    let text = prop::collection::vec(fragment, 0..24).prop_map(|fragments| fragments.concat());
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let taken = std::cell::Cell::new(0);
    let check = |(text, style, width, max_lines): (String, TextStyle, f32, u32)| {
        let paragraph = Paragraph { max_lines, ..Paragraph::new(&text, &style) };
        taken.set(taken.get() + u32::from(compare(fonts, paragraph, width)));
        Ok(())
    };
    TestRunner::new(config).run(&(text, style, 0.0_f32..300.0, 0_u32..2), check).unwrap();
    taken.get() as f32 / cases as f32
}

#[test]
fn ordinary_text_takes_the_short_path_to_the_same_result() {
    let fonts = Fonts::embedded();
    assert_eq!(share_taken(&fonts, style(&["sans-serif"], &[400, 700]), 500), 1.0);
    // These lack a few of the characters.
    assert!(share_taken(&fonts, style(&["serif", "monospace"], &[400, 700]), 200) > 0.7);
}

#[test]
fn a_variable_font_gives_the_same_result() {
    let fonts = Fonts::embedded();
    fonts.add(damascene_fonts_inter::INTER_VARIABLE.to_vec()).unwrap();
    let share = share_taken(&fonts, style(&["Inter Variable"], &[300, 400, 650]), 200);
    assert!(share > 0.1, "{share}");
}

#[test]
fn a_font_with_more_rules_gives_the_same_result() {
    // Renaming optional features to default ones turns on further ligatures and single substitutions.
    let mut font = dejavu::sans::oblique().to_vec();
    for at in 0..font.len() - 4 {
        let renamed = match &font[at..at + 4] {
            b"dlig" | b"hlig" => b"clig",
            b"case" | b"salt" => b"calt",
            // The family becomes "DejaVu Rans".
            b"\0S\0a" => b"\0R\0a",
            b"Sans" => b"Rans",
            _ => continue,
        };
        font[at..at + 4].copy_from_slice(renamed);
    }
    let fonts = Fonts::embedded();
    fonts.add(font).unwrap();
    let glyphs = |font: &str| {
        let style = TextStyle { font: Some(font.into()), italic: true, ..TextStyle::default() };
        fonts.with_engine(|engine| {
            engine
                .short
                .shape(Paragraph::new("st", &style), &mut engine.library, &Budget::default())
                .unwrap();
            engine.short.block.cells.len()
        })
    };
    assert_eq!((glyphs("DejaVu Sans"), glyphs("DejaVu Rans")), (2, 1));
    assert!(share_taken(&fonts, style(&["DejaVu Rans"], &[400, 700]), 200) > 0.7);
}

#[test]
fn every_character_of_the_alphabet_gives_the_same_result() {
    let (fonts, style) = (Fonts::embedded(), TextStyle::default());
    let alphabet = ('\0'..'\u{3000}').filter(|&c| classify(c) != Class::Outside);
    let taken = alphabet
        .filter(|c| compare(&fonts, Paragraph::new(&format!("{c}{c}i{c} {c}"), &style), 20.0))
        .count();
    // So many also overflow the table of pairs, which then starts again in the middle of a text.
    assert!(taken > 3000, "{taken}");
}
