//! Puts the journal between an interface and all that its builder was given.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::rc::Rc;
use std::time::UNIX_EPOCH;

use lanai_paint::{CustomBox, Surface};
use lanai_sandbox::{Resolver, Result};

use super::{Builder, Ui};
use crate::access;
use crate::assets::{Custom, CustomData};
use crate::input::{Clipboard, Input};
use crate::journal::{
    Act, Bytes, Content, Entry, ImageData, Journal, RecordedLimits, RecordedTheme, Recorder, Setup, nanos,
};

impl Builder {
    /// Records all that enters the interface, but for what is typed into a password field. A recorder serves one
    /// interface with its reloads, so a second [`load`](Self::load) with it fails.
    pub fn record(self, recorder: &Recorder) -> Self {
        Self { journal: Journal::new(recorder), ..self }
    }

    /// Every field is named, so that a new one does not compile until it is recorded, or said to need no recording.
    #[cold]
    pub(super) fn begin_recording(&mut self, script: &str, source: &[u8]) -> Result<()> {
        let Self {
            journal,
            grants,
            limits,
            size,
            theme,
            fonts,
            files,
            images,
            late_images,
            customs,
            permissions,
            clipboard,
            before_timers,
            epoch,
            is_mac,
            records_lines,
            is_inspectable,
            keeps_going,
            keeps_state,
            shows_errors,
            tab_leaves,
            // Frames, input and events are recorded when they are acted on, not when they are put off.
            quota: _,
            inbox: _,
            // The script cannot tell these.
            log: _,
            kept_log: _,
            waker: _,
            tracer: _,
            engine: _,
        } = self;
        let setup = Setup {
            lanai: env!("CARGO_PKG_VERSION").into(),
            script: script.into(),
            size: *size,
            theme: RecordedTheme::of(theme),
            limits: RecordedLimits::of(limits),
            epoch: epoch.and_then(|epoch| epoch.duration_since(UNIX_EPOCH).ok()).map_or(0, nanos),
            members: grants.kinds().collect(),
            customs: customs.names(),
            has_storage: grants.storage.is_some(),
            has_clipboard: clipboard.is_some(),
            has_late_images: late_images.is_some(),
            has_system_fonts: fonts.as_ref().is_none_or(|fonts| fonts.has_system_fonts()),
            may_copy: permissions.copy,
            may_open_urls: permissions.open_url.is_some(),
            is_mac: is_mac.unwrap_or(cfg!(target_os = "macos")),
            keeps_going: *keeps_going,
            keeps_state: *keeps_state,
            records_lines: *records_lines,
            is_inspectable: *is_inspectable,
            shows_errors: *shows_errors,
            tab_leaves: *tab_leaves,
        };
        journal.begin(&setup, fonts.clone())?;
        for (name, image) in images {
            journal.act(|| Act::Image { name: name.clone(), image: ImageData::of(image) });
        }
        journal.act(|| Act::Load(Bytes(source.into())));
        grants.storage.iter().for_each(|storage| storage.record(journal));

        let journal = &*journal;
        *files =
            files.take().map(|files| Rc::new(RecordedFiles(files, journal.clone(), RefCell::default())) as _);
        *clipboard =
            clipboard.take().map(|it| Rc::new(RefCell::new(RecordedClipboard(it, journal.clone()))) as _);
        customs.wrap(|index, element| Rc::new(RecordedCustom(element, journal.clone(), index)));
        *late_images = late_images.take().map(|ask| {
            let journal = journal.clone();
            Rc::new(move |name: &str| {
                let will_give = ask(name);
                journal.note_change(("late", name), &Entry::LateImage { name: name.into(), will_give });
                will_give
            }) as _
        });
        let journal = journal.clone();
        *before_timers = Some(Rc::new(move || journal.begin_round()));
        Ok(())
    }
}

impl Ui {
    #[inline]
    pub(super) fn journal(&self) -> &Journal {
        &self.runtime.settings.journal
    }

    /// Records what the host is about to do. What is done to an interface on trial is part of a reload.
    #[inline]
    pub(super) fn note(&self, act: impl FnOnce() -> Act) {
        if self.journal().is_on() && !self.is_on_trial {
            self.journal().act(act);
        }
    }

