//! One setting of a style, small enough to parse into and quick to compare.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::{Align, Fill, Fit, Justify, Length, Position, TextAlign, TextProp, Track};
use crate::{Color, Radii, Shadow};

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

    Columns(Rc<Vec<Track>>),
    Rows(Rc<Vec<Track>>),
    ColSpan(u32),
    RowSpan(u32),

    Position(Position),
    Top(Length),
    Right(Length),
    Bottom(Length),
    Left(Length),

    Bg(Fill),
    /// A width, which takes space.
    Border(f32),
    /// By default, the colour of the text.
    BorderColor(Color),
    Rounded(f32),
    /// A radius for each corner.
    Corners(Rc<Radii>),
    Shadow(Rc<Shadow>),
    Opacity(f32),
    /// As `overflow: clip`, so it leaves layout alone.
    Clip(bool),
    TranslateX(f32),
    TranslateY(f32),
    Scale(f32),
    /// Degrees clockwise.
    Rotate(f32),
    Fit(Fit),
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

/// A number of a box's look, which animations [turn](crate::Scene::turn) in every frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "named as their props are")]
pub enum Dial {
    Opacity,
    TranslateX,
    TranslateY,
    Scale,
    Rotate,
}

impl Prop {
    /// The dial that it sets, if any, and its value.
    #[inline(always)]
    pub fn dial(&mut self) -> Option<(Dial, &mut f32)> {
        match self {
            Self::Opacity(value) => Some((Dial::Opacity, value)),
            Self::TranslateX(value) => Some((Dial::TranslateX, value)),
            Self::TranslateY(value) => Some((Dial::TranslateY, value)),
            Self::Scale(value) => Some((Dial::Scale, value)),
            Self::Rotate(value) => Some((Dial::Rotate, value)),
            _ => None,
        }
    }

    /// The value boiled down to one word. Equal props give equal words.
    #[inline]
    fn digest(&self) -> u64 {
        use Prop::*;
        match self {
            W(v) | H(v) | MinW(v) | MinH(v) | MaxW(v) | MaxH(v) | Basis(v) | P(v) | Px(v) | Py(v) | Pt(v)
            | Pr(v) | Pb(v) | Pl(v) | M(v) | Mx(v) | My(v) | Mt(v) | Mr(v) | Mb(v) | Ml(v) | Gap(v)
            | GapX(v) | GapY(v) | Top(v) | Right(v) | Bottom(v) | Left(v) => match *v {
                Length::Auto => 1,
                Length::Px(number) | Length::Percent(number) => bits(number),
            },
            Grow(v) | Shrink(v) | Aspect(v) | Border(v) | Rounded(v) | Opacity(v) | TranslateX(v)
            | TranslateY(v) | Scale(v) | Rotate(v) | TextSize(v) | LineHeight(v) => bits(*v),
            Wrap(v) | Clip(v) | Pointer(v) | Italic(v) | Underline(v) | Strike(v) => u64::from(*v),
            ColSpan(v) | RowSpan(v) | MaxLines(v) => u64::from(*v),
            Bg(Fill::Color(v)) | BorderColor(v) | Color(v) => u32::from_le_bytes([v.r, v.g, v.b, v.a]).into(),
            Align(v) | AlignSelf(v) => *v as u64,
            Justify(v) => *v as u64,
            Position(v) => *v as u64,
            Fit(v) => *v as u64,
            TextAlign(v) => *v as u64,
            Weight(v) => u64::from(*v),
            Columns(tracks) | Rows(tracks) => digest_tracks(tracks),
            Bg(Fill::Gradient(v)) => digest_shared(v),
            Corners(v) => digest_shared(v),
            Shadow(v) => digest_shared(v),
            Font(v) => digest_shared(v),
            Text(v) => digest_shared(v),
        }
    }

    /// The bytes that the prop and a style made from it keep on the heap.
    pub fn heap_bytes(&self) -> usize {
        const RC: usize = 2 * size_of::<usize>();
        match self {
            Self::Columns(tracks) | Self::Rows(tracks) => {
                RC + size_of_val(&**tracks) + size_of_val(&tracks[..])
            }
            Self::Bg(Fill::Gradient(it)) => RC + size_of_val(&**it) + size_of_val(&*it.stops),
            Self::Corners(_) => RC + size_of::<Radii>(),
            Self::Shadow(_) => RC + size_of::<Shadow>(),
            Self::Font(name) => 2 * (RC + name.len()) + size_of::<String>(),
            Self::Text(prop) => RC + size_of::<TextProp>() + prop.heap_bytes(),
            _ => 0,
        }
    }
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
