//! Text in a scene: the nodes that stand in it, its effects, and selecting it.

use std::ops::Range;
use std::rc::Rc;

use lanai_scene::text::TextStroke;
use lanai_scene::{
    Align, Color, Content, Fill, Image, Length, NodeId, Prop, Retained, Scene, Shadow, Span, Styles, Text,
    TextProp, TextSelect,
};

use super::*;

const RED: Color = Color::rgb(255, 0, 0);
const VIEWPORT: Rect = Rect::new(0.0, 0.0, 300.0, 300.0);

/// A column, which is drawn both afresh and from the last frame.
struct Page {
    scene: Scene,
    styles: Styles,
    budget: Budget,
    root: NodeId,
    last: Retained,
}

impl Page {
    fn new(props: &[Prop]) -> Self {
        let budget = Budget::default();
        let (mut scene, styles) = (Scene::new(fonts(), budget.clone()), Styles::new(budget.clone()));
        let style = styles.intern(&[props, &[Prop::Align(Align::Start)]].concat()).unwrap();
        let root = scene.append(None, Content::Column, style).unwrap();
        Self { scene, styles, budget, root, last: Retained::default() }
    }

    fn add(&mut self, parent: NodeId, content: Content, props: &[Prop]) -> NodeId {
        self.scene.append(Some(parent), content, self.styles.intern(props).unwrap()).unwrap()
    }

    fn text(&mut self, text: &str, props: &[Prop]) -> NodeId {
        self.add(self.root, Content::Text(text.into()), props)
    }

    /// A text in which one child stands for a range.
    fn with_child(
        &mut self,
        text: &str,
        width: f32,
        range: Range<usize>,
        child: Content,
        props: &[Prop],
    ) -> [NodeId; 2] {
        let parent = self.text("", &[Prop::MaxW(Length::Px(width))]);
        let child = self.add(parent, child, props);
        let text = Text::with_inlines(text, Vec::new(), vec![(range, child)]);
        self.scene.set_content(parent, Content::Text(text)).unwrap();
        self.frame();
        [parent, child]
    }

    /// Returns what is drawn, and the damage.
    fn frame(&mut self) -> (DisplayList, Rect) {
        self.scene.layout([VIEWPORT.w, VIEWPORT.h]).unwrap();
        let damage = self.scene.take_damage().unwrap_or_default();
        let (mut next, mut fresh) = (Retained::default(), DisplayList::new());
        self.scene.redraw(&mut next, &self.last, damage).unwrap();
        self.scene.paint(&mut fresh, VIEWPORT).unwrap();
        assert_eq!(next.list(), &fresh);
        self.last = next;
        (fresh, damage)
    }

    fn select(&mut self, select: TextSelect) -> Option<String> {
        self.scene.select_text(select).unwrap();
        self.frame();
        self.scene.selected_text().unwrap()
    }

    fn press(&mut self, x: f32, y: f32, clicks: u32) -> Option<String> {
        self.select(TextSelect::Begin { node: self.scene.hit(x, y).unwrap(), x, y, clicks })
    }
}

fn text_prop(prop: TextProp) -> Prop {
    Prop::Text(Rc::new(prop))
}

#[test]
fn a_span_has_a_background_on_each_of_its_lines() {
    let mut page = Page::new(&[]);
    let style = page.styles.intern(&[Prop::Bg(Fill::Color(RED)), Prop::Rounded(3.0)]).unwrap();
    let text = Text::with_spans("one two six ten", vec![Span { range: 4..11, style }]);
    page.add(page.root, Content::Text(text), &[Prop::W(Length::Px(70.0))]);
    let (list, _) = page.frame();
    assert!(matches!(list.items()[0], Item::Fill { color: RED, radii, .. } if radii.0 == [3.0; 4]));
    let [first, second] = fills(&list)[..] else { panic!("{list:?}") };
    for (fill, [x, y, w]) in
        [(first, [width("one "), 0.0, width("two")]), (second, [0.0, LINE, width("six")])]
    {
        [(fill.x, x), (fill.y, y), (fill.w, w), (fill.h, LINE)]
            .into_iter()
            .for_each(|(a, b)| assert_close(a, b));
    }
}

#[test]
fn a_span_that_is_a_node_is_hit_on_each_line_and_restyles_its_text() {
    let mut page = Page::new(&[]);
    let [text, link] = page.with_child("one two six ten", 70.0, 4..11, Content::Span, &[]);
    let hits =
        [(5.0, 5.0), (50.0, 5.0), (5.0, 25.0), (45.0, 25.0)].map(|(x, y)| page.scene.hit(x, y).unwrap());
    assert_eq!(hits, [text, link, link, text]);
    assert_eq!(page.scene.span_text(link), Some("two six"));
    assert_close(page.scene.bounds(link).unwrap().x, width("one "));

    page.scene.set_prop(link, &Prop::Color(RED)).unwrap();
    let (list, _) = page.frame();
    assert!(runs(&list).into_iter().filter(|(_, run)| run.color == RED).map(|it| it.0).eq(["two ", "six"]));
    page.scene.set_prop(link, &Prop::Bg(Fill::Color(RED))).unwrap();
    assert_eq!(fills(&page.frame().0).len(), 2);
    page.scene.set_style(link, page.styles.intern(&[Prop::TextSize(32.0)]).unwrap()).unwrap();
    page.frame();
    assert_eq!(page.scene.bounds(link).unwrap().y, LINE);
}