    /// The same for a setting, which a host may give again in every frame.
    #[inline]
    pub(super) fn note_if<T: PartialEq>(&self, old: T, new: T, act: impl FnOnce(T) -> Act) {
        if old != new {
            self.note(|| act(new));
        }
    }

    #[inline]
    pub(super) fn note_input(&mut self, input: &Input) {
        if !self.journal().is_on() {
            return;
        }
        // Focus may be on its way to a password field.
        let may_type = matches!(
            input,
            Input::KeyDown { .. } | Input::Key(_) | Input::Text(_) | Input::Compose { .. } | Input::Action(_)
        );
        if may_type && self.driver.has_changed() {
            self.settle();
        }
        match input {
            // A stopped script acts on nothing, and its focus no longer tells where a password is meant to go.
            _ if self.stopped.is_some() => {}
            // Its physical key has been left out, by which a shortcut goes under some layouts.
            Input::Key(key) if self.driver.is_typing_password() => {
                self.journal().input(&Input::Key(self.driver.as_pressed(key)), true);
            }
            Input::Action(request) => {
                let stage = self.driver.stage();
                let recorded = Input::Action(access::by_place(&stage, request));
                self.journal().input(&recorded, access::is_for_password(&stage, request));
            }
            _ => self.journal().input(input, self.driver.is_typing_password()),
        }
    }
}

/// With the first path by which each file was read. A file's identity may tell of the user's other folders.
struct RecordedFiles(Rc<dyn Resolver>, Journal, RefCell<HashMap<String, String>>);

impl Resolver for RecordedFiles {
    fn read(&self, path: &str, most: usize) -> io::Result<Option<Vec<u8>>> {
        let file = self.0.read(path, most);
        if self.1.is_on() {
            let content = match &file {
                Ok(Some(bytes)) => Content::Bytes(Bytes(bytes.clone())),
                Ok(None) => Content::Missing,
                Err(it) if it.kind() == io::ErrorKind::PermissionDenied => Content::Forbidden(it.to_string()),
                Err(error) => Content::Unreadable(error.to_string()),
            };
            self.1.note_change(("file", path), &Entry::File { path: path.into(), content });
        }
        file
    }

    fn identity(&self, path: &str) -> String {
        let identity = self.0.identity(path);
        if self.1.is_on() {
            let same_as = self.2.borrow_mut().entry(identity.clone()).or_insert_with(|| path.into()).clone();
            if same_as != path {
                self.1.note_change(("same", path), &Entry::SameFile { path: path.into(), same_as });
            }
        }
        identity
    }
}

struct RecordedClipboard(Rc<RefCell<dyn Clipboard>>, Journal);

impl Clipboard for RecordedClipboard {
    fn get(&mut self) -> Option<String> {
        let text = self.0.borrow_mut().get();
        self.1.pasted(text.as_deref());
        text
    }

    fn set(&mut self, text: &str) {
        self.0.borrow_mut().set(text);
    }
}

/// With the element's index.
struct RecordedCustom(Rc<dyn Custom>, Journal, u32);

impl RecordedCustom {
    fn note(&self, data: u32, width: f32, size: [f32; 2]) -> [f32; 2] {
        let element = self.2;
        let question = ("measure", element, data, width.to_bits());
        self.1.note_change(question, &Entry::Measured { element, data, width, size });
        size
    }
}

impl Custom for RecordedCustom {
    fn measure(&self, max_width: f32) -> [f32; 2] {
        self.note(0, max_width, self.0.measure(max_width))
    }

    fn measure_with(&self, data: &CustomData, max_width: f32) -> [f32; 2] {
        self.note(data.number(), max_width, self.0.measure_with(data, max_width))
    }

    fn paint(&self, area: &CustomBox, target: &mut Surface<'_>) {
        self.0.paint(area, target);
    }

    fn paint_with(&self, data: &CustomData, area: &CustomBox, target: &mut Surface<'_>) {
        self.0.paint_with(data, area, target);
    }
}
