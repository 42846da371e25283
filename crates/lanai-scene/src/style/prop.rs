//! One setting of a style, small enough to parse into and quick to compare.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::look::Extras;
use super::{
    Align, BoxShadow, Fill, Fit, ImageFill, Justify, LayoutStyle, Length, Position, TextAlign, TextProp,
    Track,
};
use crate::{Color, Radii, Rect, Shadow};

/// One prop and its value, with the meaning that CSS gives it.
///
/// In a list, a later prop is laid over an earlier one, and a shorthand sets all its sides. Numbers are
/// logical pixels; those too large to lay out are clamped.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "named as scripts name them; only the surprising ones are explained")]
pub enum Prop {
    W(Length),
    H(Length),
    MinW(Length),
    MinH(Length),
    MaxW(Length),
    MaxH(Length),
    Basis(Length),

    P(Length),
    Px(Length),
    Py(Length),
    Pt(Length),
    Pr(Length),
    Pb(Length),
    Pl(Length),
    M(Length),
    Mx(Length),
    My(Length),
    Mt(Length),
    Mr(Length),
    Mb(Length),
    Ml(Length),
    Gap(Length),
    GapX(Length),
    GapY(Length),

    Grow(f32),
    Shrink(f32),
    Wrap(bool),
    /// Width over height. Zero means none.
    Aspect(f32),
    Align(Align),
    AlignSelf(Align),
    Justify(Justify),
    /// `None` stretches the lines, as by default.
    AlignContent(Option<Justify>),
    JustifySelf(Align),

    Columns(Rc<Vec<Track>>),
    Rows(Rc<Vec<Track>>),
    ColSpan(u32),
    RowSpan(u32),
    /// From 1. Zero leaves it to the grid.
    ColStart(u32),
    RowStart(u32),

    Position(Position),
    Top(Length),
    Right(Length),
    Bottom(Length),
    Left(Length),
    /// Keeps the box `top` below the top of its scroll, for as long as its host has room.
    Sticky(bool),
    /// No box, for the node or anything in it.
    Hidden(bool),
    /// Multiplies every length of the box and of all in it, overlays too.
    Zoom(f32),

    /// The point of the viewport that an overlay sits beside, instead of its parent.
    At([f32; 2]),
    /// Where an overlay sits along its side.
    Anchor(Align),
    /// How far an overlay is from what it sits beside.
    Offset(f32),

    Bg(Fill),
    /// A width, which takes space.
    Border(f32),
    BorderTop(f32),
    BorderRight(f32),
    BorderBottom(f32),
    BorderLeft(f32),
    /// By default, the colour of the text.
    BorderColor(Color),
    Rounded(f32),
    /// A radius for each corner.
    Corners(Rc<Radii>),
    Shadow(Rc<Shadow>),
    /// From front to back.
    Shadows(Rc<Vec<BoxShadow>>),
    /// Among siblings, a box with more is in front.
    Z(f32),
    Opacity(f32),
    /// As `overflow: clip`, so it leaves layout alone.
    Clip(bool),
    TranslateX(f32),
    TranslateY(f32),
    Scale(f32),
    /// Degrees clockwise.
    Rotate(f32),
    /// The point that the box is scaled and rotated about.
    Origin(Rc<[Length; 2]>),
    Fit(Fit),
    /// This and the next three are as in [`ImageStyle`](super::ImageStyle).
    Source(Rc<Rect>),
    Slice(Rc<[f32; 4]>),
    Tint(Color),
    Smooth(bool),
    /// False lets the pointer through the whole subtree.
    Pointer(bool),

    Color(Color),
    TextSize(f32),
    /// A CSS list of families.
    Font(Rc<String>),
    Weight(u16),
    Italic(bool),
    Underline(bool),
    Strike(bool),
    /// A multiple of the text's size.
    LineHeight(f32),
    TextAlign(TextAlign),
    /// Zero means no limit.
    MaxLines(u32),
    /// Any other inherited prop.
    Text(Rc<TextProp>),
}

impl Prop {
    /// Gives a transform or an opacity another number. Says whether it is one.
    #[inline(always)]
    pub fn set_number(&mut self, number: f32) -> bool {
        use Prop::*;
        let (TranslateX(own) | TranslateY(own) | Scale(own) | Rotate(own) | Opacity(own)) = self else {
            return false;
        };
        *own = number;
        true
    }

