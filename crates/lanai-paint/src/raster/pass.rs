//! Turns each step of a list into a coverage and an ink.

use lanai_budget::Exceeded;
use lanai_scene::kurbo::{Affine, BezPath, Vec2};
use lanai_scene::peniko::Fill;
use lanai_scene::{DisplayList, ImageContent, Item, Placed, Radii, Rect, Shadow, Shape, Step, sharpen_image};

use super::area::Area;
use super::backdrop::Backdrops;
use super::canvas::Canvas;
use super::coverage::{Coverage, Everywhere, Patches, PathCoverage, Row, Upright, Without};
use super::glyphs::Glyphs;
use super::gradient::Ramp;
use super::ink::Ink;
use super::{CustomBox, PaintCustom};
use crate::outline::RoundRect;
use crate::view::{Grid, device_size};

/// What open groups may save at once. Past it, the list is drawn in bands.
const MAX_SAVED_PIXELS: usize = 4 << 20;
/// Buffers that one frame grew past this are not kept for the next.
const MAX_IDLE_BYTES: usize = 16 << 20;

/// What a painter keeps between frames.
#[derive(Default)]
pub(super) struct Workspace {
    pub(super) glyphs: Glyphs,
    pub(super) paths: PathCoverage,
    holes: PathCoverage,
    patches: Patches,
    backdrops: Backdrops,
    rows: [Row; 2],
}

impl Workspace {
    pub(super) fn trim(&mut self) {
        if self.paths.bytes() > MAX_IDLE_BYTES / 4 {
            self.paths = PathCoverage::default();
        }
        // A frame that was stopped leaves groups open.
        if self.backdrops.bytes() > MAX_IDLE_BYTES || !self.backdrops.is_empty() {
            self.backdrops = Backdrops::default();
        }
    }
}

pub(super) struct Pass<'a> {
    pub(super) canvas: Canvas<'a>,
    pub(super) workspace: &'a mut Workspace,
    pub(super) scale: f32,
    pub(super) custom: PaintCustom<'a>,
}

