//! A running interface.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use lanai_sandbox::{Error, ErrorKind, Result, Sandbox, Task};
use lanai_scene::{Rect, Work};
use mlua::ExternalResult;

use super::account::{Account, Start};
use super::inspector::Inspector;
use super::pacing::Pacing;
use super::panel::Panel;
use super::user_state::UserState;
use super::{Builder, NodeInfo, Runtime};
use crate::frame::{self, Frame, Picture, gestures, timers};
use crate::input::{Driver, Input};
use crate::journal::{Act, RecordedTheme, nanos};
use crate::{Pass, Theme};

/// The most errors that are kept until the host takes them.
const KEPT_ERRORS: usize = 256;

/// A script's interface: give it a size, input and the time, and it gives frames.
///
/// Nothing that the script does makes a method hang or panic. An ordinary error is kept for
/// [`take_errors`](Self::take_errors), and the interface goes on. Reaching a limit
/// [stops](Self::stopped) it, and the last good frame stays.
pub struct Ui {
    pub(super) runtime: Runtime,
    pub(crate) driver: Rc<Driver>,
    /// The script, while it waits before it has returned its node.
    pub(super) loading: Option<Task>,
    /// Where the user was in the script that this one replaces, until it is mounted.
    pub(super) inherited: Option<UserState>,
    /// Whether it is to replace another, and may yet fail. It takes no events until it has.
    pub(super) is_on_trial: bool,
    pub(super) account: Rc<Account>,
    pub(super) start: Cell<Option<Start>>,
    pub(super) pacing: Pacing,
    pub(super) stopped: Option<Error>,
    pub(super) errors: Vec<Error>,
    pub(super) picture: Picture,
    pub(super) panel: Panel,
    pub(super) inspector: Option<Box<Inspector>>,
    /// The stage's count of changes at the last frame.
    framed_changes: u64,
}

impl Ui {
    /// Starts to describe an interface.
    pub fn builder() -> Builder {
        Builder::default()
    }

    pub(super) fn new(runtime: Runtime, driver: Rc<Driver>) -> Self {
        let (loading, inherited, stopped, errors, picture, panel, framed_changes) = Default::default();
        let (is_on_trial, account, start, pacing) = Default::default();
        Self {
            runtime,
            driver,
            loading,
            inherited,
            is_on_trial,
            account,
            start,
            pacing,
            stopped,
            errors,
            picture,
            panel,
            inspector: None,
            framed_changes,
        }
    }

    /// Does `work` as one entry into the sandbox, unless the script has been stopped. A limit stops it.
    pub(super) fn try_enter<T>(&mut self, work: impl FnOnce(&mut Self) -> mlua::Result<T>) -> Result<T> {
        if let Some(error) = &self.stopped {
            return Err(error.clone());
        }
        let (sandbox, kernel, began) =
            (self.driver.sandbox.clone(), self.driver.kernel.clone(), Instant::now());
        let outcome = sandbox.enter(|lua| kernel.trace.during(lua, Pass::Script, || work(self)));
        self.pay(began);
        outcome.map_err(|error| error.in_file(&self.runtime.script)).inspect_err(|error| {
            if matches!(error.kind(), ErrorKind::Limit(_)) {
                self.stop(error.clone());
            }
        })
    }

    /// The same, with any other error kept for the host.
    pub(crate) fn enter<T: Default>(&mut self, work: impl FnOnce(&mut Self) -> mlua::Result<T>) -> T {
        self.try_enter(work).unwrap_or_else(|error| {
            if self.stopped.is_none() {
                self.driver.sandbox.report(error);
            }
            T::default()
        })
    }

    pub(super) fn stop(&mut self, error: Error) {
        self.collect_errors();
        self.stopped = Some(error.clone());
        self.announce(error);
    }

    /// Tells the host of an error and, if errors are shown, the user. This one replaces any that is showing.
    pub(super) fn announce(&mut self, error: Error) {
        self.journal().error(&error);
        self.runtime.log.error(&error);
        if self.runtime.settings.shows_errors {
            self.panel.show(error.clone(), self.stopped.is_some());
        }
        self.errors.truncate(KEPT_ERRORS - 1);
        self.errors.push(error);
    }

    fn collect_errors(&mut self) {
        for error in self.driver.sandbox.take_errors() {
            // The first is usually the cause of the rest.
            if self.panel.error().is_none() {
                self.announce(error);
            } else if self.errors.len() < KEPT_ERRORS {
                self.journal().error(&error);
                self.runtime.log.error(&error);
                self.errors.push(error);
            }
        }
    }

    /// Sets the viewport, in logical pixels.
    pub fn resize(&mut self, width: f32, height: f32) {
        let old = self.driver.stage().size;
        let new = self.set_size([width, height]);
        self.note_if(old, new, Act::Resize);
    }

