//! The time, steps and bytes that a script has left, and which limit it reached.
//!
//! Every pass that works on a script's behalf pays into one [`Budget`]. A limit, once reached, stays
//! reached until the host resets it, so a caller that drops the error cannot carry on.
#![forbid(unsafe_code)]

mod budget;
mod limit;

pub use budget::{Budget, Expiry, Held};
pub use limit::{Exceeded, Limit, Limits, LineCause};
