//! What a GPU is given for one frame.

use std::fmt;
use std::ops::Range;

/// One frame, as plain data. Colours and textures are 8-bit RGBA, in sRGB and premultiplied, and are blended
/// as they are.
///
/// Each builds on the atlas that those before it filled, so a GPU needs the uploads of them all, in order.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Batches {
    /// The width and height of the picture.
    pub size: [u32; 2],
    /// What the picture is cleared to.
    pub background: [u8; 4],
    /// The width and height of the atlas. When they change, nothing in the old one is needed.
    pub atlas_size: [u32; 2],
    /// The width and height of both layers.
    pub layer_size: [u32; 2],
    /// What to write to the atlas before drawing.
    pub uploads: Vec<Upload>,
    /// The vertex buffer, with one instance for each quad.
    pub quads: Vec<[u32; 8]>,
    /// The storage buffer. It is never empty.
    pub data: Vec<[f32; 4]>,
    /// What to draw, in order. The last draws the picture.
    pub passes: Vec<Pass>,
}

/// New pixels for a part of the atlas.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Upload {
    /// Its left and top edges.
    pub origin: [u32; 2],
    /// Its width and height.
    pub size: [u32; 2],
    /// Row by row.
    pub pixels: Vec<[u8; 4]>,
}

/// Clears a texture, and draws on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pass {
    /// Layer 0 or 1, which is cleared to transparent, or else the picture.
    pub layer: Option<usize>,
    /// The layer to bind as the shader's `layer`.
    pub reads: usize,
    /// Its draw calls.
    pub draws: Vec<Draw>,
}

/// One draw call: a triangle strip of four vertices for each quad.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    /// The instances.
    pub quads: Range<u32>,
    /// The host's texture to bind as the shader's `image`, if these quads read one.
    pub texture: Option<u64>,
}

impl Batches {
    /// The memory that drawing them takes, besides the picture's.
    pub(super) fn bytes(&self) -> usize {
        let texture = |[width, height]: [u32; 2]| 4 * width as usize * height as usize;
        let layers = (self.passes.len() - 1).min(2);
        texture(self.atlas_size)
            + layers * texture(self.layer_size)
            + size_of_val(&self.quads[..])
            + size_of_val(&self.data[..])
    }
}

impl fmt::Debug for Batches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_struct("Batches");
        out.field("size", &self.size).field("uploads", &self.uploads.len());
        out.field("passes", &self.passes).finish_non_exhaustive()
    }
}

impl fmt::Debug for Upload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Upload")
            .field("origin", &self.origin)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
