//! Turns a recording into a Luau test.
//!
//! One replay writes several drafts, from the shortest to the most exact. Each is then run, and the first that ends as
//! the recording does is the test.

mod aim;
mod draft;
mod host;
mod user;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use lanai_sandbox::{Error, ErrorKind, Result, join_path};

use draft::{Detail, Draft, host_call};
use host::MockHost;
use user::{Moment, User};

use super::edit::{Files, folder_of};
use super::reader::Turn;
use super::tape::Tape;
use super::{Output, Replay, luau};
use crate::host::{Builder, Ui};
use crate::journal::{Act, Change, Entry, Setup};
use crate::testing::Runner;

const DETAILS: [Detail; 3] = [
    Detail { has_all_changes: false, has_all_points: false },
    Detail { has_all_changes: true, has_all_points: false },
    Detail { has_all_changes: true, has_all_points: true },
];
/// How many of the texts that have appeared a test with no error looks for.
const EXPECTED_TEXTS: usize = 8;

/// A test that was [made from a recording](Replay::into_test).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// The text of a `*.test.luau` file.
    pub source: String,
    /// The error at which it ends, with which it should fail. With none, it should pass.
    pub error: Option<Error>,
    /// Whether it was seen to do that, on the recorded script. A test's screen has less input than a host.
    pub is_faithful: bool,
}

/// A draft, with what it takes to go on with it.
struct Author {
    draft: Draft,
    user: User,
    host: MockHost,
    /// How many lines it had at the script's first error.
    end: Option<usize>,
    /// Whether it was short enough then.
    fits: bool,
}

/// What all the drafts share.
#[derive(Default)]
struct Story {
    source: Rc<[u8]>,
    size: [f32; 2],
    /// The texts of the first frame, once there has been one.
    first_texts: Option<HashSet<String>>,
    error: Option<Error>,
}

impl Author {
    fn before(
        &mut self,
        turn: &Turn,
        ui: Option<&Ui>,
        story: &Story,
        setup: &Setup,
        tape: &Tape,
    ) -> Result<()> {
        let (draft, is_early) = (&mut self.draft, story.first_texts.is_none());
        if let (Act::Frame(now), Some(ui)) = (&turn.act, ui) {
            self.user.frame(Duration::from_nanos(*now), &mut Moment { ui, tape, draft });
        }
        let changed = turn.entries.iter().filter_map(|entry| match entry {
            Entry::Data { name, change } if !matches!(change, Change::Fetch(_)) => Some(name.clone()),
            _ => None,
        });
        let changed: Vec<_> = changed.collect();
        if draft.detail.has_all_changes && (!changed.is_empty() || !draft.changed.is_empty()) {
            draft.catch_up_fully(tape);
        }
        self.host.turn(turn, is_early, setup, tape, draft)?;
        match (&turn.act, ui) {
            (Act::Input(input), Some(ui)) => {
                let pasted = turn.entries.iter().find_map(|entry| match entry {
                    Entry::Pasted(text) => text.as_deref(),
                    _ => None,
                });
                self.user.input(input, pasted, &mut Moment { ui, tape, draft });
            }
            (&Act::Resize(size), _) if !is_early => {
                // Only where the window's edge came to rest.
                if !draft.detail.has_all_changes
                    && draft.lines.last().is_some_and(|it| it.starts_with("screen:resize"))
                {
                    draft.strike(draft.lines.len() - 1);
                } else {
                    draft.catch_up(tape);
                }
                let [width, height] = size.map(|length| luau::number(length.into()));
                draft.push(format!("screen:resize({width}, {height})"));
            }
            (Act::Call { name, argument }, _) => {
                draft.catch_up(tape);
                draft.push(host_call("call", name, &luau::value(&argument.unpack()?)));
            }
            _ => {}
        }
        draft.changed.extend(changed);
        Ok(())
    }

    fn finish(&mut self, ui: Option<&Ui>, tape: &Tape) {
        if let Some(ui) = ui {
            self.user.finish_move(&mut Moment { ui, tape, draft: &mut self.draft });
        }
        self.draft.catch_up_fully(tape);
        (self.end, self.fits) = (Some(self.draft.lines.len()), !self.draft.is_too_long());
    }

