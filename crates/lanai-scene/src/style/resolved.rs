//! A list of props, applied: every value in its place, in range, and grouped by the pass that reads it.

use std::rc::Rc;

use super::{Dial, Fill, Fit, LayoutStyle, MAX_FACTOR, MAX_LENGTH, Prop, TextProps, within};
use crate::{Color, Radii, Shadow};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub layout: LayoutStyle,
    pub look: Look,
    pub text: TextProps,
}

/// Which part of a [`Style`] a prop belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Layout,
    Look,
    Text,
}

/// What only painting and hit testing read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Look {
    pub bg: Fill,
    pub border_color: Option<Color>,
    pub radii: Radii,
    pub shadow: Option<Rc<Shadow>>,
    pub opacity: f32,
    pub translate: [f32; 2],
    pub scale: f32,
    pub rotate: f32,
    /// Whether it is scaled or rotated, and so needs more than an offset.
    pub is_warped: bool,
    pub fit: Fit,
    pub pointer: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            bg: Fill::default(),
            border_color: None,
            radii: Radii::ZERO,
            shadow: None,
            opacity: 1.0,
            translate: [0.0; 2],
            scale: 1.0,
            rotate: 0.0,
            is_warped: false,
            fit: Fit::Fill,
            pointer: true,
        }
    }
}

impl Style {
    /// Lays one prop over the style, and says which part it went to.
    #[inline]
    pub(crate) fn apply(&mut self, prop: &Prop) -> Change {
        if self.look.apply(prop) {
            Change::Look
        } else if self.text.apply(prop) {
            Change::Text
        } else {
            self.layout.apply(prop);
            Change::Layout
        }
    }

    /// The bytes that it keeps on the heap.
    pub(super) fn heap_bytes(&self) -> usize {
        let tracks = self.layout.tracks.iter().flatten().cloned().map(Prop::Rows);
        let shared =
            tracks.chain(self.look.shadow.clone().map(Prop::Shadow)).chain([Prop::Bg(self.look.bg.clone())]);
        shared.map(|prop| prop.heap_bytes()).sum::<usize>() + self.text.heap_bytes()
    }
}

impl Look {
    fn apply(&mut self, prop: &Prop) -> bool {
        match prop {
            Prop::Bg(fill) => self.bg = fill.clone(),
            Prop::Shadow(shadow) => self.shadow = Some(shadow.clone()),
            _ => return self.apply_plain(prop),
        }
        true
    }

    /// Returns false, and does nothing, for another part's prop or one that would keep more memory.
    #[inline]
    pub(super) fn apply_plain(&mut self, prop: &Prop) -> bool {
        match prop {
            Prop::Bg(Fill::Color(color)) => self.bg = Fill::Color(*color),
            Prop::BorderColor(color) => self.border_color = Some(*color),
            Prop::Rounded(radius) => self.radii = Radii::all(within(*radius, 0.0, MAX_LENGTH)),
            Prop::Corners(radii) => self.radii = Radii(radii.0.map(|radius| within(radius, 0.0, MAX_LENGTH))),
            Prop::Opacity(value) => self.turn(Dial::Opacity, *value),
            Prop::TranslateX(value) => self.turn(Dial::TranslateX, *value),
            Prop::TranslateY(value) => self.turn(Dial::TranslateY, *value),
            Prop::Scale(value) => self.turn(Dial::Scale, *value),
            Prop::Rotate(value) => self.turn(Dial::Rotate, *value),
            Prop::Fit(fit) => self.fit = *fit,
            Prop::Pointer(pointer) => self.pointer = *pointer,
            _ => return false,
        }
        true
    }

    #[inline(always)]
    pub(super) fn turn(&mut self, dial: Dial, value: f32) {
        match dial {
            Dial::Opacity => self.opacity = within(value, 0.0, 1.0),
            Dial::TranslateX => self.translate[0] = within(value, -MAX_LENGTH, MAX_LENGTH),
            Dial::TranslateY => self.translate[1] = within(value, -MAX_LENGTH, MAX_LENGTH),
            Dial::Scale => self.warp(within(value, -MAX_FACTOR, MAX_FACTOR), self.rotate),
            Dial::Rotate => self.warp(self.scale, within(value, f32::MIN, f32::MAX)),
        }
    }

    #[inline]
    fn warp(&mut self, scale: f32, rotate: f32) {
        (self.scale, self.rotate, self.is_warped) = (scale, rotate, scale != 1.0 || rotate != 0.0);
    }
}
