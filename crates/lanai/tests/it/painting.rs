//! What props for paint look like in pixels.

use lanai::paint::Pixmap;
use lanai::{Budget, Color, Image};

use crate::support::{builder, show};

fn pixels(source: &str) -> Pixmap {
    let dot = Image::from_rgba(2, 1, vec![255, 255, 255, 255, 0, 0, 0, 255], &Budget::default()).unwrap();
    show(builder().size(100.0, 100.0).image("pair", dot), &format!("return {source}"))
        .ui()
        .to_pixmap(1.0)
        .unwrap()
}

#[test]
fn current_color_paints_as_the_colour_of_the_text_does() {
    let source = "ui.row { color = 'teal', p = 9, gap = 9, wrap = true,
        ui.row { w = 20, h = 20, bg = C, shadow = { { x = 3, color = C }, { inset = true, blur = 4, color = C } } },
        ui.row { w = 20, h = 20, border = 2, border_color = C, bg = { stops = { C, 'red' } } },
        ui.row { w = 20, h = 20, bg = { kind = 'conic', stops = { 'red', C } } },
        ui.image { src = 'pair', w = 20, tint = C },
        ui.canvas { paths = { { d = 'M0 0H20V20Z', stroke = C, fill = { stops = { 'red', C } } } } } }";
    let [current, named] =
        ["'currentColor'", "'teal'"].map(|color| pixels(&source.replace(" C", &format!(" {color}"))));
    assert!(current == named);
}

#[test]
fn each_new_paint_puts_its_colours_where_css_does() {
    const QUARTER: &str = "{ kind = 'conic', angle = 90, stops = { { color = 'red', offset = 0.25 }, { color = 'blue', offset = 0.25 } } }";
    let (red, blue, white) = (Color::rgb(255, 0, 0), Color::rgb(0, 0, 255), Color::WHITE);
    let cases = [
        (format!("ui.row {{ bg = {QUARTER} }}"), [(80, 80, red), (20, 80, blue), (80, 20, blue)]),
        (
            format!("ui.canvas {{ paths = {{ {{ d = 'M9 9H91V91H9Z', stroke_width = 8, stroke = {QUARTER} }} }} }}"),
            [(91, 80, red), (9, 80, blue), (70, 70, white)],
        ),
        (
            "ui.canvas { paths = { { d = 'M0 5H99', stroke = 'red', stroke_width = 4, stroke_dasharray = { 10 }, stroke_dashoffset = -5 } } }".into(),
            [(2, 5, white), (12, 5, red), (22, 5, white)],
        ),
        (
            "ui.row { shadow = { { inset = true, x = 5, color = 'red' }, { inset = true, spread = 10, color = 'blue' } } }".into(),
            [(4, 50, red), (9, 50, blue), (10, 50, white)],
        ),
        ("ui.row { border_top = 4, border_color = 'red' }".into(), [(50, 3, red), (50, 4, white), (0, 50, white)]),
        ("ui.row { border_left = 4, rounded = 20, color = 'red' }".into(), [(3, 50, red), (1, 1, white), (94, 5, white)]),
        (
            "ui.row { bg = { src = 'pair', tint = 'red', smooth = false } }".into(),
            [(0, 0, red), (49, 50, red), (50, 50, Color::BLACK)],
        ),
        ("ui.image { src = 'pair', source = { x = 0, y = 0, w = 1, h = 1 }, tint = 'blue' }".into(), [(0, 0, blue), (50, 50, blue), (99, 99, blue)]),
    ];
    for (source, points) in cases {
        let pixmap = pixels(&source);
        assert_eq!(
            points.map(|(x, y, _)| pixmap.pixel(x, y).unwrap()),
            points.map(|(.., color)| color),
            "{source}"
        );
    }
}

#[test]
fn an_inset_shadow_fades_as_an_outer_one_does() {
    let shadow = "blur = 12, color = 'black'";
    let inner = pixels(&format!(
        "ui.row {{ w = 300, h = 300, mt = -100, shadow = {{ inset = true, x = 40, {shadow} }} }}"
    ));
    let outer = pixels(&format!(
        "ui.row {{ w = 300, h = 300, mt = -100, ml = -300, shadow = {{ x = 40, {shadow} }} }}"
    ));
    assert_eq!(inner.difference(&outer, 6).pixels, 0);
}
