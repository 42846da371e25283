//! One glyph of composed text.

use crate::text::alphabet::Script;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
pub(super) struct Cell {
    pub glyph: u16,
    /// In font units, with the kerning against the next glyph.
    pub advance: u16,
    /// The [state](super::pairs) for the next character.
    pub next: u16,
    pub flags: u8,
    /// Bytes of text that the glyph stands for.
    pub len: u8,
}

impl Cell {
    pub(super) const SPACE: u8 = 1;
    pub(super) const NEWLINE: u8 = 2;
    pub(super) const BREAK_AFTER: u8 = 4;
    /// Its glyph or the next may depend on more than this pair, so their whole word must be shaped.
    pub(super) const BOUND: u8 = 8;
    pub(super) const SCRIPT_SHIFT: u8 = 4;

    #[inline]
    pub(super) fn has(self, any_of: u8) -> bool {
        self.flags & any_of != 0
    }

    #[inline]
    pub(super) fn is_separator(self) -> bool {
        self.has(Self::SPACE | Self::NEWLINE)
    }

    pub(super) fn script(self) -> Script {
        Script::ALL[usize::from(self.flags >> Self::SCRIPT_SHIFT)]
    }
}
