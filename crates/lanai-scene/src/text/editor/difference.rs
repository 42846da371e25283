//! What differs between two versions of a text.

use std::ops::Range;

/// Whole chunks are compared at the speed of memory.
pub(super) const CHUNK: usize = 1024;

/// The one stretch of the old text that became a stretch of the new. Both start at the same byte.
pub(super) struct Difference {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl Difference {
    pub(super) fn between(old: &str, new: &str) -> Self {
        let (a, b) = (old.as_bytes(), new.as_bytes());
        let whole: usize =
            a.chunks(CHUNK).zip(b.chunks(CHUNK)).take_while(|(a, b)| a == b).map(|it| it.0.len()).sum();
        let head = whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count();
        let head = old.floor_char_boundary(head);

        let (a, b) = (&a[head..], &b[head..]);
        let whole: usize =
            a.rchunks(CHUNK).zip(b.rchunks(CHUNK)).take_while(|(a, b)| a == b).map(|it| it.0.len()).sum();
        let ends = a[..a.len() - whole].iter().rev().zip(b[..b.len() - whole].iter().rev());
        let end = old.ceil_char_boundary(old.len() - whole - ends.take_while(|(a, b)| a == b).count());
        Self { old: head..end, new: head..new.len() - (old.len() - end) }
    }

    /// Where a byte of the old text is in the new: by the text that it was in.
    pub(super) fn follow(&self, at: usize) -> usize {
        if at >= self.old.end { at - self.old.end + self.new.end } else { at.min(self.new.end) }
    }
}
