//! Seeded random trees, random changes to them, and fresh copies to compare them with.

use std::collections::HashMap;
use std::rc::Rc;

use fastrand::Rng;
use lanai_scene::{
    Align, BoxShadow, Color, Conic, Content, Fill, ImageFill, ImageStyle, Justify, Length, NodeId, Position,
    Prop, Rect, Shadow, Side, Stop, TextAlign, Track,
};

use super::stage::{RED, Stage, bg, image, text};

const ALIGNS: [Align; 5] = [Align::Start, Align::Center, Align::End, Align::Stretch, Align::Baseline];
const JUSTIFIES: [Justify; 6] =
    [Justify::Start, Justify::Center, Justify::End, Justify::Between, Justify::Around, Justify::Evenly];

/// A tree that remembers each node's props, so that it can be built again.
pub(crate) struct RandomTree {
    pub stage: Stage,
    pub rng: Rng,
    props: HashMap<NodeId, Vec<Prop>>,
    ring: Option<NodeId>,
    /// Whether to leave out all that the short path of layout does not share with taffy.
    only_stacks: bool,
}

impl RandomTree {
    pub(crate) fn new(seed: u64, only_stacks: bool, stage: Stage) -> Self {
        let rng = Rng::with_seed(seed);
        let mut tree = Self { stage, rng, props: HashMap::new(), ring: None, only_stacks };
        let root = if tree.rng.bool() { Content::Column } else { Content::Row };
        let root = tree.add(None, None, root);
        for _ in 0..3 {
            tree.grow(root, None, 3);
        }
        tree
    }

    /// A grid or a row of many texts, most of them with no props.
    pub(crate) fn table(seed: u64) -> Self {
        let rng = Rng::with_seed(seed);
        let mut tree =
            Self { stage: Stage::new(), rng, props: HashMap::new(), ring: None, only_stacks: false };
        let tracks = [Track::Auto, Track::Fr(1.0), Track::Fr(2.0), Track::Px(60.0), Track::MinContent];
        let from = tree.rng.usize(..2);
        let columns = (0..3).map(|_| tree.pick(&tracks[from..5 - from])).collect();
        let props = vec![Prop::Columns(Rc::new(columns)), Prop::Wrap(tree.rng.bool()), tree.prop()];
        let (outer, is_grid) = (tree.pick(&[0, 1]), tree.rng.u8(..3) > 0);
        let root = tree.add(None, None, if outer == 0 { Content::Row } else { Content::Scroll });
        let host = tree.stage.add(root, if is_grid { Content::Grid } else { Content::Row }, &props);
        tree.props.insert(host, props);
        for _ in 0..40 {
            let (words, size) = (tree.words(), Length::Px(tree.pick(&[0.0, 30.0, 120.0])));
            let props = match tree.rng.u8(..if is_grid { 30 } else { 6 }) {
                0 => tree.some_props(),
                1 | 2 => vec![Prop::W(size)],
                3 => vec![Prop::Basis(size), Prop::Grow(1.0)],
                4 => vec![Prop::H(size)],
                _ => Vec::new(),
            };
            tree.props.insert(tree.stage.add(host, words, &props), props);
        }
        tree
    }

    /// Changes one text, if there is any.
    pub(crate) fn retitle(&mut self) {
        let is_text = |&id: &NodeId| matches!(self.stage.content(id), Some(Content::Text(_)));
        let texts: Vec<_> = self.stage.descendants(None).filter(is_text).collect();
        if let Some(id) = self.rng.choice(texts) {
            let words = self.words();
            self.stage.set_content(id, words).unwrap();
        }
    }

    /// A new scene with the same nodes, scrolled to the same places.
    pub(crate) fn rebuilt(&self, prepare: impl FnOnce(&mut Stage)) -> Stage {
        let mut fresh = Stage::new();
        fresh.viewport = self.stage.viewport;
        prepare(&mut fresh);
        let mut copies = HashMap::new();
        for id in self.stage.descendants(None) {
            let parent = self.stage.parent(id).map(|parent| copies[&parent]);
            copies.insert(id, fresh.add(parent, copy(self.stage.content(id).unwrap()), &self.props[&id]));
        }
        fresh.update();
        for (&id, &copy) in &copies {
            fresh.scroll_to(copy, self.stage.scroll_state(id).map_or([0.0; 2], |state| state.offset));
        }
        fresh.set_focus_ring(self.ring.map(|id| (copies[&id], RED)));
        fresh.update();
        fresh
    }

