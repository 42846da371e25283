//! Boxes that take no room among their siblings: absolute ones, and roots.

use lanai_budget::Exceeded;

use super::place::Placement;
use super::sizing::{Ratio, Sizing, alignment, auto_margin_lean, greater, lean, lesser};
use crate::tree::{Content, Node, NodeId};
use crate::{Align, Justify, Position, Scene};

/// The part of one axis of its host that a box is fitted into.
struct Interval {
    start: f32,
    length: f32,
    /// The share of the spare room that goes before the box.
    lean: f32,
    /// Whether it lies between two insets.
    is_pinned: bool,
}

impl Scene {
    /// Where a box that is not in its host's flow goes.
    pub(super) fn out_of_flow(&mut self, id: NodeId) -> Result<Placement, Exceeded> {
        if let Some(placement) = self.inline_placement(id) {
            return Ok(placement);
        }
        let node = &self.nodes[id];
        if node.is_overlay() {
            return self.size_overlay(id);
        }
        let (host, style) = (&self.nodes[node.host], node.layout());
        let area = host.padding_box();
        let whole = [area.w, area.h].map(|side| Some(greater(side, 0.0)));
        let sizing = Sizing::new(node, whole);
        let is_root = node.host == NodeId::VIEWPORT && style.position == Position::Relative;
        let [across, down] = [0, 1]
            .map(|axis| if is_root { root_interval(node, host, axis) } else { interval(node, host, axis) });

        let is_image = matches!(node.content, Content::Image(_));
        let fills = [
            across.is_pinned && (is_root || !is_image),
            down.is_pinned
                && (is_root || (!is_image && style.align_self.is_none_or(|it| it == Align::Stretch))),
        ];
        let fixed_height = sizing.fixed(1).or(fills[1].then(|| sizing.stretch(1, down.length)));
        let width = if sizing.size[0].is_none()
            && fills[0]
            && (sizing.ratio == Ratio::None || sizing.size[1].is_none())
        {
            sizing.stretch(0, across.length)
        } else {
            self.fitted_width(id, &Sizing { size: [sizing.size[0], fixed_height], ..sizing }, across.length)?
        };
        let follows_width =
            sizing.ratio != Ratio::None && sizing.size[1].is_none() && (fills[0] || sizing.size[0].is_some());
        let height = match fixed_height {
            Some(height) if !follows_width => height,
            _ => self.fitted_height(id, &sizing, width, down.length)?,
        };

        let (size, style) = ([width, height], self.nodes[id].layout());
        let mut at = [(0, across), (1, down)].map(|(axis, interval)| {
            let spare = interval.length - size[axis] - sizing.margins(axis);
            let before = match auto_margin_lean(style.auto_margin, axis).filter(|_| interval.is_pinned) {
                Some(0.5) if axis == 0 => greater(spare, 0.0) / 2.0,
                Some(lean) => spare * lean,
                None => spare * interval.lean,
            };
            interval.start + sizing.margin[axis] + before
        });
        if is_root {
            at = style.nudge(at, whole);
        }
        let is_definite = fixed_height.is_some() || sizing.ratio != Ratio::None;
        Ok(Placement { at, size, basis: whole[0].unwrap_or(0.0), is_definite })
    }
}

fn root_interval(node: &Node, viewport: &Node, axis: usize) -> Interval {
    let lean = f32::from(axis == 0 && node.is_rtl());
    Interval { start: 0.0, length: viewport.size()[axis], lean, is_pinned: true }
}

fn interval(node: &Node, host: &Node, axis: usize) -> Interval {
    let (style, border) = (node.layout(), host.layout().border);
    let whole = greater(host.size()[axis] - (border[axis] + border[axis + 2]), 0.0);
    let insets = [axis, axis + 2].map(|side| style.inset[side].resolve(Some(whole)));
    let (start, end, lean) = match insets {
        [Some(start), Some(end)] if axis == 0 && host.is_rtl() => (start, end, 1.0),
        [Some(start), Some(end)] => (start, end, style.align_self.filter(|_| axis == 1).map_or(0.0, lean)),
        [Some(start), None] => (start, 0.0, 0.0),
        [None, Some(end)] => (0.0, end, 1.0),
        [None, None] => {
            let (point, lean) = static_position(node, host, axis, whole);
            match lean {
                0.0 => (point, 0.0, lean),
                1.0 => (0.0, whole - point, lean),
                _ => {
                    let half = lesser(point, whole - point);
                    (point - half, whole - point - half, lean)
                }
            }
        }
    };
    let is_pinned = insets.iter().all(Option::is_some);
    let length = whole - start - end;
    Interval {
        start: border[axis] + start,
        length: if is_pinned { greater(length, 0.0) } else { length },
        lean,
        is_pinned,
    }
}

/// The point of the padding box where a box would be if it were its host's only child, and its lean there.
fn static_position(node: &Node, host: &Node, axis: usize, whole: f32) -> (f32, f32) {
    let (is_row, is_grid) = (matches!(host.content, Content::Row), matches!(host.content, Content::Grid));
    let lean = if axis == usize::from(is_row || is_grid) {
        lean(alignment(node.layout(), host.layout().align))
    } else {
        match host.layout().justify.filter(|_| !is_grid) {
            Some(Justify::Center | Justify::Around | Justify::Evenly) => 0.5,
            Some(Justify::End) => 1.0,
            _ => 0.0,
        }
    };
    let lean = if axis == 0 && host.is_rtl() { 1.0 - lean } else { lean };
    let padding = if is_grid { [0.0; 4] } else { host.layout().padding.resolve(host.basis) };
    (padding[axis] + (whole - padding[axis] - padding[axis + 2]) * lean, lean)
}
