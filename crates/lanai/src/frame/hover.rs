//! Finds what the pointer is over, now that nodes may have moved under it.

use super::Reaction;
use crate::input::Driver;

/// A style for `hovered` can move its node away from the pointer and back for ever.
pub(super) const PASS: Reaction = Reaction::new(Driver::update_hover, 2);
