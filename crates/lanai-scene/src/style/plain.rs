//! The sizes of a box that depends on nothing but its content, worked out once for all that share its style.

use super::{Align, LayoutStyle, Length, MAX_BOX};

/// A box in flow with no percentage, basis, inset, automatic margin, aspect, zoom, wrapping or baseline.
///
/// Pairs are by axis, and sizes are of the border box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlainBox {
    /// Where it has a size of its own, both are that.
    pub floor: [f32; 2],
    pub ceiling: [f32; 2],
    pub is_fixed: [bool; 2],
    /// Of both sides together.
    pub edges: [f32; 2],
    pub margins: [f32; 2],
    pub first_margin: [f32; 2],
}

impl PlainBox {
    /// That of a style with no props.
    pub(super) const BLANK: Self = Self {
        floor: [0.0; 2],
        ceiling: [MAX_BOX; 2],
        is_fixed: [false; 2],
        edges: [0.0; 2],
        margins: [0.0; 2],
        first_margin: [0.0; 2],
    };

    pub(super) fn of(style: &LayoutStyle) -> Option<Self> {
        let sizes = [style.size, style.min, style.max];
        let is_plain = style.takes_room
            && !(style.is_unusual
                || style.has_inset
                || style.padding.is_relative()
                || style.margin.is_relative())
            && !sizes.as_flattened().iter().any(|size| matches!(size, Length::Percent(_)))
            && style.basis == Length::Auto
            && style.auto_margin == [false; 4]
            && style.align_self != Some(Align::Baseline);
        if !is_plain {
            return None;
        }
        let (mut plain, edges, margin) = (Self::BLANK, style.edges(0.0), style.margin.resolve(0.0));
        for axis in 0..2 {
            let [size, min, max] = sizes.map(|lengths| lengths[axis].resolve(None));
            plain.edges[axis] = edges[axis] + edges[axis + 2];
            let (floor, ceiling) = (min.unwrap_or(0.0).max(plain.edges[axis]), max.unwrap_or(MAX_BOX));
            let fixed = size.map(|size| size.min(ceiling).max(floor));
            (plain.floor[axis], plain.ceiling[axis]) = (fixed.unwrap_or(floor), fixed.unwrap_or(ceiling));
            plain.is_fixed[axis] = fixed.is_some();
            (plain.first_margin[axis], plain.margins[axis]) = (margin[axis], margin[axis] + margin[axis + 2]);
        }
        Some(plain)
    }
}
