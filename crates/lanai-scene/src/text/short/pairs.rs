//! A table, filled as text asks for it, from a character and the next one to a [`Cell`].
//!
//! It is a state machine. A state is a character and the script of its run, since digits and punctuation
//! are shaped in the script of the letters before them.

use std::slice;
use std::str::Chars;

use lanai_budget::Budget;
use rustc_hash::FxHashMap;

use super::cell::Cell;
use super::shaper::Shaper;
use super::words::Words;
use crate::text::alphabet::{Class, Script, breaks_between, classify};

/// At 8 bytes each. A table that passes this starts again.
const MAX_CELLS: usize = 1 << 17;

/// The column for the end of the text. Column 0 is never filled, and stands for characters not yet seen.
const END: usize = 1;

pub(super) struct Pairs {
    shaper: Shaper,
    words: Words,
    /// By code point.
    columns: Vec<u16>,
    last_column: u16,
    /// The first three stand before the text, one for each script.
    states: Vec<State>,
    state_ids: FxHashMap<(Script, char), u16>,
    cell_count: usize,
}

struct State {
    script: Script,
    letter: Option<Letter>,
    /// By column. A cell with no length is not known yet.
    row: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct Letter {
    character: char,
    glyph: u32,
    starts_rules: bool,
}

impl Pairs {
    pub(super) fn new(shaper: Shaper) -> Self {
        Self {
            shaper,
            words: Words::default(),
            columns: Vec::new(),
            last_column: END as u16,
            states: Script::ALL.map(|script| State { script, letter: None, row: Vec::new() }).into(),
            state_ids: FxHashMap::default(),
            cell_count: 0,
        }
    }

    /// Replaces `cells` with those of a text. Fails if it needs the general path, or the budget has run out.
    pub(super) fn compose(&mut self, text: &str, cells: &mut Vec<Cell>, budget: &Budget) -> Option<()> {
        // There are no more characters than bytes. Every cell that is kept is overwritten.
        cells.resize(text.len(), Cell::default());
        let mut rest = text.chars();
        let Some(first) = rest.next() else { return Some(()) };
        let mut state = self.step(first_script(text) as u16, Some(first), budget)?.next;
        let (mut len, mut flags) = (0, 0);
        loop {
            len += self.known_cells(&mut rest, &mut state, &mut flags, &mut cells[len..]);
            let next = rest.next();
            let cell = self.step(state, next, budget)?;
            cells[len] = cell;
            (len, flags, state) = (len + 1, flags | cell.flags, cell.next);
            if next.is_none() {
                break;
            }
        }
        cells.truncate(len);
        if flags & Cell::BOUND == 0 {
            return Some(());
        }
        self.words.reshape(text, cells, &mut self.shaper, budget)
    }

    /// Copies cells up to the first pair that is not in the table, and returns how many.
    ///
    /// This is the hottest loop in text. It is apart so that all it needs stays in registers.
    #[inline(never)]
    fn known_cells(&self, rest: &mut Chars<'_>, state: &mut u16, flags: &mut u8, out: &mut [Cell]) -> usize {
        let (columns, states) = (&self.columns[..], &self.states[..]);
        let (mut len, mut at, mut seen, mut chars) = (0, *state, *flags, rest.clone());
        while let Some(slot) = out.get_mut(len) {
            let mut ahead = chars.clone();
            let Some(&column) = ahead.next().and_then(|c| columns.get(c as usize)) else { break };
            let row = states.get(usize::from(at)).map_or(&[][..], |it| &it.row);
            let Some(cell) = row.get(usize::from(column)).filter(|cell| cell.len > 0) else { break };
            // An assignment would copy it field by field.
            slice::from_mut(slot).copy_from_slice(slice::from_ref(cell));
            (len, at, seen, chars) = (len + 1, cell.next, seen | cell.flags, ahead);
        }
        (*state, *flags, *rest) = (at, seen, chars);
        len
    }

    #[inline(always)]
    fn known(&self, state: u16, next: Option<char>) -> Option<&Cell> {
        let column = next.map_or(Some(END), |c| self.columns.get(c as usize).map(|&column| column.into()))?;
        self.states.get(usize::from(state))?.row.get(column).filter(|cell| cell.len > 0)
    }

    #[inline(always)]
    fn step(&mut self, state: u16, next: Option<char>, budget: &Budget) -> Option<Cell> {
        self.known(state, next).copied().or_else(|| self.learn(state, next, budget))
    }

