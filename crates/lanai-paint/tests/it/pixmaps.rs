use lanai_budget::Budget;
use lanai_paint::{Painter, Pixmap, Surface, View};
use lanai_scene::*;

use crate::dashboard::linear;
use crate::support::*;

#[test]
fn a_translucent_pixmap_comes_back_from_png_as_it_was() {
    let budget = Budget::default();
    let mut pixmap = Pixmap::new(300, 4, &budget).unwrap();
    let gradient = linear(90.0, Color::rgb(200, 77, 3), Color::TRANSPARENT);
    let list = list([Item::Gradient { rect: Rect::new(0.0, 0.0, 300.0, 4.0), radii: Radii::ZERO, gradient }]);
    Painter::new().paint(&list, &mut pixmap, &View::new(1.0, Color::TRANSPARENT), &budget).unwrap();
    assert_near(pixmap.pixel(150, 0).unwrap().a, 127.0, 1.0);
    assert_eq!(Pixmap::from_png(&pixmap.to_png(), &budget).unwrap(), pixmap);
}

#[test]
fn a_difference_counts_and_marks_pixels_past_the_tolerance() {
    let changed =
        paint([fill([0.0, 0.0, 3.0, 2.0], BLUE), fill([50.0, 0.0, 4.0, 1.0], Color::rgb(253, 253, 253))]);
    assert_eq!([0, 2].map(|tolerance| paint([]).difference(&changed, tolerance).pixels), [10, 6]);
    let image = paint([]).difference(&changed, 2).image;
    assert_eq!([image.pixel(0, 0), image.pixel(50, 0)], [Some(RED), Some(Color::WHITE)]);
}

#[test]
fn a_callers_buffer_is_painted_only_where_it_is_damaged() {
    let mut bytes = [9; 3 * 4];
    assert!(Surface::new(2, 2, &mut bytes).is_none());
    let view = View::new(1.0, BLUE).with_damage(Rect::new(1.2, 0.0, 0.5, 1.0));
    let surface = Surface::new(3, 1, &mut bytes).unwrap();
    Painter::new().paint(&DisplayList::new(), surface, &view, &Budget::default()).unwrap();
    assert_eq!(bytes, [9, 9, 9, 9, 0, 0, 255, 255, 9, 9, 9, 9]);
}
