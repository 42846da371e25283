//! Text: fonts, paragraphs and an editor.
//!
//! Nothing here is kept for a paragraph. Its owner keeps the [sizes](Intrinsic), and hands the text to
//! [`Fonts`] again to wrap or draw it. Text is laid out from one line break to the next, by the first of three
//! paths that can, and all give the same result. `short` composes plain Latin, Greek and Cyrillic from a
//! table of character pairs. `runs` measures any fonts, directions and spans from cached pairs and words, but
//! does not draw. `general` is parley.

mod alphabet;
mod block;
mod cover;
mod editor;
mod effects;
mod ellipsis;
mod engine;
mod faces;
mod fonts;
mod general;
mod hard_lines;
mod library;
mod loaded;
mod locate;
mod paragraph;
mod rules;
mod runs;
mod short;
mod style;
mod symbols;
mod words;

pub use editor::{Command, Editor, EditorOptions, Motion, SELECTION_COLOR};
pub use effects::outline;
pub use fonts::Fonts;
pub(crate) use general::Area;
pub use library::InvalidFont;
pub use loaded::{FontError, LoadedFont, MAX_FONT_BYTES};
pub(crate) use locate::Unit;
pub use paragraph::{Available, Intrinsic, Measured, Paragraph};
pub use parley::setting::Tag;
pub use parley::{FontFeature, Language};
pub use style::{Inline, MAX_FEATURES, MAX_SHADOWS, TextStroke, TextStyle};
pub use words::words;

pub use crate::TextAlign;
