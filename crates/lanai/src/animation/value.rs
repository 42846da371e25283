//! The values that can be animated: numbers, percentages and colours.

use lanai_scene::{Color, Fill, Length, Prop};
use mlua::{IntoLua, Lua, StackValue, Value};

use crate::props::{self, Kind};

pub(super) type Channels = [f64; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Number,
    Percent,
    /// From 0 to 255, multiplied by alpha so that a fade from "transparent" does not pass through grey.
    Color,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Animated {
    pub(super) unit: Unit,
    pub(super) channels: Channels,
}

impl Animated {
    pub(crate) fn read(value: &StackValue) -> mlua::Result<Self> {
        (value.as_number().filter(|number| number.abs() <= f32::MAX.into()).map(Self::of_number))
            .or_else(|| {
                props::percent(value)
                    .map(|percent| Self { unit: Unit::Percent, ..Self::of_number(percent.into()) })
            })
            .or_else(|| props::color(value).map(Self::of_color))
            .ok_or_else(|| {
                let got = props::describe(value);
                mlua::Error::runtime(format!(
                    "only a finite number, a percentage or a colour can be animated, not {got}"
                ))
            })
    }

    pub(super) fn of_number(number: f64) -> Self {
        Self { unit: Unit::Number, channels: [number, 0.0, 0.0, 0.0] }
    }

    pub(super) fn of_color(Color { r, g, b, a }: Color) -> Self {
        let [r, g, b] = [r, g, b].map(|channel| f64::from(channel) * f64::from(a) / 255.0);
        Self { unit: Unit::Color, channels: [r, g, b, a.into()] }
    }

    /// What lies so far along the way to `to`.
    #[inline(always)]
    pub(super) fn blend(self, to: Self, progress: f64) -> Self {
        let at = |i: usize| self.channels[i] * (1.0 - progress) + to.channels[i] * progress;
        Self { channels: [at(0), at(1), at(2), at(3)], ..to }
    }

    #[inline(always)]
    pub(super) fn number(self) -> f32 {
        (self.channels[0] as f32).clamp(f32::MIN, f32::MAX)
    }

    #[inline(never)]
    pub(super) fn color(self) -> Color {
        let [r, g, b, a] = self.channels;
        let [r, g, b] = [r, g, b].map(|channel| (channel * 255.0 / a.max(f64::MIN_POSITIVE) + 0.5) as u8);
        Color::rgba(r, g, b, (a + 0.5) as u8)
    }

    /// As the value of a prop, if it is of the prop's kind. An overshoot is cut off where the prop's range ends.
    #[inline(always)]
    pub(super) fn to_prop(self, kind: &Kind) -> Option<Prop> {
        let number = self.number();
        let length =
            |number| if self.unit == Unit::Percent { Length::Percent(number) } else { Length::Px(number) };
        match (self.unit, *kind) {
            (Unit::Number, Kind::Number(make)) => Some(make(number)),
            (Unit::Number, Kind::Amount(make)) => Some(make(number.max(0.0))),
            (Unit::Number, Kind::Rounded(_)) => Some(Prop::Rounded(number.max(0.0))),
            (Unit::Color, Kind::Color(make)) => Some(make(self.color())),
            (Unit::Color, Kind::Fill(_)) => Some(Prop::Bg(Fill::Color(self.color()))),
            (Unit::Color, _) => None,
            (_, Kind::Size(make) | Kind::Space(make)) => Some(make(length(number.max(0.0)))),
            (_, Kind::Offset(make)) => Some(make(length(number))),
            _ => None,
        }
    }
}

impl IntoLua for Animated {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self.unit {
            Unit::Number => Ok(Value::Number(self.channels[0])),
            Unit::Percent => format!("{}%", self.channels[0] as f32).into_lua(lua),
            Unit::Color => self.color().to_string().into_lua(lua),
        }
    }
}
