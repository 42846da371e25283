//! Text through its public API, with the embedded fonts.

mod editor;
mod limits;
mod loaded;
mod nodes;
mod paragraphs;

use lanai_budget::Budget;
use lanai_scene::text::{Available, Fonts, Measured, Paragraph, TextStyle};
use lanai_scene::{DisplayList, Item, Rect, RunStyle};

const EVERYWHERE: Rect = Rect::new(-1e6, -1e6, 2e6, 2e6);
/// The height of a line in the default style.
const LINE: f32 = 19.0;

thread_local! {
    static FONTS: Fonts = Fonts::embedded();
}

fn fonts() -> Fonts {
    FONTS.with(Fonts::clone)
}

fn measure(paragraph: Paragraph<'_>, available: Available) -> Measured {
    fonts().measure(paragraph, available, &Budget::default()).unwrap()
}

fn width(text: &str) -> f32 {
    measure(Paragraph::new(text, &TextStyle::default()), Available::MaxContent).width
}

fn draw(paragraph: Paragraph<'_>, width: f32) -> DisplayList {
    let mut list = DisplayList::new();
    fonts()
        .draw(paragraph, Rect::new(0.0, 0.0, width, 0.0), EVERYWHERE, &mut list, &Budget::default())
        .unwrap();
    list
}

fn runs(list: &DisplayList) -> Vec<(&str, &RunStyle)> {
    let runs = list.items().iter().filter_map(|item| match item {
        Item::Glyphs(run) => Some((list.text(run), &run.style)),
        _ => None,
    });
    runs.collect()
}

fn texts(list: &DisplayList) -> Vec<&str> {
    runs(list).into_iter().map(|(text, _)| text).collect()
}

fn fills(list: &DisplayList) -> Vec<Rect> {
    let fills = list.items().iter().filter_map(|item| match item {
        Item::Fill { rect, .. } => Some(*rect),
        _ => None,
    });
    fills.collect()
}

#[track_caller]
fn assert_close(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 0.05, "{actual} is not {expected}");
}
