//! The path that measures a hard line in any fonts, directions and spans from what earlier text has shown.
//!
//! It follows parley's steps, with a cache for each: `analysis` finds breaks and directions, `choices` the font
//! of each grapheme, and `advances` the widths in each run. `atoms` then wraps. Glyphs are not kept, since only
//! the little text that is visible needs them.

mod advances;
mod analysis;
mod atoms;
mod char_map;
mod choices;
#[cfg(test)]
mod tests;

use std::ops::Range;

use icu_properties::props::Script;
use lanai_budget::{Budget, Exceeded};
use rustc_hash::FxHashMap;

use self::advances::{Advances, JOINED, joins};
use self::analysis::{Analyses, Mark};
use self::atoms::{Atom, Atoms};
use self::choices::{Choice, Choices};
use super::Paragraph;
use super::block::tab_width;
use super::cover::Cover;
use super::general::GeneralPath;
use super::library::Library;
use super::paragraph::Wrapping;

/// A longer line is left to the general path, which keeps it whole for the next time that it is wrapped.
const MAX_LINE_BYTES: usize = 2048;
/// Caches that pass this start again.
const MAX_BYTES: usize = 8 << 20;

#[derive(Default)]
pub(super) struct RunsPath {
    /// The line that was last shaped.
    pub atoms: Atoms,
    analyses: Analyses,
    fonts: FontCaches,
}

#[derive(Default)]
struct FontCaches {
    choices: Choices,
    /// By font, settings, script and direction.
    advances: FxHashMap<(u32, u32, Script, bool), Option<Box<Advances>>>,
    advance_bytes: usize,
    // The rest is about the line at hand.
    chars: Vec<char>,
    graphemes: Vec<Grapheme>,
    units: Vec<i32>,
}

struct Grapheme {
    chars: Range<usize>,
    /// An index of [`Choices::styles`].
    style: usize,
    choice: Choice,
    wrapping: Wrapping,
    is_tab: bool,
}

impl RunsPath {
    /// Shapes a hard line into [`atoms`](Self::atoms), and says whether it could.
    pub(super) fn shape(
        &mut self,
        line: Paragraph<'_>,
        general: &mut GeneralPath,
        library: &mut Library,
        budget: &Budget,
    ) -> Result<bool, Exceeded> {
        if line.text.len() > MAX_LINE_BYTES {
            return Ok(false);
        }
        let Some(analysed) = self.analyses.get(line.text, line.style.rtl) else { return Ok(false) };
        // What the budget allows must not depend on what other scenes have left in the caches.
        drop(analysed.weight.styled(line, library).admit(budget)?);
        if self.fonts.choices.bytes + self.fonts.advance_bytes > MAX_BYTES {
            self.fonts = FontCaches::default();
        }
        let Some(root) = self.fonts.choices.style(line.style, library) else { return Ok(false) };
        self.atoms.strut = self.fonts.choices.styles[root].line;
        let shaped = (self.fonts.choose(line, root, &analysed.marks, general, library, budget))
            .and_then(|()| self.fonts.measure(&analysed.marks, &mut self.atoms.atoms, budget));
        Ok(shaped.is_some())
    }
}

impl FontCaches {
    /// Cuts the line into graphemes, each with its style and font.
    fn choose(
        &mut self,
        line: Paragraph<'_>,
        root: usize,
        marks: &[Mark],
        general: &mut GeneralPath,
        library: &mut Library,
        budget: &Budget,
    ) -> Option<()> {
        self.chars.clear();
        self.chars.resize(marks.len(), ' ');
        for (slot, c) in self.chars.iter_mut().zip(line.text.chars()) {
            *slot = if c == '\t' { ' ' } else { c };
        }
        self.graphemes.clear();
        let mut cover = Cover::new(line.spans);
        let (mut span, mut style, mut wrapping) = (None, root, line.wrapping(line.style));
        let (mut start, mut byte) = (0, 0);
        while start < marks.len() {
            let here = cover.at(byte);
            if here != span {
                span = here;
                style = if span.is_some() { self.choices.style(line.style_of(span), library)? } else { root };
                wrapping = line.wrapping(line.style_of(span));
            }
            let (mut end, mut next_byte) = (start + 1, byte + self.chars[start].len_utf8());
            while let Some(mark) = marks.get(end).filter(|mark| !mark.has(Mark::STARTS_GRAPHEME)) {
                // parley cuts such a grapheme in two, or lets a part of it hang.
                if mark.has(Mark::STARTS_RUN) || cover.at(next_byte) != span || is_space(self.chars[end]) {
                    return None;
                }
                (end, next_byte) = (end + 1, next_byte + self.chars[end].len_utf8());
            }
            let (script, grapheme) = (marks[start].script, &self.chars[start..end]);
            let choice = self.choices.get(style, script, grapheme).or_else(|| {
                budget.check().ok()?;
                let shaped = general.cached(line, library, budget).ok()?;
                self.choices.learn((style, script, grapheme), (shaped, byte), library)
            })?;
            let is_tab = line.text.as_bytes()[byte] == b'\t';
            if is_tab && end > start + 1 {
                return None;
            }
            self.graphemes.push(Grapheme { chars: start..end, style, choice, wrapping, is_tab });
            (start, byte) = (end, next_byte);
        }
        Some(())
    }

