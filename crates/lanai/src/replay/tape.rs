//! What the recorded host has said so far, and has yet to say in the present turn.
//!
//! Answers are found by their questions rather than by their order, so that an edited script, or a later Lanai that asks
//! in another order, still gets them.

use std::collections::{HashMap, VecDeque};

use lanai_budget::{Budget, Held, Limit};
use lanai_sandbox::{Error, Result};

use super::Output;
use crate::journal::{Cbor, Change, Content, Entry, FORMAT, Packed};

/// Of one turn's calls, only so many are told.
const MAX_CALLS: usize = 10_000;

pub(super) type Outcome = std::result::Result<Packed, String>;

#[derive(Default)]
pub(super) struct Tape {
    pub(super) files: HashMap<String, Content>,
    pub(super) same_files: HashMap<String, String>,
    pub(super) late_images: HashMap<String, bool>,
    /// By element, data and width, and the last of each element.
    pub(super) sizes: HashMap<(u32, u32, u32), [f32; 2]>,
    pub(super) last_sizes: HashMap<u32, [f32; 2]>,
    pub(super) pasted: VecDeque<Option<String>>,
    pub(super) streams: HashMap<String, Stream>,
    pub(super) functions: HashMap<String, Function>,
    /// The answers of slow functions that this turn has yet to give: a round, a name, a call and its outcome.
    pub(super) replies: VecDeque<(u32, String, u64, Outcome)>,
    pub(super) round: u32,
    /// The limit that the recorded script reached in this turn. It has no answers from there on.
    pub(super) reached: Option<Limit>,
    /// Counts turns, from 1.
    pub(super) turn: u64,
    pub(super) outputs: Vec<Output>,
    calls: usize,
    /// The streams and functions that have something of this turn's.
    touched: Vec<String>,
}

/// Data or a list.
#[derive(Default)]
pub(super) struct Stream {
    /// The first value in the recording, for a script that reads it sooner.
    pub(super) first: Option<Packed>,
    /// As it is after this turn.
    pub(super) value: Option<(Cbor, Held)>,
    weight: usize,
    /// What this turn's first reading gave, and the changes that it delivered.
    pub(super) fetched: Option<Packed>,
    pub(super) changes: Vec<Change>,
    /// The last turn that delivered changes, and the one before.
    pub(super) changed: u64,
    pub(super) changed_before: u64,
}

#[derive(Default)]
pub(super) struct Function {
    pub(super) calls: u64,
    /// This turn's answers that came at once, with their calls.
    pub(super) answers: VecDeque<(u64, Outcome)>,
    /// The last answer, or at first the first, for a script that calls it more often.
    pub(super) spare: Option<Outcome>,
}

impl Tape {
    /// Learns of an entry before the replay begins.
    pub(super) fn foresee(&mut self, entry: Entry) {
        match entry {
            Entry::Data { name, change: Change::Fetch(value) } => {
                self.streams.entry(name).or_default().first.get_or_insert(value);
            }
            Entry::Answer { name, round: 0, result, .. } => {
                self.functions.entry(name).or_default().spare.get_or_insert(result);
            }
            _ => {}
        }
    }

    pub(super) fn begin_turn(&mut self) {
        for name in self.touched.drain(..) {
            if let Some(stream) = self.streams.get_mut(&name) {
                (stream.fetched, stream.changes) = (None, Vec::new());
            }
            if let Some(function) = self.functions.get_mut(&name) {
                function.spare =
                    function.answers.drain(..).next_back().map(|it| it.1).or(function.spare.take());
            }
        }
        self.pasted.clear();
        (self.turn, self.round, self.calls) = (self.turn + 1, 0, 0);
    }

    /// `budget` pays for the values that it keeps.
    pub(super) fn add(&mut self, entry: Entry, budget: &Budget) -> Result<()> {
        match entry {
            Entry::File { path, content } => drop(self.files.insert(path, content)),
            Entry::SameFile { path, same_as } => drop(self.same_files.insert(path, same_as)),
            Entry::LateImage { name, will_give } => drop(self.late_images.insert(name, will_give)),
            Entry::Measured { element, data, width, size } => {
                let size = size.map(|length| if length.is_finite() { length.max(0.0) } else { 0.0 });
                self.sizes.insert((element, data, width.to_bits()), size);
                self.last_sizes.insert(element, size);
            }
            Entry::Pasted(text) => self.pasted.push_back(text),
            Entry::Data { name, change } => {
                self.streams.entry(name.clone()).or_default().add(change, self.turn, budget)?;
                self.touched.push(name);
            }
            Entry::Answer { name, call, round: 0, result } => {
                self.functions.entry(name.clone()).or_default().answers.push_back((call, result));
                self.touched.push(name);
            }
            Entry::Answer { name, call, round, result } => {
                self.replies.push_back((round, name, call, result))
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn tell_call(&mut self, call: String) {
        self.calls += 1;
        self.outputs.extend((self.calls <= MAX_CALLS).then_some(Output::Called(call)));
    }
}

impl Stream {
    fn add(&mut self, change: Change, turn: u64, budget: &Budget) -> Result<()> {
        self.apply(&change, budget)?;
        if let Change::Fetch(value) = change {
            self.fetched = Some(value);
            return Ok(());
        }
        if self.changed < turn {
            (self.changed_before, self.changed) = (self.changed, turn);
        }
        self.changes.push(change);
        Ok(())
    }

    fn apply(&mut self, change: &Change, budget: &Budget) -> Result<()> {
        let wrong = || FORMAT.damaged("a change does not fit its list");
        if let Change::Fetch(value) | Change::Replace(value) = change {
            (self.value, self.weight) = (None, value.weight());
            let held = budget.lease(self.weight)?;
            self.value = Some((value.unpack()?, held));
            return Ok(());
        }
        let Some((Cbor::Array(items), held)) = &mut self.value else { return Err(wrong()) };
        let weight = |item: &Cbor| Packed::of(item).weight();
        budget.charge(1 + items.len() as u64 / 64)?;
        let (added, removed) = match *change {
            Change::Insert(index) if index <= items.len() => {
                items.insert(index, Cbor::Null);
                (weight(&Cbor::Null), 0)
            }
            Change::Remove(index) if index < items.len() => (0, weight(&items.remove(index))),
            Change::Set(index, ref item) if index < items.len() => {
                (item.weight(), weight(&std::mem::replace(&mut items[index], item.unpack()?)))
            }
            Change::Patched => (0, 0),
            _ => return Err(wrong()),
        };
        self.weight = (self.weight + added).saturating_sub(removed);
        held.resize(self.weight).map_err(Error::from)
    }
}
