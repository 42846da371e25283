//! The part of a style that layout reads.

use std::rc::Rc;

use super::units::{length_within, round_down};
use super::{Align, Justify, Length, MAX_FACTOR, MAX_LENGTH, PlainBox, Position, Prop, Track, within};
use crate::Rect;

/// Enough for one box to take all of an overflow, to within rounding.
const MAX_SHRINK: f32 = 1e10;

const ZOOMS: [f32; 2] = [1.0 / 64.0, 64.0];

const ALL: &[usize] = &[0, 1, 2, 3];
const ACROSS: &[usize] = &[0, 2];
const DOWN: &[usize] = &[1, 3];

/// Pairs are indexed by axis (x, y), and fours by side (left, top, right, bottom).
///
/// Lengths that only the host reads are in the host's units, and so already zoomed. Padding, border and gaps are not.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LayoutStyle {
    pub size: [Length; 2],
    pub min: [Length; 2],
    pub max: [Length; 2],
    /// Whether any of those three is set.
    pub is_sized: bool,
    /// Whether it has an aspect or a zoom, or wraps.
    pub is_unusual: bool,
    pub basis: Length,
    pub padding: Sides,
    pub margin: Sides,
    pub auto_margin: [bool; 4],
    pub inset: [Length; 4],
    pub has_inset: bool,
    pub gap: [Length; 2],
    pub border: [f32; 4],
    pub has_border: bool,
    /// Padding and border together, unless the padding is relative.
    edges: [f32; 4],
    pub zoom: f32,
    pub grow: f32,
    pub shrink: f32,
    /// Zero if there is none.
    pub aspect: f32,
    pub wrap: bool,
    /// It moves nothing, but a scroll does not reach for what is clipped.
    pub clip: bool,
    pub position: Position,
    pub sticky: bool,
    pub hidden: bool,
    /// Neither absolute nor hidden.
    pub takes_room: bool,
    pub align: Option<Align>,
    pub align_self: Option<Align>,
    pub justify: Option<Justify>,
    pub justify_self: Option<Align>,
    pub align_content: Option<Justify>,
    pub tracks: [Option<Rc<Vec<Track>>>; 2],
    pub span: [u32; 2],
    /// Grid lines from 1, or else zero.
    pub start: [u16; 2],
    pub max_lines: u32,
    pub plain: Option<PlainBox>,
    rare: Option<Rc<Rare>>,
}

/// What few boxes have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rare {
    pub at: Option<[f32; 2]>,
    pub anchor: Option<Align>,
    pub offset: f32,
    pub source: Option<Rect>,
    /// The style with its lengths as they were given, to lay later props over.
    unzoomed: Option<Rc<LayoutStyle>>,
}

impl Default for LayoutStyle {
    fn default() -> Self {
        Self {
            size: Default::default(),
            min: Default::default(),
            max: Default::default(),
            is_sized: false,
            is_unusual: false,
            basis: Length::Auto,
            padding: Sides::default(),
            margin: Sides::default(),
            auto_margin: [false; 4],
            inset: Default::default(),
            has_inset: false,
            gap: Default::default(),
            border: [0.0; 4],
            has_border: false,
            edges: [0.0; 4],
            zoom: 1.0,
            grow: 0.0,
            shrink: 1.0,
            aspect: 0.0,
            wrap: false,
            clip: false,
            position: Position::Relative,
            sticky: false,
            hidden: false,
            takes_room: true,
            align: None,
            align_self: None,
            justify: None,
            justify_self: None,
            align_content: None,
            tracks: [None, None],
            span: [1; 2],
            start: [0; 2],
            max_lines: 0,
            plain: Some(PlainBox::BLANK),
            rare: None,
        }
    }
}

impl LayoutStyle {
    /// The most that what few boxes have keeps on the heap.
    pub(super) const RARE_BYTES: usize =
        size_of::<Self>() + 2 * size_of::<Rare>() + 4 * size_of::<[usize; 2]>();