#[test]
fn an_image_in_a_text_takes_room_on_its_line() {
    let image = Image::from_rgba(20, 10, vec![200; 800], &Budget::default()).unwrap();
    let mut page = Page::new(&[]);
    let [text, picture] = page.with_child("a\u{fffc}b", 200.0, 1..4, Content::Image(image), &[]);
    assert_eq!(page.scene.size(picture), Some([20.0, 10.0]));
    assert_eq!(page.scene.size(text).unwrap()[1], LINE);

    page.scene.set_prop(picture, &Prop::H(Length::Px(40.0))).unwrap();
    let (list, _) = page.frame();
    let bounds = page.scene.bounds(picture).unwrap();
    assert_eq!([bounds.y, bounds.w, bounds.h, page.scene.size(text).unwrap()[1]], [0.0, 80.0, 40.0, 40.0]);
    assert_close(bounds.x, width("a"));
    assert_eq!(texts(&list), ["a", "b"]);
    assert_close(runs(&list)[1].1.x, bounds.right());
}

#[test]
fn shadows_and_strokes_lie_behind_the_text_within_its_damage_and_are_counted() {
    let mut page = Page::new(&[Prop::P(Length::Px(80.0))]);
    let text = page.text("Hi", &[]);
    page.frame();
    let held = page.budget.held();
    let shadow = Shadow { x: 30.0, y: -25.0, blur: 8.0, color: RED, ..Shadow::default() };
    page.scene.set_prop(text, &text_prop(TextProp::Shadows([shadow].into()))).unwrap();
    page.scene.set_prop(text, &text_prop(TextProp::Stroke(TextStroke { width: 12.0, color: RED }))).unwrap();
    let (list, damage) = page.frame();
    let [Item::Shapes { x, y, shapes: shadow }, Item::Shapes { shapes: stroke, .. }, Item::Glyphs(run)] =
        list.items()
    else {
        panic!("{list:?}")
    };
    assert_eq!([*x, *y, stroke[0].stroke_style.width as f32], [run.style.x + 30.0, run.style.y - 25.0, 24.0]);
    let ink = Rect::from(shadow[0].path.control_box()).inflate(shadow[0].stroke_style.width as f32 / 2.0);
    assert_eq!(damage.union(ink.translate(*x, *y)), damage);
    assert!(page.budget.held() > held + shadow.iter().map(|shape| shape.bytes()).sum::<usize>());
}

#[test]
fn letter_spacing_and_features_change_the_glyphs() {
    let mut page = Page::new(&[]);
    let off = lanai_scene::text::FontFeature::parse_css_list("'kern' off").flatten().collect();
    let spaced = page.text("mmm", &[text_prop(TextProp::LetterSpacing(4.0))]);
    let unkerned = page.text("AVA", &[text_prop(TextProp::Features(off))]);
    page.frame();
    assert!((page.scene.size(spaced).unwrap()[0] - (width("mmm") + 12.0)).abs() < 1.0);
    assert!(page.scene.size(unkerned).unwrap()[0] > width("AVA") + 1.0);
}

#[test]
fn a_language_chooses_its_letter_forms() {
    let glyph = |lang: &str| {
        let style = TextStyle { lang: lang.parse().ok(), ..TextStyle::default() };
        let list = draw(Paragraph::new("б", &style), 99.0);
        let Item::Glyphs(run) = &list.items()[0] else { panic!("{list:?}") };
        list.glyphs(run)[0].id
    };
    assert_ne!(glyph("ru"), glyph("sr"));
}

#[test]
fn the_texts_below_a_selectable_node_are_selected_together() {
    let mut page = Page::new(&[text_prop(TextProp::Selectable(true))]);
    page.text("one two", &[]);
    page.text("label", &[text_prop(TextProp::Selectable(false))]);
    let last = page.text("six ten\nend", &[]);
    page.frame();
    assert_eq!(page.press(width("on"), 5.0, 1), None);
    assert_eq!(page.select(TextSelect::Extend { x: width("six"), y: 2.5 * LINE }).unwrap(), "e two\nsix");
    assert_eq!(fills(&page.frame().0).len(), 2);
    assert_eq!(page.select(TextSelect::Extend { x: 0.0, y: -40.0 }).unwrap(), "on");

    assert_eq!(page.press(width("six t"), 2.5 * LINE, 2).unwrap(), "ten");
    assert_eq!(page.select(TextSelect::Extend { x: width("one t"), y: 5.0 }).unwrap(), "two\nsix ten");
    assert_eq!(page.press(5.0, 2.5 * LINE, 3).unwrap(), "six ten");
    assert_eq!(page.select(TextSelect::All).unwrap(), "one two\nsix ten\nend");
    page.scene.set_content(last, Content::Text("other".into())).unwrap();
    assert_eq!(
        (fills(&page.frame().0).len(), page.scene.selected_text().unwrap().unwrap().as_str()),
        (1, "one two")
    );

    assert_eq!(page.press(5.0, 1.5 * LINE, 2), None);
    assert_eq!((page.select(TextSelect::All), fills(&page.frame().0)), (None, vec![]));
}
