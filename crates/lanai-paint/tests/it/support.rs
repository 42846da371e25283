use std::rc::Rc;

use lanai_budget::{Budget, Exceeded};
use lanai_paint::{Painter, Pixmap, View};
use lanai_scene::*;

pub(crate) const RED: Color = Color::rgb(255, 0, 0);
pub(crate) const BLUE: Color = Color::rgb(0, 0, 255);

pub(crate) fn list(items: impl IntoIterator<Item = Item>) -> DisplayList {
    let mut list = DisplayList::new();
    items.into_iter().for_each(|item| list.push(item));
    list
}

pub(crate) fn fill([x, y, w, h]: [f32; 4], color: Color) -> Item {
    Item::Fill { rect: Rect::new(x, y, w, h), radii: Radii::ZERO, color }
}

pub(crate) fn shape(data: &str, style: impl FnOnce(&mut Shape)) -> Item {
    let mut shape = Shape::new(parse_path(data, &Budget::default()).unwrap());
    style(&mut shape);
    Item::Shapes { x: 0.0, y: 0.0, shapes: Rc::new([shape]) }
}

pub(crate) fn svg_image(size: u32, body: &str) -> Image {
    let source =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}">{body}</svg>"#);
    Image::decode(source.as_bytes(), &Budget::default()).unwrap()
}

pub(crate) fn try_paint(
    list: &DisplayList,
    [width, height]: [u32; 2],
    scale: f32,
) -> Result<Pixmap, Exceeded> {
    let budget = Budget::default();
    let mut pixmap = Pixmap::new(width, height, &budget)?;
    Painter::new().paint(list, &mut pixmap, &View::new(scale, Color::WHITE), &budget)?;
    Ok(pixmap)
}

/// Paints on white, 100 pixels square.
pub(crate) fn paint(items: impl IntoIterator<Item = Item>) -> Pixmap {
    try_paint(&list(items), [100, 100], 1.0).unwrap()
}

/// How dark a pixel is, from 0 to 255, going by its green.
pub(crate) fn darkness(pixmap: &Pixmap, x: u32, y: u32) -> u8 {
    255 - pixmap.pixel(x, y).unwrap().g
}

/// How many pixels' worth of darkness there is.
pub(crate) fn inked_area(pixmap: &Pixmap) -> f64 {
    pixmap.data().chunks(4).map(|pixel| f64::from(255 - pixel[1]) / 255.0).sum()
}

#[track_caller]
pub(crate) fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
