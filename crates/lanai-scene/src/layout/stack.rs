//! The short path: arranges any row or column that does not wrap.

use lanai_budget::Exceeded;

use super::KEPT_SCRATCH;
use super::flexing::{Flex, hypothetical_length, spread};
use super::measure::Heights;
use super::sizing::{
    MAX_BOX, Ratio, Sizing, alignment, auto_margin_lean, fit, greater, is_wrapping_column, lean, lesser,
};
use super::wrapping::longest_line;
use crate::style::LayoutStyle;
use crate::tree::{Content, Cursor, Flags, NodeId};
use crate::{Align, Justify, Length, Scene};

/// The content box that children are arranged in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Space {
    pub width: f32,
    /// Without one, the container is only being measured, and its children get no places.
    pub height: Option<f32>,
    /// Whether percentages resolve against the height.
    pub is_definite: bool,
}

impl Space {
    /// What children's percentages are of.
    #[inline]
    pub(super) fn whole(&self) -> [Option<f32>; 2] {
        [Some(self.width), self.height.filter(|_| self.is_definite)]
    }
}

/// A child in the flow of a container, while that is being arranged.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub id: NodeId,
    pub sizing: Sizing,
    pub flex: Flex,
    pub align: Align,
    /// From the corner of the content box.
    pub at: [f32; 2],
    pub size: [f32; 2],
    /// What its own percentages are of.
    pub whole: [Option<f32>; 2],
    pub is_definite: bool,
    pub stretches: bool,
    pub auto_margin: [bool; 4],
    /// Whether its left and right are swapped, since its container is arranged as in a mirror.
    pub is_mirrored: bool,
}

/// What arranging a container found, besides the items that it left on the stack.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arranged {
    /// Only if the space had no height.
    pub heights: Heights,
    /// Only if taffy found one.
    pub baseline: Option<f32>,
}

/// Whether a child fills its line on the cross axis.
#[inline]
pub(super) fn stretches(
    style: &LayoutStyle,
    sizing: &Sizing,
    cross: usize,
    container: Option<Align>,
) -> bool {
    alignment(style, container) == Align::Stretch
        && sizing.size[cross].is_none()
        && style.size[cross] == Length::Auto
        && auto_margin_lean(style.auto_margin, cross).is_none()
}

impl Scene {
    /// Pushes an item for each of a container's children in flow, with its size and place.
    ///
    /// Places are from the side that the container starts at.
    pub(super) fn arrange(&mut self, id: NodeId, space: Space) -> Result<Arranged, Exceeded> {
        let start = self.layout.items.len();
        let has_baselines = self.gather(id, space.whole())?;
        let node = &self.nodes[id];
        if node.is_rtl() {
            self.layout.items[start..].iter_mut().for_each(Item::swap_sides);
        }
        let is_plain = self.layout.short_paths && (!node.layout().wrap || node.is_scroll());
        let heights = match node.content {
            Content::Row if is_plain && !has_baselines => self.arrange_row(id, start, space)?,
            Content::Row | Content::Grid => return self.arrange_with_taffy(id, start, space, has_baselines),
            // A column wraps only once it has a height.
            _ if is_plain || space.height.is_none() => self.arrange_column(id, start, space)?,
            _ => return self.arrange_with_taffy(id, start, space, false),
        };
        Ok(Arranged { heights, baseline: None })
    }

    /// Pushes an item for each child in flow, and says whether any is aligned by its baseline.
    pub(super) fn gather(&mut self, id: NodeId, whole: [Option<f32>; 2]) -> Result<bool, Exceeded> {
        let mut has_baselines = false;
        let mut children = Cursor::new(&self.nodes, id);
        while let Some(child) = children.next(&self.nodes) {
            if !self.nodes[child].flows() {
                continue;
            }
            let count = self.layout.items.len();
            if count == self.layout.items.capacity() && count >= KEPT_SCRATCH {
                self.hold_scratch(count / 2 * size_of::<Item>())?;
                self.layout.items.reserve_exact(count / 2);
            }
            let item = self.item(child, whole);
            has_baselines |= item.align == Align::Baseline;
            self.layout.items.push(item);
        }
        self.budget.charge(children.steps)?;
        Ok(has_baselines)
    }

