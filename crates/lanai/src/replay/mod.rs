//! Plays a [recording](crate::Recorder) again, with no host. `docs/replay.md` is the guide.

mod acts;
mod edit;
mod luau;
mod reader;
mod stand_ins;
mod tape;
mod test;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::{Duration, Instant};

use lanai_budget::{Budget, Limit, Limits};
use lanai_sandbox::{Error, ErrorKind, Level, Resolver, Result};
use lanai_scene::Rect;
use lanai_scene::text::Fonts;

use reader::{Reader, Turn};
use stand_ins::Host;
pub use test::Test;

use crate::grants::Storage;
use crate::host::{Builder, Ui};
use crate::journal::{Act, Entry, FORMAT, RecordedLimits, Setup};
use crate::testing::texts_in;

const MAX_TEXTS: usize = 10_000;
const TEXT_BYTES: usize = 1024;

type FileAndLine = (Option<String>, Option<u32>);

/// A recording that is being played, one [`Step`] at a time.
///
/// A recording may be a stranger's. Its script runs under the limits that are given here, or its own where those are
/// lower, and can read only the files that were recorded.
pub struct Replay {
    reader: Reader,
    setup: Setup,
    host: Host,
    /// Until the script is loaded.
    builder: Option<Builder>,
    ui: Option<Ui>,
    /// The name of the script, and its source if it is not the recorded one.
    script: (String, Option<Rc<[u8]>>),
    allowed: Limits,
    limits: RecordedLimits,
    /// Pays for the host's images, fonts and data.
    budget: Budget,
    images: BTreeSet<String>,
    fonts: Fonts,
    storage: Storage,
    /// The number and time of each turn that is a frame, and how many turns are to be played.
    frames: Vec<(u64, Duration)>,
    last_turn: u64,
    deadline: Option<(Instant, Duration)>,
    /// Where the recorded run had errors, and where this one has.
    error_places: [BTreeSet<FileAndLine>; 2],
    warnings: Vec<String>,
}

/// One thing that the host did, and what came of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// When, on the script's clock.
    pub time: Duration,
    /// What it was, in words, such as `a frame` or `the key Enter`.
    pub action: String,
    /// What the script did, in order, with its errors last.
    pub outputs: Vec<Output>,
    /// What looks different, if it was a frame.
    pub damage: Option<Rect>,
}

/// Something that a script does, besides showing its interface. Texts are the script's own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Output {
    /// A line from `print` or `warn`.
    Printed(Level, String),
    /// A call of one of the host's functions, as in `buy("rope", 2)`.
    Called(String),
    /// An error, or a limit that was reached.
    Error(Error),
}

impl Replay {
    /// Checks a whole recording, and stands before its first step.
    ///
    /// # Errors
    /// If it is damaged, or from a newer Lanai. One that a crash has cut short is not damaged.
    pub fn new(recording: impl Into<Rc<[u8]>>, limits: Limits) -> Result<Self> {
        let (reader, setup) = Reader::open(recording.into(), limits.memory.unwrap_or(usize::MAX))?;
        let (host, mut ahead, mut frames) = (Host::default(), reader.clone(), Vec::new());
        let (mut turns, mut is_loaded) = (0, false);
        while let Some(Turn { act, entries }) = ahead.next_turn()? {
            turns += 1;
            match act {
                Act::Load(_) if !is_loaded => is_loaded = true,
                Act::Image { .. } | Act::Font(_) => {}
                _ if !is_loaded || matches!(act, Act::Load(_)) => {
                    return Err(FORMAT.damaged("it must load one script, before all else"));
                }
                Act::Frame(time) => frames.push((turns, Duration::from_nanos(time))),
                Act::FirstFrame => frames.push((turns, frames.last().map_or(Duration::ZERO, |it| it.1))),
                _ => {}
            }
            entries.into_iter().for_each(|entry| host.tape.borrow_mut().foresee(entry));
        }
        if !is_loaded {
            return Err(crate::archive::unreadable("the recording ends before its script is loaded".into()));
        }

        let (fonts, storage) =
            (if setup.has_system_fonts { Fonts::new() } else { Fonts::embedded() }, Storage::new(0));
        let mut builder = host.builder(&setup).fonts(fonts.clone()).files(host.clone());
        if setup.has_storage {
            builder = builder.storage(&storage);
        }
        let full = "the recording ran out of room, so the run went on after its end";
        Ok(Self {
            reader,
            host,
            builder: Some(builder),
            ui: None,
            script: (setup.script.clone(), None),
            limits: setup.limits.clone(),
            budget: Budget::new(limits.clone()),
            allowed: limits,
            setup,
            images: BTreeSet::new(),
            fonts,
            storage,
            frames,
            last_turn: turns,
            deadline: None,
            error_places: Default::default(),
            warnings: ahead.is_full.then(|| full.into()).into_iter().collect(),
        })
    }

    /// Gives the same input to an edited script. A file that it lacks comes from the recording. If it asks the host
    /// what the recorded script did not, it gets the nearest answer that there is.
    #[must_use]
    pub fn with_script(
        mut self,
        name: &str,
        source: impl AsRef<[u8]>,
        files: impl Resolver + 'static,
    ) -> Self {
        let files = edit::Files::new(Rc::new(files), name, self.host.clone(), &self.setup.script);
        self.builder = self.builder.map(|builder| builder.files(files));
        self.script = (name.to_owned(), Some(source.as_ref().into()));
        self
    }

