//! Turns the boxes that meet a region into a display list.

use lanai_budget::{Exceeded, Held};
use peniko::kurbo::Affine;
use rustc_hash::FxHashMap;

use super::Extent;
use super::retained::{Drawn, Retained};
use super::space::RING_OUTSET;
use crate::layout::with_paragraph;
use crate::tree::{Content, Flags, Node, NodeId, Nodes};
use crate::{Color, DisplayList, Fill, Fit, Image, Item, Radii, Rect, Scene};

const SCRIM: Color = Color::rgba(0, 0, 0, 102);
const RING_WIDTH: f32 = 2.0;
const THUMB_OPACITY: f32 = 0.35;

/// Where boxes are being drawn, in the coordinates of the latest transform on the list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pen {
    /// The origin of their `rect`s. It is `f64` because a long scroll adds large numbers that cancel.
    origin: [f64; 2],
    region: Extent,
}

struct Drawing<'a> {
    scene: &'a mut Scene,
    list: &'a mut DisplayList,
    /// The children still to draw at every level, innermost last.
    pending: Vec<NodeId>,
    /// What the list has grown by, until its owner takes it over.
    held: Held,
    bytes_at_first: usize,
    /// Absent under a transform, where the damage does not line up with the boxes.
    reuse: Option<Reuse<'a>>,
}

struct Reuse<'a> {
    last: &'a Retained,
    damage: Extent,
    drawn: &'a mut FxHashMap<NodeId, Drawn>,
}

impl Scene {
    /// Adds to `list` all that shows in a region of the viewport. The cost follows how much that is.
    ///
    /// If it fails, the list is not fit to draw.
    pub fn paint(&mut self, list: &mut DisplayList, region: Rect) -> Result<(), Exceeded> {
        self.draw(list, region, None)
    }

    /// Fills `next` with all that shows in the viewport. What is outside `damage` is copied from `last`, so
    /// that must cover every change since `last` was filled.
    pub fn redraw(&mut self, next: &mut Retained, last: &Retained, damage: Rect) -> Result<(), Exceeded> {
        let (Retained { list, drawn }, viewport) = (next, self.nodes[NodeId::VIEWPORT].rect);
        list.clear();
        drawn.clear();
        self.draw(list, viewport, Some(Reuse { last, damage: damage.into(), drawn }))
    }

    fn draw<'a>(
        &'a mut self,
        list: &'a mut DisplayList,
        region: Rect,
        reuse: Option<Reuse<'a>>,
    ) -> Result<(), Exceeded> {
        self.settle_looks()?;
        let viewport = self.nodes[NodeId::VIEWPORT].rect;
        let pen =
            Pen { origin: [0.0; 2], region: Extent::from(region).intersection(viewport.into()).inflate(1.0) };
        let (held, bytes_at_first) = (self.budget.lease(0)?, list.bytes());
        let mut drawing = Drawing { scene: self, list, pending: Vec::new(), held, bytes_at_first, reuse };
        drawing.children(NodeId::VIEWPORT, pen)?;
        for at in 0..drawing.scene.overlays.len() {
            let id = drawing.scene.overlays[at];
            let node = &drawing.scene.nodes[id];
            if node.is(Flags::SHOWN) && matches!(node.content, Content::Overlay { modal: true, .. }) {
                drawing.list.push(Item::Fill { rect: viewport, radii: Radii::ZERO, color: SCRIM });
            }
            drawing.node(id, &pen, pen.region)?;
            drawing.pay(1)?;
        }
        Ok(())
    }
}

