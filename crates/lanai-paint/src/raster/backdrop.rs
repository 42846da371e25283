//! Clips and opacity without layers of their own.
//!
//! A group's items draw straight onto the target. What was there is saved first, and mixed back in when the
//! group ends, which comes to the same as blending a layer. Pixels that the group keeps whole are not
//! saved, so a clip with round corners costs only its corners.

use std::ops::Range;

use lanai_budget::Exceeded;
use vello_common::fearless_simd::dispatch;

use super::area::Area;
use super::blend::{self, Pixel};
use super::canvas::Canvas;
use super::coverage::{Alpha, Coverage, Row};

#[derive(Default)]
pub(super) struct Backdrops {
    /// For each open group, the index of its first run.
    groups: Vec<usize>,
    runs: Vec<Run>,
    pixels: Vec<Pixel>,
    alphas: Vec<u8>,
    row: Row,
}

/// Saved pixels, and how much of the group shows over them: one alpha, or one each.
struct Run {
    in_target: Range<usize>,
    alpha: Option<u8>,
}

impl Backdrops {
    pub(super) fn bytes(&self) -> usize {
        self.runs.capacity() * size_of::<Run>()
            + self.pixels.capacity() * size_of::<Pixel>()
            + self.alphas.capacity()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// Begins a group that draws only in `area`, and shows as far as `coverage` says.
    pub(super) fn save(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Area,
        coverage: &mut dyn Coverage,
    ) -> Result<(), Exceeded> {
        self.groups.push(self.runs.len());
        let (steady, runs_before) = (coverage.steady_rows(), self.runs.len());
        for y in area.rows() {
            canvas.meter.budget.check()?;
            if y == area.y0 || y <= steady.start || y >= steady.end {
                self.row.compute(coverage, y, area.columns());
            }
            let start = y as usize * canvas.surface.width as usize;
            let mut x = area.x0;
            for (columns, alpha) in self.row.spans().chain([(area.x1..area.x1, Alpha::Flat(255))]) {
                let gap = std::mem::replace(&mut x, columns.end)..columns.start;
                for (columns, alpha) in [(gap, Alpha::Flat(0)), (columns, alpha)] {
                    let alpha = match alpha {
                        Alpha::Flat(255) => continue,
                        _ if columns.is_empty() => continue,
                        Alpha::Flat(alpha) => Some(alpha),
                        Alpha::Each(alphas) => {
                            self.alphas.extend_from_slice(alphas);
                            None
                        }
                    };
                    let in_target = start + columns.start as usize..start + columns.end as usize;
                    self.pixels.extend_from_slice(&canvas.surface.pixels[in_target.clone()]);
                    self.runs.push(Run { in_target, alpha });
                }
            }
        }
        canvas.meter.spend((self.runs.len() - runs_before) * size_of::<Run>())
    }

    /// Ends the latest group.
    pub(super) fn restore(&mut self, canvas: &mut Canvas<'_>) {
        let first_run = self.groups.pop().unwrap_or_default();
        dispatch!(canvas.level, _ => {
            for Run { in_target, alpha } in self.runs.drain(first_run..).rev() {
                let drawn = &mut canvas.surface.pixels[in_target];
                let kept = self.pixels.len() - drawn.len();
                let saved = &self.pixels[kept..];
                match alpha {
                    Some(0) => drawn.copy_from_slice(saved),
                    Some(alpha) => blend::combine(drawn, saved, |drawn, saved| blend::mix(saved, drawn, alpha)),
                    None => {
                        let alphas = self.alphas.drain(self.alphas.len() - drawn.len()..);
                        for ((drawn, &saved), alpha) in drawn.iter_mut().zip(saved).zip(alphas) {
                            *drawn = blend::mix(saved, *drawn, alpha);
                        }
                    }
                }
                self.pixels.truncate(kept);
            }
        });
    }
}
