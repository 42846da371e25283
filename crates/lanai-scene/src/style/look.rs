//! The part of a style that only painting and hit testing read.

use std::rc::Rc;

use super::units::length_within;
use super::{BoxShadow, Fill, Fit, ImageStyle, Length, MAX_FACTOR, MAX_LENGTH, Prop, within};
use crate::{Color, Radii};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Look {
    pub bg: Fill,
    pub border_color: Color,
    pub radii: Radii,
    pub opacity: f32,
    pub translate: [f32; 2],
    pub scale: f32,
    pub rotate: f32,
    pub fit: Fit,
    pub pointer: bool,
    pub extras: Option<Rc<Extras>>,
}

/// What few boxes have.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Extras {
    pub shadows: Rc<Vec<BoxShadow>>,
    pub origin: [Length; 2],
    pub z: f32,
    /// Its `fit` and `source` are kept elsewhere.
    pub image: ImageStyle,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            bg: Fill::default(),
            border_color: Color::CURRENT,
            radii: Radii::ZERO,
            opacity: 1.0,
            translate: [0.0; 2],
            scale: 1.0,
            rotate: 0.0,
            fit: Fit::Fill,
            pointer: true,
            extras: None,
        }
    }
}

const CENTRE: [Length; 2] = [Length::Percent(50.0); 2];

impl Look {
    /// Returns false, and does nothing, for another part's prop.
    pub(super) fn apply(&mut self, prop: &Prop) -> bool {
        match prop {
            Prop::Bg(fill) => self.bg = fill.clone(),
            Prop::Shadow(it) => {
                self.extras().shadows = Rc::new(vec![BoxShadow { shadow: **it, inset: false }])
            }
            Prop::Shadows(shadows) => self.extras().shadows = shadows.clone(),
            Prop::Origin(origin) => self.extras().origin = origin.map(|it| length_within(it, -MAX_LENGTH)),
            // Adding zero makes the two zeros sort as one.
            Prop::Z(z) => self.extras().z = within(*z, f32::MIN, f32::MAX) + 0.0,
            Prop::Slice(slice) => self.extras().image.slice = **slice,
            Prop::Tint(tint) => self.extras().image.tint = *tint,
            Prop::Smooth(is_smooth) => self.extras().image.is_smooth = *is_smooth,
            Prop::Corners(radii) => self.radii = Radii(radii.0.map(|radius| within(radius, 0.0, MAX_LENGTH))),
            Prop::Fit(fit) => self.fit = *fit,
            Prop::Pointer(pointer) => self.pointer = *pointer,
            _ => return self.apply_value(prop, |_| {}),
        }
        true
    }

    /// The same, for the numbers and colours that animations change in every frame. None of them takes memory.
    #[inline(always)]
    pub(super) fn apply_value(&mut self, prop: &Prop, on_transform: impl FnOnce(&Self)) -> bool {
        match *prop {
            Prop::Bg(Fill::Color(color)) => self.bg = Fill::Color(color),
            Prop::BorderColor(color) => self.border_color = color,
            Prop::Rounded(radius) => self.radii = Radii::all(within(radius, 0.0, MAX_LENGTH)),
            Prop::Opacity(value) => self.opacity = within(value, 0.0, 1.0),
            Prop::TranslateX(value) => self.translate[0] = within(value, -MAX_LENGTH, MAX_LENGTH),
            Prop::TranslateY(value) => self.translate[1] = within(value, -MAX_LENGTH, MAX_LENGTH),
            Prop::Scale(value) => {
                self.scale = within(value, -MAX_FACTOR, MAX_FACTOR);
                on_transform(self);
            }
            Prop::Rotate(value) => {
                self.rotate = within(value, f32::MIN, f32::MAX);
                on_transform(self);
            }
            _ => return false,
        }
        true
    }

    fn extras(&mut self) -> &mut Extras {
        let blank =
            || Extras { shadows: Rc::default(), origin: CENTRE, z: 0.0, image: ImageStyle::default() };
        Rc::make_mut(self.extras.get_or_insert_with(|| Rc::new(blank())))
    }

    #[inline]
    pub(crate) fn is_scaled_or_rotated(&self) -> bool {
        self.scale != 1.0 || self.rotate != 0.0
    }

    #[inline]
    pub(crate) fn shadows(&self) -> &[BoxShadow] {
        self.extras.as_ref().map_or(&[], |extras| &extras.shadows)
    }

    pub(crate) fn origin(&self) -> [Length; 2] {
        self.extras.as_ref().map_or(CENTRE, |extras| extras.origin)
    }

    #[inline]
    pub(crate) fn z(&self) -> f32 {
        self.extras.as_ref().map_or(0.0, |extras| extras.z)
    }

    /// Whether anything but its border may take the colour of the text.
    pub(crate) fn may_have_current_color(&self) -> bool {
        self.extras.is_some() || !matches!(self.bg, Fill::Color(color) if color != Color::CURRENT)
    }

    /// The bytes that it keeps on the heap.
    pub(super) fn heap_bytes(&self) -> usize {
        let extras = self.extras.as_ref().map_or(0, |it| Prop::Shadows(it.shadows.clone()).heap_bytes());
        extras + Prop::Bg(self.bg.clone()).heap_bytes()
    }
}