    /// A restart leaves nothing of what the user did.
    fn restart(&mut self, now: Duration) {
        let mut preparations = std::mem::take(&mut self.draft.preparations);
        preparations.retain(|line| line.starts_with("host:image") || line.starts_with("ui.store"));
        (self.draft, self.user, self.end) = (Draft::new(self.draft.detail, now), User::default(), None);
        preparations.into_iter().for_each(|line| self.draft.prepare(line));
        self.host.restart();
    }
}

impl Replay {
    /// Plays to the end, and writes a test that does what the user and the host did, up to the script's first error.
    /// It aims at ids and texts where it can. `module` is what it requires to get the script, such as `"./main"`.
    ///
    /// # Errors
    /// As for [`step`](Self::step), or if the test would be over 2 MiB.
    pub fn into_test(mut self, module: &str) -> Result<Test> {
        let author = |detail| Author {
            draft: Draft::new(detail, Duration::ZERO),
            user: User::default(),
            host: MockHost::default(),
            end: None,
            fits: false,
        };
        let (mut authors, mut story) = (Vec::from(DETAILS.map(author)), Story::default());
        while let Some(turn) = self.next_turn()? {
            self.follow(turn, &mut authors, &mut story)?;
        }
        let tape = self.host.tape.clone();
        for author in authors.iter_mut().filter(|author| author.end.is_none()) {
            author.finish(self.ui.as_ref(), &tape.borrow());
        }

        authors.retain(|author| author.fits);
        let ending = self.ending(&story);
        let write = |author: &Author, module: &str| self.write(author, &story, &ending, module);
        let mut faithful = None;
        for author in &authors {
            self.check_deadline()?;
            if self.ends_alike(&write(author, &format!("./{}", self.module_name())), &story) {
                faithful = Some(author);
                break;
            }
        }
        let too_long = || Error::new(ErrorKind::Runtime, "the recording is too long to be a test");
        let source = write(faithful.or(authors.first()).ok_or_else(too_long)?, module);
        Ok(Test { source, error: story.error.clone(), is_faithful: faithful.is_some() })
    }

    /// Plays a turn, and has each author write it down.
    fn follow(&mut self, turn: Turn, authors: &mut [Author], story: &mut Story) -> Result<()> {
        let tape = self.host.tape.clone();
        let (is_frame, is_restart) =
            (matches!(turn.act, Act::Frame(_) | Act::FirstFrame), matches!(turn.act, Act::Restart(_)));
        let (loaded, is_reload) = match &turn.act {
            Act::Load(source) => (Some(Rc::from(&*source.0)), false),
            Act::Reload(source) | Act::Restart(source) => (Some(Rc::from(&*source.0)), true),
            _ => (None, false),
        };
        // A new VM starts afresh unless it is given the old one's state. What it asks the host comes before its mounting.
        let starts_afresh =
            is_restart || is_reload && (!self.setup.keeps_state || story.first_texts.is_none());
        let (old_vm, before) = (self.ui.as_ref().map(|ui| ui.driver.clone()), self.now());
        let copy = starts_afresh.then(|| turn.clone());
        for author in authors.iter_mut().filter(|author| !is_reload && !author.draft.is_too_long()) {
            author.before(&turn, self.ui.as_ref(), story, &self.setup, &tape.borrow())?;
        }
        let step = self.play(turn)?;
        let is_new = self.ui.as_ref().zip(old_vm).is_none_or(|(ui, old)| !Rc::ptr_eq(&ui.driver, &old));
        if is_reload && !is_new {
            // The old script goes on, and the error is only that of an edit.
            return Ok(());
        }
        if let Some(source) = loaded {
            (story.source, story.error) = (self.script.1.clone().unwrap_or(source), None);
            authors.iter_mut().for_each(|author| author.end = None);
        }
        if let Some(turn) = copy {
            story.first_texts = None;
            for author in authors.iter_mut() {
                author.restart(before);
                author.before(&turn, None, story, &self.setup, &tape.borrow())?;
            }
        }
        if let Some(ui) = self.ui.as_ref().filter(|_| story.first_texts.is_none()) {
            story.size = ui.size();
            story.first_texts = (is_frame || is_reload).then(|| aim::labels(ui).into_iter().collect());
        }
        authors.iter_mut().for_each(|author| author.draft.now = step.time);
        let error =
            step.outputs.into_iter().find_map(|it| if let Output::Error(it) = it { Some(it) } else { None });
        if let Some(error) = error.filter(|_| story.error.is_none()) {
            story.error = Some(error);
            authors.iter_mut().for_each(|author| author.finish(self.ui.as_ref(), &tape.borrow()));
        }
        Ok(())
    }

