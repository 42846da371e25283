//! Which files are accepted, and what is kept of them.

use std::cell::{Cell, RefCell};
use std::io::Cursor;
use std::rc::Rc;

use image::{ImageFormat, RgbImage};
use lanai_budget::Budget;
use lanai_scene::{
    Bitmap, Brush, Color, Content, DisplayList, Image, ImageContent, ImageFile, InputError, Item, Prop, Rect,
    open_image, sharpen_image,
};

use super::stage::{RED, Stage, h, w};

#[derive(Clone, Default)]
struct File {
    bytes: Rc<RefCell<Vec<u8>>>,
    reads: Rc<Cell<usize>>,
    failure: Rc<RefCell<String>>,
}

impl ImageFile for File {
    fn read(&self) -> Result<Vec<u8>, InputError> {
        self.reads.update(|reads| reads + 1);
        Ok(self.bytes.borrow().clone())
    }

    fn report(&self, cause: &str) {
        self.failure.replace(cause.into());
    }
}

fn encoded(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    let pattern = RgbImage::from_fn(width, height, |x, y| [x as u8, y as u8, (x ^ y) as u8].into());
    pattern.write_to(&mut Cursor::new(&mut bytes), format).unwrap();
    bytes
}

/// Just too large to be decoded at once.
fn photo() -> File {
    thread_local!(static BYTES: Vec<u8> = encoded(643, 421, ImageFormat::Png));
    File { bytes: Rc::new(BYTES.with(Vec::clone).into()), ..File::default() }
}

fn levels(image: &Image) -> &[Bitmap] {
    let ImageContent::Pixels(levels) = image.content() else { panic!("{image:?} has no pixels") };
    levels
}

fn images(list: &DisplayList) -> Vec<(Rect, Image)> {
    let image = |item: &Item| {
        if let Item::Image { rect, image } = item { Some((*rect, image.clone())) } else { None }
    };
    list.items().iter().filter_map(image).collect()
}

fn svg(attributes: &str, body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" {attributes}>{body}</svg>"#)
}

#[test]
fn a_large_image_is_kept_at_the_size_that_it_is_shown_with_the_pixels_that_the_whole_would_give() {
    let (mut stage, file) = (Stage::new(), photo());
    let whole = Image::decode(&file.bytes.borrow(), &Budget::default()).unwrap();
    let image = open_image(file.clone(), &stage.budget).unwrap();
    let root = stage.add(None, Content::Column, &[]);
    let node = stage.add(root, Content::Image(image), &[w(40.0)]);
    assert_eq!(stage.place(node)[3].round(), 26.0);
    let (_, shown) = images(&stage.draw()).remove(0);
    assert_eq!((shown.size(), levels(&shown)[0].pixels()), ((81.0, 53.0), levels(&whole)[3].pixels()));
    assert!(stage.budget.held() < 40_000, "{}", stage.budget.held());

    let sharper = sharpen_image(&shown, [160.0, 105.0], &stage.budget).unwrap();
    assert_eq!(levels(&sharper)[0].pixels(), levels(&whole)[2].pixels());
    stage.set_prop(node, &w(10.0)).unwrap();
    stage.draw();
    assert_eq!(file.reads.get(), 3, "to open it, to show it, and for more pixels, but not for fewer");
}

#[test]
fn an_image_with_more_pixels_than_one_allocation_is_shown_at_half_its_size() {
    let mut stage = Stage::with_limits(|limits| limits.allocation = 1 << 19);
    let image = open_image(photo(), &stage.budget).unwrap();
    stage.add(None, Content::Image(image), &[]);
    assert_eq!(images(&stage.draw())[0].1.size(), (322.0, 211.0));
}

#[test]
fn images_out_of_sight_are_not_decoded_and_those_scrolled_past_are_dropped() {
    let mut stage = Stage::with_limits(|limits| limits.memory = Some(8 << 20));
    let (file, scroll) = (photo(), stage.add(None, Content::Scroll, &[]));
    for _ in 0..8 {
        let image = open_image(file.clone(), &stage.budget).unwrap();
        stage.add(scroll, Content::Image(image), &[h(400.0)]);
    }
    for shown in 1..=8 {
        stage.update();
        stage.scroll_to(scroll, [0.0, 400.0 * f64::from(shown) - 350.0]);
        stage.draw();
        assert_eq!(file.reads.get(), 8 + shown as usize);
    }
    stage.remove(scroll, |_| {});
    stage.draw();
    assert!(stage.budget.held() < 10_000);
}

#[test]
fn a_large_image_whose_pixels_are_corrupt_is_reported_when_it_is_drawn() {
    let (mut stage, file) = (Stage::new(), photo());
    file.bytes.borrow_mut()[100..200].fill(0xff);
    let image = open_image(file.clone(), &stage.budget).unwrap();
    stage.add(None, Content::Image(image), &[]);
    assert_eq!(levels(&images(&stage.draw())[0].1)[0].pixels(), [[0; 4]]);
    assert!(file.failure.borrow().contains("Png"), "{:?}", file.failure);
}

#[test]
fn whatever_follows_the_end_of_a_file_is_ignored_but_one_that_is_cut_short_is_refused() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png] {
        let bytes = encoded(64, 64, format);
        let decode = |bytes: &[u8]| Image::decode(bytes, &Budget::default());
        let (plain, long) =
            (decode(&bytes).unwrap(), decode(&[bytes.clone(), [0xff, 0xda].repeat(99_999)].concat()));
        assert_eq!(levels(&long.unwrap())[0].pixels(), levels(&plain)[0].pixels());
        assert!(decode(&bytes[..bytes.len() - 40]).unwrap_err().to_string().contains("cut short"));
    }
}

