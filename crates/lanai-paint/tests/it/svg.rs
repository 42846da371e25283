use std::rc::Rc;

use lanai_budget::{Budget, Limit, Limits};
use lanai_paint::{View, to_svg};
use lanai_scene::kurbo::Affine;
use lanai_scene::*;
use roxmltree::{Document, Node};

use crate::dashboard::{SANS, linear, write};
use crate::support::*;

fn svg(list: &DisplayList, scale: f32) -> String {
    to_svg(list, (100.0, 100.0), &View::new(scale, Color::WHITE), &Budget::default()).unwrap()
}

fn elements<'a>(document: &'a Document<'a>, tag: &str) -> Vec<Node<'a, 'a>> {
    document.descendants().filter(|node| node.has_tag_name(tag)).collect()
}

fn text_list(text: &str, family: &str) -> DisplayList {
    let mut list = DisplayList::new();
    let face = SANS.with(|sans| Face::new(sans.font.clone(), family));
    write(&mut list, Rc::new(face), text, [10.0, 30.2, 20.0], RED);
    list
}

#[test]
fn the_scale_sets_the_size_and_not_the_coordinates() {
    let source = svg(&list([]), 2.0);
    let document = Document::parse(&source).unwrap();
    assert_eq!(
        ["width", "viewBox"].map(|name| document.root_element().attribute(name).unwrap()),
        ["200", "0 0 100 100"]
    );
}

#[test]
fn text_stays_text_whatever_it_holds() {
    let markup = r#"</text><script>alert("a & b")</script> ]]> &amp;  é"#;
    for (given, kept) in
        [(markup, markup), ("a\0\x1b[1m\u{85}\u{ffff}\r\tb", "a\u{fffd}\u{fffd}[1m\u{fffd}\u{fffd}\r\tb")]
    {
        let source = svg(&text_list(given, "DejaVu Sans"), 1.0);
        let document = Document::parse(&source).unwrap();
        assert_eq!(
            elements(&document, "text").iter().map(|node| node.text().unwrap()).collect::<Vec<_>>(),
            [kept]
        );
    }
}

#[test]
fn a_family_name_cannot_leave_its_string() {
    let source = svg(&text_list("a", "x\" onload='y\\<\n"), 1.0);
    let document = Document::parse(&source).unwrap();
    let family = elements(&document, "text")[0].attribute("font-family");
    assert_eq!(family, Some(r#"'x" onload=\000027y\00005c<\00000a', sans-serif"#));
}

#[test]
fn text_is_fitted_to_its_run_whether_or_not_a_viewer_heeds_its_direction() {
    for (rtl, x) in [(false, "10"), (true, "35")] {
        let mut list = DisplayList::new();
        let style = RunStyle {
            face: SANS.with(Rc::clone),
            size: 20.0,
            color: RED,
            x: 10.0,
            y: 30.2,
            width: 50.0,
            rtl,
        };
        list.push_glyphs(style, "word", []);
        let source = svg(&list, 1.0);
        let document = Document::parse(&source).unwrap();
        let text = elements(&document, "text")[0];
        assert_eq!(["x", "y", "textLength"].map(|name| text.attribute(name).unwrap()), [x, "30", "50"]);
        assert_eq!(text.attribute("direction"), rtl.then_some("rtl"));
        assert_eq!(text.attribute("text-anchor"), rtl.then_some("middle"));
    }
}

#[test]
fn each_image_is_embedded_once() {
    let pixels = Image::from_rgba(1, 1, vec![1, 2, 3, 255], &Budget::default()).unwrap();
    let vector = svg_image(4, r#"<path d="M0 0H4V4z"/>"#);
    let uses = [&pixels, &vector, &pixels, &vector, &pixels];
    let source = svg(
        &list(uses.map(|image| Item::Image { rect: Rect::new(0.0, 0.0, 9.0, 9.0), image: image.clone() })),
        1.0,
    );
    let document = Document::parse(&source).unwrap();
    assert_eq!(["image", "path", "use"].map(|tag| elements(&document, tag).len()), [1, 1, 5]);
}

#[test]
fn the_document_looks_like_the_pixels() {
    let (rect, radii) = (Rect::new(10.3, 10.0, 60.0, 50.0), Radii([12.0, 0.0, 20.0, 4.0]));
    let picture = Image::from_rgba(2, 1, vec![255, 0, 0, 255, 0, 99, 0, 128], &Budget::default()).unwrap();
    let list = list([
        Item::Shadow {
            rect,
            radii,
            shadow: Shadow { x: 6.0, y: 6.0, blur: 0.0, spread: 2.0, color: Color::BLACK },
        },
        Item::Gradient { rect, radii, gradient: linear(60.0, RED, Color::TRANSPARENT) },
        Item::Border { rect, radii, width: 2.0, color: BLUE.faded(0.5) },
        Item::Image { rect: Rect::new(75.0, 5.0, 20.0, 20.0), image: picture },
        Item::PushTransform(Affine::rotate(0.2)),
        Item::PushClip { rect: Rect::new(40.0, 40.0, 50.0, 40.0), radii: Radii::all(15.0) },
        Item::PushOpacity(0.6),
        fill([0.0, 60.0, 100.0, 100.0], RED),
        Item::Image {
            rect: Rect::new(40.0, 40.0, 40.0, 40.0),
            image: svg_image(4, r#"<path d="M0 0H9V4z" stroke="lime"/>"#),
        },
    ]);
    let image = Image::decode(svg(&list, 1.0).as_bytes(), &Budget::default()).unwrap();
    let read_back = paint([Item::Image { rect: Rect::new(0.0, 0.0, 100.0, 100.0), image }]);
    assert_eq!(try_paint(&list, [100, 100], 1.0).unwrap().difference(&read_back, 24).pixels, 0);
}

#[test]
fn a_document_that_outgrows_its_budget_is_refused() {
    let list = text_list(&"<".repeat(5000), "DejaVu Sans");
    let (mut small_memory, mut small_allocation) = (Limits::default(), Limits::default());
    (small_memory.memory, small_allocation.allocation) = (Some(10_000), 10_000);
    for (limits, limit) in [(small_memory, Limit::Memory), (small_allocation, Limit::Allocation)] {
        let budget = Budget::new(limits);
        assert_eq!(to_svg(&list, (100.0, 100.0), &View::new(1.0, RED), &budget).unwrap_err().limit, limit);
        assert_eq!(budget.held(), 0);
    }
}
