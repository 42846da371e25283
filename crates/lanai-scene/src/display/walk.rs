//! Follows a list as a renderer must: transforms applied, groups balanced, the unseen left out.

use lanai_budget::{Budget, Exceeded, Limit};
use peniko::kurbo::{self, Affine};

use super::{DisplayList, Item, Rect};

/// Eight pushes for each level of the deepest tree that the default limits allow.
const MAX_DEPTH: usize = 1024;

/// Past this, or under its inverse, a transform's products could leave the range of `f64`.
const MAX_FACTOR: f64 = 1e30;

/// An item with its place worked out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Placed<'a> {
    /// The item. It is never a transform or a pop, and its box is finite.
    pub item: &'a Item,
    /// From the item's coordinates to the target's. It is finite and has an inverse.
    pub transform: Affine,
    /// The whole pixels of the target that the item can touch.
    pub bounds: kurbo::Rect,
}

/// One step of [`DisplayList::walk`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Step<'a> {
    /// Something to draw.
    Draw(Placed<'a>),
    /// A clip or an opacity layer begins.
    Enter(Placed<'a>),
    /// It ends. The bounds are now those of what was drawn in it, and may be empty.
    Leave(Placed<'a>),
}

/// The state between a push and its pop.
#[derive(Clone, Copy)]
struct Scope<'a> {
    /// The clip or layer that began it.
    group: Option<&'a Item>,
    transform: Affine,
    visible: kurbo::Rect,
    drawn: Option<kurbo::Rect>,
}

impl DisplayList {
    /// Visits what shows inside `visible`, a rectangle in the target that `transform` maps to.
    ///
    /// Whatever the list holds, every `Enter` gets its `Leave`, and items with no finite area are left out.
    pub fn walk<'a>(
        &'a self,
        transform: Affine,
        visible: kurbo::Rect,
        budget: &Budget,
        mut visit: impl FnMut(Step<'a>) -> Result<(), Exceeded>,
    ) -> Result<(), Exceeded> {
        if !is_usable(transform) || !visible.is_finite() {
            return Ok(());
        }
        let mut scope = Scope { group: None, transform, visible, drawn: None };
        let mut outer: Vec<Scope<'a>> = Vec::new();
        let mut hidden_depth = 0_usize;
        let mut items = self.items().iter();
        while let Some(item) = items.next().or((!outer.is_empty()).then_some(&Item::Pop)) {
            budget.charge(1)?;
            match item {
                Item::Pop if hidden_depth > 0 => hidden_depth -= 1,
                _ if hidden_depth > 0 => hidden_depth += usize::from(item.is_push()),
                Item::Pop => {
                    let Some(parent) = outer.pop() else { continue };
                    let ended = std::mem::replace(&mut scope, parent);
                    if let Some(drawn) = ended.drawn {
                        scope.add(drawn);
                    }
                    if let Some(item) = ended.group {
                        let bounds = ended.drawn.unwrap_or_default();
                        visit(Step::Leave(Placed { item, transform: ended.transform, bounds }))?;
                    }
                }
                _ if item.is_push() => {
                    let Some(inner) = scope.enter(item, budget)? else {
                        hidden_depth = 1;
                        continue;
                    };
                    budget.at_most(Limit::Paint, outer.len() + 1, MAX_DEPTH)?;
                    outer.push(std::mem::replace(&mut scope, inner));
                    if scope.group.is_some() {
                        visit(Step::Enter(Placed {
                            item,
                            transform: scope.transform,
                            bounds: scope.visible,
                        }))?;
                    }
                }
                _ => {
                    if let Some(bounds) = scope.bounds_of(item, budget)? {
                        scope.add(bounds);
                        visit(Step::Draw(Placed { item, transform: scope.transform, bounds }))?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl<'a> Scope<'a> {
    /// The scope that a push begins, unless nothing in it can show.
    fn enter(&self, push: &'a Item, budget: &Budget) -> Result<Option<Self>, Exceeded> {
        let inner = Self { group: Some(push), drawn: None, ..*self };
        Ok(match *push {
            Item::PushTransform(transform) => {
                let transform = self.transform * transform;
                is_usable(transform).then_some(Self { group: None, transform, ..inner })
            }
            Item::PushOpacity(1.0..) => Some(Self { group: None, ..inner }),
            Item::PushOpacity(opacity) => (opacity > 0.0).then_some(inner),
            _ => self.bounds_of(push, budget)?.map(|visible| Self { visible, ..inner }),
        })
    }

    fn add(&mut self, bounds: kurbo::Rect) {
        self.drawn = Some(self.drawn.map_or(bounds, |drawn| drawn.union(bounds)));
    }

    fn bounds_of(&self, item: &Item, budget: &Budget) -> Result<Option<kurbo::Rect>, Exceeded> {
        let rect = match item {
            Item::Fill { rect, .. }
            | Item::Gradient { rect, .. }
            | Item::Border { rect, .. }
            | Item::Image { rect, .. }
            | Item::Custom { rect, .. }
            | Item::PushClip { rect, .. } => *rect,
            Item::Shadow { rect, shadow, .. } if !shadow.caster(*rect).is_empty() => shadow.bounds(*rect),
            Item::Glyphs(run) if run.style.size > 0.0 => run.style.bounds(),
            Item::Shapes { x, y, shapes } => {
                let mut all = Rect::default();
                for shape in shapes.iter() {
                    budget.charge(1 + shape.path.elements().len() as u64 / 16)?;
                    all = all.union(shape.bounds());
                }
                all.translate(*x, *y)
            }
            Item::PushClipPath(shape) => shape.bounds(),
            _ => return Ok(None),
        };
        let local = kurbo::Rect::from(rect);
        if rect.is_empty() || !local.is_finite() {
            return Ok(None);
        }
        let bounds = self.transform.transform_rect_bbox(local).expand().intersect(self.visible);
        Ok((!bounds.is_zero_area()).then_some(bounds))
    }
}

fn is_usable(transform: Affine) -> bool {
    transform.as_coeffs().iter().all(|factor| factor.abs() <= MAX_FACTOR)
        && transform.determinant().abs() >= 1.0 / MAX_FACTOR
}

impl Item {
    fn is_push(&self) -> bool {
        matches!(
            self,
            Self::PushClip { .. } | Self::PushClipPath(_) | Self::PushTransform(_) | Self::PushOpacity(_)
        )
    }
}
