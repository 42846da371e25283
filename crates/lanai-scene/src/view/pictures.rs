//! Turns images, canvases and conic gradients into the few items that every renderer knows.

use std::rc::Rc;

use lanai_budget::{Budget, Exceeded, Held};
use peniko::kurbo::{self, Affine, StrokeOpts};

use crate::image::{ImageCache, Treatment};
use crate::style::within;
use crate::{Brush, Color, Conic, DisplayList, Fit, Image, ImageStyle, Item, Radii, Rect, Shape};

/// A list has pixels for a display of this scale. A painter with more asks for them.
const PIXEL_RATIO: f32 = 2.0;

/// What one box draws with.
pub(super) struct Easel<'a> {
    pub list: &'a mut DisplayList,
    pub images: &'a ImageCache,
    pub budget: &'a Budget,
    /// The colour of its text.
    pub current: Color,
    /// How much the transforms around it enlarge it.
    pub magnification: f32,
    pub copies: &'a mut Copies,
}

/// The memory of what a list's items do not share with the scene.
pub(super) struct Copies {
    pub bytes: usize,
    pub held: Held,
}

impl Easel<'_> {
    /// Pays for a copy that the list is about to keep.
    pub(super) fn keep(&mut self, bytes: usize) -> Result<(), Exceeded> {
        self.copies.bytes += bytes;
        self.copies.held.resize(self.copies.bytes)?;
        self.budget.charge(bytes as u64 / 64)
    }

    /// Draws an image in a box, cut to the box's corners.
    pub(super) fn image(
        &mut self,
        image: &Image,
        style: &ImageStyle,
        area: Rect,
        radii: Radii,
    ) -> Result<(), Exceeded> {
        let image = &image.shown();
        let crop = style.source.map(|source| crop_of(image, source));
        let (w, h) = crop.map_or(image.size(), |[.., w, h]| (w as f32, h as f32));
        let is_sliced = style.slice.iter().any(|&side| side > 0.0);
        let clips = (style.fit == Fit::Cover && !is_sliced) || !radii.is_zero();
        if w == 0.0 || h == 0.0 {
            return Ok(());
        }
        if clips {
            self.list.push(Item::PushClip { rect: area, radii });
        }
        if is_sliced {
            self.nine_slices(image, style, crop.unwrap_or([0, 0, w.ceil() as u32, h.ceil() as u32]), area)?;
        } else {
            let scale = match style.fit {
                Fit::Fill => None,
                Fit::Contain => Some((area.w / w).min(area.h / h)),
                Fit::Cover => Some((area.w / w).max(area.h / h)),
            };
            let (w, h) = scale.map_or((area.w, area.h), |scale| (w * scale, h * scale));
            let rect = Rect::new(area.x + (area.w - w) / 2.0, area.y + (area.h - h) / 2.0, w, h);
            self.stretch(image, style, crop, rect)?;
        }
        if clips {
            self.list.push(Item::Pop);
        }
        Ok(())
    }

    /// Corners keep their size, unless the box is too small for them. Edges and the middle stretch.
    fn nine_slices(
        &mut self,
        image: &Image,
        style: &ImageStyle,
        crop: [u32; 4],
        area: Rect,
    ) -> Result<(), Exceeded> {
        let [top, right, bottom, left] = style.slice.map(|side| side.round() as u32);
        let cuts = [(0, left, right), (1, top, bottom)].map(|(axis, start, end)| {
            let (from, length) = (crop[axis], crop[axis + 2]);
            let start = start.min(length);
            [0, start, length - end.min(length - start), length].map(|at| from + at)
        });
        let ends = cuts.map(|[a, b, c, d]| [(b - a) as f32, (d - c) as f32]);
        let fit = (area.w / (ends[0][0] + ends[0][1])).min(area.h / (ends[1][0] + ends[1][1])).min(1.0);
        let [xs, ys] = [(0, area.x, area.right()), (1, area.y, area.bottom())]
            .map(|(axis, from, to)| [from, from + ends[axis][0] * fit, to - ends[axis][1] * fit, to]);
        for (x, y) in (0..9).map(|part| (part % 3, part / 3)) {
            let part = [cuts[0][x], cuts[1][y], cuts[0][x + 1] - cuts[0][x], cuts[1][y + 1] - cuts[1][y]];
            let rect = Rect::from_edges(xs[x], ys[y], xs[x + 1], ys[y + 1]);
            if part[2] > 0 && part[3] > 0 && rect.w.min(rect.h) > 0.01 {
                self.stretch(image, style, Some(part), rect)?;
            }
        }
        self.budget.charge(9)
    }

    fn stretch(
        &mut self,
        image: &Image,
        style: &ImageStyle,
        crop: Option<[u32; 4]>,
        rect: Rect,
    ) -> Result<(), Exceeded> {
        let (current, is_smooth) = (self.current, style.is_smooth);
        let treatment = Treatment { crop, tint: style.tint.or_current(current), current, is_smooth };
        let pixels = [rect.w, rect.h].map(|side| side * self.magnification * PIXEL_RATIO);
        let image = self.images.variant(image, treatment, pixels, self.budget)?;
        self.list.push(Item::Image { rect, image });
        Ok(())
    }

    /// Covers an area, and more, with a gradient about a point.
    pub(super) fn conic(&mut self, conic: &Conic, area: Rect, [x, y]: [f32; 2]) -> Result<(), Exceeded> {
        let reach =
            [x - area.x, area.right() - x, y - area.y, area.bottom() - y].into_iter().fold(0.0, f32::max)
                + 1.0;
        let mut conic = conic.clone();
        if conic.stops.iter().any(|stop| stop.color == Color::CURRENT) {
            conic.stops = conic.stops.iter().map(|stop| stop.or_current(self.current)).collect();
        }
        let image = self.images.conic(&conic, 2.0 * reach * self.magnification * PIXEL_RATIO, self.budget)?;
        self.list.push(Item::Image { rect: Rect::new(x, y, 0.0, 0.0).inflate(reach), image });
        Ok(())
    }

    /// Draws a canvas's shapes, with their origin at a point.
    pub(super) fn shapes(&mut self, shapes: &Rc<[Shape]>, x: f32, y: f32) -> Result<(), Exceeded> {
        self.budget.charge(shapes.len() as u64)?;
        let mut shapes = shapes.clone();
        let brushes = |shape: &Shape, is: fn(&Brush) -> bool| shape.fill.iter().chain(&shape.stroke).any(is);
        if shapes.iter().any(|shape| brushes(shape, has_current_color)) {
            self.keep(shapes.iter().map(Shape::bytes).sum())?;
            shapes =
                shapes.iter().map(|shape| shape.recolored(|color| color.or_current(self.current))).collect();
        }
        let has_conic = |shape: &Shape| brushes(shape, |brush| Conic::of(brush).is_some());
        if !shapes.iter().any(has_conic) {
            self.list.push(Item::Shapes { x, y, shapes });
            return Ok(());
        }
        for run in shapes.chunk_by(|a, b| !has_conic(a) && !has_conic(b)) {
            self.keep(2 * run.iter().map(Shape::bytes).sum::<usize>())?;
            match run {
                [shape] if has_conic(shape) => {
                    let (mut inside, mut outline) = (shape.clone(), shape.clone());
                    (inside.stroke, outline.fill) = (None, None);
                    self.fill_or_stroke(inside, x, y)?;
                    self.fill_or_stroke(outline, x, y)?;
                }
                _ => self.list.push(Item::Shapes { x, y, shapes: run.into() }),
            }
        }
        Ok(())
    }

    /// Draws a shape that has one brush at most.
    fn fill_or_stroke(&mut self, shape: Shape, x: f32, y: f32) -> Result<(), Exceeded> {
        let Some(brush) = shape.fill.as_ref().or(shape.stroke.as_ref()) else { return Ok(()) };
        let Some((conic, middle)) = Conic::of(brush) else {
            self.list.push(Item::Shapes { x, y, shapes: Rc::new([shape]) });
            return Ok(());
        };
        let (bounds, segments) = (shape.bounds(), shape.check_complexity(self.budget)?);
        self.keep(segments * size_of::<kurbo::PathEl>())?;
        let mut clip = Shape::new(shape.path);
        if shape.fill.is_some() {
            clip.fill_rule = shape.fill_rule;
        } else {
            // A tolerance that is tiny beside the shape would split each curve thousands of times.
            let extent = bounds.w.max(bounds.h).max((bounds.x.abs() + bounds.y.abs()) * 1e-6);
            let tolerance = f64::from(extent * 1e-4).max(0.01);
            let elements = clip.path.iter().take_while(|_| self.budget.check().is_ok());
            clip.path = kurbo::stroke(elements, &shape.stroke_style, &StrokeOpts::default(), tolerance);
        }
        clip.path.apply_affine(Affine::translate((f64::from(x), f64::from(y))));
        let area = clip.bounds();
        self.list.push(Item::PushClipPath(Rc::new(clip)));
        self.conic(&conic, area, [middle.x as f32 + x, middle.y as f32 + y])?;
        self.list.push(Item::Pop);
        Ok(())
    }
}

fn has_current_color(brush: &Brush) -> bool {
    match brush {
        Brush::Solid(color) => *color == Color::CURRENT,
        Brush::Gradient(placed) => placed.stops().any(|stop| stop.color == Color::CURRENT),
    }
}

/// The whole pixels of an image that a rectangle names: left, top, width and height.
pub(crate) fn crop_of(image: &Image, source: Rect) -> [u32; 4] {
    let (width, height) = image.size();
    let [[left, right], [top, bottom]] =
        [([source.x, source.right()], width), ([source.y, source.bottom()], height)]
            .map(|(edges, most)| edges.map(|edge| within(edge.round(), 0.0, most.ceil()) as u32));
    [left, top, right.saturating_sub(left), bottom.saturating_sub(top)]
}
