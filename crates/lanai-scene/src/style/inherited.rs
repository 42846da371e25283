//! Text styles with everything inherited filled in, shared down the tree.

use std::rc::{Rc, Weak};

use lanai_budget::{Budget, Exceeded, Held};

use super::{MAX_FACTOR, MAX_LENGTH, Prop, TextAlign, within};
use crate::Color;
use crate::text::TextStyle;

/// An inherited prop that has no variant of its own in [`Prop`].
#[derive(Clone, Debug, PartialEq, Hash)]
#[non_exhaustive]
pub enum TextProp {
    /// Whether text reads, and rows run, from right to left.
    Rtl(bool),
}

impl TextProp {
    /// The bytes that it and a style made from it keep on the heap.
    pub(super) fn heap_bytes(&self) -> usize {
        0
    }
}

/// The inherited props that a style sets.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TextProps {
    /// Whether any of the others is.
    pub is_set: bool,
    color: Option<Color>,
    size: Option<f32>,
    font: Option<Rc<str>>,
    weight: Option<u16>,
    italic: Option<bool>,
    underline: Option<bool>,
    strike: Option<bool>,
    line_height: Option<f32>,
    align: Option<TextAlign>,
    rtl: Option<bool>,
}

impl TextProps {
    /// Returns false, and does nothing, for another part's prop.
    pub(super) fn apply(&mut self, prop: &Prop) -> bool {
        match prop {
            Prop::Color(color) => self.color = Some(*color),
            Prop::TextSize(size) => self.size = Some(within(*size, 0.0, MAX_LENGTH)),
            Prop::Font(name) => self.font = Some(name.as_str().into()),
            Prop::Weight(weight) => self.weight = Some(*weight),
            Prop::Italic(italic) => self.italic = Some(*italic),
            Prop::Underline(underline) => self.underline = Some(*underline),
            Prop::Strike(strike) => self.strike = Some(*strike),
            Prop::LineHeight(multiple) => self.line_height = Some(within(*multiple, 0.0, MAX_FACTOR)),
            Prop::TextAlign(align) => self.align = Some(*align),
            Prop::Text(prop) => match **prop {
                TextProp::Rtl(rtl) => self.rtl = Some(rtl),
            },
            _ => return false,
        }
        self.is_set = true;
        true
    }

    /// The bytes that it keeps on the heap.
    pub(super) fn heap_bytes(&self) -> usize {
        self.font.as_ref().map_or(0, |name| name.len())
    }

    /// The style of text that has these props and inherits the rest.
    pub(crate) fn over(&self, inherited: &TextStyle) -> TextStyle {
        let mut style = inherited.clone();
        style.color = self.color.unwrap_or(style.color);
        style.size = self.size.unwrap_or(style.size);
        style.font = self.font.clone().or(style.font);
        style.weight = self.weight.unwrap_or(style.weight);
        style.italic = self.italic.unwrap_or(style.italic);
        style.underline = self.underline.unwrap_or(style.underline);
        style.strike = self.strike.unwrap_or(style.strike);
        style.line_height = self.line_height.or(style.line_height);
        style.align = self.align.unwrap_or(style.align);
        style.rtl = self.rtl.or(style.rtl);
        style
    }
}

/// The text style in force at a node.
#[derive(Default)]
pub(crate) struct Inherited {
    pub style: TextStyle,
    _held: Option<Held>,
}

impl Inherited {
    /// Whether text must be measured again when it goes from the style `old` to this one.
    pub(crate) fn reflows(&self, old: &TextStyle) -> bool {
        TextStyle { color: old.color, ..self.style.clone() } != *old
    }
}

/// What one set of text props last inherited from, and the result: a list's rows all ask the same.
#[derive(Default)]
pub(super) struct LastInherited {
    from: Weak<Inherited>,
    result: Weak<Inherited>,
}

impl LastInherited {
    #[inline]
    pub(super) fn get(&self, from: &Rc<Inherited>) -> Option<Rc<Inherited>> {
        if self.from.as_ptr() == Rc::as_ptr(from) { self.result.upgrade() } else { None }
    }

    #[inline(never)]
    pub(super) fn resolve(
        props: &TextProps,
        from: &Rc<Inherited>,
        budget: &Budget,
    ) -> Result<(Self, Rc<Inherited>), Exceeded> {
        let held = budget.lease(size_of::<Inherited>() + 2 * size_of::<usize>())?;
        let result = Rc::new(Inherited { style: props.over(&from.style), _held: Some(held) });
        Ok((Self { from: Rc::downgrade(from), result: Rc::downgrade(&result) }, result))
    }
}