    /// The value boiled down to one word. Equal props give equal words.
    #[inline]
    fn digest(&self) -> u64 {
        use Prop::*;
        match self {
            W(v) | H(v) | MinW(v) | MinH(v) | MaxW(v) | MaxH(v) | Basis(v) | P(v) | Px(v) | Py(v) | Pt(v)
            | Pr(v) | Pb(v) | Pl(v) | M(v) | Mx(v) | My(v) | Mt(v) | Mr(v) | Mb(v) | Ml(v) | Gap(v)
            | GapX(v) | GapY(v) | Top(v) | Right(v) | Bottom(v) | Left(v) => length_bits(*v),
            Grow(v) | Shrink(v) | Aspect(v) | Border(v) | Rounded(v) | Opacity(v) | TranslateX(v)
            | TranslateY(v) | BorderTop(v) | BorderRight(v) | BorderBottom(v) | BorderLeft(v) | Zoom(v)
            | Offset(v) | Z(v) | Scale(v) | Rotate(v) | TextSize(v) | LineHeight(v) => bits(*v),
            Sticky(v) | Hidden(v) | Smooth(v) | Wrap(v) | Clip(v) | Pointer(v) | Italic(v) | Underline(v)
            | Strike(v) => u64::from(*v),
            ColStart(v) | RowStart(v) | ColSpan(v) | RowSpan(v) | MaxLines(v) => u64::from(*v),
            Bg(Fill::Color(v)) | BorderColor(v) | Tint(v) | Color(v) => {
                u32::from_le_bytes([v.r, v.g, v.b, v.a]).into()
            }
            Align(v) | AlignSelf(v) | JustifySelf(v) | Anchor(v) => *v as u64,
            AlignContent(v) => v.map_or(0, |v| v as u64 + 1),
            At([x, y]) => bits(*x) << 32 | bits(*y),
            Justify(v) => *v as u64,
            Position(v) => *v as u64,
            Fit(v) => *v as u64,
            TextAlign(v) => *v as u64,
            Weight(v) => u64::from(*v),
            Columns(tracks) | Rows(tracks) => digest_tracks(tracks),
            Bg(Fill::Gradient(v)) => digest_shared(v),
            Bg(Fill::Conic(v)) => digest_shared(v),
            Bg(Fill::Image(v)) => digest_image(v),
            Shadows(v) => digest_shared(v),
            Origin(v) => digest_shared(&v.map(length_bits)),
            Source(v) => digest_shared(&rect_bits(v)),
            Slice(v) => digest_shared(&v.map(bits)),
            Corners(v) => digest_shared(v),
            Shadow(v) => digest_shared(v),
            Font(v) => digest_shared(v),
            Text(v) => digest_shared(v),
        }
    }

    /// The bytes that the prop and a style made from it keep on the heap.
    pub fn heap_bytes(&self) -> usize {
        const EXTRAS: usize = 4 * RC + size_of::<Extras>() + size_of::<Vec<BoxShadow>>();
        match self {
            Self::Columns(tracks) | Self::Rows(tracks) => tracks_bytes(tracks),
            Self::Bg(Fill::Gradient(it)) => RC + size_of_val(&**it) + size_of_val(&*it.stops),
            Self::Corners(_) => RC + size_of::<Radii>(),
            Self::Bg(Fill::Conic(it)) => 2 * RC + size_of_val(&**it) + size_of_val(&*it.stops),
            Self::Bg(Fill::Image(it)) => RC + size_of_val(&**it),
            Self::Shadow(_) => EXTRAS + RC + 2 * size_of::<BoxShadow>(),
            Self::Shadows(it) => EXTRAS + size_of_val(&it[..]),
            Self::Z(_) | Self::Origin(_) | Self::Slice(_) | Self::Tint(_) | Self::Smooth(_) => EXTRAS,
            Self::At(_) | Self::Anchor(_) | Self::Offset(_) | Self::Source(_) | Self::Zoom(_) => {
                LayoutStyle::RARE_BYTES
            }
            Self::Font(name) => 2 * (RC + name.len()) + size_of::<String>(),
            Self::Text(prop) => RC + size_of::<TextProp>() + prop.heap_bytes(),
            _ => 0,
        }
    }
}

const RC: usize = 2 * size_of::<usize>();

fn tracks_bytes(tracks: &[Track]) -> usize {
    let parts = tracks.iter().map(Track::parts).filter(|parts| !parts.is_empty());
    RC + size_of::<Vec<Track>>() + size_of_val(tracks) + parts.map(tracks_bytes).sum::<usize>()
}

#[inline]
fn length_bits(length: Length) -> u64 {
    match length {
        Length::Auto => 1,
        Length::Px(number) | Length::Percent(number) => bits(number),
    }
}

fn rect_bits(rect: &Rect) -> [u64; 4] {
    [rect.x, rect.y, rect.w, rect.h].map(bits)
}

#[inline(never)]
fn digest_image(ImageFill { image, style }: &ImageFill) -> u64 {
    digest_shared(&(image.id(), style.source.as_ref().map(rect_bits), style.slice.map(bits), style.tint))
}

/// Without the sign, since the two zeros are equal.
#[inline]
fn bits(number: f32) -> u64 {
    number.abs().to_bits().into()
}

#[inline(never)]
fn digest_shared(value: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

#[inline(never)]
fn digest_tracks(tracks: &[Track]) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    for track in tracks {
        std::mem::discriminant(track).hash(&mut hasher);
        if let Track::Px(number) | Track::Percent(number) | Track::Fr(number) = *track {
            hasher.write_u64(bits(number));
        } else if !track.parts().is_empty() {
            hasher.write_u64(digest_tracks(track.parts()));
        }
    }
    hasher.finish()
}

/// Holds for every prop without a NaN in it.
impl Eq for Prop {}

impl Hash for Prop {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        state.write_u64(self.digest());
    }
}
