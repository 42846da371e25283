//! A scene with short ways to fill it and look at it.

use std::ops::{Deref, DerefMut};

use lanai_budget::{Budget, Limits};
use lanai_scene::text::Fonts;
use lanai_scene::{Color, Content, DisplayList, Fill, Image, Length, NodeId, Prop, Rect, Scene, Styles};

pub(crate) const VIEWPORT: [f32; 2] = [400.0, 300.0];
pub(crate) const RED: Color = Color::rgb(255, 0, 0);

pub(crate) fn w(px: f32) -> Prop {
    Prop::W(Length::Px(px))
}

pub(crate) fn h(px: f32) -> Prop {
    Prop::H(Length::Px(px))
}

pub(crate) fn bg(color: Color) -> Prop {
    Prop::Bg(Fill::Color(color))
}

pub(crate) fn text(text: &str) -> Content {
    Content::Text(text.into())
}

pub(crate) fn image(width: u32, height: u32) -> Content {
    let pixels = vec![200; (width * height * 4) as usize];
    Content::Image(Image::from_rgba(width, height, pixels, &Budget::default()).unwrap())
}

pub(crate) struct Stage {
    pub scene: Scene,
    pub styles: Styles,
    pub budget: Budget,
    pub viewport: [f32; 2],
}

impl Stage {
    pub(crate) fn new() -> Self {
        Self::with_limits(|_| {})
    }

    pub(crate) fn with_limits(change: impl FnOnce(&mut Limits)) -> Self {
        thread_local!(static FONTS: Fonts = Fonts::embedded());
        let mut limits = Limits::default();
        change(&mut limits);
        let budget = Budget::new(limits);
        let scene = Scene::new(FONTS.with(Fonts::clone), budget.clone());
        Self { scene, styles: Styles::new(budget.clone()), budget, viewport: VIEWPORT }
    }

    pub(crate) fn add(
        &mut self,
        parent: impl Into<Option<NodeId>>,
        content: Content,
        props: &[Prop],
    ) -> NodeId {
        self.scene.append(parent.into(), content, self.styles.intern(props).unwrap()).unwrap()
    }

    /// Lays out, and takes the damage.
    pub(crate) fn update(&mut self) -> Option<Rect> {
        self.scene.layout(self.viewport).unwrap();
        self.scene.take_damage()
    }

    /// Lays out, and gives a node's left, top, width and height.
    pub(crate) fn place(&mut self, node: NodeId) -> [f32; 4] {
        self.scene.layout(self.viewport).unwrap();
        let Rect { x, y, w, h } = self.scene.bounds(node).unwrap();
        [x, y, w, h]
    }

    /// Lays out, and draws the whole viewport.
    pub(crate) fn draw(&mut self) -> DisplayList {
        self.scene.layout(self.viewport).unwrap();
        self.draw_region(Rect::new(0.0, 0.0, self.viewport[0], self.viewport[1]))
    }

    pub(crate) fn draw_region(&mut self, region: Rect) -> DisplayList {
        let mut list = DisplayList::new();
        self.scene.paint(&mut list, region).unwrap();
        list
    }
}

impl Deref for Stage {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }
}
