//! Walks a list, and keeps track of its clips and groups.

use lanai_scene::kurbo::Affine;
use lanai_scene::{DisplayList, Item, Placed, Step};

use super::Stop;
use super::atlas::Atlas;
use super::boxes::Outline;
use super::quads::{Clip, Quads};
use crate::Painter;
use crate::raster::area::Area;
use crate::raster::blend::premultiply;
use crate::raster::{Meter, PaintCustom};
use crate::view::Grid;

/// The shader applies this many clips to a pixel. A layer takes over from there.
const MAX_CLIPS: usize = 4;

/// One attempt at a frame.
pub(super) struct Builder<'a> {
    pub(super) list: &'a DisplayList,
    pub(super) scale: f32,
    pub(super) whole: Area,
    pub(super) meter: Meter<'a>,
    pub(super) painter: &'a mut Painter,
    pub(super) atlas: &'a mut Atlas,
    pub(super) quads: &'a mut Quads,
    pub(super) custom: PaintCustom<'a>,
    /// Whether the list is known not to cost the CPU painter too much.
    pub(super) is_cost_checked: bool,
}

/// A group that is open.
struct Group {
    outer: Clip,
    /// If it has a layer, its first quad and its opacity.
    layer: Option<(usize, u8)>,
}

impl Builder<'_> {
    pub(super) fn run(mut self) -> Result<(), Stop> {
        let (mut groups, mut outcome) = (Vec::new(), Ok(()));
        self.list.walk(Affine::scale(self.scale.into()), self.whole.rect(), self.meter.budget, |step| {
            if outcome.is_ok() {
                outcome = self.step(step, &mut groups);
            }
            Ok(())
        })?;
        outcome
    }

    fn step(&mut self, step: Step<'_>, groups: &mut Vec<Group>) -> Result<(), Stop> {
        match step {
            Step::Draw(placed) => self.item(placed)?,
            Step::Enter(placed) => groups.push(self.enter(placed)?),
            Step::Leave(_) => {
                if let Some(Group { outer, layer }) = groups.pop() {
                    self.quads.clip = outer;
                    layer.map_or(Ok(()), |(first, alpha)| self.quads.close_layer(first, alpha))?;
                }
            }
            _ => {}
        }
        self.quads.check()
    }

    fn enter(&mut self, Placed { item, transform, bounds, .. }: Placed<'_>) -> Result<Group, Stop> {
        let mut group = Group { outer: self.quads.clip, layer: None };
        let area = Area::around(bounds).intersect(group.outer.area);
        let (area, mut rows) = match item {
            _ if area.is_empty() => (area, None),
            Item::PushOpacity(opacity) => {
                group.layer = Some((self.quads.open_layer()?, (opacity * 255.0 + 0.5) as u8));
                (area, None)
            }
            Item::PushClip { rect, radii } => {
                let outline =
                    Outline::new(&Grid::new(transform, self.scale).round_rect(*rect, *radii), transform)?;
                (outline.touched(area), (!outline.is_whole_pixels()).then(|| outline.rows()))
            }
            Item::PushClipPath(shape) => {
                let (area, [x, y]) = self.clip_mask(shape, transform, area)?;
                (area, Some([[0.0; 4], [x as f32, y as f32, -1.0, 0.0], [0.0; 4], [0.0; 4]]))
            }
            _ => (area, None),
        };
        if let Some(rows) = &mut rows {
            if group.outer.count == MAX_CLIPS {
                group.layer = Some((self.quads.open_layer()?, 255));
            }
            let Clip { first, count, .. } = self.quads.clip;
            rows[1][3] = first as f32;
            (self.quads.clip.first, self.quads.clip.count) = (self.quads.next_row(), count + 1);
            self.quads.write(rows);
        }
        self.quads.clip.area = area;
        Ok(group)
    }

    fn item(&mut self, placed @ Placed { item, transform, bounds, .. }: Placed<'_>) -> Result<(), Stop> {
        let area = Area::around(bounds).intersect(self.quads.clip.area);
        if area.is_empty() {
            return Ok(());
        }
        let grid = Grid::new(transform, self.scale);
        match *item {
            Item::Fill { rect, radii, color } if color.a > 0 => {
                self.quads.solid(&grid.round_rect(rect, radii), None, transform, area, premultiply(color))
            }
            Item::Gradient { rect, radii, ref gradient } => {
                self.meter.budget.charge(gradient.stops.len() as u64 / 16)?;
                self.quads.gradient(&grid.round_rect(rect, radii), gradient, transform, area)
            }
            Item::Border { rect, radii, width, color } if width > 0.0 && color.a > 0 => {
                let outline = grid.round_rect(rect, radii);
                self.quads.solid(
                    &outline,
                    outline.inset(grid.border(width)),
                    transform,
                    area,
                    premultiply(color),
                )
            }
            Item::Shadow { rect, radii, ref shadow } if shadow.color.a > 0 => {
                let hole = (!rect.is_empty()).then(|| grid.round_rect(rect, radii));
                self.quads.shadow(&grid.caster(rect, radii, shadow), hole, shadow, transform, area)
            }
            Item::Glyphs(ref run) => self.glyphs(&run.style, self.list.glyphs(run), transform, area),
            Item::Image { rect, ref image } => self.image(placed, grid.rect(rect), image, area),
            Item::Shapes { x, y, ref shapes } => self.shapes(placed, [x, y], shapes, area),
            Item::Custom { .. } => self.custom(placed, area),
            _ => Ok(()),
        }
    }
}
