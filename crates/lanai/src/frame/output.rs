//! What a host gets to draw.

use std::time::Duration;

use cursor_icon::CursorIcon;
use lanai_scene::{Color, DisplayList, Rect};

/// The interface at one moment.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// All that is in the viewport, from back to front.
    pub list: &'a DisplayList,
    /// The theme's colour for what is behind the list. A game that draws over its world ignores it.
    pub background: Color,
    /// What differs from the frame before, if anything does.
    pub damage: Option<Rect>,
    /// Whether anything may differ from the frame before, even what only a screen reader would tell.
    pub has_changed: bool,
    /// When to ask for the next frame, if no input comes first. A time that is not after this frame's
    /// means as soon as the display can show one. An idle interface has none.
    pub next: Option<Duration>,
    /// The shape for the pointer.
    pub cursor: CursorIcon,
    /// Where the caret is while an input has focus, for placing an input method's window.
    pub caret: Option<Rect>,
    /// Whether that input is a password. An input method should then be off, since its window shows the text.
    pub is_password: bool,
    /// Whether this is only the last picture again, since the interface has overspent its [quota](crate::Quota).
    pub is_put_off: bool,
}
