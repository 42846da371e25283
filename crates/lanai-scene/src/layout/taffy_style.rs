//! Our styles, as taffy reads them.
//!
//! Taffy sees a container as a bare content box, and never sees an aspect, an inset or an absolute
//! child: those are worked out in one place for both paths.

use taffy::prelude::*;
use taffy::{CoreStyle, FlexboxItemStyle, GridItemStyle, GridTemplateComponent};

use super::sizing::{Ratio, greater};
use super::stack::{Item, Space};
use crate::style::{MAX_FACTOR, MAX_LENGTH, within};
use crate::tree::{Content, Node};
use crate::{Align, Justify, Length, Track};

/// The style of a container whose children are arranged in `whole`.
pub(super) fn container(node: &Node, whole: [Option<f32>; 2], tracks: [Vec<Track>; 2]) -> Style {
    let style = node.layout();
    let is_grid = matches!(node.content, Content::Grid);
    let [width, height] = [0, 1].map(|axis| match style.gap[axis] {
        Length::Percent(share) if is_grid => percent(share / 100.0),
        gap => length(gap.resolve(whole[axis]).unwrap_or(0.0)),
    });
    let [columns, rows] = tracks.map(|tracks| tracks.iter().map(track).collect());
    Style {
        flex_direction: if matches!(node.content, Content::Row) {
            FlexDirection::Row
        } else {
            FlexDirection::Column
        },
        flex_wrap: if style.wrap && !node.is_scroll() { FlexWrap::Wrap } else { FlexWrap::NoWrap },
        gap: Size { width, height },
        justify_content: distribution(style.justify, node.is_scroll()),
        align_content: distribution(style.align_content, false),
        grid_template_columns: columns,
        grid_template_rows: rows,
        ..Style::DEFAULT
    }
}

/// What is pushed off the start of a scroll could never be seen, so there it must be `safe`.
fn distribution(justify: Option<Justify>, safe: bool) -> JustifyContent {
    match (justify, safe) {
        (None, _) => JustifyContent::NORMAL,
        (Some(Justify::Start), _) => JustifyContent::START,
        (Some(Justify::Center), false) => JustifyContent::CENTER,
        (Some(Justify::Center), true) => JustifyContent::SAFE_CENTER,
        (Some(Justify::End), false) => JustifyContent::END,
        (Some(Justify::End), true) => JustifyContent::SAFE_END,
        (Some(Justify::Between), _) => JustifyContent::SPACE_BETWEEN,
        (Some(Justify::Around), _) => JustifyContent::SPACE_AROUND,
        (Some(Justify::Evenly), _) => JustifyContent::SPACE_EVENLY,
    }
}

fn track(track: &Track) -> GridTemplateComponent<String> {
    GridTemplateComponent::Single(match track {
        Track::MinMax(ends) => minmax(track_limits(&ends[0]).min, track_limits(&ends[1]).max),
        single => track_limits(single),
    })
}

fn track_limits(track: &Track) -> TrackSizingFunction {
    match *track {
        Track::Px(px) => length(within(px, 0.0, MAX_LENGTH)),
        Track::Percent(share) => percent(within(share, 0.0, MAX_FACTOR) / 100.0),
        Track::Fr(share) => fr(within(share, 0.0, MAX_FACTOR)),
        Track::MinContent => min_content(),
        Track::MaxContent => max_content(),
        Track::Auto | Track::MinMax(_) | Track::AutoFill(_) | Track::AutoFit(_) => auto(),
    }
}

/// The style of one child.
pub(super) struct Child<'a> {
    pub node: &'a Node,
    pub item: &'a Item,
    pub host: &'a Node,
}

impl Child<'_> {
    /// In a grid, percentages are of an area that only taffy knows. Otherwise they are already resolved.
    fn in_grid(&self) -> bool {
        matches!(self.host.content, Content::Grid)
    }

    fn main_axis(&self) -> usize {
        usize::from(!matches!(self.host.content, Content::Row))
    }

    fn sizes<T>(&self, styled: [Length; 2], resolved: impl Fn(usize) -> Option<f32>) -> Size<T>
    where
        T: FromLength + FromPercent + TaffyAuto,
    {
        let [width, height] = [0, 1].map(|axis| match styled[axis] {
            Length::Percent(share) if self.in_grid() => percent(share / 100.0),
            // Taffy lets a limit squeeze a box to less than its padding.
            _ => resolved(axis).map_or(T::AUTO, |size| length(greater(size, self.item.sizing.edges[axis]))),
        });
        Size { width, height }
    }

    fn sides<T: FromLength + FromPercent>(&self, sides: &crate::style::Sides, zoom: f32) -> [T; 4] {
        [0, 1, 2, 3].map(|side| match sides.get(side).zoomed(zoom) {
            Length::Percent(share) if self.in_grid() => percent(share / 100.0),
            styled => length(styled.resolve(self.item.whole[0]).unwrap_or(0.0)),
        })
    }

    fn grid_lines(&self, axis: usize) -> Line<GridPlacement<String>> {
        let style = self.node.layout();
        match (style.start[axis], style.span[axis] as u16) {
            (0, tracks) => span(tracks),
            (start, tracks) => Line { start: line(start as i16), end: span(tracks) },
        }
    }

    fn alignment(&self) -> AlignSelf {
        match self.item.align {
            Align::Stretch if self.item.stretches => AlignSelf::STRETCH,
            Align::Start | Align::Stretch => AlignSelf::START,
            Align::Center => AlignSelf::CENTER,
            Align::End => AlignSelf::END,
            Align::Baseline => AlignSelf::BASELINE,
        }
    }
}

