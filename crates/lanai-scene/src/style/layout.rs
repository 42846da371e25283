//! The part of a style that layout reads.

use std::rc::Rc;

use super::units::{length_within, round_down};
use super::{Align, Justify, Length, MAX_FACTOR, MAX_LENGTH, Position, Prop, Track, within};

/// Enough for one box to take all of an overflow, to within rounding.
const MAX_SHRINK: f32 = 1e10;

const ALL: &[usize] = &[0, 1, 2, 3];
const ACROSS: &[usize] = &[0, 2];
const DOWN: &[usize] = &[1, 3];

/// Pairs are indexed by axis (x, y), and fours by side (left, top, right, bottom).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LayoutStyle {
    pub size: [Length; 2],
    pub min: [Length; 2],
    pub max: [Length; 2],
    /// Whether any of those three is set.
    pub is_sized: bool,
    pub basis: Length,
    pub padding: Sides,
    pub margin: Sides,
    pub auto_margin: [bool; 4],
    pub inset: [Length; 4],
    has_inset: bool,
    pub gap: [Length; 2],
    pub border: f32,
    pub grow: f32,
    pub shrink: f32,
    /// Zero if there is none.
    pub aspect: f32,
    pub wrap: bool,
    /// It moves nothing, but a scroll does not reach for what is clipped.
    pub clip: bool,
    pub position: Position,
    pub align: Option<Align>,
    pub align_self: Option<Align>,
    pub justify: Option<Justify>,
    pub tracks: [Option<Rc<Vec<Track>>>; 2],
    pub span: [u32; 2],
    pub max_lines: u32,
}

impl Default for LayoutStyle {
    fn default() -> Self {
        Self {
            size: Default::default(),
            min: Default::default(),
            max: Default::default(),
            is_sized: false,
            basis: Length::Auto,
            padding: Sides::default(),
            margin: Sides::default(),
            auto_margin: [false; 4],
            inset: Default::default(),
            has_inset: false,
            gap: Default::default(),
            border: 0.0,
            grow: 0.0,
            shrink: 1.0,
            aspect: 0.0,
            wrap: false,
            clip: false,
            position: Position::Relative,
            align: None,
            align_self: None,
            justify: None,
            tracks: [None, None],
            span: [1; 2],
            max_lines: 0,
        }
    }
}

