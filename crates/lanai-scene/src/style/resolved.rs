//! A list of props, applied: every value in its place, in range, and grouped by the pass that reads it.

use std::rc::Rc;

use super::{Align, Fill, Fit, Justify, Length, Position, Prop, TextAlign, Track};
use crate::{Color, Radii, Shadow};

/// No length or box is larger, so that sums and products of them stay finite.
pub(crate) const MAX_LENGTH: f32 = (1 << 25) as f32;
/// The same for numbers that multiply a length.
const MAX_FACTOR: f32 = 1e6;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub layout: LayoutStyle,
    pub look: Look,
    pub text: TextProps,
}

/// Which part of a [`Style`] a prop belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Layout,
    Look,
    Text,
}

/// What layout reads. Pairs are indexed by axis (x, y), and fours by side (left, top, right, bottom).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LayoutStyle {
    pub size: [Length; 2],
    pub min: [Length; 2],
    pub max: [Length; 2],
    pub basis: Length,
    pub padding: Sides,
    pub margin: Sides,
    pub auto_margin: [bool; 4],
    pub inset: [Length; 4],
    pub gap: [Length; 2],
    pub border: f32,
    pub grow: f32,
    pub shrink: f32,
    /// Zero if there is none.
    pub aspect: f32,
    pub wrap: bool,
    pub position: Position,
    pub align: Option<Align>,
    pub align_self: Option<Align>,
    pub justify: Option<Justify>,
    pub tracks: [Option<Rc<Vec<Track>>>; 2],
    pub span: [u32; 2],
    pub max_lines: u32,
}

/// Four distances, each a sum of pixels and a fraction so that all resolve at once with no branch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sides {
    px: [f32; 4],
    fraction: [f32; 4],
}

/// What only painting and hit testing read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Look {
    pub bg: Fill,
    pub border_color: Option<Color>,
    pub radii: Radii,
    pub shadow: Option<Rc<Shadow>>,
    pub opacity: f32,
    pub translate: [f32; 2],
    pub scale: f32,
    pub rotate: f32,
    pub clip: bool,
    pub fit: Fit,
    pub pointer: bool,
}

/// The inherited props that a style sets.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TextProps {
    /// Whether any of the others is.
    pub is_set: bool,
    color: Option<Color>,
    size: Option<f32>,
    font: Option<Rc<str>>,
    weight: Option<u16>,
    italic: Option<bool>,
    underline: Option<bool>,
    strike: Option<bool>,
    line_height: Option<f32>,
    align: Option<TextAlign>,
}

