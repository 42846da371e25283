//! A display list through vello_cpu, a band of rows at a time, so that a budget could stop it between bands.
//!
//! It draws what the dashboard has, and leaves out the snapping of edges.

use lanai::display::kurbo::{self, Affine, BezPath, RoundedRect, Shape as _};
use lanai::display::peniko::{self, Fill};
use lanai::display::{Brush, Item, Placed, PlacedGradient, Radii, Step};
use lanai::{Budget, Color, DisplayList, Rect};
use vello_cpu::{PixmapMut, RasterizerSettings, RenderContext, RenderSettings, Resources, TargetInit};

const TOLERANCE: f64 = 0.1;

pub(crate) struct Bands {
    context: RenderContext,
    resources: Resources,
    /// Whether glyphs come from vello's atlas.
    has_atlas: bool,
    pixels: Vec<u8>,
}

impl Bands {
    /// `rows` divides the height.
    pub(crate) fn new([width, height]: [u16; 2], rows: u16, has_atlas: bool) -> Self {
        let context =
            RenderContext::new_with(width, rows, RenderSettings { num_threads: 0, ..Default::default() });
        let pixels = vec![0; 4 * usize::from(width) * usize::from(height)];
        Self { context, resources: Resources::new(), has_atlas, pixels }
    }

    pub(crate) fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub(crate) fn paint(&mut self, list: &DisplayList, background: Color) {
        let (width, rows, budget) = (self.context.width(), self.context.height(), Budget::default());
        let visible = kurbo::Rect::new(0.0, 0.0, width.into(), rows.into());
        let mut pixels = std::mem::take(&mut self.pixels);
        for (band, index) in pixels.chunks_mut(4 * usize::from(width) * usize::from(rows)).zip(0..) {
            self.context.reset();
            let transform = Affine::translate((0.0, -f64::from(index * rows)));
            let visit = |step| {
                self.step(list, step);
                Ok(())
            };
            list.walk(transform, visible, &budget, visit).expect("it is within the budget");
            self.context.flush();
            let band = PixmapMut::new(width, rows, band).expect("the band is whole");
            let settings = RasterizerSettings {
                target_init: TargetInit::Clear(background.into()),
                ..Default::default()
            };
            self.context.render_with(band, &mut self.resources, settings);
        }
        self.pixels = pixels;
    }

    fn step(&mut self, list: &DisplayList, step: Step<'_>) {
        let context = &mut self.context;
        let (item, transform) = match step {
            Step::Draw(Placed { item, transform, .. }) | Step::Enter(Placed { item, transform, .. }) => {
                (item, transform)
            }
            Step::Leave(Placed { item: Item::PushOpacity(_), .. }) => return context.pop_layer(),
            _ => return context.pop_clip(),
        };
        context.set_transform(transform);
        context.reset_paint_transform();
        context.set_fill_rule(Fill::EvenOdd);
        match *item {
            Item::Fill { rect, radii, color } => {
                context.set_paint(peniko::Color::from(color));
                fill_box(context, rect, radii);
            }
            Item::Gradient { rect, radii, ref gradient } => {
                set_gradient(context, &gradient.place(rect));
                fill_box(context, rect, radii);
            }
            Item::Border { rect, radii, width, color } => {
                let mut path = outline(rect, radii);
                path.extend(outline(rect.inflate(-width), radii.inflate(-width)));
                context.set_paint(peniko::Color::from(color));
                context.fill_path(&path);
            }
            Item::Shadow { rect, radii, shadow } => {
                let mut around = outline(shadow.bounds(rect).union(rect), Radii::ZERO);
                around.extend(outline(rect, radii));
                let (caster, radius) =
                    (shadow.caster(rect).into(), radii.fit(rect.w, rect.h).0[0] + shadow.spread);
                context.set_paint(peniko::Color::from(shadow.color));
                context.fill_blurred_rounded_rect_in(&around, &caster, radius, shadow.blur / 2.0, false);
            }
            Item::Glyphs(ref run) => {
                let style = &run.style;
                let glyphs = list.glyphs(run).iter();
                let glyphs = glyphs.map(|it| vello_cpu::Glyph {
                    id: it.id,
                    x: style.x + it.x,
                    y: style.y.round() + it.y,
                });
                context.set_fill_rule(Fill::NonZero);
                context.set_paint(peniko::Color::from(style.color));
                let run = context.glyph_run(&mut self.resources, &style.face.font).font_size(style.size);
                let run = run.normalized_coords(&style.face.coords).hint(false).atlas_cache(self.has_atlas);
                run.fill_glyphs(glyphs).expect("the font is sound");
            }
            Item::Shapes { x, y, ref shapes } => {
                context.set_transform(transform.pre_translate((f64::from(x), f64::from(y)).into()));
                for shape in shapes.iter() {
                    if let Some(brush) = &shape.fill {
                        set_brush(context, brush);
                        context.set_fill_rule(shape.fill_rule);
                        context.fill_path(&shape.path);
                    }
                    if let Some(brush) = &shape.stroke {
                        set_brush(context, brush);
                        context.set_stroke(shape.stroke_style.clone());
                        context.stroke_path(&shape.path);
                    }
                }
            }
            Item::PushClip { rect, radii } if radii.is_zero() => context.push_clip_rect(&rect.into()),
            Item::PushClip { rect, radii } => context.push_clip_path(&outline(rect, radii)),
            Item::PushOpacity(opacity) => context.push_opacity_layer(opacity),
            _ => panic!("the dashboard has gained {item:?}"),
        }
    }
}

fn outline(rect: Rect, radii: Radii) -> BezPath {
    let radii = radii.fit(rect.w, rect.h).0.map(f64::from);
    RoundedRect::from_rect(rect.into(), <(f64, f64, f64, f64)>::from(radii)).to_path(TOLERANCE)
}

fn fill_box(context: &mut RenderContext, rect: Rect, radii: Radii) {
    if radii.is_zero() { context.fill_rect(&rect.into()) } else { context.fill_path(&outline(rect, radii)) }
}

fn set_gradient(context: &mut RenderContext, placed: &PlacedGradient) {
    context.set_paint(placed.gradient.clone());
    context.set_paint_transform(placed.transform);
}

fn set_brush(context: &mut RenderContext, brush: &Brush) {
    match brush {
        Brush::Solid(color) => context.set_paint(peniko::Color::from(*color)),
        Brush::Gradient(placed) => set_gradient(context, placed),
        _ => panic!("the dashboard has gained {brush:?}"),
    }
}
