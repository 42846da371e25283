//! Selecting static text: all the texts below one `selectable` node are selected together, in the tree's order.

use std::hash::BuildHasher;
use std::ops::Range;

use lanai_budget::{Exceeded, Held};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Scene;
use crate::layout::with_paragraph;
use crate::text::Unit;
use crate::tree::{Content, Flags, NodeId};

/// What the user does to the selection of static text. Points are in the viewport.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum TextSelect {
    /// A press on a node. The second of several `clicks` selects a word, and the third a line.
    Begin { node: NodeId, x: f32, y: f32, clicks: u32 },
    /// Selects from the last press to a point.
    Extend { x: f32, y: f32 },
    /// Selects all the texts that belong with the one last pressed.
    All,
    /// Selects nothing.
    Clear,
}

#[derive(Default)]
pub(crate) struct Selection {
    press: Option<Press>,
    /// The selected bytes of each text, and the fingerprint of all up to their end. They stay selected while that holds.
    ranges: FxHashMap<NodeId, (Range<usize>, u64)>,
    _held: Option<Held>,
}

#[derive(Clone)]
struct Press {
    root: NodeId,
    unit: Unit,
    text: NodeId,
    range: Range<usize>,
}

/// An index among the selectable texts, and a byte of that text.
type Place = (usize, usize);

impl Selection {
    #[inline]
    pub(super) fn range_in(&self, id: NodeId, text: &str) -> Option<Range<usize>> {
        let (range, fingerprint) = self.ranges.get(&id)?;
        (*fingerprint == FxBuildHasher.hash_one(text.get(..range.end))).then(|| range.clone())
    }
}

impl Scene {
    /// Whether a press on a node starts a selection.
    pub fn is_selectable(&self, node: NodeId) -> bool {
        self.nodes
            .get(node)
            .is_some_and(|it| it.inherited.style.selectable && !matches!(it.content, Content::Editor(_)))
    }

    /// Changes the selection, and says whether there was any selectable text for it.
    pub fn select_text(&mut self, select: TextSelect) -> Result<bool, Exceeded> {
        let root = match select {
            TextSelect::Begin { node, .. } => self.selectable_root(node),
            TextSelect::Clear => None,
            _ => self.selection.press.as_ref().map(|press| press.root),
        };
        let texts = root.map_or(Ok(Vec::new()), |root| self.selectable_texts(root))?;
        let ends = match (select, root, self.selection.press.take()) {
            _ if texts.is_empty() => None,
            (TextSelect::Begin { x, y, clicks, .. }, Some(root), _) => {
                let unit = [Unit::Grapheme, Unit::Word, Unit::Line][clicks.clamp(1, 3) as usize - 1];
                let (index, range) = self.pick_among(&texts, [x, y], unit)?;
                self.selection.press = Some(Press { root, unit, text: texts[index], range: range.clone() });
                Some([(index, range.start), (index, range.end)])
            }
            (TextSelect::Extend { x, y }, _, Some(press)) => {
                let (index, range) = self.pick_among(&texts, [x, y], press.unit)?;
                let (first, pressed) = (texts.iter().position(|&id| id == press.text), press.range.clone());
                self.selection.press = Some(press);
                first.map(|first| {
                    [
                        (index, range.start).min((first, pressed.start)),
                        (index, range.end).max((first, pressed.end)),
                    ]
                })
            }
            (_, _, press) => {
                self.selection.press = press;
                Some([(0, 0), (texts.len() - 1, usize::MAX)])
            }
        };
        self.highlight(&texts, ends)?;
        Ok(ends.is_some())
    }

    /// The selected text, with a line break between one node's and the next's.
    pub fn selected_text(&self) -> Result<Option<String>, Exceeded> {
        let Some(press) = self.selection.press.as_ref().filter(|_| !self.selection.ranges.is_empty()) else {
            return Ok(None);
        };
        let (mut joined, mut held) = (String::new(), self.budget.lease(0)?);
        for id in self.selectable_texts(press.root)? {
            let text = self.string(id);
            let Some(part) = self.selection.range_in(id, text).and_then(|range| text.get(range)) else {
                continue;
            };
            self.budget.charge(text.len() as u64)?;
            held.resize(joined.len() + part.len() + 1)?;
            if !joined.is_empty() {
                joined.push('\n');
            }
            // The place of an image is no text.
            joined.extend(part.split('\u{fffc}'));
        }
        Ok(Some(joined).filter(|text| !text.is_empty()))
    }