impl Drawing<'_> {
    fn pay(&mut self, boxes: usize) -> Result<(), Exceeded> {
        self.scene.work.visited += boxes as u64;
        self.scene.budget.charge(boxes as u64)?;
        let records = self.reuse.as_ref().map_or(0, |reuse| reuse.drawn.len() * size_of::<Drawn>());
        self.held.resize(self.list.bytes() - self.bytes_at_first + records)
    }

    fn children(&mut self, id: NodeId, pen: Pen) -> Result<(), Exceeded> {
        let back = pen.origin.map(|at| -at as f32);
        let region = pen.region.translate(back).inflate((back[0].abs() + back[1].abs()) * f32::EPSILON);
        let start = self.pending.len();
        self.scene.children_near(id, region, &mut self.pending);
        let end = self.pending.len();
        for batch in (start..end).step_by(64) {
            let (mut at, stop) = (batch, end.min(batch + 64));
            while at < stop {
                at += draw_bare(&self.scene.nodes, &self.pending[at..stop], &pen, region, self.list);
                if at < stop {
                    self.node(self.pending[at], &pen, region)?;
                    at += 1;
                }
            }
            self.pay(stop - batch)?;
        }
        self.pending.truncate(start);
        Ok(())
    }

    /// Draws a box if it meets `region`, which is the pen's in the coordinates of the box's `rect`.
    #[inline(always)]
    fn node(&mut self, id: NodeId, pen: &Pen, region: Extent) -> Result<(), Exceeded> {
        let node = &self.scene.nodes[id];
        let (look, area) = (node.look(), node.area());
        if area.meets(region) && look.opacity != 0.0 && look.scale != 0.0 {
            self.copy_or_draw(id, pen, area)
        } else {
            Ok(())
        }
    }

    fn copy_or_draw(&mut self, id: NodeId, pen: &Pen, area: Extent) -> Result<(), Exceeded> {
        let start = self.list.items().len();
        let undamaged =
            self.reuse.as_ref().filter(|it| !area.translate(pen.origin.map(|at| at as f32)).meets(it.damage));
        let same = undamaged.and_then(|it| {
            Some((it.last, it.last.drawn.get(&id).filter(|it| it.pen == *pen && it.area == area)?))
        });
        match same {
            Some((last, drawn)) => {
                self.scene.budget.charge(drawn.items.len() as u64)?;
                self.list.copy_from(&last.list, drawn.items.clone());
            }
            None if self.scene.nodes[id].is_warped() => {
                let reuse = self.reuse.take();
                self.layered(id, pen)?;
                self.reuse = reuse;
            }
            None => self.layered(id, pen)?,
        }
        if let Some(reuse) = &mut self.reuse {
            reuse.drawn.insert(id, Drawn { pen: *pen, area, items: start..self.list.items().len() });
        }
        Ok(())
    }

    fn layered(&mut self, id: NodeId, pen: &Pen) -> Result<(), Exceeded> {
        let node = &self.scene.nodes[id];
        let (is_warped, opacity) = (node.is_warped(), node.look().opacity);
        let mut inner = pen.enter(node);
        if is_warped {
            let transform = Affine::translate((pen.origin[0], pen.origin[1])) * node.transform();
            inner = Pen { origin: [0.0; 2], region: pen.region.transformed(transform.inverse()) };
            self.list.push(Item::PushTransform(transform));
        }
        if opacity < 1.0 {
            self.list.push(Item::PushOpacity(opacity));
        }
        let rect = inner.rect(Rect::new(0.0, 0.0, node.rect.w, node.rect.h));
        decorate(self.list, node, rect);
        self.insides(id, inner)?;

        let node = &self.scene.nodes[id];
        if let Some((_, color)) = self.scene.ring.filter(|_| node.is(Flags::RINGED)) {
            let (rect, radii) =
                (rect.inflate(RING_OUTSET), node.look().radii.fit(rect.w, rect.h).inflate(RING_OUTSET));
            self.list.push(Item::Border { rect, radii, width: RING_WIDTH, color });
        }
        for _ in 0..u8::from(is_warped) + u8::from(opacity < 1.0) {
            self.list.push(Item::Pop);
        }
        Ok(())
    }

    /// Draws a node's content, children and bars, clipped if it clips. `pen` is at its corner.
    fn insides(&mut self, id: NodeId, mut pen: Pen) -> Result<(), Exceeded> {
        let node = &self.scene.nodes[id];
        let (clips, is_scroll, has_children) =
            (node.clips(), node.is_scroll(), node.first_child != NodeId::NONE);
        if clips {
            let rect = pen.rect(node.padding_box());
            pen.region = pen.region.intersection(Extent::from(rect).inflate(1.0));
            if rect.is_empty() || pen.region.is_empty() {
                return Ok(());
            }
            self.list.push(Item::PushClip { rect, radii: node.radii_inside(node.layout().border) });
        }
        if !node.content.is_container() {
            self.content(id, pen)?;
        }
        if has_children {
            let [x, y] = self.scene.shift(id);
            self.children(id, Pen { origin: [pen.origin[0] + x, pen.origin[1] + y], ..pen })?;
        }
        if is_scroll {
            let color = self.scene.nodes[id].inherited.style.color.faded(THUMB_OPACITY);
            for thumb in (0..2).filter_map(|axis| self.scene.bar(id, axis)).map(|bar| pen.rect(bar.thumb())) {
                fill(self.list, thumb, Radii::all(thumb.w.min(thumb.h) / 2.0), color);
            }
        }
        if clips {
            self.list.push(Item::Pop);
        }
        Ok(())
    }

    fn content(&mut self, id: NodeId, pen: Pen) -> Result<(), Exceeded> {
        let Scene { nodes, fonts, budget, .. } = &mut *self.scene;
        let node = &mut nodes[id];
        let (rect, visible) = (pen.rect(node.content_box()), pen.region.rect());
        if let Content::Editor(editor) = &mut node.content {
            return editor.draw(&node.inherited.style, rect, visible, self.list);
        }
        match &node.content {
            Content::Text(text) => {
                with_paragraph(node, text, budget, |it| fonts.draw(it, rect, visible, self.list, budget))?;
            }
            Content::Image(image) if !rect.is_empty() => draw_image(self.list, node, image, rect),
            Content::Canvas(shapes) => {
                self.list.push(Item::Shapes { x: rect.x, y: rect.y, shapes: shapes.clone() })
            }
            Content::Custom(custom) => self.list.push(Item::Custom { rect, id: custom.id() }),
            _ => {}
        }
        self.pay(0)
    }
}