    #[inline(always)]
    pub(super) fn item(&self, id: NodeId, whole: [Option<f32>; 2]) -> Item {
        let node = &self.nodes[id];
        let (style, host) = (node.layout(), &self.nodes[node.host]);
        let cross = usize::from(matches!(host.content, Content::Row | Content::Grid));
        let sizing = Sizing::new(node, whole);
        Item {
            id,
            sizing,
            flex: Flex::new(style.grow, if host.is_scroll() { 0.0 } else { style.shrink }),
            align: alignment(style, host.layout().align),
            at: [0.0; 2],
            size: [0.0; 2],
            whole,
            is_definite: false,
            stretches: stretches(style, &sizing, cross, host.layout().align),
            auto_margin: style.auto_margin,
            is_mirrored: false,
        }
    }

    /// The size on the main axis that a child starts from, unless that is its content's.
    #[inline]
    pub(super) fn fixed_basis(&self, item: &Item, main: usize) -> Option<f32> {
        match self.nodes[item.id].layout().basis {
            Length::Auto => item.sizing.size[main],
            basis => basis.resolve(item.whole[main]),
        }
    }

    fn arrange_row(&mut self, id: NodeId, start: usize, space: Space) -> Result<Heights, Exceeded> {
        let end = self.layout.items.len();
        for at in start..end {
            let item = &self.layout.items[at];
            let (child, sizing, basis) = (item.id, item.sizing, self.fixed_basis(item, 0));
            let base = match basis {
                Some(basis) => basis,
                None => self.box_widths(child, &sizing, stretched_height(item))?[1],
            };
            self.start_flexing(at, 0, base)?;
        }
        let spare = self.flex(id, start, 0, space.width, space)?;

        let mut line = Heights::default();
        for at in start..end {
            let Item { id: child, sizing, size: [width, _], stretches, .. } = self.layout.items[at];
            let height = match space.height {
                Some(room) if stretches => sizing.stretch(1, room),
                Some(room) => self.fitted_height(child, &sizing, width, room)?,
                None => {
                    let heights = match sizing.size[1] {
                        Some(height) => Heights::exactly(height),
                        None => self.box_heights(child, &sizing, width)?,
                    };
                    let outer = heights.map(|height| sizing.clamp(1, height) + sizing.margins(1));
                    line = Heights {
                        least: greater(outer.least, line.least),
                        natural: greater(outer.natural, line.natural),
                    };
                    continue;
                }
            };
            let item = &mut self.layout.items[at];
            item.size[1] = height;
            item.is_definite = item.is_definite_in_row();
        }
        if let Some(height) = space.height {
            self.position(id, start, 0, spare, height, space);
        }
        Ok(line)
    }

    fn arrange_column(&mut self, id: NodeId, start: usize, space: Space) -> Result<Heights, Exceeded> {
        let end = self.layout.items.len();
        let mut collapsible = 0.0;
        for at in start..end {
            let item = self.layout.items[at];
            let width = self.width_in_column(&item, space.width)?;
            self.layout.items[at].size[0] = width;
            let basis = self.fixed_basis(&item, 1);
            let base = match basis {
                Some(basis) => Heights::exactly(basis),
                None => self.box_heights(item.id, &item.sizing, width)?,
            };
            self.start_flexing(at, 1, base.natural)?;
            collapsible += f64::from(item.sizing.clamp(1, base.natural) - item.sizing.clamp(1, base.least));
        }
        let Some(height) = space.height else {
            if is_wrapping_column(&self.nodes[id])
                && let Some(room) = self.wrapping_height(id)
            {
                let longest = longest_line(&self.layout.items[start..], self.gap(id, 1, space), room);
                return Ok(Heights {
                    least: if collapsible > 0.0 { 0.0 } else { longest },
                    natural: longest,
                });
            }
            let total = hypothetical_length(&self.layout.items[start..], 1, self.gap(id, 1, space));
            return Ok(Heights { least: (total - collapsible) as f32, natural: total as f32 });
        };
        let spare = self.flex(id, start, 1, height, space)?;
        for at in start..end {
            let item = self.layout.items[at];
            self.layout.items[at].is_definite = self.is_definite_in_column(&item, space);
            // The width of these follows from the height that they have ended up with.
            let has_ratio = item.sizing.ratio != Ratio::None;
            if item.sizing.is_unusual
                && !item.stretches
                && item.sizing.size[0].is_none()
                && (has_ratio || is_wrapping_column(&self.nodes[item.id]))
            {
                let widths = self.box_widths(item.id, &item.sizing, Some(item.size[1]))?;
                let width =
                    if has_ratio { widths[0] } else { fit(widths, space.width - item.sizing.margins(0)) };
                self.layout.items[at].size[0] = item.sizing.clamp(0, width);
                self.nodes[item.id].flags |= Flags::VOLATILE;
            }
        }
        self.position(id, start, 1, spare, space.width, space);
        Ok(Heights::default())
    }

