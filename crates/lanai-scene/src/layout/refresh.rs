//! Incremental layout: a changed node is asked again whatever it was asked before.
//!
//! If its answers are the same, its host cannot tell that it changed, and only its insides are laid out.
//! If not, its host is stale in turn. Nodes are refreshed deepest first, so what they ask is never stale.

use lanai_budget::Exceeded;

use super::place::Placement;
use super::siblings::Effect;
use super::sizing::Sizing;
use super::stack::Space;
use crate::tree::{Content, Flags, NodeId};
use crate::{Length, Scene};

impl Scene {
    pub(super) fn refresh(&mut self, id: NodeId) -> Result<(), Exceeded> {
        let node = &mut self.nodes[id];
        let (had, answers, host) = (node.flags, node.answers, node.host);
        self.budget.charge(1 + u64::from(node.depth))?;
        node.flags -= Flags::STALE | Flags::VOLATILE;
        if had.contains(Flags::STALE_WIDTHS) {
            node.flags -= Flags::HAS_WIDTHS;
        }
        if had.contains(Flags::STALE_BODY) {
            node.flags -= Flags::HAS_HEIGHTS | Flags::LAID_OUT;
        }

        if id == NodeId::VIEWPORT {
            let damage = self.lay_out(id)?;
            self.add_damage(damage);
            return Ok(());
        }
        if !self.is_in_flow(id) {
            let placement = self.out_of_flow(id)?;
            return self.place_alone(id, placement);
        }
        if had.contains(Flags::VOLATILE) || self.nodes[host].is(Flags::STALE_BODY) || self.is_in_volatile(id)
        {
            self.invalidate(host, Flags::STALE);
            return Ok(());
        }

        let widths_differ = had.contains(Flags::HAS_WIDTHS) && self.content_widths(id)? != answers.widths;
        let refits = widths_differ
            && self.is_plain_column(host)
            && !Sizing::new(&self.nodes[id], [None; 2]).is_unusual;
        let effect = match (widths_differ, refits) {
            (true, false) => self.effect_of_widths(id, answers.widths)?,
            (true, true) if self.column_widths_may_differ(id, answers.widths) => Effect::Widths,
            _ => Effect::None,
        };
        if effect == Effect::Arrangement {
            self.invalidate(host, Flags::STALE);
            return Ok(());
        }
        if effect == Effect::Widths && self.nodes[host].is(Flags::HAS_WIDTHS) {
            self.invalidate(host, Flags::STALE_WIDTHS);
        }

        let node = &self.nodes[id];
        let mut placement = Placement {
            at: [node.rect.x, node.rect.y],
            size: node.outer_size(),
            basis: node.outer_basis(),
            is_definite: node.is(Flags::DEFINITE),
        };
        let mut width = answers.at;
        if refits {
            width = self.refit_in_column(id, &mut placement)?;
        }
        if had.contains(Flags::HAS_HEIGHTS) {
            let heights = self.content_heights(id, width);
            self.nodes[id].flags -= Flags::VOLATILE;
            if heights? != answers.heights && !self.has_own_height(id) {
                self.invalidate(host, Flags::STALE_BODY);
                return Ok(());
            }
        }
        self.place_alone(id, placement)
    }

    /// Whether its host never asks how high its content is.
    fn has_own_height(&self, id: NodeId) -> bool {
        let node = &self.nodes[id];
        matches!(node.layout().size[1], Length::Px(_))
            && matches!(self.nodes[node.host].content, Content::Row | Content::Grid)
    }

    fn is_in_flow(&self, id: NodeId) -> bool {
        let node = &self.nodes[id];
        node.flows() && node.host != NodeId::VIEWPORT && self.nodes[node.host].content.is_container()
    }

    fn is_in_volatile(&self, mut id: NodeId) -> bool {
        while self.is_in_flow(id) {
            id = self.nodes[id].host;
            if self.nodes[id].is(Flags::VOLATILE) {
                return true;
            }
        }
        false
    }

    /// In such a container, one child's width means nothing to the others.
    fn is_plain_column(&self, id: NodeId) -> bool {
        let node = &self.nodes[id];
        node.is_scroll() || (!matches!(node.content, Content::Row | Content::Grid) && !node.layout().wrap)
    }

    /// A column is as wide as its widest child, so it rarely cares about any other.
    fn column_widths_may_differ(&self, id: NodeId, before: [f32; 2]) -> bool {
        let node = &self.nodes[id];
        let (host, sizing) = (&self.nodes[node.host], Sizing::new(node, [None; 2]));
        let outer = |width: f32| {
            sizing.clamp(0, sizing.size[0].unwrap_or(width + sizing.edges[0])) + sizing.margins(0)
        };
        // A scroll's least width is always zero.
        let mut ends = usize::from(host.is_scroll())..2;
        host.is(Flags::HAS_WIDTHS)
            && ends.any(|end| {
                let (before, after, widest) =
                    (outer(before[end]), outer(node.answers.widths[end]), host.answers.widths[end]);
                before != after && (after > widest || before > widest - 1.0)
            })
    }

    /// Gives a column's child the width that it now wants. Returns the width of its content.
    fn refit_in_column(&mut self, id: NodeId, placement: &mut Placement) -> Result<f32, Exceeded> {
        let host = &self.nodes[self.nodes[id].host];
        let inner = host.content_box();
        let space = Space { width: inner.w, height: Some(inner.h), is_definite: host.is(Flags::DEFINITE) };
        let mut item = self.item(id, space.whole());
        if host.is_rtl() {
            item.swap_sides();
        }
        item.size[0] = self.width_in_column(&item, inner.w)?;
        item.at[0] = self.offset_across(&item, 0, inner.w);
        if item.is_mirrored {
            item.mirror(inner.w);
        }
        placement.at[0] = self.placement(&item, [inner.x, inner.y]).at[0];
        placement.size[0] = item.size[0];
        Ok(item.sizing.inner(0, item.size[0]))
    }

    /// Places a node without its host's help, and tells its ancestors what that changed.
    fn place_alone(&mut self, id: NodeId, placement: Placement) -> Result<(), Exceeded> {
        let reach = self.reach_in_host(id);
        let damage = self.place(id, placement)?;
        self.expose(id, damage);
        self.spread_reach(id, reach)
    }
}
