//! What a mounted node shows, as its element and props decide.

use std::rc::Rc;

use lanai_budget::Exceeded;
use lanai_scene::text::{Editor, EditorOptions};
use lanai_scene::{Content, NodeId, Prop, Side};

use super::{Stage, paragraph};
use crate::element::Element;
use crate::node::Node;
use crate::props::{PropId, Setting};

const SRC: PropId = PropId::named("src");
const PATHS: PropId = PropId::named("paths");
const NAME: PropId = PropId::named("name");
const DATA: PropId = PropId::named("data");
const SIDE: PropId = PropId::named("side");
const MODAL: PropId = PropId::named("modal");

/// What a node is mounted as.
#[inline(always)]
pub(super) fn initial(node: &Node, stage: &Stage) -> Result<Content, Exceeded> {
    Ok(match node.element() {
        Element::Text | Element::Span => Content::Text(node.text().cloned().unwrap_or_default()),
        Element::Column => Content::Column,
        Element::Grid => Content::Grid,
        Element::Scroll | Element::List => Content::Scroll,
        Element::Region => Content::Group,
        Element::Input => editor(stage)?,
        Element::Overlay => Content::Overlay { side: Side::Bottom, modal: false },
        // For an image, a canvas or a custom element, only until its props are read.
        _ => Content::Row,
    })
}

#[inline(never)]
fn editor(stage: &Stage) -> Result<Content, Exceeded> {
    Ok(Content::Editor(Box::new(Editor::new(stage.scene.fonts(), &stage.budget, EditorOptions::default())?)))
}

impl Stage {
    fn has_point(&self, overlay: NodeId) -> bool {
        self.scene
            .style(overlay)
            .is_some_and(|style| style.props().iter().any(|it| matches!(it, Prop::At(_))))
    }

    pub(super) fn refresh_content(&mut self, node: NodeId) -> Result<(), Exceeded> {
        let Some(instance) = self.instance(node) else { return Ok(()) };
        let content = match instance.element {
            Element::Span if matches!(self.scene.content(node), Some(Content::Span)) => return Ok(()),
            Element::Text | Element::Span if !instance.own.node.parts().is_empty() => {
                Content::Text(paragraph::join(self, node, instance)?)
            }
            Element::Image | Element::Canvas => {
                match (instance.setting(SRC).or(instance.setting(PATHS)), self.scene.content(node)) {
                    (Some(Setting::Image(new)), Some(Content::Image(old))) if new.0 == *old => return Ok(()),
                    (Some(Setting::Drawing(new)), Some(Content::Canvas(old)))
                        if Rc::ptr_eq(&new.shapes, old) =>
                    {
                        return Ok(());
                    }
                    (Some(Setting::Image(image)), _) => Content::Image(image.0.clone()),
                    (Some(Setting::Drawing(drawing)), _) => Content::Canvas(drawing.shapes.clone()),
                    _ => Content::Row,
                }
            }
            Element::Custom => match (instance.setting(NAME), instance.setting(DATA)) {
                (Some(Setting::Custom(custom)), Some(Setting::Data(data))) => {
                    Content::Custom(custom.with_data(data))
                }
                (Some(Setting::Custom(custom)), _) => Content::Custom(custom.clone()),
                _ => Content::Row,
            },
            Element::Overlay => {
                let is_modal = instance.flag(MODAL);
                let side = match instance.text(SIDE) {
                    Some("top") => Side::Top,
                    Some("right") => Side::Right,
                    Some("left") => Side::Left,
                    Some("center") => Side::Center,
                    None if is_modal && !self.has_point(node) => Side::Center,
                    _ => Side::Bottom,
                };
                Content::Overlay { side, modal: is_modal && !instance.is_leaving() }
            }
            _ => return Ok(()),
        };
        let is_image = instance.element == Element::Image;
        self.scene.set_content(node, content)?;
        // An image in a text has a place there only while it has a source.
        match self
            .scene
            .parent(node)
            .filter(|&it| is_image && matches!(self.scene.content(it), Some(Content::Text(_))))
        {
            Some(paragraph) => self.refresh_content(paragraph),
            None => Ok(()),
        }
    }
}
