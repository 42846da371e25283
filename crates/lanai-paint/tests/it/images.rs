use lanai_budget::Budget;
use lanai_scene::*;

use crate::support::*;

fn checkerboard(side: u32) -> Image {
    let pixel = |at: u32| if (at % side + at / side).is_multiple_of(2) { [0, 0, 0, 255] } else { [255; 4] };
    Image::from_rgba(side, side, (0..side * side).flat_map(pixel).collect(), &Budget::default()).unwrap()
}

fn shown([x, y, w, h]: [f32; 4], image: Image) -> Item {
    Item::Image { rect: Rect::new(x, y, w, h), image }
}

#[test]
fn an_image_at_its_own_size_keeps_its_pixels() {
    let pixmap = paint([shown([10.2, 10.0, 16.0, 16.0], checkerboard(16))]);
    assert_eq!([9, 10, 11, 12, 24, 26].map(|x| darkness(&pixmap, x, 10)), [0, 255, 0, 255, 255, 0]);
}

#[test]
fn a_shrunken_image_is_averaged_rather_than_aliased() {
    let pixmap = paint([shown([0.0, 0.0, 23.0, 23.0], checkerboard(256))]);
    (0..23).for_each(|x| assert_near(darkness(&pixmap, x, 5), 127.5, 1.0));
}

#[test]
fn a_transparent_pixel_lends_no_colour_to_its_neighbour() {
    let image = Image::from_rgba(2, 1, vec![255, 0, 0, 255, 0, 255, 0, 0], &Budget::default()).unwrap();
    let middle = paint([shown([0.0, 0.0, 99.0, 10.0], image)]).pixel(49, 5);
    assert_eq!(middle, Some(Color::rgb(255, 127, 127)));
}

#[test]
fn an_svg_image_is_sharp_at_any_size_and_cut_to_its_box() {
    let image = svg_image(2, r#"<rect x="1" y="-5" width="9" height="6" fill="red"/>"#);
    assert_eq!(paint([shown([10.0, 10.0, 80.0, 80.0], image)]), paint([fill([50.0, 10.0, 40.0, 40.0], RED)]));
}

#[test]
fn an_svg_image_keeps_its_styles_references_clips_and_gradients() {
    let body = r##"<style>.half { clip-path: url(#top); opacity: 0.5 }</style>
        <defs><rect id="bar" width="10" height="100"/></defs>
        <clipPath id="top"><rect width="100" height="50"/></clipPath>
        <linearGradient id="fade" x2="0.5" spreadMethod="reflect"><stop stop-color="#fff"/><stop offset="1"/></linearGradient>
        <use href="#bar" x="10" class="half"/>
        <rect x="50" width="40" height="100" fill="url(#fade)"/>"##;
    let pixmap = paint([shown([0.0, 0.0, 100.0, 100.0], svg_image(100, body))]);
    assert_eq!([(5, 10), (15, 10), (15, 60)].map(|(x, y)| darkness(&pixmap, x, y)), [0, 128, 0]);
    assert_near(darkness(&pixmap, 54, 50), 0.225 * 255.0, 2.0);
    assert_near(darkness(&pixmap, 85, 50), 0.225 * 255.0, 2.0);
}

#[test]
fn an_svg_gradient_may_be_wider_than_its_shape() {
    let body = r##"<radialGradient id="glow" r="200%"><stop stop-color="#fff"/><stop offset="1"/></radialGradient>
        <rect width="100" height="100" fill="url(#glow)"/>"##;
    let pixmap = paint([shown([0.0, 0.0, 100.0, 100.0], svg_image(100, body))]);
    assert_near(darkness(&pixmap, 99, 50), 0.25 * 255.0, 2.0);
}

#[test]
fn an_svg_whose_styles_or_references_would_take_too_long_is_refused() {
    let doubling =
        (1..30).map(|at| format!(r##"<g id="g{at}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, at - 1));
    for (body, cause) in [
        (format!(r#"<rect style="{}"/>"#, "a:b;".repeat(100_000)), "longer than 4 KiB"),
        (format!(r#"<g id="g0"/>{}"#, doubling.collect::<String>()), "more than 16 MiB"),
    ] {
        let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>"#);
        let error = lanai_scene::Image::decode(svg.as_bytes(), &Default::default()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn the_shapes_of_a_clip_add_up_whichever_way_they_wind() {
    let clipped = |shapes: &str| {
        let body = format!(
            r#"<clipPath id="c">{shapes}</clipPath><rect width="100" height="100" clip-path="url(#c)"/>"#
        );
        inked_area(&paint([shown([0.0, 0.0, 100.0, 100.0], svg_image(100, &body))]))
    };
    let square = r#"<path d="M0 0H40V40H0Z"/>"#;
    for (other, area) in [
        (r#"<path d="M20 20V60H60V20Z"/>"#, 2800.0),
        (r#"<rect x="-60" y="20" width="40" height="40" transform="scale(-1 1)"/>"#, 2800.0),
        (r#"<path d="M20 20H80V80H20Z M30 30H70V70H30Z" clip-rule="evenodd"/>"#, 3300.0),
        (r#"<path d="M20 20V80H80V20Z M30 30H70V70H30Z"/>"#, 3300.0),
    ] {
        assert_eq!(
            [clipped(&format!("{square}{other}")), clipped(&format!("{other}{square}"))],
            [area; 2],
            "{other}"
        );
    }
    let inner = format!(
        r#"<rect x="30" width="50" height="50" clip-path="url(#d)"/></clipPath><clipPath id="d">{square}"#
    );
    assert_eq!(clipped(&inner), 400.0);
}