    /// The test's last lines.
    fn ending(&self, story: &Story) -> Vec<String> {
        if let Some(error) = &story.error {
            return vec![format!(
                "-- The recording had this error here: {}",
                error.to_string().replace(['\n', '\r'], " ")
            )];
        }
        let (mut texts, mut seen) = (self.ui.as_ref().map(aim::labels).unwrap_or_default(), HashSet::new());
        texts.retain(|text| seen.insert(text.clone()));
        let is_new = |text: &String| !story.first_texts.as_ref().is_some_and(|first| first.contains(text));
        if texts.iter().any(is_new) {
            texts.retain(is_new);
        }
        let expect = |text: &String| format!("assert(screen:find({}))", luau::string(text.as_bytes()));
        texts.iter().take(EXPECTED_TEXTS).map(expect).collect()
    }

    fn write(&self, author: &Author, story: &Story, ending: &[String], module: &str) -> String {
        let Draft { preparations, lines, .. } = &author.draft;
        let lines = &lines[..author.end.unwrap_or(lines.len())];
        let mut opening = MockHost::opening(&self.setup, &self.host.tape.borrow());
        let uses_host =
            opening.len() > 1 || preparations.iter().chain(lines).any(|it| it.starts_with("host:"));
        if !uses_host {
            opening[0] = opening[0].replacen("local host = ", "", 1);
            opening.retain(|_| !self.setup.members.is_empty());
        }
        let [width, height] = story.size.map(|length| luau::number(length.into()));
        let has_screen = lines.iter().chain(ending).any(|line| line.contains("screen:"));
        let mount = format!(
            "{}mount(require({}), {{ w = {width}, h = {height} }})",
            if has_screen { "local screen = " } else { "" },
            luau::string(module.as_bytes())
        );
        let all = opening.iter().chain(preparations).chain([&mount]).chain(lines).chain(ending);
        let body: String = all.filter(|line| !line.is_empty()).map(|line| format!("\t{line}\n")).collect();
        let name = if story.error.is_some() { "has no error" } else { "ends as it did" };
        format!("--!strict\ntest(\"the recorded run {name}\", function()\n{body}end)\n")
    }

    /// The name of the script's file, without its ending.
    fn module_name(&self) -> &str {
        let file = self.setup.script.rsplit(['/', '\\']).next().unwrap_or_default();
        Some(file.rsplit_once('.').map_or(file, |(stem, _)| stem))
            .filter(|it| !it.is_empty())
            .unwrap_or("main")
    }

    /// Runs a test beside the recorded script.
    fn ends_alike(&self, test: &str, story: &Story) -> bool {
        let name = join_path(&folder_of(&self.setup.script), "recorded.test.luau");
        let path = join_path(&folder_of(&name), &format!("{}.luau", self.module_name()));
        let script = HashMap::from([(path, story.source.clone())]);
        let files = Files::new(Rc::new(script), &name, self.host.clone(), &name);
        let builder = Builder::default().limits(self.allowed.clone()).files(files).log(|_, _| {});
        let mut ended = None;
        let runner = Runner::new(builder.fonts(self.fonts.clone()));
        runner
            .run_source(Path::new(&name), &name, test.as_bytes(), |outcome| ended = Some(outcome.error))
            .ok();
        match (ended, &story.error) {
            (Some(None), None) => true,
            (Some(Some(own)), Some(recorded)) => match recorded.kind() {
                ErrorKind::Limit(_) => own.kind() == recorded.kind(),
                _ => own.line() == recorded.line() && own.message() == recorded.message(),
            },
            _ => false,
        }
    }
}
