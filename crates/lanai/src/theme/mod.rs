//! The colours, corner radius and font that controls are drawn with.

mod palette;

use lanai_scene::Color;
use mlua::{Lua, StackValue, Table};

pub(crate) use palette::{Palette, Token, Tokens};

use crate::props::{self, bad_field, fields};

macro_rules! theme {
    ($($name:ident $light:literal $dark:literal $doc:literal,)*) => {
        /// The look of controls. Start from [`Theme::LIGHT`] or [`Theme::DARK`] and change fields.
        /// Scripts read the same names from `ui.theme()`.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Theme {
            $(#[doc = $doc] pub $name: Color,)*
            /// The radius of controls' corners.
            pub radius: f32,
            /// The families of text, as a CSS list. With none, text is in the default font.
            pub font: Option<String>,
        }

        impl Theme {
            /// Dark text on white.
            pub const LIGHT: Self = Self { $($name: hex($light),)* radius: 6.0, font: None };
            /// Light text on near black.
            pub const DARK: Self = Self { $($name: hex($dark),)* radius: 6.0, font: None };

            /// Each colour's name and purpose.
            pub(crate) const COLORS: &[(&str, &str)] = &[$((stringify!($name), $doc),)*];
            const NAMES: &[&str] = &[$(stringify!($name),)* "radius", "font"];

            /// The colour whose name is at this place in `NAMES`.
            #[inline]
            fn color(&self, index: usize) -> Option<Color> {
                [$(self.$name,)*].get(index).copied()
            }

            pub(crate) fn colors(&mut self) -> impl Iterator<Item = (&'static str, &mut Color)> {
                [$((stringify!($name), &mut self.$name),)*].into_iter()
            }
        }
    };
}

theme! {
    background 0xffffff 0x12161d "Behind everything.",
    surface 0xffffff 0x1b212b "Fields, menus and dialogs.",
    control 0xf1f3f6 0x29313e "Buttons, and the highlighted row of a menu.",
    border 0xd0d5dd 0x3a4454 "Outlines and tracks.",
    text 0x1a1f29 0xe6eaf0 "Text.",
    muted 0x667085 0x97a3b6 "Text that matters less.",
    accent 0x2f66e8 0x5b8df8 "What is chosen, filled or focused.",
    on_accent 0xffffff 0x0d1117 "Text on the accent colour.",
    danger 0xd0342c 0xf47067 "Errors, and actions that destroy.",
}

const fn hex(rgb: u32) -> Color {
    let [_, r, g, b] = rgb.to_be_bytes();
    Color::rgb(r, g, b)
}

impl Default for Theme {
    fn default() -> Self {
        Self::LIGHT
    }
}

impl Theme {
    pub(crate) fn to_table(&self, lua: &Lua) -> mlua::Result<Table> {
        let table =
            lua.create_table_from(self.clone().colors().map(|(name, color)| (name, color.to_string())))?;
        table.raw_set("radius", self.radius)?;
        table.raw_set("font", self.font.as_deref())?;
        table.set_readonly(true);
        Ok(table)
    }

    /// Takes the fields that a script's table has.
    pub(crate) fn change(&mut self, table: &StackValue) -> mlua::Result<()> {
        const WHAT: &str = "a theme";
        fields(table, WHAT, Self::NAMES, |name, value| {
            if let Some((_, color)) = self.colors().find(|(known, _)| *known == name) {
                *color = props::color(value).ok_or_else(|| bad_field(WHAT, name, "a CSS colour", value))?;
                return Ok(());
            }
            if name == "font" {
                let font = value.as_str().filter(|font| font.len() <= props::MAX_NAME);
                self.font = Some(font.ok_or_else(|| bad_field(WHAT, name, "a string", value))?.into());
                return Ok(());
            }
            let radius = props::number(value).filter(|radius| *radius >= 0.0);
            self.radius = radius.ok_or_else(|| bad_field(WHAT, name, "a number from 0 up", value))?;
            Ok(())
        })
    }
}
