//! Turns the host's input into calls of handlers, and keeps track of hover, press and focus.
//!
//! A handler may change the tree in any way, so the stage is never borrowed across one, and nodes are
//! remembered by [`Handle`].

mod arrows;
mod buttons;
mod dragging;
mod driver;
mod editing;
mod environment;
mod event;
mod focus;
mod key;
mod keyboard;
mod pad;
mod physical_keys;
mod pointer;
mod popups;
mod scrolling;
mod selecting;
mod steps;
mod stops;
mod tab;
mod targets;
mod touch;
mod watched;

use std::collections::VecDeque;

use lanai_scene::{Color, NodeId, Rect};

pub(crate) use driver::Driver;
pub(crate) use editing::fingerprint;
pub(crate) use environment::Environment;
pub use event::{Button, Clipboard, Input, Modifiers, TouchPhase};
pub(crate) use focus::active_descendant;
pub use key::Key;
pub(crate) use physical_keys::is_modifier;
pub(crate) use targets::{POINTER_EVENTS, is_reachable, visible_bounds};

use crate::stage::{Bookmark, Handle};

/// What the user is doing with one stage.
#[derive(Default)]
pub(crate) struct Interaction {
    /// What is left to do for the present input.
    steps: VecDeque<steps::Step>,
    pub(crate) act: Option<environment::UserAct>,
    pub(crate) environment: Environment,
    /// The size and environment that scripts last heard of.
    pub(crate) published: Option<([f32; 2], Environment)>,
    pub(crate) watched: watched::Watched,

    pub(crate) pointer: Option<[f32; 2]>,
    /// From the deepest node up.
    hovered: Vec<Handle>,
    is_over_selectable: bool,
    press: Option<pointer::Press>,
    other_presses: Vec<buttons::OtherPress>,
    pub(crate) last_click: Option<pointer::Click>,
    finger: Option<touch::Finger>,
    fling: Option<touch::Fling>,
    pad: pad::Pad,

    focus: Option<Handle>,
    /// What had focus until it was removed or disabled, so that Tab goes on from there.
    lost_focus: Option<Handle>,
    /// Where focus last was, so that arrow keys go on from there once its node is removed.
    focus_bounds: Option<Rect>,
    /// The same in tree order, for Tab.
    focus_spot: Option<Bookmark>,
    /// Whether the pointer moved focus last, in which case it needs no ring.
    focus_is_quiet: bool,
    ring: Option<(NodeId, Color)>,
    /// The nodes around focus that listen for it, from the deepest up.
    around_focus: Vec<Handle>,
    /// Each `focus_scope` that has had focus, with where.
    scopes: Vec<(Handle, Handle)>,
    /// Bottom first.
    popups: Vec<popups::Popup>,
    stops: Option<std::rc::Rc<stops::Index>>,
    /// Whether Tab leaves the interface after its last control, rather than going back to the first.
    pub(crate) tab_leaves: bool,

    held_keys: Vec<physical_keys::HeldKey>,
    keystroke: keyboard::Keystroke,
    /// The inputs that the user has typed in, each with the fingerprint of what it held before.
    pub(crate) typed_in: Vec<(Handle, u64)>,
}
