//! Text: fonts, paragraphs and an editor.
//!
//! Nothing here is kept for a paragraph. Its owner keeps the [sizes](Intrinsic), and hands the text to
//! [`Fonts`] again to wrap or draw it. Two paths do the work and give the same result: `general` is
//! parley, and `short` composes plain Latin, Greek and Cyrillic from a table of character pairs.

mod alphabet;
mod block;
mod editor;
mod ellipsis;
mod faces;
mod fonts;
mod general;
mod library;
mod paragraph;
mod short;
mod style;

pub use editor::{Command, Editor, EditorOptions, Motion};
pub use fonts::Fonts;
pub use library::InvalidFont;
pub use paragraph::{Available, Intrinsic, Measured, Paragraph};
pub use style::TextStyle;

pub use crate::TextAlign;