    /// Makes one change of any kind.
    pub(crate) fn change(&mut self) {
        let nodes: Vec<_> = self.stage.descendants(None).collect();
        let id = self.pick(&nodes);
        let parent = self.stage.parent(id);
        match (self.rng.u8(..16), parent) {
            (0, Some(_)) => {
                self.stage.remove(id, |gone| self.ring = self.ring.filter(|&ringed| ringed != gone));
            }
            (1, Some(parent)) => self.grow(parent, Some(id), 1),
            (2, _) if self.stage.children(Some(id)).next().is_some() => self.grow(id, None, 1),
            (3, Some(_)) => {
                let siblings: Vec<_> = self.stage.children(parent).map(Some).chain([None]).collect();
                let before = self.pick(&siblings);
                self.stage.move_before(id, before);
            }
            (4, _) => {
                let props = self.some_props();
                let style = self.stage.styles.intern(&props).unwrap();
                self.stage.set_style(id, style).unwrap();
                self.props.insert(id, props);
            }
            (5, _) => {
                for scroll in nodes {
                    self.stage.scene.scroll_by(scroll, [0; 2].map(|_| f64::from(self.rng.i8(..))));
                }
            }
            (6, _) if self.rng.u8(..4) == 0 => {
                self.stage.viewport = [0; 2].map(|_| 100.0 * f32::from(self.rng.u8(2..5)))
            }
            (6, _) => {
                self.ring = Some(id);
                self.stage.set_focus_ring(Some((id, RED)));
            }
            (7..11, _) => {
                let prop = self.prop();
                self.stage.set_prop(id, &prop).unwrap();
                self.props.get_mut(&id).unwrap().push(prop);
            }
            _ => {
                let is_text = |&id: &NodeId| matches!(self.stage.content(id), Some(Content::Text(_)));
                let texts: Vec<_> = nodes.into_iter().filter(is_text).chain([id]).collect();
                let (id, words) = (self.pick(&texts), self.words());
                self.stage.set_content(id, words).unwrap();
            }
        }
    }

    fn grow(&mut self, parent: NodeId, before: Option<NodeId>, levels: u32) {
        let kinds = if self.only_stacks { 13 } else { 17 };
        let (content, is_leaf) = match self.rng.u8(if levels == 0 { 0..4 } else { 0..kinds }) {
            0..3 => (self.words(), true),
            3 if !self.only_stacks && self.rng.bool() => (image(30, 20), true),
            3 => (Content::Row, true),
            4..7 => (Content::Row, false),
            7..11 => (Content::Column, false),
            11 => (Content::Scroll, false),
            12 => (Content::Group, false),
            // Overlays stack in the order of their making, which a copy would not keep.
            13 if self.stage.overlays().is_empty() => {
                let side = self.pick(&[Side::Top, Side::Bottom, Side::Left, Side::Right, Side::Center]);
                (Content::Overlay { side, modal: self.rng.bool() }, false)
            }
            _ => (Content::Grid, false),
        };
        let id = self.add(Some(parent), before, content);
        let is_long = levels == 1 && self.rng.u8(..12) == 0;
        for _ in 0..if is_leaf {
            0
        } else if is_long {
            70
        } else {
            self.rng.u8(1..4)
        } {
            self.grow(id, None, levels - 1);
        }
    }

    fn add(&mut self, parent: Option<NodeId>, before: Option<NodeId>, content: Content) -> NodeId {
        let props = self.some_props();
        let style = self.stage.styles.intern(&props).unwrap();
        let id = match before {
            Some(sibling) => self.stage.insert_before(sibling, content, style).unwrap(),
            None => self.stage.append(parent, content, style).unwrap(),
        };
        self.props.insert(id, props);
        id
    }

    fn words(&mut self) -> Content {
        let words: Vec<_> =
            (0..self.rng.u8(1..5)).map(|_| self.pick(&["a", "to", "way", "magnificent"])).collect();
        text(&words.join(" "))
    }

    fn some_props(&mut self) -> Vec<Prop> {
        let color = self.color();
        (0..self.rng.u8(..4)).map(|_| self.prop()).chain([bg(color)]).collect()
    }

