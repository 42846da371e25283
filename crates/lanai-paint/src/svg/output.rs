//! The document as it grows under its budget, and how values are spelled in it.

use std::fmt::{self, Display, Formatter, Write};

use lanai_budget::{Budget, Exceeded, Held, Limit};
use lanai_scene::Color;
use lanai_scene::kurbo::{Affine, BezPath, PathEl};

use crate::outline::RoundRect;

pub(super) struct Output<'a> {
    text: String,
    budget: &'a Budget,
    held: Held,
}

impl<'a> Output<'a> {
    pub(super) fn new(budget: &'a Budget) -> Result<Self, Exceeded> {
        Ok(Self { text: String::new(), budget, held: budget.lease(0)? })
    }

    /// What `write!` calls.
    pub(super) fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> Result<(), Exceeded> {
        let before = self.text.len();
        // Only a limit makes writing fail, and the budget remembers which.
        let _ = fmt::write(self, arguments);
        self.budget.charge((self.text.len() - before) as u64 / 16)
    }

    pub(super) fn finish(self) -> String {
        self.text
    }

    fn grow(&mut self, needed: usize) -> Result<(), Exceeded> {
        let allowed = self.budget.limits().allocation;
        self.budget.at_most(Limit::Allocation, needed, allowed)?;
        let capacity = (needed + needed / 2).min(allowed);
        self.held.resize(capacity)?;
        self.text.reserve_exact(capacity - self.text.len());
        self.budget.check()
    }
}

impl Write for Output<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let needed = self.text.len() + piece.len();
        if needed > self.text.capacity() {
            self.grow(needed).map_err(|_| fmt::Error)?;
        }
        self.text.push_str(piece);
        Ok(())
    }
}

/// A number that any viewer can read: finite, short, and of single precision.
#[derive(Clone, Copy)]
pub(super) struct Number(pub(super) f64);

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.0 as f32).clamp(f32::MIN, f32::MAX) {
            value if value.is_nan() || value.abs() < 1e-12 => f.write_str("0"),
            value if (1e-4..1e9).contains(&value.abs()) => write!(f, "{value}"),
            value => write!(f, "{value:e}"),
        }
    }
}

/// A `fill` or `stroke` attribute of one colour, with its opacity.
pub(super) struct Solid(pub(super) &'static str, pub(super) Color);

impl Display for Solid {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(name, color) = *self;
        write!(f, r#" {name}="{}""#, Color { a: 255, ..color })?;
        if color.a < 255 {
            write!(f, r#" {name}-opacity="{:.3}""#, f32::from(color.a) / 255.0)
        } else {
            Ok(())
        }
    }
}

/// An attribute that holds a transform, or nothing for the identity.
pub(super) struct Transform(pub(super) &'static str, pub(super) Affine);

impl Display for Transform {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let [a, b, c, d, e, f] = self.1.as_coeffs().map(Number);
        if self.1 == Affine::IDENTITY {
            Ok(())
        } else {
            write!(out, r#" {}="matrix({a} {b} {c} {d} {e} {f})""#, self.0)
        }
    }
}

/// The value of a `d` attribute.
pub(super) struct PathData<'a>(pub(super) &'a BezPath);

impl Display for PathData<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for element in self.0.iter() {
            let (command, points): (_, &[_]) = match element {
                PathEl::MoveTo(to) => ('M', &[to]),
                PathEl::LineTo(to) => ('L', &[to]),
                PathEl::QuadTo(a, to) => ('Q', &[a, to]),
                PathEl::CurveTo(a, b, to) => ('C', &[a, b, to]),
                PathEl::ClosePath => ('Z', &[]),
            };
            f.write_char(command)?;
            for (index, point) in points.iter().enumerate() {
                write!(f, "{}{} {}", if index > 0 { " " } else { "" }, Number(point.x), Number(point.y))?;
            }
        }
        Ok(())
    }
}

/// The start of an element, up to its paint, for a box that may have a hole in it.
pub(super) struct BoxElement(pub(super) RoundRect, pub(super) Option<RoundRect>);

impl Display for BoxElement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(outline @ RoundRect { rect, radii }, hole) = self;
        if hole.is_none() && *radii == [radii[0]; 4] {
            let [x, y, w, h] = [rect.x0, rect.y0, rect.width(), rect.height()].map(Number);
            write!(f, r#"<rect x="{x}" y="{y}" width="{w}" height="{h}""#)?;
            return if radii[0] > 0.0 { write!(f, r#" rx="{}""#, Number(radii[0])) } else { Ok(()) };
        }
        let mut path = BezPath::new();
        outline.add_to(&mut path);
        hole.inspect(|hole| hole.add_to(&mut path));
        write!(f, r#"<path d="{}""#, PathData(&path))?;
        if hole.is_some() { f.write_str(r#" fill-rule="evenodd""#) } else { Ok(()) }
    }
}
