//! From usvg's tree to display items. Recursion is safe: the tree's depth was bounded before it was built.

use std::rc::Rc;

use lanai_budget::{Budget, Held};
use peniko::kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Stroke};
use peniko::{Extend, Fill, InterpolationAlphaSpace};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{Group, ImageKind, Node, Paint};

use super::clip;
use crate::image::{InputError, Raster};
use crate::{Brush, Color, DisplayList, Item, PlacedGradient, Rect, Shape, Stop};

struct Converter<'a> {
    budget: &'a Budget,
    list: DisplayList,
    held: Held,
    shape_bytes: usize,
}

/// The items, and their bytes, which are held.
pub(super) fn to_list(tree: &usvg::Tree, budget: &Budget) -> Result<(DisplayList, usize, Held), InputError> {
    let mut converter =
        Converter { budget, list: DisplayList::new(), held: budget.lease(0)?, shape_bytes: 0 };
    converter.group(tree.root())?;
    let bytes = converter.list.bytes() + converter.shape_bytes;
    Ok((converter.list, bytes, converter.held))
}

impl Converter<'_> {
    fn push(&mut self, item: Item) -> Result<(), InputError> {
        self.shape_bytes += match &item {
            Item::Shapes { shapes, .. } => shapes.iter().map(Shape::bytes).sum(),
            Item::PushClipPath(shape) => shape.bytes(),
            _ => 0,
        };
        self.list.push(item);
        self.held.resize(self.list.bytes() + self.shape_bytes)?;
        Ok(self.budget.charge(1)?)
    }

    fn group(&mut self, group: &Group) -> Result<(), InputError> {
        let before = self.list.items().len();
        if !group.transform().is_identity() {
            self.push(Item::PushTransform(affine(group.transform())))?;
        }
        let mut clips = Vec::new();
        group
            .clip_path()
            .map(|it| clip::outlines(it, Affine::IDENTITY, &mut clips, self.budget))
            .transpose()?;
        clips.into_iter().try_for_each(|shape| self.push(Item::PushClipPath(shape)))?;
        if group.opacity().get() < 1.0 {
            self.push(Item::PushOpacity(group.opacity().get()))?;
        }
        let pushes = self.list.items().len() - before;
        for child in group.children() {
            match child {
                Node::Group(group) => self.group(group)?,
                Node::Path(path) if path.is_visible() => {
                    self.push(Item::Shapes { x: 0.0, y: 0.0, shapes: shapes(path) })?
                }
                Node::Image(image) if image.is_visible() => self.image(image)?,
                _ => {}
            }
        }
        (0..pushes).try_for_each(|_| self.push(Item::Pop))
    }

    fn image(&mut self, embedded: &usvg::Image) -> Result<(), InputError> {
        let (ImageKind::PNG(bytes) | ImageKind::JPEG(bytes)) = embedded.kind() else { return Ok(()) };
        let Some(raster) = Raster::open(bytes, self.budget)? else { return Ok(()) };
        let image = raster.decode_whole(self.budget)?;
        let rect = Rect::new(0.0, 0.0, embedded.size().width(), embedded.size().height());
        self.push(Item::Image { rect, image })
    }
}

fn shapes(path: &usvg::Path) -> Rc<[Shape]> {
    let mut outline: Vec<_> = elements(path).collect();
    outline.shrink_to_fit();
    let mut shape = Shape::new(BezPath::from_vec(outline));
    shape.fill = path.fill().and_then(|fill| brush(fill.paint(), fill.opacity().get()));
    shape.fill_rule = fill_rule(path);
    if let Some(stroke) = path.stroke() {
        shape.stroke = brush(stroke.paint(), stroke.opacity().get());
        shape.stroke_style = stroke_style(stroke);
    }
    match path.paint_order() {
        usvg::PaintOrder::FillAndStroke => Rc::new([shape]),
        usvg::PaintOrder::StrokeAndFill => {
            Rc::new([Shape { fill: None, ..shape.clone() }, Shape { stroke: None, ..shape }])
        }
    }
}

pub(super) fn elements(path: &usvg::Path) -> impl Iterator<Item = PathEl> {
    let point = |point: tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
    path.data().segments().map(move |segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(a, to) => PathEl::QuadTo(point(a), point(to)),
        PathSegment::CubicTo(a, b, to) => PathEl::CurveTo(point(a), point(b), point(to)),
        PathSegment::Close => PathEl::ClosePath,
    })
}

pub(super) fn fill_rule(path: &usvg::Path) -> Fill {
    match path.fill().map(usvg::Fill::rule) {
        Some(usvg::FillRule::EvenOdd) => Fill::EvenOdd,
        _ => Fill::NonZero,
    }
}

fn stroke_style(stroke: &usvg::Stroke) -> Stroke {
    let cap = match stroke.linecap() {
        usvg::LineCap::Butt => Cap::Butt,
        usvg::LineCap::Round => Cap::Round,
        usvg::LineCap::Square => Cap::Square,
    };
    let join = match stroke.linejoin() {
        usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => Join::Miter,
        usvg::LineJoin::Round => Join::Round,
        usvg::LineJoin::Bevel => Join::Bevel,
    };
    let dashes = stroke.dasharray().unwrap_or_default().iter().copied().map(f64::from);
    Stroke::new(stroke.width().get().into())
        .with_caps(cap)
        .with_join(join)
        .with_miter_limit(stroke.miterlimit().get().into())
        .with_dashes(stroke.dashoffset().into(), dashes)
}

fn brush(paint: &Paint, opacity: f32) -> Option<Brush> {
    let color =
        |color: usvg::Color, own: f32| Color::rgb(color.red, color.green, color.blue).faded(own * opacity);
    let point = |x: f32, y: f32| Point::new(x.into(), y.into());
    let (gradient, base): (_, &usvg::BaseGradient) = match paint {
        Paint::Color(solid) => return Some(Brush::Solid(color(*solid, 1.0))),
        Paint::Pattern(_) => return None,
        Paint::LinearGradient(it) => {
            (peniko::Gradient::new_linear(point(it.x1(), it.y1()), point(it.x2(), it.y2())), it)
        }
        Paint::RadialGradient(it) => {
            let (focus, center) = (point(it.fx(), it.fy()), point(it.cx(), it.cy()));
            (peniko::Gradient::new_two_point_radial(focus, it.fr().get(), center, it.r().get()), it)
        }
    };
    let extend = match base.spread_method() {
        usvg::SpreadMethod::Pad => Extend::Pad,
        usvg::SpreadMethod::Reflect => Extend::Reflect,
        usvg::SpreadMethod::Repeat => Extend::Repeat,
    };
    let gradient =
        gradient.with_extend(extend).with_interpolation_alpha_space(InterpolationAlphaSpace::Unpremultiplied);
    let stops: Vec<_> = (base.stops().iter())
        .map(|stop| Stop { offset: stop.offset().get(), color: color(stop.color(), stop.opacity().get()) })
        .collect();
    Some(Brush::Gradient(Rc::new(PlacedGradient::new(gradient, affine(base.transform()), &stops))))
}

pub(super) fn affine(it: usvg::Transform) -> Affine {
    Affine::new([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty].map(f64::from))
}