impl CoreStyle for Child<'_> {
    type CustomIdent = String;

    fn size(&self) -> Size<Dimension> {
        self.sizes(self.node.layout().size, |axis| self.item.sizing.size[axis])
    }

    fn min_size(&self) -> Size<LengthPercentageAuto> {
        let is_automatic = |axis| self.in_grid() || axis == self.main_axis();
        self.sizes(self.node.layout().min, |axis| {
            self.item.sizing.min[axis].or((!is_automatic(axis)).then_some(0.0))
        })
    }

    fn max_size(&self) -> Size<LengthPercentageAuto> {
        let max = self.node.layout().max;
        self.sizes(max, |axis| max[axis].resolve(self.item.whole[axis]))
    }

    fn margin(&self) -> Rect<LengthPercentageAuto> {
        let mut sides = self.sides(&self.node.layout().margin, 1.0);
        if self.item.is_mirrored {
            sides.swap(0, 2);
        }
        for (side, is_auto) in sides.iter_mut().zip(self.item.auto_margin) {
            *side = if is_auto { auto() } else { *side };
        }
        let [left, top, right, bottom] = sides;
        Rect { left, right, top, bottom }
    }

    fn padding(&self) -> Rect<LengthPercentage> {
        let [left, top, right, bottom] = self.sides(&self.node.layout().padding, self.item.sizing.zoom);
        Rect { left, right, top, bottom }
    }

    fn border(&self) -> Rect<LengthPercentage> {
        let [left, top, right, bottom] =
            self.node.layout().border.map(|width| length(width * self.item.sizing.zoom));
        Rect { left, right, top, bottom }
    }
}

impl FlexboxItemStyle for Child<'_> {
    fn flex_basis(&self) -> Dimension {
        match self.node.layout().basis {
            Length::Auto => auto(),
            basis => basis.resolve(self.item.whole[self.main_axis()]).map_or(Dimension::content(), length),
        }
    }

    fn flex_grow(&self) -> f32 {
        self.item.flex.grow
    }

    fn flex_shrink(&self) -> f32 {
        self.item.flex.shrink
    }

    fn align_self(&self) -> Option<AlignSelf> {
        Some(self.alignment())
    }
}

impl GridItemStyle for Child<'_> {
    fn grid_column(&self) -> Line<GridPlacement<String>> {
        self.grid_lines(0)
    }

    fn grid_row(&self) -> Line<GridPlacement<String>> {
        self.grid_lines(1)
    }

    fn align_self(&self) -> Option<AlignSelf> {
        let is_chosen = self.node.layout().align_self.or(self.host.layout().align).is_some();
        Some(if is_chosen || self.item.sizing.ratio == Ratio::None {
            self.alignment()
        } else {
            AlignSelf::START
        })
    }

    fn justify_self(&self) -> Option<AlignSelf> {
        let follows_its_shape = match self.item.sizing.ratio {
            Ratio::None => false,
            Ratio::Box(_) => self.node.layout().size[1] != Length::Auto,
            Ratio::Image(_) | Ratio::Natural(_) => true,
        };
        Some(match self.node.layout().justify_self {
            None if follows_its_shape => AlignSelf::START,
            None | Some(Align::Stretch) => AlignSelf::STRETCH,
            Some(Align::Start | Align::Baseline) => AlignSelf::START,
            Some(Align::Center) => AlignSelf::CENTER,
            Some(Align::End) => AlignSelf::END,
        })
    }
}

/// What taffy is asked, to arrange children in this space or else only to measure them.
pub(super) fn request(space: Space) -> taffy::LayoutInput {
    taffy::LayoutInput {
        run_mode: if space.height.is_some() {
            taffy::RunMode::PerformLayout
        } else {
            taffy::RunMode::ComputeSize
        },
        known_dimensions: Size { width: Some(space.width), height: space.height },
        ..taffy::LayoutInput::HIDDEN
    }
}
