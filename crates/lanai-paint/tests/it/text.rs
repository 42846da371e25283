use std::f64::consts::FRAC_PI_2;
use std::rc::Rc;

use lanai_paint::Pixmap;
use lanai_scene::kurbo::Affine;
use lanai_scene::peniko::{Blob, FontData};
use lanai_scene::*;
use skrifa::MetadataProvider;

use crate::dashboard::{SANS, write};
use crate::support::*;

fn sans() -> Face {
    SANS.with(|face| Face::clone(face))
}

fn paint_text(face: Face, text: &str, place: [f32; 3], transform: Affine) -> Pixmap {
    let mut list = list([Item::PushTransform(transform)]);
    write(&mut list, Rc::new(face), text, place, Color::BLACK);
    try_paint(&list, [100, 100], 1.0).unwrap()
}

#[test]
fn a_glyph_stands_on_its_snapped_baseline() {
    // In DejaVu Sans, the stem of an I runs from 0.098 to 0.197 em, and is 0.729 em high.
    let pixmap = paint_text(sans(), "I", [20.0, 90.4, 100.0], Affine::IDENTITY);
    assert_eq!([16, 18, 89, 90].map(|y| darkness(&pixmap, 35, y)), [0, 255, 255, 0]);
    assert_near(inked_area(&pixmap), 9.86 * 72.9, 2.0);
}

#[test]
fn cached_glyphs_look_as_they_do_when_drawn_as_paths() {
    for x in [5.0, 5.25, 5.5, 5.75] {
        let as_paths = paint_text(sans(), "g", [x, 50.0, 23.0], Affine::rotate(1e-9));
        assert_near(inked_area(&as_paths), 90.0, 30.0);
        assert_eq!(
            paint_text(sans(), "g", [x, 50.0, 23.0], Affine::IDENTITY).difference(&as_paths, 1).pixels,
            0
        );
    }
}

#[test]
fn text_turns_and_may_be_larger_than_the_target() {
    let turned = paint_text(sans(), "I", [20.0, 90.0, 100.0], Affine::rotate_about(FRAC_PI_2, (50.0, 50.0)));
    assert_eq!([darkness(&turned, 15, 35), darkness(&turned, 35, 15)], [255, 0]);
    assert_eq!(inked_area(&paint_text(sans(), "I", [-1.5e5, 1e5, 1e6], Affine::IDENTITY)), 10_000.0);
}

#[test]
fn a_face_can_be_thickened_and_leaned() {
    let (mut bold, mut italic) = (sans(), sans());
    (bold.embolden, italic.skew) = (true, 14.0);
    assert_near(
        inked_area(&paint_text(bold, "I", [20.0, 90.0, 100.0], Affine::IDENTITY)),
        13.43 * 76.47,
        4.0,
    );
    let italic = paint_text(italic, "I", [20.0, 90.0, 100.0], Affine::IDENTITY);
    assert_eq!([(35, 88), (35, 20), (52, 20)].map(|(x, y)| darkness(&italic, x, y)), [255, 0, 255]);
}