    /// Ends after the last frame that is not later than `time`, or if there is none, after the first.
    #[must_use]
    pub fn until(mut self, time: Duration) -> Self {
        if let Some(later) = self.frames.iter().position(|frame| frame.1 > time) {
            self.last_turn = self.frames[later.saturating_sub(1)].0;
        }
        self
    }

    /// Takes no step once this much time has passed from now. Limits bound one step, but not how many there are.
    #[must_use]
    pub fn time_limit(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time).map(|end| (end, time)), ..self }
    }

    /// Plays the next step, if there is one. The script's errors are among its outputs.
    ///
    /// # Errors
    /// If what the host gave cannot be used or is over the limits, or the [time limit](Self::time_limit) is reached.
    pub fn step(&mut self) -> Result<Option<Step>> {
        self.next_turn()?.map(|turn| self.play(turn)).transpose()
    }

    /// The interface as the steps so far have left it. There is none before the script loads, or if that fails.
    pub fn ui(&mut self) -> Option<&mut Ui> {
        self.ui.as_mut()
    }

    /// The start of each text that it shows, in tree order. Many nodes may share one long string, so this is bounded.
    pub fn texts(&self) -> Vec<String> {
        let Some(stage) = self.ui.as_ref().map(|ui| ui.driver.stage()) else { return Vec::new() };
        let start = |text: &str| text[..text.floor_char_boundary(TEXT_BYTES)].to_owned();
        texts_in(&stage, stage.root).take(MAX_TEXTS).map(start).collect()
    }

    /// The name that the host gave the script.
    pub fn script_name(&self) -> &str {
        &self.setup.script
    }

    /// How many device pixels there are to each logical one, by now.
    pub fn scale(&self) -> f32 {
        self.ui.as_ref().map_or(1.0, |ui| ui.driver.state().environment.scale)
    }

    /// The ways in which the steps so far are known to fall short of the recorded run, in words.
    pub fn warnings(&self) -> Vec<String> {
        let [recorded, met] = &self.error_places;
        let missed =
            recorded.difference(met).next().filter(|_| self.script.1.is_none()).map(|(file, line)| {
                let (file, line) =
                    (file.as_deref().unwrap_or("the script"), line.map(|line| format!(":{line}")));
                format!(
                    "the recorded run had an error at {file}{} that the replay has not",
                    line.unwrap_or_default()
                )
            });
        self.warnings.iter().cloned().chain(missed).collect()
    }

    fn now(&self) -> Duration {
        self.ui.as_ref().map_or(Duration::ZERO, Ui::now)
    }

    fn check_deadline(&self) -> Result<()> {
        match self.deadline {
            Some((end, time)) if Instant::now() >= end => {
                let (time, now) = (time.as_millis(), self.now().as_secs_f64());
                let message =
                    format!("time limit for a whole recording reached ({time} ms), {now:.3} s into it");
                Err(Error::new(ErrorKind::Limit(Limit::Time), message))
            }
            _ => Ok(()),
        }
    }

    fn next_turn(&mut self) -> Result<Option<Turn>> {
        if self.host.tape.borrow().turn >= self.last_turn || self.builder.is_none() && self.ui.is_none() {
            return Ok(None);
        }
        self.check_deadline()?;
        self.reader.next_turn()
    }

    fn play(&mut self, Turn { act, entries }: Turn) -> Result<Step> {
        self.budget.reset();
        self.host.tape.borrow_mut().begin_turn();
        let mut reached = None;
        for entry in entries {
            self.check_deadline()?;
            match entry {
                Entry::Limit(limit) => reached = limit.to_error().filter(|_| self.script.1.is_none()),
                Entry::Error { file, line } => drop(self.error_places[0].insert((file, line))),
                Entry::Storage { quota, values } => {
                    let most = self.allowed.memory.unwrap_or(usize::MAX);
                    self.storage
                        .fill(values.unpack()?, usize::try_from(quota).map_or(most, |it| it.min(most)));
                }
                Entry::Event { name, value } => {
                    let event = (name.into(), std::sync::Arc::new(value.unpack()?));
                    self.ui.as_ref().map(|ui| ui.inbox().push(event));
                }
                Entry::EventsLost(count) => self.ui.iter().for_each(|ui| ui.inbox().lose(count)),
                other => self.host.tape.borrow_mut().add(other, &self.budget)?,
            }
        }
        self.host.tape.borrow_mut().reached = match reached.as_ref().map(Error::kind) {
            Some(ErrorKind::Limit(limit)) => Some(limit),
            _ => None,
        };
        let action = acts::describe(&act);
        let (damage, errors) = self.perform(act, reached)?;
        self.host.reply_until(u32::MAX);

        let mut outputs = std::mem::take(&mut self.host.tape.borrow_mut().outputs);
        self.error_places[1].extend(errors.iter().map(|it| (it.file().map(str::to_owned), it.line())));
        outputs.extend(errors.into_iter().map(Output::Error));
        Ok(Step { time: self.now(), action, outputs, damage })
    }
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replay")
            .field("script", &self.script.0)
            .field("now", &self.now())
            .finish_non_exhaustive()
    }
}
