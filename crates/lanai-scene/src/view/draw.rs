//! Turns the boxes that meet a region into a display list.

use lanai_budget::{Exceeded, Held};
use peniko::kurbo::Affine;

use super::Extent;
use super::decoration::fill;
use super::pictures::{Copies, Easel};
use super::retained::{Drawn, Earlier, Retained};
use super::space::RING_OUTSET;
use crate::tree::{Content, Flags, Node, NodeId};
use crate::{Color, DisplayList, Fill, ImageStyle, Item, Radii, Rect, Scene};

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
    copies: Copies,
    magnification: f32,
    /// Absent under a transform, where the damage does not line up with the boxes.
    reuse: Option<Reuse<'a>>,
}

struct Reuse<'a> {
    last: &'a DisplayList,
    damage: Extent,
    earlier: Earlier<'a>,
    /// The place of the present host's first item.
    start: usize,
    /// The records of the boxes so far in each host that is being drawn, innermost last.
    drawn: &'a mut Vec<Drawn>,
    /// How many have been made, with those that a host has taken in.
    count: usize,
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
        let earlier = Earlier { rest: &last.drawn, start: 0 };
        let reuse = Reuse { last: &last.list, damage: damage.into(), earlier, start: 0, drawn, count: 0 };
        self.draw(list, viewport, Some(reuse))
    }

    fn draw<'a>(
        &'a mut self,
        list: &'a mut DisplayList,
        region: Rect,
        reuse: Option<Reuse<'a>>,
    ) -> Result<(), Exceeded> {
        self.damage_touched()?;
        let viewport = self.nodes[NodeId::VIEWPORT].rect;
        let pen =
            Pen { origin: [0.0; 2], region: Extent::from(region).intersection(viewport.into()).inflate(1.0) };
        let (held, bytes_at_first) = (self.budget.lease(0)?, list.bytes());
        self.images.trim(&self.budget)?;
        let copies = Copies { bytes: 0, held: self.budget.lease(0)? };
        let mut drawing = Drawing {
            scene: self,
            list,
            pending: Vec::new(),
            held,
            bytes_at_first,
            copies,
            magnification: 1.0,
            reuse,
        };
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
        let records = self.reuse.as_ref().map_or(0, |reuse| reuse.count * size_of::<Drawn>());
        self.held.resize(self.list.bytes() - self.bytes_at_first + records)
    }

    #[inline(always)]
    fn easel(&mut self, id: NodeId) -> (Easel<'_>, &Node) {
        let Scene { nodes, images, budget, .. } = &*self.scene;
        let (current, magnification) = (nodes[id].inherited.style.color, self.magnification);
        (
            Easel { list: self.list, images, budget, current, magnification, copies: &mut self.copies },
            &nodes[id],
        )
    }

    fn children(&mut self, id: NodeId, pen: Pen) -> Result<(), Exceeded> {
        let back = pen.origin.map(|at| -at as f32);
        let region = pen.region.translate(back).inflate((back[0].abs() + back[1].abs()) * f32::EPSILON);
        let start = self.pending.len();
        self.scene.children_back_to_front(id, region, &mut self.pending);
        let end = self.pending.len();
        for batch in (start..end).step_by(64) {
            let stop = end.min(batch + 64);
            (batch..stop).try_for_each(|at| self.node(self.pending[at], &pen, region))?;
            self.pay(stop - batch)?;
        }
        self.pending.truncate(start);
        Ok(())
    }

    /// Draws a box if it meets `region`, which is the pen's in the coordinates of the box's `rect`.
    #[inline(always)]
    fn node(&mut self, id: NodeId, pen: &Pen, region: Extent) -> Result<(), Exceeded> {
        let node = &self.scene.nodes[id];
        if let Some(color) = node.only_fill() {
            if node.own_extent().translate(node.corner()).meets(region) {
                let ([x, y], look) = (pen.enter(node).origin.map(|at| at as f32), node.look());
                fill(
                    self.list,
                    Rect::new(x, y, node.rect.w, node.rect.h),
                    look.radii,
                    color.faded(look.opacity),
                );
            }
            return Ok(());
        }
        let (look, area) = (node.look(), node.area());
        if area.meets(region) && look.opacity != 0.0 && look.scale != 0.0 {
            self.copy_or_draw(id, pen, area)
        } else {
            Ok(())
        }
    }

    fn copy_or_draw(&mut self, id: NodeId, pen: &Pen, area: Extent) -> Result<(), Exceeded> {
        let Some(reuse) = &mut self.reuse else { return self.afresh(id, pen) };
        let (start, old) = (self.list.items().len(), reuse.earlier.take(id));
        let offset = (start - reuse.start) as u32;
        let old_start = reuse.earlier.start + old.map_or(0, |old| old.offset as usize);
        if let Some(old) = old.filter(|old| old.pen == *pen && old.area == area)
            && !area.translate(pen.origin.map(|at| at as f32)).meets(reuse.damage)
        {
            self.scene.budget.charge(old.len.into())?;
            self.list.copy_from(reuse.last, old_start..old_start + old.len as usize);
            reuse.drawn.push(Drawn { offset, ..old.clone() });
            reuse.count += old.count as usize;
            return Ok(());
        }

        let rest = old.and_then(|old| old.inside.as_deref()).unwrap_or_default();
        let (outer, first, count) = ((reuse.earlier, reuse.start), reuse.drawn.len(), reuse.count);
        (reuse.earlier, reuse.start) = (Earlier { rest, start: old_start }, start);
        self.afresh(id, pen)?;
        if let Some(reuse) = &mut self.reuse {
            (reuse.earlier, reuse.start) = outer;
            reuse.count += 1;
            let inside = (reuse.drawn.len() > first).then(|| reuse.drawn.drain(first..).collect());
            let (len, count) = ((self.list.items().len() - start) as u32, (reuse.count - count) as u32);
            reuse.drawn.push(Drawn { id, pen: *pen, area, offset, len, inside, count });
        }
        Ok(())
    }

    #[inline(always)]
    fn afresh(&mut self, id: NodeId, pen: &Pen) -> Result<(), Exceeded> {
        let node = &self.scene.nodes[id];
        if node.is_transformed() { self.transformed(id, pen) } else { self.layered(id, pen.enter(node)) }
    }

    /// Draws a box in coordinates of its own. Its items are then enlarged in place, unless it is scaled or rotated.
    fn transformed(&mut self, id: NodeId, pen: &Pen) -> Result<(), Exceeded> {
        let (node, first) = (&self.scene.nodes[id], self.list.items().len());
        let transform = Affine::translate((pen.origin[0], pen.origin[1])) * node.transform();
        let is_pushed = node.look().is_scaled_or_rotated();
        let (reuse, magnification) = (self.reuse.take(), self.magnification);
        self.magnification *= transform.spectral_norm() as f32;
        if is_pushed {
            self.list.push(Item::PushTransform(transform));
        }
        self.layered(id, Pen { origin: [0.0; 2], region: pen.region.transformed(transform.inverse()) })?;
        (self.reuse, self.magnification) = (reuse, magnification);
        if is_pushed {
            self.list.push(Item::Pop);
            return Ok(());
        }
        let [zoom, .., x, y] = transform.as_coeffs();
        self.list.scale_from(first, zoom as f32, [x, y]);
        self.scene.budget.charge((self.list.items().len() - first) as u64)
    }

    /// `inner` is at the box's corner.
    fn layered(&mut self, id: NodeId, inner: Pen) -> Result<(), Exceeded> {
        let node = &self.scene.nodes[id];
        let opacity = node.look().opacity;
        if opacity < 1.0 {
            self.list.push(Item::PushOpacity(opacity));
        }
        let rect = inner.rect(Rect::new(0.0, 0.0, node.rect.w, node.rect.h));
        let (mut easel, node) = self.easel(id);
        easel.decorate(node, rect)?;
        self.insides(id, inner)?;

        let node = &self.scene.nodes[id];
        if let Some((_, color)) = self.scene.ring.filter(|_| node.is(Flags::RINGED)) {
            let (rect, radii) =
                (rect.inflate(RING_OUTSET), node.look().radii.fit(rect.w, rect.h).inflate(RING_OUTSET));
            self.list.push(Item::Border { rect, radii, width: RING_WIDTH, color });
        }
        if opacity < 1.0 {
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
            self.list.push(Item::PushClip { rect, radii: node.padding_radii() });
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
        let node = &mut self.scene.nodes[id];
        let (rect, visible) = (pen.rect(node.content_box()), pen.region.rect());
        if let Content::Editor(editor) = &mut node.content {
            return editor.draw(&node.inherited.style, rect, visible, self.list);
        }
        match &node.content {
            Content::Text(_) => self.scene.draw_text(id, rect, visible, self.list)?,
            Content::Image(image) if !rect.is_empty() => {
                let (image, (style, radii)) = (image.clone(), node.image_style());
                self.easel(id).0.image(&image, &style, rect, radii)?;
            }
            Content::Canvas(shapes) => {
                let shapes = shapes.clone();
                self.easel(id).0.shapes(&shapes, rect.x, rect.y)?;
            }
            Content::Custom(custom) => self.list.push(Item::Custom { rect, id: custom.id() }),
            _ => {}
        }
        self.pay(0)
    }
}

impl Pen {
    /// The pen at the corner of a child that is not transformed.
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
    /// Its colour, if it draws nothing but an upright background. It then fades without a layer, and is quicker to
    /// draw again than to look up.
    #[inline(always)]
    fn only_fill(&self) -> Option<Color> {
        let Fill::Color(color) = self.look().bg else { return None };
        let is_only = self.first_child == NodeId::NONE
            && matches!(self.content, Content::Row | Content::Column | Content::Grid)
            && self.is_plain()
            && !self.layout().has_border
            && color != Color::CURRENT;
        is_only.then_some(color)
    }

    /// How it draws its image, and the corners that it cuts that to.
    fn image_style(&self) -> (ImageStyle, Radii) {
        let (look, inner) = (self.look(), self.content_box());
        let own = look.extras.as_ref().map_or(ImageStyle::default(), |extras| extras.image);
        let style =
            ImageStyle { fit: look.fit, source: self.layout().rare().and_then(|rare| rare.source), ..own };
        let inset = (self.rect.w - inner.w).min(self.rect.h - inner.h) / 2.0;
        (style, look.radii.fit(self.rect.w, self.rect.h).inflate(-inset))
    }
}
