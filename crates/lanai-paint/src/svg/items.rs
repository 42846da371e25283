//! The element for each kind of item.

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use lanai_budget::Exceeded;
use lanai_scene::kurbo::{self, Affine, Vec2};
use lanai_scene::peniko::Fill;
use lanai_scene::{
    Brush, Color, DisplayList, GlyphRun, Image, ImageContent, Item, Placed, Radii, Rect, RunStyle, Shadow,
    Shape, sharpen_image,
};

use super::Svg;
use super::escape::{Escaped, FontFamily};
use super::output::{BoxElement, Number, PathData, Solid, Transform};
use crate::outline::RoundRect;
use crate::pixmap::encode_png;
use crate::view::{Grid, device_size};

impl Svg<'_> {
    /// Edges snap as they do in pixels, so that the two match.
    fn grid(&self, transform: Affine) -> Grid {
        Grid::new(transform.then_scale(self.scale.into()), self.scale)
    }

    pub(super) fn enter(&mut self, Placed { item, transform, .. }: Placed<'_>) -> Result<(), Exceeded> {
        match item {
            Item::PushOpacity(opacity) => {
                writeln!(self.out, r#"<g opacity="{}">"#, Number((*opacity).into()))
            }
            Item::PushClip { rect, radii } => {
                let outline = self.grid(transform).round_rect(*rect, *radii);
                self.begin_clip(BoxElement(outline, None), Fill::NonZero, transform)
            }
            Item::PushClipPath(shape) => self.begin_clip(
                format_args!(r#"<path d="{}""#, PathData(&shape.path)),
                shape.fill_rule,
                transform,
            ),
            _ => writeln!(self.out, "<g>"),
        }
    }

    fn begin_clip(
        &mut self,
        element: impl std::fmt::Display,
        rule: Fill,
        transform: Affine,
    ) -> Result<(), Exceeded> {
        let (id, transform) = (self.new_id(), Transform("transform", transform));
        let rule = if rule == Fill::EvenOdd { r#" clip-rule="evenodd""# } else { "" };
        writeln!(self.out, r#"<clipPath id="c{id}">{element}{rule}{transform}/></clipPath>"#)?;
        writeln!(self.out, r#"<g clip-path="url(#c{id})">"#)
    }

    pub(super) fn item(
        &mut self,
        list: &DisplayList,
        Placed { item, transform, .. }: Placed<'_>,
    ) -> Result<(), Exceeded> {
        let (grid, placed) = (self.grid(transform), Transform("transform", transform));
        match *item {
            Item::Fill { rect, radii, color } if color.a > 0 => {
                writeln!(
                    self.out,
                    "{}{}{placed}/>",
                    BoxElement(grid.round_rect(rect, radii), None),
                    Solid("fill", color)
                )
            }
            Item::Gradient { rect, radii, ref gradient } => {
                let outline = grid.round_rect(rect, radii);
                let id = self.gradient(&gradient.place(outline.rect.into()))?;
                writeln!(self.out, r#"{} fill="url(#g{id})"{placed}/>"#, BoxElement(outline, None))
            }
            Item::Border { rect, radii, width, color } if width > 0.0 && color.a > 0 => {
                let outline = grid.round_rect(rect, radii);
                let ring = BoxElement(outline, outline.inset(grid.border(width)));
                writeln!(self.out, "{ring}{}{placed}/>", Solid("fill", color))
            }
            Item::Shadow { rect, radii, ref shadow } if shadow.color.a > 0 => {
                self.shadow(rect, radii, shadow, transform)
            }
            Item::Glyphs(ref run) if run.style.face.is_loaded => self.outlined_text(list, run, transform),
            Item::Glyphs(ref run) => self.text(&run.style, list.text(run), transform),
            Item::Image { rect, ref image } => {
                let pixels = device_size(rect.into(), transform.then_scale(self.scale.into()));
                let image = &sharpen_image(image, pixels, self.budget)?;
                self.embed(image)?;
                let stretched = Transform("transform", transform * image.stretch_over(grid.rect(rect)));
                writeln!(self.out, r##"<use href="#i{}"{stretched}/>"##, self.images[&image.id()])
            }
            Item::Shapes { x, y, ref shapes } => {
                let transform = transform.pre_translate(Vec2::new(x.into(), y.into()));
                shapes.iter().try_for_each(|shape| self.shape(shape, transform))
            }
            _ => Ok(()),
        }
    }

    /// Draws text in a font that no viewer has as paths, over the same text unseen, for searching and copying.
    fn outlined_text(
        &mut self,
        list: &DisplayList,
        run: &GlyphRun,
        transform: Affine,
    ) -> Result<(), Exceeded> {
        let style = &run.style;
        self.text(&RunStyle { color: Color::TRANSPARENT, ..style.clone() }, list.text(run), transform)?;
        let mut shape =
            Shape::new(lanai_scene::text::outline(style, list.glyphs(run).iter().copied(), self.budget)?);
        shape.fill = Some(Brush::Solid(style.color));
        if style.face.embolden {
            (shape.stroke, shape.stroke_style.width) = (shape.fill.clone(), f64::from(style.size) / 28.0);
        }
        let origin = Vec2::new(style.x.into(), self.grid(transform).position(style.y));
        self.shape(&shape, transform.pre_translate(origin))
    }

    /// A viewer whose font differs fits the run to its width, so that it still ends where it should.
    fn text(&mut self, run: &RunStyle, text: &str, transform: Affine) -> Result<(), Exceeded> {
        if text.is_empty() {
            return Ok(());
        }
        // Some viewers ignore `direction`, so they disagree on which end is the start, but not on the middle.
        let anchor = if run.rtl { run.x + run.width / 2.0 } else { run.x };
        let [x, size, width] = [anchor, run.size, run.width].map(|value| Number(value.into()));
        let y = Number(self.grid(transform).position(run.y));
        let family = FontFamily(&run.face.family);
        write!(self.out, r#"<text x="{x}" y="{y}" font-family="{family}" font-size="{size}""#)?;
        if run.face.weight != 400 {
            write!(self.out, r#" font-weight="{}""#, run.face.weight)?;
        }
        if run.face.italic {
            write!(self.out, r#" font-style="italic""#)?;
        }
        if run.rtl {
            write!(self.out, r#" direction="rtl" unicode-bidi="bidi-override" text-anchor="middle""#)?;
        }
        if run.width > 0.0 {
            write!(self.out, r#" textLength="{width}" lengthAdjust="spacingAndGlyphs""#)?;
        }
        let (fill, transform) = (Solid("fill", run.color), Transform("transform", transform));
        writeln!(self.out, r#"{fill}{transform} xml:space="preserve">{}</text>"#, Escaped(text))
    }

    fn shadow(
        &mut self,
        rect: Rect,
        radii: Radii,
        shadow: &Shadow,
        transform: Affine,
    ) -> Result<(), Exceeded> {
        let grid = self.grid(transform);
        let around =
            RoundRect::new(kurbo::Rect::from(shadow.bounds(rect).union(rect).inflate(2.0)), Radii::ZERO);
        let hole = (!rect.is_empty()).then(|| grid.round_rect(rect, radii));
        self.begin_clip(BoxElement(around, hole), Fill::EvenOdd, transform)?;

        let caster = BoxElement(grid.caster(rect, radii, shadow), None);
        let (fill, transform) = (Solid("fill", shadow.color), Transform("transform", transform));
        if shadow.blur > 0.0 {
            let id = self.new_id();
            let bounds = around.rect;
            let [x, y, w, h] = [bounds.x0, bounds.y0, bounds.width(), bounds.height()].map(Number);
            let deviation = Number(f64::from(shadow.blur) / 2.0);
            write!(
                self.out,
                r#"<filter id="f{id}" filterUnits="userSpaceOnUse" x="{x}" y="{y}" width="{w}" height="{h}""#
            )?;
            writeln!(
                self.out,
                r#" color-interpolation-filters="sRGB"><feGaussianBlur stdDeviation="{deviation}"/></filter>"#
            )?;
            writeln!(self.out, r#"{caster}{fill}{transform} filter="url(#f{id})"/></g>"#)
        } else {
            writeln!(self.out, "{caster}{fill}{transform}/></g>")
        }
    }

    /// Defines an image at its natural size, unless it is defined already.
    fn embed(&mut self, image: &Image) -> Result<(), Exceeded> {
        if self.images.contains_key(&image.id()) {
            return Ok(());
        }
        let id = self.new_id();
        self.images.insert(image.id(), id);
        let (width, height) = image.size();
        match image.content() {
            ImageContent::Pixels(levels) => {
                let pixels = levels[0].pixels();
                self.budget.charge(pixels.len() as u64 / 16)?;
                let _file = self.budget.lease(size_of_val(pixels))?;
                let png = encode_png(levels[0].width(), levels[0].height(), pixels);
                let data = Base64Display::new(&png, &BASE64_STANDARD);
                write!(self.out, r#"<defs><image id="i{id}" width="{width}" height="{height}""#)?;
                if !image.is_smooth() {
                    write!(
                        self.out,
                        r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#
                    )?;
                }
                writeln!(self.out, r#" href="data:image/png;base64,{data}"/></defs>"#)
            }
            ImageContent::Vector(list) => {
                let bounds = kurbo::Rect::from(Rect::new(0.0, 0.0, width, height));
                writeln!(self.out, r#"<defs><g id="i{id}">"#)?;
                self.begin_clip(
                    BoxElement(RoundRect::new(bounds, Radii::ZERO), None),
                    Fill::NonZero,
                    Affine::IDENTITY,
                )?;
                self.list(list, bounds)?;
                writeln!(self.out, "</g></g></defs>")
            }
        }
    }
}