impl LayoutStyle {
    pub(super) fn apply(&mut self, prop: &Prop) {
        let size = |length: &Length| length_within(*length, 0.0);
        let offset = |length: &Length| length_within(*length, -MAX_LENGTH);
        match prop {
            Prop::W(v) => self.size[0] = size(v),
            Prop::H(v) => self.size[1] = size(v),
            Prop::MinW(v) => self.min[0] = size(v),
            Prop::MinH(v) => self.min[1] = size(v),
            Prop::MaxW(v) => self.max[0] = size(v),
            Prop::MaxH(v) => self.max[1] = size(v),
            Prop::Basis(v) => self.basis = size(v),
            Prop::P(v) => self.padding.set(ALL, size(v)),
            Prop::Px(v) => self.padding.set(ACROSS, size(v)),
            Prop::Py(v) => self.padding.set(DOWN, size(v)),
            Prop::Pl(v) => self.padding.set(&[0], size(v)),
            Prop::Pt(v) => self.padding.set(&[1], size(v)),
            Prop::Pr(v) => self.padding.set(&[2], size(v)),
            Prop::Pb(v) => self.padding.set(&[3], size(v)),
            Prop::M(v) => self.set_margin(ALL, offset(v)),
            Prop::Mx(v) => self.set_margin(ACROSS, offset(v)),
            Prop::My(v) => self.set_margin(DOWN, offset(v)),
            Prop::Ml(v) => self.set_margin(&[0], offset(v)),
            Prop::Mt(v) => self.set_margin(&[1], offset(v)),
            Prop::Mr(v) => self.set_margin(&[2], offset(v)),
            Prop::Mb(v) => self.set_margin(&[3], offset(v)),
            Prop::Left(v) => self.inset[0] = offset(v),
            Prop::Top(v) => self.inset[1] = offset(v),
            Prop::Right(v) => self.inset[2] = offset(v),
            Prop::Bottom(v) => self.inset[3] = offset(v),
            Prop::Gap(v) => self.gap = [size(v); 2],
            Prop::GapX(v) => self.gap[0] = size(v),
            Prop::GapY(v) => self.gap[1] = size(v),
            Prop::Border(width) => self.border = round_down(within(*width, 0.0, MAX_LENGTH)),
            Prop::Grow(factor) => self.grow = within(*factor, 0.0, MAX_FACTOR),
            Prop::Shrink(factor) => self.shrink = within(*factor, 0.0, MAX_SHRINK),
            Prop::Aspect(ratio) if *ratio > 0.0 => self.aspect = within(*ratio, 1.0 / MAX_FACTOR, MAX_FACTOR),
            Prop::Aspect(_) => self.aspect = 0.0,
            Prop::Clip(clip) => self.clip = *clip,
            Prop::Wrap(wrap) => self.wrap = *wrap,
            Prop::Position(position) => self.position = *position,
            Prop::Align(align) => self.align = Some(*align),
            Prop::AlignSelf(align) => self.align_self = Some(*align),
            Prop::Justify(justify) => self.justify = Some(*justify),
            Prop::Columns(tracks) => self.tracks[0] = Some(tracks.clone()),
            Prop::Rows(tracks) => self.tracks[1] = Some(tracks.clone()),
            Prop::ColSpan(span) => self.span[0] = (*span).max(1),
            Prop::RowSpan(span) => self.span[1] = (*span).max(1),
            Prop::MaxLines(lines) => self.max_lines = *lines,
            _ => unreachable!("{prop:?} belongs to no part of a style"),
        }
        self.is_sized = [self.size, self.min, self.max] != [[Length::Auto; 2]; 3];
        self.has_inset = self.inset != [Length::Auto; 4];
    }

    /// Padding and border together, in a containing box of this width.
    #[inline]
    pub(crate) fn edges(&self, width: f32) -> [f32; 4] {
        self.padding.resolve(width).map(|padding| padding + self.border)
    }

    /// A position in flow, moved by the insets of `position: relative`.
    #[inline]
    pub(crate) fn nudge(&self, at: [f32; 2], whole: [Option<f32>; 2]) -> [f32; 2] {
        if !self.has_inset {
            return at;
        }
        [0, 1].map(|axis| {
            let [start, end] = [axis, axis + 2].map(|side| self.inset[side].resolve(whole[axis]));
            at[axis] + start.or(end.map(|end| -end)).unwrap_or(0.0)
        })
    }

    fn set_margin(&mut self, sides: &[usize], length: Length) {
        self.margin.set(sides, length);
        for &side in sides {
            self.auto_margin[side] = length == Length::Auto;
        }
    }
}

/// Four distances. Nearly always they are all in pixels, and resolve at no cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sides {
    values: [f32; 4],
    is_percent: [bool; 4],
}

impl Sides {
    fn set(&mut self, sides: &[usize], length: Length) {
        for &side in sides {
            (self.values[side], self.is_percent[side]) = match length {
                Length::Auto => (0.0, false),
                Length::Px(px) => (px, false),
                Length::Percent(percent) => (percent, true),
            };
        }
    }

    #[inline]
    pub(crate) fn get(&self, side: usize) -> Length {
        if self.is_percent[side] { Length::Percent(self.values[side]) } else { Length::Px(self.values[side]) }
    }

    #[inline]
    pub(crate) fn is_relative(&self) -> bool {
        self.is_percent != [false; 4]
    }

    /// In pixels. As in CSS, percentages on every side are of the containing box's width.
    #[inline]
    pub(crate) fn resolve(&self, width: f32) -> [f32; 4] {
        if self.is_relative() { self.resolve_percentages(width) } else { self.values }
    }

    #[cold]
    fn resolve_percentages(&self, width: f32) -> [f32; 4] {
        [0, 1, 2, 3].map(|side| self.get(side).resolve(Some(width)).unwrap_or(0.0))
    }
}
