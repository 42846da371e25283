//! Lays ink on the target through a coverage.

use lanai_budget::Exceeded;
use lanai_scene::Color;
use vello_common::fearless_simd::{Level, dispatch};

use super::area::Area;
use super::blend::{self, Pixel};
use super::coverage::{Alpha, Coverage, Row};
use super::ink::Ink;
use super::meter::Meter;
use crate::Surface;

pub(super) struct Canvas<'a> {
    pub(super) surface: Surface<'a>,
    pub(super) meter: Meter<'a>,
    pub(super) level: Level,
    row: Row,
    shaded: Vec<Pixel>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(surface: Surface<'a>, meter: Meter<'a>) -> Self {
        Self { surface, meter, level: Level::new(), row: Row::default(), shaded: Vec::new() }
    }

    pub(super) fn whole(&self) -> Area {
        Area::sized(self.surface.width as i32, self.surface.height as i32)
    }

    pub(super) fn clear(&mut self, area: Area, color: Color) {
        let color = blend::premultiply(color);
        for y in area.rows() {
            self.surface.row(y as u32)[area.x0 as usize..area.x1 as usize].fill(color);
        }
    }

    pub(super) fn fill(
        &mut self,
        area: Area,
        coverage: &mut dyn Coverage,
        ink: &Ink<'_>,
    ) -> Result<(), Exceeded> {
        dispatch!(self.level, _ => self.fill_rows(area, coverage, ink))
    }

    #[inline(always)]
    fn fill_rows(&mut self, area: Area, coverage: &mut dyn Coverage, ink: &Ink<'_>) -> Result<(), Exceeded> {
        let steady = coverage.steady_rows();
        for y in area.rows() {
            self.meter.budget.check()?;
            if y == area.y0 || y <= steady.start || y >= steady.end {
                self.row.compute(coverage, y, area.columns());
            }
            let line = self.surface.row(y as u32);
            let color = ink.color_of_row(y);
            for (columns, alpha) in self.row.spans() {
                let pixels = &mut line[columns.start as usize..columns.end as usize];
                match (color, alpha) {
                    (Some(color), Alpha::Flat(alpha)) => blend::fill(pixels, blend::scale(color, alpha)),
                    (Some(color), Alpha::Each(alphas)) => blend::fill_through(pixels, color, alphas),
                    (None, _) => {
                        if self.shaded.len() < pixels.len() {
                            self.shaded.resize(pixels.len(), Pixel::default());
                        }
                        let shaded = &mut self.shaded[..pixels.len()];
                        ink.shade(columns.start, y, shaded);
                        match alpha {
                            Alpha::Flat(255) => {}
                            Alpha::Flat(alpha) => {
                                shaded.iter_mut().for_each(|it| *it = blend::scale(*it, alpha))
                            }
                            Alpha::Each(alphas) => blend::combine(shaded, alphas, blend::scale),
                        }
                        blend::combine(pixels, shaded, |below, above| blend::over(above, below));
                    }
                }
            }
        }
        Ok(())
    }

    /// Lays a colour through a mask that lies at `place`, within `area`.
    pub(super) fn stamp(&mut self, area: Area, place: Area, mask: &[u8], color: Pixel) {
        let shown = place.intersect(area);
        if shown.is_empty() {
            return;
        }
        let (skipped, stride) = ((shown.x0 - place.x0) as usize, place.columns().len());
        let mask = &mask[(shown.y0 - place.y0) as usize * stride..];
        dispatch!(self.level, _ => {
            for (index, y) in shown.rows().enumerate() {
                let pixels = &mut self.surface.row(y as u32)[shown.x0 as usize..shown.x1 as usize];
                blend::fill_through(pixels, color, &mask[index * stride + skipped..]);
            }
        });
    }
}
