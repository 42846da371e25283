//! Writes down all that enters an interface. `docs/replay.md` describes the format.
//!
//! What the host does to an interface is an [`Act`]. What the interface learns from the host meanwhile follows it, as
//! other entries. What the script prints, passes to the host or shows is never written, since a replay makes it again,
//! and it may have a password in it.

mod entry;
mod input;
mod packed;
mod recorder;
mod secrets;
mod setup;

use std::cell::RefMut;
use std::hash::{BuildHasher, Hash};

use lanai_sandbox::{Error, ErrorKind, Result};
use lanai_scene::text::Fonts;
use mlua::{Lua, Value};

pub(crate) use entry::{Act, Bytes, Change, Content, Entry, FORMAT, ImageData, Reached, nanos};
pub(crate) use packed::{Cbor, Packed, VECTOR, to_lua};
pub(crate) use recorder::MAX_ENTRIES;
pub use recorder::Recorder;
use recorder::Writer;
pub(crate) use setup::{Kind, RecordedLimits, RecordedTheme, Setup};

use crate::archive;
use crate::input::Input;

/// The one place that it all passes. When it is off, each method is one test, and makes nothing.
#[derive(Clone, Default)]
pub(crate) struct Journal(Option<Recorder>);

impl Journal {
    pub(crate) fn new(recorder: &Recorder) -> Self {
        Self(Some(recorder.clone()))
    }

    /// That of the interface whose VM this is.
    pub(crate) fn of(lua: &Lua) -> Self {
        lua.app_data_ref::<Self>().map_or_else(Self::default, |journal| journal.clone())
    }

    #[inline]
    fn writer(&self) -> Option<RefMut<'_, Writer>> {
        self.0.as_ref()?.writer()
    }

    #[inline]
    pub(crate) fn is_on(&self) -> bool {
        self.writer().is_some()
    }

    pub(crate) fn begin(&self, setup: &Setup, fonts: Option<Fonts>) -> Result<()> {
        let Some(mut writer) = self.writer() else { return Ok(()) };
        if std::mem::replace(&mut writer.has_begun, true) {
            return Err(Error::new(
                ErrorKind::Busy,
                "the recorder already has an interface: give each its own",
            ));
        }
        writer.fonts = fonts;
        writer.write_bytes(&[FORMAT.header(), archive::record(setup)].concat());
        Ok(())
    }

    /// Call it before the act, so that one which ends the process is there too.
    #[inline]
    pub(crate) fn act(&self, act: impl FnOnce() -> Act) {
        if self.is_on() {
            self.write_act(act());
        }
    }

    #[cold]
    fn write_act(&self, act: Act) {
        let Some(mut writer) = self.writer() else { return };
        // The host adds fonts behind the interface's back.
        while let Some(file) = writer.fonts.as_ref().and_then(|it| it.added_file(writer.font_count)) {
            writer.font_count += 1;
            writer.write(&Entry::Act(Act::Font(Bytes(file))));
        }
        writer.reloads += u64::from(matches!(act, Act::Reload(_) | Act::Restart(_)));
        writer.round = 0;
        writer.secrets.is_pasting = false;
        writer.write(&Entry::Act(act));
    }

    /// `is_secret` says whether it goes to a password field.
    pub(crate) fn input(&self, input: &Input, is_secret: bool) {
        let Some(input) = self.writer().and_then(|mut it| it.secrets.mask(input, is_secret)) else { return };
        self.write_act(Act::Input(input));
        self.writer().into_iter().for_each(|mut writer| writer.secrets.is_pasting = is_secret);
    }

    pub(crate) fn pasted(&self, text: Option<&str>) {
        let Some(mut writer) = self.writer() else { return };
        let text = text.map(|text| writer.secrets.mask_pasted(text));
        writer.write(&Entry::Pasted(text));
    }

    /// Whether the script may know a password.
    pub(crate) fn has_seen_secret(&self) -> bool {
        self.writer().is_some_and(|writer| writer.secrets.has_seen_any)
    }

    #[inline]
    pub(crate) fn note(&self, entry: impl FnOnce() -> Entry) {
        if self.is_on() {
            let entry = entry();
            self.writer().into_iter().for_each(|mut writer| writer.write(&entry));
        }
    }

    /// Notes the answer to a question, unless it is the same as the last time.
    pub(crate) fn note_change(&self, question: impl Hash, entry: &Entry) {
        let Some(mut writer) = self.writer() else { return };
        let hasher = writer.answers.hasher();
        let (question, answer) = (hasher.hash_one(question), hasher.hash_one(archive::encode(entry)));
        if writer.answers.insert(question, answer) != Some(answer) {
            writer.write(entry);
        }
    }

    /// Notes a value on its way to the script, and gives the script what a replay will: the order in which a table's
    /// keys are visited depends on how it was built.
    #[inline]
    pub(crate) fn pass(
        &self,
        lua: &Lua,
        value: Value,
        entry: impl FnOnce(Packed) -> Entry,
    ) -> mlua::Result<Value> {
        if !self.is_on() {
            return Ok(value);
        }
        let Some(copy) = packed::from_lua(&value)? else {
            let cause = "the host gave a value that is nested too deep";
            self.writer().into_iter().for_each(|mut writer| writer.end(cause.into(), true));
            return Ok(value);
        };
        self.note(|| entry(Packed::of(&copy)));
        to_lua(lua, &copy)
    }

    /// Only a limit's message is written, since any other is the script's.
    pub(crate) fn error(&self, error: &Error) {
        match Reached::of(error) {
            Some(reached) => self.note(|| Entry::Limit(reached)),
            None if self.is_on() => {
                let (file, line) = (error.file().map(str::to_owned), error.line());
                self.note_change(("error", error.file(), line), &Entry::Error { file, line });
            }
            None => {}
        }
    }

    /// How many calls of this function have come before.
    #[inline]
    pub(crate) fn count_call(&self, name: &str) -> u64 {
        self.writer().map_or(0, |mut writer| {
            *writer.calls.entry(name.to_owned()).and_modify(|count| *count += 1).or_insert(0)
        })
    }

    /// Tasks are woken in rounds, several in an act, and a slow function's answer arrives in one of them.
    pub(crate) fn begin_round(&self) {
        self.writer().into_iter().for_each(|mut writer| writer.round = writer.round.saturating_add(1));
    }

    pub(crate) fn round(&self) -> u32 {
        self.writer().map_or(0, |writer| writer.round)
    }

    /// How often the host has reloaded, or tried to.
    #[inline]
    pub(crate) fn reloads(&self) -> u64 {
        self.writer().map_or(0, |writer| writer.reloads)
    }

    /// Says whether the storage has this version for the first time.
    pub(crate) fn see_storage(&self, version: u64) -> bool {
        self.writer().is_some_and(|mut writer| writer.storage_version.replace(version) != Some(version))
    }
}
