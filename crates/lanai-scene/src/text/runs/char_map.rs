//! A table by character, for look-ups that are made for every character of every text.

const PAGE: usize = 64;

/// Pages are made as they are needed. Text keeps to a few.
pub(super) struct CharMap<T> {
    /// For each page, one more than its place in `entries`, or 0.
    pages: Vec<u16>,
    entries: Vec<[Option<T>; PAGE]>,
}

impl<T> Default for CharMap<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), entries: Vec::new() }
    }
}

impl<T: Copy> CharMap<T> {
    #[inline(always)]
    pub(super) fn get(&self, c: char) -> Option<&T> {
        let place = usize::from(*self.pages.get(c as usize / PAGE)?).wrapping_sub(1);
        self.entries.get(place)?[c as usize % PAGE].as_ref()
    }

    /// Returns how many bytes it grew by.
    pub(super) fn insert(&mut self, c: char, value: T) -> usize {
        let (page, before) = (c as usize / PAGE, self.bytes());
        if self.pages.len() <= page {
            self.pages.resize(page + 1, 0);
        }
        if self.pages[page] == 0 {
            self.entries.push([None; PAGE]);
            self.pages[page] = self.entries.len() as u16;
        }
        self.entries[usize::from(self.pages[page]) - 1][c as usize % PAGE] = Some(value);
        self.bytes() - before
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.pages[..]) + size_of_val(&self.entries[..])
    }
}
