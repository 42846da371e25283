//! A frame as batches of quads, which any thread can take to any graphics API.
//!
//! A [`Batcher`] makes [`Batches`], and [`SHADER`] draws them. The crate `lanai-wgpu` does that with wgpu, and
//! `docs/gpu.md` says how to with another API.

mod atlas;
mod batches;
mod boxes;
mod builder;
mod pieces;
mod quads;

use lanai_budget::{Budget, Exceeded, Held};
use lanai_scene::DisplayList;

use crate::raster::area::Area;
use crate::raster::blend::premultiply;
use crate::raster::{Meter, PaintCustom};
use crate::{CustomBox, Painter, Surface, View};
use atlas::Atlas;
pub use batches::{Batches, Draw, Pass, Upload};
use builder::Builder;
use quads::{Quad, Quads};

/// The WGSL that draws every quad. Its first lines describe its inputs.
pub const SHADER: &str = include_str!("shader.wgsl");

/// No texture that [`Batches`] ask for has a longer side. Every WebGPU device allows this much.
pub const MAX_SIDE: u32 = 8192;

/// The host chooses the picture's size, so this much memory, and this many pictures' worth, are not the script's.
const FREE_BYTES: usize = 4 << 20;
const FREE_PICTURES: usize = 4;
/// After a frame that did not fit, this many more are painted on the CPU without trying.
const CPU_FRAMES: u8 = 15;

/// Makes the [`Batches`] of one interface. Keep it between frames: it knows what the GPU's atlas holds.
#[derive(Default)]
pub struct Batcher {
    painter: Painter,
    atlas: Atlas,
    quads: Quads,
    /// The last that were made, without their uploads.
    last: Option<Batches>,
    cpu_frames_left: u8,
    held: Option<Held>,
}

/// Why a frame could not be made of quads.
enum Stop {
    Limit(Exceeded),
    /// The atlas has no room for something with a side this long.
    AtlasFull(i32),
    /// It has too many quads, layers or pixels, or numbers too large for a shader.
    Unfit,
}

impl From<Exceeded> for Stop {
    fn from(exceeded: Exceeded) -> Self {
        Self::Limit(exceeded)
    }
}

impl Batcher {
    /// A batcher for a GPU that holds nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The batches that draw all of a list in a picture of `size` device pixels, whatever the view's damage.
    /// There are none if they would draw what the last ones did. `custom` paints custom elements, each on a
    /// transparent surface.
    ///
    /// A picture with a side over [`MAX_SIDE`] is made smaller, for the host to stretch.
    pub fn batch(
        &mut self,
        list: &DisplayList,
        size: [u32; 2],
        view: &View,
        budget: &Budget,
        mut custom: impl FnMut(&CustomBox, &mut Surface<'_>),
    ) -> Result<Option<Batches>, Exceeded> {
        let shrink = (MAX_SIDE as f32 / size[0].max(size[1]) as f32).min(1.0);
        let size = size.map(|side| ((side as f32 * shrink).round() as u32).clamp(1, MAX_SIDE));
        let view = View::new(view.scale * shrink, view.background);
        let made = self.make(list, size, &view, budget, &mut custom);
        let mut batches = made.inspect_err(|_| *self = Self::new())?;
        let uploads = std::mem::take(&mut batches.uploads);
        if uploads.is_empty() && self.last.as_ref() == Some(&batches) {
            return Ok(None);
        }
        self.last = Some(batches.clone());
        Ok(Some(Batches { uploads, ..batches }))
    }

    fn make(
        &mut self,
        list: &DisplayList,
        size: [u32; 2],
        view: &View,
        budget: &Budget,
        custom: PaintCustom<'_>,
    ) -> Result<Batches, Exceeded> {
        let whole = Area::sized(size[0] as i32, size[1] as i32);
        let free_bytes = FREE_BYTES + FREE_PICTURES * 4 * whole.pixels();
        let atlas_bytes = budget.limits().memory.map_or(usize::MAX, |memory| free_bytes / 2 + memory / 4);
        let batches = match self.as_quads(list, (whole, atlas_bytes), view, budget, custom)? {
            Some(batches) => batches,
            None => self.as_pixels(list, size, view, budget, custom)?,
        };
        self.held = None;
        self.held = Some(budget.lease(batches.bytes().saturating_sub(free_bytes))?);
        Ok(batches)
    }

    fn as_quads(
        &mut self,
        list: &DisplayList,
        (whole, atlas_bytes): (Area, usize),
        view: &View,
        budget: &Budget,
        custom: PaintCustom<'_>,
    ) -> Result<Option<Batches>, Exceeded> {
        if self.cpu_frames_left > 0 {
            self.cpu_frames_left -= 1;
            return Ok(None);
        }
        self.atlas.begin_frame(atlas_bytes);
        loop {
            self.quads.begin_frame(whole);
            let builder = Builder {
                list,
                scale: view.scale,
                whole,
                meter: Meter::new(budget),
                painter: &mut self.painter,
                atlas: &mut self.atlas,
                quads: &mut self.quads,
                custom: &mut *custom,
                is_cost_checked: false,
            };
            match builder.run().and_then(|()| self.quads.finish()) {
                Ok(batches) => {
                    self.painter.trim();
                    let (background, uploads) = (premultiply(view.background), self.atlas.take_uploads());
                    return Ok(Some(Batches {
                        background,
                        atlas_size: self.atlas.size(),
                        uploads,
                        ..batches
                    }));
                }
                Err(Stop::Limit(exceeded)) => return Err(exceeded),
                Err(Stop::AtlasFull(side)) if self.atlas.start_again(side) => {}
                Err(_) => {
                    (self.atlas, self.quads, self.cpu_frames_left) =
                        (Atlas::default(), Quads::default(), CPU_FRAMES);
                    return Ok(None);
                }
            }
        }
    }

    /// Paints the whole frame on the CPU, as an atlas that one quad shows.
    fn as_pixels(
        &mut self,
        list: &DisplayList,
        size @ [width, height]: [u32; 2],
        view: &View,
        budget: &Budget,
        custom: PaintCustom<'_>,
    ) -> Result<Batches, Exceeded> {
        let whole = Area::sized(width as i32, height as i32);
        let mut pixels = vec![[0; 4]; whole.pixels()];
        self.painter.paint_with(
            list,
            Surface { width, height, pixels: &mut pixels },
            view,
            budget,
            custom,
        )?;
        Ok(Batches {
            size,
            background: [0; 4],
            atlas_size: size,
            layer_size: [1, 1],
            uploads: vec![Upload { origin: [0, 0], size, pixels }],
            quads: vec![Quad::from_atlas([0, 0], [255; 4]).pack(whole, 0)],
            data: vec![[width as f32, height as f32, 1.0, 1.0]],
            passes: vec![Pass { layer: None, reads: 0, draws: vec![Draw { quads: 0..1, texture: None }] }],
        })
    }
}

impl std::fmt::Debug for Batcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Batcher").field("atlas_size", &self.atlas.size()).finish_non_exhaustive()
    }
}