    fn prop(&mut self) -> Prop {
        use Prop::*;
        let number = f32::from(self.rng.u8(..12));
        let (small, factor) = (Length::Px(number), f32::from(self.rng.u8(..4)));
        let large =
            if self.rng.u8(..4) == 0 { Length::Percent(number * 10.0) } else { Length::Px(number * 15.0) };
        let aligns = &ALIGNS[..if self.only_stacks { 4 } else { 5 }];
        match self.rng.u8(..if self.only_stacks { 12 } else { 32 }) {
            0 | 1 => self.pick(&[W(large), H(large)]),
            2 => self.pick(&[MinW(large), MinH(large), MaxW(large), MaxH(large), Basis(large)]),
            3 => self.pick(&[P(small), Px(small), Pt(small), Pl(Length::Percent(number)), Border(factor)]),
            4 => self.pick(&[M(small), My(small), Ml(Length::Px(-number)), Left(small)]),
            5 => Gap(small),
            6 | 7 => self.pick(&[Grow(factor), Shrink(factor)]),
            8 => Align(self.pick(aligns)),
            9 => AlignSelf(self.pick(aligns)),
            10 => Justify(self.pick(&JUSTIFIES)),
            11 => self.pick(&[TextSize(8.0 + number), MaxLines(1), Position(self::Position::Absolute)]),
            12 | 13 => Wrap(factor > 0.0),
            14 => self.pick(&[
                Aspect(factor / 2.0),
                M(Length::Auto),
                Ml(Length::Auto),
                Bottom(small),
                Top(large),
            ]),
            15 => Columns(Rc::new(vec![self.pick(&[Track::Auto, Track::Px(50.0)]), Track::Fr(1.0)])),
            16 => self.pick(&[ColSpan(2), RowSpan(2), Rows(Rc::new(vec![Track::Fr(1.0)]))]),
            17 | 18 => self.pick(&[TranslateX(number * 9.0), TranslateY(-number * 9.0)]),
            19 => self.pick(&[Scale(factor / 2.0), Rotate(number * 20.0)]),
            20 => self.pick(&[Opacity(factor / 3.0), Rounded(number)]),
            21 => Clip(factor > 0.0),
            22 => Shadow(Rc::new(self::Shadow { x: number, y: 2.0, blur: factor, spread: 1.0, color: RED })),
            24 => self.pick(&[Hidden(factor > 1.0), Sticky(factor > 0.0), Sticky(true)]),
            25 => Zoom([0.5, 1.0, 1.25, 2.0][factor as usize]),
            26 => self.direction(),
            27 => self.pick(&[
                Z(factor - 1.0),
                Origin(Rc::new([small, large])),
                BorderTop(factor),
                BorderRight(number),
            ]),
            28 => {
                let (align, justify) = (self.pick(&ALIGNS), self.pick(&JUSTIFIES));
                let line = factor as u32;
                self.pick(&[ColStart(line), RowStart(line), JustifySelf(align), AlignContent(Some(justify))])
            }
            29 => {
                let share = Track::MinMax(Rc::new([Track::Px(20.0 + number), Track::Fr(1.0)]));
                let repeated = Rc::new(vec![share.clone()]);
                let tracks =
                    [Track::AutoFill(repeated.clone()), Track::AutoFit(repeated), Track::MaxContent, share];
                Columns(Rc::new(vec![self.pick(&tracks), Track::Px(30.0)]))
            }
            30 => {
                let (anchor, tint) = (self.pick(&ALIGNS), self.color());
                let source = Source(Rc::new(Rect::new(factor, 0.0, 2.0 * number, 9.0)));
                let image = [source, Slice(Rc::new([factor; 4])), Tint(tint), Smooth(false)];
                let overlay = [At([number * 30.0, factor * 50.0]), Anchor(anchor), Offset(number)];
                self.pick(&[&image[..], &overlay].concat())
            }
            31 => {
                let color = self::Color::CURRENT;
                let shadow = self::Shadow { x: -number, y: 2.0, blur: factor, spread: 1.0, color };
                let stops = [Stop { offset: 0.0, color }, Stop { offset: 1.0, color: RED }];
                let Content::Image(image) = image(6, 6) else { unreachable!() };
                let style = ImageStyle { slice: [factor; 4], tint: color, ..ImageStyle::default() };
                self.pick(&[
                    bg(color),
                    Shadows(Rc::new([true, false].map(|inset| BoxShadow { shadow, inset }).into())),
                    Bg(Fill::Conic(Rc::new(Conic::new(number, &stops)))),
                    Bg(Fill::Image(Rc::new(ImageFill { image, style }))),
                ])
            }
            _ => {
                let color = self.color();
                self.pick(&[
                    Color(color),
                    bg(color),
                    TextAlign(self::TextAlign::End),
                    LineHeight(factor / 2.0),
                ])
            }
        }
    }

    fn direction(&mut self) -> Prop {
        Prop::Text(Rc::new(lanai_scene::TextProp::Rtl(self.rng.u8(..3) > 0)))
    }

    fn color(&mut self) -> Color {
        Color::rgb(self.rng.u8(..), self.rng.u8(..), self.rng.u8(..))
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }
}

fn copy(content: &Content) -> Content {
    match content {
        Content::Row => Content::Row,
        Content::Column => Content::Column,
        Content::Grid => Content::Grid,
        Content::Scroll => Content::Scroll,
        Content::Group => Content::Group,
        &Content::Overlay { side, modal } => Content::Overlay { side, modal },
        Content::Text(text) => Content::Text(text.clone()),
        Content::Image(image) => Content::Image(image.clone()),
        other => panic!("random trees have no {other:?}"),
    }
}