    /// Gives the size that the script gets.
    pub(super) fn set_size(&mut self, size: [f32; 2]) -> [f32; 2] {
        let size = self.dock(size.map(|length| if length > 0.0 { length } else { 0.0 }));
        self.driver.stage_mut().size = size;
        size
    }

    /// The viewport's width and height.
    pub fn size(&self) -> [f32; 2] {
        self.inspector.as_ref().map_or_else(|| self.driver.stage().size, |it| it.panel.size())
    }

    /// Tells the script how many device pixels there are to each logical one. By default 1.
    pub fn set_scale(&mut self, scale: f32) {
        let scale = if scale.is_normal() { scale.abs() } else { 1.0 };
        let old = std::mem::replace(&mut self.driver.state().environment.scale, scale);
        self.note_if(old, scale, Act::Scale);
    }

    /// Tells the script how much of each edge a notch or a system bar covers: in logical pixels, clockwise from
    /// the top.
    pub fn set_safe_area(&mut self, insets: [f32; 4]) {
        let insets = insets.map(|it| if it.is_finite() { it.max(0.0) } else { 0.0 });
        let old = std::mem::replace(&mut self.driver.state().environment.safe_area, insets);
        self.note_if(old, insets, Act::SafeArea);
    }

    /// Makes transitions, and the entering, leaving and moving of nodes, instant.
    pub fn set_reduced_motion(&mut self, is_reduced: bool) {
        let old = std::mem::replace(&mut self.driver.stage_mut().reduced_motion, is_reduced);
        self.note_if(old, is_reduced, Act::ReducedMotion);
    }

    /// Changes the look of controls, where the script provides none.
    pub fn set_theme(&mut self, theme: Theme) {
        if self.driver.kernel.theme.replace(theme.clone()) != theme {
            self.note(|| Act::Theme(Box::new(RecordedTheme::of(&theme))));
            self.enter(|Self { driver, .. }| {
                driver.stage_mut().set_host_theme(&theme).into_lua_err()?;
                if driver.kernel.has_loaded("theming") {
                    driver.call("theming", "host_changed", ())
                } else {
                    Ok(())
                }
            });
        }
    }

    /// Acts on one input, at the time of the last frame, and says whether the interface took it. The
    /// pointer is taken by a handler, a control or a painted background; a key, by whatever uses it.
    ///
    /// While the interface is [put off](Frame::is_put_off), input waits for its next frame, and the answer is a guess.
    pub fn handle(&mut self, input: &Input) -> bool {
        if self.runtime.log.is_on.get() {
            self.handle_inspected(input)
        } else {
            self.handle_for_script(input)
        }
    }

    pub(super) fn handle_for_script(&mut self, input: &Input) -> bool {
        if self.panel.handle(input) {
            self.note(|| Act::ClosePanel);
            return true;
        }
        self.put_off_input(input).unwrap_or_else(|| self.handle_now(input))
    }

    pub(super) fn handle_now(&mut self, input: &Input) -> bool {
        self.note_input(input);
        let is_taken = self.enter(|ui| frame::handle(&ui.driver, input));
        // When the host takes errors must not decide which the panel shows.
        self.collect_errors();
        is_taken
    }

