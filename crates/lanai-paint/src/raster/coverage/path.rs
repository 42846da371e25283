//! The coverage of any path, from vello's sparse strips.

use lanai_budget::{Budget, Exceeded, Limit};
use lanai_scene::Shape;
use lanai_scene::kurbo::{self, Affine, PathEl, StrokeCtx, StrokeOpts};
use lanai_scene::peniko::Fill;
use vello_common::fearless_simd::Level;
use vello_common::flatten::Line;
use vello_common::strip::{self, Strip};
use vello_common::tile::{Tile, Tiles};

use super::lines::Flattener;
use super::{Alpha, Coverage, Row};
use crate::raster::area::Area;
use crate::raster::meter::Meter;

/// What one path may cost. Rasterising it cannot be stopped, and takes memory in proportion.
const MAX_COST: usize = 1 << 27;
const STRIP_HEIGHT: i32 = Tile::HEIGHT as i32;

pub(in crate::raster) struct PathCoverage {
    level: Level,
    lines: Vec<Line>,
    tiles: Tiles,
    strips: Vec<Strip>,
    /// The alphas of the strips, a column at a time.
    alphas: Vec<u8>,
    stroker: StrokeCtx,
}

impl Default for PathCoverage {
    fn default() -> Self {
        let level = Level::new();
        let (tiles, stroker) = (Tiles::new(level, 1, 1), StrokeCtx::default());
        Self { level, lines: Vec::new(), tiles, strips: Vec::new(), alphas: Vec::new(), stroker }
    }
}

impl PathCoverage {
    /// Becomes the inside of a path, for the rows of `area` in a target that is `whole`.
    pub(in crate::raster) fn fill(
        &mut self,
        (path, rule): (&[PathEl], Fill),
        transform: Affine,
        (area, whole): (Area, Area),
        meter: &mut Meter<'_>,
    ) -> Result<&mut Self, Exceeded> {
        let rows =
            area.y0 / STRIP_HEIGHT * STRIP_HEIGHT..(area.y1 + STRIP_HEIGHT - 1) / STRIP_HEIGHT * STRIP_HEIGHT;
        let mut flattener = Flattener::new(&mut self.lines, whole, rows);
        flattener.add(path, transform, MAX_COST);
        meter.budget.at_most(Limit::Paint, flattener.cost, MAX_COST)?;
        meter.spend(flattener.cost)?;

        let (width, height) = (whole.x1 as u16, whole.y1 as u16);
        self.tiles.reset(width, height);
        self.tiles.make_tiles_analytic_aa(self.level, &self.lines, width, height);
        self.tiles.sort_tiles();
        self.strips.clear();
        self.alphas.clear();
        strip::render(self.level, &self.tiles, &mut self.strips, &mut self.alphas, rule, None, &self.lines);
        Ok(self)
    }

    /// Becomes a shape's stroke. The list's estimate has already bounded its segments and dashes.
    pub(in crate::raster) fn stroke(
        &mut self,
        shape: &Shape,
        transform: Affine,
        areas: (Area, Area),
        meter: &mut Meter<'_>,
    ) -> Result<&mut Self, Exceeded> {
        let mut stroker = std::mem::take(&mut self.stroker);
        let outline = outline_of_stroke(shape, transform, &mut stroker, meter.budget);
        meter.spend(outline.len() * 32)?;
        self.fill((outline, Fill::NonZero), transform, areas, meter)?;
        self.stroker = stroker;
        Ok(self)
    }

    pub(in crate::raster) fn bytes(&self) -> usize {
        self.lines.capacity() * size_of::<Line>()
            + self.alphas.capacity()
            + size_of_val(self.stroker.output().elements())
    }
}

fn outline_of_stroke<'a>(
    shape: &Shape,
    transform: Affine,
    stroker: &'a mut StrokeCtx,
    budget: &Budget,
) -> &'a [PathEl] {
    let (path, style) = (&shape.path, &shape.stroke_style);
    let bounds = kurbo::Rect::from(shape.bounds());
    if !(style.width > 0.0 && bounds.is_finite() && path.is_finite()) {
        return &[];
    }
    // A tolerance that is tiny beside the shape would split each curve thousands of times.
    let extent = bounds.size().max_side().max(bounds.origin().to_vec2().length() * 1e-6);
    let tolerance = (0.05 / transform.spectral_norm()).max(extent * 1e-5);
    let elements = path.iter().take_while(|_| budget.check().is_ok());
    kurbo::stroke_with(elements, style, &StrokeOpts::default(), tolerance, stroker);
    stroker.output().elements()
}

impl Coverage for PathCoverage {
    fn add_spans(&mut self, y: i32, row: &mut Row) {
        let (top, line) = (y - y % STRIP_HEIGHT, (y % STRIP_HEIGHT) as usize);
        let first = self.strips.partition_point(|strip| i32::from(strip.y) < top);
        for [strip, next] in self.strips[first..].array_windows() {
            let start = i32::from(strip.x);
            if i32::from(strip.y) != top || start >= row.columns.end {
                break;
            }
            let end = start + i32::from(strip.width_to(next));
            let columns =
                self.alphas[strip.alpha_idx() as usize..].as_chunks::<{ STRIP_HEIGHT as usize }>().0;
            row.add_each(start..end, |x| columns[(x - start) as usize][line]);
            if next.fill_gap() && next.y == strip.y {
                row.add(end..next.x.into(), Alpha::Flat(255));
            }
        }
    }
}
