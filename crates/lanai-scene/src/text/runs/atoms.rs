//! Wrapping measured text as parley would.

use crate::text::block::{LineBox, Lines};
use crate::text::{Intrinsic, Measured};

/// What a line cannot be broken in: a grapheme, or the few that share a ligature.
#[derive(Clone, Copy)]
pub(super) struct Atom {
    pub advance: f32,
    pub line: LineBox,
    pub flags: u8,
}

impl Atom {
    pub(super) const BREAK_BEFORE: u8 = 1;
    /// A line may be broken before it if there is no better place.
    pub(super) const EMERGENCY: u8 = 2;
    /// A space that may stick out of its line.
    pub(super) const HANGS: u8 = 4;
    /// It is not in the paragraph's direction, so it is not at the edge of a line that it ends.
    pub(super) const EMBEDDED: u8 = 8;
    pub(super) const NEWLINE: u8 = 16;

    #[inline]
    fn has(self, any_of: u8) -> bool {
        self.flags & any_of != 0
    }
}

/// One hard line.
#[derive(Default)]
pub(in crate::text) struct Atoms {
    pub(super) atoms: Vec<Atom>,
    /// The least that any line takes.
    pub(super) strut: LineBox,
    line_count: usize,
    last_line: LineBox,
}

/// How many atoms go on a line, and their width without what hangs.
fn first_line(atoms: &[Atom], width: f32) -> (usize, f32) {
    let hanging = |line: &[Atom]| {
        let spaces = line.iter().rev().take_while(|atom| atom.has(Atom::HANGS) && !atom.has(Atom::EMBEDDED));
        spaces.fold(0.0, |sum, atom| sum + atom.advance)
    };
    let (mut x, mut between_words, mut in_word) = (0.0, None, None);
    for (index, atom) in atoms.iter().enumerate().take_while(|(_, atom)| !atom.has(Atom::NEWLINE)) {
        if x != 0.0 && atom.has(Atom::BREAK_BEFORE) {
            between_words = Some((index, x));
        } else if x != 0.0 && atom.has(Atom::EMERGENCY) {
            in_word = Some((index, x));
        }
        x += atom.advance;
        if x > width
            && !atom.has(Atom::HANGS)
            && let Some((end, x)) = between_words.or(in_word)
        {
            return (end, x - hanging(&atoms[..end]));
        }
    }
    // Before a newline or the end, spaces hang only as far as they overflow.
    (atoms.len(), if x > width { x - hanging(atoms).min(x - width).max(0.0) } else { x })
}

impl Lines for Atoms {
    fn intrinsic(&mut self) -> Intrinsic {
        let (mut min_width, mut word, mut hanging) = (0.0_f32, 0.0, 0.0);
        for atom in self.atoms.iter().filter(|atom| !atom.has(Atom::NEWLINE)) {
            if atom.has(Atom::BREAK_BEFORE | Atom::EMERGENCY) && word >= 0.0 {
                (min_width, word) = (min_width.max(word - hanging), 0.0);
            }
            word += atom.advance;
            hanging =
                if atom.has(Atom::HANGS) && !atom.has(Atom::EMBEDDED) { hanging + atom.advance } else { 0.0 };
        }
        Intrinsic { min_width: min_width.max(word - hanging), unwrapped: self.wrap(f32::INFINITY) }
    }

    fn wrap(&mut self, width: f32) -> Measured {
        let (mut rest, mut size, mut height) = (&self.atoms[..], Measured::default(), 0.0);
        self.line_count = 0;
        while self.line_count == 0 || !rest.is_empty() {
            let (count, line_width) = first_line(rest, width);
            self.last_line = rest[..count].iter().fold(self.strut, |line, atom| line.union(atom.line));
            if self.line_count == 0 {
                size.baseline = self.last_line.over;
            }
            size.width = size.width.max(line_width);
            height += f64::from(self.last_line.height());
            (rest, self.line_count) = (&rest[count..], self.line_count + 1);
        }
        if let Some(newline) = self.atoms.last().filter(|atom| atom.has(Atom::NEWLINE)) {
            (self.last_line, self.line_count) = (self.strut.union(newline.line), self.line_count + 1);
            height += f64::from(self.last_line.height());
        }
        Measured { height: height as f32, ..size }
    }

    fn line_count(&self) -> usize {
        self.line_count
    }

    fn last_line_height(&self) -> f32 {
        self.last_line.height()
    }
}