    /// Replaces `atoms` with those of the graphemes, run by run.
    fn measure(&mut self, marks: &[Mark], atoms: &mut Vec<Atom>, budget: &Budget) -> Option<()> {
        let Self { choices, advances, advance_bytes, chars, graphemes, units } = self;
        let shaper = |grapheme: &Grapheme| choices.styles[grapheme.style].style.shaper_key();
        let same_run = |a: &Grapheme, b: &Grapheme| {
            a.choice.font == b.choice.font
                && !(marks[b.chars.start].has(Mark::STARTS_RUN) || a.is_tab || b.is_tab)
                && (a.style == b.style || shaper(a) == shaper(b))
        };
        atoms.clear();
        let (mut x, mut wraps) = (0.0, false);
        for run in graphemes.chunk_by(same_run) {
            let (first, range) = (run.first()?, run.first()?.chars.start..run.last()?.chars.end);
            // Letters join across the edge of a run.
            if range.start > 0 && joins(chars[range.start]) && joins(chars[range.start - 1]) {
                return None;
            }
            let (style, mark) = (&choices.styles[first.style], marks[range.start]);
            let (font, rtl) = (first.choice.font, mark.has(Mark::RTL));
            let mut known_bytes = None;
            let table = advances.entry((font, style.settings, mark.script, rtl)).or_insert_with(|| {
                known_bytes = Some(0);
                Advances::new(&choices.fonts[font as usize], mark.script, rtl, &style.style).map(Box::new)
            });
            let table = table.as_mut()?;
            let known_bytes = known_bytes.unwrap_or(table.bytes);
            let found = table.of(&chars[range.clone()], &marks[range.clone()], units, budget);
            *advance_bytes += table.bytes - known_bytes;
            found?;

            let spacing = style.style.used_letter_spacing();
            for (index, grapheme) in run.iter().enumerate() {
                let (at, own) = (
                    grapheme.chars.start,
                    grapheme.chars.start - range.start..grapheme.chars.end - range.start,
                );
                let sum = match units[own.clone()] {
                    [only] if only != JOINED => only as f32,
                    ref all => all.iter().filter(|&&it| it != JOINED).map(|&it| it as f32).sum(),
                };
                let mut advance = sum * grapheme.choice.scale;
                if units[own.start] == JOINED {
                    let (before, atom) = (&run[index.checked_sub(1)?], atoms.last_mut()?);
                    if before.style != grapheme.style
                        || atom.flags & Atom::HANGS != 0
                        || chars[at].is_whitespace()
                    {
                        return None;
                    }
                    atom.advance += advance;
                    atom.line = atom.line.union(grapheme.choice.line);
                    x += advance;
                    continue;
                }
                let mark = marks[at];
                if spacing != 0.0 && !mark.has(Mark::IGNORABLE) {
                    advance += spacing;
                }
                let mut flags = if mark.has(Mark::EMBEDDED) { Atom::EMBEDDED } else { 0 };
                if wraps && mark.has(Mark::BREAK_BEFORE) {
                    flags |= Atom::BREAK_BEFORE;
                } else if wraps && grapheme.wrapping == Wrapping::Anywhere {
                    flags |= Atom::EMERGENCY;
                }
                wraps = grapheme.wrapping != Wrapping::Never;
                if chars[at] == '\n' {
                    (flags, advance) = (flags | Atom::NEWLINE | Atom::HANGS, 0.0);
                } else if wraps && own.len() == 1 && is_space(chars[at]) {
                    flags |= Atom::HANGS;
                }
                if grapheme.is_tab {
                    advance = tab_width(x, advance);
                }
                x += advance;
                atoms.push(Atom { advance, line: grapheme.choice.line, flags });
            }
        }
        Some(())
    }
}

/// The spaces that parley lets hang.
fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\u{3000}')
}
