//! Numbers that tell one thing from all others, also from those that come to have its address.

use std::sync::atomic::{AtomicU64, Ordering};

/// Never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Serial(pub(crate) u64);

impl Default for Serial {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
