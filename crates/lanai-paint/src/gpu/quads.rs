//! Collects quads into passes, within bounds on their number, their pixels and their layers.
//!
//! All the groups at one depth are packed side by side in one layer, and drawn in one pass, the deepest first.
//! A pass reads only the one before it, so two layers take turns.

use super::{Batches, Draw, MAX_SIDE, Pass, Stop};
use crate::raster::area::Area;

const MAX_QUADS: usize = 1 << 18;
const MAX_DATA: usize = 1 << 19;
const MAX_DRAWS: usize = 1 << 10;
const MAX_DEPTH: usize = 16;
/// The plain pixels that any frame may shade, and how many times over it may cover its picture besides.
const BASE_PIXELS: usize = 1 << 24;
const OVERDRAW: usize = 64;
/// How many pictures a layer may be as large as.
const LAYER_PICTURES: i32 = 4;
/// A layer's sides are multiples of this, so that it is seldom made anew.
const LAYER_STEP: u32 = 256;

/// What a quad is coloured with, and what shapes it. These are the shader's constants of the same names.
pub(super) mod kind {
    pub(in crate::gpu) const COLOR: u32 = 0;
    pub(super) const ATLAS: u32 = 1;
    pub(super) const LAYER: u32 = 2;
    pub(in crate::gpu) const LINEAR: u32 = 3;
    pub(in crate::gpu) const RADIAL: u32 = 4;
    pub(in crate::gpu) const SMOOTH: u32 = 5;
    pub(in crate::gpu) const NEAREST: u32 = 6;
    pub(in crate::gpu) const HOST_SMOOTH: u32 = 7;
    pub(in crate::gpu) const HOST_NEAREST: u32 = 8;
    pub(in crate::gpu) const SHAPED: u32 = 16;
    pub(in crate::gpu) const BLURRED: u32 = 32;
    pub(in crate::gpu) const HOLED: u32 = 64;
    pub(super) const ON_LAYER: u32 = 128;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Quad {
    pub(super) kind: u32,
    pub(super) color: [u8; 4],
    /// From the device's pixels to those of the atlas or the layer.
    pub(super) source: [i32; 2],
    /// Where its rows start in the data.
    pub(super) data: u32,
}

impl Quad {
    pub(super) fn from_atlas(source: [i32; 2], color: [u8; 4]) -> Self {
        Self { kind: kind::ATLAS, color, source, data: 0 }
    }

    #[inline(always)]
    pub(super) fn pack(self, area: Area, clip: u32) -> [u32; 8] {
        let (from, to, color) =
            (pair([area.x0, area.y0]), pair([area.x1, area.y1]), u32::from_le_bytes(self.color));
        [from, to, 0, pair(self.source), self.kind, color, self.data, clip]
    }
}

#[inline(always)]
fn pair([x, y]: [i32; 2]) -> u32 {
    u32::from(x as u16) | (y as u32) << 16
}

/// What cuts the quads that are being added.
#[derive(Clone, Copy, Default)]
pub(super) struct Clip {
    pub(super) area: Area,
    /// Where the innermost of the clips that the shader applies is in the data, or 0, and how many there are.
    pub(super) first: u32,
    pub(super) count: usize,
}

/// The quads of all the groups at one depth.
#[derive(Default)]
struct Level {
    quads: Vec<[u32; 8]>,
    /// The quads that read a texture of the host's.
    textures: Vec<(u32, u64)>,
    /// The part of the layer's last row of groups that is taken.
    shelf: Area,
}

#[derive(Default)]
pub(super) struct Quads {
    pub(super) clip: Clip,
    whole: Area,
    /// The innermost open level, those that it is in, and those that are deeper, the deepest first.
    level: Level,
    outer: Vec<Level>,
    inner: Vec<Level>,
    data: Vec<[f32; 4]>,
    count: usize,
    pixels: usize,
    packed: Area,
    layer_size: [u32; 2],
}

impl Quads {
    pub(super) fn begin_frame(&mut self, whole: Area) {
        let mut data = Vec::with_capacity(self.data.len());
        data.push([0.0; 4]);
        let level = Level { quads: Vec::with_capacity(self.count), ..Level::default() };
        let layer_size = if whole == self.whole { self.layer_size } else { [0; 2] };
        let clip = Clip { area: whole, ..Clip::default() };
        *self = Self { clip, whole, level, data, layer_size, ..Self::default() };
    }

    /// Where the next rows will be.
    pub(super) fn next_row(&self) -> u32 {
        self.data.len() as u32
    }

    pub(super) fn write(&mut self, rows: &[[f32; 4]]) {
        self.data.extend_from_slice(rows);
    }

    /// Adds a quad over an area that is within the clip's.
    #[inline(always)]
    pub(super) fn push(&mut self, area: Area, quad: Quad) {
        if !area.is_empty() {
            let weight = match quad.kind {
                kind::COLOR | kind::ATLAS | kind::LAYER => 1,
                other if other & kind::BLURRED != 0 => 8,
                _ => 2,
            };
            let pixels = ((area.x1 - area.x0) * (area.y1 - area.y0)) as usize;
            self.pixels = self.pixels.saturating_add(pixels * (weight + self.clip.count));
            self.count += 1;
            self.level.quads.push(quad.pack(area, self.clip.first));
        }
    }