/// The decoders would refuse this metadata, if they saw it.
#[test]
fn metadata_never_reaches_a_decoder_and_each_piece_is_paid_for() {
    let cases = [
        (ImageFormat::Png, 33, &b"\0\0\0\0tEXt\0\0\0\0"[..]),
        (ImageFormat::Png, 33, b"\0\0\0\0IHDr\0\0\0\0"),
        (ImageFormat::Jpeg, 2, b"\xff\xe2\0\x10ICC_PROFILE\0\x01\x01"),
        (ImageFormat::Jpeg, 2, b"\xff\xfe\0\x04\xff\xda"),
    ];
    for (format, at, piece) in cases {
        let (mut bytes, budget) = (encoded(256, 256, format), Budget::default());
        bytes.splice(at..at, piece.repeat(10_000));
        assert_eq!(Image::decode(&bytes, &budget).unwrap().size(), (256.0, 256.0));
        assert!(budget.steps_used() > 10_000);
    }
}

#[test]
fn ordinary_svg_files_are_accepted() {
    let dot = r#"<circle r="150%"/>"#;
    let wide = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", svg("", dot)).encode_utf16().flat_map(order).collect()
    };
    let font = format!(
        "<style>@font-face {{ src: url(data:{}) }} circle {{ fill: red }}</style>",
        "A".repeat(99_000)
    );
    let link = r#"<g xmlns:xlink="http://www.w3.org/1999/xlink"/>"#;
    let files: [Vec<u8>; 9] = [
        format!(r#"<!DOCTYPE svg [<!ENTITY nbsp "&#160;">]>{}"#, svg("", dot)).into(),
        svg(&format!(r#"data-model="{}""#, "a=1;".repeat(999)), dot).into(),
        svg("", &format!("<!-- {0} --><desc>{0}</desc>{dot}", "=".repeat(999))).into(),
        [b"<!-- \xe9t\xe9 -->", svg("", dot).as_bytes()].concat(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
        svg("", &(font + dot)).into(),
        svg("", &(link.repeat(999) + dot)).into(),
        svg("", &format!("<foreignObject>{}{}</foreignObject>{dot}", "<p>".repeat(70), "</p>".repeat(70)))
            .into(),
    ];
    for (at, file) in files.iter().enumerate() {
        let image =
            Image::decode(file, &Budget::default()).unwrap_or_else(|error| panic!("file {at}: {error}"));
        assert!(
            matches!(image.content(), ImageContent::Vector(list) if list.items().len() == 1),
            "file {at}"
        );
    }
    let crowded = svg(&(0..300).map(|at| format!("a{at}='>' ")).collect::<String>(), "");
    assert!(
        Image::decode(crowded.as_bytes(), &Budget::default()).unwrap_err().to_string().contains("attributes")
    );
}

#[test]
fn current_color_in_an_svg_is_that_of_the_text_unless_the_file_sets_its_own() {
    let fill_of = |image: &Image| match image.content() {
        ImageContent::Vector(list) => match list.items() {
            [Item::Shapes { shapes, .. }] => shapes[0].fill.clone(),
            other => panic!("{other:?}"),
        },
        other => panic!("{other:?}"),
    };
    let cases = [
        ("", r#"fill="currentColor""#, RED),
        (r#"fill="currentcolor" color="inherit""#, r#"fill-opacity="0.5""#, RED.faded(0.5)),
        (r#"color="white""#, r#"style="fill: currentColor""#, Color::WHITE),
    ];
    for (root, own, color) in cases {
        let mut stage = Stage::new();
        let image =
            Image::decode(svg(root, &format!(r#"<circle r="4" {own}/>"#)).as_bytes(), &stage.budget).unwrap();
        let parent = stage.add(None, Content::Row, &[]);
        stage.add(parent, Content::Image(image.clone()), &[]);
        stage.update();
        assert_eq!(fill_of(&images(&stage.draw())[0].1), fill_of(&image));
        stage.set_prop(parent, &Prop::Color(RED)).unwrap();
        assert_eq!(fill_of(&images(&stage.draw())[0].1), Some(Brush::Solid(color)));
    }
}

#[test]
fn a_part_of_an_atlas_is_sliced_and_tinted_into_whole_images() {
    let mut stage = Stage::new();
    let atlas = Image::decode(&encoded(64, 64, ImageFormat::Png), &stage.budget).unwrap();
    let root = stage.add(None, Content::Row, &[Prop::Align(lanai_scene::Align::Start)]);
    let props =
        [Prop::Source(Rc::new(Rect::new(16.0, 8.0, 12.0, 6.0))), Prop::Tint(RED), Prop::Smooth(false)];
    let node = stage.add(root, Content::Image(atlas), &props);
    assert_eq!(stage.place(node), [0.0, 0.0, 12.0, 6.0]);

    for prop in [w(100.0), Prop::Slice(Rc::new([1.0, 2.0, 3.0, 4.0]))] {
        stage.set_prop(node, &prop).unwrap();
    }
    let parts = images(&stage.draw());
    let describe = |(rect, image): &(Rect, Image)| (*rect, image.size(), levels(image)[0].pixels()[0]);
    assert_eq!(describe(&parts[0]), (Rect::new(0.0, 0.0, 4.0, 1.0), (4.0, 1.0), [16, 0, 0, 255]));
    assert_eq!(describe(&parts[4]), (Rect::new(4.0, 1.0, 94.0, 46.0), (6.0, 2.0), [20, 0, 0, 255]));
    assert_eq!(describe(&parts[8]), (Rect::new(98.0, 47.0, 2.0, 3.0), (2.0, 3.0), [26, 0, 0, 255]));
    assert!(parts.iter().all(|(_, image)| !image.is_smooth()));
    assert_eq!(images(&stage.draw()), parts, "and they are made only once");
}
