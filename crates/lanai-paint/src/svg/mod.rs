//! Writes a list as SVG, in which text stays text.

mod escape;
mod items;
mod output;
mod paints;

use lanai_budget::{Budget, Exceeded};
use lanai_scene::kurbo::{self, Affine};
use lanai_scene::{DisplayList, Rect, Step};
use rustc_hash::FxHashMap;

use crate::View;
use output::{Number, Output, Solid};

/// The list as an SVG document, for a viewport of `size` logical pixels.
///
/// The view's scale sets the document's width and height, and its damage is ignored. Custom elements are
/// left out. The document may be no larger than one allocation of the budget.
pub fn to_svg(
    list: &DisplayList,
    size: (f32, f32),
    view: &View,
    budget: &Budget,
) -> Result<String, Exceeded> {
    let viewport = Rect::new(0.0, 0.0, size.0.max(0.0), size.1.max(0.0));
    list.check_cost(viewport, budget)?;
    let mut svg = Svg {
        out: Output::new(budget)?,
        budget,
        scale: view.scale,
        last_id: 0,
        images: FxHashMap::default(),
    };
    let [w, h] = [viewport.w, viewport.h].map(|side| Number(side.into()));
    let [width, height] = [viewport.w, viewport.h].map(|side| Number((side * view.scale).into()));
    writeln!(
        svg.out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {w} {h}">"#
    )?;
    if view.background.a > 0 {
        writeln!(svg.out, r#"<rect width="{w}" height="{h}"{}/>"#, Solid("fill", view.background))?;
    }
    svg.list(list, viewport.into())?;
    writeln!(svg.out, "</svg>")?;
    Ok(svg.out.finish())
}

struct Svg<'a> {
    out: Output<'a>,
    budget: &'a Budget,
    scale: f32,
    last_id: u32,
    /// The ids in the document of the images that are embedded, by their own ids.
    images: FxHashMap<u64, u32>,
}

impl Svg<'_> {
    fn list(&mut self, list: &DisplayList, visible: kurbo::Rect) -> Result<(), Exceeded> {
        list.walk(Affine::IDENTITY, visible, self.budget, |step| match step {
            Step::Draw(placed) => self.item(list, placed),
            Step::Enter(placed) => self.enter(placed),
            Step::Leave(_) => writeln!(self.out, "</g>"),
            _ => Ok(()),
        })
    }

    fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }
}
