//! Moves focus as requested, and off what has been removed, disabled or covered.

use super::Reaction;
use crate::input::Driver;

/// Two `on_focus` handlers can pass focus to each other for ever.
pub(super) const PASS: Reaction = Reaction { run: Driver::update_focus, most_changes: 24 };
