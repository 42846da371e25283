//! Fonts that a script loads.

use lanai_budget::{Limit, Limits};
use lanai_scene::text::{FontError, MAX_FONT_BYTES};

use super::*;

/// The family and the size of the file that a text is drawn in.
fn drawn_in(fonts: &Fonts, font: &str, text: &str) -> (String, usize) {
    let (style, mut list) =
        (TextStyle { font: Some(font.into()), ..TextStyle::default() }, DisplayList::new());
    fonts
        .draw(Paragraph::new(text, &style), Rect::default(), EVERYWHERE, &mut list, &Budget::default())
        .unwrap();
    let face = &runs(&list)[0].1.face;
    (face.family.to_string(), face.font.data.len())
}

/// A font whose substitutions are `lookups` passes that each turn every `a` into `copies` of itself.
fn multiplying(lookups: u16, copies: u16) -> Vec<u8> {
    const A: u16 = 68;
    let tag = |tag: &[u8; 4]| [u16::from_be_bytes([tag[0], tag[1]]), u16::from_be_bytes([tag[2], tag[3]])];
    let scripts = [&[1][..], &tag(b"DFLT"), &[8, 4, 0, 0, 0xffff, 1, 0]].concat();
    let features = [&[1][..], &tag(b"ccmp"), &[8, 0, lookups], &Vec::from_iter(0..lookups)].concat();
    let lookup = [&[2, 0, 1, 8, 1, 8, 1, 14, 1, 1, A, copies][..], &vec![A; copies.into()]].concat();
    let offsets = [0, scripts.len(), scripts.len() + features.len()].map(|words| 10 + 2 * words as u16);
    let table = [
        &[1, 0][..],
        &offsets,
        &scripts,
        &features,
        &[lookups],
        &vec![2 + 2 * lookups; lookups.into()],
        &lookup,
    ];

    let mut file = dejavu::sans::extra_light().to_vec();
    let record = file.windows(4).position(|bytes| bytes == b"GSUB").unwrap();
    let place = [file.len(), 2 * table.concat().len()].map(|it| (it as u32).to_be_bytes());
    file[record + 8..record + 16].copy_from_slice(place.as_flattened());
    file.extend(table.concat().iter().flat_map(|word| word.to_be_bytes()));
    file
}

#[test]
fn a_loaded_font_is_used_only_by_its_name_and_while_it_is_kept() {
    let (fonts, budget, file) = (Fonts::embedded(), Budget::default(), damascene_fonts_inter::INTER_VARIABLE);
    let font = fonts.load(file.to_vec(), &budget).unwrap();
    let name = font.name().to_owned();
    assert_eq!(drawn_in(&fonts, &name, "a"), ("Inter Variable".into(), file.len()));
    assert!(budget.held() > file.len());
    for (other, text) in [("Inter Variable", "a"), (&name.to_uppercase(), "a"), ("serif", "\u{e000}")] {
        assert!(drawn_in(&fonts, other, text).0.starts_with("DejaVu"));
    }
    drop(font);
    assert_eq!((drawn_in(&fonts, &name, "a").0.as_str(), budget.held()), ("DejaVu Sans", 0));
}

#[test]
fn a_bad_font_is_refused_with_its_cause() {
    let error = |file: Vec<u8>| fonts().load(file, &Budget::default()).err();
    assert_eq!(error(b"not a font".to_vec()), Some(FontError::Invalid));
    assert_eq!(error(dejavu::sans::regular()[..100_000].to_vec()), Some(FontError::Invalid));
    assert_eq!(error(b"wOF2 and more".to_vec()), Some(FontError::Compressed));
    assert_eq!(error(vec![0; MAX_FONT_BYTES + 1]), Some(FontError::TooLarge));
    assert_eq!(error(multiplying(16, 2)), Some(FontError::TooIntricate));

    let mut limits = Limits::default();
    limits.memory = Some(100_000);
    let refusal = fonts().load(dejavu::sans::regular().to_vec(), &Budget::new(limits));
    assert!(matches!(refusal, Err(FontError::Limit(exceeded)) if exceeded.limit == Limit::Memory));
}

#[test]
fn a_line_counts_as_longer_in_a_font_that_can_make_much_of_it() {
    let fonts = Fonts::embedded();
    let font = fonts.load(multiplying(4, 3), &Budget::default()).unwrap();
    let style = TextStyle { font: Some(font.name().into()), ..TextStyle::default() };
    let measure = |text: &str| fonts.intrinsic(Paragraph::new(text, &style), &Budget::default());
    assert!(measure("a").unwrap().unwrapped.width > 70.0 * measure("b").unwrap().unwrapped.width);
    assert!(measure(&"a".repeat(100_000)).unwrap_err().to_string().contains("font"));
}

#[test]
fn a_damaged_font_is_refused_or_drawn() {
    let (fonts, whole) = (Fonts::embedded(), dejavu::sans::extra_light());
    let number = |at: usize| u32::from_be_bytes(whole[at..at + 4].try_into().unwrap()) as usize;
    let tables: Vec<_> =
        (0..usize::from(whole[5])).map(|index| [20, 24].map(|at| number(at + 16 * index))).collect();
    let (mut random, mut drawn) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..100 {
        let (mut file, budget) = (whole.to_vec(), Budget::default());
        for _ in 0..8 {
            let [start, len] = tables[random.usize(..tables.len())];
            file[start + random.usize(..len.min(400))] = [0, 255, random.u8(..)][random.usize(..3)];
        }
        let Ok(font) = fonts.load(file, &budget) else { continue };
        let stroke = Some(lanai_scene::text::TextStroke { width: 1.0, color: lanai_scene::Color::BLACK });
        let style = TextStyle { font: Some(font.name().into()), stroke, ..TextStyle::default() };
        for text in ["AV office 12", "e\u{301}\u{ad}ж\t→"] {
            let paragraph = Paragraph { max_lines: 2, ..Paragraph::new(text, &style) };
            let result = fonts.draw(
                paragraph,
                Rect::new(0.0, 0.0, 40.0, 0.0),
                EVERYWHERE,
                &mut DisplayList::new(),
                &budget,
            );
            drawn += usize::from(result.is_ok());
        }
    }
    assert!(drawn > 40, "{drawn}");
}
