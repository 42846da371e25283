//! Text styles with everything inherited filled in, shared down the tree.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use std::rc::{Rc, Weak};

use lanai_budget::{Budget, Exceeded, Held};

use super::{MAX_FACTOR, MAX_LENGTH, Prop, TextAlign, within};
use crate::text::{FontFeature, Language, TextStroke, TextStyle};
use crate::{Color, Shadow};

/// An inherited prop that has no variant of its own in [`Prop`]. Each sets the like field of a [`TextStyle`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields that they set are described")]
pub enum TextProp {
    /// It also makes rows run from right to left.
    Rtl(bool),
    NoWrap(bool),
    BreakWords(bool),
    LetterSpacing(f32),
    Features(Rc<[FontFeature]>),
    Lang(Language),
    Shadows(Rc<[Shadow]>),
    Stroke(TextStroke),
    Selectable(bool),
}

impl TextProp {
    /// The bytes that it and a style made from it keep on the heap.
    pub(super) fn heap_bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Features(features) => size_of_val(&**features),
                Self::Shadows(shadows) => size_of_val(&**shadows),
                _ => 0,
            }
    }

    fn set(&self, style: &mut TextStyle) {
        match self {
            Self::Rtl(rtl) => style.rtl = Some(*rtl),
            Self::NoWrap(nowrap) => style.nowrap = *nowrap,
            Self::BreakWords(break_words) => style.break_words = *break_words,
            Self::LetterSpacing(spacing) => style.letter_spacing = within(*spacing, -MAX_LENGTH, MAX_LENGTH),
            Self::Features(features) => style.features = (!features.is_empty()).then(|| features.clone()),
            Self::Lang(lang) => style.lang = Some(*lang),
            Self::Shadows(shadows) => style.shadows = (!shadows.is_empty()).then(|| shadows.clone()),
            Self::Stroke(stroke) => style.stroke = (stroke.width > 0.0).then_some(*stroke),
            Self::Selectable(selectable) => style.selectable = *selectable,
        }
    }
}

impl Hash for TextProp {
    fn hash<H: Hasher>(&self, state: &mut H) {
        discriminant(self).hash(state);
        match self {
            Self::Rtl(on) | Self::NoWrap(on) | Self::BreakWords(on) | Self::Selectable(on) => on.hash(state),
            // Without the sign, since the two zeros are equal.
            Self::LetterSpacing(spacing) => spacing.abs().to_bits().hash(state),
            Self::Features(list) => list.iter().for_each(|it| (it.tag.to_bytes(), it.value).hash(state)),
            Self::Lang(lang) => lang.hash(state),
            Self::Shadows(shadows) => shadows.hash(state),
            Self::Stroke(stroke) => (stroke.width.to_bits(), stroke.color).hash(state),
        }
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
    /// At most one of each kind.
    others: Option<Rc<[Rc<TextProp>]>>,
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
            Prop::Text(prop) => {
                let kept =
                    self.others().iter().filter(|other| discriminant(&***other) != discriminant(&**prop));
                self.others = Some(kept.chain([prop]).cloned().collect());
            }
            _ => return false,
        }
        self.is_set = true;
        true
    }

    /// The bytes that it keeps on the heap.
    pub(super) fn heap_bytes(&self) -> usize {
        self.font.as_ref().map_or(0, |name| name.len())
            + self.others().iter().map(|prop| prop.heap_bytes()).sum::<usize>()
    }

    fn others(&self) -> &[Rc<TextProp>] {
        self.others.as_deref().unwrap_or_default()
    }

    /// The style of text that has these props and inherits the rest.
    pub(crate) fn over(&self, inherited: &TextStyle) -> TextStyle {
        let mut style = inherited.clone();
        style.color = self.color.map_or(style.color, |color| color.or_current(style.color));
        style.size = self.size.unwrap_or(style.size);
        style.font = self.font.clone().or(style.font);
        style.weight = self.weight.unwrap_or(style.weight);
        style.italic = self.italic.unwrap_or(style.italic);
        style.underline = self.underline.unwrap_or(style.underline);
        style.strike = self.strike.unwrap_or(style.strike);
        style.line_height = self.line_height.or(style.line_height);
        style.align = self.align.unwrap_or(style.align);
        for prop in self.others() {
            prop.set(&mut style);
        }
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