impl Pass<'_> {
    pub(super) fn list(&mut self, list: &DisplayList, transform: Affine, area: Area) -> Result<(), Exceeded> {
        let budget = self.canvas.meter.budget;
        let (groups, saved_per_row) = self.measure_groups(list, transform, area)?;
        let band_height = (MAX_SAVED_PIXELS / saved_per_row.max(1)).max(1);
        for y0 in area.rows().step_by(band_height) {
            if y0 > area.y0 {
                self.canvas.meter.spend(128 * list.items().len())?;
            }
            let band = Area { y0, y1: y0 + band_height as i32, ..area }.intersect(area);
            let mut groups = groups.iter();
            list.walk(transform, area.rect(), budget, |step| match step {
                Step::Draw(placed) => match Area::around(placed.bounds).intersect(band) {
                    area if area.is_empty() => Ok(()),
                    area => self.item(list, placed, area),
                },
                Step::Enter(placed) => {
                    self.enter(placed, groups.next().map_or(band, |drawn| drawn.intersect(band)))
                }
                Step::Leave(_) => {
                    self.workspace.backdrops.restore(&mut self.canvas);
                    Ok(())
                }
                _ => Ok(()),
            })?;
        }
        Ok(())
    }

    /// What each group draws on, in the order that they begin, and the most that open groups save from one row.
    fn measure_groups(
        &self,
        list: &DisplayList,
        transform: Affine,
        area: Area,
    ) -> Result<(Vec<Area>, usize), Exceeded> {
        let (mut groups, mut open, mut most_saved) = (Vec::new(), Vec::new(), 0);
        list.walk(transform, area.rect(), self.canvas.meter.budget, |step| {
            match step {
                Step::Enter(_) => {
                    open.push((groups.len(), std::mem::take(&mut most_saved)));
                    groups.push(Area::default());
                }
                Step::Leave(placed) => {
                    let (index, by_siblings) = open.pop().unwrap_or_default();
                    groups[index] = Area::around(placed.bounds);
                    most_saved = usize::max(by_siblings, most_saved + groups[index].columns().len());
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok((groups, most_saved))
    }

    fn enter(&mut self, Placed { item, transform, .. }: Placed<'_>, area: Area) -> Result<(), Exceeded> {
        let (Workspace { backdrops, paths, .. }, canvas) = (&mut *self.workspace, &mut self.canvas);
        match item {
            _ if area.is_empty() => backdrops.save(canvas, Area::default(), &mut Everywhere(255)),
            Item::PushOpacity(opacity) => {
                backdrops.save(canvas, area, &mut Everywhere((opacity * 255.0 + 0.5) as u8))
            }
            Item::PushClip { rect, radii } => {
                let outline = Grid::new(transform, self.scale).round_rect(*rect, *radii);
                let mut coverage = cover(&outline, transform, area, paths, canvas)?;
                backdrops.save(canvas, area, coverage.as_dyn())
            }
            Item::PushClipPath(shape) => {
                let areas = (area, canvas.whole());
                let coverage = paths.fill(
                    (shape.path.elements(), shape.fill_rule),
                    transform,
                    areas,
                    &mut canvas.meter,
                )?;
                backdrops.save(canvas, area, coverage)
            }
            _ => backdrops.save(canvas, Area::default(), &mut Everywhere(255)),
        }
    }

    pub(super) fn item(
        &mut self,
        list: &DisplayList,
        Placed { item, transform, .. }: Placed<'_>,
        area: Area,
    ) -> Result<(), Exceeded> {
        let grid = Grid::new(transform, self.scale);
        match *item {
            Item::Fill { rect, radii, color } if color.a > 0 => {
                self.fill_box(&grid.round_rect(rect, radii), None, transform, area, &Ink::solid(color))
            }
            Item::Gradient { rect, radii, ref gradient } => {
                let outline = grid.round_rect(rect, radii);
                let ramp =
                    Ramp::new(&gradient.place(outline.rect.into()), transform, &mut self.canvas.meter)?;
                self.fill_box(&outline, None, transform, area, &Ink::Gradient(ramp))
            }
            Item::Border { rect, radii, width, color } if width > 0.0 && color.a > 0 => {
                let outline = grid.round_rect(rect, radii);
                self.fill_box(
                    &outline,
                    outline.inset(grid.border(width)),
                    transform,
                    area,
                    &Ink::solid(color),
                )
            }
            Item::Shadow { rect, radii, ref shadow } if shadow.color.a > 0 => {
                self.shadow(rect, radii, shadow, transform, area)
            }
            Item::Glyphs(ref run) => self.glyphs(&run.style, list.glyphs(run), transform, area),
            Item::Image { rect, ref image } => {
                let outline = grid.round_rect(rect, Radii::ZERO);
                let pixels = device_size(outline.rect, transform);
                let image = &sharpen_image(image, pixels, self.canvas.meter.budget)?;
                let stretched = transform * image.stretch_over(outline.rect);
                match image.content() {
                    ImageContent::Pixels(levels) => {
                        let ink = Ink::image(levels, stretched, 255);
                        self.fill_box(
                            &outline,
                            None,
                            transform,
                            area,
                            &if image.is_smooth() { ink } else { ink.pixelated() },
                        )
                    }
                    ImageContent::Vector(list) => {
                        let (Workspace { backdrops, paths, .. }, canvas) =
                            (&mut *self.workspace, &mut self.canvas);
                        let mut clip = cover(&outline, transform, area, paths, canvas)?;
                        backdrops.save(canvas, area, clip.as_dyn())?;
                        self.list(list, stretched, area)?;
                        self.workspace.backdrops.restore(&mut self.canvas);
                        Ok(())
                    }
                }
            }
            Item::Shapes { x, y, ref shapes } => {
                let transform = transform.pre_translate(Vec2::new(x.into(), y.into()));
                shapes.iter().try_for_each(|shape| self.shape(shape, transform, area))
            }
            Item::Custom { rect, id } => {
                (self.custom)(
                    &CustomBox { id, rect, transform, clip: area.rect().into() },
                    &mut self.canvas.surface,
                );
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn fill_box(
        &mut self,
        outline: &RoundRect,
        hole: Option<RoundRect>,
        transform: Affine,
        area: Area,
        ink: &Ink<'_>,
    ) -> Result<(), Exceeded> {
        let (Workspace { paths, holes, rows, .. }, canvas) = (&mut *self.workspace, &mut self.canvas);
        let mut shape = cover(outline, transform, area, paths, canvas)?;
        let Some(hole) = hole else { return canvas.fill(area, shape.as_dyn(), ink) };
        let mut hole = cover(&hole, transform, area, holes, canvas)?;
        canvas.fill(area, &mut Without { shape: shape.as_dyn(), hole: hole.as_dyn(), scratch: rows }, ink)
    }

    fn shadow(
        &mut self,
        rect: Rect,
        radii: Radii,
        shadow: &Shadow,
        transform: Affine,
        area: Area,
    ) -> Result<(), Exceeded> {
        let grid = Grid::new(transform, self.scale);
        let (caster, hole, ink) =
            (grid.caster(rect, radii, shadow), grid.round_rect(rect, radii), Ink::solid(shadow.color));
        let hole = (!rect.is_empty()).then_some(hole);
        let deviation = f64::from(shadow.blur.max(0.0)) / 2.0;
        if deviation * transform.spectral_norm() < 0.1 {
            return self.fill_box(&caster, hole, transform, area, &ink);
        }
        let (Workspace { patches, holes, rows, .. }, canvas) = (&mut *self.workspace, &mut self.canvas);
        let mut blurred = patches.blur(&caster, deviation, transform, &mut canvas.meter)?;
        canvas.meter.spend(blurred.extra_cost() * area.pixels())?;
        let Some(hole) = hole else { return canvas.fill(area, &mut blurred, &ink) };
        let mut hole = cover(&hole, transform, area, holes, canvas)?;
        canvas.fill(area, &mut Without { shape: &mut blurred, hole: hole.as_dyn(), scratch: rows }, &ink)
    }

    fn shape(&mut self, shape: &Shape, transform: Affine, area: Area) -> Result<(), Exceeded> {
        let area = Area::around(transform.transform_rect_bbox(shape.bounds().into())).intersect(area);
        if area.is_empty() {
            return Ok(());
        }
        let (paths, canvas) = (&mut self.workspace.paths, &mut self.canvas);
        let areas = (area, canvas.whole());
        if let Some(brush) = &shape.fill {
            let ink = Ink::brush(brush, transform, &mut canvas.meter)?;
            let coverage =
                paths.fill((shape.path.elements(), shape.fill_rule), transform, areas, &mut canvas.meter)?;
            canvas.fill(area, coverage, &ink)?;
        }
        if let Some(brush) = &shape.stroke {
            let ink = Ink::brush(brush, transform, &mut canvas.meter)?;
            let coverage = paths.stroke(shape, transform, areas, &mut canvas.meter)?;
            canvas.fill(area, coverage, &ink)?;
        }
        Ok(())
    }
}

enum BoxCoverage<'a> {
    Upright(Upright),
    Turned(&'a mut PathCoverage),
}

impl BoxCoverage<'_> {
    fn as_dyn(&mut self) -> &mut dyn Coverage {
        match self {
            Self::Upright(coverage) => coverage,
            Self::Turned(coverage) => *coverage,
        }
    }
}

fn cover<'a>(
    outline: &RoundRect,
    transform: Affine,
    area: Area,
    paths: &'a mut PathCoverage,
    canvas: &mut Canvas<'_>,
) -> Result<BoxCoverage<'a>, Exceeded> {
    if let Some(device) = outline.transformed(transform) {
        return Ok(BoxCoverage::Upright(Upright::new(device)));
    }
    let mut path = BezPath::new();
    outline.add_to(&mut path);
    let areas = (area, canvas.whole());
    paths.fill((path.elements(), Fill::NonZero), transform, areas, &mut canvas.meter).map(BoxCoverage::Turned)
}