    pub(super) fn apply(&mut self, prop: &Prop) {
        if let Some(unzoomed) = self.rare().and_then(|rare| rare.unzoomed.clone()) {
            *self = Rc::unwrap_or_clone(unzoomed);
        }
        self.set(prop);
        self.is_sized = [self.size, self.min, self.max] != [[Length::Auto; 2]; 3];
        self.is_unusual = self.aspect > 0.0 || self.zoom != 1.0 || self.wrap;
        self.has_inset = self.inset != [Length::Auto; 4] && !self.sticky;
        self.takes_room = self.position == Position::Relative && !self.hidden;
        self.has_border = self.border != [0.0; 4];
        self.edges = self.sum_edges(0.0);
        self.plain = PlainBox::of(self);
        if self.zoom != 1.0 {
            self.zoom_outer_lengths();
        }
    }

    fn zoom_outer_lengths(&mut self) {
        self.rare_mut().unzoomed = Some(Rc::new(self.clone()));
        let sizes = [&mut self.size, &mut self.min, &mut self.max].into_iter().flatten();
        for length in sizes.chain(&mut self.inset).chain([&mut self.basis]) {
            *length = length.zoomed(self.zoom);
        }
        (0..4).for_each(|side| self.margin.set(&[side], self.margin.get(side).zoomed(self.zoom)));
    }

    fn set(&mut self, prop: &Prop) {
        let width = |width: &f32| round_down(within(*width, 0.0, MAX_LENGTH));
        let line = |line: &u32| u16::try_from(*line).unwrap_or(u16::MAX);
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
            Prop::Border(v) => self.border = [width(v); 4],
            Prop::BorderLeft(v) => self.border[0] = width(v),
            Prop::BorderTop(v) => self.border[1] = width(v),
            Prop::BorderRight(v) => self.border[2] = width(v),
            Prop::BorderBottom(v) => self.border[3] = width(v),
            Prop::Zoom(zoom) if *zoom > 0.0 => self.zoom = within(*zoom, ZOOMS[0], ZOOMS[1]),
            Prop::Zoom(_) => self.zoom = 1.0,
            Prop::Sticky(sticky) => self.sticky = *sticky,
            Prop::Hidden(hidden) => self.hidden = *hidden,
            Prop::At(at) => self.rare_mut().at = Some(at.map(|it| within(it, -MAX_LENGTH, MAX_LENGTH))),
            Prop::Anchor(anchor) => self.rare_mut().anchor = Some(*anchor),
            Prop::Offset(v) => self.rare_mut().offset = within(*v, -MAX_LENGTH, MAX_LENGTH),
            Prop::Source(source) => self.rare_mut().source = Some(**source),
            Prop::JustifySelf(align) => self.justify_self = Some(*align),
            Prop::AlignContent(justify) => self.align_content = *justify,
            Prop::ColStart(v) => self.start[0] = line(v),
            Prop::RowStart(v) => self.start[1] = line(v),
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
    }

    #[inline]
    pub(crate) fn rare(&self) -> Option<&Rare> {
        self.rare.as_deref()
    }

    fn rare_mut(&mut self) -> &mut Rare {
        Rc::make_mut(self.rare.get_or_insert_default())
    }

    /// The bytes that it keeps on the heap.
    pub(super) fn heap_bytes(&self) -> usize {
        let tracks = self.tracks.iter().flatten().map(|tracks| Prop::Rows(tracks.clone()).heap_bytes());
        tracks.sum::<usize>() + self.rare().map_or(0, |_| Self::RARE_BYTES)
    }

    /// Padding and border together, in a containing box of this width.
    #[inline]
    pub(crate) fn edges(&self, width: f32) -> [f32; 4] {
        if self.padding.is_relative() { self.sum_edges(width) } else { self.edges }
    }

    #[cold]
    fn sum_edges(&self, width: f32) -> [f32; 4] {
        let padding = self.padding.resolve(width);
        [0, 1, 2, 3].map(|side| padding[side] + self.border[side])
    }

    /// A position in flow, moved by the insets of `position: relative`.
    #[inline]
    pub(crate) fn nudge(&self, at: [f32; 2], whole: [Option<f32>; 2]) -> [f32; 2] {
        if self.has_inset { self.add_insets(at, whole) } else { at }
    }

    #[cold]
    fn add_insets(&self, at: [f32; 2], whole: [Option<f32>; 2]) -> [f32; 2] {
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