/// The default font with more tables, which are made from the id of its `I` and its number of glyphs.
fn sans_with(tables: impl FnOnce(u16, u16) -> Vec<(&'static [u8; 4], Vec<u8>)>) -> Face {
    let font = skrifa::FontRef::new(dejavu::sans::regular()).unwrap();
    let count = font
        .metrics(skrifa::instance::Size::unscaled(), skrifa::instance::LocationRef::default())
        .glyph_count;
    let own = font.table_directory.table_records().iter();
    let mut all: Vec<_> = own
        .map(|it| (it.tag().to_be_bytes(), font.table_data(it.tag()).unwrap().as_bytes().to_vec()))
        .collect();
    let letter = font.charmap().map('I').unwrap().to_u32() as u16;
    all.extend(tables(letter, count as u16).into_iter().map(|(tag, data)| (*tag, data)));
    all.sort();

    let (mut file, mut body) = (words(&[1, 0, all.len() as u16, 0, 0, 0]), Vec::new());
    for (tag, data) in &all {
        let offset = 12 + 16 * all.len() + body.len();
        file.extend(
            [*tag, [0; 4], (offset as u32).to_be_bytes(), (data.len() as u32).to_be_bytes()].as_flattened(),
        );
        body.extend(data);
    }
    Face::new(FontData::new(Blob::from([file, body].concat()), 0), "Test")
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

#[test]
fn a_layered_glyph_has_its_own_colours() {
    let face = sans_with(|letter, _| {
        let one_layer = words(&[0, 1, 0, 14, 0, 20, 1, letter, 0, 1, letter, 0]);
        let red_palette = words(&[0, 1, 1, 1, 0, 14, 0, 0x0000, 0xffff]);
        vec![(b"COLR", one_layer), (b"CPAL", red_palette)]
    });
    let pixmap = paint_text(face, "I", [20.0, 90.0, 100.0], Affine::IDENTITY);
    assert_eq!([pixmap.pixel(35, 50), pixmap.pixel(45, 50)], [Some(RED), Some(Color::WHITE)]);
    assert_near(inked_area(&pixmap), 9.86 * 72.9, 8.0);
}

#[test]
fn a_layer_in_a_colour_that_the_palette_lacks_leaves_its_glyph_out() {
    let face = sans_with(|letter, _| {
        let one_layer = words(&[0, 1, 0, 14, 0, 20, 1, letter, 0, 1, letter, 1]);
        vec![(b"COLR", one_layer), (b"CPAL", words(&[0, 1, 1, 1, 0, 14, 0, 0x0000, 0xffff]))]
    });
    assert_near(inked_area(&paint_text(face, "I", [20.0, 90.0, 100.0], Affine::IDENTITY)), 0.0, 0.01);
}

#[test]
fn svg_has_the_outlines_of_a_font_that_a_script_loaded() {
    let (fonts, budget) = (text::Fonts::embedded(), lanai_budget::Budget::default());
    let font = fonts.load(dejavu::serif::regular().to_vec(), &budget).unwrap();
    let has_paths = [font.name(), "serif"].map(|font| {
        let (style, mut list) =
            (text::TextStyle { font: Some(font.into()), ..Default::default() }, DisplayList::new());
        let place = Rect::new(0.0, 0.0, 100.0, 100.0);
        fonts.draw(text::Paragraph::new("Hi", &style), place, place, &mut list, &budget).unwrap();
        let svg =
            lanai_paint::to_svg(&list, (100.0, 100.0), &lanai_paint::View::new(1.0, Color::WHITE), &budget)
                .unwrap();
        assert!(svg.contains(">Hi</text>"));
        svg.contains("<path")
    });
    assert_eq!(has_paths, [true, false]);
}

#[test]
fn a_glyph_of_very_many_layers_reaches_the_paint_limit() {
    let face = sans_with(|letter, _| {
        let layers = words(
            &[&[0, 1, 0, 14, 0, 20, 10_000, letter, 0, 10_000][..], &[letter, 0].repeat(10_000)].concat(),
        );
        vec![(b"COLR", layers), (b"CPAL", words(&[0, 1, 1, 1, 0, 14, 0, 0x0000, 0xffff]))]
    });
    let mut list = DisplayList::new();
    write(&mut list, Rc::new(face), "I", [20.0, 90.0, 100.0], Color::BLACK);
    assert!(try_paint(&list, [100, 100], 1.0).is_err());
}

#[test]
fn a_bitmap_glyph_is_scaled_to_the_text() {
    let png = paint([fill([0.0, 0.0, 100.0, 100.0], BLUE)]).to_png();
    let face = sans_with(|letter, count| {
        let start = 4 + 4 * (u32::from(count) + 1);
        let offsets = (0..=count).map(|glyph| start + if glyph > letter { 8 + png.len() as u32 } else { 0 });
        let mut one_strike = words(&[1, 1, 0, 1, 0, 12, 100, 72]);
        one_strike
            .extend(offsets.flat_map(u32::to_be_bytes).chain(*b"\0\0\0\0png ").chain(png.iter().copied()));
        vec![(b"sbix", one_strike)]
    });
    let pixmap = paint_text(face, "I", [20.0, 60.0, 32.0], Affine::IDENTITY);
    assert_eq!(pixmap.pixel(36, 44), Some(BLUE));
    assert_near(inked_area(&pixmap), 32.0 * 32.0, 8.0);
}
