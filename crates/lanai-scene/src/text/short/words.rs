//! Words with a ligature or another rule in them, which are shaped whole and kept.

use lanai_budget::Budget;
use rustc_hash::FxHashMap;

use super::cell::Cell;
use super::shaper::Shaper;
use crate::text::alphabet::Script;

/// For each script.
const MAX_WORDS: usize = 2048;
const MAX_WORD_BYTES: usize = 128;

#[derive(Default)]
pub(super) struct Words {
    /// By script, and by the word with the separators on either side, against which it may kern.
    known: [FxHashMap<Box<str>, Box<[Cell]>>; 3],
    /// By script: whether no rule reaches across a separator.
    separable: [Option<bool>; 3],
    spare: Vec<Cell>,
}

impl Words {
    /// Replaces the cells of each word that has a [bound](Cell::BOUND) pair.
    pub(super) fn reshape(
        &mut self,
        text: &str,
        cells: &mut Vec<Cell>,
        shaper: &mut Shaper,
        budget: &Budget,
    ) -> Option<()> {
        let mut reshaped = std::mem::take(&mut self.spare);
        reshaped.clear();
        // A word starts at its separator, or where the script changes.
        let joined = |a: Cell, b: Cell| !b.is_separator() && (a.flags ^ b.flags) >> Cell::SCRIPT_SHIFT == 0;
        let bytes = |cells: &[Cell]| cells.iter().map(|cell| usize::from(cell.len)).sum::<usize>();
        let (mut done, mut at) = (0, 0);
        while let Some(bound) = cells[done..].iter().position(|cell| cell.has(Cell::BOUND)) {
            let (mut start, mut end) = (done + bound, done + bound + 1);
            while start > done && joined(cells[start - 1], cells[start]) {
                start -= 1;
            }
            while end < cells.len() && joined(cells[end - 1], cells[end]) {
                end += 1;
            }
            reshaped.extend_from_slice(&cells[done..start]);
            at += bytes(&cells[done..start]);

            let word = &cells[start..end];
            let len = bytes(word);
            let separator = cells.get(end).is_some_and(|cell| cell.is_separator());
            self.append(&text[at..at + len + usize::from(separator)], word, &mut reshaped, shaper, budget)?;
            // What follows in another script is no part of the key.
            let last = reshaped.last_mut()?;
            last.flags = last.flags & !Cell::BREAK_AFTER | cells[end - 1].flags & Cell::BREAK_AFTER;
            (done, at) = (end, at + len);
        }
        reshaped.extend_from_slice(&cells[done..]);
        self.spare = std::mem::replace(cells, reshaped);
        Some(())
    }

    /// `word` has a cell for each character of `text`, but for any separator at its end.
    fn append(
        &mut self,
        text: &str,
        word: &[Cell],
        out: &mut Vec<Cell>,
        shaper: &mut Shaper,
        budget: &Budget,
    ) -> Option<()> {
        let script = word[0].script();
        let known = &mut self.known[script as usize];
        if let Some(cells) = known.get(text) {
            out.extend_from_slice(cells);
            return Some(());
        }
        let separable = *self.separable[script as usize].get_or_insert_with(|| is_separable(shaper, script));
        if !separable || text.len() > MAX_WORD_BYTES || budget.check().is_err() {
            return None;
        }
        let glyphs = shaper.shape(script, text.chars())?;
        let ends = glyphs.iter().skip(1).map(|glyph| glyph.cluster).chain([word.len()]);
        let cells =
            glyphs.iter().zip(ends).filter(|(glyph, _)| glyph.cluster < word.len()).map(|(glyph, end)| {
                let parts = &word[glyph.cluster..end];
                let flags =
                    parts[0].flags & !Cell::BREAK_AFTER | parts[parts.len() - 1].flags & Cell::BREAK_AFTER;
                let len = parts.iter().map(|part| part.len).sum();
                Cell { glyph: glyph.id, advance: glyph.advance, next: 0, flags, len }
            });
        if known.len() >= MAX_WORDS {
            known.clear();
        }
        out.extend_from_slice(known.entry(text.into()).or_insert(cells.collect()));
        Some(())
    }
}

fn is_separable(shaper: &mut Shaper, script: Script) -> bool {
    [' ', '\n'].into_iter().all(|separator| {
        let glyph = shaper.nominal_glyph(separator);
        shaper.ask(script, |rules, font| rules.mention(font, glyph)) == Some(false)
    })
}