    fn string(&self, id: NodeId) -> &str {
        if let Content::Text(text) = &self.nodes[id].content { text.as_str() } else { "" }
    }

    /// The outermost of the selectable nodes around one, within its overlay.
    fn selectable_root(&self, node: NodeId) -> Option<NodeId> {
        let outwards = |&id: &NodeId| self.nodes[id].parent.some().filter(|_| !self.nodes[id].is_overlay());
        std::iter::successors(self.is_selectable(node).then_some(node), outwards)
            .take_while(|&id| self.is_selectable(id))
            .last()
    }

    fn selectable_texts(&self, root: NodeId) -> Result<Vec<NodeId>, Exceeded> {
        let (mut texts, mut next) = (Vec::new(), self.is_selectable(root).then_some(root));
        while let Some(id) = next {
            self.budget.charge(1)?;
            let node = &self.nodes[id];
            let is_open = self.is_selectable(id) && !node.is_hidden() && (id == root || !node.is_overlay());
            if is_open && node.is(Flags::SHOWN) && matches!(node.content, Content::Text(_)) {
                texts.push(id);
            }
            next = self.nodes.after(id, root, is_open).some();
        }
        Ok(texts)
    }

    /// The text that is nearest to a point, first by height, and what the point picks in it.
    fn pick_among(
        &self,
        texts: &[NodeId],
        [x, y]: [f32; 2],
        unit: Unit,
    ) -> Result<(usize, Range<usize>), Exceeded> {
        let mut nearest = (0, [f32::INFINITY; 2]);
        for (index, &id) in texts.iter().enumerate() {
            self.budget.charge(self.nodes[id].depth.into())?;
            let Some(it) = self.bounds(id) else { continue };
            let distance =
                [(it.y - y).max(y - it.bottom()).max(0.0), (it.x - x).max(x - it.right()).max(0.0)];
            if distance < nearest.1 {
                nearest = (index, distance);
            }
        }
        let (index, id) = (nearest.0, texts[nearest.0]);
        let Content::Text(text) = &self.nodes[id].content else { return Ok((index, 0..0)) };
        let ([x, y], inner, len) =
            (self.to_local(id, x, y), self.nodes[id].content_box(), text.as_str().len());
        let range = match y {
            ..0.0 => 0..0,
            _ if y > self.nodes[id].rect.h => len..len,
            _ => with_paragraph(&self.nodes, (id, text), &self.budget, |paragraph| {
                self.fonts.pick(paragraph, inner.w, ([x - inner.x, y - inner.y], unit), &self.budget)
            })?,
        };
        Ok((index, range))
    }

    /// Selects from one place to another, and damages the texts whose share of that has changed.
    fn highlight(&mut self, texts: &[NodeId], ends: Option<[Place; 2]>) -> Result<(), Exceeded> {
        let [start, end] = ends.unwrap_or_default();
        let held = self.budget.lease((end.0 - start.0) * 2 * size_of::<(NodeId, (Range<usize>, u64))>())?;
        let mut ranges = FxHashMap::default();
        for (index, &id) in texts.iter().enumerate().take(end.0 + 1).skip(start.0) {
            let text = self.string(id);
            self.budget.charge(1 + text.len() as u64 / 64)?;
            let range = if index == start.0 { start.1 } else { 0 }..if index == end.0 {
                end.1.min(text.len())
            } else {
                text.len()
            };
            if !range.is_empty() {
                ranges.insert(id, (range.clone(), FxBuildHasher.hash_one(text.get(..range.end))));
            }
        }
        let old = std::mem::take(&mut self.selection.ranges);
        for &id in old.keys().chain(ranges.keys()).filter(|id| old.get(id) != ranges.get(id)) {
            self.touch(id);
        }
        (self.selection.ranges, self.selection._held) = (ranges, Some(held));
        Ok(())
    }
}