    /// Says that the next quad reads a texture of the host's.
    pub(super) fn bind(&mut self, texture: u64) {
        self.level.textures.push((self.level.quads.len() as u32, texture));
    }

    #[inline]
    pub(super) fn check(&self) -> Result<(), Stop> {
        let fits = self.count <= MAX_QUADS
            && self.data.len() <= MAX_DATA
            && self.pixels <= BASE_PIXELS + OVERDRAW * self.whole.pixels();
        if fits { Ok(()) } else { Err(Stop::Unfit) }
    }

    /// Begins a group, and gives its first quad. The clips around it apply to it as a whole.
    pub(super) fn open_layer(&mut self) -> Result<usize, Stop> {
        if self.outer.len() == MAX_DEPTH {
            return Err(Stop::Unfit);
        }
        self.outer.push(std::mem::replace(&mut self.level, self.inner.pop().unwrap_or_default()));
        (self.clip.first, self.clip.count) = (0, 0);
        Ok(self.level.quads.len())
    }

    /// Finds a place in the layer for the group that began at `first`, and draws it from there.
    pub(super) fn close_layer(&mut self, first: usize, alpha: u8) -> Result<(), Stop> {
        let area_of = |&[from, to, ..]: &[u32; 8]| {
            let [x0, y0, x1, y1] = [from & 0xffff, from >> 16, to & 0xffff, to >> 16].map(|it| it as i32);
            Area { x0, y0, x1, y1 }
        };
        let Level { quads, shelf, .. } = &mut self.level;
        let drawn = quads[first..].iter().map(area_of).fold(Area::default(), Area::union);
        let (width, height) = (drawn.x1 - drawn.x0, drawn.y1 - drawn.y0);
        let room = self.whole.union(Area::sized(512, 512));
        if shelf.x1 + width > room.x1 {
            (shelf.x1, shelf.y0) = (0, shelf.y1);
        }
        let shift = [shelf.x1 - drawn.x0, shelf.y0 - drawn.y0];
        (shelf.x1, shelf.y1) = (shelf.x1 + width, shelf.y1.max(shelf.y0 + height));
        if shelf.y1 > (LAYER_PICTURES * room.y1).min(MAX_SIDE as i32) {
            return Err(Stop::Unfit);
        }
        self.packed = self.packed.union(Area::sized(shelf.x1, shelf.y1));
        for quad in &mut quads[first..] {
            (quad[2], quad[4]) = (pair(shift), quad[4] | kind::ON_LAYER);
        }
        self.inner.push(std::mem::replace(&mut self.level, self.outer.pop().unwrap_or_default()));
        self.push(drawn, Quad { kind: kind::LAYER, color: [alpha; 4], source: shift, data: 0 });
        Ok(())
    }

    /// The frame, but for its background and its atlas.
    pub(super) fn finish(&mut self) -> Result<Batches, Stop> {
        self.inner.retain(|level| !level.quads.is_empty());
        let needed = [self.packed.x1, self.packed.y1].map(|side| (side as u32).next_multiple_of(LAYER_STEP));
        self.layer_size = if self.inner.is_empty() {
            [1; 2]
        } else {
            [0, 1].map(|axis| needed[axis].max(self.layer_size[axis]))
        };
        let (size, layer_size) = ([self.whole.x1 as u32, self.whole.y1 as u32], self.layer_size);
        self.pixels = self.pixels.saturating_add(self.inner.len() * (layer_size[0] * layer_size[1]) as usize);
        self.check()?;
        self.data[0] = [size[0], size[1], layer_size[0], layer_size[1]].map(|side| side as f32);

        let (mut quads, mut passes) = (Vec::with_capacity(self.count), Vec::new());
        for (level, depth) in self.inner.iter().chain([&self.level]).zip((0..=self.inner.len()).rev()) {
            let (layer, draws) = (depth.checked_sub(1).map(|it| it % 2), level.draws(quads.len() as u32));
            passes.push(Pass { layer, reads: depth % 2, draws });
            quads.extend_from_slice(&level.quads);
        }
        if passes.iter().map(|pass| pass.draws.len()).sum::<usize>() > MAX_DRAWS {
            return Err(Stop::Unfit);
        }
        let (data, (background, atlas_size, uploads)) = (self.data.clone(), Default::default());
        Ok(Batches { size, background, atlas_size, layer_size, uploads, quads, data, passes })
    }
}

impl Level {
    /// A new draw call begins only where another of the host's textures is needed.
    fn draws(&self, first: u32) -> Vec<Draw> {
        let end = first + self.quads.len() as u32;
        let mut draws = Vec::new();
        let mut draw =
            Draw { quads: first..end, texture: self.textures.first().map(|&(_, texture)| texture) };
        for &(index, texture) in &self.textures {
            if draw.texture != Some(texture) {
                draw.quads.end = first + index;
                draws.push(std::mem::replace(
                    &mut draw,
                    Draw { quads: first + index..end, texture: Some(texture) },
                ));
            }
        }
        draws.extend((first < end).then_some(draw));
        draws
    }
}