    /// Brings the interface to the time `now`, counted from any moment that the host likes to call zero.
    pub fn frame(&mut self, now: Duration) -> Frame<'_> {
        if let Some(inspector) = &mut self.inspector {
            inspector.now = now;
        }
        if self.puts_off_frame(now) {
            return self.present(None);
        }
        self.frame_now(now.saturating_sub(self.pacing.lag))
    }

    /// `now` is on the script's clock.
    pub(super) fn frame_now(&mut self, now: Duration) -> Frame<'_> {
        self.note(|| Act::Frame(nanos(now)));
        let damage = self.update(now);
        self.present(damage)
    }

    /// Runs each pass, and says what looks different.
    fn update(&mut self, now: Duration) -> Option<Rect> {
        self.count_frame();
        let damage = self.enter(|ui| {
            ui.runtime.feeds.deliver(&ui.driver.sandbox, &ui.driver.kernel)?;
            timers::run(&ui.driver, now)?;
            ui.mount_if_loaded()?;
            if ui.loading.is_none() {
                ui.note_shown();
                if ui.runtime.inbox.has_events() && !ui.is_on_trial {
                    ui.deliver_events()?;
                }
            }
            frame::update(&ui.driver)?;
            if let Some(user_state) = ui.inherited.take_if(|_| ui.loading.is_none()) {
                user_state.restore(&ui.driver)?;
            }
            gestures::run(&ui.driver)?;
            ui.driver
                .during(Pass::DisplayList, || ui.picture.draft(&mut ui.driver.stage_mut()))
                .into_lua_err()
        });
        if damage.is_some() {
            self.picture.adopt_draft(self.driver.stage().theme.background);
        }
        if let Err(error) = self.driver.kernel.factory.resources.images.check() {
            self.enter(|_| Err::<(), _>(error));
        }
        if self.stopped.is_some() && !self.is_on_trial {
            self.runtime.inbox.clear();
        }
        self.collect_errors();
        damage
    }

    pub(super) fn present(&mut self, damage: Option<Rect>) -> Frame<'_> {
        if let Some(inspector) = self.inspector.take() {
            return self.present_with(inspector, damage);
        }
        let stage = self.driver.stage();
        let damage =
            self.panel.cover(self.picture.last.list(), damage, stage.size, &self.driver.kernel.fonts);
        let is_running = self.stopped.is_none();
        let has_changed = std::mem::replace(&mut self.framed_changes, stage.changes) != stage.changes;
        Frame {
            list: self.list(),
            background: self.background(),
            damage,
            has_changed: has_changed || damage.is_some(),
            next: self.next_frame(),
            cursor: if is_running { self.driver.cursor() } else { Default::default() },
            caret: self.driver.caret().filter(|_| is_running),
            is_password: is_running && self.driver.is_typing_password(),
            is_put_off: self.pacing.is_put_off,
        }
    }

    pub(crate) fn next_frame(&self) -> Option<Duration> {
        let Driver { sandbox, kernel, .. } = &*self.driver;
        let animation = kernel.animations.due().and_then(|due| Duration::try_from_secs_f64(due).ok());
        let is_due = self.runtime.feeds.are_stale()
            || self.runtime.inbox.has_events() && self.loading.is_none()
            || self.driver.transitions.borrow().are_running()
            || self.pacing.is_put_off
            || !self.pacing.waiting.is_empty();
        [sandbox.next_deadline(), animation, is_due.then(|| sandbox.now()), self.driver.gesture_due()]
            .into_iter()
            .flatten()
            .min()
            .filter(|_| self.stopped.is_none())
            .map(|due| due.saturating_add(self.pacing.lag))
    }

    /// The time of the last frame.
    pub fn now(&self) -> Duration {
        self.driver.sandbox.now().saturating_add(self.pacing.lag)
    }

    /// Makes a frame, for a host with no clock. If the script waits before it returns its node, time jumps
    /// ahead until it has. Fails with the first error that the script has had.
    pub fn first_frame(&mut self) -> Result<Frame<'_>> {
        self.note(|| Act::FirstFrame);
        let damage = self.update_when_loaded();
        match self.first_error() {
            Some(error) => {
                self.picture.undelivered = damage;
                Err(error)
            }
            None => Ok(self.present(damage)),
        }
    }

    pub(super) fn update_when_loaded(&mut self) -> Option<Rect> {
        self.enter(|ui| {
            while ui.loading.is_some() {
                let never =
                    || Error::new(ErrorKind::Pending, "the script waits for ever before it returns a node");
                timers::run(&ui.driver, ui.driver.sandbox.next_deadline().ok_or_else(never)?)?;
                ui.mount_if_loaded()?;
            }
            Ok(())
        });
        self.pacing.is_put_off = false;
        self.update(self.sandbox().now())
    }

    /// Takes the errors so far, and gives the one that matters most.
    pub(super) fn first_error(&mut self) -> Option<Error> {
        let first = self.take_errors().into_iter().next();
        self.stopped.clone().or(first)
    }

    /// Takes the errors that the script has had since the last call, the earliest first.
    pub fn take_errors(&mut self) -> Vec<Error> {
        self.collect_errors();
        std::mem::take(&mut self.errors)
    }

    /// Why the script was stopped, if it reached a limit or failed to load. [`reload`](Self::reload) starts
    /// it again.
    pub fn stopped(&self) -> Option<&Error> {
        self.stopped.as_ref()
    }

    /// The tree as the last frame laid it out, from the script's root.
    pub fn inspect(&self) -> Option<NodeInfo> {
        let stage = self.driver.stage();
        stage.root_box().map(|root| NodeInfo::of(&stage, root))
    }

    /// The whole tree for a screen reader, in logical pixels. Ask again when a frame
    /// [has changed](Frame::has_changed), and pass the reader's requests in as [`Input::Action`].
    pub fn accessibility(&mut self) -> accesskit::TreeUpdate {
        if let Some(inspector) = self.inspector.as_mut().filter(|it| it.routing.has_keys) {
            return inspector.panel.accessibility();
        }
        let content = self.enter(|ui| crate::access::describe(&ui.driver.stage()).into_lua_err());
        content.into_tree(&self.runtime.script, self.size(), self.panel.error())
    }

    /// Running totals of the work of layout, for tests and profiles.
    pub fn work(&self) -> Work {
        self.driver.stage().scene.work()
    }

    /// The script's sandbox, for its budget and memory, or to evaluate code in the live session.
    pub fn sandbox(&self) -> &Sandbox {
        &self.driver.sandbox
    }
}

impl std::fmt::Debug for Ui {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ui")
            .field("size", &self.size())
            .field("stopped", &self.stopped)
            .finish_non_exhaustive()
    }
}
