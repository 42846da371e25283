//! Colours, and reading them from CSS.

use std::fmt;

use peniko::color::{AlphaColor, Srgb, parse_color};

/// No CSS colour needs more, and the bound keeps parsing cheap whatever the string.
const MAX_SOURCE_BYTES: usize = 256;

/// An sRGB colour with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(4))]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 255 is opaque.
    pub a: u8,
}

impl Color {
    /// Draws nothing.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// In a style, stands for the colour of the text. No display list holds it.
    #[doc(hidden)]
    pub const CURRENT: Self = Self::rgba(0x01, 0xfe, 0x83, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Reads any CSS colour.
    #[inline]
    pub fn parse(source: &str) -> Option<Self> {
        Self::parse_bytes(source.as_bytes())
    }

    /// Like [`parse`](Self::parse), for text that is not known to be UTF-8.
    #[inline]
    pub fn parse_bytes(source: &[u8]) -> Option<Self> {
        match *source {
            [b'#', r1, r0, g1, g0, b1, b0] => {
                let [r, g, b] = [hex_pair(r1, r0), hex_pair(g1, g0), hex_pair(b1, b0)];
                if r | g | b > 255 {
                    return Self::parse_css(source);
                }
                Some(Self::rgb(r as u8, g as u8, b as u8))
            }
            _ => Self::parse_css(source),
        }
    }

    fn parse_css(source: &[u8]) -> Option<Self> {
        if source.len() > MAX_SOURCE_BYTES {
            return None;
        }
        let color = parse_color(str::from_utf8(source).ok()?).ok()?;
        Some(color.to_alpha_color::<Srgb>().into())
    }

    /// `current`, if this stands for it.
    #[doc(hidden)]
    #[inline]
    pub fn or_current(self, current: Self) -> Self {
        if self == Self::CURRENT { current } else { self }
    }

    /// Each channel multiplied by that of `tint`.
    pub(crate) fn tinted(self, tint: Self) -> Self {
        Self::rgba(
            multiply(self.r, tint.r),
            multiply(self.g, tint.g),
            multiply(self.b, tint.b),
            multiply(self.a, tint.a),
        )
    }

    /// This colour with its alpha multiplied by `opacity`, which is clamped to `0..=1`.
    #[inline]
    pub fn faded(self, opacity: f32) -> Self {
        Self { a: (f32::from(self.a) * opacity.clamp(0.0, 1.0) + 0.5) as u8, ..self }
    }
}

/// The product of two channels, in which 255 is one.
#[inline]
pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

/// The value of two hex digits, or more than 255 if either is not one.
#[inline]
fn hex_pair(high: u8, low: u8) -> u16 {
    const DIGITS: [u16; 256] = {
        let mut digits = [256; 256];
        let mut byte = 0;
        while byte < 256 {
            if let Some(digit) = (byte as u8 as char).to_digit(16) {
                digits[byte] = digit as u16;
            }
            byte += 1;
        }
        digits
    };
    DIGITS[usize::from(high)] << 4 | DIGITS[usize::from(low)]
}

impl From<AlphaColor<Srgb>> for Color {
    fn from(color: AlphaColor<Srgb>) -> Self {
        let color = color.to_rgba8();
        Self::rgba(color.r, color.g, color.b, color.a)
    }
}

impl From<Color> for AlphaColor<Srgb> {
    fn from(color: Color) -> Self {
        Self::from_rgba8(color.r, color.g, color.b, color.a)
    }
}

/// Writes `#rrggbb`, or `#rrggbbaa` if the colour is not opaque.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a < 255 { write!(f, "{:02x}", self.a) } else { Ok(()) }
    }
}
