//! A theme as nodes read it. A prop that is one of `ui.theme`'s fields is looked up here, and needs no effect.

use std::cell::{Cell, OnceCell, Ref, RefCell};

use lanai_budget::{Budget, Exceeded, Held};
use lanai_scene::{Fill, Length, Prop};
use mlua::{Function, StackKind, StackValue, Table};

use super::Theme;
use crate::props::{Kind, PropId};
use crate::serial::Serial;

const FONT: PropId = PropId::named("font");

/// The present value of the host's theme, or of one that a script provides.
#[derive(Default)]
pub(crate) struct Palette {
    theme: RefCell<Theme>,
    /// Of its present value.
    serial: Cell<Serial>,
    /// The host's has none.
    held: Option<Held>,
}

impl Palette {
    pub(crate) fn provided(budget: &Budget) -> Result<Self, Exceeded> {
        Ok(Self { held: Some(budget.lease(size_of::<(Self, [usize; 3])>())?), ..Self::default() })
    }

    pub(crate) fn theme(&self) -> Ref<'_, Theme> {
        self.theme.borrow()
    }

    pub(crate) fn serial(&self) -> Serial {
        self.serial.get()
    }

    /// Says whether it has changed.
    pub(crate) fn set(&self, theme: Theme) -> bool {
        let has_changed = *self.theme() != theme;
        if has_changed {
            self.theme.replace(theme);
            self.serial.take();
        }
        has_changed
    }

    /// Whether it is a script's, which an effect must keep up to date.
    pub(crate) fn is_provided(&self) -> bool {
        self.held.is_some()
    }
}

/// A field of a theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token(u8);

impl Token {
    /// The last of the theme's fields.
    const FONT: Self = Self(Theme::NAMES.len() as u8 - 1);

    pub(crate) fn name(self) -> &'static str {
        Theme::NAMES[usize::from(self.0)]
    }

    /// Whether its value is always right for a prop.
    pub(crate) fn fits(self, prop: PropId) -> bool {
        if self == Self::FONT { prop == FONT } else { self.prop(&prop.info().kind, &Theme::LIGHT).is_some() }
    }

    /// Its value, for a prop of a kind that it fits.
    #[inline]
    pub(crate) fn prop(self, kind: &Kind, theme: &Theme) -> Option<Prop> {
        match (theme.color(self.0.into()), *kind) {
            _ if self == Self::FONT => theme.font.clone().map(|font| Prop::Font(font.into())),
            (Some(color), Kind::Color(make)) => Some(make(color)),
            (Some(color), Kind::Fill(_)) => Some(Prop::Bg(Fill::Color(color))),
            (None, Kind::Rounded(_)) => Some(Prop::Rounded(theme.radius)),
            (None, Kind::Size(make) | Kind::Space(make) | Kind::Offset(make)) => {
                Some(make(Length::Px(theme.radius)))
            }
            _ => None,
        }
    }
}

/// The functions that stand for the tokens in one VM, once its `ui.theme` is loaded.
#[derive(Default)]
pub(crate) struct Tokens {
    all: OnceCell<Vec<(usize, Function)>>,
    /// The lowest and highest of their addresses, which rule out most other functions.
    range: Cell<(usize, usize)>,
}

impl Tokens {
    /// `functions` has one for each field's name. They are kept, so no other function can get their addresses.
    pub(crate) fn register(&self, functions: &Table) -> mlua::Result<()> {
        let known = |name: &&str| functions.raw_get::<Function>(*name).map(|it| (it.to_pointer().addr(), it));
        let all = Theme::NAMES.iter().map(known).collect::<mlua::Result<_>>()?;
        let addresses = self.all.get_or_init(|| all).iter().map(|(address, _)| *address);
        self.range.set(addresses.fold((usize::MAX, 0), |(low, high), it| (low.min(it), high.max(it))));
        Ok(())
    }

    #[inline]
    pub(crate) fn of(&self, value: &StackValue) -> Option<Token> {
        let all = self.all.get().filter(|_| value.kind() == StackKind::Function)?;
        let (address, (low, high)) = (value.to_pointer().addr(), self.range.get());
        if address < low || address > high {
            return None;
        }
        all.iter().position(|(known, _)| *known == address).map(|index| Token(index as u8))
    }

    /// Which of some values are tokens, and which tokens, as one word. Fails if that cannot say.
    #[inline(never)]
    pub(crate) fn among<'a>(&self, values: impl Iterator<Item = StackValue<'a>>) -> Option<u64> {
        const BITS: u32 = (Theme::NAMES.len() + 1).next_power_of_two().ilog2();
        values.zip((0..).step_by(BITS as usize)).try_fold(0, |word, (value, shift)| match self.of(&value) {
            Some(Token(index)) => (shift + BITS <= u64::BITS).then(|| word | u64::from(index + 1) << shift),
            None => Some(word),
        })
    }
}
