//! Where a journal goes, and how large it may grow.

use std::cell::{RefCell, RefMut};
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;

use lanai_scene::text::Fonts;

use super::Entry;
use super::secrets::Secrets;
use crate::archive;

const DEFAULT_SIZE: u64 = 64 << 20;
/// The most entries that follow one act. A replay has them all in memory.
pub(crate) const MAX_ENTRIES: usize = 1 << 20;
/// Kept free for the entry that says why a recording ends.
const LAST_ENTRY_BYTES: u64 = 64;

/// Records all that enters one interface, once it is [given](crate::Builder::record) to its builder, so that
/// [`Replay`](crate::replay::Replay) or `lanai replay` can play it again. Clones are handles to the same recording.
#[derive(Clone)]
pub struct Recorder(Rc<RefCell<Writer>>);

pub(super) struct Writer {
    out: Box<dyn Write>,
    size: u64,
    size_limit: u64,
    since_act: usize,
    ended: Option<String>,

    pub(super) has_begun: bool,
    pub(super) fonts: Option<Fonts>,
    pub(super) font_count: usize,
    pub(super) secrets: Secrets,
    /// A hash of the last answer, by a hash of its question.
    pub(super) answers: HashMap<u64, u64>,
    pub(super) calls: HashMap<String, u64>,
    pub(super) round: u32,
    pub(super) reloads: u64,
    pub(super) storage_version: Option<u64>,
}

impl Recorder {
    /// Records to a new file, or over an old one. Nothing is buffered, so it survives a crash or a kill.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        File::create(path).map(Self::new)
    }

    /// Records to any writer, which is flushed after each entry.
    pub fn new(out: impl Write + 'static) -> Self {
        Self(Rc::new(RefCell::new(Writer {
            out: Box::new(out),
            size: 0,
            size_limit: DEFAULT_SIZE,
            since_act: 0,
            ended: None,
            has_begun: false,
            fonts: None,
            font_count: 0,
            secrets: Secrets::default(),
            answers: HashMap::new(),
            calls: HashMap::new(),
            round: 0,
            reloads: 0,
            storage_version: None,
        })))
    }

    /// Ends the recording before it has more bytes than this, by default 64 MiB. The interface goes on.
    #[must_use]
    pub fn size_limit(self, bytes: u64) -> Self {
        self.0.borrow_mut().size_limit = bytes;
        self
    }

    /// Why the recording has ended, if it is full or cannot be written. What it has can still be replayed.
    pub fn ended(&self) -> Option<String> {
        self.0.borrow().ended.clone()
    }

    pub(super) fn writer(&self) -> Option<RefMut<'_, Writer>> {
        Some(self.0.borrow_mut()).filter(|writer| writer.ended.is_none())
    }
}

impl Writer {
    pub(super) fn write(&mut self, entry: &Entry) {
        let (record, is_act) = (archive::record(entry), matches!(entry, Entry::Act(_)));
        self.since_act = if is_act { 0 } else { self.since_act + 1 };
        // A record's length has 32 bits.
        let room = self.size_limit.saturating_sub(self.size + LAST_ENTRY_BYTES).min(u32::MAX.into());
        if record.len() as u64 > room {
            self.end(format!("it has reached its size limit of {} bytes", self.size_limit), !is_act);
        } else if self.since_act >= MAX_ENTRIES {
            self.end(format!("the host was asked {MAX_ENTRIES} things in one frame or input"), true);
        } else {
            self.write_bytes(&record);
        }
    }

    pub(super) fn write_bytes(&mut self, bytes: &[u8]) {
        self.size += bytes.len() as u64;
        if self.ended.is_none()
            && self.size <= self.size_limit
            && let Err(error) = self.out.write_all(bytes).and_then(|()| self.out.flush())
        {
            self.ended = Some(format!("it cannot be written: {error}"));
        }
    }

    pub(super) fn end(&mut self, cause: String, is_mid_act: bool) {
        self.write_bytes(&archive::record(&Entry::Full { is_mid_act }));
        self.ended.get_or_insert(cause);
    }
}

impl std::fmt::Debug for Recorder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorder").field("ended", &self.ended()).finish_non_exhaustive()
    }
}
