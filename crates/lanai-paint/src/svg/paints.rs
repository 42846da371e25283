//! Paths with their fills and strokes, and the gradients that they and boxes refer to.

use lanai_budget::Exceeded;
use lanai_scene::kurbo::{Affine, Cap, Join, Stroke};
use lanai_scene::peniko::color::{AlphaColor, Srgb};
use lanai_scene::peniko::{Extend, Fill, GradientKind, InterpolationAlphaSpace};
use lanai_scene::{Brush, Color, PlacedGradient, Shape};

use super::Svg;
use super::output::{Number, PathData, Solid, Transform};

/// SVG mixes colours apart from their alpha and CSS does not, so a fade between two is written in this many steps.
const FADE_STEPS: u8 = 8;

impl Svg<'_> {
    pub(super) fn shape(&mut self, shape: &Shape, transform: Affine) -> Result<(), Exceeded> {
        if !shape.path.is_finite() {
            return Ok(());
        }
        let (fill, stroke) =
            (self.paint("fill", shape.fill.as_ref())?, self.paint("stroke", shape.stroke.as_ref())?);
        write!(self.out, r#"<path d="{}"{fill}"#, PathData(&shape.path))?;
        if shape.fill_rule == Fill::EvenOdd {
            write!(self.out, r#" fill-rule="evenodd""#)?;
        }
        if shape.stroke.is_some() && shape.stroke_style.width > 0.0 {
            write!(self.out, "{stroke}")?;
            self.stroke_style(&shape.stroke_style)?;
        }
        writeln!(self.out, "{}/>", Transform("transform", transform))
    }

    /// The attributes that paint with a brush, after anything that they refer to is defined.
    fn paint(&mut self, name: &'static str, brush: Option<&Brush>) -> Result<String, Exceeded> {
        Ok(match brush {
            Some(Brush::Solid(color)) => Solid(name, *color).to_string(),
            Some(Brush::Gradient(gradient)) => format!(r#" {name}="url(#g{})""#, self.gradient(gradient)?),
            _ => format!(r#" {name}="none""#),
        })
    }

    fn stroke_style(&mut self, style: &Stroke) -> Result<(), Exceeded> {
        let cap = match style.start_cap {
            Cap::Butt => "butt",
            Cap::Round => "round",
            Cap::Square => "square",
        };
        let join = match style.join {
            Join::Bevel => "bevel",
            Join::Miter => "miter",
            Join::Round => "round",
        };
        let [width, miter, offset] = [style.width, style.miter_limit.max(1.0), style.dash_offset].map(Number);
        write!(
            self.out,
            r#" stroke-width="{width}" stroke-linecap="{cap}" stroke-linejoin="{join}" stroke-miterlimit="{miter}""#
        )?;
        if let Some((first, rest)) = style.dash_pattern.split_first() {
            write!(
                self.out,
                r#" stroke-dashoffset="{offset}" stroke-dasharray="{}"#,
                Number(first.max(0.0))
            )?;
            rest.iter().try_for_each(|dash| write!(self.out, " {}", Number(dash.max(0.0))))?;
            write!(self.out, "\"")?;
        }
        Ok(())
    }

    /// Defines a gradient, and returns its id.
    pub(super) fn gradient(
        &mut self,
        PlacedGradient { gradient, transform }: &PlacedGradient,
    ) -> Result<u32, Exceeded> {
        let (tag, geometry): (_, &[_]) = match gradient.kind {
            GradientKind::Linear(it) => (
                "linearGradient",
                &[("x1", it.start.x), ("y1", it.start.y), ("x2", it.end.x), ("y2", it.end.y)],
            ),
            GradientKind::Radial(it) => {
                let (focus, center, inner, outer) =
                    (it.start_center, it.end_center, it.start_radius.into(), it.end_radius.into());
                (
                    "radialGradient",
                    &[
                        ("fx", focus.x),
                        ("fy", focus.y),
                        ("fr", inner),
                        ("cx", center.x),
                        ("cy", center.y),
                        ("r", outer),
                    ],
                )
            }
            // No list holds one.
            GradientKind::Sweep(_) => ("linearGradient", &[]),
        };
        let spread = match gradient.extend {
            Extend::Pad => "",
            Extend::Reflect => r#" spreadMethod="reflect""#,
            Extend::Repeat => r#" spreadMethod="repeat""#,
        };
        let id = self.new_id();
        write!(self.out, r#"<{tag} id="g{id}" gradientUnits="userSpaceOnUse"{spread}"#)?;
        geometry.iter().try_for_each(|&(name, value)| write!(self.out, r#" {name}="{}""#, Number(value)))?;
        write!(self.out, "{}>", Transform("gradientTransform", *transform))?;

        let is_premultiplied = gradient.interpolation_alpha_space == InterpolationAlphaSpace::Premultiplied;
        let mut previous: Option<(f32, AlphaColor<Srgb>)> = None;
        for (end, to) in gradient.stops.iter().map(|stop| (stop.offset, stop.color.to_alpha_color())) {
            if let Some((start, from)) = previous.replace((end, to))
                && is_premultiplied
                && from.components[3] != to.components[3]
            {
                for part in (0..=FADE_STEPS).map(|step| f32::from(step) / f32::from(FADE_STEPS)) {
                    // Just short of a clear end, the colour is still that of the other end.
                    let mixed = from.lerp_rect(to, part.clamp(1e-3, 1.0 - 1e-3));
                    self.stop(start + (end - start) * part, mixed.into())?;
                }
            }
            self.stop(end, to.into())?;
        }
        writeln!(self.out, "</{tag}>")?;
        Ok(id)
    }

    fn stop(&mut self, offset: f32, color: Color) -> Result<(), Exceeded> {
        let (offset, opaque, opacity) =
            (Number(offset.into()), Color { a: 255, ..color }, f32::from(color.a) / 255.0);
        write!(self.out, r#"<stop offset="{offset}" stop-color="{opaque}" stop-opacity="{opacity:.3}"/>"#)
    }
}