impl Pen {
    /// The pen at the corner of a child that is not warped.
    #[inline]
    fn enter(&self, node: &Node) -> Self {
        let [x, y] = node.corner().map(f64::from);
        Self { origin: [self.origin[0] + x, self.origin[1] + y], ..*self }
    }

    #[inline]
    fn rect(&self, rect: Rect) -> Rect {
        rect.translate(self.origin[0] as f32, self.origin[1] as f32)
    }
}

impl Node {
    /// Whether it draws nothing but an upright background.
    #[inline(always)]
    fn is_bare(&self) -> bool {
        self.first_child == NodeId::NONE
            && matches!(self.content, Content::Row | Content::Column | Content::Grid)
            && self.is_plain()
            && self.layout().border == 0.0
    }

    /// The corners of an outline that is `inset` inside its border box.
    fn radii_inside(&self, inset: f32) -> Radii {
        self.look().radii.fit(self.rect.w, self.rect.h).inflate(-inset)
    }
}

/// Draws the bare boxes that `ids` starts with, and says how many there were. Each fades without a layer.
#[inline]
fn draw_bare(nodes: &Nodes, ids: &[NodeId], pen: &Pen, region: Extent, list: &mut DisplayList) -> usize {
    let stopped = ids.iter().position(|&id| {
        let node = &nodes[id];
        let look = node.look();
        let (&Fill::Color(color), true) = (&look.bg, node.is_bare()) else { return true };
        if node.own_extent().translate(node.corner()).meets(region) {
            let [x, y] = pen.enter(node).origin.map(|at| at as f32);
            fill(list, Rect::new(x, y, node.rect.w, node.rect.h), look.radii, color.faded(look.opacity));
        }
        false
    });
    stopped.unwrap_or(ids.len())
}

#[inline(always)]
fn fill(list: &mut DisplayList, rect: Rect, radii: Radii, color: Color) {
    if color.a > 0 && !rect.is_empty() {
        list.push(Item::Fill { rect, radii, color });
    }
}

/// Draws a box's shadow, background and border.
fn decorate(list: &mut DisplayList, node: &Node, rect: Rect) {
    let (look, radii, width) = (node.look(), node.look().radii, node.layout().border);
    if let Some(shadow) = &look.shadow {
        list.push(Item::Shadow { rect, radii, shadow: **shadow });
    }
    match &look.bg {
        Fill::Color(color) => fill(list, rect, radii, *color),
        Fill::Gradient(gradient) => list.push(Item::Gradient { rect, radii, gradient: gradient.clone() }),
    }
    let color = look.border_color.unwrap_or(node.inherited.style.color);
    if width > 0.0 && color.a > 0 {
        list.push(Item::Border { rect, radii, width, color });
    }
}

/// Draws an image in its content box, cut to the box's corners.
fn draw_image(list: &mut DisplayList, node: &Node, image: &Image, inner: Rect) {
    let (w, h) = image.size();
    let scale = match node.look().fit {
        Fit::Fill => None,
        Fit::Contain => Some((inner.w / w).min(inner.h / h)),
        Fit::Cover => Some((inner.w / w).max(inner.h / h)),
    };
    let (w, h) = scale.map_or((inner.w, inner.h), |scale| (w * scale, h * scale));
    let rect = Rect::new(inner.x + (inner.w - w) / 2.0, inner.y + (inner.h - h) / 2.0, w, h);
    let radii = node.radii_inside((node.rect.w - inner.w).min(node.rect.h - inner.h) / 2.0);
    let clips = node.look().fit == Fit::Cover || !radii.is_zero();
    if clips {
        list.push(Item::PushClip { rect: inner, radii });
    }
    list.push(Item::Image { rect, image: image.clone() });
    if clips {
        list.push(Item::Pop);
    }
}
