//! What a picture is drawn into.

use wgpu::TextureFormat;

/// What the numbers mean that a shader writes to a texture, or reads from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    /// They are sRGB, as in a PNG file.
    Srgb,
    /// They are linear light.
    Linear,
}

impl Encoding {
    /// The usual one for a format: linear if it has floats or converts to and from sRGB itself.
    pub fn of(format: TextureFormat) -> Self {
        use TextureFormat::{Rg11b10Ufloat, Rgb9e5Ufloat, Rgba16Float, Rgba32Float};
        let has_floats = matches!(format, Rg11b10Ufloat | Rgb9e5Ufloat | Rgba16Float | Rgba32Float);
        if has_floats || format.is_srgb() { Self::Linear } else { Self::Srgb }
    }
}

/// The attachments of a host's pass. Start from [`Target::new`] and change fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Target {
    /// The format of its one colour attachment.
    pub format: TextureFormat,
    /// What to write to it.
    pub encoding: Encoding,
    /// Samples in each pixel.
    pub samples: u32,
    /// The format of its depth or stencil attachment, which is neither tested nor written.
    pub depth: Option<TextureFormat>,
    /// Whether [`draw_to`](crate::Canvas::draw_to) writes straight alpha rather than premultiplied.
    pub straight_alpha: bool,
}

impl Target {
    /// One sample, no depth, premultiplied alpha, and the format's [usual encoding](Encoding::of).
    pub fn new(format: TextureFormat) -> Self {
        Self { format, encoding: Encoding::of(format), samples: 1, depth: None, straight_alpha: false }
    }
}