    #[cold]
    fn learn(&mut self, mut state: u16, next: Option<char>, budget: &Budget) -> Option<Cell> {
        budget.check().ok()?;
        let State { script, letter, .. } = self.states[usize::from(state)];
        if self.cell_count > MAX_CELLS {
            self.forget();
            state = letter.map_or(Some(state), |letter| self.state(script, letter.character))?;
        }
        let next_state = next.map_or(Some(0), |c| self.state(script, c))?;
        // A change of script ends a run, so nothing joins or kerns across it.
        let following = &self.states[usize::from(next_state)];
        let neighbour = following.letter.filter(|_| following.script == script);

        let mut cell = match letter {
            Some(letter) => self.shape(script, letter, neighbour),
            None => Cell { len: 1, ..Cell::default() },
        };
        cell.next = next_state;
        if letter.zip(next).is_some_and(|(letter, next)| breaks_between(letter.character, next) == Some(true))
        {
            cell.flags |= Cell::BREAK_AFTER;
        }

        let column = next.map_or(END, |c| self.column(c));
        let row = &mut self.states[usize::from(state)].row;
        if row.len() <= column {
            self.cell_count += column + 1 - row.len();
            row.resize(column + 1, Cell::default());
        }
        row[column] = cell;
        Some(cell)
    }

    fn shape(&mut self, script: Script, letter: Letter, next: Option<Letter>) -> Cell {
        let kind = match letter.character {
            ' ' => Cell::SPACE,
            '\n' => Cell::NEWLINE,
            _ => 0,
        };
        let flags = kind | (script as u8) << Cell::SCRIPT_SHIFT;
        let cell = Cell { flags, len: letter.character.len_utf8() as u8, ..Cell::default() };

        let fires_here = letter.starts_rules && {
            let next = next.map_or(0, |next| next.glyph);
            self.shaper.ask(script, |rules, font| rules.fire_before(font, letter.glyph, next)) != Some(false)
        };
        let fires_next = next.filter(|next| next.starts_rules).is_some_and(|next| {
            self.shaper.ask(script, |rules, font| rules.fire_after(font, next.glyph, letter.glyph))
                != Some(false)
        });
        let pair = [letter].into_iter().chain(next).map(|letter| letter.character);
        match self.shaper.shape(script, pair).as_deref() {
            Some([glyph, ..]) if !fires_here && !fires_next => {
                Cell { glyph: glyph.id, advance: glyph.advance, ..cell }
            }
            _ => Cell { flags: flags | Cell::BOUND, ..cell },
        }
    }

    /// The state for a character that follows text in a script.
    fn state(&mut self, script: Script, character: char) -> Option<u16> {
        let script = match classify(character) {
            Class::Letter(own) => own,
            Class::Common => script,
            Class::Outside => return None,
        };
        if let Some(&id) = self.state_ids.get(&(script, character)) {
            return Some(id);
        }
        let glyph = self.shaper.nominal_glyph(character);
        if glyph == 0 && character != '\n' {
            return None;
        }
        let starts_rules = self.shaper.ask(script, |rules, font| rules.start_at(font, glyph))?;
        let id = u16::try_from(self.states.len()).ok()?;
        self.states.push(State {
            script,
            letter: Some(Letter { character, glyph, starts_rules }),
            row: Vec::new(),
        });
        self.state_ids.insert((script, character), id);
        Some(id)
    }

    fn column(&mut self, c: char) -> usize {
        if self.columns.len() <= c as usize {
            self.columns.resize(c as usize + 1, 0);
        }
        if self.columns[c as usize] == 0 {
            self.last_column += 1;
            self.columns[c as usize] = self.last_column;
        }
        self.columns[c as usize].into()
    }

    fn forget(&mut self) {
        self.states.truncate(Script::ALL.len());
        self.states.iter_mut().for_each(|state| state.row.clear());
        self.state_ids.clear();
        self.columns.clear();
        (self.last_column, self.cell_count) = (END as u16, 0);
    }
}

/// The script of what comes before the first letter.
fn first_script(text: &str) -> Script {
    let script = |c| if let Class::Letter(script) = classify(c) { Some(script) } else { None };
    if text.is_ascii() { Script::Latin } else { text.chars().find_map(script).unwrap_or(Script::Latin) }
}
