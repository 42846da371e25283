//! Joins the shapes of a clip path into one outline.

use std::rc::Rc;

use lanai_budget::{Budget, Exceeded};
use peniko::Fill;
use peniko::kurbo::{Affine, BezPath, PathEl, Shape as _};
use usvg::{ClipPath, Group, Node};

use super::convert::{affine, elements, fill_rule};
use crate::Shape;

/// Adds the outlines that a clip is the intersection of. Recursion is safe: references were followed to a bounded depth.
pub(super) fn outlines(
    clip: &ClipPath,
    outer: Affine,
    found: &mut Vec<Rc<Shape>>,
    budget: &Budget,
) -> Result<(), Exceeded> {
    for clip in std::iter::successors(Some(clip), |clip| clip.clip_path()) {
        let (mut group, mut transform) = (clip.root(), outer * affine(clip.transform()));
        // A lone shape's own clip is one more to intersect. One among several has no single outline.
        while let [Node::Group(only)] = group.children() {
            (group, transform) = (only, transform * affine(only.transform()));
            only.clip_path().map(|inner| outlines(inner, transform, found, budget)).transpose()?;
        }
        let mut parts = Vec::new();
        gather(group, transform, &mut parts);
        let mut shape = Shape::new(BezPath::new());
        if parts.len() == 1 {
            (shape.path, shape.fill_rule) = parts.remove(0);
        }
        for (path, rule) in &parts {
            add_wound_forwards(path, *rule, &mut shape.path, budget)?;
        }
        found.push(Rc::new(shape));
    }
    Ok(())
}

fn gather(group: &Group, transform: Affine, parts: &mut Vec<(BezPath, Fill)>) {
    for child in group.children() {
        match child {
            Node::Group(group) => gather(group, transform * affine(group.transform()), parts),
            Node::Path(path) if path.is_visible() => {
                parts.push((elements(path).map(|element| transform * element).collect(), fill_rule(path)));
            }
            _ => {}
        }
    }
}

/// Turns each loop so that the path's inside winds forwards. Shapes that overlap then add up, and never cancel.
fn add_wound_forwards(
    path: &BezPath,
    rule: Fill,
    union: &mut BezPath,
    budget: &Budget,
) -> Result<(), Exceeded> {
    let closed = |elements: &[PathEl]| elements.iter().copied().chain([PathEl::ClosePath]).collect();
    let loops: Vec<BezPath> = path.subpaths().map(closed).collect();
    for (index, own) in loops.iter().enumerate() {
        budget.charge(path.elements().len() as u64)?;
        let Some(&PathEl::MoveTo(start)) = own.elements().first() else { continue };
        let others = loops.iter().enumerate().filter(|&(other, _)| other != index);
        let outside: i32 = others.map(|(_, other)| other.winding(start)).sum();
        let direction = if own.area() < 0.0 { -1 } else { 1 };
        let is_backwards = match rule {
            Fill::NonZero => 2 * outside + direction < 0,
            Fill::EvenOdd => (outside % 2 == 0) == (direction < 0),
        };
        union.extend(if is_backwards { own.reverse_subpaths() } else { own.clone() });
    }
    Ok(())
}