impl Default for LayoutStyle {
    fn default() -> Self {
        Self {
            size: Default::default(),
            min: Default::default(),
            max: Default::default(),
            basis: Length::Auto,
            padding: Sides::default(),
            margin: Sides::default(),
            auto_margin: [false; 4],
            inset: Default::default(),
            gap: Default::default(),
            border: 0.0,
            grow: 0.0,
            shrink: 1.0,
            aspect: 0.0,
            wrap: false,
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

impl Default for Look {
    fn default() -> Self {
        Self {
            bg: Fill::default(),
            border_color: None,
            radii: Radii::ZERO,
            shadow: None,
            opacity: 1.0,
            translate: [0.0; 2],
            scale: 1.0,
            rotate: 0.0,
            clip: false,
            fit: Fit::Fill,
            pointer: true,
        }
    }
}

const ALL: &[usize] = &[0, 1, 2, 3];
const ACROSS: &[usize] = &[0, 2];
const DOWN: &[usize] = &[1, 3];

impl Style {
    /// Lays one prop over the style, and says which part it went to.
    #[inline]
    pub(crate) fn apply(&mut self, prop: &Prop) -> Change {
        if self.look.apply(prop) {
            Change::Look
        } else if self.text.apply(prop) {
            Change::Text
        } else {
            self.layout.apply(prop);
            Change::Layout
        }
    }
}

impl Look {
    /// Returns false, and does nothing, for another part's prop.
    #[inline]
    pub(crate) fn apply(&mut self, prop: &Prop) -> bool {
        match prop {
            Prop::Bg(fill) => self.bg = fill.clone(),
            Prop::BorderColor(color) => self.border_color = Some(*color),
            Prop::Rounded(radius) => self.radii = Radii::all(within(*radius, 0.0, MAX_LENGTH)),
            Prop::Corners(radii) => self.radii = Radii(radii.0.map(|radius| within(radius, 0.0, MAX_LENGTH))),
            Prop::Shadow(shadow) => self.shadow = Some(shadow.clone()),
            Prop::Opacity(opacity) => self.opacity = within(*opacity, 0.0, 1.0),
            Prop::Clip(clip) => self.clip = *clip,
            Prop::TranslateX(x) => self.translate[0] = within(*x, -MAX_LENGTH, MAX_LENGTH),
            Prop::TranslateY(y) => self.translate[1] = within(*y, -MAX_LENGTH, MAX_LENGTH),
            Prop::Scale(scale) => self.scale = within(*scale, -MAX_FACTOR, MAX_FACTOR),
            Prop::Rotate(degrees) => self.rotate = within(*degrees, f32::MIN, f32::MAX),
            Prop::Fit(fit) => self.fit = *fit,
            Prop::Pointer(pointer) => self.pointer = *pointer,
            _ => return false,
        }
        true
    }
}

impl TextProps {
    fn apply(&mut self, prop: &Prop) -> bool {
        match prop {
            Prop::Color(color) => self.color = Some(*color),
            Prop::TextSize(size) => self.size = Some(within(*size, 0.0, MAX_LENGTH)),
            Prop::Font(name) => self.font = Some(name.as_str().into()),
            Prop::Weight(weight) => self.weight = Some(*weight),
            Prop::Italic(italic) => self.italic = Some(*italic),
            Prop::Underline(underline) => self.underline = Some(*underline),
            Prop::Strike(strike) => self.strike = Some(*strike),
            Prop::LineHeight(multiple) => self.line_height = Some(within(*multiple, 0.0, MAX_FACTOR)),
            Prop::TextAlign(align) => self.align = Some(*align),
            _ => return false,
        }
        self.is_set = true;
        true
    }
}

impl LayoutStyle {
    fn apply(&mut self, prop: &Prop) {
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
            Prop::Border(width) => self.border = within(*width, 0.0, MAX_LENGTH),
            Prop::Grow(factor) => self.grow = within(*factor, 0.0, MAX_FACTOR),
            Prop::Shrink(factor) => self.shrink = within(*factor, 0.0, MAX_FACTOR),
            Prop::Aspect(ratio) if *ratio > 0.0 => self.aspect = within(*ratio, 1.0 / MAX_FACTOR, MAX_FACTOR),
            Prop::Aspect(_) => self.aspect = 0.0,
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

    fn set_margin(&mut self, sides: &[usize], length: Length) {
        self.margin.set(sides, length);
        for &side in sides {
            self.auto_margin[side] = length == Length::Auto;
        }
    }
}

impl Sides {
    fn set(&mut self, sides: &[usize], length: Length) {
        for &side in sides {
            (self.px[side], self.fraction[side]) = match length {
                Length::Auto => (0.0, 0.0),
                Length::Px(px) => (px, 0.0),
                Length::Percent(percent) => (0.0, percent / 100.0),
            };
        }
    }

    /// In pixels. As in CSS, percentages on every side are of the containing box's width.
    #[inline]
    pub(crate) fn resolve(&self, width: f32) -> [f32; 4] {
        std::array::from_fn(|side| self.px[side] + self.fraction[side] * width)
    }
}

fn length_within(length: Length, least: f32) -> Length {
    match length {
        Length::Auto => length,
        Length::Px(px) => Length::Px(within(px, least, MAX_LENGTH)),
        Length::Percent(percent) => Length::Percent(within(percent, least.max(-MAX_FACTOR), MAX_FACTOR)),
    }
}

/// Like `clamp`, but NaN becomes `least`.
#[inline]
fn within(number: f32, least: f32, most: f32) -> f32 {
    let number = if number > least { number } else { least };
    if number < most { number } else { most }
}
