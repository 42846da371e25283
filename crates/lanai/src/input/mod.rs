//! Turns the host's input into calls of handlers, and keeps track of hover, press and focus.
//!
//! A handler may change the tree in any way, so the stage is never borrowed across one, and nodes are
//! remembered by [`Handle`].

mod actions;
mod driver;
mod editing;
mod event;
mod focus;
mod keyboard;
mod navigation;
mod pointer;
mod scrolling;
mod steps;
mod targets;

use std::collections::VecDeque;

use lanai_scene::{Color, NodeId, Rect};

pub(crate) use actions::access_id;
pub(crate) use driver::Driver;
pub(crate) use editing::fingerprint;
pub use event::{Button, Clipboard, Input, Key, Modifiers};
pub(crate) use targets::is_reachable;

use crate::stage::Handle;

/// What the user is doing with one stage.
#[derive(Default)]
pub(crate) struct Interaction {
    /// What is left to do for the present input.
    steps: VecDeque<steps::Step>,

    pub(crate) lists: Vec<Handle>,

    pointer: Option<[f32; 2]>,
    /// From the deepest node up.
    hovered: Vec<Handle>,
    press: Option<pointer::Press>,
    pub(crate) last_click: Option<pointer::Click>,

    focus: Option<Handle>,
    /// What had focus until it was removed or disabled, so that Tab goes on from there.
    lost_focus: Option<Handle>,
    /// Where focus last was, so that arrow keys go on from there once its node is removed.
    focus_bounds: Option<Rect>,
    /// Whether the pointer moved focus last, in which case it needs no ring.
    focus_is_quiet: bool,
    ring: Option<(NodeId, Color)>,
    /// Modal and dismissible overlays, bottom first, each with what had focus when it opened.
    popups: Vec<(Handle, Option<Handle>)>,
    /// Whether Tab leaves the interface after its last control, rather than going back to the first.
    pub(crate) tab_leaves: bool,

    /// Set when a handler has stopped a key, so that the text which it types is dropped too.
    swallows_text: bool,
    /// The inputs that the user has typed in, each with the fingerprint of what it held before.
    pub(crate) typed_in: Vec<(Handle, u64)>,
}
