//! A column that wraps: its height decides how many lines it has, and so how wide it is.

use lanai_budget::Exceeded;
use taffy::AvailableSpace;

use super::sizing::{MAX_BOX, Sizing};
use super::stack::Item;
use crate::Scene;
use crate::tree::{Flags, NodeId};

impl Scene {
    /// The content height at which a column's own style makes it wrap.
    pub(super) fn wrapping_height(&self, id: NodeId) -> Option<f32> {
        let sizing = Sizing::new(&self.nodes[id], [None; 2]);
        let is_limited = sizing.size[1].is_some() || sizing.max[1] < MAX_BOX;
        is_limited.then(|| sizing.own_inner(1, sizing.clamp(1, sizing.size[1].unwrap_or(MAX_BOX))))
    }

    /// It wants room for all the lines that its own height makes.
    pub(super) fn wrapped_column_widths(&mut self, id: NodeId) -> Result<[f32; 2], Exceeded> {
        let [least, most] = self.flex_widths(id)?;
        let Some(height) = self.wrapping_height(id) else { return Ok([least, most]) };
        Ok([
            least,
            self.taffy_width(id, AvailableSpace::MaxContent, Some(height), self.fixed_content_height(id))?,
        ])
    }

    /// The width of its lines at a content height that its host gives it. The answer is not kept.
    pub(super) fn wrapped_column_width_at(&mut self, id: NodeId, height: f32) -> Result<f32, Exceeded> {
        self.nodes[id].flags |= Flags::VOLATILE;
        self.taffy_width(id, AvailableSpace::MaxContent, Some(height), Some(height))
    }
}

/// The longest of the lines that a column's items make, if none may be longer than `room`.
pub(super) fn longest_line(items: &[Item], gap: f32, room: f32) -> f32 {
    let (mut longest, mut line) = (0.0_f32, None);
    for length in items.iter().map(|item| item.size[1] + item.sizing.margins(1)) {
        let length = line.map(|line| line + gap + length).filter(|&line| line <= room).unwrap_or(length);
        (longest, line) = (longest.max(length), Some(length));
    }
    longest
}