    #[inline]
    pub(super) fn width_in_column(&mut self, item: &Item, room: f32) -> Result<f32, Exceeded> {
        if item.stretches {
            Ok(item.sizing.stretch(0, room))
        } else {
            self.fitted_width(item.id, &item.sizing, room)
        }
    }

    #[inline]
    pub(super) fn is_definite_in_column(&self, item: &Item, space: Space) -> bool {
        space.is_definite || item.sizing.ratio != Ratio::None || self.fixed_basis(item, 1).is_some()
    }

    /// How far an item can shrink along its line.
    pub(super) fn least_length(&mut self, at: usize, main: usize) -> Result<f32, Exceeded> {
        let item = self.layout.items[at];
        let sizing = &item.sizing;
        if main == 0 {
            return self.least_width(item.id, sizing, stretched_height(&item));
        }
        if sizing.min[1].is_some() {
            return Ok(sizing.floor(1));
        }
        let content = self.box_heights(item.id, sizing, item.size[0])?.least;
        Ok(sizing.clamp(1, lesser(content, sizing.size[1].unwrap_or(MAX_BOX))))
    }

    #[inline]
    pub(super) fn gap(&self, id: NodeId, axis: usize, space: Space) -> f32 {
        self.nodes[id].layout().gap[axis].resolve(space.whole()[axis]).unwrap_or(0.0)
    }

    /// Gives sized items their places, with `spare` left over along the line and `room` across it.
    fn position(&mut self, id: NodeId, start: usize, main: usize, spare: f64, room: f32, space: Space) {
        let (node, gap) = (&self.nodes[id], self.gap(id, main, space));
        let items = &self.layout.items[start..];
        let auto_margins = |item: &Item| [item.auto_margin[main], item.auto_margin[main + 2]].map(f64::from);
        let autos: f64 = if spare > 0.0 { items.iter().flat_map(auto_margins).sum() } else { 0.0 };
        let (mut cursor, between) = match node.layout().justify {
            // What is pushed off the start of a scroll could never be seen.
            Some(justify) if autos == 0.0 && (spare > 0.0 || !node.is_scroll()) => {
                spread(justify, spare, items.len())
            }
            _ => spread(Justify::Start, spare, items.len()),
        };
        for at in start..self.layout.items.len() {
            let item = &self.layout.items[at];
            let [before, after] =
                if autos > 0.0 { auto_margins(item).map(|n| n * spare / autos) } else { [0.0; 2] };
            let along = (cursor + before) as f32 + item.sizing.margin[main];
            cursor += before
                + f64::from(item.size[main] + item.sizing.margins(main))
                + after
                + f64::from(gap)
                + between;
            let across = self.offset_across(item, 1 - main, room);
            self.layout.items[at].at = if main == 0 { [along, across] } else { [across, along] };
        }
    }

    /// Where a sized item starts in a line that is `room` across.
    #[inline]
    pub(super) fn offset_across(&self, item: &Item, cross: usize, room: f32) -> f32 {
        let spare = room - item.size[cross] - item.sizing.margins(cross);
        item.sizing.margin[cross]
            + match auto_margin_lean(item.auto_margin, cross) {
                Some(lean) => greater(spare, 0.0) * lean,
                None => spare * lean(item.align),
            }
    }
}

impl Item {
    pub(super) fn swap_sides(&mut self) {
        self.sizing.margin.swap(0, 2);
        self.auto_margin.swap(0, 2);
        self.is_mirrored = true;
    }

    /// Turns a place from the right of a content box of this width into one from its left.
    pub(super) fn mirror(&mut self, width: f32) {
        self.at[0] = width - self.at[0] - self.size[0];
    }

    #[inline]
    pub(super) fn is_definite_in_row(&self) -> bool {
        self.stretches || self.sizing.size[1].is_some() || self.sizing.ratio != Ratio::None
    }
}

/// The height of a row's child, if that is settled before its width. Only an unusual box cares.
#[inline]
fn stretched_height(item: &Item) -> Option<f32> {
    item.whole[1].filter(|_| item.stretches).map(|room| item.sizing.stretch(1, room))
}
