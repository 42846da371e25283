//! Reads a recording, and trusts nothing in it.

use std::rc::Rc;

use lanai_sandbox::Result;

use crate::archive::unreadable;
use crate::grants::MAX_EVENTS;
use crate::journal::{Act, Change, Entry, FORMAT, MAX_ENTRIES, Packed, Setup};

/// Decoded, a setup is many times its size in the file.
const MAX_SETUP: usize = 1 << 20;

/// An act, with all that the interface learnt from its host before the next.
#[derive(Clone)]
pub(super) struct Turn {
    pub(super) act: Act,
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone)]
pub(super) struct Reader {
    file: Rc<[u8]>,
    at: usize,
    /// The most memory that the values of one entry, or the events of one turn, may take.
    most_weight: usize,
    /// Whether it has come to the end of a recording that had no more room.
    pub(super) is_full: bool,
}

impl Reader {
    pub(super) fn open(file: Rc<[u8]>, most_weight: usize) -> Result<(Self, Setup)> {
        let mut rest = FORMAT.open(&file)?;
        let record = FORMAT.next(&mut rest)?.ok_or_else(|| FORMAT.damaged("it ends before it begins"))?;
        if record.len() > MAX_SETUP {
            return Err(FORMAT.damaged("its setup is too large"));
        }
        let (setup, at) = (FORMAT.decode(record)?, file.len() - rest.len());
        Ok((Self { file, at, most_weight, is_full: false }, setup))
    }

    /// The next entry, and where it ends. A record that a kill has cut short is as if it were not there.
    fn peek(&self) -> Result<Option<(Entry, usize)>> {
        let mut rest = &self.file[self.at..];
        let Some(record) = FORMAT.next(&mut rest)? else { return Ok(None) };
        Ok(Some((FORMAT.decode(record)?, self.file.len() - rest.len())))
    }

    pub(super) fn next_turn(&mut self) -> Result<Option<Turn>> {
        let act = match self.take_if(|_| true)? {
            Some(Entry::Act(act)) => act,
            Some(Entry::Full { .. }) => {
                (self.at, self.is_full) = (self.file.len(), true);
                return Ok(None);
            }
            Some(_) => return Err(FORMAT.damaged("an entry follows no act")),
            None => return Ok(None),
        };
        if let Act::Call { argument, .. } = &act {
            self.check_weight(argument.weight())?;
        }
        let (mut entries, mut events, mut weight_of_events) = (Vec::new(), 0, 0_usize);
        let belongs = |entry: &Entry| !matches!(entry, Entry::Act(_) | Entry::Full { is_mid_act: false });
        while let Some(entry) = self.take_if(belongs)? {
            let weight = value_of(&entry).map_or(0, Packed::weight);
            match entry {
                Entry::Event { .. } => (events, weight_of_events) = (events + 1, weight_of_events + weight),
                // Without all its answers the act would go another way.
                Entry::Full { .. } => {
                    (self.at, self.is_full) = (self.file.len(), true);
                    return Ok(None);
                }
                _ => {}
            }
            self.check_weight(weight.max(weight_of_events))?;
            if events > MAX_EVENTS || entries.len() == MAX_ENTRIES {
                return Err(FORMAT.damaged("an act has too many entries"));
            }
            entries.push(entry);
        }
        Ok(Some(Turn { act, entries }))
    }

    fn take_if(&mut self, is_wanted: impl Fn(&Entry) -> bool) -> Result<Option<Entry>> {
        Ok(self.peek()?.filter(|(entry, _)| is_wanted(entry)).map(|(entry, end)| {
            self.at = end;
            entry
        }))
    }

    fn check_weight(&self, weight: usize) -> Result<()> {
        if weight > self.most_weight {
            let cause =
                format!("the recording has a value of about {weight} bytes, which is over the memory limit");
            return Err(unreadable(cause));
        }
        Ok(())
    }
}

fn value_of(entry: &Entry) -> Option<&Packed> {
    match entry {
        Entry::Storage { values: value, .. }
        | Entry::Event { value, .. }
        | Entry::Answer { result: Ok(value), .. }
        | Entry::Data {
            change: Change::Fetch(value) | Change::Replace(value) | Change::Set(_, value), ..
        } => Some(value),
        _ => None,
    }
}
